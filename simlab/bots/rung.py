"""A rung of the ladder: one learned value, and how far and how truly a bot looks with it."""

from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import numpy as np

from simlab.bots.judge import set_weights
from simlab.bots.luck import MAX_SAMPLES
from simlab.bots.network import member_of
from simlab.bots.panel import Panel
from simlab.bots.planner import GAPS_IN_A_SPREAD, MANNER, PLANNER, RANKS, consider, plan
from simlab.bots.race import MOST_LAPS
from simlab.bots.search import SEARCH, deepen
from simlab.bots.weights import load_weights
from simlab.compiler.kernel import kernel
from simlab.compiler.pointers import copy_bytes
from simlab.engine.records import F64, NONE, RULES, AnyComponents, AnyState, Moves, blank, bot_record
from simlab.engine.setup import Setup
from simlab.engine.strategy import MISTAKES, Strategy

LEAD_WEIGHT, EXACT_LEAD_WEIGHT = 1.0, 0.02
"""What a spread of final lead is worth beside a win. An exact network plays for the win."""
WIN_SLOPE = 0.3
"""About what a spread of lead adds to the chance of winning."""
TASTE, PRIOR = 0.1, 0.25
"""What a point of the guide's counts for, in points of lead: at the end of a line, and after its first move."""
QUICK_SAMPLES, TRUST = 6, 0.7
RULES_BYTES = RULES.itemsize

BOT = bot_record(cost=F64, manner=MANNER, planner=PLANNER, search=SEARCH)
Bot = Annotated[Any, BOT]
_SALT = np.random.default_rng(0).integers(0, 256, BOT["planner"]["lines"]["salt"].itemsize)


@dataclass(frozen=True)
class Search:
    finalists: int
    close: float
    """How far below the best a finalist may be, in the panel's `gain`."""
    horizon: int
    """About how many turns, of all seats together, a playout lasts."""
    playouts: int
    plans: bool = False
    """Whether its own seat plans in a playout. The rivals go by the guide."""

    def equip(self, search: Any, players: int, panel: Panel, samples: int) -> None:
        search.finalists, search.close, search.playouts = self.finalists, self.close * panel.gain, self.playouts
        search.turns, search.trust = max(self.horizon // players, 1), TRUST
        search.own, search.rival = (RANKS if self.plans else 1, panel.bar, samples, 0, 0), (1, 0, samples, 0, 0)


@dataclass(frozen=True)
class Rung:
    cost: float
    """About how many times slower than `greedy` it plays a game with a guide."""
    noise: float = 0.0
    """In the panel's `gain`."""
    thrift: float = 1.0
    """The share of the panel's `bar` that a move must promise to get a look."""
    search: Search | None = None

    def equip(self, bot: Any, setup: Setup, panel: Panel, style: str = "") -> tuple[Path, ...]:
        """Returns the files of weights that it read."""
        lines, weights = bot.planner.lines, load_weights(style, setup)
        guide, samples = load_weights("", setup).values, int(weights.search["samples"])
        set_weights(lines.judge, weights, setup)
        lines.guided, lines.whole_turns = panel.guided, panel.guided and samples == 1
        lines.lead_weight, lines.salt["byte"] = EXACT_LEAD_WEIGHT if panel.exact else LEAD_WEIGHT, _SALT
        bot.planner.point = point = (lines.lead_weight + WIN_SLOPE) / panel.spread[setup.players - 1]
        heeded = panel.guided and not panel.exact
        lines.taste[: len(guide)] = point * (TASTE * heeded * guide + weights.values - guide)
        bot.planner.prior, bot.planner.promise[:] = point * PRIOR * heeded, panel.promise
        bot.planner.gap_scale, bot.cost = GAPS_IN_A_SPREAD / panel.spread[setup.players - 1], self.cost
        panel.layout.install(lines.value.reader, setup)
        install(bot, panel)
        most, quick = (samples, samples) if panel.guided else (MAX_SAMPLES, QUICK_SAMPLES)
        if panel.exact and not panel.guided and hasattr(setup.game.module("rules"), "redeal"):
            most = MOST_LAPS
        bot.manner = (RANKS, self.thrift * panel.bar, most, self.noise * panel.gain, 0)
        if self.search:
            self.search.equip(bot.search, setup.players, panel, quick)
        return weights.sources if panel.guided or style else ()

    def strategy(self, setup: Setup, panel: Panel) -> Strategy:
        """For training, whose networks are in no file."""
        self.equip(bot := blank(BOT), setup, panel)
        return Strategy("skilled", "", Path(__file__), _PLANS, {MISTAKES: 0.0}, bot, ())


def install(bot: Any, panel: Panel) -> None:
    value = bot.planner.lines.value
    value.network["rows"]["row"][:, : panel.rows.shape[1]], value.network["head"] = panel.rows, panel.heads
    value.spread[:], value.side["purpose"] = panel.spread, NONE


@kernel
def _sit_down(bot: Bot) -> None:
    copy_bytes(bot.planner.lines.rules, bot.rules, RULES_BYTES)
    bot.planner.lines.value.member = member_of(bot.deal)


@kernel
def choose_by_plan(state: AnyState, components: AnyComponents, moves: Moves, bot: Bot) -> int:
    _sit_down(bot)
    return plan(bot.planner, bot.manner, state, components, moves, bot.chance)


@kernel
def choose_by_search(state: AnyState, components: AnyComponents, moves: Moves, bot: Bot) -> int:
    _sit_down(bot)
    count = consider(bot.planner, bot.manner, state, components, moves, bot.chance)
    return deepen(bot.search, bot.planner, state, components, count, bot.chance)


_PLANS = ModuleType(__name__)
vars(_PLANS).update(BOT=BOT, choose=choose_by_plan)
