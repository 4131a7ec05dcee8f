"""What a face is worth, when it is drafted, and how much the dice decide."""

from collections.abc import Iterator

from simlab.analysis.faces import LEFT_OVER
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.report import charts, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence

MOST_NAMED = 3
DEAD_WEIGHT = 0.003
_NOTES = {
    "taken": (
        "In these games one pick in {} was made blind, from the faces on offer. So these figures are causal: what it "
        "does to a player's final lead to be handed that face once, in place of an average one. A face is worth more "
        "to a player who picks it for a purpose."
    ),
    "rolled": (
        "Chance alone decides a roll, so these figures are causal: what it does to the final lead of the player whose "
        "move rolls the die that it shows that face once, in place of an average one."
    ),
}
DRAFT_NOTE = (
    "A face is near dead if players choose it less than a third as often as they would by picking a die blind. A solo "
    "opponent's picks take their place in the order, but count as nobody's choice."
)


def label(face: Finding) -> str:
    return f"{face.subject}: {' '.join(face['icons'])}" if face["icons"] not in ([], [face.subject]) else face.subject


def named(face: Finding) -> str:
    """For a sentence, where a bare number would be taken for a figure."""
    name = f"face {face.subject}" if face.subject.isdecimal() else face.subject
    return name + f" ({' '.join(face['icons'])})" * (label(face) != face.subject)


def worth_and_draft(result: Result) -> Iterator[Section]:
    yield from _worth(result)
    yield from _draft(result)


def _worth(result: Result) -> Iterator[Section]:
    ranked = sorted(about(result.findings, "face_worth"), key=lambda each: -each.estimate)
    said = [
        Sentence(f"At equal skill, the dice alone decide at least {words.rate(each)} of who wins.", 1.2)
        for each in about(result.findings, "luck")
    ]
    if not ranked:
        yield Section("What a face is worth", sentences=[*said, Sentence("Too few games to say what a face is worth.")])
        return
    how, wins = ranked[0]["how"], {each.subject: each for each in about(result.findings, "face_wins")}
    sides = {
        "more": [each for each in ranked if each.low > 0],
        "less": [each for each in reversed(ranked) if each.high < 0],
    }
    title = "No face is surely worth more or less than the average"
    whom = "whoever takes it" if how == "taken" else "whoever rolls it"
    for side, faces in reversed(sides.items()):
        if faces:
            listed = words.clauses((f"{named(each)}, {words.mean(each, '+')}" for each in faces), MOST_NAMED)
            said.insert(0, Sentence(f"Worth {side} than an average face to {whom}, in victory points: {listed}.", 1.5))
            size = f"{abs(faces[0].estimate):.1f} victory points {side} than an average face"
            title = words.capital(f"{named(faces[0])} is worth {size}")
    if not any(sides.values()):
        said.insert(0, Sentence(f"{title} at this number of games.", 1.5))
    axis = f"Victory points to {whom},\nagainst an average face"
    draw = charts.intervals(ranked, list(map(label, ranked)), axis, 0, percent=False)
    chart = Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(ranked)) + 0.2)
    rows = [[label(each), words.mean(each, "+"), words.shift(wins[each.subject])] for each in ranked]
    table = DataTable(
        "Worth against an average face", ["Face", "Victory points", "Points of win rate"], rows, True, True
    )
    yield Section("What a face is worth", _NOTES[how].format(result.details["blind_one_in"]), said, [chart], [table])


def near_dead(appeals: list[Finding]) -> list[Finding]:
    return sorted(about(appeals, "face_appeal", dead=True), key=lambda each: each.estimate)


def _draft(result: Result) -> Iterator[Section]:
    ranked = sorted(about(result.findings, "face_appeal"), key=lambda each: -each.estimate)
    if not ranked:
        return
    shares = {(label(each), _pick(each["pick"])): each.estimate for each in about(result.findings, "face_pick")}
    faces, picks = list(map(label, ranked)), words.distinct(pick for _, pick in shares)
    best, worst = ranked[0], ranked[-1]
    title, figures = "These games do not show any face to be drafted sooner than another", ""
    if best.low > worst.high:
        title = words.capital(f"{named(best)} is drafted sooner than {named(worst)}")
        first, left = shares[label(best), picks[0]], shares[label(worst), LEFT_OVER]
        figures = f" The one is the first pick {first:.0%} of the time, and the other is left over {left:.0%}."
    said = [_life(ranked), Sentence(f"{title}.{figures}", 1)]
    colours = [*charts.ramp(len(picks) - 1), charts.FAINT]
    draw = charts.stacked(shares, faces, picks, "Share of its rolls, by the pick that took it", True, colours)
    chart = Chart(title, f"Stacked bars. {title}.", draw, charts.height_for(len(faces)) + 0.8)
    rows = [
        [face, words.mean(each), *(f"{shares[face, pick]:.0%}" for pick in picks)]
        for face, each in zip(faces, ranked, strict=True)
    ]
    headings = ["Face", "Times as often as a blind pick", *map(words.capital, picks)]
    table = DataTable("When each face is drafted", headings, rows, True, True)
    yield Section("When each face is drafted", DRAFT_NOTE, said, [chart], [table])


def _pick(pick: int | str) -> str:
    return pick if isinstance(pick, str) else f"{pick}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(pick, 'th') }"


def _life(appeals: list[Finding]) -> Sentence:
    if dead := near_dead(appeals):
        listed = words.clauses((f"{named(each)}, {words.mean(each)}" for each in dead), MOST_NAMED)
        text = f"Near dead faces, with how many times as often as a blind pick these bots choose them: {listed}."
        return Sentence(text, DEAD_WEIGHT, problem=True)
    if unsure := [each for each in reversed(appeals) if not each["alive"]]:
        return Sentence(
            f"Too few games to say whether these faces are near dead: {words.listing(map(named, unsure))}.", 0.8
        )
    return Sentence(
        "No face is near dead: each is chosen at least a third as often as a blind pick would take it.", 0.8
    )
