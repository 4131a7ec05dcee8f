"""How much of the outcome is luck, and of which kind.

Two games that share one kind of chance and nothing else have outcomes whose covariance is the variance which that
kind explains by itself. A game is never paired with itself, so its own noise adds nothing to the estimate.
"""

import math
from collections.abc import Iterator, Mapping

import polars as pl

from simlab.analysis.balance import WINS
from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.moments import moments
from simlab.runs.stored import Run

REMAINDER = "remainder"


def luck(runs: Mapping[str, Run]) -> Iterator[Finding]:
    """`runs` is by the kind of chance that each holds still. An outcome that never varies has no shares."""
    shares = {kind: share for kind, run in runs.items() if (share := _share(run, len(runs) + 1))}
    if not shares:
        return
    rest = 1 - sum(share.value for share in shares.values())
    reach = math.hypot(*(share.high - share.value for share in shares.values()))
    shares[REMAINDER] = Estimate(rest, rest - reach, rest + reach, sum(share.n for share in shares.values()))
    for kind, (*figures, games) in shares.items():
        value, low, high = (min(max(figure, 0.0), 1.0) for figure in figures)
        yield described("luck", kind, Estimate(value, low, high, games), players=next(iter(runs.values())).players)


def _share(run: Run, family: int) -> Estimate | None:
    size = run.manifest["terms"]["held_for"]
    means = {seat: wins.mean for (seat,), wins in moments(run, "players", WINS, ["seat"]).items()}

    def groups(run: Run, games: range) -> pl.LazyFrame:
        """For each group and seat, as `y` the mean product over pairs of games, and as `n` the mean square."""
        off = pl.col("win") - pl.col("seat").replace_strict(means, return_dtype=pl.Float64)
        rows = run.table("players", games).select("seat", off=off, deal_id=pl.col("deal_id") // size)
        total, squares = pl.col("off").sum(), (pl.col("off") ** 2).sum()
        sums = {"y": (total**2 - squares) / (size * (size - 1)), "n": squares / size, "games": pl.len()}
        return rows.group_by("deal_id", "seat").agg(**sums).filter(games=size)

    found = moments(run, "players", groups, together=size)
    return found[()].average(family)._replace(n=run.played) if found and found[()].sums[1] > 1e-9 else None
