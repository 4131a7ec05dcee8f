"""Means and their intervals, from sums that can be gathered a slice of a run at a time.

Every figure is a ratio of two sums, `y / n`. Games that replay one deal are one observation, so the variance comes
from each deal's own sums. The same holds for a difference of two such ratios on shared deals.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import polars as pl
from scipy.special import betaincinv, ndtri, stdtrit

from simlab.analysis.findings import Estimate
from simlab.runs.stored import StoredRun

ALPHA = 0.05
Key = tuple[Any, ...]
Rows = Callable[[StoredRun, range], pl.LazyFrame]
"""A slice of a run as rows with `deal_id`, the columns to group by, `y`, and perhaps a weight `n`."""


@dataclass(frozen=True)
class Moments:
    """Over deals: the sums of (y, n), or of (y, n, y2, n2) for two arms, and the sums of their products."""

    deals: int
    sums: Any
    products: Any
    looks: int = 1
    """At how many counts of games the run might have stopped. Every interval pays for them."""

    @property
    def count(self) -> int:
        return round(self.sums[1])

    @property
    def mean(self) -> float:
        return float(self.sums[0] / self.sums[1])

    @property
    def trials(self) -> float:
        """How many independent wins and losses would be as precise: at worst the deals, at best every row."""
        return self._trials(self._variance([1]))

    def rate(self, family: float = 1) -> Estimate:
        """Wilson's interval, with the variance that the deals show. It holds for all of a family at once."""
        z, mean, seen = normal_quantile(family * self.looks), self.mean, self._variance([1])
        # Few deals tell their own variance badly, so it is widened as Student's is, up to that of all-or-nothing deals.
        variance = max(seen, min(seen * (self._t(family) / z) ** 2, mean * (1 - mean) / self.deals))
        trials = self._trials(variance)
        shrink = 1 + z * z / trials
        centre = (mean + z * z / (2 * trials)) / shrink
        half = z * math.sqrt(variance + (z / (2 * trials)) ** 2) / shrink
        # Wilson's bound is too near on the side of a handful of wins or losses. There the exact one-sided bound stands.
        least, most = (_exact_bound(share, trials, ALPHA / (family * self.looks)) for share in (mean, 1 - mean))
        return Estimate(mean, max(min(centre - half, least), 0.0), min(max(centre + half, 1 - most), 1.0), self.count)

    def average(self, family: float = 1) -> Estimate:
        half = self._reach(family, self._variance([1]), self._scatter([1]), self.deals)
        return Estimate(self.mean, self.mean - half, self.mean + half, self.count)

    def difference(self, family: float = 1, of_rates: bool = True) -> Estimate:
        """The second arm less the first."""
        value, fewest = float(self.sums[2] / self.sums[3]) - self.mean, min(self.deals, self.sums[1], self.sums[3])
        oddity = 1.0 if of_rates else self._scatter([1, 0])
        half = self._reach(family, self._variance([-1, 1]), oddity, fewest)
        most = 1.0 if of_rates else math.inf
        value, low, high = (min(max(each, -most), most) for each in (value, value - half, value + half))
        return Estimate(value, low, high, round(min(self.sums[1], self.sums[3])))

    @property
    def variance_saved(self) -> float:
        """The share of a difference's variance that pairing the arms took away."""
        apart = self._variance([1, 0]) + self._variance([0, 1])
        return max(1 - self._variance([-1, 1]) / apart, 0.0) if apart else 0.0

    def _trials(self, variance: float) -> float:
        trials = self.mean * (1 - self.mean) / variance if variance > 1e-18 else self.deals
        return min(max(trials, self.deals), max(self.count, self.deals))

    def _scatter(self, signs: Sequence[int]) -> float:
        """How far deals differ, and at least a whole number's step. One deal shows only the size of its figure."""
        return max(math.sqrt(self._variance(signs) * self.deals) if self.deals > 1 else abs(self.mean), 1.0)

    def _reach(self, family: float, variance: float, oddity: float, deals: float) -> float:
        """Deals that never differed still might, by `oddity`, about once in so many."""
        return self._t(family) * math.sqrt(variance + (normal_quantile(family * self.looks) * oddity / deals) ** 2)

    def _variance(self, signs: Sequence[int]) -> float:
        totals, counts = self.sums[0::2], self.sums[1::2]
        gradient = np.column_stack([signs / counts, -np.array(signs) * totals / counts**2]).ravel()
        return max(float(gradient @ self.products @ gradient), 0.0)

    def _t(self, family: float) -> float:
        return student_quantile(family * self.looks, self.deals)


def _exact_bound(share: float, trials: float, alpha: float) -> float:
    """Clopper and Pearson's lower bound."""
    return float(betaincinv(share * trials, (1 - share) * trials + 1, alpha)) if share > 1e-12 else 0.0


def normal_quantile(family: float) -> float:
    """Bonferroni's correction: each of a family's intervals gets an equal share of the 5%."""
    return float(ndtri(1 - ALPHA / (2 * family)))


