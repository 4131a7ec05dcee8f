"""A finding: one figure, with its interval, its sample size and a verdict. Every output shows the same list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

TOLERANCE = 0.02


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    n: int


@dataclass(frozen=True)
class Finding:
    topic: str
    subject: str
    estimate: float
    low: float
    high: float
    n: int
    verdict: str | None = None
    """None for a figure that only describes."""
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def figure(self) -> Estimate:
        return Estimate(self.estimate, self.low, self.high, self.n)

    def __getitem__(self, key: str) -> Any:
        return self.as_dict()[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self.details.get(key, default)

    def noting(self, **details: Any) -> "Finding":
        return replace(self, details={**self.details, **details})

    def as_dict(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "details"} | self.details


def described(topic: str, subject: object, estimate: Estimate, **details: Any) -> Finding:
    return Finding(topic, str(subject), *estimate, None, details)


def exact(topic: str, subject: object, value: float, **details: Any) -> Finding:
    """A figure that was worked out, not sampled."""
    return Finding(topic, str(subject), value, value, value, 0, None, {"exact": True, **details})


def judged(topic: str, subject: object, rate: Estimate, expected: float, tolerance: float, **details: Any) -> Finding:
    """`fair` if the interval lies wholly within the tolerance of `expected`; `high` or `low` if wholly beyond it."""
    verdict = _verdict(rate, expected, tolerance, "fair", "high", "low")
    return Finding(topic, str(subject), *rate, verdict, {"expected": expected, **details})


def changed(topic: str, subject: object, difference: Estimate, tolerance: float, **details: Any) -> Finding:
    verdict = _verdict(difference, 0.0, tolerance, "same", "up", "down")
    return Finding(topic, str(subject), *difference, verdict, details)


def rules_out(rate: Finding, verdict: str, tolerance: float) -> bool:
    """Whether no rate in a judged finding's interval would earn `verdict`."""
    low, high = rate["expected"] - tolerance, rate["expected"] + tolerance
    return not {"high": rate.high > high, "low": rate.low < low, "fair": rate.low <= high and rate.high >= low}[verdict]


def about(findings: Iterable[Finding], topic: str, **details: Any) -> list[Finding]:
    """The findings on one topic whose details have the given values."""
    return [each for each in findings if each.topic == topic and all(each.get(k) == v for k, v in details.items())]


def leaders(findings: Iterable[Finding], sign: int = 1) -> list[Finding]:
    """Those that might be the highest, or with a sign of -1 the lowest, the likeliest first."""
    ranked = sorted(findings, key=lambda each: -sign * each.estimate)
    bar = max(min(sign * each.low, sign * each.high) for each in ranked)
    return [each for each in ranked if max(sign * each.low, sign * each.high) >= bar]


def pooled(subject: str, findings: Sequence[Finding], weights: Sequence[float] | None = None) -> Finding:
    """Their mean. Their intervals hold all at once, so the mean of their bounds holds it."""
    value, low, high = np.average([each.figure[:3] for each in findings], axis=0, weights=weights).tolist()
    return Finding(findings[0].topic, subject, value, low, high, sum(each.n for each in findings))


def size_of(finding: Finding, centre: float = 0.0) -> Finding:
    """How far it lies from `centre`, whichever way."""
    low, high = finding.low - centre, finding.high - centre
    return replace(finding, estimate=abs(finding.estimate - centre), low=max(low, -high, 0.0), high=max(high, -low))


def _verdict(estimate: Estimate, centre: float, tolerance: float, within: str, above: str, below: str) -> str:
    if estimate.low > centre + tolerance:
        return above
    if estimate.high < centre - tolerance:
        return below
    return within if centre - tolerance <= estimate.low and estimate.high <= centre + tolerance else "undecided"
