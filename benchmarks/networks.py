"""Train every shipped game's networks from nothing, into strategies/GAME/ladder.npz, and time it.

python benchmarks/networks.py [GAME ...]
"""

import argparse
import time

from simlab.bots import ladder, training
from simlab.engine.setup import set_up
from simlab.games import find_game, shipped_names
from simlab.report.progress import shown_progress
from simlab.runs.workers import workers_for


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=shipped_names())
    parser.add_argument("--games", type=int, help="by default as many as `simlab train --fresh` plays")
    asked = parser.parse_args()
    with workers_for(shown_progress(), None) as workers:
        for game in map(find_game, asked.names):
            started, working = time.perf_counter(), time.process_time()
            panel = training.train(training.setups_of(set_up(game, game.config())), None, asked.games, 0, workers)
            size = ladder.own_path(game).write_bytes(panel.as_bytes())
            print(
                f"{game.title}: {panel.fitted['games']:,} games in {time.perf_counter() - started:.0f} s "
                f"({time.process_time() - working:.0f} s of one core), {size / 1e6:.2f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
