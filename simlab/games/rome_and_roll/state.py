"""What a compiled strategy for Rome & Roll is written with."""

from simlab.games.rome_and_roll import GAME

State, Components = GAME.rulebook.records
