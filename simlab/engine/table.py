"""Python's side of the loop: a table seats strategies at a game and plays batches of games on one thread."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simlab.engine import following, runtime_errors
from simlab.engine import loop as kernels
from simlab.engine.batch import answer, gather
from simlab.engine.deals import Deals, Ids
from simlab.engine.python_strategies import ask
from simlab.engine.records import (
    ANY_BOT,
    ANY_COMPONENTS,
    ANY_STATE,
    MAX_SEATS,
    MOVES,
    NONE,
    OVER,
    Moves,
    address_of,
    blank,
    blanks,
    copy_of,
)
from simlab.engine.rules import address, rules_of
from simlab.engine.setup import Setup
from simlab.engine.strategy import MISTAKES, Strategy
from simlab.engine.tracebacks import blamed_on
from simlab.errors import BadInput, Failure

ROUNDS_KEPT = 128
"""Scores are noted round by round up to here."""


@dataclass(frozen=True)
class Conditions:
    """What an experiment may impose on every game of a run."""

    treats: int = False
    """Whether one seat of each game is singled out, and then how it goes round: IN_TURN or CROSSED."""
    barred: int = NONE
    granted: int = NONE
    """The number of a card that this seat may not have, or starts with."""
    held_sources: int = 0
    """A mask of chance sources that stay the same through each run of `held_for` deals."""
    held_for: int = 1


@dataclass(frozen=True)
class Batch:
    """Games in play, or played."""

    game_ids: Ids
    states: Any
    matches: Any
    round_scores: Any
    plain: list[Any] = field(default_factory=list)
    """A rulebook's games again, as plain Python, where they are followed move by move."""

    @property
    def over(self) -> bool:
        return bool((self.states["to_move"] == OVER).all())


