"""What differs between two runs, deal by deal where they share their seeds."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl
from scipy.special import stdtrit

from simlab.analysis import balance, cards
from simlab.analysis.findings import Estimate, Finding, changed
from simlab.analysis.moments import ALPHA, Key, Moments, paired_moments, rows_of
from simlab.runs.stored import Run

RATES = ("seat", "character", "strategy", "difficulty", "card")
MEANS = (("score", "player", "players", "score"), ("length", "rounds", "games", "rounds"))


def differences(base: Run, other: Run, tolerance: float, family: float = 1) -> Iterator[Finding]:
    """`other` less `base`. Scores and lengths count as the same within the tolerance's share of the base's mean."""
    if base.players == other.players == 1:
        found = paired_moments(base, other, "players", balance.WINS)[()]
        yield _finding("difficulty", base.manifest["difficulty"], found, family, tolerance)
    for column, values in balance.subjects(base).items():
        pairs = paired_moments(base, other, "players", balance.WINS, [column])
        for value in (value for value in values if (value,) in pairs):
            size = 1 if len(pairs) == 2 == base.players else len(pairs)
            yield _finding(column, value, pairs[value,], family * size, tolerance)
    for topic, subject, table, column in MEANS:
        found = paired_moments(base, other, table, rows_of(table, column))[()]
        yield _finding(topic, subject, found, family, tolerance * abs(found.mean), of_rates=False)
    if base.has("cards") and other.has("cards"):
        held: dict[Key, Moments] = paired_moments(base, other, "cards", cards.WINS_WITH, cards.CARD)
        for (kind, name), found in held.items():
            yield _finding("card", name, found, family * len(held), tolerance).noting(kind=kind, evidence="correlation")


def _finding(
    topic: str, subject: object, found: Moments, family: float, tolerance: float, of_rates: bool = True
) -> Finding:
    difference = found.difference(family, of_rates)
    levels = {"base": found.mean, "value": found.mean + difference.value}
    return changed(
        topic, subject, difference, tolerance, **levels, variance_saved=found.variance_saved, within=tolerance
    )


def as_identical(finding: Finding) -> Finding:
    """Two runs with the same settings are the same games, so there is no doubt about their difference."""
    return replace(finding, estimate=0.0, low=0.0, high=0.0, verdict="same")


def over_trainings(trials: Sequence[Sequence[Finding]]) -> Iterator[Finding]:
    """Each trial has its own bots and its own seeds, so the spread between trials holds both kinds of noise."""
    keyed = [{(each.topic, each.subject, each.get("kind")): each for each in trial} for trial in trials]
    for key, first in keyed[0].items():
        if not all(key in trial for trial in keyed):
            continue
        found, family = [trial[key] for trial in keyed], sum(each.topic == first.topic for each in trials[0])
        mean, count = statistics.fmean(each.estimate for each in found), len(found)
        between = stdtrit(count - 1, 1 - ALPHA / (2 * family)) * statistics.stdev(each.estimate for each in found)
        within = statistics.fmean((each.high - each.low) / 2 for each in found)
        half = float(max(between, within)) / math.sqrt(count)
        details = first.details | {
            name: statistics.fmean(each[name] for each in found) for name in ("base", "value", "variance_saved")
        }
        yield changed(
            first.topic,
            first.subject,
            Estimate(mean, mean - half, mean + half, sum(each.n for each in found)),
            first["within"],
            **details,
        )


def treated_wins(run: Run, games: range) -> pl.LazyFrame:
    """The one seat of each game that a ban or a grant falls on."""
    return run.table("players", games).filter("treated").with_columns(y="win")
