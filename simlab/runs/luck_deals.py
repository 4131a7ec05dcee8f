"""Deals for measuring luck, in groups that share one kind of chance, or all of the table's, and nothing else."""

from dataclasses import dataclass

import numpy as np

from simlab.engine.deals import Deals, Ids
from simlab.engine.game import Game
from simlab.engine.records import MAX_CHANCE_SOURCES
from simlab.engine.table import Conditions

ALL_SOURCES = (1 << MAX_CHANCE_SOURCES) - 1
_ODD = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class _HeldDeals(Deals):
    """Who sits where is part of the setup. It is held with that, and otherwise drawn, since turns would be no draw."""

    cast_held_for: int = 1

    def characters_of(self, game_ids: Ids) -> Ids:
        bits = (self.deal_ids(game_ids) // self.cast_held_for + 1).astype(np.uint64) * _ODD
        for shift in (32, 29):
            bits = (bits ^ bits >> np.uint64(shift)) * _ODD
        return super().characters_of((bits >> np.uint64(24)).astype(np.int64) * self.games_per_deal)


def sources_of(game: Game, kind: str) -> int:
    """As a mask."""
    return sum(1 << index for index, source in enumerate(game.chance) if source.kind == kind)


def deals_under(deals: Deals, conditions: Conditions, game: Game) -> Deals:
    if conditions.held_for == 1:
        return deals
    shape = (deals.players, deals.strategies, deals.characters, deals.fixed_seats, deals.fixed_characters)
    return _HeldDeals(
        *shape, conditions.held_for if conditions.held_sources in (sources_of(game, "setup"), ALL_SOURCES) else 1
    )
