"""Fit `greedy`'s weights to a config by self-play, with CMA-ES.

A generation's candidates share the tables, so every seat of every game says something about one of them. In solo
they all meet the same deals. The result is the mean of the later generations, which evens out the noise.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simlab.bots import store
from simlab.bots.crew import Crew
from simlab.bots.duel import TRAINING_SEEDS
from simlab.bots.judge import set_weights
from simlab.bots.loading import GREEDY, load_strategy
from simlab.bots.panel import DAMAGE
from simlab.bots.weights import Weights
from simlab.engine.deals import Deals, Ids
from simlab.engine.loop import MAX_STRATEGIES
from simlab.engine.records import CHANCE, blank, copy_of
from simlab.engine.replay import steps
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.engine.table import GameTable

Array = NDArray[np.float64]

POPULATION = MAX_STRATEGIES
GENERATIONS = 60
AVERAGED = GENERATIONS // 3
FIRST_STEP = 0.35
"""The first mutations, as a share of how far apart a typical decision's moves are valued."""
WORK = 120_000_000
"""Decisions in a training of the default size: about five minutes on two cores."""
MOST_GAMES = 2_000_000
SAMPLE_DECISIONS = 800
SAMPLE_MOVES = 8
ROUNDING = 1e-6
"""A feature that varies by less than this within a decision does not vary. Its step would be enormous."""
TASK_GAMES = 256


@dataclass(frozen=True)
class _Mixed(Deals):
    """Every game is a deal of its own, with candidates drawn for its seats. In solo each deal is met by all."""

    @property
    def games_per_deal(self) -> int:
        return self.strategies if self.players == 1 else 1

    def strategies_of(self, game_ids: Ids) -> Ids:
        if self.players == 1:
            return (game_ids % self.strategies)[:, None]
        order = np.random.default_rng(int(game_ids[0])).random((len(game_ids), self.strategies)).argsort(axis=1)
        return order[:, : self.players]


def greedy_with(weights: Weights, setup: Setup, greedy: Strategy | None = None) -> Strategy:
    """`greedy` saves loading it again."""
    greedy = greedy or load_strategy(GREEDY, setup)
    set_weights((bot := copy_of(greedy.bot)).judge, weights, setup)
    return replace(greedy, bot=bot)


def default_games(setups: Sequence[Setup], crew: Crew) -> int:
    """Counted in decisions, not in time, so that the same command always gives the same weights."""

    def decisions(setup: Setup, flag: Any) -> float:
        return float(
            GameTable(setup, [load_strategy(GREEDY, setup)], stop_flag=flag).play(range(20)).matches["decisions"].mean()
        )

    return min(int(WORK / max(fmean(crew.each(partial(decisions, setup) for setup in setups)), 1)), MOST_GAMES)


