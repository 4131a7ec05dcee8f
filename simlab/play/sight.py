"""What a seat cannot see of a position, found by watching what the game's `redeal` changes."""

from typing import Any

import numpy as np

from simlab.checks.secrecy import own_fields
from simlab.engine.chance import TABLE, rekey
from simlab.engine.game import field_of
from simlab.engine.records import CHANCE, OVER, blank, blanks
from simlab.engine.setup import Setup

GUESSES = 400
"""Enough that each card of a large deck turns up in a guess at a hand."""
HIDDEN = "?"
LONGEST_RUN = 6


class Sight:
    def __init__(self, setup: Setup, seat: int) -> None:
        self.setup, self.seat, self.fields = setup, seat, own_fields(setup.game.state)
        self.redeal = getattr(setup.game.module("rules"), "redeal", None)

    def guesses(self, state: Any, count: int) -> Any:
        """Positions that the seat cannot tell from this one. None at all where the game gives it no view."""
        guesses, chance = blanks(self.setup.game.state, count), blank(CHANCE)
        guesses[:] = state
        try:
            for key, guess in enumerate(guesses if self.redeal and state.to_move != OVER else ()):
                rekey(chance, key, 0, TABLE)
                self.redeal(guess, self.setup.components, self.seat, chance)  # type: ignore[misc]
        except Exception:  # Bots never ask for the view of a seat that is not to move, so a game may refuse it.
            return guesses[:0]
        return guesses

    def hidden(self, state: Any) -> dict[str, Any]:
        """For each field, which of its numbers."""
        guesses = self.guesses(state, GUESSES if self.redeal else 1)
        return {
            name: (field_of(guesses, name) != field_of(state, name)).any(axis=0) | (len(guesses) == 0)
            for name in self.fields
        }

    def shown(self, state: Any) -> dict[str, list[str]]:
        """Each field as lines of text."""
        found = {}
        for name, hidden in self.hidden(state).items():
            values = np.atleast_1d(field_of(state, name))
            hidden = np.atleast_1d(hidden)
            cells = np.where(hidden, HIDDEN, values.astype(str))
            empty_seats = len(values) == self.setup.game.players[-1] and not values[self.setup.players :].any()
            cells = cells[: self.setup.players] if empty_seats and not hidden[self.setup.players :].any() else cells
            found[name] = [_row(row) for row in cells.reshape(-1, cells.shape[-1]).tolist()]
        return found


def _row(cells: list[str]) -> str:
    """A long tail of one value is counted."""
    tail = next((at for at, cell in enumerate(reversed(cells)) if cell != cells[-1]), len(cells))
    return " ".join([*cells[:-tail], f"{cells[-1]} (x{tail})"] if tail > LONGEST_RUN else cells)
