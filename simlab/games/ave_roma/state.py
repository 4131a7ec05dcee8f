"""What a compiled strategy for Ave Roma is written with."""

from simlab.games.ave_roma import GAME

State, Components = GAME.rulebook.records
