"""A config while its layers are applied: raw values that keys can reach and change."""

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from simlab.config.config import MAPS, is_under, row_key
from simlab.config.layering.hints import keys_meant
from simlab.config.mistakes import MOST_GATHERED, Mistake, Mistakes
from simlab.config.numbers import with_number
from simlab.config.reading.column_names import REMOVE
from simlab.config.schema import Model, Schema, as_flag, holds_list, holds_text, items_of, printable, section_of
from simlab.errors import BadInput, match, plain, respelt, suggest

MAX_MAP_CHARACTERS = 20_000
SPARE_ROWS = 200
"""Room to add a whole new set of rows before removing the old. Beyond it, adding more would only be slow."""


@dataclass
class Draft:
    schema: Schema
    settings: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    maps: dict[str, str] = field(default_factory=dict)
    stand_ins: set[str] = field(default_factory=set)
    origins: dict[str, str] = field(default_factory=dict)
    added: dict[str, str] = field(default_factory=dict)
    """Rows that a key brought into being, each with what to say if it turns out to be a misspelling."""
    removed: set[str] = field(default_factory=set)
    confirmed: dict[str, list[str]] = field(default_factory=dict)
    """Each confirmed key with the `spelling` of its value then. The user's word does not cover a later change."""
    mistakes: list[Mistake] = field(default_factory=list)
    incomplete: bool = False
    """Whether a mistake kept a whole file or row from being read."""

    def note(self, message: str, loses_rows: bool = False) -> None:
        self.mistakes.append(Mistake(message))
        self.incomplete |= loses_rows
        if len(self.mistakes) >= MOST_GATHERED:
            raise Mistakes([*self.mistakes, Mistake(f"Reading stopped at the limit of {MOST_GATHERED} mistakes.")])

    @contextmanager
    def noting(self, loses_rows: bool = False) -> Iterator[None]:
        """Note a mistake and go on, so that `validate` can report it with the others."""
        try:
            yield
        except Mistakes:
            raise
        except BadInput as error:
            self.note(str(error), loses_rows)

    def values(self) -> dict[str, Any]:
        """Every key with its raw value, which is None where none was given."""
        found = dict(_settings_values(self.schema.settings, self.settings, ""))
        for table, spec in self.schema.tables.items():
            columns = [column for column in spec.row.model_fields if column not in spec.key]
            for row in self.tables.get(table, []):
                key = f"{table}.{row_key(row, spec.key)}"
                found.update({f"{key}.{column}": row.get(column) for column in columns})
        return found | {f"{MAPS}.{name}": text for name, text in self.maps.items()}

    def confirm(self, values: Mapping[str, Any]) -> None:
        self.stand_ins -= values.keys()
        self.confirmed.update({key: spelling(value) for key, value in values.items()})

    def restore(self, stored: Mapping[str, Any], origin: str = "") -> None:
        """Become the config that `Config.stored` described."""
        stored = copy.deepcopy(stored)
        self.settings, self.tables, self.maps = stored["settings"], stored["tables"], stored["maps"]
        self.stand_ins = set(stored["stand_ins"])
        self.origins = dict.fromkeys([*self.settings, *self.tables, MAPS], origin)
        self.added, self.removed, self.confirmed = {}, set(), {}
        if confirmed := set(stored.get("confirmed", ())):
            self.confirm({key: value for key, value in self.values().items() if key in confirmed})

    def assign(self, assignment: str, origin: str) -> None:
        """Apply `KEY=VALUE`."""
        key, equals, value = split_assignment(self.schema, assignment)
        if not equals or not key.strip():
            raise BadInput(f"{origin}: {assignment!r} is not of the form KEY=VALUE. `simlab show` lists the keys.")
        value = value.strip()
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        self.set(key, value[1:-1] if quoted else value, origin)

    def set(self, key: str, value: Any, origin: str) -> str:
        """Returns the key as the schema spells it, without any place in a list or a text."""
        head, _, rest = key.strip().partition(".")
        heads = [*self.schema.settings.model_fields, *self.schema.tables, *([MAPS] if self.schema.maps else [])]
        try:
            head = match(head, heads, "key")
            if head in self.schema.tables:
                rows = len(self.tables.get(head, []))
                changed = self._set_cell(head, rest, value)
                if len(self.tables[head]) > rows:
                    self.origins[head] = origin
            elif head == MAPS:
                name = match(rest, self.schema.maps, "map")
                self.maps[name], changed = _map_text(value), f"{MAPS}.{name}"
            else:
                changed = _set_field(self.schema.settings, self.settings, key, value)
        except (BadInput, ValueError) as error:
            raise BadInput(f"{key.strip()} ({origin}): {self._hinted(str(error), key)}") from None
        self.origins.pop(changed, None)  # so that they stay in order of time
        self.origins[changed] = origin
        return changed

    def find_row(self, table: str, key: str) -> dict[str, Any] | None:
        columns = self.schema.tables[table].key
        return next((row for row in self.tables.get(table, []) if row_key(row, columns) == key), None)

    def no_row(self, table: str, key: str) -> str:
        keys = [row_key(row, self.schema.tables[table].key) for row in self.tables.get(table, [])]
        # A row that was only just added may be a misspelling itself.
        known = [each for each in keys if f"{table}.{each}" not in self.added]
        others = [name for name in self.schema.tables if name != table and self.find_row(name, key)]
        hint = f"It is a row of {' and of '.join(others)}." if others else suggest(key, known)
        return f"The {table} table has no row {key!r}. {hint}"

    def remove_row(self, table: str, key: str) -> None:
        row = self.find_row(table, key)
        if row is None:
            raise BadInput(self.no_row(table, key))
        self.tables[table].remove(row)
        self.removed.add(f"{table}.{key}")

    def add_row(self, table: str, row: dict[str, Any], origin: str = "") -> None:
        spec, rows = self.schema.tables[table], self.tables.setdefault(table, [])
        if len(rows) >= spec.most + SPARE_ROWS:
            raise BadInput(spec.misfit(len(rows) + 1))
        key = row_key(row, spec.key)
        self.added[f"{table}.{key}"] = f"{f'({origin}) ' if origin else ''}{self.no_row(table, key)}"
        self.removed.discard(f"{table}.{key}")
        rows.append(row)

    def _hinted(self, message: str, key: str) -> str:
        """An unknown part of a key is answered with the whole keys that it may have meant, if there are any."""
        unknown = re.match(r"Unknown key (['\"]).*?\1\.", message)
        meant = keys_meant(key, self.values(), self.schema.tables) if unknown else []
        return f"{unknown[0]} Did you mean {' or '.join(map(repr, meant))}?" if unknown and meant else message

    def _set_cell(self, table: str, path: str, value: Any) -> str:
        spec, parts = self.schema.tables[table], path.split(".")
        rows = self.tables.setdefault(table, [])
        keys = [row_key(row, spec.key) for row in rows]
        # A name may hold full stops, so the longest run of parts that spells a row wins.
        spelt = (n for n in range(len(parts) - 1, 0, -1) if ".".join(map(plain, parts[:n])) in keys)
        length = next(spelt, len(spec.key))
        key, column = ".".join(map(plain, parts[:length])), ".".join(parts[length:])
        if not column:
            raise BadInput(f"A key in this table reads {table}.{'.'.join(spec.key).upper()}.COLUMN.")
        row = self.find_row(table, key)
        if plain(column) == REMOVE:
            if as_flag(value) or row is None:
                self.remove_row(table, key)
            return table
        cells = dict(zip(spec.key, parts, strict=False)) if row is None else row
        before = dict(cells)
        column = _set_field(spec.row, cells, column, value)
        if row is None:
            self.add_row(table, cells)
        elif column in spec.key:
            self._renamed(table, before, row)
        return f"{table}.{row_key(cells, spec.key)}.{column}"

    def _renamed(self, table: str, before: dict[str, Any], row: dict[str, Any]) -> None:
        """The row keeps its marks, its origins and whatever goes by its name."""
        spec = self.schema.tables[table]
        old, new = (f"{table}.{row_key(each, spec.key)}" for each in (before, row))

        def moved(key: str) -> str:
            return new + key[len(old) :] if is_under(key, old) else key

        self.stand_ins = set(map(moved, self.stand_ins))
        self.confirmed = {moved(key): value for key, value in self.confirmed.items()}
        self.origins = {moved(key): origin for key, origin in self.origins.items()}
        if spec.own_name and not row.get(spec.own_name):
            row[spec.own_name] = before["name"]
        for name, other in self.schema.tables.items():
            for owned in self.tables.get(name, []):
                if other.owner and owner_key(other.owner, owned) == old:
                    owned[other.owner[0]] = row["name"]


