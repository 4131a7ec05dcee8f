"""simlab beside its peers, in turn in one run, on one core: `python benchmarks/peers.py [ROUNDS [SECONDS [WORD]]]`.

WORD keeps to the rows that have it. Needs `pip install -e ".[peers]"`.
docs/performance.md has the current figures and what they do not compare.
"""

import itertools
import logging
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pyspiel
from catanatron import Color, Game, RandomPlayer
from pyminion import game as dominion
from pyminion.bots.examples import BigMoney, BigMoneySmithy
from pyminion.expansions import base

from simlab.engine.setup import set_up
from simlab.experiments.bench import bare_pace, plan_for, stored_rate
from simlab.games import find_game, shipped_names
from simlab.paths import TEMPLATES
from simlab.runs.plan import make_plan

ITERATIONS = 1000
PIG_GAMES_A_SECOND = 1_000_000
"""Sizes the stored run, so that the detailed tables of its first 100,000 games are a small part of it."""
Rate = Callable[[float], float]


def _rate(seconds: float, work: Callable[[int], int]) -> float:
    """`work` takes a seed, and returns how much it did."""
    done, started = 0, time.perf_counter()
    for seed in itertools.count():
        done += work(seed)
        if (spent := time.perf_counter() - started) >= seconds:
            break
    return done / spent


def spiel_games(seconds: float) -> float:
    pig, bots = pyspiel.load_game("pig"), [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    return _rate(seconds, lambda seed: bool(pyspiel.evaluate_bots(pig.new_initial_state(), bots, seed)))


def spiel_iterations(seconds: float) -> float:
    """Over whole games, as simlab's is. A search of a forced move counts for the peer."""
    pig = pyspiel.load_game("pig")

    def play(seed: int) -> int:
        evaluator, state = pyspiel.RandomRolloutEvaluator(1, seed), pig.new_initial_state()
        bots = [pyspiel.MCTSBot(pig, evaluator, 2.0, ITERATIONS, 1000, False, seed + seat, False) for seat in range(2)]
        pyspiel.evaluate_bots(state, bots, seed)
        return ITERATIONS * sum(step.player >= 0 for step in state.full_history())

    return _rate(seconds, play)


def catan(seconds: float, actions: bool) -> float:
    def play(seed: int) -> int:
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)
        game.play()
        return len(game.state.actions) if actions else 1

    return _rate(seconds, play)


def pyminion_games(seconds: float) -> float:
    """With its logging off, which would otherwise take much of its time."""
    logging.disable()
    game = dominion.Game([BigMoneySmithy(), BigMoney()], [base.base_set], [base.smithy], log_stdout=False)

    def play(seed: int) -> int:
        random.seed(seed)
        return bool(game.play())

    return _rate(seconds, play)


def our_deck_builder(seconds: float) -> float:
    game = find_game(str(TEMPLATES / "deck-builder"))
    pace = bare_pace(make_plan(set_up(game, game.config(), 2), ["smithy", "big-money"]), seconds)
    return pace.games / pace.seconds


def our_stored_pig(seconds: float) -> float:
    plan = replace(plan_for("pig", "random"), games=int(seconds * PIG_GAMES_A_SECOND))
    bare_pace(plan, 0)
    return stored_rate(plan, plan.games, jobs=1)


def ours(game: str, strategy: str, per_decision: int, seconds: float) -> float:
    """Games a second, or with `per_decision` so many for each decision."""
    pace = bare_pace(plan_for(game, strategy), seconds)
    return (pace.decisions * per_decision or pace.games) / pace.seconds


def contests() -> dict[str, tuple[Rate, Rate]]:
    """Our rate, and the peer's."""
    search, actions = f"mcts:iterations={ITERATIONS}", partial(catan, actions=True)
    return {
        "pig, random, to Parquet: games/s v OpenSpiel": (our_stored_pig, spiel_games),
        "pig, mcts, random playouts: iterations/s v OpenSpiel": (
            partial(ours, "pig", f"{search},guided=0", ITERATIONS),
            spiel_iterations,
        ),
        **{
            f"{game}, random: decisions/s v Catanatron's actions": (partial(ours, game, "random", 1), actions)
            for game in shipped_names()
            if game != "pig"
        },
        **{
            f"rome-and-roll, {bot}: games/s v Catanatron, random": (
                partial(ours, "rome-and-roll", bot, 0),
                partial(catan, actions=False),
            )
            for bot in ("greedy", "skilled")
        },
        "deck-builder, smithy v big-money: games/s v pyminion": (our_deck_builder, pyminion_games),
    }


def main(rounds: str = "5", seconds: str = "3", word: str = "") -> None:
    print(f"{'Work':56}{'simlab':>12}{'Peer':>10}{'Ratio':>8}")
    for work, (own, peer) in contests().items():
        if word not in work:
            continue
        pairs = [(own(float(seconds)), peer(float(seconds))) for _ in range(int(rounds))]
        mine, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(one / other for one, other in pairs)
        print(f"{work:56}{mine:12,.0f}{theirs:10,.0f}{ratio:8.1f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
