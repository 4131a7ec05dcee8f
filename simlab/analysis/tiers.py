"""Whether a verdict holds for weaker and stronger players, and what being stronger is worth."""

from collections.abc import Iterator, Mapping

from simlab.analysis import balance
from simlab.analysis.findings import Finding, described
from simlab.analysis.moments import moments
from simlab.runs.stored import Run

CONFIRMED, CONTRADICTED, TOO_FEW = "confirmed", "contradicted", "too few games"


def reading(verdict: Finding, tier: Finding, tolerance: float) -> str:
    """Contradicted if no rate in the tier's interval would earn the verdict."""
    low, high = tier["expected"] - tolerance, tier["expected"] + tolerance
    possible = {"high": tier.high > high, "low": tier.low < low, "fair": tier.low <= high and tier.high >= low}
    return CONFIRMED if tier.verdict == verdict.verdict else TOO_FEW if possible[str(verdict.verdict)] else CONTRADICTED


def across_tiers(runs: Mapping[str, Run], typical: str, tolerance: float) -> Iterator[Finding]:
    """`runs` is by tier, at one player count. The typical tier's verdicts are put to each."""
    rates = {
        tier: {(each.topic, each.subject): each for each in balance.win_rates(run, tolerance)}
        for tier, run in runs.items()
    }
    for key, verdict in rates[typical].items():
        for tier, found in rates.items() if verdict.verdict != "undecided" else ():
            if key in found:
                where = {"of": verdict.topic, "players": verdict["players"], "strategy": tier, "claim": verdict.verdict}
                yield Finding("tier", key[1], *found[key].figure, reading(verdict, found[key], tolerance), where)


def skill_depth(runs: Mapping[tuple[str, str], Run]) -> Iterator[Finding]:
    """`runs` is by weaker and stronger strategy. Being ahead in half of their meetings is no gain."""
    for (weaker, stronger), run in runs.items():
        found = moments(run, "players", balance.meetings("strategy"), ["strategy"])
        if (stronger,) in found:
            ahead = found[stronger,].rate(len(runs))
            yield described("skill", stronger, ahead, rival=weaker, expected=0.5, players=run.players)
