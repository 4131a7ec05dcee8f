"""Narrow hundreds of levers down to the few that move some subjects, by moving many at once.

The outcome is a subject's lead in victory points, which is far less noisy than its wins.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from simlab.analysis.screening import Array, Slopes, likeliest, slopes
from simlab.analysis.subjects import CARD, LEVEL, Subject
from simlab.bots.duel import leads_of
from simlab.config.config import is_under
from simlab.engine.records import DEALT, TAKEN
from simlab.engine.setup import Setup
from simlab.engine.table import Batch
from simlab.errors import BadInput
from simlab.experiments.arms import Arms
from simlab.experiments.in_memory import kept
from simlab.experiments.levers import Lever, Mover, levers_of
from simlab.experiments.variants import with_setup
from simlab.runs.plan import MAX_SEED, Plan

SHORTLIST = 32
WIDE_MOVED, NARROW_MOVED = 0.25, 0.7
"""The share of the levers that one config moves. With many more of them it would be another game."""
MOST_CONFIGS, PAIRS_A_LEVER, FEWEST_PAIRS = 240, 2, 12
WIDE_GAMES, NARROW_GAMES = 10, 8
"""Each stage plays so many times the plan's games in all."""
WIDE_SEEDS, NARROW_SEEDS = 101, 102


class Screened(NamedTuple):
    levers: list[Lever]
    """The strongest first."""
    slopes: Slopes
    """Victory points of lead for a step up, by lever and subject."""
    among: int
    games: int


class _Config(NamedTuple):
    steps: dict[Lever, int]
    setup: Setup
    deals: int
    """Which stretch of deals it plays."""


