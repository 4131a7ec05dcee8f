"""The solo game at every level, played by a ladder of strategies on shared seeds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simlab.analysis import difficulty
from simlab.analysis.result import Result
from simlab.engine.setup import LEVELS, OPTIONS, set_up
from simlab.engine.strategy import DEFAULT
from simlab.experiments.arms import experiment
from simlab.experiments.precision import until_precise
from simlab.runs.plan import Plan, load_strategies, thinned, with_strategies
from simlab.runs.workers import Workers

LADDER = (
    "random",
    "greedy:mistakes=0.3",
    "greedy:mistakes=0.15",
    "greedy:mistakes=0.05",
    DEFAULT,
    "mcts:iterations=30",
)


def at_level(plan: Plan, level: str) -> Plan:
    return replace(plan, setup=set_up(plan.setup.game, plan.setup.base, 1, level))


def study_difficulty(
    plan: Plan,
    levels: Sequence[str],
    ladder: Sequence[str],
    precision: float | None,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    curves = len(levels or plan.setup.base.tables[LEVELS]) * len(ladder or LADDER)
    return until_precise(
        plan, precision, lambda sized: _study(sized, levels, ladder, out, workers, tolerance), workers, family=curves
    )


def _study(
    plan: Plan, levels: Sequence[str], ladder: Sequence[str], out: Path | None, workers: Workers, tolerance: float
) -> Result:
    """`plan` is a solo run at the default level. Without `levels`, all are played and each option is tried on that."""
    game, rows = plan.setup.game, plan.setup.base.tables
    by_level = {
        str(each.setup.difficulty): each
        for each in (at_level(plan, name) for name in levels or [row.name for row in rows[LEVELS]])
    }
    skills = {strategy.name: strategy for strategy in load_strategies(ladder or LADDER, plan.setup)}
    rungs = {
        (level, name): thinned(with_strategies(each, skill))
        for level, each in by_level.items()
        for name, skill in skills.items()
    }
    typical = DEFAULT if DEFAULT in skills else list(skills)[-1]
    usual = str(plan.setup.difficulty) if plan.setup.difficulty in by_level else next(iter(by_level))
    tried = [] if levels else rows.get(OPTIONS, [])
    options = {(row.name, row.meant): at_level(rungs[usual, typical], f"{usual}+{row.name}") for row in tried}
    with experiment("difficulty", [*rungs.values(), *options.values()], out, workers) as arms:
        runs, with_option = arms.play_all(rungs, options)
    findings = [
        *difficulty.curves(runs, typical, tolerance),
        *difficulty.level_gaps(runs, [row.name for row in rows[LEVELS] if row.name in by_level], tolerance),
        *difficulty.option_effects(runs[usual, typical], with_option, tolerance),
    ]
    dials = {row.name: getattr(row, game.solo_dial) for row in rows[LEVELS] if game.solo_dial}
    for skill in skills if dials else ():
        findings += difficulty.dial_curve(runs[usual, skill], list(dials.values()))
    details = {
        "levels": list(by_level),
        "ladder": list(skills),
        "typical": typical,
        "dial": game.solo_dial,
        "dial_levels": dials,
    }
    return Result("difficulty", arms.folder, [*runs.values(), *with_option.values()], findings, tolerance, details)
