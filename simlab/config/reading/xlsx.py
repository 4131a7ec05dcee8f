"""Excel's workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from simlab.config.reading.filled import NOT_CALCULATED, Filled, error_cell, text_of

_RESPELT = {
    # Strict Open XML differs in its namespaces, which openpyxl does not know.
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    # openpyxl would undo this one escape early, and the text after it would then pass for another.
    b"_x005F_": b"_x005f_",
}


def sheets(data: bytes) -> Iterator[tuple[str, Filled]]:
    import openpyxl
    from openpyxl.utils import range_boundaries

    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(usual := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, re.sub(b"|".join(_RESPELT), lambda found: _RESPELT[found[0]], archive.read(name)))
        settings = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
    book = openpyxl.load_workbook(usual, read_only=True, keep_links=False)
    # A program that cannot calculate asks for this, and XlsxWriter then stores 0 for each formula.
    uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings))
    for sheet in book.worksheets:
        with sheet._get_source() as source:
            xml, filled = source.read(), Filled()
        for result, typed in zip(_cells(sheet, xml, True), _cells(sheet, xml, False), strict=True):
            if text := _text(result, typed["data_type"] == "f", uncalculated):
                filled.cells[result["row"], result["column"]] = text
                filled.hidden.update([result["row"]] * result["hidden"])
        merged = re.findall(rb'[<:]mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml)
        filled.merged += (range_boundaries(cells.decode()) for cells in merged)
        yield sheet.title, filled


def _cells(sheet: Any, xml: bytes, results: bool) -> Iterator[dict[str, Any]]:
    """Only those in the file. openpyxl's own rows would walk every cell up to the last coloured one."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    parser = WorkSheetParser(io.BytesIO(xml), sheet._shared_strings, results, book.epoch, book._date_formats)
    for number, row in parser.parse():
        hidden = parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true")
        yield from (cell | {"hidden": hidden} for cell in row)


def _text(result: dict[str, Any], is_formula: bool, uncalculated: bool) -> str:
    from openpyxl.utils.escape import unescape

    value = unescape(result["value"]) if isinstance(result["value"], str) else result["value"]
    if is_formula and ((value is None and result["data_type"] != "str") or (uncalculated and value == 0)):
        return NOT_CALCULATED
    if value is None:
        return ""
    return error_cell(value) if result["data_type"] == "e" else text_of(value, is_formula)
