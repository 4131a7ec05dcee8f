"""Why a seat, a character, a card or a solo level does as it does, and which values would change that."""

from dataclasses import replace
from pathlib import Path

from simlab.analysis import sweeps
from simlab.analysis.findings import Finding, changed, described
from simlab.analysis.moments import moments, paired_moments
from simlab.analysis.profile import profile, ranked
from simlab.analysis.result import Result
from simlab.analysis.subjects import CARD, LEVEL, Subject
from simlab.errors import BadInput, match
from simlab.experiments.arms import Arms, experiment
from simlab.experiments.levers import Lever, Mover, cells_after, name_of, rows_of
from simlab.experiments.screen import screen
from simlab.experiments.targets import sides_of
from simlab.experiments.variants import replanned, with_setup
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers

CONFIRMED = 8
"""So many levers are played alone."""
BASE_GAMES = 3
"""The unchanged config plays this many times the games of an arm."""
_OF_A_MOVE = ("to", "estimate", "low", "high")
TOPICS = ("seat", "team", "character", CARD, LEVEL)


def subject_of(text: str, plan: Plan) -> tuple[Subject, Plan]:
    """A solo level brings a plan of its own."""
    topic, _, name = (part.strip() for part in text.partition("."))
    if not name:
        raise BadInput(f"{text!r} is no subject. Write seat.1, character.NAME, card.NAME or difficulty.LEVEL.")
    topic, setup = match(topic, TOPICS, "kind of subject"), plan.setup
    if topic == LEVEL:
        if not setup.game.solo_bot:
            raise BadInput(f"{setup.game.title} has no solo mode, so it has no difficulty. Ask about a seat.")
        plan = replanned(plan, setup.base, difficulty=name)
        return Subject(topic, str(plan.setup.difficulty)), plan
    names = {
        **sides_of(setup),
        "character": [setup.characters[number] for number in plan.deals.characters],
        CARD: [card.name for card in setup.game.cards(setup.config)],
    }[topic]
    if not names:
        side = "a team" if setup.sides < setup.players else "a seat"
        others = f"Ask about {side if setup.sides > 1 else 'difficulty.LEVEL, or change --players'}"
        raise BadInput(f"This game of {setup.game.title} has no {topic}s to compare. {others}.")
    return Subject(topic, match(name, names, topic)), plan


def explain(plan: Plan, subject: Subject, out: Path | None, workers: Workers, tolerance: float) -> Result:
    plan = replace(plan, games=min(plan.games, plan.detail_games)) if subject.topic == CARD else plan
    base = replace(plan, games=min(plan.games * BASE_GAMES, plan.detail_games))
    with experiment("explain", [plan], out, workers, subject) as arms:
        run = arms.play({"": base})[""]
        standing = _standing(subject, run, tolerance).noting(players=run.players)
        screened = screen(plan, [subject], arms, rows_of(subject.name, plan.setup.base))
        levers, runs = _confirm(plan, subject, screened.levers[:CONFIRMED], arms, tolerance)
    levers = ranked(levers, standing.noting(expected=standing.get("expected", 1 / max(run.sides, 2))))
    findings = [standing, *profile(subject, run, plan.setup.game.counters), *levers]
    details = {"subject": ".".join(subject), "screened": screened.among, "screen_games": screened.games}
    return Result("explain", arms.folder, [run, *runs], findings, tolerance, details)


def _standing(subject: Subject, run: StoredRun, tolerance: float) -> Finding:
    if not (wins := moments(run, "players", subject.wins)):
        raise BadInput(f"Nobody had {subject.name} in {run.played:,} games. Ask for more --games, or other --players.")
    judged = (each for each in sweeps.headlines(run, tolerance) if (each.topic, each.subject) == subject)
    return next(judged, described(*subject, wins[()].rate()))


def _confirm(
    plan: Plan, subject: Subject, levers: list[Lever], arms: Arms, tolerance: float
) -> tuple[list[Finding], list[StoredRun]]:
    """Each lever a step down and a step up, beside the config as it is, all on the same fresh deals."""
    fresh, mover = replace(plan, seed=(plan.seed + 1) % MAX_SEED), Mover(plan.setup)
    steps = [(lever, step) for lever in levers for step in (1, -1) if mover.allows({lever: step})]
    if not steps:
        return [], []
    arms.workers.watcher.say(f"Trying the likeliest {len(dict(steps))} alone, on fresh seeds.")
    runs, base = arms.play_all({each: with_setup(fresh, mover.moved(dict([each]))) for each in steps}, {"": fresh})
    moves: dict[Lever, dict[int, Finding]] = {}
    for (lever, step), run in runs.items():
        if both := paired_moments(base[""], run, "players", subject.wins).get(()):
            to = lever.number((mover.values | cells_after(mover.values, {lever: step}))[lever.cell])
            move = changed("lever", lever.key, both.difference(len(steps)), tolerance, to=to, base=both.mean)
            moves.setdefault(lever, {})[step] = move
    findings = []
    for lever, own in moves.items():
        cell, first = mover.values[lever.cell], next(iter(own.values()))
        # A step up that the game refuses changes nothing.
        up = own.get(1, replace(first, estimate=0.0, low=0.0, high=0.0, verdict=None))
        details = {
            "name": name_of(lever, plan.setup.base),
            "value": lever.number(cell),
            "text": cell if isinstance(cell, str) else "",
            "step": lever.step,
            "base": first["base"],
            "down": own[-1].estimate if -1 in own else None,
            "moves": [{"step": step} | {key: each[key] for key in _OF_A_MOVE} for step, each in own.items()],
            "sure": any(each.low > 0 or each.high < 0 for each in own.values()),
            "evidence": "causal",
        }
        findings.append(replace(up, details=details))
    return findings, [*base.values(), *runs.values()]
