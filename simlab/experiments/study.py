"""The full study: every player count at several tiers of skill, the solo levels, luck, and the worth of skill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from simlab.analysis import luck, tiers
from simlab.analysis.findings import Finding
from simlab.analysis.result import Result, analyse
from simlab.bots.loading import GREEDY, LADDER
from simlab.engine.setup import against_the_game, set_up
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.experiments import difficulty
from simlab.experiments.arms import experiment
from simlab.experiments.dice import dice_result, held
from simlab.runs.plan import FEWEST_THINNED, UNTHINNED, Plan, load_strategies, make_plan, with_strategies
from simlab.runs.workers import Workers

FEWEST_TIERS = 3
SLOW_SHARE = 8
"""A slow tier plays what this many times `greedy`'s time allows. Up to `expert`, the main mode plays in full."""
DUEL_SHARE = 4
"""A step of skill is large beside a seat's edge, and shows in fewer games."""
WORK = 520_000_000
"""In decisions of `greedy`: about ten minutes on two cores."""
FEWEST_GAMES, MOST_GAMES = 2_000, 200_000


def study(
    plan: Plan,
    counts: Sequence[int],
    ladder: Sequence[str],
    sized: bool,
    cover: dict[str, str],
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    """`plan` is the main mode, which gets the full report. Unless `sized`, the study picks its number of games."""
    skills = {each.name: each for each in load_strategies(ladder or LADDER, plan.setup)}
    if len(skills) < FEWEST_TIERS:
        raise BadInput(f"A study needs {FEWEST_TIERS} or more tiers of skill. Give each with -s, weakest first.")
    typical = difficulty.typical_of(list(skills), list(skills)[len(skills) // 2])
    if not sized:
        with workers.compiling(plan.setup.game.title):
            plan = replace(plan, games=MOST_GAMES)
            plan = replace(plan, games=_default_games(plan, _arms(plan, counts, ladder or LADDER, typical)))
        workers.watcher.say(f"The study plays {plan.games:,} games an arm, and fewer with a slow strategy.")
    groups = _arms(plan, counts, ladder or LADDER, typical)
    # The arm that holds all chance is no part of the folder's name, so that a study stored without it goes on.
    naming = (each for group in groups for key, each in group.items() if key != luck.ALL)
    solo_rungs = groups[3] and difficulty.sharing(
        _mode(plan, against_the_game(plan.setup.game, plan.setup.players)).setup, groups[3]
    )
    with experiment("study", naming, out, workers) as arms:
        modes, lucks, duels, rungs, options = arms.play_all(*groups[:3], solo_rungs, groups[4])
        main = modes[plan.setup.players, typical]
        dice = plan.setup.game.dice and dice_result(groups[0][plan.setup.players, typical], main, arms, tolerance)
    parts = {
        str(players): analyse(modes[players, typical], tolerance, with_cards=players == plan.setup.players)
        for players in counts
    }
    if rungs:
        solo = _mode(plan, against_the_game(plan.setup.game, plan.setup.players)).setup
        parts["solo"] = difficulty.result_of(
            solo, difficulty.by_level(solo, rungs), options, typical, arms.folder, tolerance
        )
    if dice:
        parts["dice"] = dice
    findings = list(_findings_of(parts))
    for players in counts:
        by_tier = {name: modes[players, name] for name in skills}
        findings += tiers.across_tiers(by_tier, typical, tolerance)
        findings += tiers.with_skill(by_tier, typical, tolerance, len(counts))
    findings += [*luck.luck(lucks), *tiers.skill_depth(duels)]
    runs = {run.path: run for group in ({0: main}, modes, lucks, duels, rungs, options) for run in group.values()}
    details = {"tiers": list(skills), "typical": typical, "player_counts": list(counts), **cover}
    return Result("study", arms.folder, list(runs.values()), findings, tolerance, details, parts)


def _findings_of(parts: dict[str, Result]) -> Iterator[Finding]:
    """Each with its player count. A run's solo result and its rolls are left to the parts that tell more of them."""
    for part in parts.values():
        for each in part.findings:
            if part.command != "run" or each.topic not in ("difficulty", "margin", "dice"):
                yield each.noting(players=each.get("players", part.runs[0].players))


def _arms(plan: Plan, counts: Sequence[int], ladder: Sequence[str], typical: str) -> list[dict[Any, Plan]]:
    """Modes by count and tier; luck by kind; duels of neighbouring tiers; solo levels by tier; solo options."""
    modes: dict[Any, Plan] = {}
    for players in counts:
        mode = _mode(plan, players)
        for each in load_strategies(ladder, mode.setup):
            in_full = players == plan.setup.players and each.cost <= UNTHINNED
            modes[players, each.name] = with_strategies(mode, each) if in_full else _affordable(mode, each)
    duels, rungs, options = dict[Any, Plan](), dict[Any, Plan](), dict[Any, Plan]()
    if rivalries := [players for players in counts if _mode(plan, players).setup.sides > 1]:
        table = _mode(replace(plan, games=max(plan.games // DUEL_SHARE, min(plan.games, FEWEST_GAMES))), rivalries[0])
        steps = pairwise({each.name: each for each in load_strategies(["random", *ladder], table.setup)}.values())
        duels = {(weaker.name, stronger.name): _affordable(table, weaker, stronger) for weaker, stronger in steps}
    if against_the_game(plan.setup.game, plan.setup.players) in counts:
        solo = _mode(plan, against_the_game(plan.setup.game, plan.setup.players))
        rungs, options = difficulty.arms_of(solo, [], ladder, typical, lambda each: _affordable(each, *each.strategies))
    return [modes, held(modes[plan.setup.players, typical]), duels, rungs, options]


def _mode(plan: Plan, players: int) -> Plan:
    setup = plan.setup if players == plan.setup.players else set_up(plan.setup.game, plan.setup.base, players)
    cast = [plan.setup.characters[number] for number in plan.deals.characters]
    return make_plan(setup, [GREEDY], plan.games, plan.seed, cast, label=plan.label)


def _affordable(plan: Plan, *strategies: Strategy) -> Plan:
    plan = with_strategies(plan, *strategies)
    games = max(int(plan.games * min(SLOW_SHARE / plan.cost, 1)), min(plan.games, FEWEST_THINNED))
    block = plan.deals.games_per_block
    return replace(plan, games=games - games % block if games >= block else games)


def _default_games(plan: Plan, groups: list[dict[Any, Plan]]) -> int:
    """Counted in decisions, not in time, so that the same command always plays the same games."""
    arms, work = [arm for group in groups for key, arm in group.items() if key != luck.ALL], 0.0
    for players in {arm.setup.players for arm in arms}:
        decisions = _mode(plan, players).table().play(range(20)).matches["decisions"].mean()
        costs = (arm.cost * arm.games / plan.games for arm in arms if arm.setup.players == players)
        work += max(decisions, 1) * sum(costs)
    return min(max(int(round(WORK / work, -3)), FEWEST_GAMES), MOST_GAMES)
