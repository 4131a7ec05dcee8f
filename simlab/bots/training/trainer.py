"""A panel in training. Each generation plays games with the networks as they are, and then learns from them.

Work is counted and never timed, and is cut into the same tasks for any number of cores. So a seed fixes the result.
"""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import numpy as np

from simlab.bots.duel import Role
from simlab.bots.executor import Executor
from simlab.bots.network import FLOOR, MEMBERS, TERM, fold
from simlab.bots.panel import GRAIN, Panel, rows_of
from simlab.bots.reader import HEAD_ROW, POLICY, TABLE_ROW, VALUE
from simlab.bots.rungs import EVERY_MOVE, equip, measures_at
from simlab.bots.style import SOURCE, Target, set_biases
from simlab.bots.terms import key_of
from simlab.bots.training.descent import LEARNER, MET, UNMET, descend
from simlab.bots.training.selfplay import SAMPLE, STUDENT, TALLY, play_games
from simlab.compiler.kernel import Kernel
from simlab.engine import runtime_errors
from simlab.engine.loop import AT_RANDOM
from simlab.engine.records import ANY_COMPONENTS, F32, I16, I32, NONE, U8, address_of, blank, seen_as
from simlab.engine.rules import rules_of
from simlab.engine.setup import Setup
from simlab.engine.strategy import MISTAKES, Strategy
from simlab.engine.table import GameTable

TASKS = 4
"""Of self-play, for each member in each generation."""
QUOTA = 2_000_000
"""The work of one task."""
ROWS, SAMPLES = 1 << 22, 1 << 15
"""The room that one task has."""
WIDTH, DARING = 3, 2.0
SHARE = 0.5
"""Of decisions that are looked at, once the noise has faded. The value gains from the further games."""
FIRST_BIAS, FIRST_HEAD, FIRST_WEIGHT = 0.2, 0.05, 0.02
BATCH, EPOCHS, MANY_ROWS = 128, 3, 700_000
"""A generation with so many rows is dear to learn from, so it gets one epoch fewer, in batches twice the size."""
KEPT = 0.95
"""The share of what has been measured that one more task leaves."""
SOURCE_PUSH, KIND_PUSH = 2.0, 0.6
"""A pushed source's points count so many times more. A pushed move, made once a round, earns so many spreads."""
GOLDEN = 0.6180339887498949


@dataclass(frozen=True)
class Lesson:
    setup: Setup
    share: float = 1.0
    """Of the work, beside the other lessons'."""
    grants: tuple[int, ...] = ()
    """One of these cards goes to one seat of each game."""
    rival: Strategy | None = None
    """A compiled strategy that takes some of the seats."""
    role: Role | None = None
    """Of a challenger: one pair of networks, which takes this side while the rival takes all the others."""
    route: Target | None = None
    """A source of points or a kind of move that is rewarded at first."""


class _Network:
    """Its weights, and all that descent keeps from step to step."""

    def __init__(self, network: int, keys: int, rows: int, random: np.random.Generator) -> None:
        self.weights, self.slopes, self.means, self.variances = self._by_key = rows_of(F32, 4, keys)
        self.row_sums, self.row_slopes = rows_of(F32, 2, rows)
        self.marks, self.slot_of = np.full(keys, UNMET, U8), np.full(rows, NONE, I32)
        self.row_in, self.pending = np.zeros(rows, I32), np.zeros(keys + 1, I32)
        self.learner = learner = blank(LEARNER)
        learner.network, learner.floor["unit"] = network, FLOOR
        learner.noise["unit"] = random.uniform(-FIRST_WEIGHT, FIRST_WEIGHT, learner.noise["unit"].shape)
        for name in ("weights", "slopes", "means", "variances", "row_sums", "row_slopes"):
            learner[name] = address_of(getattr(self, name))


