"""What a compiled strategy for Nova Roma is written with."""

from simlab.games.nova_roma import GAME

State, Components = GAME.rulebook.records
