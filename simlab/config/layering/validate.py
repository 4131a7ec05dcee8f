"""A draft becomes a config, or all of its mistakes are reported at once."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from simlab.config.config import MAPS, Config, located, row_key
from simlab.config.layering.draft import Draft, owner_key, spelling
from simlab.config.mistakes import Mistake, Mistakes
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


def validate(draft: Draft) -> Config:
    found = list(draft.mistakes)
    settings = _checked(draft, draft.schema.settings, draft.settings, "", found)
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
    if not spec.least <= len(rows) <= spec.most:
        message = f"The table has {len(rows)} rows; keep {spec.least} to {spec.most}."
        found.append(located(table, message, draft.origins))
        return []
    checked = [_checked(draft, spec.row, row, f"{table}.{row_key(row, spec.key)}", found) for row in rows]
    # Counted once checked, as 3 and 03 are the same number.
    names = Counter(row_key(vars(done) if done else row, spec.key) for row, done in zip(rows, checked, strict=True))
    for name, count in names.items():
        if count > 1:
            message = f"{count} rows have this name. Rename or remove all but one."
            found.append(located(f"{table}.{name}", message, draft.origins))
    return checked


def _checked(draft: Draft, model: type[Model], values: dict[str, Any], prefix: str, found: list[Mistake]) -> Any:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        errors = invalid.errors()
    missing = [str(error["loc"][0]) for error in errors if error["type"] == "missing"]
    if missing and prefix in draft.added:
        found.append(Mistake(f"{prefix}: {draft.added[prefix]} To add it, also give: {', '.join(missing)}.", prefix))
        return None
    for error in errors:
        path = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
        wording = _WORDING.get(error["type"])
        message = wording.format(**error.get("ctx", {})) if wording else f"{error['msg']}."
        given = "" if isinstance(error["input"], dict) else f"{str(error['input'])[:80]!r} will not do. "
        found.append(located(".".join([prefix, *path]).strip("."), given + message, draft.origins))
    return None
