"""A config described for people: its keys, how it differs from the shipped set, and the words of its effects."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from simlab.config.config import Config
from simlab.config.effects import UNMODELLED, Vocabulary
from simlab.config.numbers import numbers_in
from simlab.errors import BadInput, plain, respelt, suggest

EXAMPLES = 4
_BOUNDS = {"ge": "{} or more", "gt": "over {}", "le": "up to {}", "lt": "under {}"}


def listing(config: Config, shipped: Config) -> list[dict[str, Any]]:
    """Every key. An edited value that was a stand-in keeps its mark, since only the user's word clears one."""
    originals, rows = values_of(shipped), []
    for key, value, field in config.entries():
        unchanged = key in originals and originals[key] == value
        if key in config.stand_ins:
            source = "stand-in" if unchanged else "edited"
        else:
            source = (
                "confirmed" if key in config.confirmed or (unchanged and key not in shipped.stand_ins) else "edited"
            )
        inside = numbers_in(value) if field and isinstance(value, str) else []
        rows.append(
            {
                "key": key,
                "value": value,
                "numbers": {f"{key}.{place}": number for place, number in enumerate(inside, 1)},
                "range": range_of(field) if field else "text",
                "source": source,
                "stand_in": key in config.stand_ins,
                "meaning": (field.description or "") if field else "A map, with a line for each row",
            }
        )
    return rows


def with_originals(rows: list[dict[str, Any]], shipped: Config) -> list[dict[str, Any]]:
    """A listing in which each changed or added value says what it `was`, and then the values that were removed."""
    originals = {row["key"]: row for row in listing(shipped, shipped)}
    was = {row["key"]: originals.pop(row["key"], {}).get("value") for row in rows}
    gone: dict[str, Any] = {"value": None, "numbers": {}, "source": "removed", "stand_in": False}
    kept = [row | {"was": was[row["key"]]} if was[row["key"]] != row["value"] else row for row in rows]
    return [*kept, *(row | gone | {"was": row["value"]} for row in originals.values() if row["value"] is not None)]


def selected(rows: list[dict[str, Any]], words: Sequence[str]) -> list[dict[str, Any]]:
    """The rows of a listing that every word picks: as a table or a key, or else as a row's name, or else as text."""
    keys = [row["key"] for row in rows]
    for word in words:
        name = respelt(plain(word)).strip(".")
        spelt = [(row, f".{respelt(row['key'])}.") for row in rows]
        rows = (
            [row for row, key in spelt if key.startswith(f".{name}.")]
            or [row for row, key in spelt if f".{name}." in key.rstrip(".")]
            or [row for row, key in spelt if name in respelt(plain(f"{key} {row['value'] or ''} {row['meaning']}"))]
        )
        if not rows:
            parts = dict.fromkeys(part for key in keys for part in key.split("."))
            hint = "Give fewer words." if name in map(respelt, parts) else suggest(word, parts)
            raise BadInput(
                f"No key, value or meaning matches {' and '.join(repr(each[:80]) for each in words)}. {hint}"
            )
    return rows


def values_of(config: Config) -> dict[str, Any]:
    return {key: value for key, value, _ in config.entries()}


def unmodelled(config: Config) -> list[str]:
    return [key for key, value, _ in config.entries() if str(value).casefold().startswith(UNMODELLED)]


def differences(config: Config, shipped: Config) -> list[dict[str, Any]]:
    """Rows added, removed or reordered, values changed, and marks set or cleared."""
    found: list[dict[str, Any]] = []

    def add(key: str, change: str, old: Any = None, new: Any = None) -> None:
        found.append({"key": key, "change": change, "shipped": old, "value": new})

    for table in config.tables:
        old, new = ([each.key(table, row) for row in each.tables[table]] for each in (shipped, config))
        for key in (key for key in old if key not in new):
            add(key, "removed")
        for key in (key for key in new if key not in old):
            add(key, "added")
        if [key for key in old if key in new] != [key for key in new if key in old]:
            add(table, "reordered")
    originals = values_of(shipped)
    for key, value in values_of(config).items():
        if key in originals and originals[key] != value:
            add(key, "confirmed" if key in config.confirmed else "edited", originals[key], value)
        elif key in originals and (key in config.stand_ins) != (key in shipped.stand_ins):
            add(key, "marked" if key in config.stand_ins else "confirmed", value, value)
    return found


def effect_words(vocabularies: Mapping[str, Vocabulary], config: Config) -> dict[str, dict[str, Any]]:
    return {
        columns: {
            "note": vocabulary.note,
            "triggers": list(vocabulary.triggers),
            "rewards": list(vocabulary.rewards),
            "measures": list(vocabulary.measures),
            "examples": _examples(columns, config),
        }
        for columns, vocabulary in vocabularies.items()
    }


def _examples(columns: str, config: Config) -> list[str]:
    """Values from short to long. `columns` reads `table.one, other, another_table.one, some.setting`."""
    table, values, found = "", values_of(config), set()
    for name in map(str.strip, columns.split(",")):
        head, _, column = name.rpartition(".")
        table = head or table
        found |= {values.get(name), *(getattr(row, column, "") for row in config.tables.get(table, []))}
    texts = sorted((str(text) for text in found if text), key=lambda text: (len(text), text))
    return list(dict.fromkeys(texts[at * (len(texts) - 1) // (EXAMPLES - 1)] for at in range(EXAMPLES) if texts))


def range_of(field: Any) -> str:
    return _of_type(field.annotation, field.metadata)


def _of_type(annotation: Any, rules: list[Any]) -> str:
    rules = [rule for each in rules for rule in getattr(each, "metadata", [each])]
    names = (*_BOUNDS, "min_length", "max_length")
    limits = {name: getattr(rule, name) for rule in rules for name in names if hasattr(rule, name)}
    origin, arguments = get_origin(annotation), get_args(annotation)
    if "ge" in limits and "le" in limits:
        return f"{limits['ge']} to {limits['le']}"
    if bounds := [words.format(limits[name]) for name, words in _BOUNDS.items() if name in limits]:
        return ", ".join(bounds)
    if origin is Literal:
        return ", ".join(map(str, arguments))
    if origin is list:
        return (
            f"a list{_length(limits.get('min_length', 0), limits.get('max_length'))}, each {_of_type(arguments[0], [])}"
        )
    if arguments:
        return _of_type(arguments[0], list(arguments[1:]))
    return {bool: "true, false", str: "text", int: "a whole number"}.get(annotation, "a number")


def _length(least: int, most: int | None) -> str:
    if most is None:
        return f" of {least} or more" if least else ""
    return f" of {most}" if least == most else f" of {least} to {most}"
