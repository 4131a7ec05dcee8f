"""The report of `impact`."""

from collections.abc import Iterator

from simlab.analysis.findings import about
from simlab.analysis.result import Result
from simlab.report import words
from simlab.report.blocks import Section, Sentence, Table
from simlab.report.sections.cards import ranked_chart

NOTE = (
    "One seat is barred from a card, or starts with it, and the same deals "
    "are played again. Both figures are causal, and "
    "positive when the card helps. They are averaged over all games, so a card that is seldom on offer shows less."
)
_AXES = {
    "barred": "Points of win rate lost when barred from it",
    "granted": "Points of win rate gained by starting with it",
}


def sections(result: Result) -> Iterator[Section]:
    worth = {how: about(result.findings, "impact", how=how) for how in _AXES}
    naive = sorted(about(result.findings, "card"), key=lambda each: -each.estimate)
    ranks = {(each["kind"], each.subject): (rank, each) for rank, each in enumerate(naive, 1)}
    granted, rows = {(each["kind"], each.subject): each for each in worth["granted"]}, []
    for rank, each in enumerate(worth["barred"], 1):
        key = (each["kind"], each.subject)
        taken = [words.rate(ranks[key][1]), str(ranks[key][0])] if key in ranks else ["", ""]
        rows.append(
            [
                f"{rank}. {each.subject}",
                each["kind"],
                f"{each['offered']:.0%}",
                words.shift(each),
                words.shift(granted[key]) if key in granted else "",
                *taken,
            ]
        )
    headings = ["Card", "Kind", "Offered", "Lost if barred", "Gained if granted", "Win rate when taken", "Its rank"]
    said = []
    for how, found in worth.items():
        if strong := [f"{each.subject} {words.shift(each)}" for each in found if each.low > 0]:
            said.append(Sentence(f"{_AXES[how]}: {words.listing(strong, 4)}.", 1))
        if harmful := [f"{each.subject} {words.shift(each)}" for each in found if each.high < 0]:
            said.append(
                Sentence(f"These bots do better without these cards, when {how}: {words.listing(harmful, 4)}.", 0.5)
            )
    flattered = [
        each.subject
        for each in worth["barred"]
        if each.low <= 0 and ranks.get((each["kind"], each.subject), (0, each))[1].verdict == "high"
    ]
    if flattered:
        said.append(
            Sentence(f"Those who take {words.listing(flattered)} win more, yet no sure effect lies behind it.", 0.7)
        )
    title = "{0} is worth {1} points"
    figures = [ranked_chart(found, title, _AXES[how], 0, result.tolerance) for how, found in worth.items() if found]
    table = Table("Causal worth in points of win rate, beside the naive figure", headings, rows, True)
    yield Section(
        "Cards", NOTE, said or [Sentence("No card has a sure effect at this number of games.")], figures, [table]
    )
