"""The report of `compare`."""

import math
import statistics
from collections.abc import Iterator
from typing import Any

from simlab.analysis.changes import ADDED, MEANS, RATES, REMOVED, is_new_imbalance
from simlab.analysis.findings import Finding, about, size_of
from simlab.analysis.moments import normal_quantile
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import colours_of, leaning

LONGEST_VALUE = 60
_CODE = {"rules_source": "the rules' code", "strategy_source": "the bots' code or training"}


def sections(result: Result) -> Iterator[Section]:
    for variant, values in result.details["variants"].items():
        found = [each for each in result.findings if each["variant"] == variant]
        rates = [each for each in found if each.topic in RATES and each.topic != "card"]
        means = [each for topic, *_ in MEANS for each in about(found, topic)]
        tables = [changes_table(values), _table(f"{variant}, less the base", rates + means, True)]
        if apart := [*about(found, ADDED), *about(found, REMOVED)]:
            rows = [
                [words.named(each), each.topic, words.rate(each), f"{each.n:,}", each.verdict or ""] for each in apart
            ]
            tables.append(DataTable("In only one of the two", ["", "", "Win rate", "Sample", "Verdict"], rows, True))
        if cards := about(found, "card"):
            tables.append(_table("Win rate of those who took each card (a correlation)", cards, False))
        said = [
            *_other_causes(values, result),
            *_sentences(f"With {variant}", rates, means, result.tolerance),
            *_comings_and_goings(f"With {variant}", apart),
            Sentence(f"{variant}: " * (len(result.details["variants"]) > 1) + _note(result, rates)),
        ]
        yield Section(variant, _note(result, rates), said, _chart(rates, result), tables)


def changes_table(values: list[dict[str, Any]]) -> DataTable:
    rows = [[each["key"], _shown(each["was"]), _shown(each["now"])] for each in values]
    return DataTable(
        "Changed values", ["Key", "Was", "Now"], [row for row in rows if any(row[1:])] or [["none", "", ""]], True
    )


def _shown(value: Any) -> str:
    text = "" if value is None else str(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 1]}…"


def _note(result: Result, rates: list[Finding]) -> str:
    if not result.details["paired"]:
        return "The runs have different seeds or seatings, so they are not paired."
    saved = statistics.fmean([each["variance_saved"] for each in rates] or [0])
    # Between games that have nothing in common, the share saved is a correlation of pure noise.
    noise = normal_quantile(1) / math.sqrt(min((each.n for each in rates), default=1) or 1)
    trainings = f" The bots were refitted {result.details['trainings']} times, and the intervals include that spread."
    pairing = f"saved {words.percent(saved)}" if saved > noise else "saved no sure share"
    return f"Pairing on the same seeds {pairing} of the variance." + trainings * bool(result.details["trainings"])


def _other_causes(values: list[dict[str, Any]], result: Result) -> Iterator[Sentence]:
    causes = words.distinct(_CODE[key] for each in values if (key := each["key"].partition(".")[0]) in _CODE)
    if causes and not result.details["trainings"]:
        yield Sentence(
            f"The two runs differ in {words.listing(causes)}, which may be the cause of any change below.", 2
        )


def _named(change: Finding) -> str:
    return words.named(change) + (f" (in place of {change['replaces']})" if change.get("replaces") else "")


def _sentences(given: str, rates: list[Finding], means: list[Finding], tolerance: float) -> Iterator[Sentence]:
    new = [each for each in rates if is_new_imbalance(each)]
    for each in (each for each in rates if each in new or each.verdict in ("up", "down")):
        figures = (
            f"{words.percent(each['base'])} to {words.percent(each['value'])}, {words.shift(each)} points of win rate"
        )
        if each in new:
            text = f"{given}, there is a new imbalance: {_named(each)} {leaning(each.topic, each['now'])}."
            yield Sentence(f"{text} Its win rate goes from {figures}.", 1 + abs(each.estimate), problem=True)
        else:
            ends = {"fair": " That is fair.", each["was"]: " That is still unfair." * (each["was"] in ("high", "low"))}
            text = f"{given}, the win rate of {_named(each)} goes {each.verdict}: {figures}."
            yield Sentence(text + ends.get(each["now"], ""), abs(each.estimate))
    if undecided := [each for each in rates if each.verdict == "undecided" and each not in new]:
        shifts = words.listing(f"{_named(each)} {words.shift(each)}" for each in undecided)
        yield Sentence(f"{given}, undecided, in points of win rate: {shifts}.", 0.01)
    if rates and all(each.verdict == "same" for each in rates):
        yield Sentence(
            f"{given}, every win rate that both have stays within {tolerance * 100:g} points of the base.", 0.01
        )
    for each in (each for each in means if each.verdict in ("up", "down")):
        unit = "rounds" if each.topic == "length" else "victory points"
        figures = f"{each['base']:.1f} to {each['value']:.1f}, {words.mean(each, '+')} {unit}"
        yield Sentence(f"{given}, the mean {each.topic} goes {each.verdict}: {figures}.", 0.005)


def _comings_and_goings(given: str, rates: list[Finding]) -> Iterator[Sentence]:
    for each in about(rates, ADDED):
        unfair = each.verdict in ("high", "low")
        verdict = f" and {leaning(each['of'], each['verdict'])}, a new imbalance" if unfair else ""
        even = f", where {words.percent(each['expected'])} is even" if each.get("players", 1) > 1 else ""
        text = f"{given}, {words.named(each)} is new{verdict}: it wins {words.rate(each)}{even}."
        yield Sentence(text, 1 + abs(each.estimate - each["expected"]) if unfair else 0.02, problem=unfair)
    if gone := about(rates, REMOVED):
        yield Sentence(f"{given}, there is no {words.listing(map(words.named, gone))}.", 0.015)


def _chart(rates: list[Finding], result: Result) -> list[Chart]:
    if not rates:
        return []
    surest = max(rates, key=lambda each: size_of(each).low)
    title = f"{_named(surest)} changes by {words.points(surest.estimate)} points of win rate"
    title = title if size_of(surest).low else "No win rate surely changes"
    labels, colours = list(map(words.named, rates)), colours_of(rates, result)
    draw = charts.intervals(rates, labels, "Change in points of win rate", 0, result.tolerance, colours, signed=True)
    return [Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rates)))]


def _table(title: str, findings: list[Finding], main: bool) -> DataTable:
    rows = []
    for each in findings:
        if each.topic in RATES:
            cells = [_named(each), words.percent(each["base"]), words.percent(each["value"]), words.shift(each)]
        else:
            cells = [f"Mean {each.topic}", f"{each['base']:.2f}", f"{each['value']:.2f}", words.mean(each, "+")]
        verdicts = f"{each['was']} to {each['now']}" if each.get("was") != each.get("now") else ""
        rows.append([*cells, f"{each.n:,}", each.verdict or "", verdicts])
    return DataTable(title, ["", "Base", "Variant", "Difference", "Sample", "Verdict", ""], rows, main)
