"""The waits of a designer, in turn with an earlier simlab's: `python benchmarks/released.py TREE [ROUNDS [WORD]]`.

TREE holds the earlier source, as from `git worktree add TREE 28434ff`. WORD keeps to the rows that have it. Each side
runs whole commands with its own default bot, on runs that it stored itself. docs/performance.md has the figures.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE, OUT = Path(__file__).resolve().parents[1], "timed"
_SMALL_RUN = f"run rome-and-roll --players 4 --games 100 --out {OUT}"
_BASE = "run pig -s random --games 5M --no-report --out base"
_VARIANT = "run pig -s random --games 5M --no-report --out variant --set head_start=5"


class Row(NamedTuple):
    command: str
    first: tuple[str, ...] = ()
    """Commands that are not timed."""
    cold: bool = False


ROWS = {
    "first Rome & Roll report, from an empty cache": Row(_SMALL_RUN, ("--version",), cold=True),
    "later run of 100 games of Rome & Roll": Row(_SMALL_RUN, (_SMALL_RUN,)),
    "later run of 100 games of Pig": Row(pig := f"run pig --games 100 --out {OUT}", (pig,)),
    "stored 5M games of Pig: report": Row("report base", (_BASE,)),
    "stored 5M games of Pig: compare": Row(f"compare base variant --out {OUT}", (_BASE, _VARIANT)),
}


def timed(tree: Path, folder: Path, command: str, cold: bool = False) -> tuple[float, float]:
    """Seconds on the clock, and on the processors. Python keeps its bytecode, as it does in an installed package."""
    folder.mkdir(exist_ok=True)
    shutil.rmtree(folder / OUT, ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        settings = {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""} | ({"SIMLAB_CACHE": cache} if cold else {})
        line, before, started = [sys.executable, "-m", "simlab", *command.split()], os.times(), time.perf_counter()
        done = subprocess.run(line, cwd=folder, env=os.environ | settings, capture_output=True, text=True, check=False)
        clock, after = time.perf_counter() - started, os.times()
    if done.returncode:
        sys.exit(f"simlab {command} failed in {tree}:\n{done.stderr}")
    return clock, sum(after[2:4]) - sum(before[2:4])


def main(released: str, rounds: str = "3", word: str = "") -> None:
    print(f"{'Seconds':48}{'Now':>8}{'Earlier':>9}{'Ratio':>7}{'Ratio of CPU time':>19}")
    with tempfile.TemporaryDirectory() as scratch:
        sides = (HERE, Path(scratch, "now")), (Path(released).resolve(), Path(scratch, "was"))
        for work, row in ROWS.items():
            if word not in work:
                continue
            for side in sides:
                for command in row.first:
                    timed(*side, command)
            pairs = [[timed(*side, row.command, row.cold) for side in sides] for _ in range(int(rounds))]
            now, was = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
            clock, cpu = (statistics.median(one[kind] / other[kind] for one, other in pairs) for kind in (0, 1))
            print(f"{work:48}{now:8.2f}{was:9.2f}{clock:7.2f}{cpu:19.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
