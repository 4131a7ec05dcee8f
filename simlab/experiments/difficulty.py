"""The solo game at every level, played by a ladder of strategies on shared seeds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simlab.analysis import difficulty
from simlab.analysis.playtests import placings
from simlab.analysis.result import Result
from simlab.bots.loading import DEFAULT, GREEDY, LADDER
from simlab.config.layering import layers
from simlab.config.layering.validate import validate
from simlab.engine.setup import OPTIONS, Setup, levels_of, set_up
from simlab.errors import BadInput, plain
from simlab.experiments.arms import experiment
from simlab.experiments.playtests import read_playtests
from simlab.experiments.precision import until_precise
from simlab.experiments.variants import replanned
from simlab.runs.plan import Plan, load_strategies, thinned, with_strategies
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers

Pair = tuple[str, str]
COPIES = ("count", "copies")
"""Columns that make one row stand for several cards."""


def typical_of(skills: Sequence[str], otherwise: str) -> str:
    """The skill whose figures a report leads with."""
    return next((name for name in (DEFAULT, GREEDY) if name in skills), otherwise)


def at_level(plan: Plan, level: str) -> Plan:
    return replace(plan, setup=set_up(plan.setup.game, plan.setup.base, plan.setup.players, level))


def study_difficulty(
    plan: Plan,
    levels: Sequence[str],
    ladder: Sequence[str],
    playtests: Path | None,
    cards: bool,
    precision: float | None,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    """`plan` is a solo run at the default level. Without `levels`, all are played and each option is tried on that."""
    if playtests and plan.setup.players > 1:
        raise BadInput("--playtests reads the scores of solo games. Leave it out, or use --players 1.")
    played, ladder = read_playtests(playtests, plan) if playtests else [], ladder or LADDER
    skills = list(dict.fromkeys(strategy.name for strategy in load_strategies(ladder, plan.setup)))
    if played and len(skills) < 2:
        raise BadInput("Placing playtesters takes a ladder of two or more strategies. Add another -s.")
    typical, also = typical_of(skills, skills[-1]), [each.level for each in played]

    def study(sized: Plan) -> Result:
        rungs, options = arms_of(sized, levels, ladder, typical, thinned, also)
        usual = _usual(plan.setup, rungs), typical
        fewer = _without_each_card(rungs[usual]) if cards else {}
        with experiment("difficulty", [*rungs.values(), *options.values(), *fewer.values()], out, workers) as arms:
            runs, with_option = arms.play_all(sharing(plan.setup, rungs), options)
            # Bots train on the smaller decks, so those have a base of their own, and the levels' figures stay.
            whole, without = arms.play_all({usual: rungs[usual]} if cards else {}, fewer)
        runs = by_level(plan.setup, runs)
        result = result_of(plan.setup, runs, with_option, typical, arms.folder, tolerance)
        effects = difficulty.card_effects((runs | whole)[usual], without, tolerance)
        every = {run.path: run for run in (*result.runs, *whole.values(), *without.values())}
        findings = [*result.findings, *placings(played, runs, result.findings), *effects]
        return replace(result, runs=list(every.values()), findings=findings)

    curves = len(arms_of(plan, levels, ladder, typical, thinned, also)[0]) if precision else 0
    return until_precise(plan, precision, study, workers, family=curves)


def arms_of(
    plan: Plan,
    levels: Sequence[str],
    ladder: Sequence[str],
    typical: str,
    sized: Callable[[Plan], Plan],
    also: Sequence[str] = (),
) -> tuple[dict[Pair, Plan], dict[Pair, Plan]]:
    """The plans by level and skill, and by option and what it is meant to do. `also` adds levels."""
    rows = plan.setup.base.tables
    names = dict.fromkeys([*(levels or [row.name for row in levels_of(plan.setup.base)]), *also])
    rungs = {
        (str(each.setup.difficulty), skill.name): sized(with_strategies(each, skill))
        for each in (at_level(plan, name) for name in names)
        for skill in load_strategies(ladder, plan.setup)
    }
    usual, tried = _usual(plan.setup, rungs), [] if levels else rows.get(OPTIONS, [])
    return rungs, {(row.name, row.meant): at_level(rungs[usual, typical], f"{usual}+{row.name}") for row in tried}


def _without_each_card(plan: Plan) -> dict[str, Plan]:
    """For each kind of the opponent's cards, by the name of its first: the plan with one such card fewer."""
    config, table = plan.setup.base, plan.setup.game.bot_cards
    if not table:
        raise BadInput(f"{plan.setup.game.title} names no table as its opponent's cards. Leave out --cards.")
    kinds: dict[str, Any] = {}
    for row in config.tables[table]:
        if all(getattr(row, column, 1) for column in COPIES):
            kinds.setdefault(row.model_dump_json(exclude={"name", "number", *COPIES}), row)
    plans = {}
    for row in kinds.values():
        key, draft = config.key(table, row).partition(".")[2], layers.draft_of(config)
        name = row.name if plain(getattr(row, "name", "")) == key else f"{table}.{key}"
        if column := next((each for each in COPIES if getattr(row, each, 1) > 1), None):
            draft.set(config.key(table, row, column), getattr(row, column) - 1, "--cards")
        else:
            draft.remove_row(table, key)
        try:
            plans[name] = replanned(plan, validate(draft))
        except BadInput as error:
            raise BadInput(f"--cards cannot play without {table}.{key}. {error}") from None
    return plans


