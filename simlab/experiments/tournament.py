"""Every pair of strategies, on shared seeds, with seats and characters rotated."""

import time
from itertools import combinations
from pathlib import Path

from simlab.analysis import ratings
from simlab.analysis.findings import Estimate, Finding, described, judged, pooled
from simlab.analysis.moments import Moments
from simlab.analysis.result import Result
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.experiments.arms import experiment
from simlab.runs.plan import Plan, thinned, with_strategies
from simlab.runs.workers import Workers

TIMING_SECONDS = 0.3


def play_tournament(plan: Plan, thin: bool, out: Path | None, workers: Workers, tolerance: float) -> Result:
    """With `thin`, pairings with a slow strategy play fewer games."""
    entrants = {strategy.name: strategy for strategy in plan.strategies}
    if len(entrants) < 2:
        raise BadInput("A tournament needs two or more different strategies. Name each with -s.")
    if plan.setup.sides == 1:
        raise BadInput(
            "A tournament needs two or more players who are rivals. Against the game itself, use "
            " `simlab difficulty -s ... -s ...`."
        )
    plans = {(a, b): with_strategies(plan, entrants[a], entrants[b]) for a, b in combinations(entrants, 2)}
    plans = {pair: thinned(each) if thin else each for pair, each in plans.items()}
    with experiment("tournament", plans.values(), out, workers) as arms:
        runs = arms.play(plans)
    ahead = ratings.pairings(runs)
    if len(ahead) < 2 * len(runs):
        raise BadInput("Some strategies never met. Play more games.")
    matchups = list(ratings.matchup_findings(ahead, tolerance))
    findings = [*ratings.ratings(ahead, list(entrants)), *_overall(ahead, list(entrants), tolerance), *matchups]
    findings += [_time_per_decision(plan, strategy) for strategy in entrants.values()]
    return Result(
        "tournament", arms.folder, list(runs.values()), findings, tolerance, {"cycles": ratings.cycles(matchups)}
    )


def _overall(ahead: dict[tuple[str, str], Moments], names: list[str], tolerance: float) -> list[Finding]:
    """The mean over rivals of how often a strategy finishes ahead.

    The pairings share deals, so their bounds are averaged.
    """
    findings = []
    for name in names:
        rates = [
            described("strategy", name, each.rate(len(ahead) / 2)) for (one, _), each in ahead.items() if one == name
        ]
        findings.append(judged("strategy", name, pooled(name, rates).figure, 0.5, tolerance))
    return findings


def _time_per_decision(plan: Plan, strategy: Strategy) -> Finding:
    """In self-play on this machine, rules included. The one figure that differs from run to run."""
    table, game_id, steps = with_strategies(plan, strategy).table(), 0, 1
    decisions, seconds = 0, 0.0
    while seconds < TIMING_SECONDS:
        batch, game_id = table.deal(range(game_id, game_id + steps)), game_id + steps
        while not batch.over and (seconds < TIMING_SECONDS or not decisions + batch.matches["decisions"].sum()):
            started = time.thread_time()
            table.advance(batch, steps * 20)
            seconds += time.thread_time() - started
        decisions, steps = decisions + int(batch.matches["decisions"].sum()), min(steps * 4, 256)
    each = seconds / max(decisions, 1)
    return described("decision_seconds", strategy.name, Estimate(each, each, each, decisions))
