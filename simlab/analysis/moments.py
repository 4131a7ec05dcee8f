"""Means and their intervals, from sums that can be gathered a slice of a run at a time.

Every figure is a ratio of two sums, `y / n`. Games that replay one deal are one observation, so the variance comes
from each deal's own sums. The same holds for a difference of two such ratios on shared deals.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.special import betaincinv, ndtri, stdtrit

from simlab.analysis.deal_sums import Key as Key
from simlab.analysis.deal_sums import deal_sums
from simlab.analysis.findings import Estimate
from simlab.runs.stored import StoredRun

ALPHA = 0.05
LUCK_PRIOR, FEWEST_FOR_LUCK = 3, 30
"""As how many figures the guess of no luck counts, and the rows that a figure needs to count."""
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
    luck: float = 1.0
    """How many times the deals' own variance that of a difference is, with the luck of training counted in."""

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
        half = self._reach(family, self.luck * self._variance([-1, 1]), oddity, fewest)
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
    return _gathered(([_read(rows(run, games), by)] for games in run.slices(table, together)), by, run.looks)


def paired_moments(
    first: StoredRun, second: StoredRun, table: str, rows: Rows, by: Sequence[str] = ()
) -> dict[Key, Moments]:
    """Two runs, deal by deal. With different seeds or seatings they share no deal, and nothing is saved."""
    shared = first.shares_deals(second)
    size = math.lcm(first.facts["games_per_deal"], second.facts["games_per_deal"])

    members = first.facts.get("members", 0) * (shared and first.facts.get("members") == second.facts.get("members"))
    whose = {"member": member(max(first.wanted, second.wanted), members)} if members else {}

    def arms(games: range) -> list[pl.DataFrame]:
        one, other = (_read(rows(run, games), by).with_columns(**whose) for run in (first, second))
        after = pl.col("deal_id") - pl.col("deal_id").min() + one["deal_id"].to_numpy().max(initial=0) + 1
        return [one, other if shared else other.with_columns(deal_id=after)]

    longer = max(first, second, key=lambda run: run.extent(table))
    found = _gathered(map(arms, longer.slices(table, size)), [*by, *whose], first.looks, whole=not members)
    return _over_members(found) if members else found


def member(deals: int, members: int) -> pl.Expr:
    """Which member of a panel played a row's deal, as `simlab.bots.network.member_of` has it."""
    places = [members**power for power in range(deals.bit_length()) if members**power <= deals]
    return pl.sum_horizontal(pl.col("deal_id").cast(pl.Int64) // place for place in places or [1]) % members


def _over_members(found: Mapping[Key, Moments]) -> dict[Key, Moments]:
    """Each member was trained on games of its own. Where they find unlike differences, that is the luck of training.

    Two members show it poorly for one figure, so it is pooled over the groups, and drawn toward none.
    """
    groups: dict[Key, list[Moments]] = {}
    for key, each in found.items():
        groups.setdefault(key[:-1], []).append(each)
    ratios = []
    for own in groups.values():
        if len(own) > 1 and all((each.sums[1::2] >= FEWEST_FOR_LUCK).all() for each in own):
            expected = np.mean([each._variance([-1, 1]) for each in own])
            ratios += [np.var([each.difference().value for each in own], ddof=1) / expected] if expected else []
    luck = max(float(sum(ratios) + LUCK_PRIOR) / (len(ratios) + LUCK_PRIOR), 1.0)
    summed = {
        key: [sum(vars(each)[name] for each in own) for name in ("deals", "sums", "products")]
        for key, own in groups.items()
    }
    looks = max((each.looks for each in found.values()), default=1)
    return {key: Moments(*sums, looks, luck) for key, sums in summed.items() if (sums[1][1::2] > 0).all()}  # type: ignore[index,call-arg]


def split_moments(
    run: StoredRun, table: str, rows: Rows, second: pl.Expr, by: Sequence[str] = ()
) -> dict[Key, Moments]:
    """Two arms within one run: the rows where `second` holds, beside the others. Each has a weight `n`."""

    def arms(games: range) -> list[pl.DataFrame]:
        both = rows(run, games).select("deal_id", *by, y=pl.col("y") * pl.col("n"), n="n", second=second).collect()
        return [both.filter(~pl.col("second")), both.filter("second")]

    return _gathered(map(arms, run.slices(table)), by, run.looks)


def histogram(run: StoredRun, table: str, rows: Rows) -> dict[Any, int]:
    """How often `y` has each value, in order."""
    counts = Counter[Any]()
    for games in run.slices(table):
        counts.update(dict(rows(run, games).group_by("y").len().collect().iter_rows()))
    return dict(sorted(counts.items()))


def counted_moments(run: StoredRun, table: str, rows: Rows, counts: Mapping[Any, int]) -> Moments:
    """Of rows whose histogram is known. Where each is a deal of its own, that spares reading them again."""
    if run.facts["games_per_deal"] > 1 or (table == "players" and run.players > 1):
        return moments(run, table, rows)[()]
    values, times = np.array([list(counts), [1] * len(counts)], float), np.array(list(counts.values()))
    return Moments(int(times.sum()), values @ times, (values * times) @ values.T, run.looks)


def in_order(found: Mapping[Key, Moments], names: Iterable[Any]) -> list[tuple[Any, Moments]]:
    """The groups of a single column, in the order of `names`."""
    return [(name, found[name,]) for name in names if (name,) in found]


def _read(rows: pl.LazyFrame, by: Sequence[str]) -> pl.DataFrame:
    return rows.select("deal_id", *by, pl.selectors.by_name("y", "n", require_all=False)).collect()


def _gathered(
    slices: Iterable[Sequence[pl.DataFrame]], by: Sequence[str], looks: int, whole: bool = True
) -> dict[Key, Moments]:
    """Each slice has a frame an arm. With `whole`, a group counts only if every arm has some of it."""
    totals: dict[Key, list[Any]] = {}
    for arms in slices:
        for key, sums in deal_sums(arms, by):
            found = np.count_nonzero(sums[1::2].any(axis=0)), sums.sum(axis=1), np.einsum("id,jd->ij", sums, sums)
            totals[key] = [old + new for old, new in zip(totals.get(key, (0, 0, 0)), found, strict=True)]
    return {
        key: Moments(int(deals), sums, products, looks)
        for key, (deals, sums, products) in sorted(totals.items())
        if not whole or (sums[1::2] > 0).all()
    }
