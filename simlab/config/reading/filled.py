"""The filled cells of a sheet, as text, whichever kind of workbook they come from."""

from dataclasses import dataclass, field
from typing import Any

from simlab.config.reading.cells import number_text
from simlab.config.reading.files import Unreadable, tidy

NOT_CALCULATED = Unreadable(
    "This formula has no stored result. Open the workbook in a spreadsheet program, recalculate it and save it."
)
DATE = Unreadable("The spreadsheet has turned this into a date. Format the cell as text and type it again.")


@dataclass
class Filled:
    """Rows and columns count from 1."""

    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    """By row and column."""
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Left, top, right and bottom."""
    hidden: set[int] = field(default_factory=set)
    """The filled rows that are hidden or filtered out."""


def text_of(value: Any, calculated: bool) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits, and the rest is rounding left over from its formulas.
        return number_text(float(f"{value:.15g}") if calculated else value)
    if not isinstance(value, str):
        return DATE
    return tidy(value)


def error_cell(shown: str) -> str:
    return Unreadable(f"The cell shows the error {shown}. Mend its formula.")


def cell_name(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column)}{row}"
