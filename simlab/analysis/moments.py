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
from scipy.special import ndtri, stdtrit

from simlab.analysis.findings import Estimate
from simlab.runs.stored import Run

ALPHA = 0.05
Key = tuple[Any, ...]
Rows = Callable[[Run, range], pl.LazyFrame]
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
        variance = self._variance([1])
        trials = self.mean * (1 - self.mean) / variance if variance > 1e-18 else self.deals
        return min(max(trials, self.deals), max(self.count, self.deals))

    def rate(self, family: float = 1) -> Estimate:
        """Wilson's interval, with the variance that the deals show. It holds for all of a family at once."""
        z, variance, trials = normal_quantile(family * self.looks), self._variance([1]), self.trials
        shrink = 1 + z * z / trials
        centre = (self.mean + z * z / (2 * trials)) / shrink
        half = z * math.sqrt(variance + (z / (2 * trials)) ** 2) / shrink
        return Estimate(
            self.mean, min(max(centre - half, 0.0), self.mean), max(min(centre + half, 1.0), self.mean), self.count
        )

    def average(self, family: float = 1) -> Estimate:
        half = self._t(family) * math.sqrt(self._variance([1]))
        return Estimate(self.mean, self.mean - half, self.mean + half, self.count)

    def difference(self, family: float = 1, of_rates: bool = True) -> Estimate:
        """The second arm less the first. Arms that never disagreed still might, about once in so many deals."""
        value, spread = float(self.sums[2] / self.sums[3]) - self.mean, self._t(family)
        fewest = min(self.deals, self.sums[1], self.sums[3])
        half = spread * math.sqrt(self._variance([-1, 1]) + (normal_quantile(family * self.looks) / fewest) ** 2)
        low, high = (max(value - half, -1.0), min(value + half, 1.0)) if of_rates else (value - half, value + half)
        return Estimate(value, low, high, round(min(self.sums[1], self.sums[3])))

    @property
    def variance_saved(self) -> float:
        """The share of a difference's variance that pairing the arms took away."""
        apart = self._variance([1, 0]) + self._variance([0, 1])
        return 1 - self._variance([-1, 1]) / apart if apart else 0.0

    def _variance(self, signs: Sequence[int]) -> float:
        totals, counts = self.sums[0::2], self.sums[1::2]
        gradient = np.column_stack([signs / counts, -np.array(signs) * totals / counts**2]).ravel()
        return max(float(gradient @ self.products @ gradient), 0.0)

    def _t(self, family: float) -> float:
        freedom = max(self.deals - 1, 1)
        return float(stdtrit(freedom, 1 - ALPHA / (2 * family * self.looks))) * math.sqrt(self.deals / freedom)


def normal_quantile(family: float) -> float:
    """Bonferroni's correction: each of a family's intervals gets an equal share of the 5%."""
    return float(ndtri(1 - ALPHA / (2 * family)))


def rows_of(table: str, y: pl.Expr | str, n: pl.Expr | None = None) -> Rows:
    weight = {} if n is None else {"n": n}
    return lambda run, games: run.table(table, games).with_columns(y=y, **weight)


def moments(run: Run, table: str, rows: Rows, by: Sequence[str] = (), together: int = 1) -> dict[Key, Moments]:
    """No slice parts a group of `together` games."""
    slices = (_by_deal(rows(run, games), by) for games in run.slices(table, together))
    return _gathered(slices, by, ("y", "n"), run.looks)


def paired_moments(first: Run, second: Run, table: str, rows: Rows, by: Sequence[str] = ()) -> dict[Key, Moments]:
    """Two runs, deal by deal. With different seeds or seatings they share no deal, and nothing is saved."""
    shared = first.shares_deals(second)
    size = math.lcm(first.facts["games_per_deal"], second.facts["games_per_deal"])

    def joined(games: range) -> pl.LazyFrame:
        other = _by_deal(rows(second, games), by).rename({"y": "y2", "n": "n2"})
        other = other if shared else other.with_columns(deal_id=-1 - pl.col("deal_id"))
        return _by_deal(rows(first, games), by).join(other, ["deal_id", *by], "full", coalesce=True).fill_null(0.0)

    longer = max(first, second, key=lambda run: run.extent(table))
    found = _gathered(map(joined, longer.slices(table, size)), by, ("y", "n", "y2", "n2"), first.looks)
    return {key: each for key, each in found.items() if each.sums[3] > 0}


def split_moments(run: Run, table: str, rows: Rows, second: pl.Expr, by: Sequence[str] = ()) -> dict[Key, Moments]:
    """Two arms within one run: the rows where `second` holds, beside the others."""

    def arms(games: range) -> pl.LazyFrame:
        y, arm = pl.col("y").cast(pl.Float64), second.cast(pl.Float64)
        sums = {"y": (y * (1 - arm)).sum(), "n": (1 - arm).sum(), "y2": (y * arm).sum(), "n2": arm.sum()}
        return rows(run, games).group_by("deal_id", *by).agg(**sums)

    found = _gathered(map(arms, run.slices(table)), by, ("y", "n", "y2", "n2"), run.looks)
    return {key: each for key, each in found.items() if each.sums[3] > 0}


def histogram(run: Run, table: str, rows: Rows) -> dict[int, int]:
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
