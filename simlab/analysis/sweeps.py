"""Headline figures across many configs: where they cross the fair line, and what moves them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy.special import stdtrit

from simlab.analysis import balance
from simlab.analysis.findings import Estimate, Finding, changed, described
from simlab.analysis.moments import ALPHA, moments, rows_of
from simlab.runs.stored import StoredRun

FEWEST_CHANGES = 5


def headlines(run: StoredRun, tolerance: float, family: float = 1) -> list[Finding]:
    """The win rates of a run, and its length. `family` is how many runs share the 5%."""
    solo = [balance.solo_result(run, tolerance, family)] if run.solo else []
    length = moments(run, "games", rows_of("games", run.length))[()].average(family)
    return [*solo, *balance.win_rates(run, tolerance, family), described("length", run.length, length)]


def is_number(text: str) -> bool:
    return re.fullmatch(r"-?\d+(\.\d+)?", text) is not None


def crossings(findings: Sequence[Finding], key: str) -> list[Finding]:
    """Where each curve passes its fair line, which in solo is the target or a half. Neighbours are joined straight.

    A crossing takes a value at which the rate is surely on each side, and its interval runs between those two.
    """
    found: list[Finding] = []
    rates = [each for each in findings if each.topic != "length" and is_number(each["at"][key])]
    rates.sort(key=lambda each: float(each["at"][key]))
    for topic, subject in dict.fromkeys((each.topic, each.subject) for each in rates):
        curve = [each for each in rates if (each.topic, each.subject) == (topic, subject)]
        xs, gaps = [float(each["at"][key]) for each in curve], [each.estimate - fair_line(each) for each in curve]
        sure = [at for at, each in enumerate(curve) if not each.low <= fair_line(each) <= each.high]
        for left, right in (pair for pair in pairwise(sure) if gaps[pair[0]] * gaps[pair[1]] < 0):
            passes = [
                xs[at] + (xs[at + 1] - xs[at]) * gaps[at] / (gaps[at] - gaps[at + 1])
                for at in range(left, right)
                if (gaps[at] > 0) != (gaps[at + 1] > 0)
            ]
            place = Estimate(passes[len(passes) // 2], xs[left], xs[right], curve[left].n)
            found.append(described("crossing", subject, place, of=topic, key=key))
    return found


def fair_line(rate: Finding) -> float:
    return float(rate.get("expected", 0.5))


def influences(
    steps: Sequence[Mapping[str, int]], rates: Mapping[tuple[str, str], Sequence[float]], tolerance: float
) -> Iterator[Finding]:
    """For each key, the rate that one step up moves most. Steps were drawn independently, so a slope is causal."""
    keys = sorted({key for step in steps for key in step})
    table = np.array(list(rates.values())).T
    table -= table.mean(axis=0)
    for key in keys:
        moved = np.array([step.get(key, 0) for step in steps], float)
        if np.count_nonzero(moved) < FEWEST_CHANGES or moved.std() == 0:
            continue
        moved -= moved.mean()
        slopes = moved @ table / (moved @ moved)
        errors = np.sqrt(((table - np.outer(moved, slopes)) ** 2).sum(axis=0) / (len(steps) - 2) / (moved @ moved))
        most = int(np.argmax(abs(slopes) / np.maximum(errors, 1e-12)))
        slope, half = (
            float(slopes[most]),
            float(stdtrit(len(steps) - 2, 1 - ALPHA / (2 * len(keys) * len(rates))) * errors[most]),
        )
        topic, subject = list(rates)[most]
        difference = Estimate(slope, slope - half, slope + half, len(steps))
        yield changed("influence", key, difference, tolerance, of=topic, on=subject, sure=abs(slope) > half)
