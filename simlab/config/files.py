"""Text, TOML and CSV files, as people and spreadsheets really save them."""

import codecs
import csv
import io
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from simlab.errors import BadInput, plain

MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 8
_DELIMITERS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a")) | {0xA0: " ", 0x202F: " "}

Grid = list[list[str]]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"{path} is over the limit of {MAX_FILE_BYTES:,} bytes. Is it the right file?")
    return data


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ending."""
    data = read_bytes(path)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{path} is not a text file. Save it as UTF-8 text.")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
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
    """The cells, split on whichever delimiter brings out most of `columns` in one row."""
    text = read_text(path)
    grids = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            grids.append([[cell.strip() for cell in row] for row in reader])
        except csv.Error as error:
            raise BadInput(f"{path}, row {reader.line_num}: {error}. Is a quotation mark left open?") from None
    return max(grids, key=lambda grid: max((count_columns(row, columns) for row in grid), default=0))


def count_columns(row: list[str], columns: set[str]) -> int:
    return len(columns.intersection(map(plain, row)))
