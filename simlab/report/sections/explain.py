"""The report of `explain`."""

from collections.abc import Iterator

from simlab.analysis.findings import Finding, about
from simlab.analysis.profile import COUNTER, SOURCE
from simlab.analysis.result import Result
from simlab.analysis.subjects import CARD, LEVEL
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import leaning

MOST_NAMED = 3
LEVERS_NOTE = (
    "Many values were moved at once to find the likeliest. Each of those was then played alone, a step down and a step "
    "up, on the same fresh deals, so these effects are causal. The bots were not refitted."
)
GAPS_NOTE = "This describes how it plays. Only the levers show a cause."


def sections(result: Result) -> Iterator[Section]:
    yield _levers(result)
    yield from _gaps(result)
    yield _rounds(result)


def _who(standing: Finding) -> str:
    names = {CARD: f"A player with {standing.subject}", LEVEL: f"The player at {standing.subject}"}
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


def _step(lever: Finding) -> str:
    within = f' in "{lever["text"]}"' * bool(lever["text"])
    return f"{lever.subject} (now {lever['value']}{within}), {words.shift(lever)} for {lever['step']:g} more"


def _levers(result: Result) -> Section:
    standing, levers = result.findings[0], about(result.findings, "lever")
    said, screened = [_standing(standing)], words.counted(result.details["screened"], "number")
    if not levers:
        return Section("Levers", "", [*said, Sentence("The config has no number that could be moved.", 8)])
    title = "No value surely moves its win rate at this number of games"
    if sure := [each for each in levers if each["sure"]]:
        name, step = words.key(sure[0].subject), sure[0]["step"]
        title = f"Adding {step:g} to {name} is worth {words.points(sure[0].estimate)} points of win rate"
        moves = "; ".join(map(_step, sure[:MOST_NAMED]))
        text = f"Of {screened} in the config, these moved it most, in points of win rate: {moves}."
        said.append(Sentence(text, 8, commands.fix(result.runs[0], standing)))
    else:
        said.append(Sentence(f"None of {screened} in the config surely moves it by one step. Ask for more --games.", 8))
    labels = [f"{words.key(each.subject)} +{each['step']:g}" for each in levers]
    draw = charts.intervals(levers, labels, "Points of win rate for a step up", 0, signed=True)
    rows = [
        [
            each.subject,
            str(each["text"] or each["value"]),
            words.shift(each),
            *(f"{words.percent(rate)} at {each[end]}" for rate, end in zip(each["rates"], ("down", "up"), strict=True)),
        ]
        for each in levers
    ]
    table = DataTable("Levers", ["Key", "Now", "Points of win rate for a step up", "Lower", "Higher"], rows, True)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(levers)))
    return Section("Levers", LEVERS_NOTE, said, [chart], [table])


def _gaps(result: Result) -> Iterator[Section]:
    solo = result.findings[0].topic == LEVEL
    own, others = ("Games won", "Games lost") if solo else (_who(result.findings[0]), "The others")
    beside = "In games won, beside games lost" if solo else "Beside the others"
    kinds = (
        (SOURCE, "Where its victory points come from", "victory points", "its victory points differ most in"),
        (COUNTER, "What it does more and less of", "count a game", "what it does in a game differs most in"),
    )
    for topic, heading, unit, differs in kinds:
        if not (gaps := about(result.findings, topic)):
            continue
        sure = [each for each in gaps if each["sure"]][:MOST_NAMED]
        listed = words.listing(f"{each.subject} ({each['own']:.1f} against {each['others']:.1f})" for each in sure)
        text = f"{beside}, {differs} {listed}." if sure else f"{heading}: these games show no sure difference."
        title = f"{heading}: {sure[0].subject} differs most" if sure else f"{heading}: no sure difference"
        axis = f"{unit.capitalize()}, less that of {'games lost' if solo else 'the others'}"
        draw = charts.intervals(gaps, [each.subject for each in gaps], axis, 0, percent=False)
        rows = [[each.subject, f"{each['own']:.1f}", f"{each['others']:.1f}", words.mean(each, "+")] for each in gaps]
        table = DataTable(f"{heading} ({unit})", ["", own, others, "Difference"], rows, True, True)
        chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(gaps)))
        yield Section(heading, GAPS_NOTE, [Sentence(text, 7)], [chart], [table])


def _rounds(result: Result) -> Section:
    (lead,), rounds, run = about(result.findings, "lead"), about(result.findings, "round_lead"), result.runs[0]
    rival = run.facts["solo_bot"] if run.players == 1 else "its rivals' mean"
    gap = "lead" if lead.estimate > 0 else "deficit"
    title = f"Its {gap} opens in round {lead['opens']}" if lead["opens"] else f"Its {gap} comes only at the end"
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
