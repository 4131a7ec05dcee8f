"""What the bots think of a person's moves. They judge from guesses at what the seat cannot see, as they do in play."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from simlab.bots.loading import DEFAULT, NET
from simlab.bots.rungs import EVERY_MOVE, WIN_SLOPE
from simlab.bots.training.first_use import ready_strategy
from simlab.checks.secrecy import redealt
from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import ANY_COMPONENTS, ANY_STATE, MOVES, blank, seen_as
from simlab.engine.table import GameTable
from simlab.play.sitting import Choice
from simlab.runs.plan import Plan

LOOKS = 12
"""Each has another guess, other luck, and the next of the panel's networks."""
FINALISTS, CLOSE_LOOKS = 12, 100
LEAST_WIN_CHANCE, LEAST_POINTS = 0.001, 0.05


class Slip(NamedTuple):
    choice: Choice
    better: int
    cost: float


class Adviser:
    """`skilled`, with a rival's networks if it has some. A game with none is trained when advice is first asked for."""

    name = DEFAULT

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    @cached_property
    def table(self) -> GameTable:
        nets = [f":{NET}={each.options[NET]}" for each in self.plan.strategies if each.learns and each.options[NET]]
        table = GameTable(self.plan.setup, [ready_strategy(DEFAULT + "".join(nets[:1]), self.plan.setup)])
        planner = table.bots[0].planner
        # A person gets to places in mid-turn that the value has never seen, so lines go on to the turn's end.
        planner.dial.width, planner.dial.margin, planner.stepwise = 4, EVERY_MOVE, False
        return table

    @property
    def by_wins(self) -> bool:
        return bool(self.table.bots[0].planner.lead_weight < 1)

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
            found.append(slip._replace(cost=fmean(self._gain(slip, look) for look in range(first, first + looks))))
        least = LEAST_WIN_CHANCE if self.by_wins else LEAST_POINTS
        return sorted((each for each in found if each.cost >= least), key=lambda each: -each.cost)

    def in_words(self, cost: float) -> str:
        return f"about {cost * 100:.1f} points of win rate" if self.by_wins else f"about {cost:.1f} victory points"

    def _gain(self, slip: Slip, look: int) -> float:
        planner = self.table.bots[0].planner
        pair = planner.candidate[:2]
        pair["average"] = 0.0  # A choice that all seats make at once is not weighed.
        self._look(slip.choice.state, [slip.better, slip.choice.move], look)
        gain = (pair["average"][0] - pair["average"][1]) * (1 if pair["move"][0] == slip.better else -1)
        unit = WIN_SLOPE if self.by_wins else planner.spread
        return float(gain / planner.sharpness * unit / (planner.lead_weight + WIN_SLOPE))

    def _look(self, state: Any, offered: Sequence[int], look: int) -> int:
        table, moves = self.table, blank(MOVES)
        moves.count, moves.move[: len(offered)], table.bots[0].deal = len(offered), offered, look
        rekey(table.bots[0].chance, look, 1, TABLE)
        guess, components = seen_as(ANY_STATE, redealt(table, state, look)), seen_as(ANY_COMPONENTS, table.components)
        return int(table.strategies[0].module.choose(guess, components, moves, table.bots[0]))
