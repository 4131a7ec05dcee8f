"""How the games felt, and which ones to read."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, Section, Sentence, Table
from simlab.report.sections.balance import grid

NOTE = (
    "From up to 100,000 games. The lead is by the score if the game had ended after that round, which misses points "
    "that a player has prepared. A blow-out is a win by a third of the winner's score or more."
)
MANY_BLOW_OUTS = 0.25


def sections(result: Result) -> Iterator[Section]:
    found = {topic: about(result.findings, topic) for topic in ("win_margin", "blow_out", "lead_changes", "comeback")}
    if not found["win_margin"]:
        return
    (margin,), (blow_outs,), run = found["win_margin"], found["blow_out"], result.runs[0]
    shown = {each.subject: commands.replay(run, each["game_id"]) for each in about(result.findings, "example")}
    text = (
        f"The winning margin averages {words.mean(margin)} points, and {words.rate(blow_outs)} of games are blow-outs."
    )
    said = [Sentence(text, 0.0045 if blow_outs.low > MANY_BLOW_OUTS else 0.001, shown["most lopsided"])]
    rows = [["Winning margin", words.mean(margin)], ["Blow-outs", words.rate(blow_outs)]]
    title = f"Games are won by {margin.estimate:.1f} points on average"
    draw = charts.histograms({"margin": margin["histogram"]}, "The winner's lead in points")
    figures, tables = [Chart(title, f"A histogram. {title}.", draw, 2.6)], []
    for changes in found["lead_changes"]:
        rows.append(["Changes of lead in a game", words.mean(changes)])
    if found["comeback"]:
        halfway, *cells = found["comeback"]
        rows.append(["Wins from behind at halfway", words.rate(halfway)])
        text = f"A player who is behind at halfway wins {words.rate(halfway)} of games"
        said.append(
            Sentence(f"{text}, and the lead changes {words.mean(changes)} times a game.", 0.002, shown["closest"])
        )
        if cells:
            chart, table = _comebacks(halfway, cells)
            figures, tables = [chart, *figures], [table]
    for topic, measure in (("length_tail", "Rounds"), ("bot_spread", f"The score of {run.facts['solo_bot']}")):
        for each in about(result.findings, topic):
            rows.append([f"{measure}: {each.subject} of games stay within", _whole(each)])
    yield Section("Feel", NOTE, said, figures, [Table("Feel", ["Measure", "Figure"], rows, True), *tables])


def examples(result: Result) -> Iterator[Section]:
    rows = [
        [each.subject, str(each["margin"]), str(each["rounds"]), commands.replay(result.runs[0], each["game_id"])]
        for each in about(result.findings, "example")
    ]
    if rows:
        table = Table("Games worth reading", ["Game", "Margin", "Rounds", "Command"], rows, True)
        yield Section("Show me that game", "Each command tells the game move by move.", tables=[table])


def _whole(finding: Finding) -> str:
    return f"{finding.estimate:g} ({finding.low:g} to {finding.high:g})"


def _comebacks(halfway: Finding, cells: list[Finding]) -> tuple[Chart, Table]:
    deficits, rounds = words.distinct(each.subject for each in cells), sorted({each["round"] for each in cells})
    series = {f"{name} behind": [(each["round"], each) for each in cells if each.subject == name] for name in deficits}
    title = f"From behind at halfway, a player wins {halfway.estimate:.0%} of games"
    draw = charts.curves(series, "After round", value="Chance to win from there", colours=charts.shades(list(series)))
    by_round = {(str(each["round"]), each.subject): each for each in cells}
    table = grid("The chance to win, by points behind", "After round", by_round, list(map(str, rounds)), deficits)
    return Chart(title, f"Curves by round and deficit. {title}.", draw, 3.4), table
