"""Pig: roll to add to the turn's total, lose it on a 1, or hold to bank it. Solved, so it calibrates simlab."""

from simlab.games.pig import components, state
from simlab.kit import Game, Source

GAME = Game(
    name="pig",
    title="Pig",
    credit="Traditional",
    rules_version=1,
    players=range(2, 3),
    default_players=2,
    schema=components.SCHEMA,
    state=state.STATE,
    build=components.build,
    chance=(Source("die", "dice"),),
    score_sources=("banked",),
    endings=("goal",),
    counters=("busts",),
    dice=components.dice,
)
