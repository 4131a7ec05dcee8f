"""Fit `greedy`'s weights to a config by self-play, with CMA-ES.

A generation's candidates share the tables, so every seat of every game says something about one of them. In solo
they all meet the same deals. The result is the mean of the later generations, which evens out the noise.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

import joblib
import numpy as np
from cmaes import SepCMA
from numpy.typing import NDArray

from simlab.engine.deals import Deals, Ids
from simlab.engine.loop import MAX_STRATEGIES
from simlab.engine.records import CHANCE, blank, copy_of
from simlab.engine.replay import steps
from simlab.engine.setup import Setup
from simlab.engine.strategy import DEFAULT, Strategy, load_strategy
from simlab.engine.table import Table
from simlab.engine.weights import Weights
from simlab.runs.workers import Workers, results, stop_flag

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
TRAINING_SEEDS = 1 << 62
"""Added to the seed, so that no run of an ordinary seed meets the games that its bots were fitted on."""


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


def with_weights(strategy: Strategy, weights: Weights, values: Array) -> Strategy:
    bot = copy_of(strategy.bot)
    bot.judge.weights[: len(values)] = values
    for key, value in weights.search.items():
        bot.judge[key] = value
    return replace(strategy, bot=bot)


def default_games(setups: Sequence[Setup]) -> int:
    """Counted in decisions, not in time, so that the same command always gives the same weights."""
    played = [Table(setup, [load_strategy(DEFAULT, setup)]).play(range(20)) for setup in setups]
    return min(int(WORK / max(np.mean([batch.matches["decisions"].mean() for batch in played]), 1)), MOST_GAMES)


def fit(setups: Sequence[Setup], start: Weights, games: int, seed: int, workers: Workers) -> Array:
    """Generations take turns among `setups`, which differ in their player count or solo level."""
    greedy = with_weights(load_strategy(DEFAULT, setups[0]), start, start.values)
    scale = np.repeat(_step_sizes(setups[-1], greedy, start), 2).reshape(-1, 2)
    search = SepCMA(np.zeros(scale.size), FIRST_STEP, seed=seed % 2**32, population_size=POPULATION)
    each, means = max(games // GENERATIONS // POPULATION, 1) * POPULATION, []
    workers.watcher.expect(each * GENERATIONS)
    for generation in range(GENERATIONS):
        points = [search.ask() for _ in range(POPULATION)]
        candidates = [with_weights(greedy, start, start.values + scale * point.reshape(-1, 2)) for point in points]
        ids = range(generation * each, (generation + 1) * each)
        fitness = _fitness(setups[generation % len(setups)], candidates, ids, (seed + TRAINING_SEEDS) % 2**63, workers)
        search.tell(list(zip(points, -fitness, strict=True)))
        means.append(np.mean([points[index] for index in np.argsort(-fitness)[: POPULATION // 2]], axis=0))
    return np.asarray(start.values + scale * np.mean(means[-AVERAGED:], axis=0).reshape(-1, 2))


def _fitness(setup: Setup, candidates: list[Strategy], ids: range, seed: int, workers: Workers) -> Array:
    """Wins, and a smoothed margin that is less noisy, less what the seat and the character account for."""
    deals, players = _Mixed(setup.players, POPULATION, tuple(range(len(setup.characters)))), setup.players

    def play(games: range, flag: Any) -> Any:
        batch = Table(setup, candidates, seed, deals, stop_flag=flag).play(games)
        workers.watcher.played(len(games))
        return batch.matches, batch.states["character"][:, :players].copy()

    with stop_flag() as flag:
        tasks = (joblib.delayed(play)(ids[at : at + TASK_GAMES], flag) for at in range(0, len(ids), TASK_GAMES))
        with closing(results(workers.parallel(ordered=True)(tasks))) as batches:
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
    table, rules, judging = Table(setup, [greedy]), setup.game.module("rules"), setup.game.module("features")
    spreads: list[Array] = []
    for game_id in range(SAMPLE_DECISIONS):
        for step in filter(lambda step: step.chosen, steps(table, table.deal([game_id]))):
            moves, rows = table.legal_moves(step.before), []
            for move in moves[:: -(-len(moves) // SAMPLE_MOVES)]:
                trial, found = copy_of(step.before), blank(judging.FEATURES)
                rules.apply(trial, table.components, move, blank(CHANCE))
                judging.features(trial, table.components, int(step.before.to_move), found)
                rows.append(found.tolist())
            spreads.append(np.array(rows))
        if len(spreads) >= SAMPLE_DECISIONS:
            break
    return spreads
