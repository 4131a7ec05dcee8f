"""A draft becomes a config, or all of its mistakes are reported at once."""

from collections import Counter
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from simlab.config.config import MAPS, Config, origin_of, row_key
from simlab.config.draft import Draft
from simlab.config.schema import Model
from simlab.errors import BadInput

MOST_SHOWN = 20
_WORDING = {
    "missing": "A value is needed here.",
    "int_parsing": "Write a whole number.",
    "int_from_float": "Write a whole number.",
    "int_type": "Write a whole number.",
    "float_parsing": "Write a number.",
    "less_than_equal": "The most allowed is {le}.",
    "greater_than_equal": "The least allowed is {ge}.",
    "value_error": "{error}",
}


def validate(draft: Draft) -> Config:
    problems: list[str] = []
    settings = _checked(draft, draft.schema.settings, draft.settings, "", problems)
    tables = {name: _checked_table(draft, name, problems) for name in draft.schema.tables}
    problems += [f"{MAPS}.{name}: This map is missing." for name in draft.schema.maps if name not in draft.maps]
    if problems:
        more = [f"... and {len(problems) - MOST_SHOWN} more."] if len(problems) > MOST_SHOWN else []
        raise BadInput("\n".join(problems[:MOST_SHOWN] + more))
    config = Config(draft.schema, settings, tables, dict(draft.maps), frozenset(), dict(draft.origins))
    return replace(config, stand_ins=frozenset(key for key, _, _ in config.entries() if key in draft.stand_ins))


def _checked_table(draft: Draft, table: str, problems: list[str]) -> list[Any]:
    spec, rows = draft.schema.tables[table], draft.tables.get(table, [])
    if not spec.least <= len(rows) <= spec.most:
        problems.append(_located(draft, table, f"The table has {len(rows)} rows; keep {spec.least} to {spec.most}."))
        return []
    keys = [f"{table}.{row_key(row, spec.key)}" for row in rows]
    for key, count in Counter(keys).items():
        if count > 1:
            problems.append(_located(draft, key, f"{count} rows have this name. Rename or remove all but one."))
    return [_checked(draft, spec.row, row, key, problems) for key, row in zip(keys, rows, strict=True)]


def _checked(draft: Draft, model: type[Model], values: dict[str, Any], prefix: str, problems: list[str]) -> Any:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        errors = invalid.errors()
    missing = [str(error["loc"][0]) for error in errors if error["type"] == "missing"]
    if missing and prefix in draft.added:
        problems.append(f"{prefix}: {draft.added[prefix]} To add it, also give: {', '.join(missing)}.")
        return None
    for error in errors:
        path = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
        wording = _WORDING.get(error["type"])
        message = wording.format(**error.get("ctx", {})) if wording else f"{error['msg']}."
        given = "" if isinstance(error["input"], dict) else f"{str(error['input'])[:80]!r} will not do. "
        problems.append(_located(draft, ".".join([prefix, *path]).strip("."), given + message))
    return None


def _located(draft: Draft, key: str, message: str) -> str:
    origin = origin_of(key, draft.origins)
    return f"{key or 'settings'}{f' ({origin})' if origin else ''}: {message}"
