"""The tournament report."""

from collections.abc import Iterator

from simlab.analysis.findings import about
from simlab.analysis.ratings import cycles
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import matchups


def sections(result: Result) -> Iterator[Section]:
    rated = about(result.findings, "rating")
    overall, times = (
        {each.subject: each for each in about(result.findings, topic)} for topic in ("strategy", "decision_seconds")
    )
    best, second = rated[:2]
    duels = [each for each in about(result.findings, "strategy_matchup") if each.subject == best.subject]
    (duel,) = about(duels, "strategy_matchup", rival=second.subject)
    beaten = {each["rival"] for each in duels if each.low > 0.5}
    level = [each.subject for each in rated[1:] if each.subject not in beaten]
    title = f"{best.subject} is rated highest" + f", but does not surely beat {words.listing(level)}" * bool(level)
    said = [Sentence(f"{title}: it finishes ahead of {second.subject} in {words.rate(duel)} of games.", 1)]
    for a, b, c in result.details["cycles"]:
        said.append(
            Sentence(f"There is a cycle, which ratings hide: {a} beats {b}, {b} beats {c}, and {c} beats {a}.", 0.5)
        )
    if len(rated) > 2 and not result.details["cycles"]:
        possible = cycles(about(result.findings, "strategy_matchup"), surely=False)
        text = "Too few games to say whether any three" if possible else "No three"
        said.append(Sentence(f"{text} strategies beat each other in a cycle."))
    rows = [
        [
            each.subject,
            f"{each.estimate:+.0f} ({each.low:+.0f} to {each.high:+.0f})",
            words.rate(overall[each.subject]),
            f"{each.n:,}",
            _duration(times[each.subject].estimate),
        ]
        for each in rated
    ]
    table = DataTable("Ratings", ["Strategy", "Rating", "Finishes ahead", "Meetings", "Time a decision"], rows, True)
    draw = charts.intervals(
        rated, [each.subject for each in rated], "Rating (a gap of 400 means ten wins for each loss)", 0, percent=False
    )
    ((heat, grid),) = matchups(result, "strategy", main=True)
    note = "Every pair meets on the same seeds, in every order of seats."
    yield Section(
        "Strategies",
        note,
        said,
        [Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(rated))), heat],
        [table, grid],
    )


def _duration(seconds: float) -> str:
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"
