"""The ladder: one planner, and how far and how truly each rung looks with it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simlab.bots.layout import Layout, inputs_of
from simlab.bots.network import FLOOR, GRAINS, MEMBERS, member_of
from simlab.bots.panel import GAP, Panel
from simlab.bots.planner import PLANNER, plan
from simlab.compiler.kernel import kernel
from simlab.engine.records import F64, FLAG, I64, AnyComponents, AnyState, Moves, address_of, array, blank, bot_record
from simlab.engine.setup import Setup
from simlab.engine.strategy import MISTAKES, Strategy

SHARPNESS, WIN_SPREAD = 50.0, 0.5
"""Logits to the spread of a game's result, and the part of that spread that is the win."""
SMALL_LEAD_WEIGHT = 0.05
ONE_ROUND = 1.01
WIN_SLOPE = 0.3
"""About what a spread of lead adds to the chance of winning."""
MIXED_LUCK, MOST_LUCK, MOST_STRETCH = 10.0, 200.0, 4.0
BLUFFING_SHARPNESS, BLUFFING_LUCK = 16.0, 40.0
"""Soft choices and small steps, as in magnetic mirror descent. Sharper ones circle an equilibrium and never settle."""
EVERY_MOVE, UNMEASURED = 1000.0, 2.0
"""Margins: one that rules no move out, and that of a kind of move that training never looked at."""
STYLED_WIDTH, STYLED_MARGIN, STYLED_COST = 5, 12.0, 15
"""The policy knows nothing of a style, so a bot that has one must look even where the policy is sure."""

BOT = bot_record(net=np.dtype("S24"), rung=I64, cost=F64, guesses=FLAG, tables=array(I64, MEMBERS, 2), planner=PLANNER)
Bot = Annotated[Any, BOT]


@dataclass(frozen=True)
class Rung:
    """Most of these are the planner's `DIAL`."""

    cost: float
    """About how many times slower than `greedy` it plays."""
    heat: float = 0.0
    width: int = 1
    thrift: float = 1.0
    """The share of the panel's `bar` that a look must promise."""
    samples: int = 6
    finalists: int = 0
    close: float = 0.0
    turns: int = 2
    playouts: int = 0
    stray: float = 0.15
    error: float = 3.0
    bias: float = 0.5

    def strategy(self, setup: Setup, panel: Panel) -> Strategy:
        """For training, whose networks are in no file."""
        module, bot = ModuleType(__name__), blank(BOT)
        bot.guesses = inputs_of(setup).needs_guess
        vars(module).update(BOT=BOT, choose=choose, meet=partial(self.seat, panel), _trusted=trusted)
        return Strategy("a bot in training", "", Path(__file__), module, {MISTAKES: 0.0}, bot, (), panel.digest)

    def seat(self, panel: Panel, bot: Any, setup: Setup, rivals: Any = ()) -> Any:
        """Returns what the bot now holds the addresses of."""
        layout, tables = panel.folded(setup)
        bot.tables[:] = [[address_of(table) for table in member] for member in tables]
        measures, dial = measures_at(panel, setup.players), bot.planner.dial
        equip(bot.planner, layout, measures, bot.rules)
        for name in vars(self).keys() & set(dial.dtype.names):
            dial[name] = getattr(self, name)
        dial.margin = margins(measures["looks"], self.thrift * measures["bar"])
        if bot.planner.style.biased:
            dial.width, dial.margin = max(self.width, STYLED_WIDTH), STYLED_MARGIN
        elif layout.bluffs:  # a look guesses as if a rival's moves told nothing, where the policy has learnt better
            dial.width = 1
        return layout, tables


RUNGS = {
    "greedy": Rung(1),
    "novice": Rung(1, heat=0.85),
    "casual": Rung(1, heat=0.45),
    "skilled": Rung(4, width=4),
    "expert": Rung(50, width=6, thrift=0.1, samples=12, finalists=2, close=1.5, playouts=3),
    "master": Rung(800, width=8, thrift=0.02, samples=36, finalists=4, close=2.5, turns=5, playouts=12),
}


def measures_at(panel: Panel, players: int) -> Any:
    """Those of the nearest player count that has been trained."""
    counts = np.flatnonzero(panel.measures["spread"])
    return panel.measures[counts[np.abs(counts + 1 - players).argmin()] if len(counts) else 0]


def margins(looks: Any, bar: float) -> NDArray[np.float64]:
    """For each kind of move, the margin at which looks have gained most beyond the price of their work."""
    profit = (looks[..., 0] - bar * looks[..., 1]).cumsum(axis=1)
    best = np.where(profit.max(axis=1) > 0, GAP * (1 + profit.argmax(axis=1)), -EVERY_MOVE)
    return np.where(looks[..., 1].any(axis=1), best, UNMEASURED)


def equip(planner: Any, layout: Layout, measures: Any, rules: Any) -> None:
    """All but its dial and its tables."""
    networks = planner.networks
    layout.install(networks.desk)
    networks.desk.rules, networks.floor["unit"] = rules, np.outer(GRAINS, FLOOR)
    networks.stamp += 1
    planner.spread, planner.mixed = measures["spread"] or 1.0, layout.mixed
    planner.guess_sways = layout.inputs.guess_sways
    planner.stepwise = layout.is_small or (layout.setup.players == 1 and 0 < measures["rounds"] < ONE_ROUND)
    planner.lead_weight = SMALL_LEAD_WEIGHT if layout.is_small else layout.inputs.lead_weight
    planner.sharpness = (BLUFFING_SHARPNESS if layout.bluffs else SHARPNESS) / (planner.lead_weight + WIN_SPREAD)
    if planner.stepwise:
        planner.luck_ratio, planner.stretch = 1.0, 1.0
    elif planner.mixed:
        planner.luck_ratio, planner.stretch = BLUFFING_LUCK if layout.bluffs else MIXED_LUCK, 1.0
    else:
        planner.luck_ratio, planner.stretch = _luck_and_stretch(measures["luck"])
    planner.style.point = (planner.lead_weight + WIN_SLOPE) / planner.spread
    planner.style.rounds = measures["rounds"]


def _luck_and_stretch(products: Any) -> tuple[Any, Any]:
    """What two samples have in common is true. What the logits do not foretell of that is the policy's error."""
    foretold = (products[:, 0, 1] + products[:, 0, 2]) / 2
    stretch = np.clip(foretold / (products[:, 0, 0] + 1e-9), 1, MOST_STRETCH)
    error = products[:, 1, 2] - 2 * stretch * foretold + stretch * stretch * products[:, 0, 0]
    luck = (products[:, 1, 1] + products[:, 2, 2]) / 2 - products[:, 1, 2]
    return luck / np.maximum(error, luck / MOST_LUCK + 1e-9), stretch


def trusted(bot: Any) -> bool:
    """The planner deals what is hidden afresh itself, and only when it looks."""
    return not bot.guesses


@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: Bot) -> int:
    networks, member = bot.planner.networks, member_of(bot.deal)
    networks.stamp += networks.table[0] != bot.tables[member, 0]
    networks.table[0], networks.table[1] = bot.tables[member, 0], bot.tables[member, 1]
    return plan(bot.planner, state, components, moves, bot.chance)
