"""The full study: its verdicts at each tier of skill, then each mode, luck and skill."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import about
from simlab.analysis.result import Result
from simlab.report import commands, words
from simlab.report.blocks import ANSWER, DataTable, Section, Sentence
from simlab.report.sections import balance, cards, dice, difficulty, feel, luck, shape, skill, verdicts


def sections(result: Result) -> Iterator[Section]:
    yield from skill.sections(result)
    yield from verdicts.sections(result)
    main = result.parts[str(result.runs[0].players)]
    for players in result.details["player_counts"]:
        part = result.parts[str(players)]
        for section in balance.sections(part):
            charted = section.charts if part is main else section.charts[:1]
            yield _within(words.mode(players), replace(section, sentences=[], charts=charted))
    for make in (shape.sections, feel.sections, feel.examples, cards.sections):
        yield from (_within(words.mode(main.runs[0].players), section) for section in make(main))
    yield from _by_count(result)
    if "solo" in result.parts:
        solo = result.parts["solo"]
        kind, part = words.solo(solo.runs[0].players), result.parts[str(solo.runs[0].players)]
        for section in (each for each in difficulty.sections(solo) if each.title != "Characters"):
            yield _within(kind, replace(section, sentences=list(_solo_sentences(solo, section))))
        if main is not part:
            yield from (_within(kind, replace(each, sentences=[])) for each in feel.sections(part))
    yield from luck.luck_section(result)
    yield from luck.skill_section(result)
    for section in dice.sections(result.parts["dice"]) if "dice" in result.parts else ():
        faults = [replace(each, command=commands.dice(main.runs[0])) for each in section.sentences if each.problem]
        yield _within("dice", replace(section, sentences=faults))


def _within(mode: str, section: Section) -> Section:
    """Only a sentence with something to try next may open a study, and the terminal shows few tables."""
    return replace(
        section,
        title=f"{mode.capitalize()}: {section.title.lower()}",
        sentences=[each for each in section.sentences if each.command],
        tables=[replace(table, main=table.main and section.title == "Levels") for table in section.tables],
    )


def _solo_sentences(solo: Result, section: Section) -> Iterator[Sentence]:
    """`difficulty` leads with each skill's level. A study gives the typical one's, after the problems."""
    again = commands.difficulty(solo.runs)
    for each in section.sentences:
        answers = each.weight >= ANSWER
        if (
            each.text.startswith(f"{solo.details['typical']} ")
            if answers
            else each.weight >= difficulty.PROBLEM or each.command
        ):
            weight = 0.006 if answers else each.weight if each.command else 0.03
            yield Sentence(
                f"{words.solo(solo.runs[0].players).capitalize()}: {each.text}",
                weight,
                each.command or again,
                each.problem,
            )


def _by_count(result: Result) -> Iterator[Section]:
    """The measures that the main count shows in full, for every count."""
    measures = {
        "Win rate against the game": ("difficulty", words.rate),
        result.runs[0].length.capitalize(): ("length", words.mean),
        "Final gap in victory points": ("win_margin", words.mean),
        "Blow-outs": ("blow_out", words.rate),
        "Changes of lead": ("lead_changes", words.mean),
        "Top scores level at the end": ("tie", words.rate),
        "Wins from ahead at halfway": ("front_runner", words.rate),
        "Wins from behind at halfway": ("comeback", words.rate),
    }
    parts = [result.parts[str(players)] for players in result.details["player_counts"]]
    rows = [
        [name, *(next(map(shown, about(part.findings, topic)), "") for part in parts)]
        for name, (topic, shown) in measures.items()
    ]
    capped = [about(part.findings, "ending")[-1] for part in parts]
    said = [
        replace(sentence, text=f"{words.mode(part.runs[0].players).capitalize()}: {sentence.text}")
        for part in parts
        for sentence in shape.capped(part)
        if part.runs[0] is not result.runs[0]
    ]
    if len(parts) > 1:
        headings = ["Measure", *(words.mode(part.runs[0].players) for part in parts)]
        table = DataTable(
            "Feel by player count",
            headings,
            [*(row for row in rows if any(row[1:])), ["Capped", *map(words.rate, capped)]],
            True,
        )
        yield Section("Feel by player count", "", said, [], [table])
