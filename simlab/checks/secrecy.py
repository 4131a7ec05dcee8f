"""Checks a game's `redeal` against what the game says is hidden, and not against `redeal` itself.

Where `Game.hidden` says nothing, the state's fields are judged by their names and by how chance fills them.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from simlab.bots.loading import load_strategy
from simlab.engine.chance import TABLE, rekey
from simlab.engine.game import field_of
from simlab.engine.records import ANY_STATE, CHANCE, MAX_SEATS, OVER, blank, blanks, copy_of
from simlab.engine.setup import Setup
from simlab.engine.table import Batch, GameTable
from simlab.engine.tracebacks import line_with

OWNER, NOBODY = "owner", "nobody"
GAMES, STOPS = 24, 40
_ENGINES = (*(ANY_STATE.names or ()), "log")
_HANDS = re.compile(r"(.*[_.])?(hands?|hole)(_cards?)?\b")
_SECRETS = re.compile(r"(.*[_.])?(secrets?|hidden|concealed|face_?down)(_\w*)?\b")
_DECKS = re.compile(r"(^|[_.])(decks?|draw_piles?|bags?)($|[_.])")
_DECLARE = (
    'Say in GAME what is hidden, as in `hidden={"hand": "owner", "deck": "nobody"}`, or `hidden={}` if nothing is.'
)


def redealt(table: GameTable, state: Any, key: int, seer: int | None = None) -> Any:
    """The position as a seat may know it, by default the one to move."""
    guess, chance, rules = copy_of(state), blank(CHANCE), table.setup.game.module("rules")
    rekey(chance, key, 0, TABLE)
    if hasattr(rules, "redeal"):
        rules.redeal(guess, table.components, int(state.to_move) if seer is None else seer, chance)
    return guess


class Secrecy:
    """What a few random games show of a game's hidden things."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.game = setup, setup.game
        self.fields = own_fields(self.game.state)
        table = GameTable(setup, [load_strategy("random", setup)])
        batch, seen = table.deal(range(GAMES)), []
        self.starts = batch.states.copy()
        self.dealt = {name for name in self.fields if _varies(field_of(self.starts, name))}
        for stop in range(STOPS):
            seen += [copy_of(state) for state in batch.states if state.to_move != OVER]
            self.dealt |= self._drawn_next(table, batch)
            table.advance(batch, stop // 4)  # every move at first, when most is dealt, and then ever fewer
        self.truths = np.array(seen, self.game.state)
        self.guesses = np.array([redealt(table, state, key) for key, state in enumerate(seen)], self.game.state)

    def faults(self) -> Iterator[str]:
        declared = self.game.hidden is not None
        for name, seer in (self._assumed() if self.game.hidden is None else self.game.hidden).items():
            if self._shows(name, seer):
                fault = "`redeal` leaves it as it is" if self._redeals else "the game has no `redeal`"
                yield (
                    f"{self._line(name)}: `{name}` {'is' if declared else 'looks'} hidden, but {fault}, so bots see "
                    "it. `redeal` must replace all that a seat cannot see with a guess."
                    + f" {_DECLARE}"
                    * (not declared)
                )
            elif declared and seer == OWNER and self._forgets_its_own(name):
                yield f"{self._line(name)}: `redeal` changes the seat's own `{name}`, which it knows. Leave that alone."

    def doubts(self) -> Iterator[str]:
        """An open hand and a hidden one play alike, so only the designer can tell."""
        if self.game.hidden is None:
            dealt = [name for name in self.fields if self._by_seat(name) and _varies(field_of(self.starts, name))]
            shuffled = [name for name in self.fields if self._is_shuffled(name)]
            if names := [name for name in dict.fromkeys([*dealt, *shuffled]) if self._shows(name, NOBODY)]:
                listed = ", ".join(f"`{name}`" for name in names)
                yield f"{self._line(names[0])}: Chance deals {listed}, which no `redeal` hides from bots. {_DECLARE}"
            elif not self._redeals and any(source.kind == "decks" for source in self.game.chance):
                yield f"{self.game.title} has decks and no `redeal`, so bots see every card in its state. {_DECLARE}"

    def _drawn_next(self, table: GameTable, batch: Batch) -> set[str]:
        """Makes a move, and the same move with other luck. Returns the fields that then differ."""
        twin = replace(batch, states=blanks(self.game.state, GAMES), matches=batch.matches.copy(), plain=[])
        twin.states[:] = batch.states
        twin.matches["chance"][:, TABLE] = np.roll(batch.matches["chance"][:, TABLE], 1)
        for each in (batch, twin):
            table.advance(each, 1)
        return {name for name in self.fields if (field_of(batch.states, name) != field_of(twin.states, name)).any()}

    def _assumed(self) -> Mapping[str, str]:
        """A hand of cards that were all taken in the open hides nothing."""
        hands = [found[0] for name in sorted(self.dealt) if (found := _HANDS.match(name)) and self._by_seat(name)]
        decks = [name for name in self.fields if _DECKS.search(name) and self._is_shuffled(name)]
        secrets = [found[0] for name in self.fields if (found := _SECRETS.match(name))]
        return dict.fromkeys([*decks, *secrets], NOBODY) | dict.fromkeys(hands, OWNER)

    @property
    def _redeals(self) -> bool:
        return hasattr(self.game.module("rules"), "redeal")

    def _line(self, name: str) -> str:
        return line_with(self.game.sources, f"{name.split('.')[-1]}=")

    def _by_seat(self, name: str) -> bool:
        shape = field_of(self.starts, name).shape[1:]
        return bool(shape) and self.game.players[-1] <= shape[0] <= MAX_SEATS and self.setup.players > 1

    def _is_shuffled(self, name: str) -> bool:
        """The same things in another order. A deck that is kept as counts or a mask has no order to hide."""
        orders = _numbers(field_of(self.starts, name))
        return _varies(orders) and not _varies(np.sort(orders)) and len(np.unique(orders)) > 2

    def _shows(self, name: str, seer: str) -> bool:
        """Whether some part differs from game to game, and yet every guess at it is right."""
        if seer == NOBODY:
            return _always_right(field_of(self.truths, name), field_of(self.guesses, name))
        for owner in range(self.setup.players):
            others = self.truths["to_move"] != owner
            truths, guesses = (_numbers(field_of(each, name)[others, owner]) for each in (self.truths, self.guesses))
            # Shuffling a hand of numbered cards within itself hides nothing.
            numbered = len(np.unique(truths)) > 2
            if _always_right(truths, guesses) or (numbered and _always_right(np.sort(truths), np.sort(guesses))):
                return True
        return False

    def _forgets_its_own(self, name: str) -> bool:
        own = np.arange(len(self.truths)), self.truths["to_move"]
        truths, guesses = (np.sort(_numbers(field_of(each, name)[own])) for each in (self.truths, self.guesses))
        return not np.array_equal(truths, guesses)


def own_fields(state: Any) -> list[str]:
    return [name for name in _leaves(state) if name.split(".")[0] not in _ENGINES]


def _leaves(record: Any) -> Iterator[str]:
    for name in record.names:
        yield from (f"{name}.{inner}" for inner in _leaves(record[name].base)) if record[name].base.names else [name]


def _numbers(values: Any) -> Any:
    """A row for each position."""
    if values.dtype.names:
        return np.hstack([_numbers(values[name]) for name in values.dtype.names])
    return values.reshape(len(values), int(np.prod(values.shape[1:])))


def _varies(values: Any) -> bool:
    return bool((values != values[:1]).any())


def _always_right(truths: Any, guesses: Any) -> bool:
    return _varies(truths) and np.array_equal(truths, guesses)
