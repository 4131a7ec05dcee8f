"""Writes that fail, and text that must not reach a terminal or a file name."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import in_a_process

PIG = "run pig -n 8 -s random -j 1"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["games", "show pig --json", "--help"])
def test_a_full_or_closed_stdout_gives_no_traceback(line):
    command = [sys.executable, "-m", "simlab", *line.split()]
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(command, **in_a_process(), stdout=full, stderr=subprocess.PIPE)
    assert ran.returncode == 1 and ran.stderr.count("\n") == 1 and "No space left" in ran.stderr, ran.stderr
    with subprocess.Popen(command, **in_a_process(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == ""


def test_a_full_temporary_folder_fails_an_export_by_name(simlab, monkeypatch):
    def full(*arguments, **named):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("openpyxl.worksheet._writer.create_temporary_file", full)
    outcome = simlab(f"{PIG} -o out --format xlsx --no-report")
    assert outcome.code == 1 and "findings.xlsx: No space left" in outcome.err
    assert simlab("init roma box.xlsx").code == 1


def test_a_file_that_windows_keeps_for_excel_is_called_that(simlab, monkeypatch):
    simlab(f"{PIG} -o out --format csv --no-report")
    Path("cards.csv").write_text("name,cost\nforum,7\n")
    replace, open_file = Path.replace, Path.open

    def locked(path, real):
        def call(*arguments, **named):
            if path in map(str, arguments):
                raise PermissionError(errno.EACCES, "Permission denied", path)
            return real(*arguments, **named)

        return call

    monkeypatch.setattr(Path, "replace", locked(os.path.join("out", "findings.csv"), replace))  # noqa: PTH118
    monkeypatch.setattr(Path, "open", locked("cards.csv", open_file))
    for line in ("report out --format csv --no-report", "check roma -c cards.csv"):
        assert ".csv: it is open in Excel" in simlab(line).err


@pytest.mark.parametrize(
    ("line", "text", "hint"),
    [
        (f"{PIG} --label", "caf\udce9", "not UTF-8"),
        (f"{PIG} --label", "\x1b[31mred", "control characters"),
        (f"{PIG} --label", "a" * 61, "60 characters"),
        (f"{PIG} -o", "caf\udce9", "not UTF-8"),
        ("study pig --title", "\x1b[2J", "control characters"),
        ("study pig --notes", "caf\udce9", "not UTF-8"),
        (f"{PIG} -c", "\x1b[2J.toml", "no config"),
        ("run pig -n", "1e12", "limit of 999,999,999,999"),
        ("run pig -n", "9" * 5000, "limit of 999,999,999,999"),
        ("tune pig --vary goal=50..60 --target seats --trials", 10**9, "10000"),
        ("sensitivity roma --scenarios", 10**9, "10000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_text_and_numbers_past_their_limits_are_refused_before_any_play(simlab, line, text, hint):
    outcome = simlab(line, text)
    assert outcome.code == 2 and hint in outcome.err and "\x1b" not in outcome.err and not list(Path().iterdir())


def test_the_longest_label_fits_a_folders_name(simlab):
    assert simlab(f"{PIG} --no-report --label", "\U00020000" * 60).code == 0
    (folder,) = Path("reports").iterdir()
    assert len(folder.name.encode()) <= 255 and "\U00020000" * 50 in folder.name
