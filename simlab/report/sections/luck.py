"""What decides a game: luck, and skill."""

from collections.abc import Iterator

from simlab.analysis.findings import about, leaders
from simlab.analysis.luck import ALL, PLAY, REMAINDER, TOGETHER
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence

LUCK_NOTE = (
    "Luck's share is how far the same player wins again when equally good bots replay a game with the same chance. "
    "The setup includes who sits where. Bots that choose differently meet the same rolls and cards at other moments, "
    "and that luck counts under their choices, so luck's share is a floor."
)
LABELS = {ALL: "All luck", TOGETHER: "kinds of luck together", PLAY: "The players' choices"}


def luck_section(result: Result) -> Iterator[Section]:
    totals, run = {each.subject: each for each in about(result.findings, "luck_total")}, result.runs[0]
    if not totals:
        return
    kinds = sorted(
        (each for each in about(result.findings, "luck") if each.subject != REMAINDER), key=lambda each: -each.estimate
    )
    parts = [*kinds, totals[TOGETHER]] if len(kinds) > 1 else []
    shown = [totals[ALL], *parts, totals[PLAY]]
    labels = [LABELS.get(each.subject, f"the {each.subject} alone") for each in shown]
    text = (
        f"At equal skill, luck decides {words.rate(totals[ALL])} of who wins. The other "
        f"{words.percent(totals[PLAY].estimate)} turns on the players' choices, and on how those meet the luck."
    )
    if parts:
        shares = (f"{label} {words.percent(each.estimate)}" for label, each in zip(labels[1:], parts, strict=False))
        text += f" Luck's share comes from {words.listing(shares)}."
    by_dice = run.facts["dice"] and kinds and leaders(kinds)[0].subject == "dice"
    otherwise = commands.impact(run) if run.facts["cards"] else commands.check_with_expert(run)
    said = Sentence(text, 0.0035, commands.dice(run) if by_dice else otherwise)
    rows = [[label, words.rate(each), f"{each.n:,}"] for label, each in zip(labels, shown, strict=True)]
    colours = [charts.colour(4 if each in parts else 0) for each in shown]
    draw = charts.intervals(shown, labels, "How much of who wins it decides", line=0, colours=colours)
    title = f"Luck decides about {totals[ALL].estimate:.0%} of who wins"
    chart = Chart(title, f"Dots with intervals. {text}", draw, charts.height_for(len(shown)))
    table = DataTable("Luck", ["Source", "Share", "Games"], rows, charted=True)
    yield Section(f"{words.mode(run.players).capitalize()}: luck", LUCK_NOTE, [said], [chart], [table])


def skill_section(result: Result) -> Iterator[Section]:
    steps = about(result.findings, "skill")
    if not steps:
        return
    labels, top = [f"{each.subject}\nv {each['rival']}" for each in steps], steps[-1]
    text = f"{top.subject} finishes ahead of {top['rival']} in {words.rate(top)} of games"
    then = commands.tournament([run for run in result.runs if len(run.manifest["strategies"]) > 1])
    draw = charts.intervals(steps, labels, "How often the first finishes ahead", 0.5)
    chart = Chart(text, f"Dots with intervals. {text}.", draw, 1 + 0.5 * len(steps))
    rows = [[each.subject, each["rival"], words.rate(each), f"{each.n:,}"] for each in steps]
    table = DataTable(
        "What each step of skill gains", ["Strategy", "Against", "Finishes ahead", "Meetings"], rows, charted=True
    )
    note = f"Each tier against the one below it, with {words.mode(top['players'])}. At 50% the step gains nothing."
    yield Section(
        "Skill depth", note, [Sentence(f"At the top of the skill tiers, {text}.", 0.003, then)], [chart], [table]
    )
