"""The solo game at every level, played by a ladder of strategies on shared seeds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simlab.analysis import difficulty
from simlab.analysis.findings import Finding
from simlab.analysis.result import Result
from simlab.config.config import Config
from simlab.engine.game import Game
from simlab.engine.setup import LEVELS, OPTIONS, Setup, set_up
from simlab.engine.strategy import DEFAULT
from simlab.experiments.arms import experiment
from simlab.runs.plan import Plan, make_plan, thinned
from simlab.runs.stored import Run
from simlab.runs.workers import Workers

LADDER = (
    "random",
    "greedy:mistakes=0.3",
    "greedy:mistakes=0.15",
    "greedy:mistakes=0.05",
    DEFAULT,
    "mcts:iterations=30",
)


def study_difficulty(
    game: Game,
    config: Config,
    levels: Sequence[str],
    ladder: Sequence[str],
    games: int,
    seed: int,
    characters: Sequence[str],
    label: str,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    """Without `levels`, all of the config's are played, and each option is tried on the default one."""
    names = [level.name for level in config.tables[LEVELS]]
    setups = {str(each.difficulty): each for each in (set_up(game, config, 1, level) for level in levels or names)}

    def plan(setup: Setup, strategy: str) -> Plan:
        return thinned(make_plan(setup, [strategy], games, seed, characters, label=label))

    every = [plan(setup, strategy) for setup in setups.values() for strategy in ladder or LADDER]
    rungs = {(str(each.setup.difficulty), each.strategies[0].name): each for each in every}
    skills = list(dict.fromkeys(strategy for _, strategy in rungs))
    typical = DEFAULT if DEFAULT in skills else skills[-1]
    plain_levels = [name for name in names if name in setups]
    options: dict[tuple[str, str], Plan] = {}
    base = rungs[next(iter(setups)) if levels else str(set_up(game, config, 1).difficulty), typical]
    for row in config.tables.get(OPTIONS, []) if not levels else []:
        options[row.name, row.meant] = replace(
            base, setup=set_up(game, config, 1, f"{base.setup.difficulty}+{row.name}")
        )
    with experiment("difficulty", [*rungs.values(), *options.values()], out, workers) as arms:
        played = arms.play(
            {
                **{("rung", *key): each for key, each in rungs.items()},
                **{("option", *key): each for key, each in options.items()},
            }
        )
    runs = {key: played["rung", *key] for key in rungs}
    findings = [
        *difficulty.curves(runs, typical, tolerance),
        *difficulty.level_gaps(runs, plain_levels, tolerance),
        *difficulty.option_effects(
            runs[str(base.setup.difficulty), typical], {key: played["option", *key] for key in options}, tolerance
        ),
        *_dial(game, config, [runs[str(base.setup.difficulty), skill] for skill in skills]),
    ]
    details = {"levels": list(setups), "ladder": skills, "typical": typical, "dial": game.solo_dial}
    if game.solo_dial:
        details["dial_levels"] = {level.name: getattr(level, game.solo_dial) for level in config.tables[LEVELS]}
    return Result("difficulty", arms.folder, list(played.values()), findings, tolerance, details)


def _dial(game: Game, config: Config, runs: list[Run]) -> list[Finding]:
    if not game.solo_dial:
        return []
    values = [getattr(level, game.solo_dial) for level in config.tables[LEVELS]]
    beyond = max((max(values) - min(values)) // 2, 10)
    return [each for run in runs for each in difficulty.dial_curve(run, min(values) - beyond, max(values) + beyond)]
