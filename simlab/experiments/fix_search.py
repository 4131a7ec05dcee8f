"""The search for a small change that meets the targets of one mode: a player count, or a solo level."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from simlab.analysis.response import Response, Seen, seen_in, spread_of
from simlab.analysis.screening import Array, Slopes
from simlab.analysis.subjects import Subject
from simlab.config.config import is_under
from simlab.experiments.arms import Arms
from simlab.experiments.levers import Lever, Mover, cells_after, of_another_level, rows_of
from simlab.experiments.screen import Screened, screen
from simlab.experiments.targets import AIM, Target
from simlab.experiments.variants import with_setup
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.stored import StoredRun
from simlab.runs.training import played_by

MOST_STEPS, PARTS_OF_A_STEP = 10, 4
MOST_IN_A_RANGE = 101
MOST_FROM_ZERO = 40
"""A zero tells nothing of its scale, so its step may be far too small."""
KEY_COST, OWN_KEY_COST, STEP_COST = 2.0, 1.0, 0.3
"""Of a change, where missing one target by the aim costs 1. A value in a subject's own rows is the natural one."""
WEAK_COST = 2.0
"""On top, for a lever that does nothing beside the strongest, as a cap does until it binds."""
NEW_KEY_COST = 2.0
"""How many times as much it costs to move a value that the retrained bots have not met."""
DOUBT_COST = 0.1
SPARE_KEYS = 2
"""A fix moves at most this many more values than it has targets."""
BEAM, MOST_REFUSALS = 12, 40
TRIAL_SEEDS = 1000

Ranges = dict[Lever, tuple[float, float]]
"""The only numbers that may move, each with its ends."""
Cells = dict[str, Any]
Check = Callable[[Cells], bool]


