"""LibreOffice's workbooks. The libraries that read them give an error cell, or a merged one, as an empty cell."""

import io
import itertools
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from simlab.config.reading.filled import NOT_CALCULATED, Filled, cell_name, error_cell, text_of

MAX_FILLED = 500_000
"""One element can stand for a billion equal cells."""
_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
_SHOWN_AS = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ERROR = re.compile(r"#[^\s\d#]\S*[!?]|#N/A|Err:\d{3}")
_LOCAL_ERROR = re.compile(r"#[^\s\d#]\S*")
"""As `#NV` in German. Text may look like this too."""


def sheets(data: bytes) -> Iterator[tuple[str, Filled]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content, count = ElementTree.fromstring(archive.read("content.xml")), 0
    for table in content.iter(f"{_TABLE}table"):
        title, filled = table.attrib[f"{_TABLE}name"], Filled()
        for rows, line in _placed(table.iter(f"{_TABLE}table-row"), "rows"):
            for columns, cell in _placed(iter(line), "columns"):
                if not (text := _text(cell)):
                    continue
                top, left = rows.start, columns.start
                if (count := count + len(rows) * len(columns)) > MAX_FILLED:
                    place = f"Sheet {title}, cell {cell_name(top, left)}"
                    raise OverflowError(
                        f"{place} repeats past the limit of {MAX_FILLED:,} cells. Clear the spare ones."
                    )
                filled.cells.update(dict.fromkeys(itertools.product(rows, columns), text))
                filled.hidden.update(rows if line.get(f"{_TABLE}visibility", "visible") != "visible" else ())
                down, across = (_times(cell, f"{way}-spanned") for way in ("rows", "columns"))
                filled.merged += [(left, top, left + across - 1, top + down - 1)] * (down * across > 1)
        yield title, filled


def _placed(elements: Iterator[Element], way: str) -> Iterator[tuple[range, Element]]:
    places = range(1)
    for element in elements:
        places = range(places.stop, places.stop + _times(element, f"{way}-repeated"))
        yield places, element


def _times(element: Element, how: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{how}", 1)), 1)


def _text(cell: Element) -> str:
    kind, is_formula = cell.get(f"{_OFFICE}value-type"), f"{_TABLE}formula" in cell.attrib
    paragraphs = cell.findall(f"{_TEXT}p")
    shown = "\n".join(map(_words, paragraphs))
    # Some programs store an error as 0 or as empty text, and only what it shows gives it away.
    stores_other = kind not in ("string", None) or cell.get(f"{_OFFICE}string-value") == ""
    looks_wrong = _LOCAL_ERROR.fullmatch(shown) if stores_other else None
    if (
        "error" in (kind, cell.get(_SHOWN_AS))
        or looks_wrong
        or ((is_formula or stores_other) and _ERROR.fullmatch(shown))
    ):
        return error_cell(shown)
    if is_formula and not kind and not paragraphs:
        return NOT_CALCULATED
    if kind == "boolean" or (kind == "float" and shown in ("TRUE", "FALSE")):
        return text_of(cell.get(f"{_OFFICE}boolean-value", shown.lower()) == "true", is_formula)
    if kind in ("float", "percentage", "currency"):
        return text_of(float(cell.attrib[f"{_OFFICE}value"]), is_formula)
    return text_of(None if kind in ("date", "time") else cell.get(f"{_OFFICE}string-value", shown), is_formula)


def _words(element: Element) -> str:
    """Spaces beyond one, tabs and line breaks are elements of their own."""
    gaps = {"s": " " * min(int(element.get(f"{_TEXT}c", 1)), 100), "tab": "\t", "line-break": "\n"}
    inner = "".join(_words(child) + (child.tail or "") for child in element)
    return gaps.get(element.tag.removeprefix(_TEXT), element.text or "") + inner
