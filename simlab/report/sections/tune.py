"""The report of `tune`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simlab.analysis.changes import MEANS, is_new_imbalance
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import colours_of
from simlab.report.sections.compare import changes_table

SIDE_EFFECT, MOST_NAMED = "side_effect", 4
SIDE_NOTE = "A player count that is not listed plays exactly as before."
Fix = dict[str, Any]


def sections(result: Result) -> Iterator[Section]:
    fixes = result.details["fixes"]
    for number, fix in enumerate(fixes, 1):
        own = [each for each in result.findings if each.get("fix", 1) == number]
        rates, sides = [each for each in own if each.topic != SIDE_EFFECT], about(own, SIDE_EFFECT)
        name, outcome = f"Fix {number}" if len(fixes) > 1 else "The change", _outcome(fix, rates, result)
        change = words.listing(map(words.change, fix["changes"]), 12) or "nothing"
        worst = max(rates, key=lambda each: abs(each.estimate - each["expected"]))
        text = (
            f"{name}. " * (len(fixes) > 1)
            + outcome.format(change)
            + f". Furthest from its target is {words.named(worst)} at {words.rate(worst)}, against "
            + f"{words.percent(worst['expected'])}."
            + f" It is saved as {fix['config']}, for -c." * bool(fix["changes"])
        )
        said = [Sentence(text, 1, commands.more_games(result.runs[0], 1) if number == 1 else "")]
        said += [Sentence(_side_effects(sides, rates), 1)] if sides else []
        said += [Sentence(_search(result))] * (number == 1)
        tables = [changes_table(fix["changes"]), _rates_table(rates), *([_sides_table(sides)] if sides else [])]
        tables = [replace(each, title=f"{name}: {each.title.lower()}") for each in tables] if fixes[1:] else tables
        chart = _chart(outcome.format("these values" if fix["changes"] else "nothing"), rates, result)
        yield Section(name, SIDE_NOTE * bool(sides), said, [chart], tables)


def _outcome(fix: Fix, rates: list[Finding], result: Result) -> str:
    """With a place for the change."""
    seeds = "on fresh seeds" + ", with bots trained for it" * bool(fix.get("bots"))
    if not fix["met"] and result.details["met_in_search"]:
        return f"Changing {{}} met the target in the search, but not {seeds}. Search again with more --games"
    if not fix["met"]:
        where = " in these ranges" * bool(result.details["ranges"])
        return f"No trial{where} met the target. The nearest is to change {{}}"
    if all(each.verdict == "fair" for each in rates):
        return f"Change {{}}: confirmed {seeds}"
    return f"Change {{}}: near the target {seeds}, but it takes more --games to be sure"


def _search(result: Result) -> str:
    screened, rejected = result.details.get("screened"), result.details.get("rejected")
    among = f"screened {words.counted(screened, 'number')} and " if screened else ""
    dropped = f" {rejected} of its fixes missed on fresh seeds." if rejected else ""
    if harmful := result.details.get("harmful"):
        dropped += (
            f" It passed over {words.counted(harmful, 'change')} that upset another player count or the game's length."
        )
    return f"The search {among}tried {words.counted(result.details['trials'], 'config')}.{dropped}"


def _where(side: Finding) -> str:
    return words.mode(side["players"], side["level"])


def _what(side: Finding) -> str:
    names = {"length": side.subject.capitalize(), "bot_source": f"The opponent's points from {side.subject}"}
    return (names | {"score": "Mean score", "difficulty": "Win rate"}).get(side["of"], words.named(side))


def _levels(side: Finding) -> tuple[str, str]:
    shown = "{:.1f}".format if side["of"] in MEANS else words.percent
    return shown(side["base"]), shown(side["value"])


def _side_effects(sides: list[Finding], rates: list[Finding]) -> str:
    """What surely moves, apart from the targets themselves. New imbalances come first."""
    aimed = {(each.get("of", each.topic), each.subject) for each in rates}
    # Of two seats or teams, each says all that the other does.
    for topic in {topic for topic, _ in aimed if (topic, sides[0]["players"]) in (("seat", 2), ("team", 4))}:
        aimed |= {(topic, "1"), (topic, "2")}
    others = [
        each for each in sides if (each["of"], each.subject) not in aimed or each["players"] != sides[0]["players"]
    ]
    moved = [each for each in others if each.verdict in ("up", "down") or is_new_imbalance(each)]
    if not moved:
        sure = all(each.verdict == "same" for each in others)
        return "Nothing else moves beyond the tolerance." if sure else "These games show no sure side effect."
    named = (
        f"{_what(each)} ({_where(each)}) goes from {' to '.join(_levels(each))}"
        + ", which is a new imbalance" * is_new_imbalance(each)
        for each in sorted(moved, key=lambda each: not is_new_imbalance(each))
    )
    return f"Side effects: {words.clauses(named, MOST_NAMED)}."


def _rates_table(rates: list[Finding]) -> DataTable:
    rows = [
        [
            words.named(each),
            words.percent(each["expected"]),
            words.percent(each["base"]),
            words.rate(each),
            f"{each.n:,}",
            each.verdict or "",
        ]
        for each in rates
    ]
    return DataTable("On fresh seeds", ["", "Target", "Before", "After", "Games", "Verdict"], rows, True)


def _sides_table(sides: list[Finding]) -> DataTable:
    rows = [
        [
            _where(each),
            _what(each),
            *_levels(each),
            words.mean(each, "+") if each["of"] in MEANS else words.shift(each),
            words.moved(each),
        ]
        for each in sides
    ]
    return DataTable("Side effects", ["Mode", "Of", "Before", "After", "Change", "Verdict"], rows)


def _chart(title: str, rates: list[Finding], result: Result) -> Chart:
    lines, labels = {each["expected"] for each in rates}, list(map(words.named, rates))
    line = lines.pop() if len(lines) == 1 else None
    draw = charts.intervals(
        rates, labels, "Win rate after the change", line, result.tolerance, colours_of(rates, result)
    )
    return Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rates)))
