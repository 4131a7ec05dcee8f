"""Ratings from a round of pairings, and the cycles that ratings hide."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

import numpy as np

from simlab.analysis.balance import meetings
from simlab.analysis.findings import Estimate, Finding, described, judged
from simlab.analysis.moments import Moments, moments, normal_quantile
from simlab.runs.stored import StoredRun

ELO = 400 / math.log(10)
RESAMPLES = 1000
FITTING_STEPS = 200


def pairings(runs: Mapping[tuple[str, str], StoredRun]) -> dict[tuple[str, str], Moments]:
    """How often each strategy finished ahead of each other, from one run a pair."""
    return {
        (one, other): found
        for run in runs.values()
        for (one, other), found in moments(run, "players", meetings("strategy"), ["strategy", "rival"]).items()
    }


def matchup_findings(ahead: Mapping[tuple[str, str], Moments], tolerance: float) -> Iterator[Finding]:
    for (one, other), found in ahead.items():
        yield judged("strategy_matchup", one, found.rate(len(ahead) / 2), 0.5, tolerance, rival=other)


def ratings(ahead: Mapping[tuple[str, str], Moments], names: Sequence[str]) -> Iterator[Finding]:
    """Bradley-Terry strengths on the Elo scale, with a mean of zero.

    The intervals come from resampling each pairing.
    """
    generator, size = np.random.default_rng(0), len(names)
    wins = np.zeros((RESAMPLES + 1, size, size))
    for (one, other), found in ahead.items():
        row, column = names.index(one), names.index(other)
        if row < column:
            # Half a win each way keeps the rating of a strategy that never wins finite.
            won, lost = found.mean * found.trials + 0.5, (1 - found.mean) * found.trials + 0.5
            shares = np.append(won / (won + lost), generator.beta(won, lost, RESAMPLES))
            wins[:, row, column], wins[:, column, row] = shares * (won + lost), (1 - shares) * (won + lost)
    fitted = _fit(wins) * ELO
    halves = normal_quantile(size) * fitted[1:].std(axis=0)
    for name, rating, half in sorted(
        zip(names, fitted[0].tolist(), halves.tolist(), strict=True), key=lambda row: -row[1]
    ):
        games = sum(found.count for (one, _), found in ahead.items() if one == name)
        yield described("rating", name, Estimate(rating, rating - half, rating + half, games))


def cycles(matchups: Sequence[Finding], surely: bool = True) -> list[list[str]]:
    """Trios in which each beats the next, and the last the first: surely, or else for all that these games show."""
    beats = {(each.subject, each["rival"]) for each in matchups if (each.low if surely else each.high) > 0.5}
    names = sorted({name for pair in beats for name in pair})
    return [[a, b, c] for a, b, c in permutations(names, 3) if a < min(b, c) and {(a, b), (b, c), (c, a)} <= beats]


def _fit(wins: np.ndarray) -> np.ndarray:
    """Newman's iteration (2023), for many tables of wins at once. Returns log strengths."""
    strength = np.ones(wins.shape[:2])
    for _ in range(FITTING_STEPS):
        for one in range(wins.shape[1]):
            together = strength[:, one, None] + strength
            strength[:, one] = (wins[:, one] * strength / together).sum(axis=1) / (wins[:, :, one] / together).sum(
                axis=1
            )
    return np.asarray(np.log(strength) - np.log(strength).mean(axis=1, keepdims=True))
