"""The difficulty report."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about, leaders, size_of
from simlab.analysis.panel import PANEL
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import ANSWER, Chart, DataTable, Section, Sentence
from simlab.report.sections import playtests
from simlab.report.sections.balance import grid, split
from simlab.report.sections.shape import bot_sources, margin_chart

SKILL = "Player skill"
PROBLEM = 0.3
"""The least weight of a fault in the levels or options."""
HALF, ABOUT = 0.5, 0.1
"""A win rate within ABOUT of a half is about half."""


def sections(result: Result) -> Iterator[Section]:
    yield _levels(result)
    yield from playtests.sections(result)
    yield from _dial(result)
    yield from _options(result)
    yield from bot_sources(result)
    yield from _cards(result)
    yield from _characters(result)
    margins = about(result.findings, "margin", strategy=result.details["typical"])
    rows = [[each.subject, words.mean(each, "+"), words.percent(each["ties"]), f"{each.n:,}"] for each in margins]
    table = DataTable(f"Margins of {result.details['typical']}", ["Level", "Mean margin", "Ties", "Games"], rows)
    yield Section("Margins", "", [], [margin_chart(margins)], [table])


def _ladder_chart(title: str, cells: dict[tuple[str, str], Finding], result: Result) -> Chart:
    ladder = result.details["ladder"]
    series = {
        level: [(at, cells[skill, level]) for at, skill in enumerate(ladder) if (skill, level) in cells]
        for level in result.details["levels"]
    }
    people = {each.subject: each.estimate for each in about(result.findings, "playtester", beyond=None)}
    draw = charts.curves(series, SKILL, ladder, people, HALF, "Win rate (dashed: half)", whole=True)
    return Chart(title, f"Win rate by skill, one curve a level. {title}.", draw, 3.8)


def _levels(result: Result) -> Section:
    rates, typical = about(result.findings, "difficulty"), result.details["typical"]
    cells, usual = (
        {(each["strategy"], each.subject): each for each in rates},
        about(rates, "difficulty", strategy=typical),
    )
    matches = {skill: about(rates, "difficulty", strategy=skill) for skill in result.details["ladder"]}
    said = [_match(skill, own) for skill, own in matches.items()]
    run = next(run for run in result.runs if run.manifest["strategies"][0]["name"] == typical)
    for each in usual:
        if each.verdict in ("high", "low"):
            text = (
                f"{each.subject} is too {'easy' if each.verdict == 'high' else 'hard'}: "
                f"it is won {words.rate(each)} of the time, and its target is {words.percent(each['expected'])}."
            )
            then = commands.explain(run, each.topic, each.subject)
            said.append(Sentence(text, abs(each.estimate - each["expected"]), then, True))
    said += [split(each, result.tolerance) for each in usual if each.get(PANEL)]
    gaps = about(result.findings, "level_gap")
    table = grid("Win rate by skill and level", SKILL, cells, result.details["ladder"], result.details["levels"], True)
    sizes = [f"{cells[skill, usual[0].subject].n:,}" for skill in result.details["ladder"]]
    tables = [
        DataTable(
            table.title,
            [*table.headings, "Games each"],
            [[*row, size] for row, size in zip(table.rows, sizes, strict=True)],
            True,
        )
    ]
    if gaps:
        said += _order_sentences(gaps, typical)
        rows = [
            [f"{each['easier']} to {each.subject}", each["strategy"], words.shift(each), each["flag"] or ""]
            for each in gaps
        ]
        tables.append(
            DataTable("The step from each level to the next", ["Step", SKILL, "Points of win rate", "Verdict"], rows)
        )
    even = [
        f"{skill} at {near.subject}"
        for skill, own in matches.items()
        if abs((near := _nearest(own)).estimate - HALF) <= ABOUT
    ]
    title = (
        f"About half are won by {words.listing(even)}"
        if even
        else "No kind of player won about half of these games at any level"
    )
    note = (
        f"About half means {HALF - ABOUT:.0%} to {HALF + ABOUT:.0%}. Every level and skill meets the same seeds. "
        "Slow strategies play fewer games, so their bands are wider."
    )
    if shared := result.details.get("shared"):
        note += (
            f" {words.listing(shared, 12)} differ only in the score to beat, so they share the games of {shared[0]}."
        )
    return Section("Levels", note, said, [_ladder_chart(title, cells, result)], tables)


def _nearest(rates: list[Finding]) -> Finding:
    return min(rates, key=lambda each: abs(each.estimate - HALF))


def _match(skill: str, rates: list[Finding]) -> Sentence:
    """The level that one kind of player wins about half the time. That there is none takes proof too."""
    near = _nearest(rates)
    figure, off = f"{near.subject}: {words.rate(near)}", size_of(near, HALF)
    if off.estimate <= ABOUT:
        return Sentence(f"{skill} wins about half the time at {figure}.", ANSWER + 2)
    if any(size_of(each, HALF).low <= ABOUT for each in rates):
        return Sentence(f"{skill} comes nearest to winning half the time at {figure}.", ANSWER + 1)
    sides = [[each for each in rates if (each.estimate > HALF) == above] for above in (True, False)]
    nearest = " and ".join(f"{words.rate(each)} at {each.subject}" for each in map(_nearest, filter(None, sides)))
    why = "" if all(sides) else ", as each is too easy" if sides[0] else ", as each is too hard"
    return Sentence(f"{skill} has no level that it wins about half the time{why}. Nearest: {nearest}.", ANSWER)


def _order_sentences(gaps: list[Finding], typical: str) -> list[Sentence]:
    """A swap counts at any skill. An overlap counts at the typical one, since the weakest lose at every level."""
    said = [
        Sentence(
            (
                f"The levels swap order: for {each['strategy']}, {each.subject} is easier than "
                f"{each['easier']}, by {words.shift(each)} points of win rate."
            ),
            0.5,
            problem=True,
        )
        for each in about(gaps, "level_gap", flag="swapped")
    ]
    said += [
        Sentence(
            (
                f"{each['easier']} and {each.subject} overlap: for {typical} the step "
                f"between them is {words.shift(each)} points of win rate."
            ),
            PROBLEM,
            problem=True,
        )
        for each in about(gaps, "level_gap", flag="overlaps", strategy=typical)
    ]
    if unsure := about(gaps, "level_gap", flag="undecided", strategy=typical):
        steps = words.listing(f"{each.subject} harder than {each['easier']}" for each in unsure)
        said.append(Sentence(f"Too few games to say whether {typical} finds {steps}.", 0.2))
    return said or [Sentence(f"The levels are in order: {typical} surely finds each harder than the one before.", 0.2)]


def _dial(result: Result) -> Iterator[Section]:
    dots, dial = about(result.findings, "dial"), result.details["dial"].replace("_", " ")
    if dots:
        series = {
            skill: [(float(each.subject), each) for each in about(dots, "dial", strategy=skill)]
            for skill in result.details["ladder"]
        }
        at, even = min(series[result.details["typical"]], key=lambda dot: abs(dot[1].estimate - 0.5))
        title = f"At a level with its {dial} set to {at:g}, {result.details['typical']} would win {words.rate(even)}"
        draw = charts.curves(series, dial.capitalize(), marks=result.details["dial_levels"])
        note = "From the margins at one level. The players there do not change their play to suit another value."
        yield Section(
            f"Win rate by {dial}", note, [Sentence(f"{title}.", 0.1)], [Chart(title, f"Curves. {title}.", draw, 4.0)]
        )


def _options(result: Result) -> Iterator[Section]:
    options = about(result.findings, "option")
    if not options:
        return
    where = f"{options[0]['strategy']} at {options[0]['level']}"
    backwards = [each for each in options if each["backwards"]]
    said = [
        Sentence(
            (
                f"{each.subject} works backwards: meant to be {each['meant']}, it changes "
                f"the win rate by {words.shift(each)} points."
            ),
            0.4,
            problem=True,
        )
        for each in backwards
    ]
    if idle := [each.subject for each in options if each.verdict == "same"]:
        said.append(
            Sentence(
                f"Options that change the win rate by under {result.tolerance * 100:g} points: {words.listing(idle)}.",
                0.1,
            )
        )
    title = _strongest(options, where)
    said.append(Sentence(f"{title}.", 0.15))
    colours = [charts.colour(each["meant"] == "harder") for each in options]
    axis = "Points of win rate\n(blue: meant to be easier; orange: harder)"
    draw = charts.intervals(
        options, [each.subject for each in options], axis, 0, result.tolerance, colours, signed=True
    )
    rows = [
        [
            each.subject,
            each["meant"],
            words.shift(each),
            f"{each['margin']:+.1f}",
            "backwards" if each["backwards"] else words.moved(each),
        ]
        for each in options
    ]
    table = DataTable(
        f"What each option does, for {where}",
        ["Option", "Meant", "Points of win rate", "Margin", "Verdict"],
        rows,
        True,
    )
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(options)))
    yield Section(
        "Options", f"Each is compared with the plain level on the same {options[0].n:,} deals.", said, [chart], [table]
    )


def _cards(result: Result) -> Iterator[Section]:
    if not (cards := sorted(about(result.findings, "bot_card"), key=lambda each: -each.estimate)):
        return
    where, most = f"{result.details['typical']} at {cards[0]['level']}", max(cards, key=lambda each: size_of(each).low)
    title = f"Without one card like {most.subject}, the win rate of {where} changes by {words.shift(most)} points"
    title = title if size_of(most).low else f"No one card of the opponent surely changes the win rate of {where}"
    axis = "Points of win rate, with one such card removed"
    draw = charts.intervals(cards, [each.subject for each in cards], axis, 0, result.tolerance, signed=True)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(cards)))
    rows = [[each.subject, words.shift(each), words.moved(each)] for each in cards]
    table = DataTable(f"With one card removed, for {where}", ["Card", "Points of win rate", "Verdict"], rows, True)
    note = f"On the same {cards[0].n:,} deals. Of cards that differ only in name or number, the first stands for all."
    yield Section("The opponent's cards", note, [Sentence(f"{title}.", 0.15)], [chart], [table])


def _strongest(options: list[Finding], where: str) -> str:
    """By the size of the change, whichever way it goes."""
    sizes = list(map(size_of, options))
    if not any(each.low for each in sizes):
        return f"No option surely changes the win rate of {where}"
    first, *level = (next(each for each in options if each.subject == size.subject) for size in leaders(sizes))
    figure = f"{words.shift(first)} points of win rate for {where}"
    if others := words.listing(each.subject for each in level):
        return f"{first.subject} brings a change of {figure}, and {others} may do as much"
    return f"{first.subject} is the strongest option: {figure}"


def _characters(result: Result) -> Iterator[Section]:
    rates, typical, levels = about(result.findings, "character"), result.details["typical"], result.details["levels"]
    names, figures = words.distinct(each.subject for each in rates), []
    if not rates:
        return
    for name in names:
        cells = {(each["strategy"], each["level"]): each for each in rates if each.subject == name}
        wins = words.listing(
            f"{cells[typical, level].estimate:.0%} at {level}" for level in levels if (typical, level) in cells
        )
        figures.append(_ladder_chart(f"As {name}, {typical} wins {wins}", cells, result))
    usual = about(rates, "character", strategy=typical)
    table = grid(
        f"Win rate of {typical} by character",
        "",
        {(each.subject, each["level"]): each for each in usual},
        names,
        levels,
        True,
    )
    said = []
    for verdict, word in (("high", "easier"), ("low", "harder")):
        uneven = [each for each in usual if each.verdict == verdict]
        who = [
            f"{name} (at {words.listing(each['level'] for each in uneven if each.subject == name)})"
            for name in words.distinct(each.subject for each in uneven)
        ]
        if who:
            said.append(Sentence(f"The game is {word} than its level's mean as {words.listing(who)}.", 0.12))
    yield Section("Characters", "", said, figures, [table])
