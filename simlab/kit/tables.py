"""A config as the rules read it: real rows for plain play, and the same values as bytes for the compiled rules."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from string import ascii_lowercase
from types import FunctionType, UnionType
from typing import Annotated, Any, Generic, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from simlab.config.config import Config
from simlab.config.schema import Model, Row
from simlab.engine.records import blank
from simlab.errors import BadInput, plain, suggest
from simlab.kit.declarations import Declaration, OneOf, SetOf, large
from simlab.kit.kinds import CELL, CONFIG, STATE, RowOf, Word
from simlab.kit.memory import memory_of
from simlab.kit.pieces.lists import ShortList
from simlab.kit.pieces.sets import Domain
from simlab.kit.primitives import NONE, Label

R = TypeVar("R", bound=Model)
MOST_ITEMS = 32
"""Of a list in the config, unless its `max_length` is more."""


@dataclass(eq=False)
class Rows(Generic[R]):
    row: type[R]
    most: int
    order: Callable[[Any], Any] | None = None
    only: Callable[[Any, int], bool] | None = None
    report: Any = None
    options: dict[str, Any] = field(default_factory=dict)
    joins: tuple[str, ...] = ()
    """With these, it has no file. Its rows are those of `first`, and then those of these tables, read as `row`."""
    first: tuple[R, ...] = ()

    def joined(self, config: Config) -> list[Any]:
        return [row for table in self.joins for row in config.tables[table]]

    def in_play(self, config: Config, name: str, players: int) -> list[Any]:
        if self.joins:
            return [*self.first, *(self.row.model_construct(**vars(row)) for row in self.joined(config))]
        rows = [row for row in config.tables[name] if not self.only or self.only(row, players)]
        return sorted(rows, key=self.order) if self.order else rows


def rows(
    row: type[R], most: int = 32, *, order: Any = None, only: Any = None, report: Any = None, **options: Any
) -> Any:
    """A table of the config, in the CSV file of the same name. `options` are those of a `Table`."""
    joining = {key: options.pop(key) for key in ("joins", "first") if key in options}
    return Rows(row, most, order, only, report, options, **joining)


@dataclass(eq=False)
class ReadAs(Declaration):
    """In a column's `Annotated`: rules read it as a field like `part`, once `parse` has had the cell."""

    part: Any
    parse: Callable[[Any], Any] = lambda cell: cell

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        return outline.layout(self.part, name, owned)


def naming(table: str) -> Any:
    """The type of a column that names one row of a table, or is empty."""
    return Annotated[str, ReadAs(OneOf(RowOf(table)), lambda name: name or NONE)]


def names(table: str) -> Any:
    """The type of a column that names some rows of a table, with commas between them. Rules read it as a set."""
    return Annotated[str, ReadAs(SetOf(RowOf(table)), lambda text: filter(None, map(str.strip, text.split(","))))]


