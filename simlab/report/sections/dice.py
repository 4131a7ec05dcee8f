"""The dice report."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about, pooled
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.faces import label, worth_and_draft

BEYOND_CHANCE = 2
"""Odds that lie outside an interval this many times as wide are not the die's."""


def sections(result: Result) -> Iterator[Section]:
    yield from worth_and_draft(result)
    yield from rolls(result)
    if about(result.findings, "dice_use"):
        yield _uses(result)
    yield _odds(result)


def strays(faces: list[Finding], reaches: float = 1) -> list[str]:
    """Those whose exact odds lie outside their interval, when it is made so many times as wide."""
    return [
        each.subject
        for each in faces
        if not reaches * (each.low - each.estimate)
        <= each["expected"] - each.estimate
        <= reaches * (each.high - each.estimate)
    ]


def _fairness(faces: list[Finding]) -> Sentence:
    over = f"Over {sum(each['rolled'] for each in faces):,} rolls"
    if wild := strays(faces, BEYOND_CHANCE):
        return Sentence(
            f"{over}, {words.listing(wild)} strayed too far from the exact odds for chance. Check that the rules roll "
            "and log the dice as the game declares them.",
            2,
            problem=True,
        )
    if slight := strays(faces):
        return Sentence(
            f"{over}, {words.listing(slight)} strayed a little from the exact odds, as happens one time in twenty."
        )
    return Sentence(f"{over}, no face strayed further from its exact odds than chance allows.")


def rolls(result: Result) -> Iterator[Section]:
    faces, fates = about(result.findings, "dice"), about(result.findings, "dice_fate")
    if not faces:
        return
    names, shares = (
        words.distinct(each["fate"] for each in fates),
        {(each.subject, each["fate"]): each for each in fates},
    )
    axis, odds = "Share of its die's rolls (dashed: the exact odds)", [each["expected"] for each in faces]
    draw = charts.intervals(faces, [each.subject for each in faces], axis, marks=odds)
    title = "Some faces strayed from their exact odds" if strays(faces) else "No face strayed beyond chance"
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(faces)))
    rows = [
        [label(each), words.percent(each["expected"]), words.rate(each), f"{each['rolled']:,}"]
        + [words.rate(shares[each.subject, name]) if (each.subject, name) in shares else "" for name in names]
        for each in faces
    ]
    table = DataTable("Faces", ["Face", "Exact", "Rolled", "Rolls", *map(str.capitalize, names)], rows, charted=True)
    yield Section("Rolls", "", [_fairness(faces)], [chart] * (result.command == "dice"), [table])


def _uses(result: Result) -> Section:
    found = about(result.findings, "dice_use")
    totals = {
        use: sum(each["times"] for each in about(found, "dice_use", use=use))
        for use in words.distinct(each["use"] for each in found)
    }
    uses, faces = [use for use, times in totals.items() if times], words.distinct(each.subject for each in found)
    cells, most = {(each.subject, each["use"]): each for each in found}, max(totals, key=totals.__getitem__)
    sizes = [cells[face, most].n for face in faces]
    overall = [pooled(use, [cells[face, use] for face in faces], sizes) for use in uses]
    title = words.superlative("The commonest use of a die", overall)
    draw = charts.stacked(
        {key: each.estimate for key, each in cells.items()}, faces, uses, "Share of the face's uses", shares=True
    )
    brief = [
        [face, *(f"{cells[face, use].estimate:.0%}" for use in uses), f"{cells[face, most].n:,}"] for face in faces
    ]
    full = [[face, *(words.rate(cells[face, use]) for use in uses)] for face in faces]
    tables = [
        DataTable("What each face was used for", ["Face", *uses, "Dice"], brief, True, True),
        DataTable("The same, with intervals", ["Face", *uses], full, charted=True),
    ]
    chart = Chart(title, f"Stacked bars. {title}.", draw, charts.height_for(len(faces)) + 0.8)
    return Section("Uses", "", [Sentence(f"{title}.", 0.5)], [chart], tables)


def _odds(result: Result) -> Section:
    icons, pools, others = (about(result.findings, topic) for topic in ("dice_icon", "dice_pool", "dice_odds"))
    tables, figures, said = [], [], []
    if icons:
        dice, cells = (
            words.distinct(each["die"] for each in icons),
            {(each.subject, each["die"]): each for each in icons},
        )
        rows = [
            [icon, *(words.percent(cells[icon, die].estimate) for die in dice)]
            for icon in words.distinct(each.subject for each in icons)
        ]
        tables.append(DataTable("Exact chance that one die shows an icon", ["Icon", *dice], rows, True))
    if pools:
        cells = {(each.subject, words.counted(each["players"], "player")): each for each in pools}
        wants, counts = words.distinct(want for want, _ in cells), words.distinct(count for _, count in cells)
        rows = [
            [
                want,
                *(
                    f"{words.percent(cells[want, count].estimate)} ({cells[want, count]['mean']:.2f})"
                    for count in counts
                ),
            ]
            for want in wants
        ]
        tables.append(
            DataTable(
                "Exact chance that a roll offers none (and the mean number of dice that offer it)",
                ["", *counts],
                rows,
                True,
            )
        )
        rarest = max(about(pools, "dice_pool", players=result.runs[0].players), key=lambda each: each.estimate)
        title = (
            f"With {words.counted(rarest['players'], 'player')}, {words.percent(rarest.estimate)} "
            f"of rolls offer no {rarest.subject}"
        )
        draw = charts.heat_map(
            {key: each.estimate for key, each in cells.items()},
            wants,
            counts,
            None,
            "Chance that a roll offers none",
            "Chance",
        )
        figures.append(Chart(title, f"A heat map. {title}.", draw, charts.height_for(len(wants))))
        said.append(Sentence(f"{title}, which is as scarce as any icon gets.", 0.6))
    for title in words.distinct(each["title"] for each in others):
        rows = [[each.subject, words.percent(each.estimate)] for each in about(others, "dice_odds", title=title)]
        tables.append(DataTable(title, ["", "Exact chance"], rows, True))
    return Section("Exact odds", "These are worked out from the faces, not sampled.", said, figures, tables)
