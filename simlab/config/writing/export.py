"""Writes a config as files to edit: CSV tables, maps and commented TOML. They read back as the same config."""

import csv
import io
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from simlab.config.config import MAPS, Config, is_under
from simlab.config.layering.folders import SETTINGS_FILE, file_name
from simlab.config.layering.settings import CONFIRMED
from simlab.config.layering.sheets import EMPTY, STAND_IN
from simlab.config.listing import range_of, values_of
from simlab.config.reading.cells import cell_text, literal
from simlab.config.reading.files import guarded
from simlab.errors import BadInput, Failure

COMMENT_WIDTH = 118
ON_STAND_INS = (
    "A stand-in is an invented value. Changing it does not make it real: when a value is the printed one, take its "
    f"name out of {STAND_IN}, or list its key, row or table under {CONFIRMED}."
)


def for_copying(config: Config, shipped: Config) -> Config:
    """A copy confirms each shipped stand-in that it leaves unmarked, so it must mark all that the user has not."""
    return replace(
        config, stand_ins=config.stand_ins | (shipped.stand_ins - config.confirmed) & values_of(config).keys()
    )


def folder_files(config: Config, title: str) -> dict[str, bytes]:
    """By path within the folder."""
    texts = {SETTINGS_FILE: "\n".join(_toml_lines(config, title)) + "\n"}
    texts |= {file_name(f"{MAPS}.{name}"): text for name, text in config.maps.items()}
    return {name: text.encode() for name, text in texts.items()} | {
        file_name(table): csv_bytes(table_rows(config, table)) for table in config.tables
    }


def write_new(files: Mapping[Path, bytes]) -> None:
    """All of the files or none, and never over another."""
    written: list[Path] = []
    try:
        if taken := [path for path in files if path.exists() or path.is_symlink()]:
            raise BadInput(f"{taken[0]} is there already, and nothing was written. Choose another place, or move it.")
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(data)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        if isinstance(error, FileExistsError | NotADirectoryError):
            raise BadInput(f"A file is in the way of {error.filename}. Choose another place.") from None
        raise Failure(f"Cannot write {error.filename or path}: {error.strerror}. Choose another place.") from None


def table_rows(config: Config, table: str) -> list[list[Any]]:
    """The headings, then each row as numbers and text. The last column holds the marks."""
    fields = config.schema.tables[table].row.model_fields
    rows: list[list[Any]] = [[*fields, STAND_IN]]
    for row in config.tables[table]:
        marked = [column for column in fields if config.key(table, row, column) in config.stand_ins]
        values = row.model_dump(mode="json")
        rows.append([*(cell_of(values[column], field) for column, field in fields.items()), " ".join(marked)])
    return rows


def cell_of(value: Any, field: Any) -> Any:
    """An empty cell stands for the default, so any other kind of nothing is spelt out."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    if not value and not field.is_required() and value == field.get_default(call_default_factory=True):
        return ""
    return cell_text(value) or ("[]" if value == [] else EMPTY)


def settings_of(config: Config) -> list[tuple[str, Any, Any]]:
    return [entry for entry in config.entries() if entry[0].partition(".")[0] not in (*config.tables, MAPS)]


def shortened(keys: Iterable[str], config: Config) -> list[str]:
    """`keys`, with a whole table, row or section named once."""
    every, chosen, found = list(values_of(config)), set(keys), list[str]()
    for key in (key for key in every if key in chosen):
        if not (found and is_under(key, found[-1])):
            prefixes = (".".join(key.split(".")[:depth]) for depth in range(1, key.count(".") + 2))
            whole = (each for each in prefixes if all(other in chosen for other in every if is_under(other, each)))
            found.append(next(whole, key))
    return found


def table_guide(config: Config, table: str) -> tuple[str, list[tuple[str, str, str]]]:
    """A table's limits, and each column with its range and meaning."""
    spec = config.schema.tables[table]

    columns = [
        (column, range_of(field), field.description or "Names the row" * (column in spec.key))
        for column, field in spec.row.model_fields.items()
    ]
    return f"{spec.least} to {spec.most} rows, named by {' and '.join(spec.key)}", columns


def csv_bytes(rows: list[list[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [guarded(cell) if isinstance(cell, str) else cell_text(cell) for cell in row] for row in rows
    )
    # Without a byte-order mark, Excel takes UTF-8 for the system's own encoding.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, COMMENT_WIDTH, initial_indent=f"# {indent}", subsequent_indent=f"# {indent * 2}")


def _toml_list(name: str, keys: list[str]) -> list[str]:
    return [f"{name} = [", *(f"    {literal(key)}," for key in keys), "]"] if keys else [f"{name} = []"]


def _toml_lines(config: Config, title: str) -> Iterator[str]:
    yield from _comment(f"{title}. Give this folder to any simlab command with -c; `simlab check` looks it over.")
    yield from ["", *_comment(ON_STAND_INS)]
    own = [key for key in values_of(config) if key in config.stand_ins and key.partition(".")[0] not in config.tables]
    yield from _toml_list(STAND_IN, own)
    yield from _toml_list(CONFIRMED, shortened(config.confirmed, config))
    sections: dict[str, list[str]] = {"": []}
    for key, value, field in settings_of(config):
        section, _, name = key.rpartition(".")
        about = f"{field.description or name} ({range_of(field)}).{' A stand-in.' * (key in config.stand_ins)}"
        sections.setdefault(section, []).extend([*_comment(about), f"{name} = {literal(value)}"])
    for section, lines in sections.items():
        yield from ["", *([f"[{section}]"] if section else []), *lines] if lines else []
    for table in config.tables:
        limits, columns = table_guide(config, table)
        yield from ["", *_comment(f"{file_name(table)}: {limits}")]
        for column, allowed, meaning in columns:
            yield from _comment(f"{column}: {meaning} ({allowed})", indent="  ")
