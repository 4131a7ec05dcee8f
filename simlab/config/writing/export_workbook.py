"""Writes a config as one workbook to edit, with its stand-ins highlighted. It reads back as the same config."""

import io
import re
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from simlab.config.config import MAPS, Config
from simlab.config.layering.folders import GUIDE, SETTINGS
from simlab.config.layering.settings import CONFIRMED, SHEET_COLUMNS
from simlab.config.layering.sheets import STAND_IN
from simlab.config.listing import range_of
from simlab.config.reading.cells import cell_text
from simlab.config.writing.export import ON_STAND_INS, settings_of, shortened, table_guide, table_rows

HIGHLIGHT = PatternFill("solid", fgColor="FFFFF2A8")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
WIDEST = 70
TEXT_FORMAT = "@"


def workbook_bytes(config: Config, title: str) -> bytes:
    book = Workbook()
    book.remove(book.active)
    _add_guide(book, config, title)
    _add_settings(book, config)
    for table in config.tables:
        rows = table_rows(config, table)
        sheet = _add_sheet(book, table, rows)
        for number, row in enumerate(rows[1:], 2):
            for column in row[-1].split():
                sheet.cell(number, rows[0].index(column) + 1).fill = HIGHLIGHT
    for name, text in config.maps.items():
        _add_map(book, f"{MAPS}.{name}", text, f"{MAPS}.{name}" in config.stand_ins)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _add_sheet(book: Any, title: str, rows: Sequence[Sequence[Any]], headed: bool = True) -> Any:
    sheet = book.create_sheet(title)
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            stored = _LIKE_AN_ESCAPE.sub("_x005F_", value) if isinstance(value, str) else value
            cell = sheet.cell(number, column, None if value == "" else stored)
            if isinstance(value, str):
                # openpyxl would store "=A1" as a formula, and a spreadsheet would read a typed "1 2" as a date.
                cell.data_type, cell.number_format = "s" if value else "n", TEXT_FORMAT
            cell.alignment = Alignment(horizontal="left")
    for column, cells in enumerate(sheet.iter_cols(values_only=True), 1):
        width = max(len(str(cell or "")) for cell in cells) + 3
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST)
    if headed:
        sheet.freeze_panes = "B2"
        for cell in sheet[1]:
            cell.font = Font(bold=True)
    return sheet


def _add_guide(book: Any, config: Config, title: str) -> None:
    notes = [
        f"{title}. Give this workbook to any simlab command with -c; `simlab check` looks it over.",
        f"Highlighted cells were stand-ins when it was written. The {STAND_IN} columns decide; the colour is not read.",
        *(f"{sentence.removesuffix('.')}." for sentence in ON_STAND_INS.split(". ")),
        "Add, remove and rename rows freely. This sheet, and any sheet or column called notes, is not read.",
    ]
    rows: list[Sequence[str]] = [[note] for note in notes]
    headings = [1]
    for table in config.tables:
        limits, columns = table_guide(config, table)
        headings.append(len(rows) + 2)
        rows += [[], [table, limits], *((column, meaning, allowed) for column, allowed, meaning in columns)]
    sheet = _add_sheet(book, GUIDE, rows, headed=False)
    sheet.column_dimensions["A"].width = 20
    for number in headings:
        sheet.cell(number, 1).font = Font(bold=True)


def _add_settings(book: Any, config: Config) -> None:
    rows: list[Sequence[Any]] = [SHEET_COLUMNS]
    for key, value, field in settings_of(config):
        cell = value if type(value) in (int, float) else cell_text(value)
        rows.append([key, cell, "yes" * (key in config.stand_ins), range_of(field), field.description or ""])
    maps = [key for key in (f"{MAPS}.{name}" for name in config.maps) if key in config.stand_ins]
    if config.maps:
        rows.append([STAND_IN, cell_text(maps), "", "keys", "The maps that are stand-ins"])
    confirmed = cell_text(shortened(config.confirmed, config))
    rows.append([CONFIRMED, confirmed, "", "keys", "Values, rows or whole tables that are the printed ones"])
    sheet = _add_sheet(book, SETTINGS, rows)
    for number, row in enumerate(rows, 1):
        if row[0] in config.stand_ins:
            sheet.cell(number, 2).fill = HIGHLIGHT


def _add_map(book: Any, key: str, text: str, stand_in: bool) -> None:
    sheet = _add_sheet(book, key, [[line] for line in text.removesuffix("\n").split("\n")], headed=False)
    for (cell,) in sheet.iter_rows():
        cell.font = Font(name="Courier New")
        if stand_in:
            cell.fill = HIGHLIGHT
