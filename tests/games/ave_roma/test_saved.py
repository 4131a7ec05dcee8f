"""A game that simlab 0.2.0 saved goes on as it did there."""

import io
import re
import shutil
import sys
from pathlib import Path

SAVED = Path(__file__).with_name("saved-by-0.2.0.json")


def test_an_old_save_resumes_in_the_middle_of_an_action_and_ends_with_the_same_scores(simlab, monkeypatch):
    shutil.copy(SAVED, "saved.json")
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n" * 400))
    outcome = simlab("play ave-roma --resume saved.json")
    assert outcome.code == 0, outcome.err
    position = outcome.out[: outcome.out.index("Your move")]
    assert "Seat 2: 4 vp; workers 1 5; shadow workers 4 5; 2 stone, 2 surplus, 9 denarii;" in position
    assert "1. Seat 1 turns a spare wheat into denarii" in position
    assert re.search(r"Total +26 +22", outcome.out)
