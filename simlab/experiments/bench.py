"""How fast each game plays on this machine. Each is measured in new processes, from an empty compile cache."""

import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from joblib.externals.loky import ProcessPoolExecutor

from simlab.analysis.findings import Estimate, Finding, described
from simlab.bots.loading import DEFAULT, GREEDY
from simlab.engine.setup import set_up
from simlab.games import find_game
from simlab.runs.execute import execute
from simlab.runs.plan import Plan, make_plan
from simlab.runs.workers import Workers

STRATEGIES = ("random", GREEDY, DEFAULT, "expert")
BATCH_SECONDS = 0.05
LARGEST_BATCH_BYTES = 2_000_000
STORED_TIMES = 3
"""A stored run lasts this many times as long as a bare one, so that its start counts for little."""


class Pace(NamedTuple):
    games: int
    decisions: int
    seconds: float


def plan_for(game: str, strategy: str, players: int | None = None) -> Plan:
    found = find_game(game)
    return make_plan(set_up(found, found.config(), players), [strategy])


def bare_pace(plan: Plan, seconds: float) -> Pace:
    """Whole games through the loop on one core, with nothing stored."""
    table, games, decisions, size = plan.table(), 0, 0, 1
    table.advance(table.deal([]))
    largest, started = max(LARGEST_BATCH_BYTES // (plan.setup.game.state.itemsize + 1000), 1), time.perf_counter()
    while (spent := time.perf_counter() - started) < seconds or not games:
        size = min(max(int(games * BATCH_SECONDS / spent), 1), largest)
        decisions += int(table.play(range(games, games + size)).matches["decisions"].sum())
        games += size
    return Pace(games, decisions, spent)


def stored_rate(plan: Plan, games: int, jobs: int) -> float:
    """Games a second, to Parquet."""
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        execute(replace(plan, games=max(games, 1)), Path(scratch, "run"), Workers(jobs))
        return max(games, 1) / (time.perf_counter() - started)


def bench(game: str, strategies: Sequence[str], players: int | None, seconds: float, jobs: int) -> list[Finding]:
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (_apart(cache, _first_game, game, players)[1] for _ in range(2))
        rates, _ = _apart(cache, _rates, game, strategies, players, seconds, jobs)
    name = find_game(game).name
    return [_figure("first_game", name, cold, cache="empty"), _figure("first_game", name, warm, cache="warm"), *rates]


def _apart(cache: str, function: Any, *arguments: Any) -> tuple[Any, float]:
    """The result from a new process, and the seconds from its start."""
    started = time.perf_counter()
    with ProcessPoolExecutor(1, env={"SIMLAB_CACHE": cache}) as process:
        return process.submit(function, *arguments).result(), time.perf_counter() - started


def _first_game(game: str, players: int | None) -> None:
    plan_for(game, DEFAULT, players).table().play([0])


def _rates(game: str, strategies: Sequence[str], players: int | None, seconds: float, jobs: int) -> list[Finding]:
    plans = [plan_for(game, strategy, players) for strategy in strategies]
    name, found = plans[0].setup.game.name, {}
    for plan in plans:
        games, decisions, spent = bare_pace(plan, seconds)
        mode = {"strategy": plan.strategies[0].name, "players": plan.setup.players}
        found[plan.strategies[0].name] = (
            plan,
            _figure("speed", name, games / spent, games, **mode, decisions=decisions / spent),
        )
    typical = found.get(DEFAULT) or next(iter(found.values()))
    return [*(speed for _, speed in found.values()), *_scaling(*typical, seconds, jobs), *_memory(name)]


def _scaling(plan: Plan, bare: Finding, seconds: float, jobs: int) -> Iterator[Finding]:
    one = 0.0
    for cores in sorted({jobs, *(2**power for power in range(jobs.bit_length()))}):
        games = int(bare.estimate * seconds * STORED_TIMES * cores)
        rate = stored_rate(plan, games, cores)
        one = one or rate
        ratios = {"of_bare": rate / bare.estimate, "of_one_core": rate / one}
        yield _figure("stored_speed", bare.subject, rate, games, strategy=bare["strategy"], cores=cores, **ratios)


def _memory(name: str) -> Iterator[Finding]:
    """In megabytes. Windows has no such call in the standard library."""
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        yield _figure("peak_memory", name, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)


def _figure(topic: str, game: str, value: float, sample: int = 1, **details: Any) -> Finding:
    return described(topic, game, Estimate(value, value, value, sample), **details)
