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
SPARE, MOST_SHARE = 1.25, 100
"""The last look grows to what the one before it shows to be needed, and so much more, up to this share."""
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
        f"A precision of {precision * 100:g} points of win rate should take about {math.ceil(worst):,} games an arm."
    )
    reach = precision
    for look, share in enumerate(LOOKS, 1):
        if look == len(LOOKS):
            share = min(max(share, SPARE * (reach / precision) ** 2), MOST_SHARE)
        result = study(replace(plan, games=math.ceil(worst * share / block) * block, looks=len(LOOKS)))
        reach = max(((each.high - each.low) / 2 for each in result.findings if _is_headline(each, result)), default=0)
        if reach <= precision:
            return result
    short = (
        f"This stopped short of --precision {precision * 100:g}: the widest headline interval reaches "
        f"{reach * 100:.3g} points of win rate each way. Ask for more with --games."
    )
    return replace(result, cautions=(*result.cautions, short))


def _is_headline(finding: Finding, result: Result) -> bool:
    if result.command == "difficulty":
        return finding.topic == "difficulty" and finding["strategy"] == result.details["typical"]
    return finding.topic in HEADLINES
