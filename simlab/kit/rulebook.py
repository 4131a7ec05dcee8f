"""The base of a game's rules, and the marks on its methods. docs/kit.md says what each is for."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, overload

from simlab.engine.records import CAPPED, DECLARED, MAX_CHANCE_SOURCES
from simlab.kit.declarations import Record, trusted
from simlab.kit.offers import picked_options
from simlab.kit.pieces.goods import Goods, bits_for
from simlab.kit.pieces.sets import Domain, Seats, Set
from simlab.kit.primitives import (
    NONE,
    as_seat,
    decision,
    inlined,
    is_below,
    marked,
    offered,
    outcome,
    pick,
    unlowered,
    widened,
)

Method = TypeVar("Method", bound=Callable[..., Any])
Choice = Callable[..., Any]
MOVE, CHOICE, AUTOMA, POINTS, AUTOMA_POINTS = "move", "choice", "automa", "points", "automa points"
EACH_ROUND, ROUND_END, HINT, ALWAYS_TRUE = "each round", "round end", "hint", "invariant"
FIRST, LATER = 1, 2
"""A question that all seats answer at once."""
ROUND_ENDS, ROUND_BEGINS = "The round ends", "The next round begins"
"""Lines of a replay, so that what happens between rounds is not laid to the last move."""
MOST_TIMES, MOST_OUTCOMES = 127, 1 << 32


class _Mark:
    """Used bare, or with the move's `words`: a text with {its arguments}, or a function like the method."""

    def __init__(self, role: str) -> None:
        self.role = role

    @overload
    def __call__(self, words: str, /) -> Callable[[Method], Method]: ...
    @overload
    def __call__(self, method: Method, /) -> Method: ...
    @overload
    def __call__(self, /, *, words: Any) -> Callable[[Method], Method]: ...
    def __call__(self, method: Any = None, /, *, words: Any = None) -> Any:
        mark = marked(role=self.role, words=method if isinstance(method, str) else words)
        return mark(method) if callable(method) else mark


move = _Mark(MOVE)
choice = _Mark(CHOICE)
automa = _Mark(AUTOMA)
points = marked(role=POINTS)
automa_points = marked(role=AUTOMA_POINTS)
each_round = marked(role=EACH_ROUND)
round_end = marked(role=ROUND_END)
invariant = marked(role=ALWAYS_TRUE)


def hint(*moves: Any, only: str = "") -> Any:
    """Bare, of a position. With the names of moves, of those. `only` keeps it to the "value" or the "policy"."""
    if len(moves) == 1 and callable(moves[0]):
        return marked(role=HINT, moves=(), only="")(moves[0])
    return marked(role=HINT, moves=moves, only=only)


class Question(Record):
    kind = trusted("b")
    seat = trusted("b")
    times = trusted("b")
    optional = False
    about = 0
    at_once = trusted("b")

    def become(self, other: "Question") -> None:
        self.kind, self.seat, self.times, self.optional = other.kind, other.seat, other.times, other.optional
        self.about, self.at_once = other.about, other.at_once


def domain_of(game: Any, card: Any) -> Any:
    """The table of a row, or the list that a word names a card of."""
    return game._outline.more_cards if isinstance(card, str) else card._domain


