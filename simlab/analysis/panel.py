"""Whether a verdict is about the game or about the bots: each network of a rung's panel is asked on its own deals."""

from collections.abc import Sequence
from dataclasses import replace

from simlab.analysis.findings import Estimate, Finding, judged, rules_out
from simlab.analysis.moments import Key, Moments, member, moments
from simlab.runs.stored import StoredRun

PANEL = "panel"
"""The detail that holds each network's own figure, where they disagree."""


def wins_by_member(run: StoredRun, by: Sequence[str] = ()) -> list[dict[Key, Moments]]:
    """Empty if no panel played."""
    members = run.facts.get("members", 0)
    if not members:
        return []
    whose = member(run.wanted // run.facts["games_per_deal"], members)
    found = moments(
        run,
        "players",
        lambda run, games: run.table("players", games).with_columns(y="win", member=whose),
        ["member", *by],
    )
    return [{key[1:]: wins for key, wins in found.items() if key[0] == each} for each in range(members)]


def agreed(finding: Finding, rates: Sequence[tuple[Estimate, float]], tolerance: float) -> Finding:
    """`rates` has each network's own, with what it would be if even. One that rules a verdict out undoes it."""
    own = [judged(finding.topic, finding.subject, rate, expected, tolerance) for rate, expected in rates]
    claims = {each.verdict for each in ([finding] if finding.verdict != "undecided" else own)} - {"undecided"}
    if any(rules_out(each, str(claim), tolerance) for claim in claims for each in own):
        return replace(finding, verdict="undecided").noting(**{PANEL: [each.estimate for each in own]})
    return finding
