"""The report of `tune`."""

from collections.abc import Iterator

from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import colours_of
from simlab.report.sections.compare import changes_table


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
        DataTable("On fresh seeds", ["", "Target", "Before", "After", "Games", "Verdict"], rows, True),
    ]
    yield Section(
        "The change",
        "",
        said,
        [Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rates)))],
        tables,
    )
