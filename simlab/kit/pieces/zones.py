"""Cards in no order, who sees them, and what the others remember of them.

A set of seats is a mask here. Whatever can be given a card has `_seers` and `_receive`.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from simlab.engine.records import DEALT, OFFERED, TAKEN
from simlab.errors import suggest
from simlab.kit.declarations import By, Piece, SetOf, trusted
from simlab.kit.kinds import RowOf
from simlab.kit.memory import List
from simlab.kit.pieces.sets import Set
from simlab.kit.primitives import ALL_BITS, NONE, inlined, narrowed, note, refuse, widened, word_of

Seer = Literal["all", "owner", "nobody", "others", "team"]
EVERYONE, MOST_COPIES = 0x3F, 2**15 - 1
IN_A_WORD, EACH_COUNT = 4, 0x0001_0001_0001_0001
"""Counts in 64 bits, and a 1 in each. Multiplying by that gives their running sums."""
MOST_REMEMBERED = 128
"""With more kinds of card than this, what seats know is kept only if the rules `show` or `tell`."""


class Bag(Piece):
    """A count for each thing of a domain. With no order kept, there is none to hide."""

    of: Any
    copies: Any
    total: Any
    _present: Set

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        copies = By(self.of, trusted("h"), room=-(-self.of.size // IN_A_WORD) * IN_A_WORD)
        return {"copies": copies, "_present": SetOf(self.of), "total": trusted("h")}

    def __len__(self) -> int:
        return int(self.total)

    def __iter__(self) -> Iterator[Any]:
        for thing in self.kinds:
            for _ in range(self.copies[thing]):
                yield thing

    def __contains__(self, thing: Any) -> bool:
        return self.count(thing) > 0

    def __repr__(self) -> str:
        return repr(list(self))

    @inlined
    def count(self, thing: Any) -> int:
        return int(self.copies[thing]) if thing in self.of else 0

    @property
    def kinds(self) -> Set:
        """Each of the different things in it, once."""
        return self._present

    def _options(self) -> Any:
        return self.kinds

    def _change(self, thing: Any, copies: int) -> None:
        if self.copies[thing] + copies < 0:
            raise ValueError(f"there is none of that to take in `{self._name}`")
        if self.total + copies > MOST_COPIES:
            raise ValueError(f"`{self._name}` would hold over 32,767 things")
        self.total += copies
        self._set(thing, self.copies[thing] + copies)

    @inlined
    def _set(self, thing: Any, copies: int) -> None:
        self.copies[thing] = copies
        bit = widened(copies > 0, self.of.bits) << self.of.number(thing)
        self._present = Set((self._present - thing).bits | bit, self.of)

    def _any(self, chance: Any) -> Any:
        """A sum and not a search, as a processor cannot guess where a search would stop."""
        place, below = widened(self._game._drawn_below(self.total, chance) + MOST_COPIES + 1, 64), widened(0, 64)
        for word in range((len(self.of) + IN_A_WORD - 1) // IN_A_WORD):
            running = word_of(self.copies, word) * EACH_COUNT & ALL_BITS
            below += (place * EACH_COUNT - running) >> 15 & EACH_COUNT
            place -= running >> 48
        return self.of.thing(narrowed(below * EACH_COUNT >> 48) & MOST_COPIES)

    def _empty(self, total: int = 0) -> None:
        for number in range(self.copies.layout.length):
            self.copies.set_at(number, 0)
        self.total, self._present = total, self.of.none

    def _arrange(self, things: Any) -> None:
        things = list(things)
        self._empty()
        for thing in things:
            self._change(thing, 1)

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        yield "", Counter(telling.word(self.of.kind, thing) for thing in self)


class Holder(Piece):
    """What zones and slots share."""

    seen_by: Any
    of: Any
    _owner: Any

    def _resolve(self, outline: Any) -> None:
        allowed = ["all", "nobody", *["owner", "others", *["team"] * bool(outline.teams)] * self._owned]
        if self.seen_by not in allowed:
            refuse(f"`seen_by` cannot be {self.seen_by!r} here. {suggest(self.seen_by, allowed)}")
        self.of = outline.domain(self.of or outline.default_table("cards", type(self).__name__))
        self._team = sum(1 << seat for seat in range(0, outline.seats, outline.teams or outline.seats))
        self._is_logged = isinstance(self.of.kind, RowOf)
        outline.held.add(self.of.kind)

    @property
    @inlined
    def _seers(self) -> int:
        if self.seen_by == "owner":
            return int(1 << self._owner)
        if self.seen_by == "others":
            return int(EVERYONE ^ 1 << self._owner)
        if self.seen_by == "team":
            return int(self._team << self._owner % self._outline.teams)
        return EVERYONE if self.seen_by == "all" else 0

    @inlined
    def _sibling(self, name: str) -> Any:
        zone = getattr(self._game, name)
        return zone[self._owner] if isinstance(zone, List) else zone


@dataclass(eq=False, repr=False, kw_only=True)
class Zone(Bag, Holder):
    """Cards in no order: a deck, a hand, a market, a bag of tiles."""

    seen_by: Seer
    of: Any = None
    start: str = ""
    """The column that says how many of each card it starts with."""
    refill: str = ""
    """The zone that is shuffled into it when it runs out."""
    mixes_with: str = ""
    """The unseen zone among whose cards others must guess this one's. By default all hidden cards mix."""
    granted: bool = False
    """Whether a card that `impact` grants to a seat starts here."""

    _advice: ClassVar[dict[str, str]] = {
        ".": "Cards come and go with `give` and `deal`.",
        "shuffle": "It is always shuffled.",
        "[]": "A Zone keeps no order. Loop over it, `deal` from it at random, or use kit.Slots or a kit.Pile.",
    }

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self._resolve(outline)
        is_deck = self.seen_by == "nobody" and not self._owned and not self.mixes_with
        is_deck = is_deck and outline.decks.setdefault(self.of, self._name) == self._name
        is_told = bool({"show", "tell"} & outline.mentions) and self.seen_by != "all" and not is_deck
        is_hand = self.seen_by not in ("all", "nobody") and not self.mixes_with and self.of.size <= MOST_REMEMBERED
        self._remembers, self._is_told = is_told or is_hand, is_told and "tell" in outline.mentions
        known = (
            {"_known": By(self.of, trusted("B")), "_known_to": By(self.of, trusted("B")), "_in_mind": SetOf(self.of)}
            if self._remembers
            else {}
        )
        lacks = {"_lacks": SetOf(self.of)} if self._is_told else {}
        return {**super()._parts(outline), "_owner": trusted("b"), **known, **lacks}

    def _begin(self, owner: int) -> None:
        self._owner = owner
        for card in self.of if self.start else ():
            self._change(card, getattr(card, self.start))

    def add(self, card: Any, copies: int = 1) -> None:
        """From the box, unseen. With copies below zero, back to it."""
        self._change(card, copies)
        if self._remembers and copies < 0:
            self._forget(card)
        if self._is_told:
            self._lacks = self.of.none

    def remove(self, card: Any, seen: bool = True) -> None:
        """Out of the zone, to wherever the rules keep it next."""
        self._change(card, -1)
        self._leaves(card, EVERYONE if seen else 0)

    def clear(self) -> None:
        """All its cards go back to the box."""
        self._empty()
        if self._remembers:
            self._forget_all(EVERYONE)

    def give(self, card: Any, to: Any) -> None:
        self._change(card, -1)
        to._receive(self.of[card] if isinstance(card, str) else card, self._leaves(card, to._seers))

    def deal(self, to: Any, cards: int = 1, chance: Any = None) -> Any:
        """At random, as many as there are. Returns the last, or NONE."""
        card = NONE
        for _ in range(cards):
            if self.refill and self.total == 0:
                self._sibling(self.refill).pour(self)
            if self.total == 0:
                break
            source = self._game._chance_source(chance, "decks")
            is_dealt = self._is_logged and to._owned and not self._owned and not self._outline.by_hand
            card = self._for_seat(to._owner, source) if is_dealt else self._any(source)
            self.give(card, to)
        return card

    def draw(self, chance: Any = None) -> Any:
        """Takes a card out at random, for all to see. NONE if there is none."""
        if self.refill and self.total == 0:
            self._sibling(self.refill).pour(self)
        if self.total == 0:
            return NONE
        self.remove(card := self._any(self._game._chance_source(chance, "decks")))
        return card

    def _for_seat(self, seat: int, source: int) -> Any:
        """In a game in which no move takes a card, a ban and a grant work on the deal."""
        game, outline = self._game, self._outline
        card = self._dealt_by_luck(seat, source) if outline.by_luck else self._any(source)
        if game.log.kept and (outline.by_luck or not game.log.begun):
            game.log_card(card, TAKEN if game.log.begun else DEALT, seat)
            game.log_card(card, OFFERED, seat)
        return card

    def _dealt_by_luck(self, seat: int, source: int) -> Any:
        game = self._game
        withheld = game._card_of(self.of, game.barred[seat])
        aside = self.count(withheld)
        if self._outline.grants_by_deal and game.log.kept and not game.log.begun:
            for other in game.seats:
                owed = game._card_of(self.of, game.granted[other])
                if owed in self and not game.log.cards[game.granted[other]][other][DEALT]:
                    if other == seat:
                        return owed
                    withheld, aside = owed, 1
        if aside == 0 or aside == self.total:
            return self._any(source)
        self._change(withheld, -aside)
        card = self._any(source)
        self._change(withheld, aside)
        return card

    def pour(self, into: Any) -> None:
        if into is self or not self.total:
            return
        if not isinstance(into, Zone) or into._remembers:
            for card in self.kinds:
                known, knowers = (self._known[card], self._known_to[card]) if self._remembers else (0, 0)
                for copy in range(self.copies[card]):
                    into._receive(card, self._seers | (knowers if copy < known else 0))
        else:
            self._pour_counts(into)
        self.clear()

    def _pour_counts(self, into: Any) -> None:
        if into.total + self.total > MOST_COPIES:
            raise ValueError(f"`{into._name}` would hold over 32,767 things")
        for number in range(self.copies.layout.length):
            into.copies.set_at(number, into.copies.at(number) + self.copies.at(number))
        into.total += self.total
        into._present |= self._present

    def swap(self, other: "Zone") -> None:
        if other is self:
            return
        for card in self.kinds | other.kinds:
            mine, theirs = self._holding(card), other._holding(card)
            self._hold(card, *theirs)
            other._hold(card, *mine)

    def _holding(self, card: Any) -> tuple[int, int, int]:
        """Its copies, how many of them some seats know of, and those seats."""
        copies = self.copies[card]
        if self._remembers and self._known[card] and (self._known[card] == copies or not self._seers):
            return copies, self._known[card], self._known_to[card] | self._seers
        return copies, copies, self._seers

    def _hold(self, card: Any, copies: int, known: int, knowers: int) -> None:
        self.add(card, copies - self.copies[card])
        if self._remembers:
            self._forget(card)
            for _ in range(known):
                self._learn(card, knowers)

    def show(self, card: Any = None, to: int | None = None) -> None:
        """One card or all of them, to one seat or to all. Bots remember it for as long as they could be sure."""
        if card is not None and card not in self:
            raise ValueError(f"there is none of that to show in `{self._name}`")
        if self._remembers:
            seats = (EVERYONE if to is None else 1 << to) & ~self._seers
            for shown in self.kinds if card is None else self.of.none | card:
                copies = self.copies[shown] if card is None else 1
                if seats and (copies >= self._known[shown] or seats & ~self._known_to[shown]):
                    same = self._known_to[shown] & ~seats == 0
                    self._known[shown] = min(copies, 255 if same else self._known[shown])
                    self._known_to[shown] |= seats
                    self._in_mind |= shown

    @inlined
    def tell(self, fits: Callable[[Any], Any]) -> bool:
        """Whether it has a card that fits. If it has none, all now know that."""
        fitting = self.of.where(fits)
        if self._is_told and not self.kinds & fitting:
            self._lacks |= fitting
        return bool(self.kinds & fitting)

    def _receive(self, card: Any, seers: int) -> None:
        self._change(card, 1)
        if self._remembers:
            self._learn(card, seers)
        if self._is_told:
            self._lacks = self._lacks - card if seers | self._seers == EVERYONE else self.of.none

    def _learn(self, card: Any, seers: int) -> None:
        seers &= ~self._seers
        if seers and (self._known[card] == 0 or seers & self._known_to[card] == self._known_to[card]):
            self._known_to[card] = self._known_to[card] if self._known[card] else seers
            self._known[card] = min(self._known[card] + 1, 255)
            self._in_mind |= card

    @inlined
    def _leaves(self, card: Any, watching: int) -> int:
        """Gives the seats that know which card left. The others can no longer be sure of any."""
        if not self._remembers:
            return self._seers
        knowers = self._seers | (self._known_to[card] if self.total == 0 else 0)
        if self._known[card] > 1:
            self._known[card] -= 1
        else:
            self._forget(card)
        self._forget_all(EVERYONE & ~watching & ~self._seers)
        return knowers

    def _forget(self, card: Any) -> None:
        self._known[card] = self._known_to[card] = 0
        self._in_mind -= card

    def _forget_all(self, seats: int) -> None:
        for card in self._in_mind:
            self._known_to[card] &= ~seats
            if self._known_to[card] == 0:
                self._forget(card)

    def _arrange(self, things: Any) -> None:
        things = list(things)
        self.clear()
        super()._arrange(things)

    def _gather(self, seer: int, deck: Any) -> None:
        """All that `seer` does not know to be here goes among the deck. `total` still says how many there were."""
        if self.total and not self._seers >> seer & 1:
            self._pour_counts(deck)
            self._empty(self.total)
            if self._remembers:
                self._forget_all(~(1 << seer))
                for card in self._in_mind:
                    deck._change(card, -self._known[card])
                    self._set(card, self._known[card])

    def _guess(self, seer: int, deck: Any, told: bool) -> bool:
        """Take as many back as were gathered: first where something has been `told`. False if that cannot be met."""
        fits = True
        if self.total and not self._seers >> seer & 1 and told == (self._is_told and bool(self._lacks)):
            for _ in range(self.total - (sum(self._known[card] for card in self._in_mind) if self._remembers else 0)):
                card = deck._any_of(self.of.all - self._lacks) if self._is_told else deck._any(self._outline.guessing)
                fits &= not (self._is_told and card in self._lacks)
                deck._change(card, -1)
                self._set(card, self.copies[card] + 1)
        return fits

    def _any_of(self, allowed: Set) -> Any:
        """Any card at all, if it has none of those."""
        kinds = self.kinds & allowed
        place = (
            self._game._drawn_below(sum(self.copies[card] for card in kinds), self._outline.guessing) if kinds else -1
        )
        for card in kinds:
            place -= self.copies[card]
            if place < 0:
                return card
        return self._any(self._outline.guessing)

    @property
    @inlined
    def _is_noticed(self) -> bool:
        return self._remembers or self.seen_by == "others" or self.seen_by == "team"

    def _notice(self, seat: int) -> None:
        game = self._game
        whose = (self._owner - seat) % game.players if self._owned else 0
        if not self._seers >> seat & 1:
            if self._remembers:
                for card in self._in_mind:
                    if self._known_to[card] >> seat & 1:
                        note(game, self._name, card, whose, self._outline.seats)
        elif self.seen_by != "owner":
            for card in self:
                note(game, self._name, card, whose, self._outline.seats)

    def _notice_argument(self, card: Any) -> None:
        """What a seat remembers of the card that a move names."""
        game = self._game
        if self._known[card] and self._known_to[card] >> game.to_move & 1:
            note(game, f"known in {self._name}", (self._owner - game.to_move) % game.players)

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        if telling.sees(self._seers):
            yield from super()._facts(telling)
            return
        known = [card for card in self.kinds if self._remembers and telling.sees(self._known_to[card])]
        names = ", ".join(telling.word(self.of.kind, card) for card in known for _ in range(self._known[card]))
        yield "", (f"{self.total} unseen" if self.total else "empty") + f", known to have {names}" * bool(names)
