"""How much more one strategy wins than another would in its place, on seeds that no training or run uses."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simlab.bots.executor import Executor
from simlab.engine.deals import Deals, Ids
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.engine.table import Batch, GameTable

CHECKING_SEEDS = 3 << 61
"""Added to a seed, so that a check and a run of an ordinary seed never meet the same games."""
TASKS = 8
Array = NDArray[np.float64]


@dataclass(frozen=True)
class OneAgainstAll(Deals):
    """The first strategy takes each seat of a deal in turn, and the second fills the rest. In solo each plays it."""

    @property
    def games_per_deal(self) -> int:
        return max(self.players, 2)

    def strategies_of(self, game_ids: Ids) -> Ids:
        return (np.arange(self.players) != (game_ids % self.games_per_deal)[:, None]).astype(np.int64)


class Gains(NamedTuple):
    """For each deal, what a seat gains by playing one strategy at a table of another."""

    wins: Array
    points: Array


def leads_of(batch: Batch, players: int) -> Array:
    """By game and seat: victory points over the rivals' mean, or over the solo opponent."""
    scores = batch.matches["scores"]
    totals = scores["points"][:, :players].sum(axis=2, dtype=float)
    if players == 1:
        return np.asarray(totals - scores["bot"][:, None])
    return np.asarray((players * totals - totals.sum(axis=1, keepdims=True)) / (players - 1))


def gains_in(batch: Batch, players: int) -> Gains:
    """Of whole deals of `OneAgainstAll`."""

    def gained(by_seat: Array) -> Array:
        by_deal = by_seat.reshape(-1, max(players, 2), players)
        if players == 1:
            return np.asarray(by_deal[:, 0, 0] - by_deal[:, 1, 0])
        return np.asarray(by_deal.diagonal(axis1=1, axis2=2).mean(axis=1) - by_deal.mean(axis=(1, 2)))

    return Gains(gained(batch.matches["win"][:, :players]), gained(leads_of(batch, players)))


def gains(setup: Setup, one: Strategy, other: Strategy, games: int, seed: int, executor: Executor) -> Gains:
    deals = OneAgainstAll(setup.players, 2, tuple(range(len(setup.characters))))

    def play(deal_ids: Ids, flag: Any) -> Gains:
        ids = (deal_ids[:, None] * deals.games_per_deal + np.arange(deals.games_per_deal)).ravel()
        table = GameTable(setup, [one, other], (seed + CHECKING_SEEDS) % 2**63, deals, stop_flag=flag)
        found = gains_in(table.play(ids), setup.players)
        executor.watcher.played(len(ids))
        return found

    count = max(games // deals.games_per_deal, TASKS)
    executor.watcher.expect(count * deals.games_per_deal)
    parts = executor.each(partial(play, ids) for ids in np.array_split(np.arange(count), TASKS))
    return Gains(*map(np.concatenate, zip(*parts, strict=True)))