def split_assignment(schema: Schema, text: str) -> tuple[str, str, str]:
    """As `partition("=")`, but a row's name may hold an = too: the key runs on until it has named a column."""
    if spec := schema.tables.get(plain(text.partition(".")[0])):
        columns = {respelt(column) for column in (*spec.row.model_fields, REMOVE)}
        for equals in re.finditer("=", text):
            parts = re.sub(r"\.\d+\s*$", "", text[: equals.start()]).split(".")
            if len(parts) > 1 + len(spec.key) and respelt(plain(parts[-1])) in columns:
                return text[: equals.start()], "=", text[equals.end() :]
    return text.partition("=")


def owner_key(owner: tuple[str, str], row: Mapping[str, Any]) -> str:
    column, table = owner
    return f"{table}.{row_key(row, (column,))}"


def spelling(value: Any) -> list[str]:
    """A raw value, in a form that is the same whether it came from a cell or from TOML."""
    return re.findall(r"[^\s,;\[\]'\"]+", "" if value is None else str(value).casefold())


def _map_text(value: Any) -> str:
    if not isinstance(value, str):
        raise BadInput("A map is text, with a line for each row.")
    if len(value) > MAX_MAP_CHARACTERS:
        raise BadInput(f"The map is over the limit of {MAX_MAP_CHARACTERS:,} characters. Is it the right file?")
    return printable(value).rstrip() + "\n"