class FixSearch:
    """A mix is an array of steps, one for each lever of the shortlist."""

    def __init__(
        self, plan: Plan, targets: list[Target], ranges: Ranges, screen_games: int, arms: Arms, tolerance: float
    ) -> None:
        self.plan, self.arms, self.aim, self.mover = plan, arms, max(AIM * tolerance, 1e-3), Mover(plan.setup)
        self.subjects = [Subject(*each[:2]) for each in targets]
        self.trials, self.ends = 0, list[Seen]()
        base, own = self._play(plan), [key for each in self.subjects for key in rows_of(each.name, plan.setup.base)]
        self.wanted = np.array([each.aim(base) for each in targets])
        self.screened = (
            self._spanned(ranges, base)
            if ranges
            else screen(replace(plan, games=screen_games), self.subjects, arms, own)
        )
        self.levers = self.screened.levers
        self.unchanged = np.zeros(len(self.levers))
        self.response = Response(self.screened.slopes, spread_of(base), seen_in(base, self.subjects, self.unchanged))
        self.response.seen += self.ends
        self.first_costs = np.array(
            [OWN_KEY_COST if any(is_under(each.cell, key) for key in own) else KEY_COST for each in self.levers]
        )
        strengths = np.linalg.norm(self.screened.slopes.values, axis=1)
        self.first_costs += WEAK_COST * (1 - strengths / strengths.max(initial=1e-9))
        self.choices = [_choices(lever, self.mover.values[lever.cell], ranges.get(lever)) for lever in self.levers]
        self.refused: set[bytes] = set()
        self.first_seen = self.response.seen
        self.start_over()

    def _spanned(self, ranges: Ranges, base: StoredRun) -> Screened:
        """Play each number at the furthest that the game allows each way. The steeper way gives its slope.

        This goes by wins, so it also sees a number that moves them and not the points.
        """
        levers = [each for each in ranges if not of_another_level(each.cell, self.plan.setup)]
        start, spread = seen_in(base, self.subjects, np.zeros(0)), spread_of(base)
        slopes, doubts = np.zeros((len(levers), len(self.subjects))), np.zeros(len(levers))
        for at, lever in enumerate(levers):
            choices = _choices(lever, self.mover.values[lever.cell], ranges[lever])
            for way in (choices[choices < 0], choices[choices > 0][::-1]):
                if steps := next((each for each in way.tolist() if self.mover.allows({lever: each})), 0):
                    run = self._play(with_setup(self.plan, self.mover.moved({lever: steps})))
                    self.ends.append(end := seen_in(run, self.subjects, steps * np.eye(len(levers))[at]))
                    slope = spread * (end.probits - start.probits) / steps
                    if np.linalg.norm(slope) >= np.linalg.norm(slopes[at]):
                        slopes[at], doubts[at] = slope, (start.noise + end.noise) * (spread / steps) ** 2
        return Screened(levers, Slopes(slopes, np.diag(doubts)), 0, 0)

    def start_over(self) -> None:
        """With the first bots, and all that their games have shown."""
        self.played, self.response.seen, self.key_costs = self.plan, self.first_seen, self.first_costs
        self.tests = self.first_seen[:1]

    def go_on_from(self, mix: Array, test: StoredRun, bots: Plan | None) -> None:
        """Retrained bots can make far more of a change, so what other bots made of it no longer counts."""
        self.tests.append(seen_in(test, self.subjects, mix))
        if bots:
            self.played, self.response.seen = played_by(self.plan, bots), list(self.tests)
            self.key_costs = np.where(mix != 0, 0, NEW_KEY_COST * self.first_costs)
        else:
            self.response.seen.append(self.tests[-1])

    def find(self, banned: set[str], trials: int, fits: Check, spares: Check) -> Array | None:
        """Guess, play the guess and learn from it, until one is on target.

        `fits` may refuse any change. So may `spares`, which plays games, and is asked only of one that would be given.
        With some values `banned`, gives None if the rest hold no promise.
        """
        played = [self.unchanged]
        for _ in range(trials):
            mix = self._guess(banned, fits)
            if banned and self.miss(mix) > self.aim / AIM:
                return None
            if is_new := not any((mix == each.steps).all() for each in self.response.seen):
                run = self._play(with_setup(self.played, self.mover.moved(self._moves(mix))))
                self.response.seen.append(seen_in(run, self.subjects, mix))
            if is_new and self.miss(mix) > self.aim:
                played.append(mix)
            elif not spares(self.cells(mix)):
                self._refuse(mix, lambda cells: fits(cells) and spares(cells))
            elif is_new:
                return mix
            else:
                played.append(mix)
                break
        ranked = (played[at] for at in np.argsort(self._losses(np.array(played)), kind="stable"))
        return next(mix for mix in ranked if spares(self.cells(mix)))

    def miss(self, mix: Array) -> float:
        return float(abs(self.response.rates(mix[None])[0] - self.wanted).max())

    def cells(self, mix: Array) -> Cells:
        return cells_after(self.mover.values, self._moves(mix))

    def _moves(self, mix: Array) -> dict[Lever, float]:
        return {lever: steps for lever, steps in zip(self.levers, mix.tolist(), strict=True) if steps}

    def _play(self, plan: Plan) -> StoredRun:
        """Each trial has seeds of its own, so that their errors are independent."""
        self.trials += 1
        return self.arms.play(
            {"": replace(plan, seed=(plan.seed + TRIAL_SEEDS + self.trials) % MAX_SEED)}, screening=True
        )[""]

    def _guess(self, banned: set[str], fits: Check) -> Array:
        for _ in range(MOST_REFUSALS):
            mix = self._best(banned)
            if self.mover.allows(self._moves(mix)) and fits(self.cells(mix)):
                return mix
            self._refuse(mix, fits)
        return self.unchanged

    def _refuse(self, mix: Array, passes: Check) -> None:
        """A lever whose own move does not pass may no longer go so far."""
        self.refused.add(mix.tobytes())
        for at in np.flatnonzero(mix):
            alone = {self.levers[at]: float(mix[at])}
            if not (self.mover.allows(alone) and passes(cells_after(self.mover.values, alone))):
                self.choices[at] = self.choices[at][self.choices[at] / mix[at] < 1]

    def _best(self, banned: set[str]) -> Array:
        """A beam search, which sets one lever at a time."""
        free = [at for at, lever in enumerate(self.levers) if lever.cell not in banned]
        beam, most = self.unchanged[None], len(self.subjects) + SPARE_KEYS
        for _ in range(2 * most * bool(free)):
            mixes = [beam]
            for at in free:
                mixes.append(np.repeat(beam, len(self.choices[at]), axis=0))
                mixes[-1][:, at] = np.tile(self.choices[at], len(beam))
            every = np.concatenate(mixes)
            every = every[np.count_nonzero(every, axis=1) <= most]
            # The best of each set of levers, so that the beam is not one mix many times over.
            best: dict[bytes, Array] = {}
            for mix in every[np.argsort(self._losses(every), kind="stable")]:
                if mix.tobytes() not in self.refused:
                    best.setdefault((mix != 0).tobytes(), mix)
                if len(best) == BEAM:
                    break
            beam = np.array(list(best.values()))
        return np.asarray(beam[0])

    def _losses(self, mixes: Array) -> Array:
        rates, doubts = self.response.rates(mixes)
        misses = ((rates - self.wanted) ** 2 + DOUBT_COST * doubts).sum(axis=1) / self.aim**2
        return np.asarray(misses + (mixes != 0) @ self.key_costs + STEP_COST * abs(mixes).sum(axis=1))


def _choices(lever: Lever, cell: Any, ends: tuple[float, float] | None) -> Array:
    """The steps that it may take. Without `ends` to keep within, a number keeps its sign."""
    if ends:
        now, values = lever.number(cell), np.linspace(*ends, MOST_IN_A_RANGE)
        return np.unique([0, *((values.round() if isinstance(now, int) else values) - now) / lever.step])
    unit = max(lever.step // PARTS_OF_A_STEP, 1) if isinstance(lever.step, int) else lever.step / PARTS_OF_A_STEP
    most = MOST_STEPS if np.any(lever.number(cell)) else MOST_FROM_ZERO
    reach, least = round(most * lever.step / unit), np.min(lever.number(cell))
    changes = unit * np.arange(-reach, reach + 1)
    return np.asarray(changes[(least < 0) | (least + changes >= 0)] / lever.step)
