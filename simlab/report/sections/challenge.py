"""The challenge report, and what every other report says of its bots' challengers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from simlab.analysis.challenge import ANSWERED, BETTER, DOMINANT, HABIT, KNOWN, UNDECIDED
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.bots.challenged import Record, record_of
from simlab.report import charts, commands, words
from simlab.report.blocks import ANSWER, Chart, DataTable, Section, Sentence

MOST_HABITS = 3
_HOW = {"character": "as {}", "seat": "in {}", "route": "with a push toward {}", "any": "from nothing"}
_HABITS = {"source": "points from {}", "counter": "{}", "taken": "takes {}", "used": "uses {}"}
_OUTCOMES = {
    DOMINANT: "This is a dominant strategy: it still wins when all know it.",
    ANSWERED: "The table learns to answer this line, so it is a blind spot of the bots, and no fault of the game.",
    BETTER: "It just plays better, and its own line is not dominant.",
    UNDECIDED: "It takes more games to say whether a table can answer this line.",
}
NOTE = (
    "Each challenger was trained to beat a table of {0}, and then played fresh deals. One with a push was at first "
    "rewarded for that source of points or kind of move. Its gain is over {0} in the same seat of the same deals. "
    "The intervals hold for all the challengers at once. A longer search may find more."
)


def trust(result: Result, with_command: bool) -> str:
    """One sentence, for any report but a challenge's own."""
    if result.command == "challenge":
        return ""
    tables = [run for run in result.runs if len(run.manifest["strategies"]) == 1] or result.runs
    if tried := [run for run in result.runs if run.facts.get("challenged")]:
        run = max(tried, key=lambda each: each.facts["challenged"]["gain"])
        best = run.facts["challenged"]
        if len(tried) < len(result.runs) or len(run.manifest["strategies"]) > 1:
            whom = f"{best['strategy']} ({words.mode(run.players)})"
            return f"{best_of(best, whom)}; not all of these tables have been challenged."
        return f"{best_of(best, 'these bots')}."
    line = commands.challenge(tables[0]) * with_command
    return "These bots have not been challenged" + (f": {line} looks for a line that beats them." if line else ".")


def best_of(record: Record, whom: str) -> str:
    digits = int(0 < record["low"] < 0.005)  # a sure gain must not be rounded to touch zero
    gain, low, high = (f"{100 * record[key]:z.{digits}f}" for key in ("gain", "low", "high"))
    best, size = (
        f"The best of {record['challengers']} challengers",
        f"{gain} point{'s' * (gain != '1')} ({low} to {high})",
    )
    return f"{best} gained nothing on {whom}: {size}" if gain[0] == "-" else f"{best} gained {size} on {whom}"


def sections(result: Result) -> Iterator[Section]:
    gains, rival = about(result.findings, "challenge"), result.runs[0].manifest["strategies"][0]["name"]
    best, habits = gains[0], sorted(about(result.findings, HABIT), key=lambda each: -abs(each.estimate))
    title = best_of(record_of(len(gains), best.subject, best.figure), rival)
    if best.low > 0:
        rates = f"wins {words.percent(best['value'])}, where {rival} wins {words.percent(best['base'])}"
        said = [Sentence(f"{title}. It trained {_how(best)}, and {rates}.", ANSWER + 1)]
        said += [_outcome(result, best, habits), *_line(result, best, habits)]
    else:
        said = [Sentence(f"{title}. None surely gains, so no line that beats these bots was found.", ANSWER)]
    said += [_known(result, each) for each in about(result.findings, KNOWN)]
    rows = [
        [each.subject, _how(each), words.shift(each), words.percent(each["value"]), f"{each['points'][0]:+z.2f}"]
        for each in gains
    ]
    headings = ["Challenger", "Trained", "Gain in win rate", "Wins", "Gain in victory points"]
    table = DataTable("Challengers", headings, rows, True)
    draw = charts.intervals(gains, [each.subject for each in gains], "Gain in win rate", 0, signed=True)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(gains)))
    yield Section("Challengers", NOTE.format(rival), said, [chart], [table])
    if habits:
        rows = [[_habit(each), f"{each['own']:.2f}", f"{each['usual']:.2f}", words.mean(each, "+")] for each in habits]
        table = DataTable("In a game", ["What", "Challenger", rival, "Difference"], rows)
        yield Section("What the best challenger does", "This describes its play, and proves no cause.", tables=[table])


def _how(gain: Finding) -> str:
    return _HOW[gain["kind"]].format(gain.subject)


def _known(result: Result, line: Finding) -> Sentence:
    text = (
        f"{line.subject}'s line of {words.listing(line['sources'])} is a dominant strategy, which the bots know "
        f"already. It scores {line['own']:.1f} points there to the others' {line['others']:.1f}, and wins "
        f"{words.rate(line)}. Against the challengers it wins at least {words.percent(line['least'])}."
    )
    return Sentence(text, ANSWER + 2, commands.explain(result.runs[0], "character", line.subject), True)


def _outcome(result: Result, best: Finding, habits: Sequence[Finding]) -> Sentence:
    run, outcome, command = result.runs[0], result.details["outcome"], ""
    text = _OUTCOMES[outcome]
    for lasting in about(result.findings, "challenge_lasting"):
        text += (
            f" At a table that has learnt it, it wins {words.percent(lasting['value'])}, "
            f"which is {words.shift(lasting)} points on the old way of playing."
        )
        informed = [Path(result.details["informed"]).as_posix()]
        subjects = [f"character.{best.subject}"] * (best["kind"] == "character")
        subjects += [f"card.{each.subject}" for each in habits if each["marked"] and each["of"] != "source"]
        if outcome == DOMINANT:
            subject = next(iter(subjects), "seat.1")
            command = commands.command(run, "explain", subject, games=commands.EXPLAIN_GAMES, played_by=informed)
        elif outcome == UNDECIDED:
            command = commands.challenge(run, "-n", commands.MORE * run.played)
        else:
            command = commands.command(run, "run", games=run.played, played_by=informed)
    return Sentence(text, ANSWER, command, outcome == DOMINANT)


def _line(result: Result, best: Finding, habits: Sequence[Finding]) -> Iterator[Sentence]:
    def some(sign: int, *kinds: str) -> str:
        fitting = [each for each in habits if each["of"] in kinds and sign * each.estimate > 0]
        chosen = list({each.subject: each for each in fitting}.values())[:MOST_HABITS]
        return words.listing(f"{_habit(each)} ({each['own']:.2f} against {each['usual']:.2f})" for each in chosen)

    for sign, way in ((1, "more"), (-1, "less")):
        if done := words.clauses(filter(None, (some(sign, "source"), some(sign, "counter"))), 2):
            yield Sentence(f"What it has {way} of in a game, beside the bot that it beats: {done}.", 0.5)
    if cards := some(1, "taken", "used"):
        yield Sentence(f"It leans on these cards: it {cards}.", 0.4)
    run = next(each for each in result.runs if str(each.path) == best["run"])
    for game in about(result.findings, "example"):
        text = f"In game {game['game_id']} it wins from seat {game['seat']}, on a deal that the challenged bot lost."
        yield Sentence(text, 0.3, commands.replay(run, game["game_id"]))


def _habit(habit: Finding) -> str:
    return _HABITS[habit["of"]].format(habit.subject.replace("_", " "))
