"""Plays the same games on Linux and on Windows' own Python and wheels, under Wine, and compares the rows.

    apt-get install --no-install-recommends wine wine64 binutils
    python benchmarks/wine.py FOLDER

It needs micromamba, an x86-64 machine and 2 GB in FOLDER, which keeps the install and the compiled code for next time.
"""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import polars as pl

from simlab.runs.parts import TABLES
from simlab.runs.worker_bundle import PACKAGES

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "{}.{}".format(*sys.version_info)
WINDOWS_ONLY = ("colorama", "tzdata")
"""pip picks dependencies by the system that it runs on."""
WINE = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d", "CONDA_OVERRIDE_WIN": "10"}
"""Wine's own C library lacks what NumPy calls, and its debugger would hide a crash's exit code."""
GAME, TRAINING_GAMES = "my-game", 2_000
RUNS = {
    "shipped": "roma -n 200",
    "trained": f"{GAME} -n 200 -s bots.npz",
    "python": f"{GAME} -n 200 -s first.py -s random",
}
"""Threads play the first two, and processes the last."""


def call(*words: object, folder: Path) -> None:
    """Through pipes, since Python under Wine cannot start on a file."""
    print("$", *words, flush=True)
    env = os.environ | WINE | {"WINEPREFIX": str(Path(sys.argv[1]).resolve() / "prefix")}
    done = subprocess.run(list(map(str, words)), cwd=folder, env=env, input=b"", capture_output=True)
    if done.returncode:
        sys.exit((done.stdout + done.stderr).decode(errors="replace"))


def install(work: Path) -> Path:
    """Returns Windows' python.exe, with this checkout and the versions that decide a game's rows here."""
    home = work / "python"
    if not home.exists():
        conda = ("--platform", "win-64", "-c", "conda-forge", f"python={PYTHON}")
        call("micromamba", "create", "-y", "-p", home, *conda, folder=work)
    wheels = ("--platform", "win_amd64", "--only-binary", ":all:", "--target", home / "Lib" / "site-packages")
    same = [f"{name}=={version(name)}" for name in PACKAGES]
    call(sys.executable, "-m", "pip", "install", "-U", "--no-compile", *wheels, ROOT, *same, *WINDOWS_ONLY, folder=work)
    # Wine 8 lacks the DLL that gives wheels written in Rust their random bytes. This one forwards to the older call.
    (work / "prng.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    call("ld", "-m", "i386pep", "--shared", "-e", "0", "prng.def", "-o", home / "bcryptprimitives.dll", folder=work)
    call("wine", "winecfg", "-v", "win10", folder=work)
    return home / "python.exe"


def rows(run: Path) -> dict[str, list[tuple[object, ...]]]:
    tables = {name: pl.read_parquet(run / name / "*.parquet") for name in TABLES if (run / name).exists()}
    return {name: frame.sort(frame.columns).rows() for name, frame in tables.items()}


def main(work: Path) -> None:
    shutil.rmtree(games := work / "simlab-games", ignore_errors=True)
    games.mkdir(parents=True)
    systems = {"windows": ("wine", install(work), "-E"), "linux": (sys.executable,)}

    def simlab(system: str, line: str) -> None:
        call(*systems[system], "-m", "simlab", *line.split(), folder=games)

    simlab("windows", f"new {GAME}")
    (games / GAME / "Tiles.py").write_text("# Windows sorts this after game.py, and Linux before it.\n")
    (games / "first.py").write_text("def choose(decision):\n    return decision.moves[0]\n")
    simlab("windows", f"train {GAME} -n {TRAINING_GAMES} -j 2 -o bots.npz")
    for name, line in RUNS.items():
        for system in systems:
            simlab(system, f"run {line} -j 2 -o {system}-{name}")
        if not (found := rows(games / f"windows-{name}")) or found != rows(games / f"linux-{name}"):
            sys.exit(f"The rows differ: {line}")
        simlab("linux", f"run {line} --no-report -o windows-{name}")  # refused if a digest differs
        print(f"The same {sum(map(len, found.values())):,} rows: {line}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else sys.exit(__doc__)
