"""What a training measures of a game, before it learns and after. Work is counted and never timed, so it repeats."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from simlab.bots import store
from simlab.bots.crew import Crew
from simlab.bots.glimpses import glimpse
from simlab.bots.lines import STEP_WORK
from simlab.bots.loading import GREEDY, load_strategy
from simlab.bots.network import HEAD, MEMBERS, UNITS
from simlab.bots.panel import Panel
from simlab.bots.planner import GAPS, KINDS, RANKS, TWIN
from simlab.bots.rung import Rung
from simlab.bots.survey import survey
from simlab.bots.weights import has_guide, load_weights
from simlab.engine.records import MAX_SEATS
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.engine.table import GameTable

PLAIN = Rung(cost=1)
BUDGET = 5.2
"""The work of `skilled`, as a multiple of `greedy`'s."""
GUIDED_WORK, UNGUIDED_WORK, MOST_GAMES = 700_000_000, 3_000_000_000, 600_000
"""Of a usual training: five minutes on two cores with a guide, counted in the guide's work, and two without one."""
SAMPLE_STEPS = 60_000
"""Moves that are played to measure something."""
LOOK_SAMPLES = 3
"""Telling which looks pay takes so many samples, as there are many sorts of look."""
TWIN_TRUST = 0.4
"""Where lines run to the turn's end, twins gain less than they seem to: as measured in Nova Roma and Minerva."""
DOUBT = 500.0
"""About how much work must go into a sort of look before its own record counts."""


def steps_of(setup: Setup, crew: Crew) -> int:
    """About how many moves a game has."""
    (batch,) = crew.each([lambda flag: GameTable(setup, [_watched(setup)], stop_flag=flag).play(range(8))])
    return max(int(batch.matches["steps"].mean()), 1)


def play_digest(setups: Sequence[Setup]) -> str:
    """Of how some games of `greedy` end: it changes with the rules and the guide, and not with how they are written."""
    counts = {setup.players: setup for setup in setups}.values()
    ends = [GameTable(setup, [load_strategy(GREEDY, setup)]).play(range(24)).matches for setup in counts]
    return store.digest_of(
        repr([(each["steps"].tolist(), each["scores"]["points"].sum(axis=2).tolist()) for each in ends]).encode()
    )


def blank_panel(setups: Sequence[Setup], crew: Crew) -> Panel:
    guided, spread = has_guide(setups[0]), np.ones(MAX_SEATS)
    counts = list({setup.players: setup for setup in setups}.values())
    steps = [steps_of(setup, crew) for setup in counts]

    def watch(setup: Setup, length: int, flag: Any) -> Any:
        table = GameTable(setup, [_watched(setup)], stop_flag=flag)
        scores = table.play(_sample(length)).matches["scores"]
        totals = scores["points"][:, : setup.players].sum(axis=2, dtype=float)
        rivals = (totals.sum(axis=1, keepdims=True) - totals + scores["bot"][:, None]) / max(setup.players - 1, 1)
        whole_turns = guided and load_weights("", setup).search["samples"] == 1
        return max((totals - rivals).std(), 1.0), glimpse(table, length, whole_turns)

    spreads, glimpses = zip(*crew.each(partial(watch, *each) for each in zip(counts, steps, strict=True)), strict=True)
    spread[:], spread[[setup.players - 1 for setup in counts]] = spreads[0], spreads
    layout = survey(setups[0], glimpses, guided)
    rows, heads = np.zeros((MEMBERS, layout.rows, UNITS), np.int16), np.zeros((MEMBERS, MAX_SEATS, 2), HEAD)
    return Panel(layout, rows, heads, spread, guided, np.zeros((KINDS, RANKS, GAPS), np.float32), 0.0, 0.0, {})


def default_games(setups: Sequence[Setup], panel: Panel, crew: Crew) -> int:
    work = [_played(setup, panel, range(8), crew, width=1)[0] for setup in setups]
    return min(int((GUIDED_WORK if panel.guided else UNGUIDED_WORK) / np.mean(work)), MOST_GAMES)


def calibrated(setup: Setup, panel: Panel, crew: Crew) -> Panel:
    """Learn which looks pay, by taking them all, and then how many of the best the budget allows."""
    games = _sample(steps_of(setup, crew))
    planners = _played(setup, panel, range(LOOK_SAMPLES * len(games)), crew, bar=0)[1]
    gained, worked, looks = (sum(planner[field] for planner in planners) for field in ("gained", "worked", "looks"))
    panel = replace(panel, gain=float(np.sum(gained) / max(looks, 1)))
    if not panel.guided:
        return panel
    if planners[0].lines.whole_turns:
        gained = gained * np.where(np.arange(GAPS) == TWIN, TWIN_TRUST, 1)
    panel, fewer = replace(panel, promise=_promise(gained, worked)), games[: max(len(games) // 3, 2)]
    allowed = BUDGET * _played(setup, panel, games, crew, width=1)[0]
    bars = np.quantile(panel.promise[worked > 0] if np.any(worked) else [0], np.linspace(0, 1, 256)).tolist()
    at = bisect_left(bars[:-1], True, key=lambda bar: _played(setup, panel, fewer, crew, bar=bar)[0] <= allowed)
    return replace(panel, bar=bars[at])


def _promise(gained: Any, worked: Any) -> Any:
    """Gain for work. A look that was seldom taken goes by its kind and rank, and by what its gap does in general."""
    overall = gained.sum() / max(worked.sum(), 1) + 1e-12

    def ratio(axes: tuple[int, ...], otherwise: Any) -> Any:
        return (gained.sum(axes, keepdims=True) + DOUBT * otherwise) / (worked.sum(axes, keepdims=True) + DOUBT)

    return ratio((), ratio((2,), overall / 3) * ratio((0, 1), overall) / overall).astype(np.float32)


def _watched(setup: Setup) -> Strategy:
    """Its mistakes show more of the game than its best play would."""
    return load_strategy(f"{GREEDY}:mistakes={0.03 if has_guide(setup) else 0.5}", setup)


def _sample(steps: int) -> range:
    return range(min(max(SAMPLE_STEPS // steps, 8), 1000))


def _played(setup: Setup, panel: Panel, games: range, crew: Crew, **manner: float) -> tuple[float, list[Any]]:
    """The work of a game, and the planners that played."""
    strategy = PLAIN.strategy(setup, panel)
    for key, value in manner.items():
        strategy.bot.manner[key] = value

    def play(ids: range, flag: Any) -> tuple[int, Any]:
        table = GameTable(setup, [strategy], stop_flag=flag)
        matches, planner = table.play(ids).matches, table.bots[0].planner
        return planner.lines.work + STEP_WORK * int((matches["steps"] - matches["decisions"]).sum()), planner

    works, planners = zip(*crew.each(partial(play, games[half::2]) for half in range(2)), strict=True)
    return max(sum(works) / len(games), 1.0), list(planners)
