"""The report of `compare`."""

import math
import statistics
from collections.abc import Callable, Iterator
from typing import Any

from simlab.analysis import changes
from simlab.analysis.changes import ADDED, MEANS, RATES, REMOVED, is_new_imbalance
from simlab.analysis.findings import Finding, about, size_of
from simlab.analysis.moments import normal_quantile
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import ANSWER, Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import colours_of, leaning

MOST_NAMED, MOST_CARDS = 3, 3
_CODE = {"rules_source": "the rules' code", "strategy_source": "the bots' code or training"}
_FAIRNESS = {
    changes.FAIRER: "is fairer",
    changes.LESS_FAIR: "is less fair",
    changes.MIXED: "is fairer in some ways and less fair in others",
    changes.AS_FAIR: "is about as fair as before",
    changes.UNSURE: "is about as fair as before, as far as so few games can tell",
}
_CARD = {
    "card_taken": "Taken when offered",
    "card_used": "Used when taken",
    "card": "Win rate with it (correlation)",
    "card_effect": "Effect if dealt (causal)",
}


def sections(result: Result) -> Iterator[Section]:
    every = [each for each in result.findings if each.topic in RATES and each.topic != "card"]
    for variant, values in result.details["variants"].items():
        found, given = [each for each in result.findings if each["variant"] == variant], f"With {variant}"
        rates = _once([each for each in every if each["variant"] == variant])
        means = [each for topic in MEANS for each in about(found, topic)]
        edited = {
            name: [each for topic in _CARD for each in about(found, topic, kind=name[0]) if each.subject == name[1]]
            for name in ((each["kind"], each.subject) for each in about(found, "card_taken"))
        }
        tables = [changes_table(values)]
        tables += [
            _table(name, own, len(edited) <= MOST_CARDS, lambda each: _CARD[each.topic])
            for (_, name), own in edited.items()
        ]
        tables.append(_table(f"{variant}, less the base", rates + means, True))
        if apart := [*about(found, ADDED), *about(found, REMOVED)]:
            rows = [
                [words.named(each), each.topic, words.rate(each), f"{each.n:,}", each.verdict or ""] for each in apart
            ]
            tables.append(DataTable("In only one of the two", ["", "", "Win rate", "Sample", "Verdict"], rows, True))
        if cards := about(found, "card"):
            tables.append(_table("Win rate of those who took each card (a correlation)", cards, False))
        leading = sorted(edited.values(), key=lambda own: -max(size_of(each).low for each in own))[:MOST_CARDS]
        again = given if len(result.details["variants"]) > 1 else "With it"
        said = [
            *(_card(given, own) for own in leading),
            *_verdict(again if leading else given, rates, result.details["fairness"][variant], result.runs[0].players),
            *_other_causes(values, result),
            *_sentences(again, rates, means),
            *_other_cards(again, [each for each in cards if (each["kind"], each.subject) not in edited]),
            *_comings_and_goings(again, apart),
        ]
        figures = [*map(_card_chart, leading), *_chart(rates, every, result)]
        yield Section(variant, _note(result, rates), said, figures, tables)


def _once(rates: list[Finding]) -> list[Finding]:
    """Of two win rates that add up to one, each says all that the other does."""
    pairs = (about(rates, topic) for topic in RATES)
    mirrored = [
        own[1]
        for own in pairs
        if len(own) == 2 and all(math.isclose(own[0][at] + own[1][at], 1) for at in ("base", "value"))
    ]
    return [each for each in rates if each not in mirrored]


def changes_table(values: list[dict[str, Any]]) -> DataTable:
    rows = [[each["key"], *words.was_and_now(each)] for each in values]
    return DataTable(
        "Changed values", ["Key", "Was", "Now"], [row for row in rows if any(row[1:])] or [["none", "", ""]], True
    )


