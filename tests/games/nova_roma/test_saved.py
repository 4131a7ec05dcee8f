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
    outcome = simlab("play nova-roma --resume saved.json")
    assert outcome.code == 0, outcome.err
    position = outcome.out[outcome.out.index("== Round 5") : outcome.out.index("Your move")]
    assert "Seat 1: stock: 2 wheat, 5 stone, 1 wood, 1 artisan;" in position
    assert "1. Seat 1 takes Race at power 2" in position
    assert re.search(r"Total +24 +33 +37", outcome.out)
