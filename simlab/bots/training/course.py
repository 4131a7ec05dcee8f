"""A whole training: learning, setting the effort of `skilled`, and checking the result.

What each phase has reached is kept in the cache, so a training that was stopped goes on.
"""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from simlab.bots import store
from simlab.bots.duel import CHECKING_SEEDS, Gains, gains, leads_of
from simlab.bots.executor import Executor
from simlab.bots.layout import inputs_of
from simlab.bots.loading import DEFAULT, GREEDY, LADDER, load_strategy
from simlab.bots.network import MEMBERS
from simlab.bots.panel import DAMAGE, About, Panel, untrained
from simlab.bots.planner import STEP_WORK
from simlab.bots.rungs import RUNGS, WIN_SLOPE
from simlab.bots.terms import values_of
from simlab.bots.training.trainer import Lesson, Trainer
from simlab.engine.records import TOGETHER
from simlab.engine.setup import OPTIONS, Setup, levels_of, set_up
from simlab.engine.strategy import Strategy
from simlab.engine.table import GameTable
from simlab.errors import BadInput
from simlab.version import __version__

GENERATIONS = 500
"""Of a training that is given no size: about two minutes on two cores."""
STAGES, WIDEST = (0.15, 0.3), 1.5
"""Following a change takes these shares of a training, and up to so many times more for many configs at once."""
USUAL_SHARE, SOLO_SHARE, OTHERS_SHARE = 0.56, 0.24, 0.2
SOLO_EFFORT = 3.0
"""A solo game has fewer decisions, so each can be given more."""
CURVE_POINTS, CURVE_GAMES = 6, 2000
QUIET, WARM_UP = 0.15, 0.02
"""The least heat on the planner's choice, and the share of a training over which the rates rise."""
CHECKPOINT_SECONDS, TIMED_GENERATIONS = 10.0, 5
CHECK_SHARE, MOST_CHECKED, IN_PYTHON = 0.02, 20_000, 200
"""A duel takes this share of a training's work, and at most so many games."""
LEAST_CHECK, CALIBRATION = 120_000_000, 4_000_000
"""The work of a duel, however short the training, and of one measure of a bot's effort."""
SURE, TOLERANCE = 2.5, 0.02
"""Standard errors, and the share of wins by which a script must be ahead."""
A_LOT = 0.1
"""About five points of win rate, counted once in wins and once in points. Any more training gains a little."""
ALIKE_STEPS, MOST_ALIKE_GAMES, UNLIKE = 4_000_000, 20_000, 3.5


@dataclass(frozen=True)
class Schedule:
    rates: tuple[float, float]
    """Of the policy and of the value. They hold for half of the training, and then fall."""
    wild: float
    """The heat of the noise on the planner's choice. It fades over the first half."""


FROM_NOTHING, GOING_ON = Schedule((4e-3, 2.5e-3), 9.0), Schedule((2e-3, 1e-3), 1.0)


def lessons_of(setup: Setup) -> list[Lesson]:
    """Every player count, level and option of the setup's config. The usual count gets most."""
    game, config = setup.game, setup.base
    alone = [1] if game.solo_bot and game.teams != TOGETHER and 1 in game.players else []
    others = [count for count in game.players if count not in (game.default_players, *alone)]
    shares = {game.default_players: USUAL_SHARE} | {count: OTHERS_SHARE / len(others) for count in others}
    shares |= dict.fromkeys(alone, SOLO_SHARE)
    lessons = [Lesson(set_up(game, config, count), share) for count, share in shares.items()]
    return [level for each in lessons for level in (_levels_of(each) if each.setup.difficulty else [each])]


def _levels_of(lesson: Lesson) -> list[Lesson]:
    """Of a table that plays against the game. The usual level comes first, and gets half."""
    setup, config, usual = lesson.setup, lesson.setup.base, lesson.setup.difficulty
    names = [row.name for row in levels_of(config)]
    names += [f"{usual}+{row.name}" for row in config.tables.get(OPTIONS, [])]
    shares = dict.fromkeys([usual, *names], lesson.share / 2 / len(names)) | {usual: lesson.share / 2}
    return [Lesson(set_up(setup.game, config, setup.players, name), share) for name, share in shares.items()]


