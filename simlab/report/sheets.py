"""A report's findings for a spreadsheet, where a name must never run as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from simlab.analysis.result import Result
from simlab.report.blocks import Document

WIDEST_COLUMN = 60
LONGEST_CELL = 32_767
"""Excel's own limit."""


def csv_of(result: Result) -> bytes:
    """A CSV has no types, so text that starts like a formula gets an apostrophe. The BOM tells Excel it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_defused(cell) for cell in row] for row in _finding_rows(result))
    return text.getvalue().encode("utf-8-sig")


def workbook_of(result: Result, document: Document) -> bytes:
    book, buffer = Workbook(), io.BytesIO()
    book.remove(book.active)
    opening = [*map(list, document.scorecard.rows)] if document.scorecard else []
    opening += [[each.text, str(each.command), each.takes] for each in document.sentences]
    notes = [[line] for line in (*document.warnings, *document.basis)]
    _add(
        book, "Summary", [[document.title], [document.subtitle], *([line] for line in document.cover), *opening, *notes]
    )
    _add(book, "Findings", _finding_rows(result)).freeze_panes = "C2"
    tables = ((section, table) for section in document.sections for table in section.tables)
    rows = (row for of, table in tables for row in ([f"{of.title}: {table.title}"], table.headings, *table.rows, []))
    _add(book, "Tables", rows)
    book.save(buffer)
    return buffer.getvalue()


def _finding_rows(result: Result) -> list[list[Any]]:
    findings = [finding.as_dict() for finding in result.findings]
    columns = list(dict.fromkeys(key for finding in findings for key in finding))
    return [columns, *([_cell(finding.get(column)) for column in columns] for finding in findings)]


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | tuple) else value


def _defused(cell: Any) -> Any:
    risky = isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) and not re.fullmatch(r"[+-][\d.]+", cell)
    return f"'{cell}" if risky else cell


def _add(book: Any, title: str, rows: Iterable[Sequence[Any]]) -> Any:
    sheet, widths = book.create_sheet(title), dict[int, int]()
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column)
            if isinstance(value, str):
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub(" ", value)[:LONGEST_CELL], "s"
                widths[column] = max(widths.get(column, 8), len(value))
            else:
                cell.value = value
            if row == 1:
                cell.font = Font(bold=True)
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 2, WIDEST_COLUMN)
    return sheet