def _note(result: Result, rates: list[Finding]) -> str:
    if not result.details["paired"]:
        return "The runs have different seeds or seatings, so they are not paired."
    saved = statistics.fmean([each["variance_saved"] for each in rates] or [0])
    # Between games that have nothing in common, the share saved is a correlation of pure noise.
    noise = normal_quantile(1) / math.sqrt(min((each.n for each in rates), default=1) or 1)
    trainings = f" The bots were trained {result.details['trainings']} times, and the intervals include that spread."
    pairing = f"which removed {words.percent(saved)}" if saved > noise else "but that removed no sure share"
    paired = f"Both versions played the same deals, {pairing} of the luck (the variance) from their difference."
    return paired + trainings * bool(result.details["trainings"])


def _other_causes(values: list[dict[str, Any]], result: Result) -> Iterator[Sentence]:
    causes = words.distinct(_CODE[key] for each in values if (key := each["key"].partition(".")[0]) in _CODE)
    if causes and not result.details["trainings"]:
        yield Sentence(f"The two runs differ in {words.listing(causes)}, which may be the cause of any change.", ANSWER)


def _named(change: Finding) -> str:
    return words.named(change) + (f" (in place of {change['replaces']})" if change.get("replaces") else "")


def _measure(mean: Finding) -> str:
    return f"score of the opponent from {mean.subject}" if mean.topic == "bot_source" else mean.topic


def _from_to(change: Finding) -> str:
    return f"from {words.percent(change['base'])} to {words.percent(change['value'])}"


def _card(given: str, own: list[Finding]) -> Sentence:
    phrases = {
        "card_taken": "is taken by {1:.0%} of those offered it (before, {0:.0%})",
        "card_used": ", and used by {1:.0%} of its takers (before, {0:.0%})",
        "card": ". Those who take it win {1:.1%} (before, {0:.1%})",
        "card_effect": ". Being dealt it changes the win rate by {3} points (before, {2})",
    }
    text = ""
    for each in own:
        levels = each["base"], each["value"]
        text += phrases[each.topic].format(*levels, *map(words.points, levels))
        text += ", which is no sure change" * (each.topic in ("card", "card_effect") and not size_of(each).low)
    return Sentence(f"{given}, {own[0].subject} {text}.", ANSWER + 1)


def _verdict(given: str, rates: list[Finding], fairness: str | None, players: int) -> Iterator[Sentence]:
    for solo in about(rates, "difficulty"):
        way = "easier" if solo.low > 0 else "harder" if solo.high < 0 else "not surely easier or harder"
        way = "about as hard as before" if solo.verdict == "same" else way
        yield Sentence(f"{given}, the {words.solo(players)} game is {way}: its win rate goes {_from_to(solo)}.", ANSWER)
    if fairness:
        text = f"{given}, the game {_FAIRNESS[fairness]}."
        for way, moves in zip(("Nearer to", "Further from"), changes.better_and_worse(rates), strict=True):
            if moves:
                even = "its target" if moves[0].topic == "difficulty" else "an even share"
                listed = words.clauses((f"{_named(each)}, {_from_to(each)}" for each in moves), MOST_NAMED)
                text += f" {way} {even} of {moves[0]['even'][1]:.0%}: {listed}."
        unmoved = [each for each in rates if each["was"] == each["now"] in ("high", "low") and not size_of(each).low]
        if left := [f"{_named(each)} at {each['value']:.0%}" for each in unmoved if each.topic != "difficulty"]:
            text += f" Still unfair: {words.listing(left, MOST_NAMED)}."
        yield Sentence(text, ANSWER)


