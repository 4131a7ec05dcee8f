"""How much more one strategy wins than another would in its place, on seeds that no training or run uses."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simlab.bots.executor import Executor
from simlab.engine.deals import Deals, Ids
from simlab.engine.records import NONE
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.engine.table import Batch, GameTable

CHECKING_SEEDS = 3 << 61
"""Added to a seed, so that a check and a run of an ordinary seed never meet the same games."""
TASKS = 8
Array = NDArray[np.float64]


@dataclass(frozen=True)
class OneAgainstAll(Deals):
    """The first strategy takes each side of a deal in turn, and the second fills the rest. A lone side, each plays."""

    sides: int = 0
    """By default each seat is one."""

    @property
    def games_per_deal(self) -> int:
        return max(self.sides or self.players, 2)

    def side_of(self, game_ids: Ids) -> Ids:
        return game_ids % self.games_per_deal

    def strategies_of(self, game_ids: Ids) -> Ids:
        sides = np.arange(self.players) % (self.sides or self.players)
        return (sides != self.side_of(game_ids)[:, None]).astype(np.int64)


class Role(NamedTuple):
    """The side that a challenger takes: this one, that of this character, or with neither each in turn."""

    side: int = NONE
    character: int = NONE


@dataclass(frozen=True)
class InRole(OneAgainstAll):
    """Each deal is played once, as a table of one strategy plays it, so the two can be set side by side."""

    role: Role = Role()  # noqa: RUF009 (a tuple)

    @property
    def games_per_deal(self) -> int:
        return 1

    def side_of(self, game_ids: Ids) -> Ids:
        if self.role.character != NONE:
            is_own = self.characters_of(game_ids) == self.role.character
            return np.where(is_own.any(axis=1), is_own.argmax(axis=1) % self.sides, NONE)
        if self.role.side != NONE:
            return np.full(len(game_ids), self.role.side)
        return self.treated_seats(game_ids, self.fair_treatment) % self.sides


def in_role(setup: Setup, role: Role) -> InRole:
    return InRole(setup.players, 2, tuple(range(len(setup.characters))), sides=setup.sides, role=role)


class Gains(NamedTuple):
    """For each deal, what a seat gains by playing one strategy at a table of another."""

    wins: Array
    points: Array


def leads_of(batch: Batch, players: int, sides: int = 0) -> Array:
    """By game and seat: its side's victory points for each seat, over the rivals' mean or over the game's."""
    scores, sides = batch.matches["scores"], sides or players
    totals = scores["points"][:, :players].sum(axis=2, dtype=float)
    totals = np.column_stack([totals[:, side::sides].mean(axis=1) for side in range(sides)])
    if sides == 1:
        leads = totals - scores["bot"][:, None]
    else:
        leads = (sides * totals - totals.sum(axis=1, keepdims=True)) / (sides - 1)
    return np.asarray(leads[:, np.arange(players) % sides])


def gains_in(batch: Batch, players: int, sides: int = 0) -> Gains:
    """Of whole deals of `OneAgainstAll`."""
    sides = sides or players

    def gained(by_seat: Array) -> Array:
        by_deal = by_seat[:, :sides].reshape(-1, max(sides, 2), sides)
        if sides == 1:
            return np.asarray(by_deal[:, 0, 0] - by_deal[:, 1, 0])
        return np.asarray(by_deal.diagonal(axis1=1, axis2=2).mean(axis=1) - by_deal.mean(axis=(1, 2)))

    return Gains(gained(batch.matches["win"]), gained(leads_of(batch, players, sides)))


def gains(setup: Setup, one: Strategy, other: Strategy, games: int, seed: int, executor: Executor) -> Gains:
    deals = OneAgainstAll(setup.players, 2, tuple(range(len(setup.characters))), sides=setup.sides)
    return _played(setup, [one, other], deals, games, seed, executor, gains_in)


def results(setup: Setup, one: Strategy, other: Strategy, role: Role, games: int, seed: int, on: Executor) -> Gains:
    """Every seat's win and lead, by game, with `one` in a role at a table of `other`."""

    def read(batch: Batch, players: int, sides: int) -> Gains:
        return Gains(batch.matches["win"][:, :players], leads_of(batch, players, sides))

    return _played(setup, [one, other], in_role(setup, role), games, seed, on, read)


def _played(
    setup: Setup,
    seated: list[Strategy],
    deals: OneAgainstAll,
    games: int,
    seed: int,
    executor: Executor,
    read: Callable[[Batch, int, int], Gains],
) -> Gains:
    def play(deal_ids: Ids, flag: Any) -> Gains:
        ids = (deal_ids[:, None] * deals.games_per_deal + np.arange(deals.games_per_deal)).ravel()
        table = GameTable(setup, seated, (seed + CHECKING_SEEDS) % 2**63, deals, stop_flag=flag)
        found = read(table.play(ids), setup.players, deals.sides)
        executor.watcher.played(len(ids))
        return found

    count = max(games // deals.games_per_deal, TASKS)
    executor.watcher.expect(count * deals.games_per_deal)
    parts = executor.each(partial(play, ids) for ids in np.array_split(np.arange(count), TASKS))
    return Gains(*map(np.concatenate, zip(*parts, strict=True)))
