"""A finished game as a row of a playtest log. A log that exists keeps its columns, delimiter and encoding."""

import codecs
import csv
import io
import os
from datetime import date
from pathlib import Path

from simlab.config.reading import files
from simlab.config.reading.column_names import column_for
from simlab.errors import BadInput, trouble
from simlab.experiments.playtests import COLUMNS, MARKS, name_the_rival
from simlab.play.sitting import Sitting
from simlab.runs.parts import write_whole

NOTES = "notes"
HEADINGS = (*COLUMNS, *MARKS, NOTES)


def check_log(path: Path, sitting: Sitting, player: str) -> None:
    """Before the game, so that an hour's play does not end in an error."""
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        raise BadInput(f"--log writes CSV, and {path} is no such file. Give a name that ends in .csv.")
    if path.exists() and not os.access(path, os.W_OK):
        raise BadInput(f"{path} is read-only. Allow writing to it, or give --log a new name.")
    _extended(path, sitting, player)


def append(path: Path, sitting: Sitting, player: str) -> None:
    try:
        write_whole({path.resolve(): _extended(path, sitting, player)})
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {trouble(error)}.") from None


def _row(sitting: Sitting, player: str) -> dict[str, object]:
    """With rivals at the table there is no level, and the score to beat is the best of theirs."""
    setup, rivals = sitting.setup, [seat for seat in range(sitting.setup.players) if seat != sitting.seat]
    foes = [seat for seat in rivals if (seat - sitting.seat) % setup.sides]
    edited = ", edited config" * (setup.base.stored() != setup.game.config().stored())
    return {
        "player": player,
        "character": sitting.character_at(sitting.seat),
        "level": setup.difficulty or "",
        "score": sum(sitting.points(sitting.seat)),
        "bot_score": max((sum(sitting.points(seat)) for seat in foes), default=int(sitting.match.scores.bot)),
        "assisted": sitting.assisted,
        "rivals": ", ".join(map(sitting.strategy_at, rivals)),
        NOTES: f"{setup.game.name}, {date.today()}, seat {sitting.seat + 1}, seed {sitting.plan.seed}{edited}",
    }


def _extended(path: Path, sitting: Sitting, player: str) -> bytes:
    """The file with one more row, and with any column that the row needs."""
    if path.exists() and files.read_text(path).strip():
        data, encoding = files.read_bytes(path), files.decoded(path)[1]
        delimiter = files.delimiter_of(files.read_text(path), set(COLUMNS), path)
    else:
        # The mark tells Excel that the names are UTF-8.
        delimiter, encoding = "\t" if path.suffix.lower() == ".tsv" else ",", "utf-8"
        data = codecs.BOM_UTF8 * (not player.isascii()) + f"{delimiter.join(HEADINGS)}\n".encode()
    lines = data.decode(encoding).splitlines(keepends=True)
    grid = [next(csv.reader([files.tidy(line).rstrip("\n")], delimiter=delimiter), []) for line in lines]
    name_the_rival(grid, sitting.setup)
    at, headings = max(files.top_rows(grid), key=lambda row: files.best_fit([row[1]], COLUMNS), default=(0, []))
    columns, row = [column_for(heading, HEADINGS) for heading in headings], _row(sitting, player)
    if not {"player", "score"} <= set(columns):
        raise BadInput(f"{path} is not a log: it has no columns player and score. Give --log a new name.")
    added = [name for name in HEADINGS if name not in (*columns, NOTES) and row[name] != ""]
    # Notes may stand in a column with no heading, and a new one goes beyond them.
    widest = max(map(len, csv.reader(lines[at:], delimiter=delimiter)))
    added = [""] * (widest - len(columns)) + added if added else []
    heading = lines[at].rstrip("\r\n")
    newline, written = lines[at][len(heading) :] or "\n", io.StringIO()
    lines[at] = delimiter.join([heading, *added]) + newline
    cells = [row.get(name or "", "") for name in (*columns, *added)]
    guarded = [files.guarded(cell) if isinstance(cell, str) else cell for cell in cells]
    csv.writer(written, delimiter=delimiter, lineterminator=newline).writerow(guarded)
    try:
        return "".join([*lines, newline * (not lines[-1].endswith(("\r", "\n"))), written.getvalue()]).encode(encoding)
    except UnicodeEncodeError:
        raise BadInput(f"{path} is saved as {encoding}, which cannot hold these names. Save it as UTF-8.") from None
