"""The scorecard that opens a report: each side of the game is fine, a problem or unknown."""

from collections.abc import Iterator

from simlab.analysis.cards import ALIVE, DOMINANT_LIFT
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import words
from simlab.report.blocks import DataTable
from simlab.report.sections import dice, shape
from simlab.report.sections.balance import leaning
from simlab.report.sections.cards import maybe_dominant
from simlab.report.sections.faces import named, near_dead

FINE, PROBLEM, UNKNOWN = "fine", "a problem", "unknown"
MOST_NAMED = 2
Mark = tuple[str, str]
"""A reading, and the reason for it."""


def scorecard(result: Result) -> DataTable | None:
    """A side that these games lack has no row."""
    if result.command not in ("run", "study"):
        return None
    runs = [part for part in result.parts.values() if part.command == "run"] or [result]
    sides = {
        "Seats": _fairness(runs, "seat"),
        "Teams": _fairness(runs, "team"),
        "Characters": _fairness(runs, "character"),
        "Cards": _cards(result),
        "Dice": _dice(result),
        "Length": _length(runs),
        "Solo" if result.runs[0].players == 1 or not result.runs[0].solo else "Difficulty": _solo(result),
    }
    if result.doubts:
        sides |= {side: (UNKNOWN, "These bots are in doubt") for side in sides if sides[side] and side != "Dice"}
    rows = [[side, *mark] for side, mark in sides.items() if mark]
    return DataTable("Scorecard", ["", "Reads", "Because"], rows)


def _listed(items: Iterator[str] | list[str]) -> str:
    return words.clauses(items, MOST_NAMED)


def _mode(players: int, runs: list[Result]) -> str:
    return f", {words.mode(players)}" * (len(runs) > 1)


def _fairness(runs: list[Result], topic: str) -> Mark | None:
    rates = [each for run in runs for each in about(run.findings, topic)]
    if not rates:
        return None
    rates.sort(key=lambda each: -round(abs(each.estimate - each["expected"]), 9))
    if unfair := [each for each in rates if each.verdict in ("high", "low")]:
        return PROBLEM, _listed(
            f"{words.named(each)} {leaning(topic, each.verdict)} ({each.estimate:.0%}{_mode(each['players'], runs)})"
            for each in unfair
        )
    if unsure := [each for each in rates if each.verdict != "fair"]:
        return UNKNOWN, f"{len(unsure)} of {len(rates)} win rates are neither surely fair nor surely unfair"
    return FINE, f"Each is within {runs[0].tolerance * 100:g} points of win rate of an even share"


def _cards(result: Result) -> Mark | None:
    uptake = about(result.findings, "card_taken")
    if not uptake:
        return None
    effects = about(result.findings, "card_effect")
    faults = [f"{each.subject} is dominant" for each in about(effects, "card_effect", dominant=True)]
    if faults := faults + [f"{each.subject} is dead ({each['life']})" for each in uptake if each["dead"]]:
        return PROBLEM, _listed(faults)
    strong = [each.subject for each in (*maybe_dominant(effects), *about(result.findings, "card", dominant=True))]
    weak = [each.subject for each in sorted(uptake, key=lambda each: each.estimate) if each["life"] != ALIVE]
    if strong or weak:
        suspects = {"dominant": strong, "dead": weak}.items()
        return UNKNOWN, _listed(f"{words.listing(names, 3)} may be {what}" for what, names in suspects if names)
    if any(each.estimate > DOMINANT_LIFT for each in effects):
        return UNKNOWN, "It takes more games to tell whether one is too strong"
    return FINE, "None on offer is dead, and none stands out as too strong"


def _dice(result: Result) -> Mark | None:
    faces, appeals = about(result.findings, "dice"), about(result.findings, "face_appeal")
    if not faces:
        return None
    if wild := dice.strays(faces, dice.BEYOND_CHANCE):
        return PROBLEM, _listed(f"{face} does not come up as often as its odds say" for face in wild)
    if dead := near_dead(appeals):
        return PROBLEM, _listed(f"{named(each)} is near dead" for each in dead)
    if unsure := about(appeals, "face_appeal", alive=False):
        return UNKNOWN, f"Too few games to tell whether {words.counted(len(unsure), 'face')} may be near dead"
    if any(each.verdict != "fair" for each in faces):
        return UNKNOWN, "Too few rolls to tell whether each face comes up as its odds say"
    return FINE, "Each face comes up as its odds say" + ", and none is near dead" * bool(appeals)


def _length(runs: list[Result]) -> Mark:
    """A problem if too many games hit the cap, or drag on."""
    faults, sure = [], True
    for run in runs:
        capped, where = about(run.findings, "ending")[-1], _mode(run.runs[0].players, runs)
        if capped.low > shape.MANY_CAPPED:
            faults.append(f"{words.percent(capped.estimate)} of games hit the length cap{where}")
        if drags := shape.drags(run):
            faults.append(f"One game in ten lasts {shape.DRAG} times as long as is usual{where}")
        sure &= capped.high <= shape.MANY_CAPPED and drags is not None
    if faults:
        return PROBLEM, _listed(faults)
    if runs[0].runs[0].length != "rounds":
        return UNKNOWN, shape.NO_ROUNDS
    if not sure:
        return UNKNOWN, "It takes more games to tell whether many drag on"
    rounds = words.distinct(f"{size:.0f}" for size in sorted(about(run.findings, "length")[0].estimate for run in runs))
    return FINE, f"About {' to '.join(words.distinct([rounds[0], rounds[-1]]))} rounds, and few games drag on"


def _solo(result: Result) -> Mark | None:
    typical = result.parts["solo"].details["typical"] if "solo" in result.parts else None
    levels = [each for each in about(result.findings, "difficulty") if typical in (None, each["strategy"])]
    if not levels:
        return None
    gaps = about(result.findings, "level_gap")
    own = about(gaps, "level_gap", strategy=typical)
    faults = [
        f"{each.subject} is {shape.ON_TARGET[each.verdict]}" for each in levels if each.verdict in ("high", "low")
    ]
    faults += [f"{each.subject} is easier than {each['easier']}" for each in gaps if each["flag"] == "swapped"]
    faults += [f"{each.subject} is no harder than {each['easier']}" for each in own if each["flag"] == "overlaps"]
    if faults:
        return PROBLEM, _listed(words.distinct(faults))
    return _proved(levels, own), "Won " + words.listing(f"{each.estimate:.0%} at {each.subject}" for each in levels)


def _proved(levels: list[Finding], gaps: list[Finding]) -> str:
    """One level with no target has nothing to be judged by."""
    checks = [each.verdict == "fair" for each in levels if each.verdict] + [each["flag"] is None for each in gaps]
    return FINE if checks and all(checks) else UNKNOWN