def student_quantile(family: float, deals: int) -> float:
    """For an error that was worked out from so many deals' own sums."""
    freedom = max(deals - 1, 1)
    return float(stdtrit(freedom, 1 - ALPHA / (2 * family))) * math.sqrt(deals / freedom)


def moments_of(deals: Any, y: Any, n: Any) -> Moments:
    """Of arrays by game, for games that were never stored."""
    sums = np.array([np.bincount(deals, each) for each in (y, n)])
    return Moments(int(np.count_nonzero(sums[1])), sums.sum(axis=1), sums @ sums.T)


def rows_of(table: str, y: pl.Expr | str, n: pl.Expr | None = None) -> Rows:
    weight = {} if n is None else {"n": n}
    return lambda run, games: run.table(table, games).with_columns(y=y, **weight)


def moments(run: StoredRun, table: str, rows: Rows, by: Sequence[str] = (), together: int = 1) -> dict[Key, Moments]:
    """No slice parts a group of `together` games."""
    slices = (_by_deal(rows(run, games), by) for games in run.slices(table, together))
    return _gathered(slices, by, ("y", "n"), run.looks)


def paired_moments(
    first: StoredRun, second: StoredRun, table: str, rows: Rows, by: Sequence[str] = ()
) -> dict[Key, Moments]:
    """Two runs, deal by deal. With different seeds or seatings they share no deal, and nothing is saved."""
    shared = first.shares_deals(second)
    size = math.lcm(first.facts["games_per_deal"], second.facts["games_per_deal"])

    def joined(games: range) -> pl.LazyFrame:
        other = _by_deal(rows(second, games), by).rename({"y": "y2", "n": "n2"})
        other = other if shared else other.with_columns(deal_id=-1 - pl.col("deal_id"))
        both = _by_deal(rows(first, games), by).join(other, ["deal_id", *by], "full", coalesce=True)
        return both.with_columns(pl.col("y", "n", "y2", "n2").fill_null(0.0))

    longer = max(first, second, key=lambda run: run.extent(table))
    found = _gathered(map(joined, longer.slices(table, size)), by, ("y", "n", "y2", "n2"), first.looks)
    return {key: each for key, each in found.items() if each.sums[3] > 0}


def split_moments(
    run: StoredRun, table: str, rows: Rows, second: pl.Expr, by: Sequence[str] = ()
) -> dict[Key, Moments]:
    """Two arms within one run: the rows where `second` holds, beside the others. Each has a weight `n`."""

    def arms(games: range) -> pl.LazyFrame:
        y, one, two = pl.col("y"), pl.col("n") * ~second, pl.col("n") * second
        sums = {"y": (y * one).sum(), "n": one.sum(), "y2": (y * two).sum(), "n2": two.sum()}
        return rows(run, games).group_by("deal_id", *by).agg(**sums)

    found = _gathered(map(arms, run.slices(table)), by, ("y", "n", "y2", "n2"), run.looks)
    return {key: each for key, each in found.items() if each.sums[3] > 0}


def histogram(run: StoredRun, table: str, rows: Rows) -> dict[int, int]:
    """How often `y` has each whole value."""
    counts = pl.concat(rows(run, games).group_by("y").len().collect() for games in run.slices(table))
    return dict(counts.group_by("y").agg(pl.col("len").cast(pl.Int64).sum()).sort("y").iter_rows())


def in_order(found: Mapping[Key, Moments], names: Iterable[Any]) -> list[tuple[Any, Moments]]:
    """The groups of a single column, in the order of `names`."""
    return [(name, found[name,]) for name in names if (name,) in found]


def _by_deal(rows: pl.LazyFrame, by: Sequence[str]) -> pl.LazyFrame:
    weight = pl.col("n").sum() if "n" in rows.collect_schema() else pl.len()
    return rows.group_by("deal_id", *by).agg(y=pl.col("y").cast(pl.Float64).sum(), n=weight.cast(pl.Float64))


def _gathered(
    slices: Iterable[pl.LazyFrame], by: Sequence[str], columns: Sequence[str], looks: int
) -> dict[Key, Moments]:
    pairs = list(combinations_with_replacement(range(len(columns)), 2))
    sums = [
        (pl.sum_horizontal(columns[1::2]) > 0).sum().cast(pl.Float64).alias("deals"),
        *(pl.col(column).sum() for column in columns),
        *((pl.col(columns[i]) * pl.col(columns[j])).sum().alias(f"{i}*{j}") for i, j in pairs),
    ]
    totals: dict[Key, Any] = {}
    for deals in slices:
        for row in (deals.group_by(*by).agg(sums) if by else deals.select(sums)).collect().iter_rows():
            totals[row[: len(by)]] = totals.get(row[: len(by)], 0.0) + np.array(row[len(by) :])
    found = {}
    for key, total in sorted(totals.items()):
        products = np.zeros((len(columns), len(columns)))
        for (i, j), product in zip(pairs, total[1 + len(columns) :], strict=True):
            products[i, j] = products[j, i] = product
        if total[2] > 0:
            found[key] = Moments(int(total[0]), total[1 : 1 + len(columns)], products, looks)
    return found
