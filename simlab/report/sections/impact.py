"""The report of `impact`."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.worth import BARRED, GRANTED
from simlab.report import words
from simlab.report.blocks import DataTable, Section, Sentence
from simlab.report.sections.cards import MOST_NAMED, ranked_chart
from simlab.report.sections.pricing import AXES

NOTE = (
    "One seat is barred from a card, or starts with it, and the same deals are played again. Both figures are causal, "
    "and positive when the card helps. They are for those who could have the card: a character's own card counts for "
    "that character, and a ban for the games that put the card on offer."
)
Cards = dict[tuple[str, str], Finding]


def sections(result: Result) -> Iterator[Section]:
    worth = {how: _by_card(about(result.findings, "impact", how=how)) for how in AXES}
    naive = _by_card(sorted(about(result.findings, "card"), key=lambda each: each["expected"] - each.estimate))
    title, none = "{0} is worth {1} points of win rate", "No card is surely worth having at this number of games"
    figures = [
        ranked_chart(list(map(_with_owners, found.values())), title, none, AXES[how], result.tolerance)
        for how, found in worth.items()
        if found
    ]
    yield Section("Cards", NOTE, list(_sentences(worth, naive)), figures, [_table(worth, naive)])


def _by_card(findings: list[Finding]) -> Cards:
    return {(each["kind"], each.subject): each for each in findings}


def _with_owners(card: Finding) -> Finding:
    return replace(card, subject=f"{card.subject} (for {words.listing(card['owners'])})") if card["owners"] else card


def _listed(cards: list[Finding]) -> str:
    return words.listing((f"{_with_owners(each).subject} {words.shift(each)}" for each in cards), MOST_NAMED)


def _sentences(worth: dict[str, Cards], naive: Cards) -> Iterator[Sentence]:
    for how, found in worth.items():
        if strong := [each for each in found.values() if each.low > 0]:
            yield Sentence(f"{AXES[how]}: {_listed(strong)}.", 1)
        if harmful := [each for each in reversed(found.values()) if each.high < 0]:
            yield Sentence(
                f"These bots win more without these cards, by the games with one {how}: {_listed(harmful)}.", 0.5
            )
    if all(each.low <= 0 <= each.high for found in worth.values() for each in found.values()):
        yield Sentence("No card has a sure effect at this number of games.", 1)
    if flattered := [
        each.subject for key, each in worth[BARRED].items() if key in naive and _flatters(naive[key], each)
    ]:
        yield Sentence(f"Those who take {words.listing(flattered)} win more than the card itself explains.", 0.7)
    if unseen := [each.subject for each in worth[BARRED].values() if not each["offered"]]:
        yield Sentence(
            f"Never on offer to the barred seat, so a ban says nothing of them: {words.listing(unseen)}.", 0.4
        )


def _flatters(wins: Finding, ban: Finding) -> bool:
    """The most that the card can do for those who take it is surely less than their edge."""
    return bool(wins.verdict == "high" and max(ban.high, 0) / wins["taken"] < wins.low - wins["expected"])


def _table(worth: dict[str, Cards], naive: Cards) -> DataTable:
    rows, owned = [], any(each["owners"] for each in worth[BARRED].values())
    for rank, (key, each) in enumerate(worth[BARRED].items(), 1):
        who = [f"{rank}. {each.subject}", each["kind"], *[words.listing(each["owners"]) or "anyone"] * owned]
        granted = words.shift(worth[GRANTED][key]) if key in worth[GRANTED] else ""
        taken = [words.rate(naive[key]), str(1 + list(naive).index(key))] if key in naive else ["", ""] * bool(naive)
        rows.append([*who, f"{each['offered']:.0%}", words.shift(each) if each["offered"] else "", granted, *taken])
    figures = ["Offered", "Lost if barred", "Gained if granted", *["Win rate when taken", "Its rank"] * bool(naive)]
    headings = ["Card", "Kind", *["For"] * owned, *figures]
    title = "Causal worth in points of win rate" + ", beside the naive figure" * bool(naive)
    return DataTable(title, headings, rows, True)
