"""Play what a folder lacks of a plan, storing each shard as it finishes."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import joblib
from joblib.externals.loky import BrokenProcessPool

from simlab.checks.bans import check_bans
from simlab.checks.secrecy import Secrecy
from simlab.engine.second_core import compile_on_two_cores
from simlab.errors import Failure
from simlab.notices import notify
from simlab.runs import parts
from simlab.runs.bots import keep_networks
from simlab.runs.folder import check_folder, write_json, writing_to
from simlab.runs.format import RUN_FILE
from simlab.runs.manifest import manifest_of
from simlab.runs.plan import Plan
from simlab.runs.shard import Shard, play_shard
from simlab.runs.sources import keep_sources
from simlab.runs.stored import StoredRun, open_run, read_manifest
from simlab.runs.workers import Workers, results, stop_flag

SHARD_SECONDS = 5.0
"""About as much of each worker's play as a crash can lose."""
MAX_SHARD_GAMES = 250_000
MAX_DETAILED_SHARD_GAMES = 2_500
"""A game with many cards has hundreds of rows, and a shard holds them all in memory."""
FIRST_SHARD_COST = 200
"""In games of `greedy`. The first shards are short, to learn the speed."""
_looked_over: set[tuple[str, int]] = set()


def execute(plan: Plan, folder: Path, workers: Workers, expected: bool = False) -> StoredRun:
    """`expected` says that the watcher has already been told of these games."""
    check_folder(folder, plan)
    with workers.compiling(plan.setup.game.title):
        if workers.jobs > 1:
            compile_on_two_cores(plan.setup, plan.strategies)
        plan.table().advance(plan.table().deal([]))
    if plan.setup.game.folder and not plan.setup.game.debug:
        _look_over(plan)
    with writing_to(folder):
        check_folder(folder, plan)
        missing, games_in_all = _prepare(plan, folder, workers)
        if not expected:
            workers.watcher.expect(games := sum(map(len, missing)), games * plan.cost)
        for shard in _shards(plan, missing, workers):
            parts.add_part(folder, shard.games, shard.files, shard.playing)
        if (manifest := read_manifest(folder))["games"] != games_in_all:
            write_json(folder / RUN_FILE, manifest | {"games": games_in_all})
    return open_run(folder).first(plan.games)


def _look_over(plan: Plan) -> None:
    """The slips in a designer's own rules that no game would stop for."""
    setup, cards = plan.setup, plan.setup.game.cards(plan.setup.config)
    barred, granted = (
        [card for card in cards if card.number == each] for each in (plan.conditions.barred, plan.conditions.granted)
    )
    check_bans(setup, barred, granted)
    if (key := (setup.game.package, setup.players)) not in _looked_over:
        _looked_over.add(key)
        for fault in Secrecy(setup).faults():
            notify(fault)


def games_missing(plan: Plan, folder: Path) -> int:
    listed = parts.read_ledger(folder)
    if not listed and (folder / RUN_FILE).exists():
        listed = open_run(folder).parts
    return sum(map(len, parts.gaps(listed, plan.games)))


def _prepare(plan: Plan, folder: Path, workers: Workers) -> tuple[list[range], int]:
    """The games to play, and how many the run has once they are played."""
    whole, until_then, afterwards, label = [], plan.games, plan.games, plan.label
    if (folder / RUN_FILE).exists():
        run, listed = open_run(folder), parts.read_ledger(folder)
        whole, label = run.parts, label or run.manifest["label"]
        if max((part.games.stop for part in (*listed, *whole)), default=0) >= run.wanted:
            # A finished run stays so while it is extended.
            until_then, afterwards = run.wanted, max(run.wanted, plan.games)
        else:
            # An unfinished one gives up its old aim, which may have been a slip, and keeps its games.
            unbroken = parts.gaps(whole, run.wanted)[0].start
            until_then = afterwards = max(unbroken - unbroken % plan.deals.games_per_block, plan.games)
        for path in run.damaged:
            workers.watcher.say(f"{path} is missing or damaged, so its games will be played again.")
        if found := sum(len(part.games) for part in whole if part not in listed):
            workers.watcher.say(
                f"{folder / parts.LEDGER} lacked {found:,} stored games, and is rebuilt from the parts."
            )
    write_json(folder / RUN_FILE, manifest_of(plan) | {"games": until_then, "label": label})
    keep_networks(plan.strategies, folder)
    keep_sources(plan.setup.game, plan.strategies, folder)
    parts.keep_only(folder, whole)
    return parts.gaps(whole, plan.games), afterwards


class _Splitter:
    """Cuts shards to the speed measured so far. Where the cuts fall changes no row."""

    def __init__(self, plan: Plan, missing: list[range], jobs: int) -> None:
        self.plan, self.missing, self.jobs = plan, missing, jobs
        self.left = sum(map(len, missing))
        self.size = max(int(FIRST_SHARD_COST / plan.cost), 1)

    def __iter__(self) -> Iterator[range]:
        least = self.size
        for gap in self.missing:
            start = gap.start
            while start < gap.stop:
                stop = min(start + min(self.size, max(self.left // self.jobs, self.size // 8, least)), gap.stop)
                if start < self.plan.detail_games:
                    stop = min(stop, start + MAX_DETAILED_SHARD_GAMES, self.plan.detail_games)
                self.left -= stop - start
                yield range(start, stop)
                start = stop

    def measure(self, shard: Shard) -> None:
        self.size = min(max(int(len(shard.games) * SHARD_SECONDS / max(shard.seconds, 1e-3)), 1), MAX_SHARD_GAMES)


def _shards(plan: Plan, missing: list[range], workers: Workers) -> Iterator[Shard]:
    """Compiled play shares one process. Python strategies need a process each, as they hold the interpreter."""
    if not missing:
        return
    cluster, processes = workers.cluster, plan.in_python and workers.jobs > 1
    splitter = _Splitter(plan, missing, cluster.jobs if cluster else workers.jobs)
    tell = partial(workers.watcher.played, cost=plan.cost)
    with stop_flag() as flag:
        shared = () if processes else (flag, tell)
        tasks = (joblib.delayed(play_shard)(plan, games, *shared) for games in splitter)
        running = (
            cluster.play(plan, splitter, workers.watcher) if cluster else results(workers.parallel(processes)(tasks))
        )
        try:
            with closing(running) as shards:
                for shard in shards:
                    splitter.measure(shard)
                    if processes or cluster:
                        tell(len(shard.games))
                    yield shard
        except BrokenProcessPool as error:
            raise Failure(
                "A worker process died. What was stored is safe; the same command goes on from there."
            ) from error