def bare(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """Without `Annotated` and `| None`, and what the former noted."""
    if get_origin(hint) is Annotated:
        inner, notes = bare(get_args(hint)[0])
        return inner, (*notes, *hint.__metadata__)
    if get_origin(hint) in (Union, UnionType) and type(None) in get_args(hint):
        return bare(get_args(hint)[0])
    return hint, ()


def column_of(outline: Any, hint: Any) -> tuple[Any, Callable[[Any], Any]] | None:
    """How a column is declared and read. None for free text."""
    hint, notes = bare(hint)
    for given in (each for each in notes if isinstance(each, Declaration)):
        return given, getattr(given, "parse", lambda cell: cell)
    if get_origin(hint) is list and (item := column_of(outline, get_args(hint)[0])):
        lengths = [getattr(each, "max_length", 0) for note in notes for each in (note, *getattr(note, "metadata", ()))]
        return ShortList(max([MOST_ITEMS, *lengths]), item[0]), lambda cells: list(map(item[1], cells))
    kind = outline.kind_of_hint(hint)
    if isinstance(kind, RowOf | Word):
        return OneOf(kind), lambda cell: cell
    plain_values: dict[Any, Any] = {int: large(), bool: False, float: 0.0}
    found = plain_values.get(int if get_origin(hint) is Literal else hint)
    return None if found is None else (found, lambda cell: cell)


def columns_of(outline: Any, model: type[Model]) -> dict[str, Any]:
    """Those that rules can read, with the properties that say what they give. A section stands for itself."""
    hints = {name: Annotated[(each.annotation, None, *each.metadata)] for name, each in model.model_fields.items()}
    for name, method in _own_code(model).items():
        with suppress(Exception):
            hints[name] = get_type_hints(method.fget, include_extras=True)["return"]
    sections = {name: bare(hint)[0] for name, hint in hints.items() if _is_section(outline, bare(hint)[0])}
    found = {name: sections.get(name) or column_of(outline, hint) for name, hint in hints.items()}
    return {name: each for name, each in found.items() if each}


def _is_section(outline: Any, hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Model) and outline.kind_of_hint(hint) is None


def _own_code(model: type) -> dict[str, Any]:
    classes = [each for each in reversed(model.__mro__) if each not in Row.__mro__]
    members = {
        name: each for own in classes for name, each in vars(own).items() if name[:2] != "__" or name == "__str__"
    }
    return {name: each for name, each in members.items() if isinstance(each, FunctionType | property)}


class Name(str):
    """A row's name, which is the same however it is spelt in the rules."""

    def __eq__(self, other: object) -> bool:
        return plain(str(self)) == plain(str(other)) if isinstance(other, str) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class RealRow(Label):
    """A row as plain rules hold it. It has its columns, and is equal to its name."""

    name: str
    real = imag = numerator = denominator = None  # type: ignore[assignment]

    def __eq__(self, other: Any) -> bool:
        return self.name == other if isinstance(other, str) else int(self) == other

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return str(self.name)

    __hash__ = int.__hash__


class RealCell(Label):
    row: int
    column: int

    def __repr__(self) -> str:
        laps, letter = divmod(self.column, len(ascii_lowercase))
        return f"{ascii_lowercase[laps - 1] * (laps > 0)}{ascii_lowercase[letter]}{self.row + 1}"


@cache
def _real(model: type, base: type) -> Any:
    code = {
        name: cached_property(each.fget) if hasattr(each, "fget") else each for name, each in _own_code(model).items()
    }
    return type(model.__name__, (base,), code)


class Contents:
    """One config at one player count."""

    def __init__(self, outline: Any, config: Config, players: int, level: Any) -> None:
        self.outline, self.config, self.players = outline, config, players
        self.components, self.worked_out = blank(outline.config.dtype), set[int]()
        self._bound: dict[int, Domain] = {}
        self.memory = memory_of(self.components)
        self.written = {name: table.in_play(config, name, players) for name, table in outline.tables.items()}
        self.rows = {name: [self._row(name, *each) for each in enumerate(rows)] for name, rows in self.written.items()}
        self.settings = self._section(config.settings)
        self.level = next((row for row in self.rows.get("levels", ()) if level and row.name == level.name), NONE)
        self.game = self.view(self.memory[outline.start_at :][: outline.state_bytes])
        self.game.players = players

    def view(self, state: Any) -> Any:
        """The rulebook, reading and writing these bytes."""
        game = self.outline.state.get(None, STATE, 0)
        vars(game).update(_memory={STATE: state, CONFIG: self.memory}, _contents=self, _worked_out=self.worked_out)
        vars(game).update({name: self.bound(getattr(self.outline.state.declaration, name)) for name in self.rows})
        own = {"settings": self.settings, "level": self.level, "config": self.config, "_rigged": []}
        vars(game).update({name: each for name, each in own.items() if name not in self.outline.declared})
        return game

    def bound(self, domain: Domain) -> Domain:
        if id(domain) not in self._bound:
            found = self._bound[id(domain)] = replace(domain, things=self._things(domain))
            self._bound[id(found)] = found
        return self._bound[id(domain)]

    def _things(self, domain: Domain) -> Any:
        if domain.kind is CELL:
            cells = list(map(RealCell, domain.values))
            for cell in cells:
                cell.row, cell.column = divmod(int(cell), self.outline.row_length)
            return cells
        return range(self.players) if domain.is_seats else self.rows.get(getattr(domain.kind, "table", ""))

    def _row(self, table: str, number: int, written: Any) -> Any:
        row = _real(written.__class__, RealRow)(number)
        vars(row).update(vars(written), _domain=self.outline.domain(RowOf(table)))
        row.name = Name(getattr(written, "name", None) or " ".join(self.config.key(table, written).split(".")[1:]))
        return row

    def _section(self, written: Any) -> Any:
        section = _real(written.__class__, object)()
        vars(section).update({name: self._section(each) if isinstance(each, Model) else each for name, each in written})
        return section

    def fill(self, named: dict[tuple[str, str], Any]) -> None:
        """Columns come first, then the properties and the prepared fields, which may read them."""
        outline, fields = self.outline, self.outline.config.fields
        for name, rows in self.rows.items():
            fields[f"_{name}_count"][0].put(self.game, CONFIG, fields[f"_{name}_count"][1], len(rows))
        for properties in (False, True):
            self._fill(self.settings, outline.settings, outline.config, 0, None, "", properties)
            for name, rows in self.rows.items():
                for row, written in zip(rows, self.written[name], strict=True):
                    columns, at = fields[f"_{name}"]
                    key = name if outline.tables[name].joins else self.config.key(name, written)
                    self._fill(row, type(written), columns, at, int(row), key, properties)
        fields["_level"][0].put(self.game, CONFIG, fields["_level"][1], self.level)
        fields["_named"][0].put(self.game, CONFIG, fields["_named"][1], list(map(self._named, named, named.values())))
        outline.state.begin(self.game, STATE, 0, NONE)
        for holder, name in self._links(self.game, outline.state):
            getattr(holder, name)

    def _links(self, view: Any, layout: Any) -> Iterator[tuple[Any, str]]:
        if hasattr(layout, "item"):
            yield from self._links(view.at(0), layout.item)
        yield from ((view, name) for name, link in getattr(layout, "links", {}).items() if link.worked_out)
        for name, (inner, _) in getattr(layout, "fields", {}).items():
            yield from self._links(getattr(view, name), inner)

    def _named(self, which: tuple[str, str], place: Any) -> int:
        rows = self.rows[which[0]]
        if which[1] not in rows:
            known = suggest(which[1], [*map(str, rows), *self.outline.words])
            if which[1] in self.outline.words:
                known = f"If it is in a column, compare that, as in `any(row.column == {which[1]!r} for row in ...)`."
            raise BadInput(f"{place[0]}, line {place[1]}: {which[1]!r} is no name of a row of {which[0]}. {known}")
        return int(rows.index(which[1]))

    def _fill(self, real: Any, model: Any, struct: Any, at: int, row: int | None, key: str, properties: bool) -> None:
        for name, column in self.outline.columns(model).items():
            layout, offset = struct.fields[name]
            layout, offset = (
                (layout, offset) if row is None else (layout.item, offset + row * layout.item.dtype.itemsize)
            )
            here = f"{key}.{name}".lstrip(".")
            if inspect.isclass(column):
                self._fill(getattr(real, name), column, layout, at + offset, None, here, properties)
            elif (name not in model.model_fields) == properties:
                with self._blamed(here if name in model.model_fields else key):
                    layout.begin(self.game, CONFIG, at + offset, NONE)
                    if (cell := getattr(real, name)) is not None:  # An empty cell is 0, false, NONE or an empty list.
                        layout.put(self.game, CONFIG, at + offset, column[1](cell))
                vars(real)[name] = layout.get(self.game, CONFIG, at + offset)

    @contextmanager
    def _blamed(self, key: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, OverflowError) as error:
            if isinstance(error, BadInput):
                raise
            said = str(error.args[0]).replace("Declare a longer ShortList", "Shorten it, or give it a `max_length`")
            key = ".".join([key, *error.args[1:]])
            raise self.config.problem(key, said[0].upper() + said[1:].rstrip(".") + "." * (said[-1] != "?")) from None
