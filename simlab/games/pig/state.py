"""What a compiled strategy for Pig is written with."""

from simlab.games.pig import GAME, MAX_GOAL, SIDES

__all__ = ["HOLD", "MAX_GOAL", "ROLL", "SIDES", "Components", "State"]

ROLL, HOLD = range(2)
State, Components = GAME.rulebook.records
