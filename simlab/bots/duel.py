"""How much more one strategy wins than another would in its place, on seeds that no training or run uses."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simlab.bots.crew import Crew
from simlab.engine.deals import Deals, Ids
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.engine.table import GameTable

TRAINING_SEEDS, CHECKING_SEEDS = 1 << 62, 3 << 61
"""Added to a seed, so that training, its check and a run of an ordinary seed never meet the same games."""
TASKS = 16


@dataclass(frozen=True)
class OneAgainstAll(Deals):
    """The first strategy takes each seat of a deal in turn, and the second fills the rest. In solo each plays it."""

    @property
    def games_per_deal(self) -> int:
        return max(self.players, 2)

    def strategies_of(self, game_ids: Ids) -> Ids:
        return (np.arange(self.players) != (game_ids % self.games_per_deal)[:, None]).astype(np.int64)


def gains(setup: Setup, one: Strategy, other: Strategy, games: int, seed: int, crew: Crew) -> NDArray[np.float64]:
    """For each deal, the share of wins that a seat gains by playing `one` at a table of `other`."""
    deals = OneAgainstAll(setup.players, 2, tuple(range(len(setup.characters))))

    def play(deal_ids: Ids, flag: Any) -> NDArray[np.float64]:
        ids = (deal_ids[:, None] * deals.games_per_deal + np.arange(deals.games_per_deal)).ravel()
        matches = (
            GameTable(setup, [one, other], (seed + CHECKING_SEEDS) % 2**63, deals, stop_flag=flag).play(ids).matches
        )
        wins = matches["win"][:, : setup.players].reshape(len(deal_ids), -1, setup.players)
        if setup.players == 1:
            return np.asarray(wins[:, 0, 0] - wins[:, 1, 0])
        return np.asarray(wins.diagonal(axis1=1, axis2=2).mean(axis=1) - 1 / setup.players)

    count = max(games // deals.games_per_deal, TASKS)
    return np.concatenate(crew.each(partial(play, ids) for ids in np.array_split(np.arange(count), TASKS)))