class Trainer:
    def __init__(self, lessons: Sequence[Lesson], start: Panel, seed: int) -> None:
        self.lessons, self.start, self.seed, self.generation, self.games = lessons, start, seed, 0, 0
        self.curve: list[float] = []
        self.layouts = [start.layout(each.setup) for each in lessons]
        self.rules = [rules_of(each.setup) for each in lessons]
        self.measures = start.measures.copy()
        for players in {each.setup.players for each in lessons}:
            self.measures[players - 1] = measures_at(start, players)
        self._join_layouts()
        self.members = members = MEMBERS if lessons[0].role is None else 1
        first = 0 if members == MEMBERS else seed % MEMBERS
        self.networks = [self._network(2 * first + index) for index in range(2 * members)]
        self._students = [blank(STUDENT) for _ in range(members * TASKS)]
        self._tables = rows_of(I16, members * TASKS, 2, max(layout.rows for layout in self.layouts))
        self._rows, self._samples = (
            np.zeros((members, TASKS, ROWS), I32),
            np.zeros((members, TASKS, 2, SAMPLES), SAMPLE),
        )

    def _join_layouts(self) -> None:
        """The rows of all the lessons, one after another, over one list of keys."""
        self.first_rows = np.cumsum([0, *(layout.rows for layout in self.layouts)])
        keys = np.concatenate([layout.keys for layout in self.layouts])
        self.keys = np.unique(np.concatenate([keys, *self.start.keys]))
        self.terms = np.zeros(len(keys), TERM)
        self.terms["weight"] = np.searchsorted(self.keys, keys)
        self.terms["amount"] = np.concatenate([layout.amounts for layout in self.layouts])
        self.starts = np.cumsum(np.concatenate([[0], *(np.diff(each.starts) for each in self.layouts)])).astype(I32)

    def _network(self, index: int) -> _Network:
        random = np.random.default_rng([self.seed, index])
        made = _Network(index % 2, len(self.keys), self.first_rows[-1], random)
        known = np.searchsorted(self.keys, self.start.keys[index])
        made.weights[known], made.marks[known] = self.start.weights[index] / GRAIN, MET
        if not len(known):
            bias, head = self.terms["weight"][self.starts[[TABLE_ROW, HEAD_ROW]]]
            made.weights[bias], made.weights[head] = FIRST_BIAS, random.uniform(-FIRST_HEAD, FIRST_HEAD, FLOOR.shape)
            made.marks[[bias, head]] = MET
        return made

    def step(self, executor: Executor, rates: tuple[float, float], wild: float, settled: bool, push: float) -> None:
        """One generation. Once `settled`, the unit of a lead stays as it is. `push` is the share of it that is left."""
        shares = np.cumsum([each.share for each in self.lessons])
        turns = (self.generation * TASKS + np.arange(TASKS)) * GOLDEN % 1 * shares[-1]
        due = np.searchsorted(shares, turns, side="right").tolist()
        tasks = [(member, task, lesson) for task, lesson in enumerate(due) for member in range(self.members)]
        tallies = executor.each(partial(self._play, *task, wild, push) for task in tasks)
        order = [(member, network) for network in (POLICY, VALUE) for member in range(self.members)]
        executor.each(partial(self._learn, member, network, rates[network]) for member, network in order)
        for (_, _, lesson), tally in zip(tasks, tallies, strict=True):
            self._measure(self.measures[self.lessons[lesson].setup.players - 1], tally, settled)
        self.generation += 1

    def _play(self, member: int, task: int, number: int, wild: float, push: float, flag: Any) -> Any:
        lesson, layout, student = self.lessons[number], self.layouts[number], self._students[member * TASKS + task]
        setup, planner, first = lesson.setup, student.planner, self.first_rows[number]
        for network, table in enumerate(self._tables[member * TASKS + task]):
            weights, planner.networks.table[network] = self.networks[2 * member + network].weights, address_of(table)
            fold(
                self.starts[first : first + layout.rows + 1],
                self.terms,
                address_of(weights),
                network,
                address_of(table),
            )
        equip(planner, layout, self.measures[setup.players - 1], self.rules[number])
        planner.networks.desk.rules.stop_flag, planner.networks.work = address_of(flag), 0
        planner.dial.daring, planner.dial.width, planner.dial.margin = DARING, WIDTH, EVERY_MOVE
        planner.dial.samples = 1 if planner.mixed else 2
        planner.omniscient = planner.mixed
        if lesson.route:
            for_a_move = KIND_PUSH * planner.spread / max(planner.style.rounds, 1)
            points = push * (SOURCE_PUSH if lesson.route[0] == SOURCE else for_a_move)
            set_biases(planner.style, {lesson.route: (points, points)}, setup)
            planner.dial.daring *= 1 + push  # the policy may think little of the route
        student.alone, (student.side, student.character) = lesson.role is not None, lesson.role or Role()
        student.seed = key_of(f"{self.seed} {self.generation} {member} {task}") >> 1
        student.quota, student.share, student.wild, student.first_row = QUOTA, min(SHARE + wild / 2, 1), wild, first
        student.characters, student.grants = min(len(setup.characters), len(student.cast)), len(lesson.grants)
        student.grant[: len(lesson.grants)], student.start.players = lesson.grants, setup.players
        student.start.round_number, student.rows, student.samples, student.tally = 1, 0, 0, blank(TALLY)
        rivals = GameTable(setup, [lesson.rival], stop_flag=flag) if lesson.rival else None
        student.rival, student.rival_bot = rivals.loop.strategy[0][["code", "bot"]].item() if rivals else (0, 0)
        if lesson.rival:
            student.mistakes = 1 if student.rival == AT_RANDOM else lesson.rival.options[MISTAKES]
        cast(Kernel, play_games).address  # noqa: B018 (a kernel that fails to compile is no game's fault)
        try:
            play_games(
                student,
                seen_as(ANY_COMPONENTS, setup.components),
                self._rows[member, task],
                self._samples[member, task],
            )
        except Exception as error:
            raise runtime_errors.stopped(setup.game, "A game of training", student.steps, error, None, 0) from error
        return student.tally

    def _learn(self, member: int, network: int, rate: float, flag: Any) -> None:
        students, own = self._students[member * TASKS :][:TASKS], self.networks[2 * member + network]
        parts = [self._samples[member, task, network, : each.samples[network]] for task, each in enumerate(students)]
        for task, part in enumerate(parts):
            part["start"] += task * ROWS
            part["end"] += task * ROWS
        samples = np.concatenate(parts)
        random = np.random.default_rng([self.seed, self.generation, member, network])
        listed, rows = int((samples["end"][:, 0] - samples["start"]).sum()), self._rows[member].reshape(-1)
        # All of a position's rows step the same way, so the more there are the smaller each step must be.
        own.learner.rate = rate * math.sqrt(len(samples) / max(listed, 1))
        # In a larger game, linear steps make a table circle from one pure line to the next. A best reply may be pure.
        layout, replies = self.layouts[0], self.members < MEMBERS
        own.learner.linear = network == POLICY and (layout.bluffs or (layout.mixed and replies))
        own.learner.batch = BATCH << (listed > MANY_ROWS)
        scratch = own.marks, own.slot_of, own.row_in, own.pending
        for _ in range(EPOCHS - (listed > MANY_ROWS)):
            descend(own.learner, samples[random.permutation(len(samples))], rows, self.starts, self.terms, *scratch)

    def _measure(self, measures: Any, tally: Any, settled: bool) -> None:
        count, total, squares = tally.leads
        kept = KEPT * bool(measures["spread"])
        if not settled or not measures["spread"]:
            spread = math.sqrt(max(squares / count - (total / count) * (total / count), 1.0))
            measures["spread"] = kept * measures["spread"] + (1 - kept) * spread
        measures["rounds"] = kept * measures["rounds"] + (1 - kept) * tally.rounds / tally.games
        for name in ("luck", "looks"):
            measures[name] = KEPT * measures[name] + tally[name]
        self.games += int(tally.games)

    @property
    def work(self) -> int:
        """Of one member, so far."""
        return self.generation * TASKS * QUOTA

    def panel(self) -> Panel:
        met = [each.marks != UNMET for each in self.networks]
        weights = [
            np.rint(each.weights[known] * GRAIN).clip(-(2**14), 2**14 - 1).astype(I16)
            for each, known in zip(self.networks, met, strict=True)
        ]
        about = replace(self.start.about, games=self.start.about.games + self.games, challenged={})
        copies = MEMBERS // self.members
        return Panel(about, [self.keys[known] for known in met] * copies, weights * copies, self.measures.copy())

    def checkpoint(self) -> bytes:
        arrays: Any = {"counts": [self.generation, self.games], "measures": self.measures, "curve": self.curve}
        for index, each in enumerate(self.networks):
            arrays |= {f"marks{index}": each.marks, f"state{index}": each._by_key[:, each.marks != UNMET]}
        np.savez(buffer := io.BytesIO(), **arrays)
        return buffer.getvalue()

    def resume(self, checkpoint: bytes) -> None:
        stored = dict(np.load(io.BytesIO(checkpoint)))
        self.curve = stored["curve"].tolist()
        (self.generation, self.games), self.measures = stored["counts"].tolist(), stored["measures"]
        for index, each in enumerate(self.networks):
            each.marks[:] = stored[f"marks{index}"]
            each._by_key[:, each.marks != UNMET] = stored[f"state{index}"]