class Rulebook:
    """A game's own names come before those here, so the kit's code uses only the ones that start with `_`."""

    turn: int
    """Whose turn it is. Set it to hand the turn to any seat."""
    players: int
    character: list[Any]
    level: Any
    config: Any
    """The config as it was written, for methods that are not compiled."""

    _said: Any
    _round_ended: bool

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    @property
    def seat(self) -> int:
        """Who is making this move."""
        return as_seat(self.to_move)

    @property
    def round(self) -> int:
        return int(self.round_number)

    @property
    def seats(self) -> Seats:
        return Seats(0, self.players, self.players)

    @property
    def rivals(self) -> Seats:
        """The other seats, from the next one on."""
        return Seats(self.to_move + 1, self.players - 1, self.players)

    def seats_from(self, seat: int) -> Seats:
        return Seats(seat, self.players, self.players)

    @property
    def about(self) -> Any:
        """What the choice in hand was asked about."""
        return self._outline.about.decoded(self, self._about)

    @property
    def over(self) -> bool:
        return bool(self._over)

    @property
    def start_player(self) -> int:
        return as_seat(self._starter)

    @start_player.setter
    def start_player(self, seat: int) -> None:
        self._starter = seat

    @property
    def direction(self) -> int:
        return -1 if self._reversed else 1

    @direction.setter
    def direction(self, way: int) -> None:
        self._reversed = way < 0

    @property
    def is_out(self) -> Any:
        return self._out

    def team_of(self, seat: int) -> int:
        return int(seat % self._outline.teams if self._outline.teams else seat)

    def after(self, seat: int) -> int:
        """The next seat in the direction of play that is not out."""
        return self._seat_after(seat)

    def turns(self) -> Iterator[int]:
        """Gives each seat that is not out a turn, from the start player on."""
        for step in range(self.players):
            seat = (self._starter + (-step if self._reversed else step)) % self.players
            if not self._out[seat] and not self._over:
                self.to_move = self.turn = seat
                yield as_seat(seat)

    def begin_turn(self, seat: int) -> None:
        """From here on `self.seat` is this seat too."""
        self.to_move = self.turn = seat

    def roll(self, sides: int, chance: Any = None) -> int:
        """A die of no pool: from 1 to `sides`."""
        return 1 + self._drawn_below(sides, self._chance_source(chance, "dice"))

    def at_random(self, things: Any, chance: Any = None) -> Any:
        """One of a set, a list or a tuple."""
        return things[self._drawn_below(len(things), self._chance_source(chance, "decks"))]

    def set_of(self, among: Any, things: Iterable[Any] = ()) -> Set:
        return self._bound(self._outline.domain(among)).set_of(things)

    def no_goods(self, names: tuple[str, ...]) -> Goods:
        return Goods(widened(0, bits_for(self._outline.domain(names))), self._outline.domain(names))

    def end_turn(self) -> None:
        """To the next seat. A round ends when the turn comes back to the start player."""
        if self._outline.automa is not None and self.players == 1:
            self._put_question(0, self._outline.automa.number, 1, False, NONE)
        else:
            self._hand_on_turn()

    def end_round(self) -> None:
        """Without changing whose turn it is."""
        self._count_round()
        self._restarts = True

    @inlined
    def finish(self, ending: str = "finished", winners: Any = None, now: bool = False) -> None:
        """After this move or, with `now`, at once. `winners` is a seat or some seats, whatever their points."""
        self._over, self.end = True, self._outline.endings.number(ending)
        if winners is not None:
            self._winners = DECLARED
            for seat in (winners,) if isinstance(winners, int) else winners:
                self._winners |= 0 if seat < 0 else 1 << seat
        if now:
            decision(self, lambda: self._close_listing(True))

    @inlined
    def choose(self, verb: str, options: Any, seat: int | None = None, optional: bool = False) -> Any:
        """One of the options, here and now. NONE if the seat passes, or has none."""
        kind, mover = self._outline.pick_named(verb), self._turn_to(seat, verb)
        options = self._once(options)
        found = pick(
            self,
            kind,
            lambda: picked_options(self, kind, options) or self._close_listing(optional),  # type: ignore[func-returns-value]
            options,
            optional,
        )
        if seat is not None:
            self.to_move = mover
        return found

    @inlined
    def decide(self, *options: Any, seat: int | None = None, optional: bool = False, given: Any = ()) -> Any:
        """One of these choices, or of those that these methods `offer`, here and now. Gives what it returns."""
        mover = self._turn_to(seat, options[0].__name__)
        given = given if isinstance(given, tuple) else (given,)
        found = decision(self, lambda: self._list_options(options, given) or self._close_listing(optional))
        if seat is not None:
            self.to_move = mover
        return found

    @inlined
    def offer(self, choice: Any, *given: Any) -> None:
        """Within a method that `decide` is given: each legal move of this kind that starts with these arguments."""
        self._outline.kind_named(choice.__name__).offer(self, given)

    @property
    def offers(self) -> int:
        """How many moves have been offered so far."""
        return int(self._moves.count)

    @inlined
    def ask(self, seat: int, choice: Any, times: int = 1, optional: bool = False, about: Any = NONE) -> None:
        """After this move, and before anything that was asked earlier. With `optional` the seat may pass."""
        number = self._outline.kind_named(choice.__name__).number
        self._put_question(seat, number, times, bool(optional), self._outline.about.encoded(self, about))

    @inlined
    def ask_all(self, choice: Any, times: int = 1, optional: bool = False, about: Any = NONE) -> None:
        """Each seat in turn, from the one whose turn it is."""
        for step in range(self.players):
            Rulebook.ask(self, (self.turn + step) % self.players, choice, times, optional, about)
            if times > 0 and self._outline.kind_named(choice.__name__).is_sealed:
                self._asked[self._fresh - 1].at_once = LATER if step else FIRST

    @inlined
    def then(self, choice: Any, about: Any = NONE) -> None:
        """Ask the seat whose turn it is, once what this move has asked so far is answered."""
        Rulebook.ask(self, self.turn, choice, 1, False, about)

    @unlowered
    def say(self, words: str, to: int | None = None) -> None:
        """A line of the replay, with the changes that follow it. With `to`, only that seat sees it in `play`."""
        self._said(words, to)

    def log_card(self, card: Any, event: int, seat: int | None = None, times: int = 1) -> None:
        self.log.cards[self._card_number(card)][self.to_move if seat is None else seat][event] += times

    def is_barred(self, card: Any, seat: int | None = None) -> bool:
        return bool(self.barred[self.to_move if seat is None else seat] == self._card_number(card))

    def granted_to(self, seat: int, among: Any) -> Any:
        """The row of this table that `impact` grants a seat, or NONE."""
        return self._card_of(self._bound(self._outline.domain(among)), self.granted[seat])

    @inlined
    def _card_number(self, card: Any) -> int:
        domain = domain_of(self, card)
        return int(self._outline.first_card(domain) + domain.number(card))

    @inlined
    def _card_of(self, domain: Domain, number: int) -> Any:
        number -= self._outline.first_card(domain)
        return domain.thing(number if is_below(number, domain.size) else -1)

    def _once(self, options: Any) -> Any:
        """A generator can be looked through only once, and moves are listed again and again."""
        return list(options) if isinstance(options, Iterator) else options

    @inlined
    def _turn_to(self, seat: Any, name: str) -> int:
        mover, self._asking = self.to_move, self._outline.label_of(name)
        if seat is not None:
            self.to_move = self._bound(self._outline.seat_domain).number(seat)
        return int(mover)

    @inlined
    def _list_options(self, options: tuple[Any, ...], given: tuple[Any, ...]) -> None:
        for option in options:
            if self._outline.is_move(option.__name__):
                self._outline.kind_named(option.__name__).offer(self, given)
            else:
                option(*given)

    @inlined
    def _close_listing(self, optional: bool) -> None:
        """A ban gives way where it would leave a seat that must move with no move."""
        offered(self._outline.passing)
        if self._outline.taking and self.barred[self.to_move] != NONE:
            self._moves.drop_barred(optional)
        if optional or self._moves.count == 0:
            self._moves.add(self._outline.passing.number, "pass")

    @inlined
    def _drawn_below(self, outcomes: int, source: int) -> int:
        if not is_below(outcomes - 1, MOST_OUTCOMES):
            raise ValueError("there is nothing to draw from, or there are more than 2**32 things")
        return outcome(self, source, outcomes)

    @inlined
    def _chance_source(self, chance: Any, sort: str) -> int:
        if chance is None or isinstance(chance, str):
            return int(self._outline.source_named(sort if chance is None else chance))
        if not is_below(chance, MAX_CHANCE_SOURCES):
            raise IndexError("there is no such source of chance")
        return int(chance)

    def _seat_after(self, seat: int) -> int:
        for _ in range(self.players):
            seat = (seat + (-1 if self._reversed else 1)) % self.players
            if not self._out[seat]:
                break
        return as_seat(seat)

    def _hand_on_turn(self) -> None:
        if self._outline.plain_order:
            self.turn = self.turn + 1 if self.turn + 1 < self.players else 0
            ends_round = self.turn == self._starter
        else:
            was, self.turn, way = self.turn, self._seat_after(self.turn), -1 if self._reversed else 1
            ends_round = ((self._starter - was) * way - 1) % self.players <= (
                (self.turn - was) * way - 1
            ) % self.players
        if ends_round:
            self._count_round()
            if self._outline.round_end is not None:
                self.turn = self._starter if not self._out[self._starter] else self._seat_after(self._starter)

    def _count_round(self) -> None:
        if self._round_ended:
            raise ValueError(
                "this move has ended a round already: `end_turn` does that when the turn comes back to the start "
                "player. To move the start player on, set `self.start_player` in a method under @kit.round_end"
            )
        if self._outline.round_end is not None and not self._over:
            Rulebook.say(self, ROUND_ENDS)
            getattr(self, self._outline.round_end)()
        if not self._over and self.round_number >= self._most_rounds:
            self._over, self.end = True, CAPPED
        self.round_number += not self._over
        self._round_ended = True

    def _put_question(self, seat: int, kind: int, times: int, optional: bool, about: int) -> None:
        """The next question is always the first, so that a bot's inputs find it in one place."""
        if times <= 0:
            return
        if self._waiting == len(self._asked):
            raise ValueError("too many choices are waiting: 4 for each seat may. Use `self.decide`, which asks at once")
        for place in range(self._waiting, self._fresh, -1):
            self._asked[place].become(self._asked[place - 1])
        question = self._asked[self._fresh]
        question.kind, question.seat = kind, self._bound(self._outline.seat_domain).number(seat)
        question.times, question.optional, question.about, question.at_once = min(times, MOST_TIMES), optional, about, 0
        self._waiting += 1
        self._fresh += 1

    def _bound(self, domain: Domain) -> Domain:
        """With its real things, in plain play."""
        return self._contents.bound(domain)
