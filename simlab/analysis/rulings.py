"""How far another reading of the rules moves a headline: a solo level's win rate, or else a seat's or a character's."""

import math
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from simlab.analysis import balance
from simlab.analysis.findings import Estimate, Finding, changed
from simlab.analysis.moments import ALPHA, Moments, in_order, paired_moments
from simlab.config.rulings import Reading
from simlab.runs.stored import StoredRun


def changes_no_game(base: StoredRun, other: StoredRun) -> bool:
    """Whether all the games of `other` went as they did in `base`."""
    return all(
        base.table(table, games).collect().equals(other.table(table, games).collect())
        for table in ("games", "players")
        for games in other.slices(table)
    )


def effect(reading: Reading, base: StoredRun, other: StoredRun, tolerance: float, family: int) -> Finding:
    """The change in the headline that moves most. `family` is how many readings share the 5%."""
    names = ", ".join(dict.fromkeys(each["name"] for each in base.manifest["strategies"]))
    about = {"reading": reading.value, "players": base.players, "strategy": names}
    if changes_no_game(base, other):
        # A win rate cannot move by more than the share of deals that change, and none of so many did.
        most = min(-math.log(ALPHA / family) * other.facts["games_per_deal"] / other.played, 1.0)
        return changed("ruling", reading.key, Estimate(0.0, -most, most, other.played), tolerance, **about, idle=True)
    pairs = _headlines(base, other)
    moves = {headline: found.difference(family * len(pairs)) for headline, found in pairs.items()}
    topic, subject = max(moves, key=lambda headline: (_surely(moves[headline]), abs(moves[headline].value)))
    was = pairs[topic, subject].mean
    about |= {"of": topic, "on": subject, "base": was, "value": was + moves[topic, subject].value}
    return changed("ruling", reading.key, moves[topic, subject], tolerance, **about, idle=False)


def _headlines(base: StoredRun, other: StoredRun) -> dict[tuple[str, str], Moments]:
    if base.solo:
        return {("difficulty", base.manifest["difficulty"]): paired_moments(base, other, "players", balance.WINS)[()]}
    return {
        (column, str(value)): found
        for column, values in balance.subjects(base).items()
        for value, found in in_order(paired_moments(base, other, "players", balance.WINS, [column]), values)
    }


def _surely(move: Estimate) -> float:
    return max(move.low, -move.high, 0.0)


def moves_headline(finding: Finding, tolerance: float) -> bool:
    """It surely moves it, and by the best estimate further than the tolerance."""
    return _surely(finding.figure) > 0 and abs(finding.estimate) > tolerance


def weighty(runs: Iterable[StoredRun], tolerance: float) -> list[Finding]:
    """The shipped measurements that bear on these runs and move a headline, the largest first."""
    distinct = {str(stored): stored for run in runs for stored in run.facts.get("rulings", [])}
    found = map(finding_from, distinct.values())
    return sorted((each for each in found if moves_headline(each, tolerance)), key=lambda each: -abs(each.estimate))


def finding_from(stored: dict[str, Any]) -> Finding:
    own = [each.name for each in fields(Finding) if each.name != "details"]
    details = {key: value for key, value in stored.items() if key not in own}
    return Finding(**{key: stored[key] for key in own}, details=details)