def blank_panel(setup: Setup) -> Panel:
    game = setup.game
    return untrained(About(game.name, game.rules_digest, values_of(setup.base), _seats_alike(setup)))


def _seats_alike(setup: Setup) -> bool:
    """Whether the seats fare alike in random play. Bots that knew their seat's number would then invent differences."""
    players, sides = setup.players, setup.sides
    if sides == 1 or not setup.game.rulebook:
        return False
    table = GameTable(setup, [load_strategy("random", setup)], CHECKING_SEEDS)
    games = int(min(ALIKE_STEPS / table.play(range(4)).matches["steps"].mean() + 100, MOST_ALIKE_GAMES))
    batches = (table.play(range(first, first + 100)) for first in range(0, games, 100))
    results = np.vstack(
        [np.hstack([each.matches["win"][:, :players] - 1 / sides, leads_of(each, players, sides)]) for each in batches]
    )
    return bool((np.abs(results.mean(axis=0)) <= UNLIKE * results.std(axis=0) / len(results) ** 0.5).all())


class Course:
    """`games`, if given, is the size of the training in place of `generations`."""

    def __init__(
        self, lessons: Sequence[Lesson], seed: int, executor: Executor, games: int | None = None, generations: int = 0
    ) -> None:
        self.lessons, self.seed, self.executor, self.games = lessons, seed, executor, games
        self.generations, self.setup = generations or GENERATIONS, lessons[0].setup
        self.curve: list[float] = []
        """With `charted`: the policy's lead over the one that it started from, after equal shares of the training."""
        self.charted, self._kept, self._spent = False, list[str](), 0
        self.length = 0
        """The generations of its longest phase so far."""

    def train(self, start: Panel | None, then: Callable[["Course", Panel], Panel] | None = None) -> Panel:
        """On from `start`, or from nothing. `then` is a last phase, and a stop within it loses none of the others."""
        with self.executor.compiling(self.setup.game.title):
            panel = self._learn(start or blank_panel(self.setup), 1.0, "Training bots for")
            panel = self._check_ladder(self._check_scripts(panel, 0.5))
            return self._finish(then(self, self._stamped(panel)) if then else panel)

    def follow(self, start: Panel) -> Panel:
        """Train on in stages, while that gains. The result has the old weights if the new play no better."""
        best, scale = start, 1 / sum(STAGES) if self.games else min(math.sqrt(len(self.lessons)), WIDEST)
        with self.executor.compiling(self.setup.game.title):
            for share, banner in zip(STAGES, ("This config is new. Training bots for", "Training on for"), strict=True):
                new = self._learn(best, share * scale, banner)
                gain = self._sureness(self.lessons, _rung(DEFAULT, new), _rung(DEFAULT, best), new)
                best = new if gain > 0 else best
                if gain < SURE / 2:
                    break
            return self._finish(self._check_scripts(best, 1.0))

    def after_an_edit(self, start: Panel) -> Panel | None:
        """Go on from the networks of other rules. None if each stage gains a lot: they then had too much to learn."""
        best = _noting(start, seats_alike=_seats_alike(self.setup), challenged={})
        with self.executor.compiling(self.setup.game.title):
            for share, banner in zip(
                STAGES, ("The rules have changed. Training on for", "Training on for"), strict=True
            ):
                old, best = best, self._learn(best, share, banner)
                gained = self._gained(self.lessons, _rung(DEFAULT, best), _rung(DEFAULT, old), best)
                if gained.mean() < A_LOT or _in_errors(gained) < SURE:
                    return self._finish(self._check_scripts(best, 0.5))
        return None

    def close(self) -> None:
        """Until now, a training that was stopped could go on."""
        for name in self._kept:
            store.discard(name)

    def _finish(self, panel: Panel) -> Panel:
        self.close()
        return self._stamped(panel)

    def _stamped(self, panel: Panel) -> Panel:
        learnt = [panel.lesson(each.setup, grants) for each in self.lessons for grants in {False, bool(each.grants)}]
        return _noting(panel, learnt=sorted(set(learnt)), rules=self.setup.game.rules_digest)

    def _name(self, panel: Panel, *question: Any) -> str:
        """Of what is kept in the cache, after all that decides it."""
        lessons = [(panel.lesson(each.setup), each.share, each.grants, each.role, each.route) for each in self.lessons]
        question += tuple((each.rival.name, each.rival.digest) for each in self.lessons if each.rival)
        course = [__version__, self.setup.game.rules_digest, lessons, self.seed, self.games, self.generations]
        self._kept.append("training-" + store.name_of([panel.digest, course, len(self._kept), question]))
        return self._kept[-1]

    def _learn(self, start: Panel, share: float, banner: str = "", lessons: Sequence[Lesson] = ()) -> Panel:
        name, schedule = self._name(start, share, self.charted), GOING_ON if start.about.games else FROM_NOTHING
        trainer = Trainer(lessons or self.lessons, start, self.seed + len(self._kept) - 1)
        with suppress(*DAMAGE):
            trainer.resume(store.read(name))
        saved, times = time.monotonic(), []

        def progress() -> float:
            return (trainer.games / self.games if self.games else trainer.generation / self.generations) / share

        while (done := progress()) < 1:
            pace = min((done + WARM_UP / 4) / WARM_UP, 1.0, 2.05 - 2 * done)
            rates, calm = (schedule.rates[0] * pace, schedule.rates[1] * pace), max(1 - 2 * done, 0)
            wild, push = QUIET + schedule.wild * calm * calm, min(max(2 - 3 * done, 0), 1)
            trainer.step(self.executor, rates, wild, not calm or schedule is GOING_ON, push)
            times.append((time.monotonic(), progress()))
            if banner and len(times) == TIMED_GENERATIONS:
                self._announce(banner, *times[0], *times[-1])
            if self.charted and share == 1 and len(trainer.curve) < int(min(progress(), 1) * CURVE_POINTS):
                now, was = (_rung(GREEDY, each)(self.setup) for each in (trainer.panel(), start))
                trainer.curve.append(float(gains(self.setup, now, was, CURVE_GAMES, 0, self.executor).points.mean()))
            self.executor.watcher.training(min(progress(), 1.0))
            if time.monotonic() > saved + CHECKPOINT_SECONDS or progress() >= 1:
                store.write(name, trainer.checkpoint())
                saved = time.monotonic()
        self.curve, self._spent = self.curve or trainer.curve, max(self._spent, trainer.work)
        self.length = max(self.length, trainer.generation)
        # A challenger keeps the table's bar, so that it gains nothing by looking further.
        return self._calibrated(trainer.panel()) if trainer.members == MEMBERS else trainer.panel()

    def _announce(self, banner: str, started: float, first: float, now: float, done: float) -> None:
        seconds = (now - started) * (1 - done) / (done - first)
        wait = f"{seconds / 60:.0f} minutes" if seconds >= 90 else f"{max(round(seconds, -1), 10):.0f} seconds"
        self.executor.watcher.say(
            f"{banner} {self.setup.game.title}. That takes about {wait}, and then they are checked."
        )

    def _calibrated(self, panel: Panel) -> Panel:
        """At each player count, find by halving the bar at which `skilled` does the work that the game allows it."""
        for setup in {each.setup.players: each.setup for each in reversed(self.lessons)}.values():
            allowed = inputs_of(setup).effort * (SOLO_EFFORT if setup.players == 1 else 1)
            allowed *= work_of(setup, _rung(GREEDY, panel)(setup), CALIBRATION)
            low, high = 2.0**-20, 2.0**-4
            for _ in range(8):
                panel.measures["bar"][setup.players - 1] = bar = math.sqrt(low * high)
                low, high = (
                    (bar, high) if work_of(setup, _rung(DEFAULT, panel)(setup), CALIBRATION) > allowed else (low, bar)
                )
            panel.measures["bar"][setup.players - 1] = high
        return panel

    def _duel(self, setup: Setup, one: Strategy, other: Strategy, panel: Panel, share: float = 1.0) -> Gains:
        name = self._name(panel, one.name, other.name)
        with suppress(*DAMAGE):
            return Gains(*map(np.array, json.loads(store.read(name))))
        works = [work_of(setup, each if each.learns else other, 1) for each in (one, other)]
        seats = max(setup.sides, 2)
        games = (
            share * MEMBERS * max(CHECK_SHARE * self._spent, LEAST_CHECK) * seats / (works[0] + (seats - 1) * works[1])
        )
        games = min(int(games), MOST_CHECKED if one.compiled else IN_PYTHON)
        found = gains(setup, one, other, games, self.seed + len(self._kept), self.executor)
        store.write(name, json.dumps([each.tolist() for each in found]).encode())
        return found

    def _sureness(self, lessons: Sequence[Lesson], one: "Seating", other: "Seating", panel: Panel) -> float:
        """By how many standard errors one bot is better than another, in wins and in points."""
        return _in_errors(self._gained(lessons, one, other, panel))

    def _gained(self, lessons: Sequence[Lesson], one: "Seating", other: "Seating", panel: Panel) -> Any:
        """Game by game: the wins, plus what the points are worth in wins."""
        found = []
        for setup in (each.setup for each in lessons):
            wins, points = self._duel(setup, one(setup), other(setup), panel, 1 / len(lessons))
            small, spread = panel.folded(setup)[0].is_small, panel.measures["spread"][setup.players - 1]
            found.append(wins + (not small) * WIN_SLOPE * points / spread)
        return np.concatenate(found)

    def _check_ladder(self, panel: Panel) -> Panel:
        """`skilled` is held to the policy alone, which lies between it and `casual`."""
        self.executor.watcher.say("Checking that each rung beats the one below.")
        plays_as: dict[str, str] = {}
        for below, rung in [LADDER[:2], *pairwise((GREEDY, *LADDER[2:]))]:
            below = plays_as.get(below, below)
            if self._sureness(self.lessons[:1], _rung(rung, panel), _rung(below, panel), panel) <= 0:
                plays_as[rung] = below
        return _noting(panel, plays_as=plays_as)

    def _check_scripts(self, panel: Panel, share: float) -> Panel:
        """A strategy in the game's folder that beats `skilled` joins the training, and is then met again."""
        if winners := list(self._winners(panel)):
            names = " and ".join(each.name for each in winners)
            joined = [replace(each, rival=rival) for each in self.lessons for rival in winners if rival.compiled]
            banner = f"{names} beat skilled, so training goes on for"
            panel = self._learn(panel, share, banner, joined)
            winners = list(self._winners(panel))
        return _noting(panel, beaten_by=[each.name for each in winners])

    def _winners(self, panel: Panel) -> Iterator[Strategy]:
        setup = self.lessons[-1].setup if self.lessons[-1].setup.players == self.setup.players else self.setup
        for path in sorted(setup.game.strategy_folder.glob("[!.]*.py")):
            try:
                script = load_strategy(path.stem, setup)
            except BadInput:  # a helper, or a strategy for another config
                continue
            self.executor.watcher.say(f"Checking {DEFAULT} against {script.name}.")
            wins = self._duel(setup, script, _rung(DEFAULT, panel)(setup), panel).wins
            if wins.mean() > max(TOLERANCE, SURE * wins.std() / len(wins) ** 0.5):
                yield script


Seating = Callable[[Setup], Strategy]


def _rung(name: str, panel: Panel) -> Seating:
    return lambda setup: replace(RUNGS[name].strategy(setup, panel), name=name)


def _in_errors(gained: Any) -> float:
    return float(gained.mean() * len(gained) ** 0.5 / max(gained.std(), 1e-9))


def _noting(panel: Panel, **facts: Any) -> Panel:
    return replace(panel, about=replace(panel.about, **facts))


def work_of(setup: Setup, strategy: Strategy, least: int) -> float:
    """Of one game at a table of a rung, from as many as make up the `least` work."""
    table, games, steps = GameTable(setup, [strategy], CHECKING_SEEDS), 0, 0
    while (work := table.bots[0].planner.networks.work + STEP_WORK * steps) < least:
        steps, games = steps + int(table.play(range(games, 2 * games + 1)).matches["steps"].sum()), 2 * games + 1
    return float(work / games)
