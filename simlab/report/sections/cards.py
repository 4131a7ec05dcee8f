"""The card report."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, Section, Sentence, Table
from simlab.runs.stored import Run

NOTE = (
    "Offered is the share of seats that could have had the card, taken the share of those that took it, and used the "
    "share of those that used it. The win rate with a card is a correlation: players who are ahead may take it more."
)
CAUSAL_NOTE = " The effect of being dealt a card is causal, since chance alone decides who gets it."
MOST_CHARTED = 40
FEWEST_CHARTED = 30
"""A card that fewer seats had would stretch the axis, and say nothing."""
EXTREMES = 3


def sections(result: Result) -> Iterator[Section]:
    uptake, wins, effects = (about(result.findings, topic) for topic in ("card_taken", "card", "card_effect"))
    if not uptake:
        return
    figures, tables = [], []
    if effects:
        title = "Being dealt {0} changes the win rate by {1} points"
        figures.append(ranked_chart(effects, title, "Points of win rate from being dealt it", 0, result.tolerance))
    for kind in words.distinct(each["kind"] for each in uptake):
        if of_kind := about(wins, "card", kind=kind):
            title = f"{kind[:1].upper()}{kind[1:]}: those who took {{0}} won {{1}} (a correlation)"
            if all(each.low <= each["expected"] for each in of_kind):
                title = f"{kind[:1].upper()}{kind[1:]}: none surely goes with more wins"
            figures.append(
                ranked_chart(of_kind, title, "Win rate of those who took it", of_kind[0]["expected"], result.tolerance)
            )
        tables.append(
            _table(kind, about(uptake, "card_taken", kind=kind), of_kind, about(effects, "card_effect", kind=kind))
        )
    tables.insert(0, _extremes(wins, effects))
    yield Section(
        "Cards",
        NOTE + CAUSAL_NOTE * bool(effects),
        list(_sentences(uptake, wins, effects, result.runs[0])),
        figures,
        tables,
    )


def _sentences(uptake: list[Finding], wins: list[Finding], effects: list[Finding], run: Run) -> Iterator[Sentence]:
    def impact(cards: list[Finding]) -> str:
        return commands.impact(run, [each.subject for each in cards[:4]])

    if dominant := _dominant(effects):
        names = words.listing((f"{each.subject} {words.shift(each)}" for each in dominant), 4)
        yield Sentence(
            f"Dominant cards, by the points of win rate that being dealt one causes: {names}.",
            dominant[0].estimate / 2,
            impact(dominant),
        )
    if dominant := _dominant(wins):
        names = words.listing((f"{each.subject} {words.rate(each)}" for each in dominant), 4)
        yield Sentence(
            f"Often taken, and those who take them win more (a correlation, not a cause): {names}.",
            0.004,
            impact(dominant),
        )
    dead = [each for each in uptake if each["dead"]]
    names = words.listing((f"{each.subject} {words.rate(each)}" for each in dead), 4)
    text = f"Dead cards, which these bots seldom take or use, with the share of offers taken: {names}."
    yield (
        Sentence(text, 0.003, impact(dead))
        if dead
        else Sentence("No card is dead: each is taken and used about as its kind is.", -1)
    )


def _dominant(findings: list[Finding]) -> list[Finding]:
    return sorted((each for each in findings if each["dominant"]), key=lambda each: -each.estimate)


def ranked_chart(findings: list[Finding], title: str, axis: str, line: float, tolerance: float) -> Chart:
    """`title` has places for the surest best one's name and figure. Of too many, the middle ones are left out."""
    known = [each for each in findings if each.n >= FEWEST_CHARTED] or findings
    ranked = sorted(known, key=lambda each: -each.estimate)
    ranked[MOST_CHARTED // 2 : max(len(ranked) - MOST_CHARTED // 2, MOST_CHARTED // 2)] = []
    best = max(ranked, key=lambda each: each.low)
    heading = title.format(best.subject, words.percent(best.estimate) if line else words.points(best.estimate))
    draw = charts.intervals(ranked, [each.subject for each in ranked], axis, line, tolerance, signed=not line)
    return Chart(heading, f"Dots with intervals. {heading}.", draw, charts.height_for(len(ranked)))


def _extremes(wins: list[Finding], effects: list[Finding]) -> Table:
    """The best and the worst few of each kind, by their causal effect where there is one."""
    rows = []
    for kind in words.distinct(each["kind"] for each in wins):
        caused = about(effects, "card_effect", kind=kind)
        ranked = sorted(caused or about(wins, "card", kind=kind), key=lambda each: -each.estimate)
        ranked[EXTREMES : max(len(ranked) - EXTREMES, EXTREMES)] = []
        evidence = "points if dealt it (causal)" if caused else "win rate with it (correlation)"
        rows += [
            [kind, each.subject, (words.shift if caused else words.rate)(each), f"{each.n:,}", evidence]
            for each in ranked
        ]
    return Table("The best and worst cards of each kind", ["Kind", "Name", "Figure", "Seats", ""], rows, True)


def _table(kind: str, uptake: list[Finding], wins: list[Finding], effects: list[Finding]) -> Table:
    won, caused, rows = {each.subject: each for each in wins}, {each.subject: each for each in effects}, []
    for each in uptake:
        win, effect = won.get(each.subject), caused.get(each.subject)
        flag = "dead" if each["dead"] else "dominant" if any(one and one["dominant"] for one in (win, effect)) else ""
        row = [
            each.subject,
            *(f"{each[share]:.0%}" for share in ("offered", "taken", "used")),
            words.rate(win) if win else "",
        ]
        rows.append([*row, *([words.shift(effect) if effect else ""] if effects else []), f"{each.n:,}", flag])
    headings = [
        "Name",
        "Offered",
        "Taken",
        "Used",
        "Win rate with it (correlation)",
        *["Effect if dealt (causal)"] * bool(effects),
        "Offers",
        "",
    ]
    return Table(f"Cards: {kind}", headings, rows)
