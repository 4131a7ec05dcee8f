"""Remakes this folder's reports and the README's three charts: `python reports/samples/make.py`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
MAIN_JOB = "rome-and-roll"
CHARTS = {
    "characters": ("run", "01-*-1.png"),
    "dice": ("dice", "01-*-1.png"),
    "difficulty": ("difficulty", "01-*-1.png"),
}


def simlab(*words: str) -> dict:
    done = subprocess.run([sys.executable, "-m", "simlab", *words, "--json"], stdout=subprocess.PIPE, check=True)
    return dict(json.loads(done.stdout))


for game in simlab("games")["games"]:
    shutil.copy(simlab("run", game["name"])["report"], HERE / f"{game['name']}.html")
for name, (command, pattern) in CHARTS.items():
    (chart,) = Path(simlab(command, MAIN_JOB, "--format", "png")["path"], "charts").glob(pattern)
    shutil.copy(chart, HERE / f"{name}.png")
