"""A config that has passed validation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from simlab.config.mistakes import Mistake
from simlab.config.schema import Model, Schema, section_of
from simlab.errors import plain, suggest

MAPS = "maps"


def row_key(cells: Mapping[str, Any], columns: tuple[str, ...]) -> str:
    """How a row is spelt in a key: `forum`, or `blue.3` where two columns name it."""
    return ".".join(plain(str(cells.get(column, ""))) for column in columns)


def is_under(key: str, prefix: str) -> bool:
    """Whether `prefix` is the key itself, or its row, table or section."""
    return f"{key}.".startswith(f"{prefix}.")


def origin_of(key: str, origins: Mapping[str, str]) -> str:
    """The file and row, or the flag, that gave `key` its value."""
    if key not in origins and "." not in key:  # a section: wherever the latest of its keys came from
        return next((origins[each] for each in reversed(list(origins)) if is_under(each, key)), "")
    while key and key not in origins:
        key = key.rpartition(".")[0]
    return origins.get(key, "")


def located(key: str, message: str, origins: Mapping[str, str]) -> Mistake:
    origin = origin_of(key, origins)
    return Mistake(f"{key[:200] or 'settings'}{f' ({origin})' if origin else ''}: {message}", key)


@dataclass(frozen=True)
class Config:
    schema: Schema
    settings: Any
    tables: Mapping[str, list[Any]]
    maps: Mapping[str, str]
    stand_ins: frozenset[str]
    origins: Mapping[str, str]
    confirmed: frozenset[str] = frozenset()
    """The keys whose present value the user has declared real."""

    def key(self, table: str, row: Model, column: str = "") -> str:
        return f"{table}.{row_key(vars(row), self.schema.tables[table].key)}.{column}".rstrip(".")

    def problem(self, key: str, message: str) -> Mistake:
        """The error for a value that is fine alone and does not fit the rest."""
        return located(key, message, self.origins)

    def row_number(self, table: str, name: str, asked_by: str) -> int:
        """Where the row called `name` is. `asked_by` is the key of the value that names it."""
        names = [row.name for row in self.tables[table]]
        if plain(name) not in map(plain, names):
            raise self.problem(asked_by, f"The {table} table has no {name!r}. {suggest(name, names)}")
        return [plain(each) for each in names].index(plain(name))

    def entries(self) -> Iterator[tuple[str, Any, Any]]:
        """Every key, with its value and its pydantic field. A map has no field."""
        yield from _settings_entries(self.settings, "")
        for table, rows in self.tables.items():
            spec = self.schema.tables[table]
            for row in rows:
                for column, info in spec.row.model_fields.items():
                    if column not in spec.key:
                        yield self.key(table, row, column), getattr(row, column), info
        for name, text in self.maps.items():
            yield f"{MAPS}.{name}", text, None

    def stored(self) -> dict[str, Any]:
        """The whole config as JSON values."""
        return {
            "settings": self.settings.model_dump(mode="json"),
            "tables": {name: [row.model_dump(mode="json") for row in rows] for name, rows in self.tables.items()},
            "keys": {name: [self.key(name, row) for row in rows] for name, rows in self.tables.items()},
            "maps": dict(self.maps),
            "stand_ins": sorted(self.stand_ins),
            **({"confirmed": sorted(self.confirmed)} if self.confirmed else {}),
        }


def _settings_entries(settings: Model, prefix: str) -> Iterator[tuple[str, Any, Any]]:
    for name, info in type(settings).model_fields.items():
        if section_of(type(settings), name):
            yield from _settings_entries(getattr(settings, name), f"{prefix}{name}.")
        else:
            yield prefix + name, getattr(settings, name), info
