"""The exact odds of a game's dice, beside what happens to them in play, and what each face is worth."""

from dataclasses import asdict, replace
from pathlib import Path

from simlab.analysis import dice, faces, luck
from simlab.analysis.result import Result
from simlab.engine.table import Conditions
from simlab.experiments.arms import Arms, experiment
from simlab.experiments.dice_watch import watched
from simlab.runs.luck_deals import ALL_SOURCES, sources_of
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers

BLIND_ONE_IN = 4
"""More blind picks would tell more, of a game less like the real one."""
ORDER_SHARE, FEWEST_ORDERED = 5, 500
"""The order of a draft shows in this part of the games."""
HELD_FOR = 4


def study_dice(plan: Plan, out: Path | None, workers: Workers, tolerance: float) -> Result:
    with experiment("dice", [plan], out, workers) as arms:
        same_dice = {kind: each for kind, each in held(plan).items() if kind == "dice" and len(plan.strategies) == 1}
        played, groups = arms.play_all({"": plan}, same_dice)
        result = dice_result(plan, played[""], arms, tolerance)
    shares = [each for kind, run in groups.items() for each in luck.of_one_kind(kind, run)]
    return replace(result, findings=[*result.findings, *shares])


def dice_result(plan: Plan, run: StoredRun, arms: Arms, tolerance: float) -> Result:
    setup, declared = plan.setup, run.facts["dice"]
    assert setup.game.dice
    findings = [*dice.faces_played(run, tolerance), *dice.icon_odds(declared)]
    for players in setup.game.players:
        findings += dice.pool_odds(asdict(setup.game.dice(setup.config, players)), players)
    plan = replace(plan, games=min(plan.games, plan.detail_games))
    if declared["fates"]:
        few = replace(plan, games=max(plan.games // ORDER_SHARE, min(plan.games, FEWEST_ORDERED)))
        findings += faces.drafts(declared, watched(few, 0, arms))
    findings += faces.worths(declared, watched(plan, BLIND_ONE_IN, arms))
    return Result("dice", arms.folder, [run], findings, tolerance, {"blind_one_in": BLIND_ONE_IN})


def held(plan: Plan) -> dict[str, Plan]:
    """Groups of games that share one kind of chance, or all. Each kind has its own seeds, for independent errors."""
    game, rotates = plan.setup.game, len(plan.deals.characters) > 1
    kinds = [kind for kind in ("setup", "dice", "decks") if sources_of(game, kind) or (kind == "setup" and rotates)]
    masks = {kind: sources_of(game, kind) for kind in kinds} | {luck.ALL: ALL_SOURCES}
    return {
        kind: replace(
            plan, seed=(plan.seed + 1 + index) % MAX_SEED, conditions=Conditions(held_sources=mask, held_for=HELD_FOR)
        )
        for index, (kind, mask) in enumerate(masks.items())
    }
