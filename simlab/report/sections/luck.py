"""What decides a game: luck, and skill."""

from collections.abc import Iterator

from simlab.analysis.findings import about
from simlab.analysis.luck import REMAINDER
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, Section, Sentence, Table

LUCK_NOTE = (
    "The share of the variance in who wins that each kind of chance explains by itself, found by holding it still. "
    "The setup includes who sits where. The remainder is what kinds of chance do together, and the bots' own chance."
)


def luck_section(result: Result) -> Iterator[Section]:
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
    title = title if kinds[0].low > 0 else "No one kind of luck surely decides anything by itself"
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


def skill_section(result: Result) -> Iterator[Section]:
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
