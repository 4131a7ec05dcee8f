"""A config while its layers are applied: raw values that keys can reach and change."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simlab.config.config import MAPS, row_key
from simlab.config.schema import Model, Schema, as_flag, holds_list, section_of, split_list
from simlab.errors import BadInput, match, plain, suggest

REMOVE = "remove"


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

    def restore(self, stored: Mapping[str, Any], origin: str = "") -> None:
        """Become the config that `Config.stored` described."""
        stored = copy.deepcopy(stored)
        self.settings, self.tables, self.maps = stored["settings"], stored["tables"], stored["maps"]
        self.stand_ins = set(stored["stand_ins"])
        self.origins = dict.fromkeys([*self.settings, *self.tables, MAPS], origin)

    def assign(self, assignment: str, origin: str) -> None:
        """Apply `KEY=VALUE`."""
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise BadInput(f"{origin}: {assignment!r} is not of the form KEY=VALUE. `simlab show` lists the keys.")
        value = value.strip()
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        self.set(key, value[1:-1] if quoted else value, origin)

    def set(self, key: str, value: Any, origin: str) -> str:
        """Returns the key as the schema spells it, without any place in a list."""
        head, _, rest = key.strip().partition(".")
        heads = [*self.schema.settings.model_fields, *self.schema.tables, *([MAPS] if self.schema.maps else [])]
        try:
            head = self._head(head, heads, key)
            if head in self.schema.tables:
                changed = self._set_cell(head, rest, value)
            elif head == MAPS:
                name = match(rest, self.schema.maps, "map")
                self.maps[name], changed = str(value), f"{MAPS}.{name}"
            else:
                changed = _set_field(self.schema.settings, self.settings, key, value)
        except (BadInput, ValueError) as error:
            raise BadInput(f"{key.strip()} ({origin}): {error}") from None
        self.origins[changed] = origin
        return changed

    def find_row(self, table: str, key: str) -> dict[str, Any] | None:
        columns = self.schema.tables[table].key
        return next((row for row in self.tables.get(table, []) if row_key(row, columns) == key), None)

    def _head(self, head: str, heads: list[str], key: str) -> str:
        """The first part of a key. A setting given without its section is answered with its full key."""
        if plain(head) in heads:
            return plain(head)
        sections = {name: section_of(self.schema.settings, name) for name in self.schema.settings.model_fields}
        inner = [f"{name}.{each}" for name, model in sections.items() if model for each in model.model_fields]
        exact = [each for each in inner if each.endswith("." + plain(key))]
        raise BadInput(f"Unknown key {head!r}. {suggest(exact[0], exact) if exact else suggest(head, heads + inner)}")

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
        row, unknown = self.find_row(table, key), f"The {table} table has no row {key!r}. {suggest(key, keys)}"
        if plain(column) == REMOVE:
            if row is None:
                raise BadInput(unknown)
            if as_flag(value):
                rows.remove(row)
            return table
        if row is None:
            row = dict(zip(spec.key, parts, strict=False))
            rows.append(row)
            self.added[f"{table}.{key}"] = unknown
        return f"{table}.{key}.{_set_field(spec.row, row, column, value)}"


def _set_field(model: type[Model], values: dict[str, Any], path: str, value: Any) -> str:
    """Set `path` within `values`, and return it as the schema spells it."""
    name, _, rest = path.partition(".")
    name = match(name, model.model_fields, "key")
    if section := section_of(model, name):
        return f"{name}.{_set_field(section, values.setdefault(name, {}), rest, value)}"
    if not rest:
        values[name] = value
    elif holds_list(model, name):
        items = list(split_list(values.get(name, [])))
        if not rest.isdecimal() or not 1 <= int(rest) <= len(items):
            raise BadInput(f"The list has {len(items)} items, numbered from 1. Give a whole list to change its length.")
        items[int(rest) - 1] = value
        values[name] = items
    else:
        raise BadInput(f"{name} is a single value, with no {rest!r} in it.")
    return name
