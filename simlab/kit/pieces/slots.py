"""Cards in order: a row of slots, which may have gaps, and a pile, which has none. Each copy has a state of its own."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from simlab.kit.declarations import OneOf, SetOf, amount, small, trusted
from simlab.kit.memory import place_in
from simlab.kit.pieces.sets import Set
from simlab.kit.pieces.zones import EVERYONE, Holder, Seer
from simlab.kit.primitives import NONE, inlined, note

PLACES_TOLD_APART = 12
"""In a longer row, the bots know a card by what it is, and not by where it lies."""


@dataclass(eq=False, repr=False)
class Slot(Holder):
    """One place, and the card on it, or NONE."""

    of: Any
    seen_by: Seer = "all"
    starts_face_down: bool = False

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self._resolve(outline)
        self._is_told = "tell" in outline.mentions and (self._owned or self.seen_by != "all" or self.starts_face_down)
        states = {name: each for name, each in (("exhausted", False), ("tokens", small())) if name in outline.mentions}
        self._exhausts, self._has_tokens = "exhausted" in states, "tokens" in states
        own = {"_down": False, "_seen": trusted("B"), "_owner": trusted("b")}
        return {"card": OneOf(self.of), **states, **own, **({"_is_not": SetOf(self.of)} if self._is_told else {})}

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        layout = super()._laid_out(outline, name, owned)
        layout.hides |= self.starts_face_down or "face_down" in outline.mentions
        layout.declaration._hides = layout.hides
        layout.fields["card"][
            0
        ].fixed = "Cards come to a slot by `put`, `give` or `deal`, and leave by `give` or `take`."
        return layout

    def _begin(self, owner: int) -> None:
        self._owner = owner

    def __bool__(self) -> bool:
        return bool(self.card != NONE)

    def __repr__(self) -> str:
        return f"Slot({self.card!r})"

    @property
    def face_down(self) -> bool:
        return bool(self._down)

    @face_down.setter
    def face_down(self, down: bool) -> None:
        """Whoever has seen it goes on knowing it."""
        self._down = down
        self._seen |= 0 if down or not self else Holder._seers.fget(self)  # type: ignore[attr-defined]

    @property
    def _seers(self) -> int:
        return 0 if self.starts_face_down else Holder._seers.fget(self)  # type: ignore[attr-defined]

    @property
    def may_be(self) -> Set:
        """The cards that fit all that has been told of it."""
        return self.of.all - self._is_not if self._is_told else self.of.all

    def is_known_to(self, seat: int) -> bool:
        return bool(self._seen >> seat & 1)

    def show(self, to: int | None = None) -> None:
        self._seen |= EVERYONE if to is None else 1 << to

    def put(self, card: Any) -> None:
        """From the box, or from wherever the rules kept it."""
        self._receive(card, 0)

    def take(self) -> Any:
        """Off the slot, to wherever the rules keep it next."""
        card = self.card
        self._fill(NONE, 0, False)
        return card

    def give(self, to: Any) -> Any:
        if not self:
            raise ValueError(f"this slot of `{self._name}` is empty")
        seen = self._seen
        to._receive(card := self.take(), seen)
        return card

    def _receive(self, card: Any, seers: int) -> None:
        if self:
            raise ValueError(f"this slot of `{self._name}` has a card already")
        self._fill(card, seers | self._seers, self.starts_face_down)

    def _fill(self, card: Any, seen: int, down: bool) -> None:
        self.card, self._seen, self._down = card, seen, down
        if self._exhausts:
            self.exhausted = False
        if self._has_tokens:
            self.tokens = 0
        if self._is_told:
            self._is_not = self.of.none

    def _swap(self, other: "Slot") -> None:
        self.card, other.card, self._seen, other._seen = other.card, self.card, other._seen, self._seen
        self._down, other._down = other._down, self._down
        if self._exhausts:
            self.exhausted, other.exhausted = other.exhausted, self.exhausted
        if self._has_tokens:
            self.tokens, other.tokens = other.tokens, self.tokens
        if self._is_told:
            self._is_not, other._is_not = other._is_not, self._is_not

    def _gather(self, seer: int, deck: Any) -> None:
        if self and not self.is_known_to(seer):
            deck._change(self.card, 1)

    def _guess(self, seer: int, deck: Any, told: bool) -> bool:
        if not self or self.is_known_to(seer) or told != (self._is_told and bool(self._is_not)):
            return True
        self.card = deck._any_of(self.may_be) if self._is_told else deck._any(self._outline.guessing)
        deck._change(self.card, -1)
        return self.card in self.may_be

    def _arrange(self, card: Any) -> None:
        self.take()
        if card is not None and card != NONE:
            self.put(card)

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        if not self:
            yield "", "-"
            return
        in_sight = telling.sees(0 if self._down else Holder._seers.fget(self))  # type: ignore[attr-defined]
        name = telling.word(self.of.kind, self.card) if in_sight or telling.sees(self._seen) else "?"
        told = [telling.word(self.of.kind, each) for each in self.may_be] if name == "?" else []
        notes = ["face down"] * self._down + [" or ".join(told)] * (0 < len(told) < len(self.of))
        notes += ["exhausted"] * bool(self._exhausts and self.exhausted)
        notes += [f"{self.tokens} tokens"] if self._has_tokens and self.tokens else []
        yield "", name + f" ({', '.join(notes)})" * bool(notes)


@dataclass(eq=False, repr=False)
class Slots(Holder):
    """So many places in a row. A card that is given to it goes to the first that is free."""

    most: int
    of: Any = None
    seen_by: Seer = "all"
    face_down: bool = False
    places: Any = None
    """How many are in use, if the config decides that: a function of the rulebook."""

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        self._resolve(outline)
        self._ways = self.most if self.most <= PLACES_TOLD_APART else 1
        slot = Slot(self.of, self.seen_by, self.face_down)
        return {"slot": [slot] * self.most, "_owner": trusted("b"), "_places": amount(self.places or self.most)}

    def _begin(self, owner: int) -> None:
        self._owner = owner

    @property
    def slots(self) -> Iterator[Slot]:
        for place in range(min(self._places, self.most)):
            yield self.slot.at(place)

    def __len__(self) -> int:
        return sum(bool(slot) for slot in self.slots)

    def __iter__(self) -> Iterator[Any]:
        for slot in self.slots:
            if slot:
                yield slot.card

    def __getitem__(self, place: int) -> Any:
        return self.slot[place_in(self._places, place)].card

    def __contains__(self, card: Any) -> bool:
        return any(each == card for each in self)

    def __repr__(self) -> str:
        return repr([slot.card for slot in self.slots])

    def count(self, card: Any) -> int:
        return sum(each == card for each in self)

    def index(self, card: Any) -> int:
        """Of the first slot with this card. With NONE, of the first that is free."""
        for place, slot in enumerate(self.slots):
            if slot.card == card:
                return place
        raise ValueError(f"`{self._name}` has no such card, or no free slot")

    @property
    def kinds(self) -> Set:
        return self.of.set_of(self)

    @property
    def filled(self) -> Iterator[int]:
        for place, slot in enumerate(self.slots):
            if slot:
                yield place

    def _options(self) -> Any:
        return self.kinds

    @property
    def _seers(self) -> int:
        return self.slot.at(0)._seers

    def _receive(self, card: Any, seers: int) -> None:
        self.slot[self.index(NONE)]._receive(card, seers)

    def add(self, card: Any) -> None:
        self._receive(card, 0)

    def give(self, card: Any, to: Any) -> None:
        self.give_from(self.index(card), to)

    def give_from(self, place: int, to: Any) -> Any:
        return self.slot[place].give(to)

    def pour(self, into: Any) -> None:
        for slot in self.slots:
            if slot:
                slot.give(into)

    def close_gaps(self) -> None:
        """The cards slide toward the first slot."""
        for free, place in enumerate(self.filled):
            self.slot.at(free)._swap(self.slot.at(place))

    def shuffle(self, chance: Any = None) -> None:
        """The cards slide together, and no one knows any longer where one lies that it cannot see."""
        self.close_gaps()
        for place in range(len(self) - 1, -1, -1):
            slot = self.slot.at(place)
            slot._swap(self.slot.at(self._game._drawn_below(place + 1, self._game._chance_source(chance, "decks"))))
            slot._seen = 0 if slot._down else Holder._seers.fget(slot)  # type: ignore[attr-defined]

    @inlined
    def tell(self, fits: Callable[[Any], Any]) -> int:
        """All learn which of its cards fit, and so which do not. Returns how many do."""
        fitting = self.of.where(fits)
        for slot in self.slots:
            if slot and slot._is_told:
                slot._is_not |= self.of.all - fitting if slot.card in fitting else fitting
        return sum(card in fitting for card in self)

    _is_noticed = True

    def _notice(self, seat: int) -> None:
        game = self._game
        rivals = self._ways * (self._owned and self._owner != seat)
        for place, slot in enumerate(self.slots):
            if slot:
                way, known = rivals + (place if self._ways > 1 else 0), slot.is_known_to(seat)
                note(game, self._name, slot.card if known else NONE, way, 2 * self._ways)

    def _notice_argument(self, place: int) -> None:
        """The card there, as far as the mover knows it, and how many more of it the mover knows of."""
        game, slot = self._game, self.slot[place]
        known = slot.is_known_to(game.to_move)
        note(game, f"at {self._name}", slot.card if known else NONE, bool(slot))
        if slot._hides:
            twins = 0
            for other in self.slots:
                if known and other is not slot and other.card == slot.card and other.is_known_to(game.to_move):
                    twins += 1 if other._down else 3
            note(game, f"twins in {self._name}", twins, known)

    def _arrange(self, cards: Any) -> None:
        cards = list(cards)
        for place, slot in enumerate(self.slot):
            slot._arrange(cards[place] if place < len(cards) else NONE)

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        for place, slot in enumerate(self.slots):
            yield from ((f"#{place + 1}" * (self.most > 1), words) for _, words in slot._facts(telling))


class Pile(Slots):
    """Cards on top of each other. `pile[0]` is the bottom one, and a card that is given to it goes on top."""

    @property
    def top(self) -> Any:
        return self.slot.at(len(self) - 1).card if self.slot.at(0) else NONE

    @property
    def bottom(self) -> Any:
        return self.slot.at(0).card

    def __getitem__(self, place: int) -> Any:
        return self.slot.at(place_in(len(self), place)).card

    def give_from(self, place: int, to: Any) -> Any:
        card = self.slot[place_in(len(self), place)].give(to)
        self.close_gaps()
        return card

    def deal(self, to: Any, cards: int = 1) -> Any:
        """From the top, as many as there are. Returns the last, or NONE."""
        card, height = NONE, len(self)
        for place in range(height - 1, max(height - cards, 0) - 1, -1):
            card = self.slot.at(place).give(to)
        return card

    def put_under(self) -> None:
        """The top card goes to the bottom."""
        for place in range(len(self) - 1, 0, -1):
            self.slot.at(place)._swap(self.slot.at(place - 1))

    def _notice(self, seat: int) -> None:
        height = len(self)
        note(self._game, f"height of {self._name}", height)
        for place, slot in enumerate(self.slots):
            if slot and slot.is_known_to(seat):
                note(self._game, self._name, slot.card, 2 * min(height - 1 - place, 3) + (self._owner == seat))

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        cards = [words for slot in self.slots if slot for _, words in slot._facts(telling)][::-1]
        while cards and cards[-1].startswith("?"):
            cards.pop()
        unseen = [f"{len(self) - len(cards)} unseen"] * (len(self) > len(cards))
        yield "", "from the top, " * (len(cards) > 1) + (", ".join(cards + unseen) or "empty")
