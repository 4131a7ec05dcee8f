"""What differs on Windows. benchmarks/wine.py tries the real thing."""

import sys

import pytest

from simlab.report.commands import quoted


@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        (r"C:\Games\Bang!", r'"C:\Games\Bang!"', r'"C:\Games\Bang!"'),
        ("\\\\nas\\my games\\", '"\\\\nas\\my games\\\\"', '"\\\\nas\\my games\\\\"'),
        (r"C:\$ale", r'"C:\$ale"', r"'C:\$ale'"),
    ],
)
def test_a_command_is_quoted_for_windows_shells(monkeypatch, word, in_cmd, in_powershell):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("PROMPT", "$P$G")
    assert quoted(word) == in_cmd
    monkeypatch.delenv("PROMPT")
    assert quoted(word) == in_powershell


def test_a_pdf_is_written_without_uharfbuzz(simlab, monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    outcome = simlab("run pig -s random -n 8 -j 1 --no-report --format pdf --label", "سلام")
    assert outcome.code == 0 and "Without uharfbuzz" in outcome.err