def _settings_values(model: type[Model], values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name in model.model_fields:
        if section := section_of(model, name):
            yield from _settings_values(section, values.get(name, {}), f"{prefix}{name}.")
        else:
            yield prefix + name, values.get(name)


def _set_field(model: type[Model], values: dict[str, Any], path: str, value: Any) -> str:
    """Set `path` within `values`, and return it as the schema spells it."""
    name, _, rest = path.partition(".")
    name = match(name, model.model_fields, "key")
    if section := section_of(model, name):
        if not rest:
            raise BadInput(f"{name} is a section. Name one of its keys: {', '.join(section.model_fields)}.")
        return f"{name}.{_set_field(section, values.setdefault(name, {}), rest, value)}"
    if not rest:
        values[name] = value
    elif holds_list(model, name):
        items = items_of(values.get(name, []), model.model_fields[name].annotation)
        items = list(items) if isinstance(items, list) else []
        if not rest.isdecimal() or not 1 <= int(rest) <= len(items):
            raise BadInput(f"The list has {len(items)} items, numbered from 1. Give a whole list to change its length.")
        items[int(rest) - 1] = value
        values[name] = items
    elif holds_text(model, name):
        default = model.model_fields[name].default
        values[name] = with_number(str(values.get(name, default if isinstance(default, str) else "")), rest, value)
    else:
        raise BadInput(f"{name} is a single value, with no {rest!r} in it.")
    return name