def sharing(setup: Setup, rungs: dict[Pair, Plan]) -> dict[Pair, Plan]:
    """A level that differs from the usual one only in the score to beat takes that one's games."""
    usual, dial = _usual(setup, rungs), setup.game.solo_dial
    rows = {row.name: row.model_dump(exclude={"name", "target", dial}) for row in levels_of(setup.base) if dial}
    alike = [level for level, row in rows.items() if row == rows.get(usual)]
    return {(level, skill): rungs[usual if level in alike else level, skill] for level, skill in rungs}


def by_level(setup: Setup, runs: dict[Pair, StoredRun]) -> dict[Pair, StoredRun]:
    """Games that are shared are scored again for each level."""
    rows, dial = {row.name: row for row in levels_of(setup.base)}, setup.game.solo_dial
    return {
        (level, skill): run
        if run.manifest["difficulty"] == level
        else difficulty.rescored(run, level, getattr(rows[level], dial), rows[level].target)
        for (level, skill), run in runs.items()
    }


def result_of(
    setup: Setup,
    runs: dict[Pair, StoredRun],
    with_option: dict[Pair, StoredRun],
    typical: str,
    folder: Path,
    tolerance: float,
) -> Result:
    levels, skills = (list(dict.fromkeys(names)) for names in zip(*runs, strict=True))
    rows, dial, usual = levels_of(setup.base), setup.game.solo_dial, _usual(setup, runs)
    findings = [
        *difficulty.curves(runs, typical, tolerance),
        *difficulty.level_gaps(runs, [row.name for row in rows if row.name in levels], tolerance),
        *difficulty.option_effects(runs[usual, typical], with_option, tolerance),
    ]
    dials = {row.name: getattr(row, dial) for row in rows if dial}
    for skill in skills if dials else ():
        findings += difficulty.dial_curve(runs[usual, skill], list(dials.values()))
    details = {"levels": levels, "ladder": skills, "typical": typical, "dial": dial, "dial_levels": dials}
    shared = [level for level in levels if isinstance(runs[level, typical], difficulty.Rescored)]
    played = [run for run in (*runs.values(), *with_option.values()) if not isinstance(run, difficulty.Rescored)]
    return Result("difficulty", folder, played, findings, tolerance, details | {"shared": shared and [usual, *shared]})


def _usual(setup: Setup, rungs: Iterable[Pair]) -> str:
    """The default level, if it is played."""
    levels = [level for level, _ in rungs]
    return str(setup.difficulty) if setup.difficulty in levels else levels[0]
