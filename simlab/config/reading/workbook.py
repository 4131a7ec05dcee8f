"""The sheets of a workbook, as grids of text."""

import io
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path

from simlab.config.reading import files, ods, xlsx
from simlab.config.reading.files import MAX_COLUMNS, MAX_ROWS, Grid
from simlab.config.reading.filled import Filled, cell_name
from simlab.errors import BadInput
from simlab.notices import listed, notify

SUFFIXES = (".xlsx", ".xlsm", ".ods")
MAX_UNZIPPED_BYTES = 10_000_000
MAX_SHEETS = 100
MAX_CELLS = 500_000
"""From A1 to the end of each filled row. Cells that are only coloured or formatted do not count."""


class Workbook:
    """A sheet is held to the limits only when its grid is asked for, since many are never read."""

    def __init__(self, path: Path) -> None:
        self.path, self.cells = path, 0
        self.sheets = {title: sheet for title, sheet in _sheets(path).items() if sheet.cells}

    def tell_of_hidden_rows(self, title: str) -> None:
        """They count like the others, since a filter hides rows too."""
        if hidden := sorted(self.sheets[title].hidden):
            rows = f"row{'s' * (len(hidden) > 1)} {listed(hidden)}"
            notify(f"{self.path}, sheet {title}: Hidden, but read: {rows}. To leave a row out, delete it.")

    def grid(self, title: str) -> Grid:
        sheet, where, grid = self.sheets[title], f"{self.path}, sheet {title}", Grid()
        for (row, column), text in sorted(sheet.cells.items()):
            if column > MAX_COLUMNS:
                raise BadInput(f"{where}, cell {cell_name(row, column)} is past the limit of {MAX_COLUMNS} columns.")
            self._count(row - len(grid), where, row, column)
            grid += [[] for _ in range(row - len(grid))]
            self._count(column - len(grid[-1]), where, row, column)
            grid[-1] += [*[""] * (column - 1 - len(grid[-1])), text]
        for left, top, right, bottom in sheet.merged:
            rows, right = grid[top - 1 : min(bottom, top + MAX_ROWS)], min(right, MAX_COLUMNS)
            self._count(len(rows) * right, where, top, left)
            # Only the first cell of a merged range holds its value.
            for line in filter(None, rows) if (top, left) in sheet.cells else ():
                line += [""] * (right - len(line))
                line[left - 1 : right] = [sheet.cells[top, left]] * (right - left + 1)
        return files.bounded(grid, where)

    def _count(self, cells: int, where: str, row: int, column: int) -> None:
        if self.cells + cells > MAX_CELLS:
            raise BadInput(
                f"{where}, cell {cell_name(row, column)} takes the workbook past the limit of {MAX_CELLS:,} cells. "
                "Clear it, or move it up."
            )
        self.cells += cells


def _sheets(path: Path) -> Mapping[str, Filled]:
    data, reader = files.read_bytes(path), ods if path.suffix.lower() == ".ods" else xlsx
    try:
        # zipfile reads no more of a member than the size that it declares.
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNZIPPED_BYTES:
            raise BadInput(f"{path} is over the limit of {MAX_UNZIPPED_BYTES:,} bytes unzipped. Is it the right file?")
        sheets: dict[str, Filled] = {}
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            for title, sheet in reader.sheets(data):
                sheets[title] = sheet
                if len(sheets) > MAX_SHEETS:
                    raise BadInput(f"{path} is over the limit of {MAX_SHEETS} sheets. Is it the right file?")
        return sheets
    except BadInput:
        raise
    except OverflowError as error:
        raise BadInput(f"{path}: {error}") from None
    except Exception as error:  # whatever the zip and XML readers raise
        raise BadInput(f"{path} is no workbook that can be read. Save it as .xlsx, with no password.") from error
