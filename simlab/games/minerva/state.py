"""What a compiled strategy for Minerva is written with."""

from simlab.games.minerva import GAME

State, Components = GAME.rulebook.records
