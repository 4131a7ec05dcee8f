"""Train every shipped game's networks from nothing, into strategies/GAME/ladder.npz, and time it.

python benchmarks/networks.py [GAME ...]

They then learn from challengers at every player count.
"""

import sys
import time
from functools import partial

from simlab.bots import ladder
from simlab.bots.training.course import Course, lessons_of
from simlab.bots.training.league import Rounds, hardened
from simlab.engine.setup import set_up
from simlab.games import find_game
from simlab.report.progress import shown_progress
from simlab.runs.workers import workers_for

GENERATIONS = {"pig": 1000, "minerva": 2000, "roma": 1400, "rome-and-roll": 1600, "nova-roma": 1400, "ave-roma": 2400}
SEEDS = {"ave-roma": 1}
ROUNDS = Rounds(most=3, share=0.3, others_share=0.1)
FEWER_ROUNDS = {"minerva": ROUNDS._replace(most=2)}
"""So that no game takes much over an hour of one core."""


def main(*names: str) -> None:
    with workers_for(shown_progress(), None) as workers:
        for game in map(find_game, names or GENERATIONS):
            started, working = time.perf_counter(), time.process_time()
            lessons = lessons_of(set_up(game, game.config()))
            course = Course(lessons, SEEDS.get(game.name, 0), workers, generations=GENERATIONS[game.name])
            panel = course.train(None, partial(hardened, FEWER_ROUNDS.get(game.name, ROUNDS)))
            size = ladder.own_path(game).write_bytes(panel.as_bytes())
            print(
                f"{game.title}: {panel.about.games:,} games in {time.perf_counter() - started:.0f} s "
                f"({time.process_time() - working:.0f} s of one core), {size / 1e6:.2f} MB",
                *(f"{rung} plays as {below}." for rung, below in panel.about.plays_as.items()),
                *(f"A challenger gains {each['gain']:.1%}." for each in panel.about.challenged.values()),
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
