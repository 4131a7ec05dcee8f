"""Text, TOML and CSV files, as people and spreadsheets really save them."""

import codecs
import csv
import io
import json
import re
import string
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from simlab.config.reading.column_names import count_columns
from simlab.errors import BadInput, trouble
from simlab.notices import listed, notify

MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 8
MAX_ROWS, MAX_COLUMNS = 2_000, 100
MAX_TITLE_ROWS = 50
_END = "\0"
_ENDLESS_KEY = re.compile(r"^[\[ \t]*(?:[\w-]+ ?\. ?){64}", re.MULTILINE)
_DELIMITERS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a")) | {0xA0: " ", 0x202F: " "}
_FULL_WIDTH = {ord(character) + 0xFEE0: character for character in string.ascii_letters + string.digits}

Grid = list[list[str]]


class Unreadable(str):
    """A workbook's cell that holds no usable value. Its text says why, which matters only where the cell is used."""


def tidy(text: str) -> str:
    """Without the differences that come only of keyboards and systems."""
    text = unicodedata.normalize("NFC", text.translate(_INVISIBLE | _FULL_WIDTH))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        remedy = "" if isinstance(error, PermissionError) else " Check the path."
        raise BadInput(f"Cannot read {path}: {trouble(error)}.{remedy}") from None
    if len(data) > most:
        raise BadInput(f"{path} is over the limit of {most:,} bytes. Is it the right file?")
    return data


def read_text(path: Path, most: int = MAX_FILE_BYTES) -> str:
    return decoded(path, most)[0]


def decoded(path: Path, most: int = MAX_FILE_BYTES) -> tuple[str, str]:
    """The text and its encoding: Unicode, or else Windows-1252. A guess among code pages would misread short files."""
    from bs4.dammit import UnicodeDammit

    data = read_bytes(path, most)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # it takes no text for a failure
        return "", "utf-8"
    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "windows-1252"])
    if read.unicode_markup is None or read.contains_replacement_characters or "\0" in read.unicode_markup:
        raise BadInput(f"{path} is not a text file. Save it as UTF-8 text.")
    if not (encoding := read.original_encoding or "utf-8").startswith("utf"):
        words = list(dict.fromkeys(word for word in re.split(r'[\s,;|"]', read.unicode_markup) if not word.isascii()))
        notify(
            f"{path} is not Unicode, so it was read as {encoding.title()}, giving {listed(words, 3)}. If that is "
            'garbled, save it as UTF-8: "CSV UTF-8" in Excel, or the encoding UTF-8 in any other program.'
        )
    return tidy(read.unicode_markup), encoding


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    too_deep = BadInput(f"{path} is nested more than {MAX_NESTING} deep. No key or list is that deep.")
    if _ENDLESS_KEY.search(text):  # tomllib would take minutes over it
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadInput(f"{path} is not valid TOML: {error}.") from None


def flatten(values: Mapping[str, Any], origin: str, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested TOML tables as dotted keys."""
    if prefix.count(".") > MAX_NESTING:
        raise BadInput(f"{origin}: {prefix[:60]}... is nested more than {MAX_NESTING} deep. No key is that long.")
    for name, value in values.items():
        if isinstance(value, dict):
            yield from flatten(value, origin, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def read_csv(path: Path, columns: set[str]) -> Grid:
    text = read_text(path)
    grid = bounded(_split(f"{text}\n{_END}", delimiter_of(text, columns, path), path), str(path))
    if grid[-1] != [_END]:
        raise BadInput(f"{path}, row {len(grid)}: A quotation mark is left open. Close it or remove it.")
    return [[unguarded(cell.strip()) for cell in row] for row in grid[:-1]]


def delimiter_of(text: str, columns: set[str], path: Path) -> str:
    """Whichever brings out most of `columns` in one row, and then parts the most rows alike."""

    def fit(delimiter: str) -> tuple[int, int]:
        try:
            rows = [row for _, row in top_rows(_split(text, delimiter, path))]
        except BadInput:  # the wrong delimiter makes one endless cell
            return 0, 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return best_fit(rows, columns), max(widths.values(), default=0)

    return max(_DELIMITERS, key=fit)


def _split(text: str, delimiter: str, path: Path) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise BadInput(f"{path}, row {reader.line_num}: {error}. Is a quotation mark left open?") from None


def bounded(rows: Iterable[list[str]], origin: str) -> Grid:
    """The rows, within the limits. Spreadsheets pad with empty rows and cells, so those do not count."""
    grid: Grid = []
    filled = 0
    for row in rows:
        if "".join(row[MAX_COLUMNS:]).strip():
            raise BadInput(f"{origin}, row {len(grid) + 1} is over the limit of {MAX_COLUMNS} columns. Remove some.")
        grid.append(row[:MAX_COLUMNS] if "".join(row).strip() else [])
        filled += bool(grid[-1]) and row != [_END]
        if filled > MAX_ROWS:
            raise BadInput(f"{origin} is over the limit of {MAX_ROWS:,} rows. Is it the right file?")
    return grid


def stripped(grid: Grid) -> Grid:
    return [[cell if isinstance(cell, Unreadable) else cell.strip() for cell in row] for row in grid]


def top_rows(grid: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    """The rows that could be the headings, with their places."""
    return islice(((at, row) for at, row in enumerate(islice(grid, MAX_ROWS)) if any(row)), MAX_TITLE_ROWS + 1)


def best_fit(grid: Iterable[list[str]], columns: Collection[str]) -> int:
    """How many of `columns` the likeliest row of headings names."""
    return max((count_columns(row[:MAX_COLUMNS], columns) for _, row in top_rows(grid)), default=0)


def guarded(text: str) -> str:
    """For a CSV: an apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if re.match(r"'*[-=+@]", text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if re.match(r"'+[-=+@]", cell) else cell
