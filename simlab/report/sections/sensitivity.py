"""The report of `sensitivity` on the stand-ins."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.survival import SURVIVES
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import colours_of

MOST_INFLUENCES = 15
_VERDICTS = {
    "survives": f"These findings survive in {SURVIVES:.0%} of scenarios or more",
    "fragile": "These hang on the stand-ins",
    "undecided": "More --games or --scenarios are needed to tell whether these survive",
}


def _claim(finding: Finding) -> str:
    decided = finding["base_verdict"] in ("fair", "high", "low")
    return str(finding["base_verdict"]) if decided else f"near {words.percent(finding['base'])}"


def sections(result: Result) -> Iterator[Section]:
    found, details = about(result.findings, "survival"), result.details
    if not found:
        return
    said = []
    for verdict, text in _VERDICTS.items():
        if names := [f"{words.named(each)} ({_claim(each)})" for each in found if each.verdict == verdict]:
            said.append(Sentence(f"{text}: {words.listing(names, 10)}.", 1))
    title = f"{sum(each.verdict == 'survives' for each in found)} of {len(found)} findings survive"
    draw = charts.intervals(
        found,
        list(map(words.named, found)),
        "Win rate as the stand-ins vary: typical, and in 95% of trials",
        found[0]["expected"],
        result.tolerance,
        colours_of(found, result),
    )
    rows = [
        [
            words.named(each),
            words.percent(each["base"]),
            _claim(each),
            words.rate(each),
            f"{each['holds']:.0%} ({each['holds_low'] * 100:.0f} to {each['holds_high'] * 100:.0f})",
            each.verdict or "",
        ]
        for each in found
    ]
    table = DataTable(
        f"Across {details['scenarios']} scenarios",
        ["", "Now", "Finding", "Median (middle 95%)", "Holds in", "Verdict"],
        rows,
        True,
    )
    note = (
        f"Each scenario moves some of {details['perturbed']} stand-ins a step up or "
        "down. Its range includes the noise of its own games, and the share in which a finding holds allows for it."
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
            words.called(each["of"], each["on"]),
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
        [
            DataTable(
                "The values that matter most", ["Key", "Moves", "Points of win rate for a step up", ""], rows, True
            )
        ],
    )
