"""Games a second on one core, through the bare loop: `python benchmarks/throughput.py GAME [PLAYERS [STRATEGY]]`."""

import sys
import time

import numpy as np

from simlab.engine.setup import set_up
from simlab.engine.strategy import DEFAULT, load_strategy
from simlab.engine.table import Table
from simlab.games import find_game

SECONDS = 5
BATCH = 200


def main(name: str, players: str = "", strategy: str = DEFAULT) -> None:
    game = find_game(name)
    setup = set_up(game, game.config(), int(players) if players else None)
    table = Table(setup, [load_strategy(strategy, setup)])
    table.play([0])
    games, decisions, start = 0, 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        decisions += table.play(np.arange(games, games + BATCH)).matches["decisions"].sum()
        games += BATCH
    print(
        f"{name}, {setup.players} players, {strategy}: {games / spent:,.0f} "
        f"games/s, {decisions / spent:,.0f} decisions/s"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
