"""The kinds of move of a declared game, and what each of their arguments can be."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args, get_origin

from simlab.engine.moves import FIELD
from simlab.engine.records import TAKEN, USED
from simlab.kit.declared.meanings import CARD, TRUTH, RowOf, of_hint
from simlab.kit.declared.outline import Outline, as_number, bare
from simlab.kit.declared.rulebook import SEAT

PLACES = "abc"
"""Of a move's number. Each holds an argument, as its place among the values that it can have."""


class Argument(NamedTuple):
    meaning: Any
    values: Sequence[int]
    """Empty for a seat or a row, which is its own place."""
    events: tuple[int, ...]
    """What the card log notes of it."""

    @property
    def count_code(self) -> str:
        if isinstance(self.meaning, RowOf):
            return f"_config.{self.meaning.table}_count"
        return str(len(self.values) or "self.players")

    def code_at(self, place: str) -> str:
        if isinstance(self.values, range):
            return f"{self.values.start} + {self.values.step} * {place}"
        return f"{place} == 1" if self.meaning == TRUTH else f"{self.values}[{place}]" if self.values else place


def arguments_of(outline: Outline, kind: str) -> list[Argument]:
    hints = {name: hint for name, hint in outline.hints_of(kind).items() if name != "return"}
    if len(hints) > len(PLACES):
        raise outline.slip(kind, f"A move may have {len(PLACES)} arguments. `ask` for the rest as a choice.")
    return [_argument(outline, kind, name, hint) for name, hint in hints.items()]


def _argument(outline: Outline, kind: str, name: str, hint: Any) -> Argument:
    meaning, notes = of_hint(hint, outline), getattr(hint, "__metadata__", ())
    if isinstance(meaning, RowOf) or meaning == SEAT:
        return Argument(meaning, (), tuple(event for event in (TAKEN, USED) if event in notes and meaning == CARD))
    if get_origin(bare(hint)) is Literal or meaning == TRUTH:
        return Argument(meaning, tuple(as_number(each, outline.words) for each in get_args(bare(hint)) or (0, 1)), ())
    if notes and isinstance(notes[0], range) and 0 < len(notes[0]) <= FIELD:
        return Argument(meaning, notes[0], ())
    raise outline.slip(
        kind,
        f"Bots must know all that `{name}` can be. Write `{name}: Annotated[int, range(1, 7)]` for a number, or make "
        "it a bool, a kit.Seat, a Literal of words, or the class of a table's rows.",
    )
