"""Challengers, whose only job is to beat a table of one bot; and a panel that learns what they find."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from simlab.bots import store
from simlab.bots.challenged import Record, key_in, record_of
from simlab.bots.duel import Gains, Role, in_role, results
from simlab.bots.executor import Executor, Made
from simlab.bots.layout import inputs_of
from simlab.bots.loading import DEFAULT
from simlab.bots.panel import Panel, panel_of, untrained
from simlab.bots.reader import KINDS
from simlab.bots.rungs import RUNGS, WIN_SLOPE, measures_at
from simlab.bots.style import KIND, SOURCE, Target
from simlab.bots.training import trainer
from simlab.bots.training.course import MOST_CHECKED, Course, work_of
from simlab.bots.training.trainer import Lesson
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput

ANY = "any"
STAGES, THINNING = 3, 3
"""One challenger in so many goes on to the next stage. Each stage has the same budget, as has the newcomer."""
MOST_ROUTES, LEAST_GENERATIONS = 12, 4
"""The first stage takes on no more routes than can have so many generations each."""
LEAST_BUDGET = 100
"""A search of fewer generations would find nothing, and its word would only mislead."""
MEASURING, FEWEST_MEASURED = 0.3, 400
"""The share of its training's work that measuring a challenger takes, and the fewest games."""
ANSWER_SHARE = 0.25
"""Of a search's generations, for each member of a table that learns its best line."""
ENOUGH, ALPHA = 0.05, 0.05
"""A panel learns from a challenger that surely gains, and by more than this share of the wins."""


class Rounds(NamedTuple):
    most: int
    share: float
    """The generations of a search at the usual player count, for each of the training's."""
    others_share: float
    """The same at each other count."""


SHORT, FULL = Rounds(2, 0.3, 0.0), Rounds(3, 0.6, 0.2)


@dataclass(frozen=True)
class Challenger:
    name: str
    kind: str
    """`character`, `seat`, `route`, or `any` for the newcomer, which starts from nothing."""
    panel: Panel
    role: Role = Role()  # noqa: RUF009 (a tuple)
    route: Target | None = None


def bot_of(panel: Panel, setup: Setup) -> Strategy:
    return RUNGS[panel.about.plays_as.get(DEFAULT, DEFAULT)].strategy(setup, panel)


