"""The ladder's strength and cost, as the tables of docs/strategies.md have them.

python benchmarks/ladder.py [GAME ...] [--games 2400] [--only cost]
"""

import argparse
import time
from collections.abc import Iterator
from itertools import pairwise

from simlab.bots.duel import gains
from simlab.bots.loading import GREEDY, LADDER, load_strategy
from simlab.engine.setup import Setup, set_up
from simlab.engine.table import GameTable
from simlab.games import find_game, shipped_names
from simlab.runs.workers import Workers

SEED = 2024
"""Not that of the shipped training, whose check plays the same kind of duel."""
TURNS, TURN_SECONDS = 6, 0.25
FEWER = {"expert": 2, "master": 8}
SEARCH = "mcts:iterations=100"


def duel(setup: Setup, one: str, other: str, games: int) -> str:
    """How often one seat of `one` wins at a table of `other`, with the 95% interval."""
    gained = gains(setup, load_strategy(one, setup), load_strategy(other, setup), games, SEED, Workers()).wins
    wins, half = gained.mean() + 1 / setup.players, 1.96 * gained.std() / len(gained) ** 0.5
    return f"{one} v {other}, {setup.players} players: {wins:.1%} ± {100 * half:.1f} of {games:,}"


def costs(setup: Setup, specs: list[str]) -> Iterator[str]:
    """The tables take turns on one core, so that a busy machine slows them alike. The first turn warms up."""
    tables = {spec: GameTable(setup, [load_strategy(spec, setup)]) for spec in (GREEDY, *specs)}
    seconds, games, size = dict.fromkeys(tables, 0.0), dict.fromkeys(tables, 0), dict.fromkeys(tables, 1)
    for turn in range(-2, TURNS):
        for spec, table in tables.items():
            started = time.thread_time()
            table.play(range(games[spec], games[spec] + size[spec]))
            spent = time.thread_time() - started
            if turn < 0:
                size[spec] = max(int(size[spec] * TURN_SECONDS / spent), 1)
            else:
                seconds[spec], games[spec] = seconds[spec] + spent, games[spec] + size[spec]
    for spec in tables:
        ratio = seconds[spec] / games[spec] / (seconds[GREEDY] / games[GREEDY])
        yield f"{spec}, {setup.players} players: {games[spec] / seconds[spec]:,.1f} games/s, {ratio:.1f}x {GREEDY}"


def figures(name: str, games: int, only: str) -> Iterator[str]:
    game = find_game(name)
    usual, two = set_up(game, game.config()), set_up(game, game.config(), 2)
    if only in ("", "cost"):
        yield from costs(usual, list(LADDER[2:]))
    if only in ("", "greedy"):
        yield duel(usual, "skilled", "optimal" if name == "pig" else GREEDY, games)
    for weaker, stronger in pairwise(LADDER) if only in ("", "rungs") else ():
        yield duel(two, stronger, weaker, games // FEWER.get(stronger, 1))
    if only in ("", "search") and name != "pig":
        yield from costs(two, [LADDER[-1], SEARCH])
        yield duel(two, LADDER[-1], SEARCH, games // 12)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=shipped_names())
    parser.add_argument("--games", type=int, default=2400, help="of each duel; expert, master and mcts play fewer")
    parser.add_argument("--only", choices=("cost", "greedy", "rungs", "search"), default="")
    asked = parser.parse_args()
    for name in asked.names:
        for line in figures(name, asked.games, asked.only):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
