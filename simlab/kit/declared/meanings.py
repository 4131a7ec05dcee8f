"""What a number or a record stands for, which is all that the rewriting needs to know of a type."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from simlab.config.schema import Model
from simlab.kit.declared.outline import CARDS, FACES, MOST_ITEMS, Outline, bare
from simlab.kit.declared.rulebook import SEAT, Each, OneOf, Pool, ShortList, Zone

NUMBER, FRACTION, TRUTH, NOTHING = "number", "fraction", "truth", "nothing"
_PLAIN: dict[Any, Any] = {int: NUMBER, float: FRACTION, bool: TRUTH, type(None): NOTHING, None: NOTHING}


@dataclass(frozen=True)
class RowOf:
    table: str


@dataclass(frozen=True)
class Word:
    among: tuple[str, ...]


@dataclass(frozen=True)
class Section:
    """Of the config."""

    model: type[Model]


@dataclass(frozen=True)
class Span:
    """A range or a tuple. One of seats may run past the last seat and go round."""

    item: Any = NUMBER
    goes_round: bool = False


@dataclass(frozen=True)
class Array:
    """With no length, it has a part for each seat."""

    item: Any
    length: int = 0


@dataclass(frozen=True)
class Bag:
    table: str


@dataclass(frozen=True)
class Items:
    item: Any
    most: int


class Value(NamedTuple):
    code: str
    meaning: Any = NUMBER


CARD, ZONE = RowOf(CARDS), Bag(CARDS)


def is_scalar(meaning: Any) -> bool:
    return isinstance(meaning, RowOf | Word) or meaning in (NUMBER, FRACTION, TRUTH, SEAT)


def item_of(meaning: Any) -> Any:
    """None if it is no collection."""
    return RowOf(meaning.table) if isinstance(meaning, Bag) else getattr(meaning, "item", None)


def of_hint(hint: Any, outline: Outline) -> Any:
    """None if the rules cannot hold such a thing."""
    if get_origin(hint) is Annotated and SEAT in get_args(hint)[1:]:
        return SEAT
    hint = bare(hint)
    if get_origin(hint) is Literal:
        return Word(get_args(hint)) if isinstance(get_args(hint)[0], str) else NUMBER
    if get_origin(hint) is list:
        return Items(of_hint(get_args(hint)[0], outline), MOST_ITEMS)
    if table := outline.table_of(hint):
        return RowOf(table)
    if isinstance(hint, type) and issubclass(hint, Model):
        return Section(hint)
    return {**_PLAIN, Zone: ZONE, Pool: Bag(FACES)}.get(hint)


def of_field(field: Any, outline: Outline) -> Any:
    if isinstance(field, Each):
        return Array(of_field(field.part, outline))
    if isinstance(field, list):
        return Array(of_field(field[0], outline), len(field))
    if isinstance(field, ShortList):
        return Items(of_hint(field.of or int, outline), field.most)
    return of_hint(field.hint if isinstance(field, OneOf) else type(field), outline) or NUMBER
