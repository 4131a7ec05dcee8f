"""A guess at the win rates of any mix of steps, which each config that is played makes better.

It is a Gaussian process on the probit scale, where effects about add up. Its prior is the screen's slopes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from simlab.analysis.moments import moments
from simlab.analysis.screening import Array, Slopes
from simlab.analysis.subjects import Subject, with_leads
from simlab.errors import BadInput
from simlab.runs.stored import StoredRun

DOUBT = 0.35
"""The share by which a slope may be off, beyond its noise; and again for each step, as a curve may bend."""
FEWEST_OF_EACH = 5
"""With fewer wins or losses than this, the lead in victory points says how far off the other is."""


class Seen(NamedTuple):
    steps: Array
    probits: Array
    noise: float


def seen_in(run: StoredRun, subjects: Sequence[Subject], steps: Array) -> Seen:
    probits, noises = [], []
    for subject in subjects:
        if not (wins := moments(run, "players", subject.wins).get(())):
            raise BadInput(f"{subject.name} never played. Ask for more --games.")
        if min(wins.mean, 1 - wins.mean) * wins.count >= FEWEST_OF_EACH:
            probits.append(probit := ndtri(wins.mean))
            noises.append(wins.mean * (1 - wins.mean) / wins.trials * 2 * np.pi * np.exp(probit**2))
        else:
            lead = moments(run, "players", subject.leads)[()].mean
            probits.append(ndtri(1 / max(run.sides, 2)) + lead / spread_of(run))
            noises.append((DOUBT * probits[-1]) ** 2 + 1 / wins.count)
    return Seen(steps, np.array(probits), float(np.mean(noises)))


def spread_of(run: StoredRun) -> float:
    """The standard deviation of a seat's lead. A lead that grows by so much gains one on the probit scale."""
    leads = with_leads(run, range(run.facts["detail_games"])).select("lead").collect().to_numpy()
    return max(float(leads.std()), 1.0)


class Response:
    def __init__(self, slopes: Slopes, spread: float, start: Seen) -> None:
        self.slopes, self.seen = slopes.values / spread, [start]
        self.bends = DOUBT**2 * (self.slopes**2).mean(axis=1)
        self.covariance = slopes.covariance / spread**2 + np.diag(self.bends)

    def rates(self, steps: Array) -> tuple[Array, Array]:
        """By mix and subject: the likely win rate, and its variance."""
        tried, start = np.array([each.steps for each in self.seen]), self.seen[0].probits
        off = np.array([each.probits for each in self.seen]) - start - tried @ self.slopes
        between = self._alike(steps, tried)
        weights = between @ np.linalg.inv(self._alike(tried, tried) + np.diag([each.noise for each in self.seen]))
        probits = start + steps @ self.slopes + weights @ off
        own = 1 + (steps @ self.covariance * steps).sum(axis=1) + abs(steps) @ self.bends
        doubt = (own - (weights * between).sum(axis=1)).clip(0)
        return ndtr(probits), doubt[:, None] * np.exp(-(probits**2)) / (2 * np.pi)

    def _alike(self, steps: Array, tried: Array) -> Array:
        """Two mixes share the bends of the steps that both take."""
        shared = [np.minimum(steps * np.sign(each), abs(each)).clip(0) @ self.bends for each in tried]
        return np.asarray(1 + steps @ self.covariance @ tried.T + np.column_stack(shared))
