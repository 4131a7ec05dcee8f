"""Play until the headline intervals are narrow enough, looking only at fixed counts of games."""

import math
from collections.abc import Callable
from dataclasses import replace

from simlab.analysis.findings import Finding
from simlab.analysis.moments import normal_quantile
from simlab.analysis.result import Result
from simlab.runs.plan import Plan
from simlab.runs.workers import Workers

LOOKS = (1 / 16, 1 / 4, 1 / 2, 1, 2)
"""As shares of the games that even odds would need. Every interval pays for all of them."""
HEADLINES = ("seat", "character", "strategy", "difficulty")


def until_precise(
    plan: Plan,
    precision: float | None,
    study: Callable[[Plan], Result],
    workers: Workers,
    arms: int = 1,
    family: int = 0,
) -> Result:
    """`arms` is how many runs each figure draws on; `family` how many figures share the 5%, if not the seats'."""
    if precision is None:
        return study(plan)
    players, block = plan.setup.players, plan.deals.games_per_block
    subjects = max(players, len(plan.deals.characters), len(plan.strategies))
    # A character that sits out some games needs more of them.
    worst = 0.25 * arms * subjects / players * (normal_quantile((family or subjects) * len(LOOKS)) / precision) ** 2
    workers.watcher.say(
        f"A precision of {precision * 100:g} points should take no more than {math.ceil(worst):,} games an arm."
    )
    for share in LOOKS:
        result = study(replace(plan, games=math.ceil(worst * share / block) * block, looks=len(LOOKS)))
        if all((each.high - each.low) / 2 <= precision for each in result.findings if _is_headline(each, result)):
            break
    return result


def _is_headline(finding: Finding, result: Result) -> bool:
    if result.command == "difficulty":
        return finding.topic == "difficulty" and finding["strategy"] == result.details["typical"]
    return finding.topic in HEADLINES
