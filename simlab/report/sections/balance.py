"""Who wins: characters, seats and strategies."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about, leaders, pooled
from simlab.analysis.panel import PANEL
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.runs.stored import StoredRun

PLURALS = {"character": "characters", "seat": "seats", "team": "teams", "strategy": "strategies"}
_LEANINGS = {
    "character": ("is too strong", "is too weak"),
    "seat": ("has an advantage", "is at a disadvantage"),
    "team": ("has an advantage", "is at a disadvantage"),
    "strategy": ("is stronger", "is weaker"),
    "difficulty": ("is too easy", "is too hard"),
}


def sections(result: Result) -> Iterator[Section]:
    for topic, plural in PLURALS.items():
        rates = about(result.findings, topic)
        if rates:
            note = (
                f"An even share is {words.percent(rates[0]['expected'])}. A verdict is fair when the whole interval "
                f"lies within {result.tolerance * 100:g} points of win rate of that, and high or low when it lies "
                "wholly beyond."
            )
            if topic == "team":
                run = result.runs[0]
                seats = (map(str, range(team, run.players + 1, run.sides)) for team in range(1, run.sides + 1))
                note += "".join(f" Team {team} is seats {words.listing(own)}." for team, own in enumerate(seats, 1))
            more = [*_by_seat(result, topic), *matchups(result, topic), *_score_sources(result, topic)]
            yield Section(
                plural.capitalize(),
                note,
                sentences(rates, result.runs[0], result.tolerance),
                [win_chart(rates, result), *(chart for chart, _ in more)],
                [win_table(rates), *(table for _, table in more)],
            )


def leaning(topic: str, verdict: str | None) -> str:
    return _LEANINGS[topic][verdict == "low"]


def uneven(rate: Finding, run: StoredRun) -> Sentence:
    even = words.percent(rate["expected"])
    usual = "the level's mean" if run.solo else "even"
    text = (
        f"{words.named(rate)} {leaning(rate.topic, rate.verdict)}: it wins {words.rate(rate)}, where {even} is {usual}."
    )
    size = abs(rate.estimate - rate["expected"])
    if rate.topic == "strategy":
        return Sentence(text, size)
    return Sentence(
        text + gap(rate),
        size,
        commands.explain(run, rate.topic, rate.subject),
        True,
        [commands.check_with_expert(run)],
    )


def gap(rate: Finding) -> str:
    if not rate.get("source"):
        return ""
    way, source = "lead over" if rate["lead"] > 0 else "deficit to", rate["source"].replace("_", " ")
    return f" Its largest {way} its rivals is in {source}: {abs(rate['lead']):.1f} victory points."


def split(rate: Finding, tolerance: float) -> Sentence:
    own = words.listing(words.percent(each) for each in rate[PANEL])
    return Sentence(
        f"{words.named(rate)} is undecided, as the bots' networks, trained apart, disagree: the win rate is {own} "
        f"with them, against {words.percent(rate['expected'])}. That is about the bots; more games will not settle it.",
        tolerance,
    )


def sentences(rates: list[Finding], run: StoredRun, tolerance: float) -> list[Sentence]:
    topic, unfair = rates[0].topic, [each for each in rates if each.verdict in ("high", "low")]
    said = [uneven(each, run) for each in (unfair[:1] if len(rates) == 2 == len(unfair) else unfair)]
    once = rates[: 1 if len(rates) == 2 == run.sides else None]
    said += [split(each, tolerance) for each in once if each.get(PANEL)]
    if undecided := [each for each in once if each.verdict == "undecided" and not each.get(PANEL)]:
        names = words.listing(f"{words.named(each)} at {words.rate(each)}" for each in undecided)
        doubted = run.facts.get("doubts") or any(each.get("challenged") for each in undecided)
        why = "these bots are in doubt" if doubted else "it takes more games to call them fair or unfair"
        said.append(Sentence(f"Undecided, as {why}: {names}.", tolerance / 2))
    if not said:
        low, high = min(each.estimate for each in rates), max(each.estimate for each in rates)
        text = f"The {PLURALS[topic]} are fair: they win from {words.percent(low)} to {words.percent(high)}."
        said.append(Sentence(text, tolerance / 4))
    return said


def headline(rates: list[Finding]) -> str:
    best, worst = max(rates, key=lambda each: each.estimate), min(rates, key=lambda each: each.estimate)
    if all(each.verdict == "fair" for each in rates):
        return f"The {PLURALS[rates[0].topic]} are fair"
    if best.low <= worst.high:
        return f"These games do not tell the {PLURALS[rates[0].topic]} apart"
    most, least = (f"{words.named(each)} ({words.percent(each.estimate)})" for each in (best, worst))
    return f"{most} wins most" if len(leaders(rates)) == 1 else f"{most} wins more than {least}"


def colours_of(rates: list[Finding], result: Result) -> list[str]:
    cast = charts.cast_colours(result.runs[0].facts["characters"])
    return [
        cast.get(each.subject, charts.INK) if "character" in (each.topic, each.get("of")) else charts.INK
        for each in rates
    ]


def win_chart(rates: list[Finding], result: Result) -> Chart:
    colours, axis = colours_of(rates, result), "Win rate and its margin of error (grey is fair)"
    labels, alike = list(map(words.named, rates)), [each for each in result.findings if each.topic in PLURALS]
    draw = charts.intervals(rates, labels, axis, rates[0]["expected"], result.tolerance, colours, beside=alike)
    alt = "; ".join(f"{words.named(each)} {words.rate(each)}" for each in rates)
    return Chart(headline(rates), alt, draw, charts.height_for(len(rates)))


def win_table(rates: list[Finding]) -> DataTable:
    rows = [
        [each.subject, words.percent(each.estimate), words.interval(each), f"{each.n:,}", each.verdict or ""]
        for each in rates
    ]
    topic = rates[0].topic
    return DataTable(
        f"Win rate by {topic}", [topic.capitalize(), "Win rate", "95% interval", "Games", "Verdict"], rows, True, True
    )


def grid(
    title: str,
    corner: str,
    cells: dict[tuple[str, str], Finding],
    rows: list[str],
    columns: list[str],
    main: bool = False,
) -> DataTable:
    """The figures of a chart."""
    body = [
        [row, *(words.rate(cells[row, column]) if (row, column) in cells else "" for column in columns)] for row in rows
    ]
    return DataTable(title, [corner, *columns], body, main, True)


def _heat(
    title: str,
    cells: dict[tuple[str, str], Finding],
    rows: list[str],
    columns: list[str],
    centre: float,
    axis: str = "",
    key: str = "Win rate",
) -> Chart:
    draw = charts.heat_map({key: each.estimate for key, each in cells.items()}, rows, columns, centre, axis, key)
    return Chart(title, f"A heat map. {title}. A table below has its figures.", draw, 1.0 + 0.4 * len(rows))


def _by_seat(result: Result, topic: str) -> Iterator[tuple[Chart, DataTable]]:
    cells = {(each.subject, f"Seat {each['seat']}"): each for each in about(result.findings, f"{topic}_seat")}
    if cells:
        rows, columns = [each.subject for each in about(result.findings, topic)], sorted({seat for _, seat in cells})
        (who, seat), best = max(cells.items(), key=lambda cell: cell[1].estimate)
        title = f"{who} in {seat.lower()} wins most often ({words.percent(best.estimate)})"
        title = title if len(leaders(cells.values())) == 1 else f"Win rate by {topic} and seat"
        yield _heat(title, cells, rows, columns, best["expected"]), grid("Win rate by seat", "", cells, rows, columns)


def matchups(result: Result, topic: str, main: bool = False) -> Iterator[tuple[Chart, DataTable]]:
    cells = {(each.subject, each["rival"]): each for each in about(result.findings, f"{topic}_matchup")}
    if cells:
        names = [each.subject for each in about(result.findings, topic)] or words.distinct(who for who, _ in cells)
        (who, rival), best = max(cells.items(), key=lambda cell: cell[1].low)
        title = f"{who} finishes ahead of {rival} in {words.percent(best.estimate)} of games"
        title = title if best.low > 0.5 else "No pairing is surely uneven"
        chart = _heat(title, cells, names, names, 0.5, "How often the row finishes ahead of the column", "Ahead")
        yield chart, grid("How often the row finishes ahead of the column", "", cells, names, names, main)


def _score_sources(result: Result, topic: str) -> Iterator[tuple[Chart, DataTable]]:
    found = about(result.findings, "score_source", of=topic)
    cells = {(words.named(each), each["source"].replace("_", " ")): each for each in found}
    rows, sources = words.distinct(row for row, _ in cells), words.distinct(source for _, source in cells)
    if len(sources) > 1:
        means = [pooled(source, [cells[row, source] for row in rows]) for source in sources]
        title = words.superlative("The largest source of victory points", means)
        draw = charts.stacked({key: each.estimate for key, each in cells.items()}, rows, sources, "Mean victory points")
        table = DataTable(
            "Mean victory points by source",
            ["Source", *rows],
            [[source, *(words.mean(cells[row, source]) for row in rows)] for source in sources],
            charted=True,
        )
        yield Chart(title, f"Stacked bars. {title}.", draw, charts.height_for(len(rows)) + 0.8), table