def _sentences(given: str, rates: list[Finding], means: list[Finding]) -> Iterator[Sentence]:
    for each in rates:
        figures = f"{_from_to(each)}, {words.shift(each)} points"
        if is_new_imbalance(each):
            text = f"{given}, there is a new imbalance: {_named(each)} {leaning(each.topic, each['now'])}."
            yield Sentence(f"{text} Its win rate goes {figures}.", 1 + abs(each.estimate), problem=True)
        elif size_of(each).low and each.verdict != "same":
            ends = {each["was"]: " That is still unfair." * (each["was"] in ("high", "low")), "fair": " That is fair."}
            text = f"{given}, the win rate of {_named(each)} {words.moved(each)}: {figures}."
            yield Sentence(text + ends.get(each["now"], "") * bool(each.get("even")), abs(each.estimate))
    for each in (each for each in means if size_of(each).low and each.verdict != "same"):
        unit = each.subject if each.topic == "length" else "victory points"
        figures = f"from {each['base']:.1f} to {each['value']:.1f}, {words.mean(each, '+')} {unit}"
        yield Sentence(f"{given}, the mean {_measure(each)} {words.moved(each)}: {figures}.", 0.005)


def _other_cards(given: str, cards: list[Finding]) -> Iterator[Sentence]:
    if moved := [each for each in cards if each.verdict in ("up", "down")]:
        listed = (f"{each.subject} {words.shift(each)}" for each in sorted(moved, key=lambda each: -abs(each.estimate)))
        yield Sentence(f"{given}, the win rate of those who take a card changes for {words.listing(listed, 4)}.", 0.004)


def _comings_and_goings(given: str, rates: list[Finding]) -> Iterator[Sentence]:
    for each in about(rates, ADDED):
        unfair = each.verdict in ("high", "low")
        verdict = f" and {leaning(each['of'], each['verdict'])}, a new imbalance" if unfair else ""
        even = f", where {words.percent(each['expected'])} is even" if each.get("players", 1) > 1 else ""
        text = f"{given}, {words.named(each)} is new{verdict}: it wins {words.rate(each)}{even}."
        yield Sentence(text, 1 + abs(each.estimate - each["expected"]) if unfair else 0.02, problem=unfair)
    if gone := about(rates, REMOVED):
        yield Sentence(f"{given}, there is no {words.listing(map(words.named, gone))}.", 0.015)


def _card_chart(own: list[Finding]) -> Chart:
    most = max(own, key=lambda each: size_of(each).low)
    title = f"{_CARD[most.topic]}: {_from_to(most)}" if size_of(most).low else "No sure change"
    title = f"{words.capital(most.subject)}. {title}"
    labels = [_CARD[each.topic] for each in own]
    draw = charts.intervals(own, labels, "Change in percentage points", 0, signed=True)
    return Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(own)) + 0.4)


def _chart(rates: list[Finding], every: list[Finding], result: Result) -> list[Chart]:
    if not rates:
        return []
    surest, whose = max(rates, key=lambda each: size_of(each).low), words.distinct(each.topic for each in rates)
    title = f"{_named(surest)} changes by {words.points(surest.estimate)} points of win rate"
    title = title if size_of(surest).low else f"No win rate by {' or '.join(whose)} surely changes"
    labels, colours, axis = list(map(words.named, rates)), colours_of(rates, result), "Change in points of win rate"
    draw = charts.intervals(rates, labels, axis, 0, result.tolerance, colours, signed=True, beside=every)
    return [Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rates)))]


def _table(title: str, findings: list[Finding], main: bool, name: Callable[[Finding], str] = _named) -> DataTable:
    rows = []
    for each in findings:
        if each.topic in (*RATES, *_CARD):
            cells = [name(each), words.percent(each["base"]), words.percent(each["value"]), words.shift(each)]
        else:
            cells = [f"Mean {_measure(each)}", f"{each['base']:.2f}", f"{each['value']:.2f}", words.mean(each, "+")]
        verdicts = f" (was {each['was']}, now {each['now']})" if each.get("was") != each.get("now") else ""
        rows.append([*cells, f"{each.n:,}", words.moved(each) + verdicts])
    return DataTable(title, ["", "Base", "Variant", "Difference", "Sample", "Verdict"], rows, main)
