"""The report of `compare`."""

import statistics
from collections.abc import Iterator
from typing import Any

from simlab.analysis.changes import RATES
from simlab.analysis.findings import Finding
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import Chart, Section, Sentence, Table
from simlab.report.sections.balance import colours_of


def sections(result: Result) -> Iterator[Section]:
    for variant, values in result.details["variants"].items():
        found = [each for each in result.findings if each["variant"] == variant]
        rates = [each for each in found if each.topic in RATES and each.topic != "card"]
        means, cards = (
            [each for each in found if each.topic not in RATES],
            [each for each in found if each.topic == "card"],
        )
        tables = [changes_table(values), _table(f"{variant}, less the base", rates + means, True)]
        tables += [_table("Win rate of those who took each card (a correlation)", cards, False)] if cards else []
        yield Section(
            variant,
            _note(result, rates),
            list(_sentences(variant, rates, means, result)),
            _chart(rates, result),
            tables,
        )


def changes_table(values: list[dict[str, Any]]) -> Table:
    rows = [
        [each["key"], *("" if each[when] is None else str(each[when])[:60] for when in ("was", "now"))]
        for each in values
    ]
    return Table("Changed values", ["Key", "Was", "Now"], rows or [["none", "", ""]], True)


def _note(result: Result, rates: list[Finding]) -> str:
    if not result.details["paired"] or not rates:
        return "The runs have different seeds or seatings, so they are not paired."
    saved = words.percent(statistics.fmean(each["variance_saved"] for each in rates))
    trainings = f" The bots were refitted {result.details['trainings']} times, and the intervals include that spread."
    return f"Pairing on the same seeds saved {saved} of the variance." + trainings * bool(result.details["trainings"])


def _sentences(variant: str, rates: list[Finding], means: list[Finding], result: Result) -> Iterator[Sentence]:
    moved = [each for each in rates if each.verdict in ("up", "down")]
    for each in moved:
        verdicts = f", from {each['was']} to {each['now']}" if each.get("was") != each.get("now") else ""
        text = (
            f"With {variant}, the win rate of {words.named(each)} goes {each.verdict}: {words.percent(each['base'])} "
            f"to {words.percent(each['value'])}, {words.shift(each)} points{verdicts}."
        )
        yield Sentence(text, abs(each.estimate))
    if undecided := [each for each in rates if each.verdict == "undecided"]:
        yield Sentence(
            (
                f"With {variant}, undecided: "
                f"{words.listing(f'{words.named(each)} {words.shift(each)}' for each in undecided)}."
            ),
            0.01,
        )
    if rates and not moved and not undecided:
        yield Sentence(
            f"With {variant}, every win rate stays within {result.tolerance * 100:g} points of the base.", 0.01
        )
    for each in (each for each in means if each.verdict in ("up", "down")):
        yield Sentence(
            f"With {variant}, the mean {each.topic} goes {each.verdict}: {each['base']:.1f} to {each['value']:.1f}.",
            0.005,
        )
    yield Sentence(_note(result, rates))


def _chart(rates: list[Finding], result: Result) -> list[Chart]:
    if not rates:
        return []
    largest = max(rates, key=lambda each: abs(each.estimate))
    title = f"The largest change is {words.points(largest.estimate)} points, for {words.named(largest)}"
    draw = charts.intervals(
        rates,
        list(map(words.named, rates)),
        "Change in points of win rate",
        0,
        result.tolerance,
        colours_of(rates, result),
        signed=True,
    )
    return [Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rates)))]


def _table(title: str, findings: list[Finding], main: bool) -> Table:
    rows = []
    for each in findings:
        if each.topic in RATES:
            cells = [words.named(each), words.percent(each["base"]), words.percent(each["value"]), words.shift(each)]
        else:
            cells = [f"Mean {each.topic}", f"{each['base']:.2f}", f"{each['value']:.2f}", words.mean(each, "+")]
        verdicts = f"{each['was']} to {each['now']}" if each.get("was") != each.get("now") else ""
        rows.append([*cells, f"{each.n:,}", each.verdict or "", verdicts])
    return Table(title, ["", "Base", "Variant", "Difference", "Sample", "Verdict", ""], rows, main)
