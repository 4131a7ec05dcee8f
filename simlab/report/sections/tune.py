"""The reports of `tune` and `sensitivity`."""

from collections.abc import Iterator

from simlab.analysis.findings import about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, Section, Sentence, Table
from simlab.report.sections.balance import colours_of
from simlab.report.sections.compare import changes_table

MOST_INFLUENCES = 15


def _outcome(result: Result) -> str:
    details = result.details
    change = words.listing(f"{each['key']} from {each['was']} to {each['now']}" for each in details["changes"])
    change = change or "nothing"
    if not details["met"] and details["met_in_search"]:
        return f"Changing {change} met the target in the search, but not on fresh seeds. Search again with more --games"
    if not details["met"]:
        return f"No trial in these ranges met the target. The nearest is to change {change}"
    if all(each.verdict == "fair" for each in result.findings):
        return f"Change {change}: confirmed on fresh seeds"
    return f"Change {change}: near the target on fresh seeds, but it takes more --games to be sure"


def tune_sections(result: Result) -> Iterator[Section]:
    details, rates = result.details, result.findings
    worst, title = max(rates, key=lambda each: abs(each.estimate - each["expected"])), _outcome(result)
    furthest = f"{words.named(worst)} at {words.rate(worst)}, against {words.percent(worst['expected'])}"
    saved = f" It is saved as {details['config']}, for -c." * bool(details["changes"])
    said = [
        Sentence(f"{title}.{saved}", 1, commands.more_games(result.runs[0], 1)),
        Sentence(f"Furthest from its target is {furthest}. The search tried {details['trials']} configs."),
    ]
    rows = [
        [
            words.named(each),
            words.percent(each["expected"]),
            words.percent(each["base"]),
            words.rate(each),
            f"{each.n:,}",
            each.verdict or "",
        ]
        for each in rates
    ]
    lines = {each["expected"] for each in rates}
    draw = charts.intervals(
        rates,
        list(map(words.named, rates)),
        "Win rate after the change",
        lines.pop() if len(lines) == 1 else None,
        result.tolerance,
        colours_of(rates, result),
    )
    tables = [
        changes_table(details["changes"]),
        Table("On fresh seeds", ["", "Target", "Before", "After", "Games", "Verdict"], rows, True),
    ]
    yield Section(
        "The change",
        "",
        said,
        [Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rates)))],
        tables,
    )


def sensitivity_sections(result: Result) -> Iterator[Section]:
    found, details = about(result.findings, "survival"), result.details
    said = []
    for verdict, text in (("survives", "These findings survive"), ("fragile", "These hang on the stand-ins")):
        if names := [
            f"{words.named(each)} ({each['base_verdict'] or words.percent(each['base'])})"
            for each in found
            if each.verdict == verdict
        ]:
            said.append(Sentence(f"{text}: {words.listing(names, 10)}.", 1))
    title = f"{sum(each.verdict == 'survives' for each in found)} of {len(found)} findings survive"
    draw = charts.intervals(
        found,
        list(map(words.named, found)),
        "Win rate: the median scenario and the middle 95%",
        found[0]["expected"],
        result.tolerance,
        colours_of(found, result),
    )
    rows = [
        [
            words.named(each),
            words.percent(each["base"]),
            each["base_verdict"] or "",
            words.rate(each),
            f"{each['holds']:.0%}",
            each.verdict or "",
        ]
        for each in found
    ]
    table = Table(
        f"Across {details['scenarios']} scenarios",
        ["", "Now", "Finding", "Median (middle 95%)", "Holds in", "Verdict"],
        rows,
        True,
    )
    note = (
        f"Each scenario moves some of {details['perturbed']} stand-ins a step up or "
        "down. Its range includes the noise of its own games."
    )
    if details["not_perturbed"]:
        said.append(
            Sentence(
                f"{len(details['not_perturbed'])} stand-ins have no size to move, such as "
                "names, icons, shapes and maps, and were not tested."
            )
        )
    yield Section(
        "Findings", note, said, [Chart(title, f"Ranges. {title}.", draw, charts.height_for(len(found)))], [table]
    )
    influences = about(result.findings, "influence")[:MOST_INFLUENCES]
    sure = [each.subject for each in influences if each["sure"]]
    text = (
        f"Type these in first: {words.listing(sure)}."
        if sure
        else "No single value stands out from the noise. More --scenarios would tell them apart."
    )
    rows = [
        [
            each.subject,
            f"Seat {each['on']}" if each["of"] == "seat" else each["on"],
            words.shift(each),
            "sure" * each["sure"],
        ]
        for each in influences
    ]
    yield Section(
        "Values",
        "",
        [Sentence(text, 0.5)],
        [],
        [Table("The values that matter most", ["Key", "Moves", "Points for a step up", ""], rows, True)],
    )
