"""What a designer declares. None of it runs: `methods` reads the rules, and `pieces` has the kernels."""
# mypy: disable-error-code="empty-body"

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from simlab.config.schema import Row
from simlab.engine.records import NONE, TAKEN, USED

T = TypeVar("T")
R = TypeVar("R", bound=Row)
Method = TypeVar("Method", bound=Callable[..., Any])
Seer = Literal["all", "owner", "nobody"]

MOVE, CHOICE, POINTS = "move", "choice", "points"
SEAT = "seat"
Seat = Annotated[int, SEAT]
"""Any seat, as a move's argument or in `one_of`. It counts from 0, and is worded from 1."""
Taken = Annotated[T, TAKEN]
Used = Annotated[T, USED]
"""A card that a move takes, or uses. The card report counts it, and `impact` can bar it."""


def _marked(role: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["role"] = role
        return method

    return mark


move = _marked(MOVE)
"""What the seat whose turn it is may do."""
choice = _marked(CHOICE)
"""What a seat may do only when it is asked."""
points = _marked(POINTS)
"""A source of points, for one seat."""


def only_if(*conditions: object) -> None:
    """At the top of a move or a choice: it is legal when all of these hold."""


class Piece:
    """A field of the state with methods of its own."""


class _Things:
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __contains__(self, thing: object) -> bool: ...
    def count(self, thing: Any) -> int: ...


class _Cards(_Things):
    def add(self, card: Any, copies: int = 1) -> None:
        """From the box."""

    def give(self, card: Any, to: "Zone") -> None: ...
    def deal(self, to: "Zone", cards: int = 1) -> Any:
        """At random, as many as there are. Returns the last, or NONE."""

    def pour(self, into: "Zone") -> None: ...
    def swap(self, other: "Zone") -> None: ...


class _Dice(_Things):
    def roll(self) -> None:
        """All the dice, afresh."""

    def take(self, face: Any) -> None: ...


class _Items(_Things):
    def __getitem__(self, index: int) -> Any: ...
    def append(self, item: Any) -> None: ...
    def pop(self) -> Any: ...
    def remove(self, item: Any) -> None: ...
    def clear(self) -> None: ...


@dataclass(kw_only=True)
class Zone(Piece, _Cards):
    """Cards in no order: a deck, a hand, a row, a pile."""

    seen_by: Seer
    start: str = ""
    """The column of `cards` that says how many of each it starts with."""
    refill: str = ""
    """The zone that is shuffled into it when it runs out."""
    mixes_with: str = ""
    """The unseen zone among whose cards others must guess this one's. By default all hidden cards mix."""
    granted: bool = False
    """Whether a card that `impact` grants to a seat starts here."""


@dataclass
class Pool(Piece, _Dice):
    """Dice that are rolled together. Their faces are the rows of the table `faces`."""

    dice: int
    per_player: int = 0


@dataclass
class ShortList(Piece, _Items):
    """Numbers, or rows of a table, in order."""

    most: int
    of: type[Row] | None = None


@dataclass
class Each:
    part: Any


@dataclass
class Secret:
    among: range


@dataclass
class OneOf:
    hint: Any


@dataclass
class Rows(Generic[R]):
    row: type[R]
    most: int

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[R]: ...
    def __getitem__(self, number_or_name: int | str) -> R: ...


def each(part: T) -> list[T]:
    """One for each seat."""
    return Each(part)  # type: ignore[return-value]


def secret(among: range) -> int:
    """A number that only its owner sees, or nobody if it has none. It starts as the first of `among`."""
    return Secret(among)  # type: ignore[return-value]


def one_of(*among: Any) -> Any:
    """One of some words, at first the first. Or a row of a table, or a Seat, at first NONE."""
    return OneOf(Literal[among] if isinstance(among[0], str) else among[0])


def rows(row: type[R], most: int = 32) -> Rows[R]:
    """A table of the config, in the CSV file of the same name."""
    return Rows(row, most)


class Rulebook:
    """The base of a game's rules. docs/kit.md lists what they may say."""

    seat: int
    """Who is making this move."""
    turn: int
    """Whose turn it is. Set it to hand the turn to any seat."""
    round: int
    players: int
    seats: range
    rivals: range
    """The other seats, from the next one on."""
    character: list[Any]
    level: Any
    about: Any
    """What the choice in hand was asked about."""

    def roll(self, sides: int) -> int:
        """A die of no pool: from 1 to `sides`."""
        raise NotImplementedError

    def end_turn(self) -> None:
        """To the next seat. A round ends when the turn comes back to the first."""

    def end_round(self) -> None:
        """Without changing whose turn it is."""

    def finish(self, ending: str = "finished") -> None:
        """End the game after this move. Reports count each ending, and warn of one called "capped"."""

    def ask(self, seat: int, choice: Any, times: int = 1, optional: bool = False, about: Any = NONE) -> None:
        """After this move, and before anything that was asked earlier. With `optional` the seat may pass."""

    def ask_all(self, choice: Any, times: int = 1, optional: bool = False, about: Any = NONE) -> None:
        """Each seat in turn, from the one whose turn it is."""

    def then(self, choice: Any, about: Any = NONE) -> None:
        """Ask the seat whose turn it is, once what this move has asked so far is answered."""