def fit(setups: Sequence[Setup], start: Weights, games: int, seed: int, crew: Crew) -> Array:
    """Generations take turns among `setups`. Their results are kept as it goes, so that it can go on from a stop."""
    from cmaes import SepCMA  # it loads much of SciPy, which only this needs

    greedy, checkpoint = (
        greedy_with(start, setups[0]),
        store.checkpoint_name(setups, start.values.tolist(), start.search, games, seed),
    )
    scale = np.repeat(_step_sizes(setups[-1], greedy, start), 2).reshape(-1, 2)
    search = SepCMA(np.zeros(scale.size), FIRST_STEP, seed=seed % 2**32, population_size=POPULATION)
    each, means, results = max(games // GENERATIONS // POPULATION, 1) * POPULATION, [], _results_in(checkpoint)
    crew.watcher.expect(each * (GENERATIONS - len(results)))
    for generation in range(GENERATIONS):
        points, setup = [search.ask() for _ in range(POPULATION)], setups[generation % len(setups)]
        if generation == len(results):
            tried = (replace(start, values=start.values + scale * point.reshape(-1, 2)) for point in points)
            ids = range(generation * each, (generation + 1) * each)
            results.append(_fitness(setup, [greedy_with(one, setup, greedy) for one in tried], ids, seed, crew))
            np.savez(buffer := io.BytesIO(), *results)
            store.write(checkpoint, buffer.getvalue())
        search.tell(list(zip(points, -results[generation], strict=True)))
        means.append(np.mean([points[index] for index in np.argsort(-results[generation])[: POPULATION // 2]], axis=0))
    store.discard(checkpoint)
    return np.asarray(start.values + scale * np.mean(means[-AVERAGED:], axis=0).reshape(-1, 2))


def _results_in(checkpoint: str) -> list[Array]:
    try:
        return list(np.load(io.BytesIO(store.read(checkpoint))).values())
    except DAMAGE:
        return []


def _fitness(setup: Setup, candidates: list[Strategy], ids: range, seed: int, crew: Crew) -> Array:
    """Wins, and a smoothed margin that is less noisy, less what the seat and the character account for."""
    deals, players = _Mixed(setup.players, POPULATION, tuple(range(len(setup.characters)))), setup.players

    def play(games: range, flag: Any) -> Any:
        batch = GameTable(setup, candidates, (seed + TRAINING_SEEDS) % 2**63, deals, stop_flag=flag).play(games)
        crew.watcher.played(len(games))
        return batch.matches, batch.states["character"][:, :players].copy()

    batches = crew.each(partial(play, ids[at : at + TASK_GAMES]) for at in range(0, len(ids), TASK_GAMES))
    matches, characters = map(np.concatenate, zip(*batches, strict=True))
    totals = matches["scores"]["points"][:, :players].sum(axis=2)
    rivals = (totals.sum(axis=1, keepdims=True) - totals) / max(players - 1, 1) + matches["scores"]["bot"][:, None]
    margins = totals - rivals - (totals - rivals).mean()
    result = matches["win"][:, :players] + np.tanh(margins / (2 * margins.std() + 1e-9)) * 3
    result -= result.mean(axis=0)
    for character in np.unique(characters):
        result[characters == character] -= result[characters == character].mean()
    seated = matches["strategy"][:, :players].ravel()
    return np.bincount(seated, result.ravel(), POPULATION) / np.maximum(np.bincount(seated, minlength=POPULATION), 1)


def _step_sizes(setup: Setup, greedy: Strategy, start: Weights) -> Array:
    """For each feature, the change of weight that would shift a typical decision's values by their own spread."""
    spreads = _feature_spreads(setup, greedy)
    if not spreads:
        return np.ones(len(start.names))
    varied = np.array([spread.std(axis=0) * (np.ptp(spread, axis=0) > ROUNDING) for spread in spreads])
    typical = np.sqrt((varied**2).sum(axis=0) / np.maximum((varied > 0).sum(axis=0), 1))
    values = np.median([(spread @ start.values.mean(axis=1)).std() for spread in spreads]) or 1.0
    return np.asarray(
        values / np.where(typical > 0, typical, np.median(typical[typical > 0]) if typical.any() else 1.0) / 2
    )


def _feature_spreads(setup: Setup, greedy: Strategy) -> list[Array]:
    """For some decisions of some games, the features after each of a few of the moves."""
    table, rules, judging = GameTable(setup, [greedy]), setup.game.module("rules"), setup.game.module("features")
    spreads: list[Array] = []
    for game_id in range(SAMPLE_DECISIONS):
        for step in filter(lambda step: step.chosen, steps(table, table.deal([game_id]))):
            moves, rows, seen = table.legal_moves(step.before), [], copy_of(step.before)
            if hasattr(judging, "prepare_features"):
                judging.prepare_features(seen, table.components)
            for move in moves[:: -(-len(moves) // SAMPLE_MOVES)]:
                trial, found = copy_of(seen), blank(judging.FEATURES)
                rules.apply(trial, table.components, move, blank(CHANCE))
                judging.features(trial, table.components, int(step.before.to_move), found)
                rows.append(found.tolist())
            spreads.append(np.array(rows))
        if len(spreads) >= SAMPLE_DECISIONS:
            break
    return spreads
