"""What a face is worth, when it is drafted, and how much the dice decide."""

from collections.abc import Iterator
from operator import attrgetter

from simlab.analysis.faces import LEFT_OVER
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.errors import plain
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.runs.stored import StoredRun

MOST_NAMED = 3
DEAD_WEIGHT = 0.003
LEAST_FLOOR = 0.01
"""To say that the dice decide at least less than this says nothing."""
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
        if each.low >= LEAST_FLOOR
    ]
    if not ranked:
        yield Section("What a face is worth", sentences=[*said, Sentence("Too few games to say what a face is worth.")])
        return
    how, icons = ranked[0]["how"], sorted(about(result.findings, "icon_worth"), key=lambda each: -each.estimate)
    whom, tables, figures = "whoever takes it" if how == "taken" else "whoever rolls it", [], []
    for kind, found in (("face", ranked), ("icon", icons))[: 1 + bool(icons)]:
        name, row = (named, label) if kind == "face" else ("a face with {0.subject}".format, attrgetter("subject"))
        sides = {
            "more": [each for each in found if each.low > 0],
            "less": [each for each in found[::-1] if each.high < 0],
        }
        title = f"No {kind} is surely worth more or less than the average"
        if sure := [(side, each) for side, each in sides.items() if each]:
            side, (first, *_) = sure[0]
            title = words.capital(
                f"{name(first)} is worth {abs(first.estimate):.1f} victory points {side} than an average face"
            )
        else:
            said.append(Sentence(f"{title} at this number of games.", 1.5, commands.dice(result.runs[0])))
        for side, faces in sure:
            shown = (f"{named(each) if kind == 'face' else each.subject}, {words.mean(each, '+')}" for each in faces)
            which = "Worth" if kind == "face" else "Icons whose faces are worth"
            text = (
                f"{which} {side} than an average face to {whom}, in victory points: {words.clauses(shown, MOST_NAMED)}."
            )
            said.append(Sentence(text, 1.5, _next_step(faces[0], result.runs[0]) if kind == "face" else ""))
        axis = f"Victory points to {whom},\nagainst an average face"
        draw = charts.intervals(found, list(map(row, found)), axis, 0, percent=False, beside=[*ranked, *icons])
        figures.append(Chart(title, f"Dots with intervals. {title}.", draw, charts.height_for(len(found)) + 0.2))
        wins = {each.subject: each for each in about(result.findings, f"{kind}_wins")}
        rows = [[row(each), words.mean(each, "+"), words.shift(wins[each.subject])] for each in found]
        headings = [kind.capitalize(), "Victory points", "Points of win rate"]
        tables.append(DataTable(f"Each {kind} against an average face", headings, rows, True, True))
    note = _NOTES[how].format(result.details["blind_one_in"]) + " An icon has the mean worth of its faces." * bool(
        icons
    )
    yield Section("What a face is worth", note, said, figures, tables)


def _next_step(face: Finding, run: StoredRun) -> str:
    """The face's own values, to give to `compare`, if the config has a row for it."""
    keys = (key for table in run.manifest["config"]["keys"].values() for key in table)
    own = [key for key in keys if plain(key.partition(".")[2].replace(".", " ")) == plain(face.subject)]
    if not own:
        return commands.check_with_expert(run)
    config = ["-c", run.path.as_posix()] * run.facts["edited"]
    return " ".join(
        map(commands.quoted, ["simlab", "show", run.manifest.get("game_folder", run.manifest["game"]), own[0], *config])
    )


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
