"""Places real people on the ladder of skill, by their margins beside each rung's in the same games."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

from simlab.analysis import balance
from simlab.analysis.findings import Estimate, Finding, about, described
from simlab.analysis.moments import histogram, moments, normal_quantile
from simlab.runs.stored import StoredRun

FEWEST_WITH_A_CHARACTER = 20
"""With fewer games as a character, a rung is taken at its mean over all."""
QUANTILES = 10_000


class Playtest(NamedTuple):
    player: str
    character: str | None
    level: str
    margin: int


class _Rung(NamedTuple):
    """One strategy at one level."""

    means: dict[str | None, float]
    variance: float
    games: int


def placings(
    playtests: Sequence[Playtest], runs: Mapping[tuple[str, str], StoredRun], curves: Sequence[Finding]
) -> Iterator[Finding]:
    """`runs` is by level and strategy, weakest first. A place is a rung's number from 0, or a number between two."""
    ladder = list(dict.fromkeys(skill for _, skill in runs))
    rungs = {key: _rung(run) for key, run in runs.items() if key[0] in {each.level for each in playtests}}
    people = list(dict.fromkeys(each.player for each in playtests))
    leads = {key: _leads(run) for key, run in runs.items()} if people else {}
    for person in people:
        games = [each for each in playtests if each.player == person]
        place, beyond = _place(games, [[rungs[each.level, skill] for each in games] for skill in ladder], len(people))
        between = [ladder[math.floor(place.value)], ladder[math.ceil(place.value)]]
        yield described("playtester", person, place, between=between, beyond=beyond)
        for level in dict.fromkeys(level for level, _ in runs) if not beyond else ():
            rates = [each for each in about(curves, "difficulty") if each.subject == level]
            wins = _rate_at(place, [leads[level, skill] for skill in ladder], rates)
            yield described("playtester_wins", person, wins, level=level)


def _rung(run: StoredRun) -> _Rung:
    counts = histogram(run, "players", balance.margins)
    values, weights = np.array(list(counts)), np.array(list(counts.values()))
    means: dict[str | None, float] = {None: float(np.average(values, weights=weights))}
    if len(run.manifest["characters"]) > 1:
        found = moments(run, "players", balance.margins, ["character"])
        means |= {name: each.mean for (name,), each in found.items() if each.count >= FEWEST_WITH_A_CHARACTER}
    return _Rung(means, float(np.average((values - means[None]) ** 2, weights=weights)), run.played)


def _place(games: list[Playtest], rungs: list[list[_Rung]], people: int) -> tuple[Estimate, str | None]:
    """A person's games are taken to scatter as the nearest rung's do, or as their own if those scatter more."""
    margins = np.array([each.margin for each in games])
    expected = np.array(
        [[at.means.get(game.character, at.means[None]) for game, at in zip(games, rung, strict=True)] for rung in rungs]
    )
    steps = isotonic_regression(expected.mean(axis=1), weights=[rung[0].games for rung in rungs]).x
    nearest = int(abs(steps - margins.mean()).argmin())
    usual = float(np.mean([at.variance for at in rungs[nearest]]))
    variance = max(usual, float((margins - expected[nearest]).var(ddof=1)) if len(games) > 1 else 0.0)
    reach = normal_quantile(people) * math.sqrt(variance / len(games) + usual / rungs[nearest][0].games)
    value, low, high = np.interp(margins.mean() + np.array([0, -reach, reach]), steps, range(len(steps))).tolist()
    beyond = "below" if margins.mean() < steps[0] else "above" if margins.mean() > steps[-1] else None
    return Estimate(value, low, high, len(games)), beyond


def _leads(run: StoredRun) -> NDArray[np.float64]:
    """Evenly spaced quantiles of the margin, each whole one spread over a point. Just the wins are above 0."""
    counts = histogram(run, "players", balance.margins)
    margins, sizes = np.array(list(counts)), np.array(list(counts.values()))
    ties_won = (moments(run, "players", balance.WINS)[()].sums[0] - sizes[margins > 0].sum()) / counts.get(0, 1)
    passed = np.cumsum(sizes)
    ranks = (np.arange(QUANTILES) + 0.5) / QUANTILES * passed[-1]
    at = np.searchsorted(passed, ranks)
    return np.asarray(margins[at] - (passed[at] - ranks) / sizes[at] + ties_won)


def _rate_at(place: Estimate, leads: list[NDArray[np.float64]], rates: list[Finding]) -> Estimate:
    """Between two rungs the margins slide from one's to the other's, and the win rate follows in an S, not a line.

    The interval spans every place that the person might have, and the rungs' own intervals there.
    """
    rungs = range(len(rates))
    places = [place.value, place.low, place.high, *(rung for rung in rungs if place.low < rung < place.high)]
    wins = np.array(
        [np.mean((1 - at % 1) * leads[math.floor(at)] + at % 1 * leads[math.ceil(at)] > 0) for at in places]
    )
    below = np.interp(places, rungs, [each.estimate - each.low for each in rates])
    above = np.interp(places, rungs, [each.high - each.estimate for each in rates])
    return Estimate(float(wins[0]), max(float(min(wins - below)), 0.0), min(float(max(wins + above)), 1.0), place.n)
