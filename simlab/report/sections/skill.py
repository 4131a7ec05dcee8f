"""How a study opens: what holds at every skill, then what changes as players improve."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, Section, Sentence
from simlab.report.sections import balance

HOLDS, CHANGES = 4.0, 2.0
"""Added to a sentence's weight, so that these come before any other."""
MOST_SAID = 3
NOTE = (
    "A verdict holds at every skill when each tier from {0} to {1} gives it. A win rate changes with skill when it "
    "surely differs between those two, by more than {2:g} points of win rate in these games."
)


def sections(result: Result) -> Iterator[Section]:
    shifts = about(result.findings, "with_skill")
    if shifts:
        said = [*(_holds(result, each) for each in _holding(result)), *_fair(result, shifts)]
        said += [_changes(result, each) for each in _moving(result)]
        main = [each for each in shifts if each["players"] == result.runs[0].players] or shifts[-1:]
        drawn = [_chart(result, topic, main[0]["players"]) for topic in words.distinct(each["of"] for each in main)]
        note = NOTE.format(main[0]["weakest"], main[0]["strongest"], result.tolerance * 100)
        yield Section("What skill changes", note, said, drawn)


def is_told(result: Result, rate: Finding) -> bool:
    """Whether the opening gives this seat or character its verdict already."""
    return any((each["of"], each.subject) == (rate.topic, rate.subject) for each in _holding(result))


def _rates(result: Result, shift: Finding) -> list[Finding]:
    """From the weakest tier to the strongest that played enough."""
    rates = about(result.findings, "tier_rate", of=shift["of"], players=shift["players"])
    tiers = result.details["tiers"]
    wanted = tiers[tiers.index(shift["weakest"]) : tiers.index(shift["strongest"]) + 1]
    return [each for each in rates if each.subject == shift.subject and each["strategy"] in wanted]


def _size(result: Result, shift: Finding) -> float:
    return min(abs(each.estimate - each["expected"]) for each in _rates(result, shift))


def _first_few(shifts: list[Finding]) -> list[Finding]:
    """Each subject once. Of two seats or teams, the first says all that the second does."""
    said: dict[tuple[str, str], Finding] = {}
    for each in shifts:
        if (each["of"], each["players"], each.subject) not in (("seat", 2, "2"), ("team", 4, "2")):
            said.setdefault((each["of"], each.subject), each)
    return list(said.values())[:MOST_SAID]


def _holding(result: Result) -> list[Finding]:
    shifts = about(result.findings, "with_skill")
    held = [each for each in shifts if {rate.verdict for rate in _rates(result, each)} in ({"high"}, {"low"})]
    return _first_few(sorted(held, key=lambda each: -_size(result, each)))


def _moving(result: Result) -> list[Finding]:
    sure = [each for each in about(result.findings, "with_skill") if each.low > 0 or each.high < 0]
    large = [each for each in sure if abs(each.estimate) > result.tolerance]
    return _first_few(sorted(large, key=lambda each: -abs(each.estimate)))


def _span(shift: Finding) -> str:
    return f"At every skill from {shift['weakest']} to {shift['strongest']}, with {words.mode(shift['players'])},"


def _holds(result: Result, shift: Finding) -> Sentence:
    rates = _rates(result, shift)
    leaning, shares = balance.leaning(shift["of"], rates[0].verdict), [each.estimate for each in rates]
    text = (
        f"{_span(shift)} {words.named(shift)} {leaning}: it wins from {words.percent(min(shares))} to "
        f"{words.percent(max(shares))}, where {words.percent(rates[0]['expected'])} is even."
    )
    part = result.parts[str(shift["players"])]
    text += "".join(balance.gap(each) for each in about(part.findings, shift["of"]) if each.subject == shift.subject)
    then = commands.explain(part.runs[0], shift["of"], shift.subject)
    return Sentence(text, HOLDS + _size(result, shift), then, True)


def _fair(result: Result, shifts: list[Finding]) -> Iterator[Sentence]:
    for topic, plural in balance.PLURALS.items():
        main = about(shifts, "with_skill", of=topic, players=result.runs[0].players)
        if {rate.verdict for each in main for rate in _rates(result, each)} == {"fair"}:
            yield Sentence(f"{_span(main[0])} the {plural} are fair.", HOLDS)


def _changes(result: Result, shift: Finding) -> Sentence:
    first, *_, last = _rates(result, shift)
    even, name = first["expected"], words.named(shift)
    if min(first.estimate, last.estimate) > even:
        what = f"{name}'s edge {'grows' if shift.estimate > 0 else 'shrinks'}"
    elif max(first.estimate, last.estimate) < even:
        what = f"{name}'s handicap {'grows' if shift.estimate < 0 else 'shrinks'}"
    else:
        what = f"{name} wins {'more' if shift.estimate > 0 else 'less'}"
    text = (
        f"{what} as players improve: with {words.mode(shift['players'])} it wins {words.rate(first)} for "
        f"{first['strategy']} and {words.rate(last)} for {last['strategy']}."
    )
    return Sentence(text, CHANGES + abs(shift.estimate))


def _chart(result: Result, topic: str, players: int) -> Chart:
    tiers, rates = result.details["tiers"], about(result.findings, "tier_rate", of=topic, players=players)
    series: dict[str, list[tuple[float, Finding]]] = {}
    for each in rates:
        series.setdefault(words.named(each), []).append((tiers.index(each["strategy"]), each))
    colours = charts.cast_colours(result.runs[0].facts["characters"]) if topic == "character" else None
    title = f"How the {balance.PLURALS[topic]} fare as players improve ({words.mode(players)})"
    draw = charts.curves(series, "Skill", tiers, line=rates[0]["expected"], colours=colours)
    return Chart(title, f"Curves. {title}.", draw, 3.6)
