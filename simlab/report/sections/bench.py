"""The tables of `simlab bench`."""

from simlab.analysis.findings import Finding, about
from simlab.report.blocks import DataTable


def tables(findings: list[Finding]) -> list[DataTable]:
    speeds = [
        [each.subject, str(each["players"]), each["strategy"], _rate(each.estimate), _rate(each["decisions"])]
        for each in about(findings, "speed")
    ]
    stored = [
        [
            each.subject,
            each["strategy"],
            str(each["cores"]),
            _rate(each.estimate),
            f"{each['of_bare']:.2f}",
            f"{each['of_one_core']:.2f}",
        ]
        for each in about(findings, "stored_speed")
    ]
    memory = {each.subject: f"{each.estimate:,.0f}" for each in about(findings, "peak_memory")}
    cold, warm = (about(findings, "first_game", cache=cache) for cache in ("empty", "warm"))
    starts = [
        [first.subject, f"{first.estimate:.1f}", f"{later.estimate:.1f}", memory.get(first.subject, "")]
        for first, later in zip(cold, warm, strict=True)
    ]
    return [
        DataTable("The bare loop, on one core", ["Game", "Players", "Strategy", "Games/s", "Decisions/s"], speeds),
        DataTable(
            "Stored runs", ["Game", "Strategy", "Cores", "Games/s", "Times the bare loop", "Times one core"], stored
        ),
        DataTable(
            "Starting", ["Game", "First game, compiling (s)", "First game, later (s)", "Peak memory (MB)"], starts
        ),
    ]


def _rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.3g}"
