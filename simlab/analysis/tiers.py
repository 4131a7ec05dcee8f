"""Whether a verdict holds for weaker and stronger players, and what being stronger is worth."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from simlab.analysis import balance
from simlab.analysis.findings import Finding, changed, described, rules_out
from simlab.analysis.moments import in_order, moments, paired_moments
from simlab.analysis.panel import PANEL
from simlab.runs.stored import StoredRun

CONFIRMED, CONTRADICTED, TOO_FEW, SPLIT = "confirmed", "contradicted", "too few games", "bots disagree"
ENOUGH = 0.2
"""A tier with less than this share of the typical tier's games is too thin to speak for the top of the ladder."""


def reading(verdict: Finding, tier: Finding, tolerance: float) -> str:
    if rules_out(tier, str(verdict.verdict), tolerance):
        return CONTRADICTED
    return CONFIRMED if tier.verdict == verdict.verdict else SPLIT if tier.get(PANEL) else TOO_FEW


def across_tiers(runs: Mapping[str, StoredRun], typical: str, tolerance: float) -> Iterator[Finding]:
    """`runs` is by tier, at one player count. The typical tier's verdicts are put to each."""
    rates = {
        tier: {(each.topic, each.subject): each for each in balance.win_rates(run, tolerance)}
        for tier, run in runs.items()
    }
    for tier, found in rates.items():
        for (topic, _), rate in found.items():
            yield replace(rate, topic="tier_rate").noting(of=topic, strategy=tier)
    for key, verdict in rates[typical].items():
        for tier, found in rates.items() if verdict.verdict != "undecided" else ():
            if key in found:
                where = {"of": verdict.topic, "players": verdict["players"], "strategy": tier, "claim": verdict.verdict}
                yield Finding("tier", key[1], *found[key].figure, reading(verdict, found[key], tolerance), where)


def with_skill(runs: Mapping[str, StoredRun], typical: str, tolerance: float, counts: int) -> Iterator[Finding]:
    """How each win rate moves from the weakest tier to the strongest that played enough. `counts` share the 5%."""
    weakest, *_, strongest = [tier for tier, run in runs.items() if run.played >= ENOUGH * runs[typical].played] * 2
    first, subjects = runs[weakest], balance.subjects(runs[weakest])
    for column, values in subjects.items() if not first.solo and weakest != strongest else ():
        found = paired_moments(first, runs[strongest], "players", balance.WINS, [column])
        for value, wins in in_order(found, values):
            shift = wins.difference(counts * sum(map(len, subjects.values())))
            where = {"of": column, "players": first.players, "weakest": weakest, "strongest": strongest}
            yield changed("with_skill", value, shift, tolerance, **where)


def skill_depth(runs: Mapping[tuple[str, str], StoredRun]) -> Iterator[Finding]:
    """`runs` is by weaker and stronger strategy. Being ahead in half of their meetings is no gain."""
    for (weaker, stronger), run in runs.items():
        found = moments(run, "players", balance.meetings("strategy"), ["strategy"])
        if (stronger,) in found:
            ahead = found[stronger,].rate(len(runs))
            yield described("skill", stronger, ahead, rival=weaker, expected=0.5, players=run.players)
