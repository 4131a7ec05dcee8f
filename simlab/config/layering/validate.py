"""A draft becomes a config, or all of its mistakes are reported at once."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from simlab.config.config import MAPS, Config, located, origin_of, row_key
from simlab.config.layering.draft import Draft, owner_key, spelling
from simlab.config.mistakes import Mistake, Mistakes
from simlab.config.reading.headings import likewise
from simlab.config.schema import Model

_WORDING = {
    "missing": "A value is needed here.",
    "int_parsing": "Write a whole number.",
    "int_from_float": "Write a whole number.",
    "int_type": "Write a whole number.",
    "float_parsing": "Write a number.",
    "float_type": "Write a number.",
    "string_type": "Write text.",
    "list_type": "Write a list.",
    "less_than_equal": "The most allowed is {le}.",
    "greater_than_equal": "The least allowed is {ge}.",
    "too_long": "List {max_length} at most.",
    "too_short": "List {min_length} at least.",
    "value_error": "{error}",
}
_MAY_BE_EMPTY = ' If it may be empty, give the column a default in its class, such as `= 0` or `= ""`.'
_CELL = re.compile(r"(?P<sheet>.*), row (?P<row>\d+), column (?P<column>\w+)")


def validate(draft: Draft) -> Config:
    found = list(draft.mistakes)
    (settings,) = _checked(draft, draft.schema.settings, [("", draft.settings)], found)
    tables = {name: _checked_table(draft, name, found) for name in draft.schema.tables}
    missing = [name for name in draft.schema.maps if name not in draft.maps]
    found += [located(f"{MAPS}.{name}", "This map is missing.", {}) for name in missing]
    if found:
        raise Mistakes(found)
    config = Config(draft.schema, settings, tables, dict(draft.maps), frozenset(), dict(draft.origins))
    keys, raw = {key for key, _, _ in config.entries()}, draft.values() if draft.confirmed else {}
    confirmed = {key for key, then in draft.confirmed.items() if spelling(raw.get(key)) == then} - draft.stand_ins
    return replace(config, stand_ins=frozenset(keys & draft.stand_ins), confirmed=frozenset(keys & confirmed))


def _checked_table(draft: Draft, table: str, found: list[Mistake]) -> list[Any]:
    spec = draft.schema.tables[table]
    rows = [
        row for row in draft.tables.get(table, []) if not spec.owner or owner_key(spec.owner, row) not in draft.removed
    ]
    if len(rows) > spec.most or (len(rows) < spec.least and not draft.incomplete):  # the rest may be unread
        found.append(located(table, spec.misfit(len(rows)), draft.origins))
        return []
    checked = _checked(draft, spec.row, [(f"{table}.{row_key(row, spec.key)}", row) for row in rows], found)
    # Counted once checked, as 3 and 03 are the same number.
    names = Counter(row_key(vars(done) if done else row, spec.key) for row, done in zip(rows, checked, strict=True))
    for name, count in names.items():
        if count > 1:
            message = f"{count} rows have this name. Rename or remove all but one."
            found.append(located(f"{table}.{name}", message, draft.origins))
    return checked


def _checked(draft: Draft, model: type[Model], rows: list[tuple[str, Any]], found: list[Mistake]) -> list[Any]:
    """None for a row with mistakes. One mistake covers the cells of a sheet's column that fail alike."""
    checked, alike = list[Any](), dict[object, list[tuple[str, str, str, str]]]()
    for prefix, values in rows:
        try:
            checked.append(model.model_validate(values))
        except ValidationError as invalid:
            checked.append(None)
            missing = [str(error["loc"][0]) for error in invalid.errors() if error["type"] == "missing"]
            if missing and prefix in draft.added:
                hint = f"{draft.added[prefix]} To add it, also give: {', '.join(missing)}."
                found.append(Mistake(f"{prefix}: {hint}", prefix))
                continue
            for key, given, message in _faults(invalid, prefix):
                if message == _WORDING["missing"] and prefix and not model.__module__.startswith("simlab."):
                    message += _MAY_BE_EMPTY
                cell = _CELL.fullmatch(origin_of(key, draft.origins))
                kind = (cell["sheet"], cell["column"], message) if cell else (key, message)
                alike.setdefault(kind, []).append((key, given, message, cell["row"] if cell else ""))
    for cells in alike.values():
        (key, given, message, _), *more = sorted(cells, key=lambda cell: int(cell[-1] or 0))
        rest = likewise([f"{row} ({text})" if text else row for _, text, _, row in more])
        first = located(key, f"{given} will not do. " * bool(given) + message + rest, draft.origins)
        found.append(Mistake(str(first), key, [each[0] for each in more]))
    return checked


def _faults(invalid: ValidationError, prefix: str) -> Iterator[tuple[str, str, str]]:
    """Each key, what it was given, and what is wrong with that."""
    for error in invalid.errors():
        path = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
        wording = _WORDING.get(error["type"])
        message = wording.format(**error.get("ctx", {})) if wording else f"{error['msg']}."
        given = "" if isinstance(error["input"], dict) else repr(str(error["input"])[:80])
        yield ".".join([prefix, *path]).strip("."), given, message
