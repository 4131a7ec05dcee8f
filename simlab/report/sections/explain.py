"""The report of `explain`."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import Finding, about, leaders, size_of
from simlab.analysis.profile import COUNTER, SOURCE
from simlab.analysis.result import Result
from simlab.analysis.subjects import CARD, LEVEL
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import leaning

MOST_NAMED = 3
LEVERS_NOTE = (
    "Many values were moved at once to find the likeliest. Each of those was then played alone, a step down and a step "
    "up, beside the present value on the same fresh deals, so these effects are causal."
)
GAPS_NOTE = "This describes how it plays. Only the levers show a cause."


def sections(result: Result) -> Iterator[Section]:
    yield _levers(result)
    yield from _gaps(result)
    yield _rounds(result)


def _who(standing: Finding) -> str:
    names = {
        CARD: f"A player with {standing.subject}",
        LEVEL: f"The {'table' if standing.get('players', 1) > 1 else 'player'} at {standing.subject}",
    }
    return names.get(standing.topic, words.named(standing))


def _standing(standing: Finding) -> Sentence:
    text = f"{_who(standing)} wins {words.rate(standing)}"
    if standing.topic == CARD:
        return Sentence(f"{text}. That is a correlation: players who are ahead may take it more.", 9)
    if standing.verdict is None:
        return Sentence(f"{text}.", 9)
    even = "the target" if standing.topic == LEVEL else "even"
    verdicts = {"fair": "that is fair", "undecided": "neither surely fair nor surely unfair"}
    verdict = verdicts.get(standing.verdict) or f"it {leaning(standing.topic, standing.verdict)}"
    return Sentence(f"{text}, where {words.percent(standing['expected'])} is {even}: {verdict}.", 9)


def _moves(lever: Finding) -> list[Finding]:
    """Its better step first."""
    return [
        replace(lever, estimate=each["estimate"], low=each["low"], high=each["high"]).noting(**each)
        for each in lever["moves"]
    ]


def _order(move: Finding) -> str:
    return f"{'Raise' if move['step'] > 0 else 'Lower'} {move['name']} from {move['value']} to {move['to']}"


def _then(move: Finding) -> str:
    return words.percent(move["base"] + move.estimate)


def _levers(result: Result) -> Section:
    standing, levers = result.findings[0], about(result.findings, "lever")
    said, screened = [_standing(standing)], words.counted(result.details["screened"], "number")
    if not levers:
        return Section("Levers", "", [*said, Sentence("The config has no number that could be moved.", 8)])
    best, who = [_moves(each)[0] for each in levers], _who(standing)
    who = who[0].lower() + who[1:] if standing.topic != "character" else who
    toward = f" toward {levers[0]['even']:.0%}" if levers[0]["even"] else ""
    title, fix = (
        f"No one step surely moves its win rate{toward} at this number of games",
        commands.fix(result.runs[0], standing),
    )
    if helpful := [each for each in best if each["helps"]]:
        title = f"{_order(helpful[0])}: {who} then wins {_then(helpful[0])}"
        for each in helpful[:MOST_NAMED]:
            text = f"{_order(each)}: {who} then wins {_then(each)}, a change of {words.shift(each)} points."
            said.append(Sentence(text, 8, fix))
    else:
        text = f"None of {screened} in the config surely moves it{toward} by one step. Ask for more --games."
        said.append(Sentence(text, 8))
    labels = [f"{words.capital(each['name'])} to {each['to']}" for each in best]
    draw = charts.intervals(best, labels, "Change in points of win rate", 0, signed=True)
    rows = []
    for lever in levers:
        cells = {each["step"]: f"At {each['to']}: {_then(each)}, {words.shift(each)}" for each in _moves(lever)}
        rows.append(
            [words.capital(lever["name"]), str(lever["value"]), cells.get(-1, ""), cells.get(1, ""), lever.subject]
        )
    heading = (
        f"The likeliest levers of {screened}. On these deals {who} wins {words.percent(levers[0]['base'])} as it is"
    )
    table = DataTable(heading, ["Lever", "Now", "A step down", "A step up", "Key"], rows, True)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(levers)))
    return Section("Levers", LEVERS_NOTE, said, [chart], [table])


def _gaps(result: Result) -> Iterator[Section]:
    solo = result.findings[0].topic == LEVEL
    own, others = ("Games won", "Games lost") if solo else (_who(result.findings[0]), "The others")
    beside = "In games won, beside games lost" if solo else "Beside the others"
    kinds = (
        (SOURCE, "Where its victory points come from", "victory points", "its victory points surely differ in"),
        (COUNTER, "What it does more and less of", "count a game", "what it does in a game surely differs in"),
    )
    for topic, heading, unit, differs in kinds:
        if not (gaps := about(result.findings, topic)):
            continue
        sure = [each for each in gaps if each["sure"]][:MOST_NAMED]
        listed = words.listing(f"{each.subject} ({each['own']:.1f} against {each['others']:.1f})" for each in sure)
        text = f"{beside}, {differs} {listed}." if sure else f"{heading}: these games show no sure difference."
        most, clear = gaps[0].subject, sure and len(leaders(map(size_of, gaps))) == 1
        title = (
            f"{most} differs most" if clear else "no one gap is surely the largest" if sure else "no sure difference"
        )
        title = f"{heading}: {title}"
        axis = f"{unit.capitalize()}, less that of {'games lost' if solo else 'the others'}"
        draw = charts.intervals(gaps, [each.subject for each in gaps], axis, 0, percent=False)
        rows = [[each.subject, f"{each['own']:.1f}", f"{each['others']:.1f}", words.mean(each, "+")] for each in gaps]
        table = DataTable(f"{heading} ({unit})", ["", own, others, "Difference"], rows, charted=True)
        chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(gaps)))
        yield Section(heading, GAPS_NOTE, [Sentence(text, 7)], [chart], [table])


def _rounds(result: Result) -> Section:
    (lead,), rounds, run = about(result.findings, "lead"), about(result.findings, "round_lead"), result.runs[0]
    rival = run.facts["solo_bot"] if run.solo else "its rivals' mean"
    gap = "lead" if lead.estimate > 0 else "deficit"
    title = f"Its {gap} opens in round {lead['opens']}" if lead["opens"] else f"Its {gap} comes only at the end"
    title = title if run.length == "rounds" else f"It ends with a {gap}"
    title = "It ends with no sure lead or deficit" if lead.low <= 0 <= lead.high else title
    (game,) = about(result.findings, "example")
    said = [
        Sentence(f"{title}: it finishes {words.mean(lead, '+')} victory points from {rival}.", 6),
        Sentence(
            f"Game {game['game_id']} is typical: in seat {game['seat']} it scores {game['score']}, "
            f"which is {game.estimate:+.1f} victory points from {rival}.",
            5,
            commands.replay(run, game["game_id"]),
        ),
    ]
    series = {_who(result.findings[0]): [(float(each.subject), each) for each in rounds]}
    draw = charts.curves(series, "After round", line=0, value="Lead in victory points", percent=False)
    rows = [*([each.subject, words.mean(each, "+")] for each in rounds), ["The end", words.mean(lead, "+")]]
    table = DataTable("Its lead in victory points", ["After round", "Lead"], rows, charted=True)
    note = f"Its lead over {rival}, if the game ended there. A game that is over keeps its final lead."
    return Section("When its lead opens", note, said, [Chart(title, f"A curve. {title}.", draw)], [table])
