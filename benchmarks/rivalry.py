"""Today's bots at one table with an earlier simlab's: `python benchmarks/rivalry.py TREE [GAME ...]`.

TREE holds the earlier source, as from `git worktree add TREE 28434ff`. Each simlab plays the same games in a process of
its own, and they tell each other the places of their moves among the legal ones. That also shows that their rules
agree.
"""

import os
import pickle
import subprocess
import sys
import time
from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from simlab.bots.duel import OneAgainstAll
from simlab.bots.loading import load_strategy
from simlab.compiler.kernel import kernel
from simlab.engine import loop
from simlab.engine.batch import Indexes, answer, gather
from simlab.engine.setup import Setup, set_up
from simlab.engine.strategy import Strategy
from simlab.engine.table import Batch, GameTable
from simlab.games import find_game

GAMES, TIMED, BATCH, SEED = 2400, 600, 200, 20_270_101
BIG_GAMES = ("rome-and-roll", "minerva", "ave-roma", "nova-roma", "roma")


def setup_of(name: str, players: int | None) -> Setup:
    game = find_game(name)
    return set_up(game, game.config(), players)


@kernel
def _step(table: loop.Loop, matches: loop.Matches, rounds: loop.RoundScores, places: Indexes) -> None:
    for index in range(len(matches)):
        loop.play_one(table, index, matches[index], rounds, 1)
        for place in range(table.moves.count):
            if table.moves.move[place] == matches[index].move:
                places[index] = place


def play(setup: Setup, own: Strategy, place: int, games: int, to_other: Any, from_other: Any) -> Batch:
    """`own` is the first or the second strategy. The other's seats wait for their moves."""
    seated = [replace(load_strategy("random", setup), module=ModuleType("elsewhere"))] * 2
    seated[place] = own
    table = GameTable(setup, seated, SEED, OneAgainstAll(setup.players, 2, tuple(range(len(setup.characters)))))
    batch = table.deal(range(games))
    while not batch.over:
        table.run(_step, batch, batch.round_scores, places := np.zeros(games, np.int64))
        theirs: Any = pickle.load(from_other) if place else None
        tell(to_other, places)
        theirs = theirs if place else pickle.load(from_other)
        waiting = np.flatnonzero(batch.matches["waiting"])
        answer(batch, waiting, gather(table, batch, waiting).moves[np.arange(len(waiting)), theirs[waiting]])
        table.run(loop.play_answers, batch, batch.round_scores)
    return batch


def tell(stream: Any, message: Any) -> None:
    pickle.dump(message, stream)
    stream.flush()


def pace(setup: Setup, strategy: Strategy) -> float:
    """Games a second. One large batch would mostly time the system's handing out of memory."""
    table = GameTable(setup, [strategy])
    table.play(range(8))
    started = time.thread_time()
    for first in range(0, games := TIMED if strategy.name != "random" else 20 * TIMED, BATCH):
        table.play(range(first, first + BATCH))
    return games / (time.thread_time() - started)


class Earlier:
    def __init__(self, tree: str) -> None:
        settings = os.environ | {"PYTHONPATH": tree}
        self.process: Any = subprocess.Popen([sys.executable, __file__], stdin=-1, stdout=-1, env=settings)

    def pace(self, setup: Setup, spec: str) -> float:
        tell(self.process.stdin, (setup.game.name, setup.players, spec, 0))
        return float(pickle.load(self.process.stdout))

    def meet(self, setup: Setup, own: Strategy, games: int = GAMES) -> str:
        """`own` against the earlier `skilled`."""
        from simlab.bots.duel import gains_in

        tell(self.process.stdin, (setup.game.name, setup.players, "skilled", games))
        batch = play(setup, own, 0, games, self.process.stdin, self.process.stdout)
        assert (batch.matches["scores"]["points"] == pickle.load(self.process.stdout)).all(), "the rules disagree"
        wins, points = gains_in(batch, setup.players)
        errors = [1.96 * each.std() / len(each) ** 0.5 for each in (wins, points)]
        rate = f"{wins.mean() + 1 / setup.players:.1%}" if setup.players > 1 else f"{wins.mean():+.1%}"
        return f"wins {rate} ± {100 * errors[0]:.1f}, lead {points.mean():+.2f} ± {errors[1]:.2f}"


def serve() -> None:
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        name, players, spec, games = pickle.load(sys.stdin.buffer)
        strategy = load_strategy(spec, setup := setup_of(name, players))
        if games:
            batch = play(setup, strategy, 1, games, sys.stdout.buffer, sys.stdin.buffer)
        tell(sys.stdout.buffer, np.array(batch.matches["scores"]["points"]) if games else pace(setup, strategy))


def main(tree: str, *names: str) -> None:
    earlier = Earlier(tree)
    for name in names or BIG_GAMES:
        usual, games = setup_of(name, None), GAMES * (10 if name == "roma" else 1)
        for spec in ("skilled", "greedy", "random"):
            now, was = pace(usual, load_strategy(spec, usual)), earlier.pace(usual, spec)
            print(f"{name}, {spec}: {now:,.0f} games a second against {was:,.0f}, {now / was:.2f}x", flush=True)
        for setup in (setup_of(name, players) for players in reversed(usual.game.players)):
            print(
                f"{name}, {setup.players} playing: {earlier.meet(setup, load_strategy('skilled', setup), games)}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else serve()