class GameTable:
    def __init__(
        self,
        setup: Setup,
        strategies: Sequence[Strategy],
        seed: int = 0,
        deals: Deals | None = None,
        conditions: Conditions | None = None,
        stop_flag: Any = None,
    ) -> None:
        """`stop_flag` is an array of one byte. Setting it, from any thread, makes `play` return at once."""
        self.setup, self.strategies, self.conditions = setup, list(strategies), conditions or Conditions()
        self.deals = deals or Deals(setup.players, len(strategies), tuple(range(len(setup.characters))))
        self.stop_flag = np.zeros(1, np.uint8) if stop_flag is None else stop_flag
        self.components = copy_of(setup.components)
        self.bots = [copy_of(strategy.bot) for strategy in strategies]
        self._pointed_at: list[Any] = []
        """What each `meet` returned. A bot may hold its address."""
        self.loop = blank(kernels.LOOP)
        self.loop.rules = rules_of(setup)
        self.loop.rules.stop_flag = address_of(self.stop_flag)
        self.loop.components = address_of(self.components)
        self.loop.seed, self.loop.held_sources = seed, self.conditions.held_sources
        for index, (strategy, bot) in enumerate(zip(strategies, self.bots, strict=True)):
            bot.rules = self.loop.rules
            if hasattr(strategy.module, "meet"):
                rivals = self.strategies[:index] + self.strategies[index + 1 :]
                self._pointed_at.append(strategy.module.meet(bot, setup, rivals))
            code = self._choose_address(strategy)
            self.loop.strategy[index] = (code, address_of(bot), strategy.options[MISTAKES], strategy.trusted)
        play_out = getattr(setup.game.module("rules"), "play_out", None)
        if play_out and (self.loop.strategy["code"][: len(strategies)] == kernels.AT_RANDOM).all():
            self.loop.play_out = play_out.address

    def deal(self, game_ids: Any, keep_rounds: bool = False, followed: bool = False) -> Batch:
        """A rulebook's game that is `followed`, or debugged, is also played as plain Python, and must go alike."""
        if isinstance(game_ids, range):  # NumPy would read it a number at a time
            game_ids = np.arange(game_ids.start, game_ids.stop, game_ids.step)
        game_ids = np.asarray(game_ids, np.int64)
        count, players, deal_ids = len(game_ids), self.setup.players, self.deals.deal_ids(game_ids)
        states, matches = blanks(self.setup.game.state, count), blanks(kernels.MATCH, count)
        states["players"], states["round_number"] = players, 1
        characters, strategies = self.deals.characters_of(game_ids), self.deals.strategies_of(game_ids)
        for seat in range(MAX_SEATS):  # NumPy fills a few long runs far quicker than many short ones
            states["character"][:, seat] = characters[:, seat] if seat < players else NONE
            states["barred"][:, seat] = states["granted"][:, seat] = NONE
        for seat in range(players):
            matches["strategy"][:, seat] = strategies[:, seat]
        for name, card in (("barred", self.conditions.barred), ("granted", self.conditions.granted)):
            if card != NONE:
                states[name][np.arange(count), self.deals.treated_seats(game_ids, self.conditions.treats)] = card
        matches["deal"], matches["held_deal"] = deal_ids, deal_ids // self.conditions.held_for
        round_scores = np.zeros((count if keep_rounds else 0, ROUNDS_KEPT, players + 1), np.int32)
        batch = Batch(game_ids, states, matches, round_scores)
        if self.setup.game.rulebook and (followed or self.setup.game.debug):
            following.begin(self, batch)
        self.run(kernels.deal, batch)
        following.compare(self, batch)
        return batch

    def advance(self, batch: Batch, steps: int = kernels.MAX_STEPS) -> None:
        """Play each game on for `steps` moves, or until it ends or has had one answer from a strategy in Python."""
        if batch.plain:
            following.advance(self, batch, steps)
        else:
            self.move_on(batch, steps)

    def move_on(self, batch: Batch, steps: int) -> None:
        self.run(kernels.play, batch, batch.round_scores, steps)
        if self.ask_waiting(batch):
            self.run(kernels.play_answers, batch, batch.round_scores)

    def ask_waiting(self, batch: Batch) -> bool:
        """Get an answer for each game that waits on a strategy in Python. False if none does."""
        waiting = np.flatnonzero(batch.matches["waiting"])
        asked = batch.matches["strategy"][waiting, batch.states["to_move"][waiting]]
        for index in np.unique(asked):
            rows = waiting[asked == index]
            answer(batch, rows, ask(self.strategies[index], gather(self, batch, rows)))
        return bool(len(waiting))

    def play(self, game_ids: Any, keep_rounds: bool = False) -> Batch:
        """Play whole games. They are unfinished only if the stop flag was set."""
        batch = self.deal(game_ids, keep_rounds)
        while not batch.over and not self.stop_flag[0]:
            self.advance(batch)
        if self.components.tobytes() != self.setup.components.tobytes():
            raise Failure("A rule or a strategy wrote to the components, which must stay as the config gave them.")
        runtime_errors.require_sound_ends(self.setup.game, batch.game_ids, batch.states, batch.matches)
        return batch

    def legal_moves(self, state: Any) -> list[int]:
        moves = blank(MOVES)
        self.setup.game.module("rules").legal_moves(state, self.components, moves)
        return moves.move[: moves.count].tolist()

    def run(self, kernel: Any, batch: Batch, *arguments: Any) -> None:
        """Call one of the loop's kernels, and name the game if anything raises."""
        self.loop.states = address_of(batch.states)
        kernel.address  # noqa: B018 (a kernel that fails to compile is no game's fault)
        try:
            kernel(self.loop, batch.matches, *arguments)
        except Exception as error:
            index = self.loop.current
            seat, match = int(batch.states[index].to_move), batch.matches[index]
            asked = self.strategies[match.strategy[seat]] if self.loop.bot_is_choosing else None
            raise runtime_errors.stopped(
                self.setup.game, f"Game {batch.game_ids[index]}", match.steps, error, asked, seat
            ) from error

    def _choose_address(self, strategy: Strategy) -> int:
        if not strategy.compiled:
            return kernels.IN_PYTHON
        choose = strategy.module.choose
        if choose is kernels.any_move and not strategy.options[MISTAKES]:
            return kernels.AT_RANDOM
        with blamed_on(strategy.path):
            state = getattr(choose.hints[0], "__metadata__", [None])[0]
            if state not in (ANY_STATE, self.setup.game.state):
                raise BadInput(f"{strategy.path} was written for another game than {self.setup.game.title}.")
            components = ANY_COMPONENTS if state == ANY_STATE else self.components.dtype
            return address(choose, state, components, Moves, getattr(strategy.module, "BOT", ANY_BOT), int)
