"""Solo levels across a ladder of skill, and what the easier and harder options do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from simlab.analysis import balance
from simlab.analysis.findings import Estimate, Finding, changed, described
from simlab.analysis.moments import moments, paired_moments
from simlab.runs.stored import StoredRun

DIAL_STEPS = 25


@dataclass(frozen=True)
class Rescored(StoredRun):
    """A solo run's games and players, as they would read with a score to beat that is `raised`."""

    raised: int

    def table(self, name: str, games: range | None = None) -> pl.LazyFrame:
        rows = super().table(name, games)
        if name == "games":
            return rows.with_columns(pl.col("bot_score") + self.raised)
        assert name == "players"
        rows = balance.with_margins(rows, self, games)
        won = _wins(pl.col("y"))
        return rows.with_columns(win=won.cast(pl.Float64), rank=2 - won.cast(pl.Int8)).drop("y", "edge", "bot_score")


def rescored(run: StoredRun, level: str, dial: int, target: float | None) -> StoredRun:
    manifest = run.manifest.copy()
    manifest["difficulty"], manifest["facts"] = level, run.facts | {"dial": dial, "target": target}
    return Rescored(run.path, manifest, run.parts, run.damaged, run.wanted, dial - run.facts["dial"])


def _wins(margin: pl.Expr) -> pl.Expr:
    return (margin > 0) | ((margin == 0) & (pl.col("edge") > 0))


def curves(runs: Mapping[tuple[str, str], StoredRun], judged_at: str, tolerance: float) -> Iterator[Finding]:
    """`runs` is by level and strategy. A level's target is for a player as good as `judged_at`."""
    levels = len({level for level, _ in runs})
    for (level, strategy), run in runs.items():
        overall = balance.solo_result(run, tolerance, len(runs))
        yield overall if strategy == judged_at else described("difficulty", level, overall.figure, strategy=strategy)
        for finding in balance.win_rates(run, tolerance, levels):
            yield finding.noting(level=level, strategy=strategy)
        yield balance.solo_margin(run).noting(strategy=strategy)
        if strategy == judged_at and not isinstance(run, Rescored):
            yield from (each.noting(against=strategy) for each in balance.bot_sources(run))


def level_gaps(runs: Mapping[tuple[str, str], StoredRun], levels: list[str], tolerance: float) -> Iterator[Finding]:
    """Each level's win rate less that of the easier one before it, on the same deals."""
    strategies, steps = list(dict.fromkeys(strategy for _, strategy in runs)), list(pairwise(levels))
    for easier, harder in steps:
        for strategy in strategies:
            pair = paired_moments(runs[easier, strategy], runs[harder, strategy], "players", balance.side_wins)[()]
            gap = pair.difference(len(steps) * len(strategies))
            yield changed(
                "level_gap", harder, gap, tolerance, easier=easier, strategy=strategy, flag=_flag(gap, tolerance)
            )


def _flag(gap: Estimate, tolerance: float) -> str | None:
    """None for a level that is surely harder than the one before. To overlap, the step must surely be small."""
    if gap.low > 0:
        return "swapped"
    if gap.low >= -tolerance:
        return "overlaps"
    return None if gap.high < 0 else "undecided"


def option_effects(
    base: StoredRun, options: Mapping[tuple[str, str], StoredRun], tolerance: float
) -> Iterator[Finding]:
    """`options` is by name and by what the option is meant to be: easier or harder."""
    for (name, meant), run in options.items():
        wins = paired_moments(base, run, "players", balance.side_wins)[()].difference(len(options))
        points = paired_moments(base, run, "players", balance.margins)[()].difference(len(options), of_rates=False)
        backwards = wins.high < 0 if meant == "easier" else wins.low > 0
        where = {"level": base.manifest["difficulty"], "strategy": base.manifest["strategies"][0]["name"]}
        yield changed("option", name, wins, tolerance, **where, meant=meant, backwards=backwards, margin=points.value)


def card_effects(base: StoredRun, without: Mapping[str, StoredRun], tolerance: float) -> Iterator[Finding]:
    """What it does to the win rate to take one of the solo opponent's cards away."""
    for name, run in without.items():
        wins = paired_moments(base, run, "players", balance.side_wins)[()].difference(len(without))
        yield changed("bot_card", name, wins, tolerance, level=base.manifest["difficulty"])


def dial_curve(run: StoredRun, levels: list[int]) -> Iterator[Finding]:
    """The win rate at each value of the number that levels add to the score to beat, from the margins of one run."""
    beyond = max((max(levels) - min(levels)) // 2, 10)
    low, high = min(levels) - beyond, max(levels) + beyond
    values = range(low, high + 1, max((high - low) // DIAL_STEPS, 1))

    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        every = (
            balance.margins(run, games).select("deal_id", "y", "edge").join(pl.LazyFrame({"dial": values}), how="cross")
        )
        return every.with_columns(y=_wins(pl.col("y") + run.facts["dial"] - pl.col("dial")))

    for (value,), wins in moments(run, "players", rows, ["dial"]).items():
        yield described("dial", value, wins.rate(len(values)), strategy=run.manifest["strategies"][0]["name"])
