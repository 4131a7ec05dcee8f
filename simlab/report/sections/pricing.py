"""What `impact` says of the cards' costs, and of pairs."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import Finding, about
from simlab.analysis.prices import BARGAIN, TRAP
from simlab.analysis.result import Result
from simlab.analysis.worth import BARRED, GRANTED
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.cards import MOST_NAMED

AXES = {BARRED: "Points of win rate lost when barred from it", GRANTED: "Points of win rate gained by starting with it"}
PRICE_NOTE = (
    "The dashed line is the usual worth at each cost. A bargain lies surely above it, and a trap surely below. A cost "
    "in goods counts each good as one."
)
PAIR_NOTE = (
    "The likeliest pairs were played again on fresh seeds. One seat starts with the first card or does not, and is "
    "barred from the second or is not. The figure is how much more the second adds to its lead when it has the first, "
    "over all its games, and is causal."
)


def sections(result: Result) -> Iterator[Section]:
    yield from _prices(about(result.findings, "card_price"))
    yield from _pairs(about(result.findings, "card_pair"))


def _deals(cards: list[Finding], deal: str) -> list[Finding]:
    return sorted(about(cards, "card_price", deal=deal), key=lambda each: -abs(each.estimate))


def _prices(cards: list[Finding]) -> Iterator[Section]:
    if not cards:
        return
    said = []
    for deal, name in ((BARGAIN, "Bargains"), (TRAP, "Traps")):
        if found := _deals(cards, deal):
            listed = words.listing((f"{each.subject} {words.shift(each)}" for each in found), MOST_NAMED)
            said.append(Sentence(f"{name}, in points of win rate against the usual for their cost: {listed}.", 0.9))
    none = Sentence("No card is surely a bargain or a trap at this number of games.", 0.3)
    figures = [
        _chart(about(cards, "card_price", table=name)) for name in words.distinct(each["table"] for each in cards)
    ]
    rows = [
        [each.subject, f"{each['cost']:g}", words.shift(_worth(each)), words.shift(each), each["deal"] or ""]
        for each in sorted(cards, key=lambda each: -each.estimate)
    ]
    headings = ["Card", "Cost", "Worth", "Against the usual", ""]
    table = DataTable("Cost and worth, in points of win rate", headings, rows, charted=True)
    yield Section("Cost and worth", PRICE_NOTE, said or [none], figures, [table])


def _worth(card: Finding) -> Finding:
    return replace(card, **dict(zip(("estimate", "low", "high"), card["worth"], strict=True)))


def _chart(cards: list[Finding]) -> Chart:
    best = [f"{found[0].subject} is a {deal}" for deal in (BARGAIN, TRAP) if (found := _deals(cards, deal))]
    title = f"{words.capital(words.key(cards[0]['table']))}: {words.listing(best) or 'no sure bargain or trap'}"
    shades = {BARGAIN: charts.COLOURS[0], TRAP: charts.COLOURS[5], None: charts.GREY}
    draw = charts.scatter(
        [(each["cost"], _worth(each), shades[each["deal"]]) for each in cards],
        {each["cost"]: each["usual"] for each in cards},
        "Cost" + ", in goods" * cards[0]["in_goods"] + " (blue: a bargain; orange: a trap)",
        AXES[cards[0]["how"]],
    )
    return Chart(title, f"Dots with intervals, by cost. {title}.", draw, 4.4)


def _pairs(pairs: list[Finding]) -> Iterator[Section]:
    if not pairs:
        return
    title = "No pair is surely worth noticeably more together than apart"
    text = f"{title}, of the likeliest {len(pairs)}, on fresh seeds."
    if sure := about(pairs, "card_pair", sure=True):
        title = f"{' and '.join(sure[0]['cards'])} are worth {sure[0].estimate:.1f} victory points more together"
        listed = words.clauses((f"{' with '.join(each['cards'])} {words.mean(each, '+')}" for each in sure), MOST_NAMED)
        text = f"Worth more together than apart, in victory points, confirmed on fresh seeds: {listed}."
    names = [each.subject for each in pairs]
    draw = charts.intervals(pairs, names, "Victory points more together than apart", 0, percent=False)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(pairs)))
    rows = [[*each["cards"], words.mean(each, "+"), "confirmed" * each["sure"]] for each in pairs]
    table = DataTable("Pairs", ["Starts with", "May take", "Victory points more together", ""], rows, charted=True)
    yield Section("Pairs", PAIR_NOTE, [Sentence(text, 0.8 if sure else 0.2)], [chart], [table])
