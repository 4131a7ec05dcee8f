"""In what share of many perturbed configs a finding still holds.

A scenario's games are few, so its rate is off by about as much as the fair band is wide. Counting the scenarios that
look as if the finding held would be wrong either way. The share is instead bounded by the profile likelihood of a
mixture: the scenarios' true rates may be spread in any way, and each is seen through its own noise.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simlab.analysis import balance
from simlab.analysis.findings import Finding
from simlab.analysis.moments import ALPHA, moments, normal_quantile
from simlab.runs.stored import StoredRun

SURVIVES = 0.9
"""A finding survives if it holds in this share of the perturbed configs."""
SHARES = np.linspace(0, 1, 101)
MOST_POINTS = 100
"""Of the true rates that a mixture is made of."""
ROUNDS = 200
Array = NDArray[np.float64]


def scenario_rates(run: StoredRun, tolerance: float) -> dict[tuple[str, str], Finding]:
    """Its win rates by topic and subject, each with its standard `error`, and that of its distance from even."""
    rates = [*([balance.solo_result(run, tolerance)] if run.solo else ()), *balance.win_rates(run, tolerance)]
    found = {}
    for topic in dict.fromkeys(each.topic for each in rates):
        groups = moments(run, "players", balance.WINS, [] if topic == "difficulty" else [topic])
        # Alone, a rate is judged against the mean of its group, which shares some of its noise.
        unshared = 1 - 1 / len(groups) if run.solo and len(groups) > 1 else 1
        for key, wins in groups.items():
            subject, spread = str(key[0]) if key else run.manifest["difficulty"], wins.rate()
            error = (spread.high - spread.low) / (2 * normal_quantile(1))
            rate = next(each for each in rates if (each.topic, each.subject) == (topic, subject))
            found[topic, subject] = rate.noting(error=error, gap_error=error * math.sqrt(unshared))
    return found


def survival(base: Finding, perturbed: Sequence[Finding], tolerance: float, family: int = 1) -> Finding:
    """A verdict holds where the true rate would get it again. A rate without one holds if it stays near."""
    decided = base.verdict in ("fair", "high", "low")
    gaps = np.array([each.estimate - (each["expected"] if decided else base.estimate) for each in perturbed])
    bounds = {"high": (tolerance, math.inf), "low": (-math.inf, -tolerance)}.get(
        str(base.verdict), (-tolerance, tolerance)
    )
    errors = np.array([each["gap_error" if decided else "error"] for each in perturbed])
    least, most = share_within(gaps, errors, *bounds, family)
    seen = float(np.mean((bounds[0] <= gaps) & (gaps <= bounds[1])))
    low, middle, high = np.quantile([each.estimate for each in perturbed], [ALPHA / 2, 0.5, 1 - ALPHA / 2]).tolist()
    details = {
        "of": base.topic,
        "base": base.estimate,
        "base_verdict": base.verdict,
        "holds": min(max(seen, least), most),
        "holds_low": least,
        "holds_high": most,
        "expected": base.get("expected"),
    }
    verdict = "survives" if least >= SURVIVES else "fragile" if most < SURVIVES else "undecided"
    return Finding("survival", base.subject, middle, low, high, len(perturbed), verdict, details)


def share_within(seen: Array, errors: Array, low: float, high: float, family: int = 1) -> tuple[float, float]:
    """The interval of the share of true values from `low` to `high`, given each with a normal error."""
    edges = [edge for edge in (low, high) if math.isfinite(edge)]
    points = np.quantile(seen, np.linspace(0, 1, min(len(seen), MOST_POINTS)))
    inside = (low <= points) & (points <= high)
    # A value on an edge explains the data equally from either side of it.
    sides = [np.append(points[inside], edges), np.append(points[~inside], edges)]
    logs = [-0.5 * ((seen[:, None] - side) / errors[:, None]) ** 2 for side in sides]
    best = np.maximum(*(each.max(axis=1, keepdims=True) for each in logs))
    profile = _profile(*(np.exp(each - best) + 1e-100 for each in logs))
    plausible = SHARES[profile >= profile.max() - normal_quantile(family) ** 2 / 2]
    return round(float(plausible[0]), 2), round(float(plausible[-1]), 2)


def _profile(inside: Array, outside: Array) -> Array:
    """The best log-likelihood at each of SHARES, by EM. The arguments are likelihoods, by scenario and true value."""
    sides = [(inside, SHARES), (outside, 1 - SHARES)]
    mixes = [np.full((side.shape[1], len(SHARES)), 1 / side.shape[1]) for side, _ in sides]
    for _ in range(ROUNDS):
        fitted = sum(share * (side @ mix) for (side, share), mix in zip(sides, mixes, strict=True))
        for (side, _), mix in zip(sides, mixes, strict=True):
            mix *= side.T @ (1 / fitted)
            mix /= mix.sum(axis=0)
            mix += 1e-30  # Denormal numbers are slow.
    return np.asarray(np.log(fitted).sum(axis=0))
