"""The share of scenarios in which a finding holds, against planted shares seen through a scenario's noise."""

import numpy as np
import pytest

from simlab.analysis.findings import Finding
from simlab.analysis.survival import survival

EVEN, TOLERANCE, SCENARIOS = 0.5, 0.02, 150


def judged(verdict, base, truths, error, seed=0):
    seen = np.random.default_rng(seed).normal(np.resize(truths, SCENARIOS), error)
    details = {"expected": EVEN, "error": error, "gap_error": error}
    perturbed = [Finding("seat", "1", rate, rate - 2 * error, rate + 2 * error, 600, None, details) for rate in seen]
    return survival(Finding("seat", "1", base, base, base, 4800, verdict, {"expected": EVEN}), perturbed, TOLERANCE)


@pytest.mark.parametrize(
    ("verdict", "base", "truths", "share"),
    [
        ("fair", 0.5, [0.5, 0.53], 0.5),
        ("fair", 0.5, [0.5, 0.5, 0.46, 0.54], 0.5),
        ("fair", 0.5, [0.5], 1),
        ("fair", 0.5, [0.5] * 19 + [0.8], 0.95),
        ("high", 0.56, [0.56, 0.51], 0.5),
        ("low", 0.4, [0.4, 0.42, 0.38], 1),
        ("undecided", 0.52, [0.52, 0.52, 0.58], 2 / 3),
    ],
)
def test_the_interval_holds_the_true_share_and_a_wrong_verdict_is_rare(verdict, base, truths, share):
    found = [judged(verdict, base, truths, 0.02, seed) for seed in range(20)]
    assert sum(each["holds_low"] <= share <= each["holds_high"] for each in found) >= 18
    assert sum(each.verdict == ("fragile" if share > 0.9 else "survives") for each in found) <= 1
    assert all(each["holds"] < share + 0.2 for each in found)


def test_enough_games_a_scenario_decide_either_way():
    assert judged("fair", 0.5, [0.5, 0.505], 0.004).verdict == "survives"
    halved = judged("fair", 0.5, [0.5, 0.53], 0.004)
    assert halved.verdict == "fragile" and halved["holds"] == pytest.approx(0.5, abs=0.05)
