"""Checks that a game's rules heed `barred` and `granted`. If they do not, `impact` finds every card worth nothing."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import numpy as np

from simlab.bots.loading import load_strategy
from simlab.engine.game import Card
from simlab.engine.records import TAKEN, USED
from simlab.engine.setup import Setup
from simlab.engine.table import Batch, Conditions, GameTable
from simlab.engine.tracebacks import line_with
from simlab.errors import Failure

GAMES = (24, 600)
"""A few usually show a difference. Only where they do not are the many played."""


def check_bans(setup: Setup, barred: Iterable[Card], granted: Iterable[Card]) -> None:
    """A ban must change the games in which the seat had the card, and a grant must change some game."""
    if setup.game.rulebook and not setup.game.rulebook.outline.by_hand:  # the kit sees to both
        return
    play = cache(partial(_played, setup, load_strategy("random", setup)))
    sources = setup.game.sources
    for card in barred:
        if _ban_is_ignored(play, card):
            raise Failure(
                f"{line_with(sources, 'def legal_moves')}: A seat that is barred from {card.name!r} has it all the "
                "same, so `impact` would be wrong. A seat may not take the card in `state.barred[seat]` or, where it "
                "comes unasked, use it."
            )
    for card in granted:
        if card.grantable and all(
            _same(play(n, Conditions()), play(n, Conditions(granted=card.number))) for n in GAMES
        ):
            raise Failure(
                f"{line_with(sources, 'def setup')}: Granting {card.name!r} changes nothing, so `impact` would find it "
                "worthless. Start each seat with the card in `state.granted[seat]`, or give the Card `grantable=False`."
            )


def _played(setup: Setup, strategy: Any, games: int, conditions: Conditions) -> Batch:
    return GameTable(setup, [strategy], conditions=conditions).play(range(games))


def _ban_is_ignored(play: Any, card: Card) -> bool:
    for games in GAMES:
        free, banned = play(games, Conditions()), play(games, Conditions(barred=card.number))
        rows, seats = np.nonzero(banned.states["barred"] == card.number)
        had, has = (each.states["log"]["cards"][rows, card.number, seats].sum(axis=0) for each in (free, banned))
        is_disarmed = not has[USED] and (had[USED] or has[TAKEN] < had[TAKEN])
        if not _same(free, banned) and (not has[TAKEN] or is_disarmed):
            return False
    # A card that no seat ever gets needs no ban. A game that logs no card leaves that in doubt.
    return bool(has[TAKEN] or has[USED] or not free.states["log"]["cards"].any())


def _same(one: Batch, other: Batch) -> bool:
    fields = [name for name in one.states.dtype.names if name not in ("barred", "granted")]
    same_states = all(np.array_equal(one.states[name], other.states[name]) for name in fields)
    return same_states and np.array_equal(one.matches["scores"], other.matches["scores"])
