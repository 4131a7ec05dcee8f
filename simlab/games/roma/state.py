"""What a compiled strategy for Roma is written with."""

from simlab.games.roma import GAME

State, Components = GAME.rulebook.records
