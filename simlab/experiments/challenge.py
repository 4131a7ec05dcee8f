"""`simlab challenge`: train challengers against one bot, measure them, and see whether a table can answer the best."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from simlab.analysis import challenge as analysis
from simlab.analysis.result import Result
from simlab.bots import challenged, ladder, store
from simlab.bots.duel import Role, in_role
from simlab.bots.loading import DEFAULT, NET, PLANNING, Spec, load_strategy
from simlab.bots.panel import Panel, panel_of
from simlab.bots.training.league import League
from simlab.bots.training.trainer import Lesson
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.experiments.arms import experiment
from simlab.runs.bots import NETWORKS
from simlab.runs.plan import Plan, make_plan
from simlab.runs.training import trained
from simlab.runs.workers import Workers
from simlab.version import __version__

GENERATIONS = 1600
"""Of all the challengers together: with the measuring, about ten minutes on two cores."""
LEAST_EFFORT, MOST_EFFORT = 0.1, 100


def challenge(plan: Plan, effort: float, out: Path | None, workers: Workers, tolerance: float) -> Result:
    setup, (rival, *others) = plan.setup, plan.strategies
    if others:
        raise BadInput("One bot is challenged at a time. Give -s once, or leave it out.")
    if not rival.compiled:
        raise BadInput(f"{rival.name} is in Python, and too slow to train against. Write it as a script or a kernel.")
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise BadInput(f"--effort must be from {LEAST_EFFORT} to {MOST_EFFORT}, not {effort:g}.")
    known = rival if rival.learns else trained([make_plan(setup)], workers)[0].strategies[0]
    league = League(setup, rival, ladder.panel_in(known.bot), plan.seed, workers, int(GENERATIONS * effort))
    plans_ahead = rival.is_rung and rival.path.stem in PLANNING
    question = [__version__, plan.settings, known.digest, effort]

    def bot(name: str, panel: Panel) -> Strategy:
        """It looks as far as the challenged bot does, so that its gain is not that of a deeper search."""
        rung = rival.path.stem if plans_ahead else DEFAULT
        return load_strategy(Spec(f"{rung}:{NET}={store.keep(panel.as_bytes())}", name), setup)

    def seated(one: Strategy, role: Role, table: Strategy) -> Plan:
        return replace(plan, strategies=(one, table), deals=in_role(setup, role))

    with experiment("challenge", [plan], out, workers, effort) as arms:
        field = league.entrants()
        panels = _kept(question, len(field), lambda: [each.panel for each in league.search()])
        field = [replace(each, panel=panel) for each, panel in zip(field, panels, strict=True)]
        plans = [seated(bot(f"challenger {each.name}", each.panel), each.role, rival) for each in field]
        usual, *runs = arms.play(dict(enumerate([plan, *plans]))).values()
        gains = [
            analysis.gain("challenge", each.name, usual, run, len(field), tolerance).noting(kind=each.kind)
            for each, run in zip(field, runs, strict=True)
        ]
        at = max(range(len(field)), key=lambda at: (gains[at].low > 0, gains[at].estimate))
        best, line, found, details, answers = gains[at], field[at], [], {}, []
        if best.low > 0:
            found = [*analysis.habits(usual, runs[at], setup.game.counters), *analysis.example(usual, runs[at])]
            details["outcome"] = analysis.BETTER
        if best.low > 0 and best.estimate > tolerance and plans_ahead and setup.sides > 1:
            (panel,) = _kept([question, at], 1, lambda: [league.answer(line, [Lesson(setup)])])
            informed = bot("informed", panel)
            # The line was chosen on the first seed's deals, so it is put to this test on others.
            both, seed = (rival, plans[at].strategies[0]), plan.seed ^ 1
            pair = (replace(seated(each, line.role, informed), seed=seed) for each in both)
            answers = list(arms.play(dict(enumerate(pair))).values())
            lasting = analysis.gain("challenge_lasting", line.name, answers[0], answers[1], 1, tolerance)
            marked = any(each.get("marked") for each in found)
            found.append(lasting)
            details["outcome"] = analysis.outcome(best, lasting, marked, 1 / setup.sides, tolerance)
            details["informed"] = str(answers[0].path / NETWORKS / store.path_of(informed.options[NET]).name)
    league.close()
    if plans_ahead and setup.sides > 1:
        found += analysis.known_lines(usual, runs, 1 / setup.sides, tolerance)
    challenged.keep(setup, rival, challenged.record_of(len(field), best.subject, best.figure))
    gains.sort(key=lambda each: (each is not best, -each.estimate))
    return Result("challenge", arms.folder, [usual, *runs, *answers], [*gains, *found], tolerance, details)


def _kept(question: object, count: int, train: Callable[[], list[Panel]]) -> list[Panel]:
    """The cache keeps them, so that the same command with more games trains nothing."""
    names = ["challenger-" + store.name_of([question, number]) for number in range(count)]
    with suppress(BadInput):
        return [panel_of(store.recall(name)) for name in names]
    for name, panel in zip(names, panels := train(), strict=True):
        store.remember(name, panel.as_bytes())
    return panels
