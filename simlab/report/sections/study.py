"""The full study: its verdicts at each tier of skill, then each mode, luck and skill."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import Finding, about
from simlab.analysis.luck import REMAINDER
from simlab.analysis.result import Result
from simlab.analysis.tiers import CONFIRMED, CONTRADICTED, TOO_FEW
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, Section, Sentence, Table
from simlab.report.sections import balance, cards, dice, difficulty, feel, shape

MOST_ON_A_TOPIC = 2
VERDICTS_NOTE = (
    "Each verdict of {0} is put to each tier of skill. A tier confirms it with the same verdict, contradicts it when "
    "its interval rules that verdict out, and otherwise has too few games."
)
LUCK_NOTE = (
    "The share of the variance in who wins that each kind of chance explains by itself, found by holding it still. "
    "The setup includes who sits where. The remainder is what kinds of chance do together, and the bots' own chance."
)


def sections(result: Result) -> Iterator[Section]:
    yield from _verdicts(result)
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
        for section in (each for each in difficulty.sections(solo) if each.title != "Characters"):
            yield _within("solo", replace(section, sentences=list(_solo_sentences(solo, section))))
        if main is not result.parts["1"]:
            yield from (_within("solo", replace(each, sentences=[])) for each in feel.sections(result.parts["1"]))
    yield from _luck(result)
    yield from _skill(result)
    for section in dice.sections(result.parts["dice"]) if "dice" in result.parts else ():
        yield _within("dice", replace(section, sentences=[]))


def _within(mode: str, section: Section) -> Section:
    """Only a sentence with something to try next may open a study, and the terminal shows few tables."""
    return replace(
        section,
        title=f"{mode.capitalize()}: {section.title.lower()}",
        sentences=[each for each in section.sentences if each.command],
        tables=[replace(table, main=table.main and section.title == "Levels") for table in section.tables],
    )


def _solo_sentences(solo: Result, section: Section) -> Iterator[Sentence]:
    """`difficulty` leads with its plain result. In a study that comes after the problems."""
    again = commands.command(solo.runs[0], "difficulty", "--precision", 1, same_mode=False)
    for each in section.sentences:
        if each.weight >= difficulty.PROBLEM or each.command:
            weight = 0.006 if each.weight == difficulty.LEAD else each.weight if each.command else 0.03
            yield Sentence(f"Solo: {each.text}", weight, each.command or again)


def _verdicts(result: Result) -> Iterator[Section]:
    tiers = result.details["tiers"]
    read = {
        (each["players"], each["of"], each.subject, each["strategy"]): each for each in about(result.findings, "tier")
    }
    rows, said = [], []
    for topic in ("character", "seat"):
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
        table = Table("Verdicts by tier of skill", ["Mode", "Who", "Win rate", "Verdict", *tiers], rows, True)
        yield Section("Verdicts", VERDICTS_NOTE.format(result.details["typical"]), said, [], [table])


def _sentences(result: Result, rates: list[Finding], readings: list[list[Finding | None]]) -> list[Sentence]:
    """The worst few, each at the player count where it is worst."""
    ranked = sorted(zip(rates, readings, strict=True), key=lambda pair: -abs(pair[0].estimate - pair[0]["expected"]))
    said: dict[str, Sentence] = {}
    for each, found in ranked:
        if each.verdict in ("high", "low") and each.subject not in said:
            run = result.parts[str(each["players"])].runs[0]
            sentence = balance.uneven(each, run)
            text = f"{words.mode(run.players).capitalize()}: {sentence.text} {_support(found, result)}"
            said[each.subject] = replace(sentence, text=text)
    worst = ranked[0][0]
    run, plural = result.parts[str(worst["players"])].runs[0], balance.PLURALS[worst.topic]
    furthest = f"{words.named(worst)} ({words.mode(run.players)}), which wins {words.rate(worst)}"
    if all(each.verdict == "fair" for each in rates):
        fine = Sentence(
            f"The {plural} are fair. The furthest from even is {furthest}.", 0.005, commands.check_with_search(run)
        )
    else:
        more = commands.command(run, "run", "--precision", 0.5)
        fine = Sentence(f"None of the {plural} is surely unfair. The furthest from even is {furthest}.", 0.01, more)
    return list(said.values())[:MOST_ON_A_TOPIC] or [fine]


def _support(readings: list[Finding | None], result: Result) -> str:
    others = [(name, each) for name, each in zip(result.details["tiers"], readings, strict=True)]
    phrases = {CONFIRMED: "confirmed by", CONTRADICTED: "contradicted by", TOO_FEW: "too few games of"}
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


def _by_count(result: Result) -> Iterator[Section]:
    """The measures that the main count shows in full, for every count."""
    measures = {
        "Rounds": ("length", words.mean),
        "Winning margin": ("win_margin", words.mean),
        "Blow-outs": ("blow_out", words.rate),
        "Changes of lead": ("lead_changes", words.mean),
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
        table = Table("Feel by player count", headings, [*rows, ["Capped", *map(words.rate, capped)]], True)
        yield Section("Feel by player count", "", said, [], [table])


def _luck(result: Result) -> Iterator[Section]:
    shares, run = about(result.findings, "luck"), result.runs[0]
    if not shares:
        return
    kinds = sorted((each for each in shares if each.subject != REMAINDER), key=lambda each: -each.estimate)
    text = "Luck by itself decides this much of who wins: " + words.listing(
        f"{each.subject} {words.rate(each)}" for each in kinds
    )
    then = (
        commands.command(run, "dice") if kinds[0].subject == "dice" and run.facts["dice"] else commands.find_cause(run)
    )
    title = f"The largest single luck is the {kinds[0].subject}: {kinds[0].estimate:.0%} of who wins"
    draw = charts.intervals(shares, [each.subject for each in shares], "Share of the variance in who wins", line=0)
    table = Table(
        "Luck", ["Source", "Share", "Games"], [[each.subject, words.rate(each), f"{each.n:,}"] for each in shares]
    )
    chart = Chart(title, f"Dots with intervals. {text}.", draw, charts.height_for(len(shares)))
    yield Section(
        f"{words.mode(run.players).capitalize()}: luck",
        LUCK_NOTE,
        [Sentence(f"{text}.", 0.0035, then)],
        [chart],
        [table],
    )


def _skill(result: Result) -> Iterator[Section]:
    steps = about(result.findings, "skill")
    if not steps:
        return
    labels, top = [f"{each.subject}\nv {each['rival']}" for each in steps], steps[-1]
    text = f"{top.subject} finishes ahead of {top['rival']} in {words.rate(top)} of games"
    entrants = (word for name in result.details["tiers"] for word in ("-s", name))
    then = commands.command(result.runs[0], "tournament", *entrants, same_mode=False)
    draw = charts.intervals(steps, labels, "How often the first finishes ahead", 0.5)
    chart = Chart(
        f"{top.subject} beats {top['rival']} in {top.estimate:.0%} of games", f"{text}.", draw, 1 + 0.5 * len(steps)
    )
    rows = [[each.subject, each["rival"], words.rate(each), f"{each.n:,}"] for each in steps]
    table = Table("What each step of skill gains", ["Strategy", "Against", "Finishes ahead", "Meetings"], rows)
    note = f"Each tier against the one below it, with {words.mode(top['players'])}. At 50% the step gains nothing."
    yield Section(
        "Skill depth", note, [Sentence(f"At the top of the skill tiers, {text}.", 0.003, then)], [chart], [table]
    )
