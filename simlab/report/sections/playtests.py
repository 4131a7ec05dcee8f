"""Real people on the ladder of skill."""

import math
from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence

NOTE = (
    "Each person is placed where the bots' mean margin, at the same levels and as the same characters, equals theirs. "
    "Nothing is said beyond the ends of the ladder."
)


def sections(result: Result) -> Iterator[Section]:
    people, ladder, levels = about(result.findings, "playtester"), result.details["ladder"], result.details["levels"]
    if not people:
        return
    wins = {(each.subject, each["level"]): each for each in about(result.findings, "playtester_wins")}
    said, rows = [], []
    for each in people:
        rates = [words.rate(wins[each.subject, level]) if not each["beyond"] else "" for level in levels]
        expected = words.listing(f"{rate} at {level}" for rate, level in zip(rates, levels, strict=True))
        outlook = "so the curves say nothing of them" if each["beyond"] else f"and should win {expected}"
        said.append(
            Sentence(f"Over {words.counted(each.n, 'game')}, {each.subject} {_plays(each, ladder)}, {outlook}.", 0.9)
        )
        rows.append([each.subject, str(each.n), _place(each), *rates])
    most = max(people, key=lambda each: each.n)
    title = f"{most.subject} {_plays(most, ladder)}"
    names = [each.subject + (f" ({each['beyond']} the ladder)" if each["beyond"] else "") for each in people]
    draw = charts.intervals(people, names, "Player skill, with its margin of error", ticks=ladder)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(people)) + 0.8)
    table = DataTable("The playtesters' likely win rates", ["Player", "Games", "Plays", *levels], rows, True)
    yield Section("Playtesters", NOTE, said, [chart], [table])


def _plays(person: Finding, ladder: list[str]) -> str:
    """The place is a guess if the interval runs past the rungs that it names."""
    low, high = ladder[math.floor(person.low)], ladder[math.ceil(person.high)]
    if [low, high] == person["between"]:
        return f"plays {_place(person)}"
    others = {"above": f"as far down as {low}", "below": f"as far up as {high}"}
    return f"seems to play {_place(person)} (or {others.get(person['beyond'], f'anywhere from {low} to {high}')})"


def _place(person: Finding) -> str:
    low, high = person["between"]
    if person["beyond"]:
        return f"{person['beyond']} {low}"
    return f"like {low}" if low == high else f"between {low} and {high}"
