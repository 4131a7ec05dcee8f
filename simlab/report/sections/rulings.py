"""What other readings of the rules do to the headline."""

from collections.abc import Iterator, Sequence

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.rulings import moves_headline
from simlab.report import words
from simlab.report.blocks import DataTable, Section, Sentence

MOST_NAMED = 3
WEIGHT = 0.02


def reading_of(finding: Finding) -> str:
    return f"{finding.subject}={finding['reading']}"


def headline_of(finding: Finding) -> str:
    return "the win rate at " * (finding["of"] == "difficulty") + words.called(finding["of"], finding["on"])


def tried(result: Result) -> Iterator[Section]:
    """For `sensitivity`, which has just played them."""
    found = about(result.findings, "ruling")
    if not found:
        return
    moving = [each for each in found if moves_headline(each, result.tolerance)]
    unsure = [each for each in found if each.verdict == "undecided" and each not in moving]
    said = [Sentence(_named(moving, "This hangs on how the rules are read."), 1)] if moving else []
    if unsure:
        text = f"The games are too few to say whether {len(unsure)} of {len(found)} other readings of the rules matter."
        said.append(Sentence(f"{text} More --games would.", 0.4))
    elif not moving:
        said.append(Sentence("No other reading of a ruling moves a win rate by more than the tolerance.", 0.4))
    note = "Each other reading plays the base's deals. A row has the win rate that it moves most."
    yield Section("Rulings", note, said, [], [_table(found)])


def shipped(result: Result) -> Iterator[Section]:
    """For the commands that report a headline, from the measurements that ship with the game."""
    if not result.rulings:
        return
    own = [each for each in result.rulings if each["players"] == result.runs[0].players] or result.rulings
    lead = f"Rulings move this game's results, as measured beforehand with {own[0]['strategy']}."
    note = "These were measured beforehand, and not in these games. The sensitivity command measures them afresh."
    yield Section("Rulings", note, [Sentence(_named(own, lead), WEIGHT)], [], [_table(result.rulings)])


def _named(moving: Sequence[Finding], lead: str) -> str:
    largest = {each.subject: each for each in reversed(moving)}
    moves = [
        f"{reading_of(each)} moves {headline_of(each)} from {' to '.join(_ends(each))}"
        + f" with {words.mode(each['players'])}" * (each["players"] > 1)
        for each in moving
        if largest[each.subject] is each
    ]
    more = f" So do {len(moves) - MOST_NAMED} more, by less." * (len(moves) > MOST_NAMED)
    return f"{lead} The reading {words.listing(moves[:MOST_NAMED])}.{more.replace('do 1 ', 'does 1 ')}"


def _table(found: Sequence[Finding]) -> DataTable:
    rows = [
        [reading_of(each), words.mode(each["players"]), *_cells(each), words.shift(each), f"{each.n:,}"]
        for each in found
    ]
    headings = ["Reading", "Mode", "Win rate of", "From", "To", "Points of win rate", "Games"]
    return DataTable(f"Other readings of the rules, as {found[0]['strategy']} plays them", headings, rows, True)


def _cells(finding: Finding) -> list[str]:
    if finding["idle"]:
        return ["no game changed", "", ""]
    return [headline_of(finding).removeprefix("the win rate at "), *_ends(finding)]


def _ends(finding: Finding) -> list[str]:
    return [words.percent(finding["value"] - finding.estimate), words.percent(finding["value"])]
