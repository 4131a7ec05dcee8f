"""What the bots think of a person's moves. They judge from guesses at what the seat cannot see, as they do in play."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from simlab.bots.ladder import at_hand_for, panel_for
from simlab.bots.loading import DEFAULT, GREEDY, NET, load_strategy
from simlab.checks.secrecy import redealt
from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import ANY_COMPONENTS, ANY_STATE, MOVES, U8, blank, blanks
from simlab.engine.table import GameTable
from simlab.play.sitting import Choice
from simlab.runs.plan import Plan

LOOKS = 12
"""Each has another guess, other luck, and the next of the panel's networks."""
FINALISTS, CLOSE_LOOKS = 12, 300
LEAST_WIN_CHANCE, LEAST_POINTS = 0.001, 0.05


class Slip(NamedTuple):
    choice: Choice
    better: int
    cost: float


class Adviser:
    """`skilled`, with a rival's networks if they were named. A game that has none yet is not kept waiting for them."""

    def __init__(self, plan: Plan) -> None:
        nets = [each.options[NET] for each in plan.strategies if each.is_rung and each.options[NET]]
        self.name = DEFAULT if nets or at_hand_for(plan.setup) else GREEDY
        strategy = load_strategy(f"{DEFAULT}:{NET}={nets[0]}" if nets else self.name, plan.setup)
        self.table, self.choose = GameTable(plan.setup, [strategy]), strategy.module.choose
        self.bot, self.components = self.table.bots[0], _seen_as(ANY_COMPONENTS, self.table.components)
        self.by_wins = strategy.is_rung and panel_for(plan.setup, strategy.options).exact
        if strategy.is_rung:
            self.bot.manner.bar = -math.inf
        if self.by_wins:
            self.bot.planner.lines.lead_weight = 0.0

    def best(self, state: Any) -> int:
        legal = self.table.legal_moves(state)
        return Counter(self._look(state, legal, look) for look in range(LOOKS)).most_common(1)[0][0]

    def slips(self, choices: Sequence[Choice]) -> list[Slip]:
        """The costliest first. What is picked by its luck is weighed again on fresh looks, the worst on many."""
        best = ((choice, self.best(choice.state)) for choice in choices)
        found = self._weighed([Slip(choice, move, 0.0) for choice, move in best if move != choice.move], 1, LOOKS)
        return [*self._weighed(found[:FINALISTS], 2, CLOSE_LOOKS), *found[FINALISTS:]]

    def _weighed(self, slips: Sequence[Slip], stage: int, looks: int) -> list[Slip]:
        found = []
        for slip in slips:
            first = (slip.choice.moves_before * 2 + stage) * CLOSE_LOOKS
            found.append(slip._replace(cost=fmean(self._gains(slip.choice, slip.better, range(first, first + looks)))))
        least = LEAST_WIN_CHANCE if self.by_wins else LEAST_POINTS
        return sorted((each for each in found if each.cost >= least), key=lambda each: -each.cost)

    def in_words(self, cost: float) -> str:
        """Greedy's values have no unit."""
        if self.name == GREEDY:
            return ""
        return f"about {cost * 100:.1f} points of win rate" if self.by_wins else f"about {cost:.1f} victory points"

    def _gains(self, choice: Choice, better: int, looks: range) -> Iterator[float]:
        for look in looks:
            if self.name == GREEDY:
                self._look(choice.state, [better, choice.move], look)
                yield float(self.bot.judge.value[0] - self.bot.judge.value[1])
                continue
            pair = self.bot.planner.candidate[:2]
            pair["worth"] = 0.0  # Two moves that its guide cannot tell apart are not weighed.
            self._look(choice.state, [better, choice.move], look)
            gain = (pair["worth"][0] - pair["worth"][1]) * (1 if pair["move"][0] == better else -1)
            yield float(gain if self.by_wins else gain / self.bot.planner.point)

    def _look(self, state: Any, offered: Sequence[int], look: int) -> int:
        moves = blank(MOVES)
        moves.count, moves.move[: len(offered)], self.bot.deal = len(offered), offered, look
        rekey(self.bot.chance, look, 1, TABLE)
        return int(self.choose(_seen_as(ANY_STATE, redealt(self.table, state, look)), self.components, moves, self.bot))


def _seen_as(layout: np.dtype, record: Any) -> Any:
    """A copy of a game's record, in the layout by which the general strategies know it."""
    memory = blanks(layout, record.itemsize // layout.itemsize + 1)
    memory.view(U8)[: record.itemsize] = np.frombuffer(record.tobytes(), U8)
    return memory[0]
