"""A game that simlab 0.2.0 saved goes on as it did there."""

import io
import re
import shutil
import sys
from pathlib import Path

SAVED = Path(__file__).with_name("saved-by-0.2.0.json")


def test_an_old_save_resumes_in_its_position_and_ends_with_the_same_scores(simlab, monkeypatch):
    shutil.copy(SAVED, "saved.json")
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n" * 300))
    outcome = simlab("play minerva --resume saved.json")
    assert outcome.code == 0, outcome.err
    position = outcome.out[outcome.out.index("== Round 2") : outcome.out.index("Your move")]
    assert "Seat 2 has 3 grain, 1 wood, 1 denarii; in reserve, residences 6, assistants 0" in position
    assert re.search(r"\[home\] +Aqueduct +Wheat field +Fountain +Wheat field", position)
    assert "Temple of Juno (temple, costs 2 stone, 2 ore): 1 vp per aligned temple" in position
    assert "1. Seat 1 activates the line to the west (Mine)" in position
    assert re.search(r"Total +2 +3", outcome.out)
