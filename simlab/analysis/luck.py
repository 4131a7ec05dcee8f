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
from simlab.runs.stored import StoredRun

REMAINDER = "remainder"
ALL, TOGETHER, PLAY = "all", "together", "play"


def luck(runs: Mapping[str, StoredRun]) -> Iterator[Finding]:
    """`runs` is by the kind of chance that each holds still, or ALL. An outcome that never varies has no shares.

    The remainder, which no one kind explains, is what the kinds do together and what the players' choices do.
    """
    family = len(runs) + len((REMAINDER, TOGETHER))
    shares = {kind: share for kind, run in runs.items() if (share := _share(run, family))}
    if ALL not in shares:
        return
    whole, one, players = shares.pop(ALL), Estimate(1.0, 1.0, 1.0, 0), runs[ALL].players
    topics = {
        "luck": shares | {REMAINDER: _less(one, *shares.values())},
        "luck_total": {ALL: whole, TOGETHER: _less(whole, *shares.values()), PLAY: _less(one, whole)},
    }
    for topic, found in topics.items():
        yield from (described(topic, subject, _clipped(share), players=players) for subject, share in found.items())


def of_one_kind(kind: str, run: StoredRun) -> Iterator[Finding]:
    if share := _share(run, 1):
        yield described("luck", kind, _clipped(share), players=run.players)


def _clipped(share: Estimate) -> Estimate:
    value, low, high = (min(max(figure, 0.0), 1.0) for figure in share[:3])
    return Estimate(value, low, high, share.n)


def _less(whole: Estimate, *parts: Estimate) -> Estimate:
    """Each was measured on seeds of its own, so their errors are independent."""
    rest = whole.value - sum(part.value for part in parts)
    reach = math.hypot(*(each.high - each.value for each in (whole, *parts)))
    return Estimate(rest, rest - reach, rest + reach, sum(each.n for each in (whole, *parts)))


def _share(run: StoredRun, family: int) -> Estimate | None:
    size = run.manifest["terms"]["held_for"]
    means = {seat: wins.mean for (seat,), wins in moments(run, "players", WINS, ["seat"]).items()}

    def groups(run: StoredRun, games: range) -> pl.LazyFrame:
        """For each group and seat, as `y` the mean product over pairs of games, and as `n` the mean square."""
        off = pl.col("win") - pl.col("seat").replace_strict(means, return_dtype=pl.Float64)
        rows = run.table("players", games).select("seat", off=off, deal_id=pl.col("deal_id") // size)
        total, squares = pl.col("off").sum(), (pl.col("off") ** 2).sum()
        sums = {"y": (total**2 - squares) / (size * (size - 1)), "n": squares / size, "games": pl.len()}
        return rows.group_by("deal_id", "seat").agg(**sums).filter(games=size)

    found = moments(run, "players", groups, together=size)
    return found[()].average(family)._replace(n=run.played) if found and found[()].sums[1] > 1e-9 else None
