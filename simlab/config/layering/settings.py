"""Keys and their values, from a TOML file or a workbook's sheet, and the marks that come with them."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from simlab.config.config import is_under
from simlab.config.layering.draft import Draft
from simlab.config.layering.sheets import STAND_IN
from simlab.config.reading import files
from simlab.config.reading.headings import sheet_of
from simlab.config.schema import as_flag, split_list
from simlab.errors import BadInput, plain, suggest

CONFIRMED = "confirmed"
MAX_KEYS = 10_000
SHEET_COLUMNS = ("key", "value", STAND_IN, "range", "meaning")


class Setting(NamedTuple):
    key: str
    value: Any
    origin: str


@dataclass
class Settings:
    values: list[Setting] = field(default_factory=list)
    stand_ins: list[Setting] | None = None
    """None if the file has no such list, which is not the same as an empty one."""
    confirmed: list[Setting] = field(default_factory=list)

    def add(self, key: str, value: Any, origin: str) -> None:
        if plain(key) not in (STAND_IN, CONFIRMED):
            self.values.append(Setting(key, value, origin))
            return
        items = split_list(value)
        marks = [Setting(str(item), None, origin) for item in (items if isinstance(items, list) else [value])]
        if plain(key) == CONFIRMED:
            self.confirmed += marks
        else:
            self.stand_ins = [*(self.stand_ins or []), *marks]


def from_toml(path: Path) -> Settings:
    given, settings = list(islice(files.flatten(files.read_toml(path), str(path)), MAX_KEYS + 1)), Settings()
    for key, value in given:
        settings.add(key, value, str(path))
    if len(given) + len(settings.stand_ins or []) + len(settings.confirmed) > MAX_KEYS:
        raise BadInput(f"{path} is over the limit of {MAX_KEYS:,} keys. Is it the right file?")
    return settings


def from_grid(draft: Draft, grid: files.Grid, origin: str) -> Settings:
    sheet = sheet_of(draft.note, grid, origin, SHEET_COLUMNS, SHEET_COLUMNS[:2])
    known = draft.values()
    sheet.refuse_rows_above(lambda cells: plain(cells["key"]) in known)

    def may_head(columns: list[str], text: str) -> bool:
        near = difflib.get_close_matches(plain(text), [*known, STAND_IN, CONFIRMED], cutoff=0.8)
        is_section = any(key.startswith(f"{plain(text)}.") for key in known)
        return columns[0] == "key" and "." not in text and (is_section or not near)

    settings = Settings(stand_ins=[] if STAND_IN in sheet.header else None)
    for where, cells in sheet.lines(draft.note, may_head):
        settings.add(cells["key"], cells["value"], f"{where}, column value")
        try:
            if as_flag(cells.get(STAND_IN, "")):
                settings.add(STAND_IN, [cells["key"]], where)
        except ValueError as error:
            draft.note(f"{where}, column {STAND_IN}: {error}")
    return settings


def apply(draft: Draft, settings: Settings, copy_of: Iterable[str] | None = None) -> None:
    """A folder or a workbook is a copy to edit, so taking a key off its `stand_in` list confirms that value.

    For such a copy, `copy_of` has the keys of its maps. A lone file holds only changes, and its list only adds marks.
    """
    given, seen = set(copy_of or ()), set()
    # Renaming comes last, so that the other keys of a row still find it.
    for key, value, origin in sorted(settings.values, key=lambda setting: _renames(draft, setting.key)):
        with draft.noting():
            if plain(key) in seen:
                raise BadInput(f"{key} ({origin}): This key is given twice. Remove one.")
            seen.add(plain(key))
            given.add(_set(draft, key, value, origin))
    if settings.stand_ins is None and not settings.confirmed:
        return
    values = draft.values()
    marked = _keys_under(draft, settings.stand_ins or [], values)
    if copy_of is not None and settings.stand_ins is not None:
        draft.confirm({key: values[key] for key in given & draft.stand_ins - marked if key in values})
    draft.stand_ins |= marked
    draft.confirm({key: values[key] for key in _keys_under(draft, settings.confirmed, values)})


def _renames(draft: Draft, key: str) -> bool:
    table, *rest = map(plain, key.split("."))
    return bool(rest) and table in draft.schema.tables and rest[-1] in draft.schema.tables[table].key


def _set(draft: Draft, key: str, value: Any, origin: str) -> str:
    try:
        return draft.set(key, value, origin)
    except BadInput:
        if (last := plain(key.rpartition(".")[2])) in (STAND_IN, CONFIRMED):
            raise BadInput(
                f"{key} ({origin}): `{last}` is a list of keys that goes above the first [section]."
            ) from None
        raise


def _keys_under(draft: Draft, marks: list[Setting], values: dict[str, Any]) -> set[str]:
    """A mark may name one value, or a row, a table or a section of them."""
    found: set[str] = set()
    for mark in marks:
        prefix = plain(mark.key)
        under = {prefix} if prefix in values else {key for key in values if is_under(key, prefix)}
        if not under and prefix not in draft.schema.tables:
            depth = prefix.count(".") + 1
            alike = dict.fromkeys(".".join(key.split(".")[:depth]) for key in values)
            draft.note(f"{mark.origin}: Unknown key {mark.key[:80]!r}. {suggest(mark.key[:80], alike)}")
        found |= under
    return found
