"""The card report."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from simlab.analysis.cards import ALIVE, DOMINANT_LIFT, NEVER_USED, SELDOM_TAKEN, SELDOM_USED, UNDECIDED
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.runs.stored import StoredRun

NOTE = (
    "Offered is the share of seats that could have had the card, taken the share of those that took it, and used the "
    "share of those that used it. The win rate with a card is a correlation, not a cause: where players who are "
    "behind take more cards, every card goes with losing. It is set against the usual win rate of the "
    "characters and seats that took it."
)
CAUSAL_NOTE = " The effect of being dealt a card is causal, since chance alone decides who gets it."
MOST_CHARTED = 40
FEWEST_CHARTED = 30
"""A card that fewer seats had would stretch the axis, and say nothing."""
MOST_NAMED = 4
_SHARES = {SELDOM_TAKEN: ("taken", "those offered it"), SELDOM_USED: ("used", "its takers"), NEVER_USED: ("used", "")}
_PERHAPS = "Cards that may be dead, or just overlooked by these bots"


def sections(result: Result) -> Iterator[Section]:
    uptake, wins, effects = (about(result.findings, topic) for topic in ("card_taken", "card", "card_effect"))
    if not uptake:
        return
    figures, tables = [], []
    if effects:
        title = "Being dealt {0} adds {1} points of win rate"
        none = "No card surely helps the player who is dealt it"
        figures.append(ranked_chart(effects, title, none, "Points of win rate from being dealt it", result.tolerance))
    for kind in words.distinct(each["kind"] for each in uptake):
        if of_kind := about(wins, "card", kind=kind):
            name, axis = kind[:1].upper() + kind[1:], "Points of win rate of those who took it, over their usual"
            title = (
                name.replace("{", "{{").replace("}", "}}") + ": {0} goes with {1} points of win rate (a correlation)"
            )
            none = f"{name}: none surely goes with more wins"
            figures.append(ranked_chart(list(map(_lift, of_kind)), title, none, axis, result.tolerance))
        tables.append(
            _table(kind, about(uptake, "card_taken", kind=kind), of_kind, about(effects, "card_effect", kind=kind))
        )
    yield Section(
        "Cards",
        NOTE + CAUSAL_NOTE * bool(effects),
        list(_sentences(uptake, wins, effects, result.runs[0])),
        figures,
        tables,
    )


def _sentences(
    uptake: list[Finding], wins: list[Finding], effects: list[Finding], run: StoredRun
) -> Iterator[Sentence]:
    if dominant := _dominant(effects):
        names = _with_gains(dominant)
        text = f"Dominant cards, by the points of win rate that being dealt one causes: {names}."
        yield Sentence(text, dominant[0].estimate / 2, _impact(dominant, run), True)
    if strong := maybe_dominant(effects):
        names = _with_gains(strong)
        text = f"Cards that may be too strong, by the points of win rate that being dealt one causes: {names}."
        yield Sentence(text, 0.005, _impact(strong, run))
    if dominant := _dominant(list(map(_lift, wins))):
        names = _with_gains(dominant)
        text = f"Often taken, and those who take them gain points of win rate (a correlation, not a cause): {names}."
        yield Sentence(text, 0.004, _impact(dominant, run))
    yield from _dead(uptake, run)


def _dead(uptake: list[Finding], run: StoredRun) -> Iterator[Sentence]:
    """That no card is dead takes as much proof as that one is."""
    for dead, (life, (share, whose)) in product((True, False), _SHARES.items()):
        if found := about(uptake, "card_taken", life=life, dead=dead):
            shown = (f"{each.subject} ({share} by {words.percent(each[share])} of {whose})" for each in found)
            names = words.listing((each.subject for each in found) if life == NEVER_USED else shown, MOST_NAMED)
            text = f"Dead cards, {life} and no help to a win" if dead else f"{_PERHAPS}, as they are {life}"
            yield Sentence(f"{text}: {names}.", 0.003, _impact(found, run), dead)
    unseen, unsure = len(run.facts["cards"]) - len(uptake), about(uptake, "card_taken", life=UNDECIDED)
    apart = f" {words.counted(unseen, 'card')} never came on offer in these games." * bool(unseen)
    if unsure:
        names = words.listing((each.subject for each in sorted(unsure, key=lambda each: each.estimate)), MOST_NAMED)
        why = "These bots are in too much doubt" if run.facts.get("doubts") else "Too few games"
        yield Sentence(f"{why} to say whether these cards are dead: {names}.{apart}", -1)
    elif all(each["life"] == ALIVE for each in uptake):
        text = "each is taken, and used if it has a use, at least a fifth as often as is usual for its kind."
        yield Sentence(f"No card {'on offer ' * bool(unseen)}is dead: {text}{apart}", -1)


def _with_gains(cards: list[Finding]) -> str:
    return words.listing((f"{each.subject} {words.shift(each)}" for each in cards), MOST_NAMED)


def _impact(cards: list[Finding], run: StoredRun) -> str:
    return commands.impact(run, [each.subject for each in cards[:MOST_NAMED]])


def _lift(rate: Finding) -> Finding:
    """A win rate with a card, less what its takers usually win."""
    usual = rate["expected"]
    return replace(rate, estimate=rate.estimate - usual, low=rate.low - usual, high=rate.high - usual)


def _dominant(findings: list[Finding]) -> list[Finding]:
    return sorted((each for each in findings if each["dominant"]), key=lambda each: -each.estimate)


def maybe_dominant(effects: list[Finding]) -> list[Finding]:
    """Cards that surely help whoever is dealt them, and likely by much."""
    return [each for each in effects if each.low > 0 and each.estimate > DOMINANT_LIFT and not each["dominant"]]


def ranked_chart(findings: list[Finding], title: str, none: str, axis: str, tolerance: float) -> Chart:
    """`title` has places for the surest best one's name and figure; `none` is for when none is surely above zero.

    Of too many, the middle ones are left out.
    """
    known = [each for each in findings if each.n >= FEWEST_CHARTED] or findings
    ranked = sorted(known, key=lambda each: -each.estimate)
    ranked[MOST_CHARTED // 2 : max(len(ranked) - MOST_CHARTED // 2, MOST_CHARTED // 2)] = []
    best = max(findings, key=lambda each: each.low)
    heading = title.format(best.subject, words.points(best.estimate)) if best.low > 0 else none
    draw = charts.intervals(ranked, [each.subject for each in ranked], axis, 0, tolerance, signed=True)
    return Chart(heading, f"Dots with intervals. {heading}.", draw, charts.height_for(len(ranked)))


def _table(kind: str, uptake: list[Finding], wins: list[Finding], effects: list[Finding]) -> DataTable:
    won, caused, rows = {each.subject: each for each in wins}, {each.subject: each for each in effects}, []
    for each in uptake:
        win, effect = won.get(each.subject), caused.get(each.subject)
        flag = "dead" if each["dead"] else each["life"] * (each["life"] in _SHARES)
        flag = "dominant" if effect and effect["dominant"] else "may be dominant" if win and win["dominant"] else flag
        row = [
            each.subject,
            *(f"{each[share]:.0%}" for share in ("offered", "taken", "used")),
            *([words.rate(win), words.percent(win["expected"])] if win else ["", ""]),
        ]
        rows.append([*row, *([words.shift(effect) if effect else ""] if effects else []), f"{each.n:,}", flag])
    headings = [
        "Name",
        "Offered",
        "Taken",
        "Used",
        "Win rate with it (correlation)",
        "Their usual",
        *["Effect if dealt (causal)"] * bool(effects),
        "Offers",
        "Verdict",
    ]
    return DataTable(f"Cards: {kind}", headings, rows)
