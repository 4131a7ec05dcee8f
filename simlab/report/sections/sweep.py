"""The report of `sweep`."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.sweeps import is_number
from simlab.report import charts, words
from simlab.report.blocks import Chart, Section, Sentence, Table

TITLES = {"difficulty": "Solo", "character": "Characters", "seat": "Seats", "strategy": "Strategies"}


def sections(result: Result) -> Iterator[Section]:
    axes = result.details["axes"]
    for topic, title in TITLES.items():
        rates = about(result.findings, topic)
        if rates:
            fairest = _fairest(rates)
            said = [fairest, *map(_crossing, about(result.findings, "crossing", of=topic))]
            figures = [_curves(rates, axes, fairest.text, result)] if len(axes) == 1 else list(_heat_maps(rates, axes))
            yield Section(title, "", said, figures, [_table(rates, axes)])
    rows = [[_place(each), words.mean(each)] for each in about(result.findings, "length")]
    yield Section("Length", tables=[Table("Rounds", [", ".join(axes), "Mean"], rows)])


def _place(finding: Finding) -> str:
    return ", ".join(finding["at"].values())


def _fairest(rates: list[Finding]) -> Sentence:
    worst = {
        place: max(abs(each.estimate - each.get("expected", 0.5)) for each in rates if _place(each) == place)
        for place in map(_place, rates)
    }
    best = next(each for each in rates if worst[_place(each)] == min(worst.values()))
    where = ", ".join(f"{key}={value}" for key, value in best["at"].items())
    line = "the target" if best.topic == "difficulty" and best.verdict else "even"
    return Sentence(
        f"{TITLES[best.topic]}: nearest to {line} at {where}, within {worst[_place(best)] * 100:.1f} points.", 0.5
    )


def _crossing(finding: Finding) -> Sentence:
    where = f"{finding['key']}={finding.estimate:.3g} (surely between {finding.low:g} and {finding.high:g})"
    return Sentence(f"{words.named(finding)} crosses the fair line at about {where}.", 1)


def _curves(rates: list[Finding], axes: dict[str, list[str]], title: str, result: Result) -> Chart:
    ((key, values),) = axes.items()
    numeric, lines = all(map(is_number, values)), {each.get("expected", 0.5) for each in rates}
    series: dict[str, list[tuple[float, Finding]]] = {}
    for each in rates:
        series.setdefault(words.named(each), []).append(
            (float(_place(each)) if numeric else values.index(_place(each)), each)
        )
    series = {name: sorted(dots, key=lambda dot: dot[0]) for name, dots in series.items()}
    cast, line = charts.cast_colours(result.runs[0].facts["characters"]), lines.pop() if len(lines) == 1 else None
    draw = charts.curves(series, key, () if numeric else values, line=line, colours=cast)
    return Chart(title.rstrip("."), f"Curves with bands. {title}", draw, 3.8)


def _heat_maps(rates: list[Finding], axes: dict[str, list[str]]) -> Iterator[Chart]:
    (down, rows), (across, columns) = axes.items()
    for name in words.distinct(map(words.named, rates)):
        own = [each for each in rates if words.named(each) == name]
        cells = {(f"{down}={each['at'][down]}", each["at"][across]): each.estimate for each in own}
        title = f"{name} wins from {words.percent(min(cells.values()))} to {words.percent(max(cells.values()))}"
        draw = charts.heat_map(cells, [f"{down}={row}" for row in rows], columns, own[0].get("expected", 0.5), across)
        yield Chart(title, f"A heat map. {title}.", draw, 1.0 + 0.4 * len(rows))


def _table(rates: list[Finding], axes: dict[str, list[str]]) -> Table:
    names, cells = words.distinct(map(words.named, rates)), {(_place(each), words.named(each)): each for each in rates}
    rows = [
        [place, *(words.rate(cells[place, name]) if (place, name) in cells else "" for name in names)]
        for place in words.distinct(map(_place, rates))
    ]
    return Table(f"Win rate by {rates[0].topic}", [", ".join(axes), *names], rows, True)
