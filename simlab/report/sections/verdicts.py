"""A study's verdicts on seats and characters, each put to every tier of skill."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import Finding, about
from simlab.analysis.panel import PANEL
from simlab.analysis.result import Result
from simlab.analysis.tiers import CONFIRMED, CONTRADICTED, SPLIT, TOO_FEW
from simlab.report import commands, words
from simlab.report.blocks import DataTable, Section, Sentence
from simlab.report.sections import balance, skill

MOST_ON_A_TOPIC = 2
NOTE = (
    "Each verdict of {0} is put to each tier of skill. A tier confirms it with the same verdict, contradicts it when "
    "its interval rules that verdict out, and otherwise has too few games."
)


def sections(result: Result) -> Iterator[Section]:
    tiers = result.details["tiers"]
    read = {
        (each["players"], each["of"], each.subject, each["strategy"]): each for each in about(result.findings, "tier")
    }
    rows, said = [], []
    for topic in ("character", "seat", "team"):
        rates = [
            each
            for players in result.details["player_counts"]
            for each in about(result.parts[str(players)].findings, topic)
        ]
        readings = [[read.get((each["players"], topic, each.subject, tier)) for tier in tiers] for each in rates]
        for each, found in zip(rates, readings, strict=True):
            cells = [f"{tier.verdict} ({tier.estimate:.0%})" if tier else TOO_FEW for tier in found]
            figures = [words.mode(each["players"]), words.named(each), words.rate(each), each.verdict or ""]
            rows.append([*figures, *(cells if each.verdict != "undecided" else [""] * len(tiers))])
        said += _sentences(result, rates, readings) if rates else []
    if rows:
        table = DataTable("Verdicts by tier of skill", ["Mode", "Who", "Win rate", "Verdict", *tiers], rows, True)
        yield Section("Verdicts", NOTE.format(result.details["typical"]), said, [], [table])


def _sentences(result: Result, rates: list[Finding], readings: list[list[Finding | None]]) -> list[Sentence]:
    """The worst few, each at the player count where it is worst."""
    ranked = sorted(zip(rates, readings, strict=True), key=lambda pair: -abs(pair[0].estimate - pair[0]["expected"]))
    said: dict[str, Sentence] = {}
    for each, found in ranked:
        # Of two seats or teams, each says all that the other does.
        subject = "either" if (each.topic, each["players"]) in (("seat", 2), ("team", 4)) else each.subject
        if each.verdict in ("high", "low") and subject not in said and not skill.is_told(result, each):
            run = result.parts[str(each["players"])].runs[0]
            sentence = balance.uneven(each, run)
            text = f"{words.mode(run.players).capitalize()}: {sentence.text} {_support(found, result)}"
            said[subject] = replace(sentence, text=text)
    worst = ranked[0][0]
    run, plural = result.parts[str(worst["players"])].runs[0], balance.PLURALS[worst.topic]
    furthest = (
        f"The furthest from even in these games is {words.named(worst)} ({words.mode(run.players)}), which wins "
        f"{words.rate(worst)}."
    )
    if any(each.verdict in ("high", "low") for each in rates):
        return list(said.values())[:MOST_ON_A_TOPIC]
    if all(each.verdict == "fair" for each in rates):
        against = [each["strategy"] for found in readings for each in found if each and each.verdict == CONTRADICTED]
        but = f", but not for {words.listing(words.distinct(against))}" * bool(against)
        text = f"The {plural} are fair for {result.details['typical']}{but}. {furthest}"
        fine = Sentence(text, 0.005, commands.check_with_expert(run))
    elif disputed := [each for each, _ in ranked if each.get(PANEL)]:
        fine = balance.split(disputed[0], result.tolerance)
        fine = replace(fine, text=f"{words.mode(disputed[0]['players']).capitalize()}: {fine.text}")
    else:
        text = f"Too few games to say whether the {plural} are fair. {furthest}"
        fine = Sentence(text, 0.01, commands.more_games(run))
    return [fine]


def _support(readings: list[Finding | None], result: Result) -> str:
    others = list(zip(result.details["tiers"], readings, strict=True))
    phrases = {
        CONFIRMED: "confirmed by",
        CONTRADICTED: "contradicted by",
        TOO_FEW: "too few games of",
        SPLIT: "the networks disagree for",
    }
    by_reading = {
        phrase: [
            name
            for name, each in others
            if (each.verdict if each else TOO_FEW) == reading and name != result.details["typical"]
        ]
        for reading, phrase in phrases.items()
    }
    text = "; ".join(f"{phrase} {words.listing(names)}" for phrase, names in by_reading.items() if names)
    return f"{text[:1].upper()}{text[1:]}."