def screen(plan: Plan, subjects: Sequence[Subject], arms: Arms, suspects: Sequence[str] = ()) -> Screened:
    """The levers under the keys of `suspects` skip the first stage."""
    every, games = levers_of(plan.setup), 0
    levers, stage = every, _Stage(plan, subjects, arms, _Drawer(plan.setup))
    if len(every) > SHORTLIST:
        arms.workers.watcher.say(f"Screening {len(every):,} numbers of the config.")
        steps, leads, games = stage.play(every, paired=False)
        own = [lever for lever in every if any(is_under(lever.cell, key) for key in suspects)][: SHORTLIST // 2]
        levers = list(dict.fromkeys([*own, *(every[at] for at in likeliest(steps, leads, SHORTLIST))]))[:SHORTLIST]
    if not levers:
        return Screened([], Slopes(np.zeros((0, len(subjects))), np.zeros((0, 0))), 0, 0)
    steps, leads, more = stage.play(levers, paired=True)
    values, covariance = slopes(steps[::2] - steps[1::2], leads[::2] - leads[1::2])
    order = np.argsort(-(values**2).sum(axis=1), kind="stable")
    found = Slopes(values[order], covariance[np.ix_(order, order)])
    return Screened([levers[at] for at in order], found, len(every), games + more)


class _Drawer:
    """Makes valid configs of steps that were drawn blindly, and remembers the steps that are refused even alone."""

    def __init__(self, setup: Setup) -> None:
        self.mover, self.alone = Mover(setup), dict[tuple[Lever, int], bool]()

    def valid(self, drawn: dict[Lever, int], generator: np.random.Generator) -> tuple[dict[Lever, int], Setup]:
        steps = {lever: step for lever, step in drawn.items() if self.alone.get((lever, step), True)}
        while True:
            try:
                return steps, self.mover.moved(steps)
            except BadInput as error:
                if not steps:
                    raise
                blamed = _blamed(str(error), list(steps))
                for lever in (lever for lever in blamed if (lever, steps[lever]) not in self.alone):
                    self.alone[lever, steps[lever]] = self.mover.allows({lever: steps[lever]})
                refused = [lever for lever in blamed if not self.alone[lever, steps[lever]]]
                among = blamed or list(steps)
                for lever in refused or [among[at] for at in generator.permutation(len(among))[: len(among) // 4 + 1]]:
                    del steps[lever]


def _blamed(message: str, levers: list[Lever]) -> list[Lever]:
    """Each line starts with the key at fault, which may be a neighbour in the row of the one that moved."""
    keys = [line.split(" ")[0].rstrip(":") for line in message.splitlines()]
    rows = {key.rpartition(".")[0] for key in keys} - {""}
    named = [lever for lever in levers if any(is_under(key, lever.cell) for key in keys)]
    return named or [lever for lever in levers if lever.cell.rpartition(".")[0] in {*rows, *keys}]


@dataclass(frozen=True)
class _Stage:
    plan: Plan
    subjects: Sequence[Subject]
    arms: Arms
    drawer: _Drawer

    def play(self, levers: list[Lever], paired: bool) -> tuple[Array, Array, int]:
        """Steps and leads by config, and the games played. The two of a pair take opposite steps on the same deals."""
        count = 2 * max(PAIRS_A_LEVER * len(levers), FEWEST_PAIRS) if paired else min(2 * len(levers), MOST_CONFIGS)
        seeds, work = (NARROW_SEEDS, NARROW_GAMES) if paired else (WIDE_SEEDS, WIDE_GAMES)
        # So many games put each character and each strategy once in each seat.
        even = self.plan.deals.games_per_deal * max(len(self.plan.deals.characters), 1)
        games = max(round(self.plan.games * work / count / even), 1) * even
        plan = replace(self.plan, games=games, seed=(self.plan.seed + seeds) % MAX_SEED)

        def play() -> list[Array]:
            configs = self._configs(levers, count, paired, np.random.default_rng(plan.seed))
            self.arms.workers.watcher.expect(count * games, count * games * plan.cost)
            drawn, played = zip(
                *self.arms.workers.each(partial(self._sums, plan, config) for config in configs), strict=True
            )
            sums, counts = np.moveaxis(np.array(played), 2, 0)
            mean = sums.sum(axis=0) / np.maximum(counts.sum(axis=0), 1)
            steps = np.array([[each.get(lever, 0) for lever in levers] for each in drawn], float)
            return [steps, (sums - mean * counts) / np.maximum(counts.mean(axis=0), 1)]

        steps, leads = kept(self.arms.folder, "screen", plan, [self.subjects, [each.key for each in levers]], play)
        return steps, leads, count * games

    def _configs(
        self, levers: list[Lever], count: int, paired: bool, generator: np.random.Generator
    ) -> Iterator[_Config]:
        moved = NARROW_MOVED if paired else WIDE_MOVED
        for deals in range(count // (1 + paired)):
            steps = generator.choice([-1, 0, 1], len(levers), p=[moved / 2, 1 - moved, moved / 2]).tolist()
            for sign in (1, -1)[: 1 + paired]:
                drawn = {lever: sign * step for lever, step in zip(levers, steps, strict=True) if step}
                yield _Config(*self.drawer.valid(drawn, generator), deals)

    def _sums(self, plan: Plan, config: _Config, flag: Any) -> tuple[dict[Lever, int], list[tuple[float, int]]]:
        """Its steps; and for each subject, the sum of its leads and how many there are."""
        games = range(config.deals * plan.games, (config.deals + 1) * plan.games)
        batch = with_setup(plan, config.setup).table(flag).play(games)
        self.arms.workers.watcher.played(len(games), plan.cost)
        leads = leads_of(batch, plan.setup.players, plan.setup.sides)
        seats = (_seats(each, batch, plan.setup) for each in self.subjects)
        return config.steps, [(leads[own].sum(), own.sum()) for own in seats]


def _seats(subject: Subject, batch: Batch, setup: Setup) -> Any:
    """By game and seat: whether it is the subject's."""
    characters = batch.states["character"][:, : setup.players]
    if subject.topic == CARD:
        numbers = [card.number for card in setup.game.cards(setup.config) if card.name == subject.name]
        return batch.states["log"]["cards"][:, numbers, : setup.players][..., [DEALT, TAKEN]].any(axis=(1, 3))
    if subject.topic == "character":
        return characters == setup.characters.index(subject.name)
    side = 0 if subject.topic == LEVEL else int(subject.name) - 1
    return np.broadcast_to(np.arange(setup.players) % setup.sides == side, characters.shape)
