"""The vectorized way to drive games: arrays of positions and legal moves out, an array of picks in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simlab.compiler.kernel import kernel
from simlab.compiler.types import array_type
from simlab.config.config import Config
from simlab.engine import rules as game
from simlab.engine.chance import draw
from simlab.engine.loop import Loop, Matches, show, state_of
from simlab.engine.records import I64, NONE, address_of, blanks
from simlab.engine.setup import Setup
from simlab.engine.views import components_at, state_at
from simlab.errors import BadInput

Indexes = Annotated[Any, array_type(I64)]
MoveRows = Annotated[Any, array_type(I64, 2)]
KEYS = 1 << 31


@kernel
def _gather(loop: Loop, matches: Matches, waiting: Indexes, views: int, moves: MoveRows, keys: Indexes) -> None:
    for row in range(len(waiting)):
        loop.current = waiting[row]
        match, state = matches[waiting[row]], state_of(loop, waiting[row])
        show(loop, state, match, state_at(views + row * loop.rules.state_bytes))
        game.legal_moves(loop.rules, state, components_at(loop.components), loop.moves)
        for index in range(loop.moves.count):
            moves[row, index] = loop.moves.move[index]
        keys[row] = draw(match.chance[1 + state.to_move], 0, KEYS)


@dataclass(frozen=True)
class Choices:
    """One decision in each of many games. Row i of every array belongs to game `game_ids[i]`."""

    setup: Setup
    game_ids: NDArray[np.int64]
    states: Any
    """The positions as the seats to move may know them: a structured array, as in `states["to_move"]`."""
    moves: NDArray[np.int64]
    """The legal moves, padded on the right with -1."""
    counts: NDArray[np.int64]
    _keys: NDArray[np.int64]

    @property
    def legal(self) -> NDArray[np.bool_]:
        return self.moves != NONE

    @property
    def random(self) -> NDArray[np.float64]:
        """A number from 0 up to 1 for each game, from its seat's own stream, so that runs repeat."""
        return self._keys / KEYS

    def decision(self, row: int) -> "Decision":
        moves = self.moves[row, : self.counts[row]].tolist()
        return Decision(self.setup, self.states[row], moves, int(self._keys[row]))


@dataclass(frozen=True)
class Move:
    """`kind`, `arguments` and `words` are for a game made of a rulebook."""

    code: int
    _decision: "Decision" = field(repr=False, compare=False)

    @property
    def kind(self) -> str:
        """The name of its method, or the words given to `choose`."""
        return str(self._decision.rulebook.outline.kind_of(self.code).name)

    @cached_property
    def arguments(self) -> tuple[Any, ...]:
        """As its method gets them."""
        return tuple(self._decision.rulebook.outline.kind_of(self.code).values(self._decision.game, self.code))

    @cached_property
    def words(self) -> str:
        """As a test or a script names it."""
        return str(self._decision.rulebook.wording.worded(self._decision.game, self.code))

    @cached_property
    def text(self) -> str:
        """As a replay tells it."""
        setup = self._decision.setup
        return str(setup.game.module("text").move_text(setup, self._decision.state, self.code))

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Decision:
    """One decision in one game, in words."""

    setup: Setup
    state: Any
    _codes: Sequence[int]
    _key: int

    @property
    def seat(self) -> int:
        """From 0, as it indexes the state's arrays."""
        return int(self.state.to_move)

    @cached_property
    def moves(self) -> list[Move]:
        return [Move(code, self) for code in self._codes]

    @property
    def config(self) -> Config:
        return self.setup.config

    @property
    def rulebook(self) -> Any:
        if not self.setup.game.rulebook:
            raise BadInput(f"{self.setup.game.title} has no kit.Rulebook. Use `state`, and each move's `code`.")
        return self.setup.game.rulebook

    @cached_property
    def game(self) -> Any:
        """The position as the rules' own methods see it. What the seat cannot see is a guess."""
        return self.rulebook.wording.view(self.setup, self.state)

    @property
    def position(self) -> str:
        return str(self.setup.game.module("text").position_text(self.setup, self.state))

    @cached_property
    def random(self) -> np.random.Generator:
        """Seeded from the seat's own stream, so that runs repeat."""
        return np.random.default_rng(self._key)


def gather(table: Any, batch: Any, waiting: NDArray[np.int64]) -> Choices:
    """The decisions that the `waiting` games of a table's batch have stopped at."""
    counts = batch.matches["choices"][waiting].astype(np.int64)
    states, keys = blanks(table.setup.game.state, len(waiting)), np.zeros(len(waiting), np.int64)
    moves = np.full((len(waiting), counts.max(initial=0)), NONE)
    table.run(_gather, batch, waiting, address_of(states), moves, keys)
    return Choices(table.setup, batch.game_ids[waiting], states, moves, counts, keys)


def answer(batch: Any, waiting: NDArray[np.int64], moves: Any) -> None:
    batch.matches["move"][waiting] = moves
    batch.matches["answered"][waiting] = True
