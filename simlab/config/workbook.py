"""The sheets of an .xlsx workbook, as grids of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simlab.config import files
from simlab.config.cells import number_text
from simlab.config.files import Grid, Unreadable
from simlab.errors import BadInput

MAX_UNZIPPED_BYTES = 10_000_000
MAX_SHEETS = 100
MAX_CELLS = 500_000
"""Empty ones included: one formatted cell far out makes a reader walk all that lie before it."""


def read_workbook(path: Path) -> dict[str, Grid]:
    import openpyxl

    data = files.read_bytes(path)
    try:
        # zipfile reads no more of a member than the size that it declares.
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNZIPPED_BYTES:
            raise BadInput(f"{path} is over the limit of {MAX_UNZIPPED_BYTES:,} bytes unzipped. Is it the right file?")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            shown, typed = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
                for results in (True, False)
            )
            if len(shown.worksheets) > MAX_SHEETS:
                raise BadInput(f"{path} is over the limit of {MAX_SHEETS} sheets. Is it the right file?")
            reader = _Reader(path)
            return {sheet.title: reader.grid(sheet, typed[sheet.title]) for sheet in shown.worksheets}
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadInput(f"{path} is no workbook that can be read. Save it as .xlsx, with no password.") from error


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path, self.cells = path, 0

    def grid(self, shown: Any, typed: Any) -> Grid:
        """`shown` is a sheet with its formulas' results, and `typed` the same sheet with the formulas."""
        grid = files.bounded(self._rows(shown, typed), f"{self.path}, sheet {shown.title}")
        for left, top, right, bottom in _merged_ranges(shown):
            rows, right = grid[top - 1 : bottom], min(right, files.MAX_COLUMNS)
            self._count(len(rows) * right)
            for row in filter(None, rows) if rows and any(rows[0][left - 1 : left]) else ():
                row += [""] * (right - len(row))
                row[left - 1 : right] = [rows[0][left - 1]] * (right - left + 1)
        return grid

    def _count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS:
            raise BadInput(f"{self.path} is over the limit of {MAX_CELLS:,} cells. Delete unused rows and columns.")

    def _rows(self, shown: Any, typed: Any) -> Iterator[list[str]]:
        # Some programs state a wrong size for a sheet, and openpyxl would trust it.
        shown.reset_dimensions()
        typed.reset_dimensions()
        for results, formulas in zip(shown.iter_rows(), typed.iter_rows(), strict=True):
            self._count(len(results) + 1)
            yield [_text(*pair) for pair in zip(results, formulas, strict=True)]


def _merged_ranges(sheet: Any) -> Iterator[tuple[int, int, int, int]]:
    """Only the first cell of one holds its value. openpyxl lists them only when it loads a sheet without limits."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:
        found = re.findall(rb'[<:]mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read())
    return (range_boundaries(cells.decode()) for cells in found)


def _text(result: Any, formula: Any) -> str:
    value = result.value
    if value is None:
        if formula.data_type == "f" and result.data_type != "str":
            return Unreadable("This formula has no stored result. Save the workbook from a spreadsheet program.")
        return ""
    if result.data_type == "e":
        return Unreadable(f"The cell shows the error {value}. Mend its formula.")
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits, and the rest is rounding left over from its formulas.
        return number_text(float(f"{value:.15g}") if formula.data_type == "f" else value)
    if not isinstance(value, str):
        return Unreadable("The spreadsheet has turned this into a date. Format the cell as text and type it again.")
    return files.tidy(value)