class League(Course):
    """The challengers of `rival`. They start from the networks of `table`, and share `generations` between them."""

    def __init__(self, setup: Setup, rival: Strategy, table: Panel, seed: int, on: Executor, generations: int) -> None:
        super().__init__([Lesson(setup, rival=rival)], seed, on, generations=generations)
        self.rival, self.table = rival, table

    def entrants(self) -> list[Challenger]:
        """The newcomer comes last."""
        setup, table, sides = self.setup, self.table, self.setup.sides
        side = "seat" if sides == setup.players else "team"
        own = [Challenger(name, "character", table, Role(character=at)) for at, name in enumerate(setup.characters)]
        own = own or [Challenger(f"{side} {at + 1}", "seat", table, Role(at)) for at in range(sides)]
        # Of the kinds of move that training ever chose, the table is likeliest to misjudge those that it makes least.
        made, sources = measures_at(table, setup.players)["looks"][..., 1].sum(axis=1), setup.game.score_sources
        kinds = [(name, kind % KINDS) for name, kind in inputs_of(setup).kinds.items() if made[kind % KINDS]]
        kinds.sort(key=lambda each: made[each[1]])
        routes = {name: (SOURCE, at, 0, 0) for at, name in enumerate(sources) if len(sources) > 1}
        routes |= {name: (KIND, kind, 0, 0) for name, kind in kinds if name not in routes and len(kinds) > 1}
        room = min(max(self.generations // (STAGES + 1) // LEAST_GENERATIONS - len(own), 0), MOST_ROUTES)
        pushed = [Challenger(name.replace("_", " "), "route", table, route=each) for name, each in routes.items()]
        blank = untrained(replace(table.about, games=0))
        blank.measures["bar"] = measures_at(table, setup.players)["bar"]
        return [*own, *pushed[:room], Challenger(ANY, ANY, blank)]

    def search(self) -> list[Challenger]:
        """The entrants, each trained for as long as it was among the most promising."""
        field, share = self.entrants(), 1 / (STAGES + 1)
        with self.executor.compiling(self.setup.game.title):
            self.executor.watcher.say(f"Training {len(field)} challengers, at a table of {self.setup.players}.")
            racing = list(range(len(field) - 1))
            for stage in range(STAGES):
                if stage and len(racing) > 1:
                    gained = self._gains([field[at] for at in racing], share)
                    merits = dict(zip(racing, map(self._merit, gained), strict=True))
                    racing = sorted(racing, key=lambda at: -merits[at])[: math.ceil(len(racing) / THINNING)]
                    self.executor.watcher.say(f"Going on with {', '.join(field[at].name for at in racing)}.")
                newcomer = {} if stage else {len(field) - 1: share}
                field = self._trained(field, newcomer | dict.fromkeys(racing, share / len(racing)))
        return field

    def best(self, field: Sequence[Challenger]) -> tuple[Challenger, Record]:
        """It is chosen on some fresh seeds and measured on others, so its interval need not pay for the choice."""
        merits = list(map(self._merit, self._gains(field, 1 / STAGES)))
        best = field[merits.index(max(merits))]
        wins = self._gains([best], 1 / STAGES)[0].wins
        reach = NormalDist().inv_cdf(1 - ALPHA / 2) * math.sqrt((wins.var() + 1 / len(wins)) / len(wins))
        return best, record_of(len(field), best.name, (wins.mean() + np.array([0, -reach, reach])).tolist())

    def answer(self, line: Challenger, lessons: Sequence[Lesson]) -> Panel:
        """A table that knows the line: it plays on from the challenger's networks, against itself and against those.

        A newcomer knows only one lesson. So where there are more, the table's own networks learn from meeting it.
        """
        rival, start = bot_of(line.panel, self.setup), self.table if line.kind == ANY and lessons[1:] else line.panel
        joined = [replace(each, rival=rival if each.setup is self.setup else None) for each in lessons]
        self.executor.watcher.say(f"The bots are learning from the challenger {line.name}.")
        self.lessons, own = joined, self.lessons
        informed, self.lessons = self._learn(start, ANSWER_SHARE), own
        return informed

    def is_better(self, panel: Panel, lessons: Sequence[Lesson]) -> bool:
        new, old = (lambda setup, each=each: bot_of(each, setup) for each in (panel, self.table))
        return self._sureness(lessons, new, old, panel) > 0

    def _trained(self, field: Sequence[Challenger], shares: dict[int, float]) -> list[Challenger]:
        """The field, after those with a share have trained for it. A push fades within the first stage."""
        panels, names, jobs = dict[int, Panel](), list[tuple[int, str]](), []
        for at, share in shares.items():
            name = self._name(field[at].panel, share, field[at].role, field[at].route)
            with suppress(BadInput):
                panels[at] = panel_of(store.read(name))
                continue
            names.append((at, name))
            jobs.append(partial(_train, field[at], self.seed + len(self._kept) - 1, self.generations, share))
        for number, panel in self._spread(jobs):
            at, name = names[number]
            store.write(name, panel.as_bytes())
            panels[at] = panel
        return [replace(each, panel=panels[at], route=None) if at in panels else each for at, each in enumerate(field)]

    def _spread(self, jobs: Sequence[Callable[[Setup, Strategy, Executor], Made]]) -> Iterator[tuple[int, Made]]:
        """A rival that is still in training is in no file, so its networks go along."""
        seated, table = ([self.rival], None) if self.rival.spec else ([], self.table)
        return self.executor.spread([partial(_with_rival, job, table) for job in jobs], self.setup, seated)

    def _gains(self, field: Sequence[Challenger], share: float) -> list[Gains]:
        """Of each, game by game, over what the rival got in its place."""
        setup, seed = self.setup, self.seed + len(self._kept) + len(field)
        work = MEASURING * share * self.generations * trainer.TASKS * trainer.QUOTA
        games = work / len(field) / work_of(setup, bot_of(self.table, setup), trainer.QUOTA)
        games = int(min(max(games, FEWEST_MEASURED), MOST_CHECKED))
        played = dict(self._spread([partial(_play, each, games, seed) for each in (None, *field)]))
        usual, found = played[0], []
        for at, each in enumerate(field, 1):
            own, side = played[at], in_role(setup, each.role).side_of(np.arange(games))
            seats = np.flatnonzero(side >= 0), side[side >= 0]
            found.append(Gains(*((new - old)[seats] for new, old in zip(own, usual, strict=True))))
        return found

    def _merit(self, gained: Gains) -> float:
        """Points are less noisy than wins, but a small game is played for the win alone."""
        counts, spread = not self.table.folded(self.setup)[0].is_small, measures_at(self.table, self.setup.players)
        return float(gained.wins.mean() + counts * WIN_SLOPE * gained.points.mean() / spread["spread"])


def _with_rival(
    job: Callable[[Setup, Strategy, Executor], Made],
    table: Panel | None,
    setup: Setup,
    seated: Sequence[Strategy],
    on: Executor,
) -> Made:
    return job(setup, bot_of(table, setup) if table else seated[0], on)


def _train(
    challenger: Challenger, seed: int, generations: int, share: float, setup: Setup, rival: Strategy, on: Executor
) -> Panel:
    lesson = Lesson(setup, rival=rival, role=challenger.role, route=challenger.route)
    course = Course([lesson], seed, on, generations=generations)
    panel = course._learn(challenger.panel, share)
    course.close()
    return panel


def _play(challenger: Challenger | None, games: int, seed: int, setup: Setup, rival: Strategy, on: Executor) -> Gains:
    """With no challenger, the rival takes every seat."""
    one, role = (bot_of(challenger.panel, setup), challenger.role) if challenger else (rival, Role())
    return results(setup, one, rival, role, games, seed, on)


def hardened(rounds: Rounds, course: Course, panel: Panel) -> Panel:
    """Challenge a panel at each player count, and have it learn the best line, until none gains or the rounds end."""
    setups = {each.setup.players: each.setup for each in reversed(course.lessons)}.values()
    shares = [(setup, rounds.share if setup is course.setup else rounds.others_share) for setup in setups]
    budgets = [(setup, size) for setup, share in shares if (size := int(share * course.length)) >= LEAST_BUDGET]
    leagues: list[League] = []
    for number in range(rounds.most if budgets else 0):
        seed = course.seed + 1000 * (number + 1)
        latest = [League(setup, bot_of(panel, setup), panel, seed, course.executor, size) for setup, size in budgets]
        found, leagues = [(each, *each.best(each.search())) for each in latest], leagues + latest
        records = {key_in(panel, each.setup): record for each, _, record in found}
        panel = replace(panel, about=replace(panel.about, challenged=records))
        if number == rounds.most - 1:
            break
        found.sort(key=lambda each: -each[2]["gain"])
        lines = [(league, line) for league, line, record in found if record["gain"] > ENOUGH and record["low"] > 0]
        for league, line in lines:
            league.generations = max(size for _, size in budgets)
            if league.is_better(informed := league.answer(line, course.lessons), course.lessons):
                panel = informed
                break
        else:  # no line made the panel better
            break
    for league in leagues:
        league.close()
    return panel
