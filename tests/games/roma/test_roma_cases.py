"""Situations from other test suites, read from the file that ROMA_CASES names."""

import json
import os
from pathlib import Path

import pytest

from tests.games.roma.replayer import replay

DEFAULT = Path(__file__).parents[3].parent / "shared" / "games" / "roma_cases.jsonl"
PATH = Path(os.environ.get("ROMA_CASES") or DEFAULT)
LINES = PATH.read_text(encoding="utf-8-sig").splitlines() if PATH.is_file() else []
CASES = [json.loads(line) for line in LINES if line.strip()]


@pytest.mark.skipif(not PATH.is_file(), reason=f"There is no file of cases at {PATH}. Name one in ROMA_CASES.")
@pytest.mark.parametrize("case", CASES, ids=[f"{case.get('id')}-{case.get('topic')}" for case in CASES])
def test_roma_cases(case):
    replay(case)
