"""The report of `sweep`."""

from collections.abc import Iterator

from simlab.analysis.findings import Estimate, Finding, about, described, leaders, size_of
from simlab.analysis.result import Result
from simlab.analysis.sweeps import fair_line, is_number
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence

TITLES = {
    "difficulty": "Difficulty",
    "character": "Characters",
    "seat": "Seats",
    "team": "Teams",
    "strategy": "Strategies",
}


def sections(result: Result) -> Iterator[Section]:
    axes = result.details["axes"]
    for topic, title in TITLES.items():
        rates = about(result.findings, topic)
        if rates:
            fairest = _fairest(rates)
            said = [fairest, *(_crossing(each, rates[0]) for each in about(result.findings, "crossing", of=topic))]
            figures = (
                [_curves(rates, axes, fairest.text.partition(". ")[0], result)]
                if len(axes) == 1
                else list(_heat_maps(rates, axes))
            )
            yield Section(title, "", said, figures, [_table(rates, axes)])
    rows = [[_place(each), words.mean(each)] for each in about(result.findings, "length")]
    yield Section("Length", tables=[DataTable(result.runs[0].length.capitalize(), [", ".join(axes), "Mean"], rows)])


def _place(finding: Finding) -> str:
    return ", ".join(finding["at"].values())


def _line(rate: Finding) -> str:
    return "even" if rate.topic != "difficulty" else "the target" if rate.verdict else "50%"


def _fairest(rates: list[Finding]) -> Sentence:
    """Each place is as far from fair as the furthest of its rates."""
    places = []
    for at in {_place(each): each["at"] for each in rates}.values():
        misses = [size_of(each, fair_line(each)).figure for each in rates if each["at"] == at]
        where = ", ".join(f"{key}={value}" for key, value in at.items())
        places.append(described("miss", where, Estimate(*map(max, zip(*misses, strict=True)))))
    (best, *level), title, line = leaders(places, -1), TITLES[rates[0].topic], _line(rates[0])
    within = f"surely within {best.high * 100:.1f} points of win rate"
    if level and len(level) + 1 == len(places):
        return Sentence(
            f"{title}: these games do not say which value is nearest to {line}. {best.subject} is {within}.", 0.5
        )
    others = f" {words.listing((each.subject for each in level), 4)} may be as near." * bool(level)
    return Sentence(f"{title}: nearest to {line} at {best.subject}, {within}.{others}", 0.5)


def _crossing(finding: Finding, rate: Finding) -> Sentence:
    where = (
        f"{finding['key']}={float(f'{finding.estimate:.3g}'):g} (surely between {finding.low:g} and {finding.high:g})"
    )
    line = "the fair line" if rate.topic != "difficulty" else _line(rate)
    return Sentence(f"{words.named(finding)} crosses {line} at about {where}.", 1)


def _curves(rates: list[Finding], axes: dict[str, list[str]], title: str, result: Result) -> Chart:
    ((key, values),) = axes.items()
    numeric, lines = all(map(is_number, values)), set(map(fair_line, rates))
    series: dict[str, list[tuple[float, Finding]]] = {}
    for each in rates:
        series.setdefault(words.named(each), []).append(
            (float(_place(each)) if numeric else values.index(_place(each)), each)
        )
    series = {name: sorted(dots, key=lambda dot: dot[0]) for name, dots in series.items()}
    cast, line = charts.cast_colours(result.runs[0].facts["characters"]), lines.pop() if len(lines) == 1 else None
    draw = charts.curves(series, words.capital(words.key(key)), () if numeric else values, line=line, colours=cast)
    title = title.replace(f"{key}=", f"{words.key(key)} ")
    return Chart(title.rstrip("."), f"Curves with bands. {title}", draw, 3.8)


def _heat_maps(rates: list[Finding], axes: dict[str, list[str]]) -> Iterator[Chart]:
    (down, rows), (across, columns) = axes.items()
    for name in words.distinct(map(words.named, rates)):
        own = [each for each in rates if words.named(each) == name]
        cells = {(f"{words.key(down)} {each['at'][down]}", each["at"][across]): each.estimate for each in own}
        title = f"{name} wins from {words.percent(min(cells.values()))} to {words.percent(max(cells.values()))}"
        names, axis = [f"{words.key(down)} {row}" for row in rows], words.capital(words.key(across))
        draw = charts.heat_map(cells, names, columns, fair_line(own[0]), axis)
        yield Chart(title, f"A heat map. {title}.", draw, 1.0 + 0.4 * len(rows))


def _table(rates: list[Finding], axes: dict[str, list[str]]) -> DataTable:
    names, cells = words.distinct(map(words.named, rates)), {(_place(each), words.named(each)): each for each in rates}
    rows = [
        [place, *(words.rate(cells[place, name]) if (place, name) in cells else "" for name in names)]
        for place in words.distinct(map(_place, rates))
    ]
    return DataTable(f"Win rate by {rates[0].topic}", [", ".join(axes), *names], rows, True, True)
