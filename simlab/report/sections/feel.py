"""How the games felt, and which ones to read."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import grid

NOTE = (
    "From up to 100,000 games, and their first 128 rounds. The lead is by the score if the game had ended after that "
    "round, which misses victory points that a player has prepared. A blow-out is a win by a third of the "
    "winner's score or more, and by at least 3."
)
MANY_BLOW_OUTS = 0.25


def sections(result: Result) -> Iterator[Section]:
    found = {topic: about(result.findings, topic) for topic in ("win_margin", "blow_out", "lead_changes", "comeback")}
    if not found["win_margin"]:
        return
    (margin,), (blow_outs,), run = found["win_margin"], found["blow_out"], result.runs[0]
    shown = {each.subject: commands.replay(run, each["game_id"]) for each in about(result.findings, "example")}
    overruled = about(result.findings, "overruled")
    gap = "final gap, whichever side wins," if run.solo or overruled else "winning margin"
    who, that = ("player", "who") if run.sides == run.players else ("team", "that")
    level, *shared = about(result.findings, "tie")
    text = (
        f"The {gap} averages {words.mean(margin)} victory points. {words.rate(blow_outs)} of games are "
        f"blow-outs, and {words.rate(level)} end with the top scores level."
    )
    text += "".join(
        f" In {words.rate(each)}, the rules give the win to fewer points or to nobody." for each in overruled
    )
    said = [Sentence(text, 0.0045 if blow_outs.low > MANY_BLOW_OUTS else 0.001, shown["most lopsided"])]
    rows = [[words.capital(gap.rstrip(",")), words.mean(margin)], ["Blow-outs", words.rate(blow_outs)]]
    rows += [
        ["Top scores level at the end", words.rate(level)],
        *(["Shared wins", words.rate(each)] for each in shared),
    ]
    title = f"The final gap is {margin.estimate:.1f} victory points on average"
    draw = charts.histograms({"margin": margin["histogram"]}, "The final gap in victory points")
    figures, tables = [Chart(title, f"A histogram. {title}.", draw, 2.6)], []
    for changes in found["lead_changes"]:
        rows.append(["Changes of lead in a game", words.mean(changes)])
    ahead = about(result.findings, "front_runner")
    rows += [["Wins from ahead at halfway", words.rate(each)] for each in ahead]
    if found["comeback"]:
        halfway, *cells = found["comeback"]
        rows.append(["Wins from behind at halfway", words.rate(halfway)])
        leader = "".join(f"{words.rate(each)} for a leader and " for each in ahead)
        text = (
            f"A {who} {that} is behind at halfway wins {words.rate(halfway)} of games, against {leader}"
            f"{words.percent(halfway['expected'])} for any {who}. The lead changes {words.mean(changes)} times a game."
        )
        said.append(Sentence(text, 0.002, shown["closest"]))
        if cells:
            chart, table = _comebacks(halfway, cells)
            figures, tables = [chart, *figures], [table]
    for topic, measure in (("length_tail", "Rounds"), ("bot_spread", f"The score of {run.facts['solo_bot']}")):
        for each in about(result.findings, topic):
            rows.append([f"{measure}: {each.subject} of games stay within", _whole(each)])
    yield Section("Feel", NOTE, said, figures, [DataTable("Feel", ["Measure", "Figure"], rows), *tables])


def examples(result: Result) -> Iterator[Section]:
    rows = [
        [each.subject, str(each["margin"]), str(each["rounds"]), commands.replay(result.runs[0], each["game_id"])]
        for each in about(result.findings, "example")
    ]
    if rows and rows[0][-1]:
        table = DataTable("Games worth reading", ["Game", "Margin", "Rounds", "Command"], rows)
        yield Section("Show me that game", "Each command tells the game move by move.", tables=[table])


def _whole(finding: Finding) -> str:
    return f"{finding.estimate:g} ({finding.low:g} to {finding.high:g})"


def _comebacks(halfway: Finding, cells: list[Finding]) -> tuple[Chart, DataTable]:
    deficits, rounds = words.distinct(each.subject for each in cells), sorted({each["round"] for each in cells})
    series = {f"{name} behind": [(each["round"], each) for each in cells if each.subject == name] for name in deficits}
    title = f"A player behind at halfway wins {halfway.estimate:.0%} of games; {halfway['expected']:.0%} would be even"
    value, colours = "Chance to win from there\n(dashed: any player's)", charts.shades(list(series))
    draw = charts.curves(series, "After round", value=value, line=halfway["expected"], colours=colours)
    by_round = {(str(each["round"]), each.subject): each for each in cells}
    table = grid(
        "The chance to win, by victory points behind", "After round", by_round, list(map(str, rounds)), deficits
    )
    return Chart(title, f"Curves by round and deficit. {title}.", draw, 3.4), table
