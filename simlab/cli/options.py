"""The options that commands share. Each means the same everywhere."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simlab.errors import BadInput

MAX_GAMES = 10**12 - 1

GameName = Annotated[str, Argument(metavar="GAME", help="A game that `simlab games` lists.")]
RunFolder = Annotated[Path, Argument(metavar="RUN", help="The folder of a stored run.")]
Players = Annotated[int | None, Option("--players", "-p", help="How many play. 1 is the solo game.")]
Games = Annotated[
    str,
    Option(
        "--games",
        "-n",
        metavar="COUNT",
        show_default=False,
        help="Games to play, in each arm of an experiment: 5000, 1e6, 1M.",
    ),
]
Seed = Annotated[int, Option("--seed", help="The same seed gives the same games.")]
Strategies = Annotated[
    list[str] | None,
    Option("--strategy", "-s", metavar="STRATEGY", help="NAME, NAME:KEY=VALUE,... or a file. Repeatable."),
]
Characters = Annotated[str, Option("--characters", metavar="A,B", help="Who plays; by default all, in turn.")]
FixedSeats = Annotated[bool, Option("--fixed-seats", help="The k-th strategy and the k-th character keep seat k.")]
Difficulty = Annotated[
    str | None, Option("--difficulty", metavar="LEVEL", help="A solo level, with any options: hard+OPTION.")
]
Configs = Annotated[
    list[Path] | None,
    Option("--config", "-c", help="A folder, TOML, CSV or run, laid over the shipped config. Repeatable."),
]
Sets = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one value. Repeatable.")]
Jobs = Annotated[int | None, Option("--jobs", "-j", help="Cores to use; by default all. No result depends on it.")]
Out = Annotated[Path | None, Option("--out", "-o", help="Where to store it; by default a new folder under reports/.")]
Label = Annotated[str, Option("--label", help="A name for it, in the folder and the report.")]
Tolerance = Annotated[float, Option("--tolerance", help="Points of win rate within which a difference counts as none.")]
Precision = Annotated[
    float | None, Option("--precision", help="Play until the headline intervals are this many points wide each way.")
]
NoReport = Annotated[bool, Option("--no-report", help="Write no report.html.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]

DEFAULT_TOLERANCE = 2.0


def count_of(text: str) -> int:
    cleaned = text.strip().lower().replace("_", "")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", cleaned):
        cleaned = cleaned.replace(",", "")
    parts = re.fullmatch(r"(\d{1,15}(?:\.\d{1,15})?(?:e\+?\d{1,2})?)([km]?)", cleaned)
    count = Decimal(parts[1]) * {"": 1, "k": 1000, "m": 1_000_000}[parts[2]] if parts else Decimal(0)
    if not 1 <= count <= MAX_GAMES or count != int(count):
        raise BadInput(f"--games {text} is not a whole number of games from 1 up. Write it like 5000, 50k, 1e6 or 1M.")
    return int(count)


def share_of(points: float, option: str = "--tolerance") -> float:
    if not 0 <= points <= 100:
        raise BadInput(f"{option} is in points of win rate, from 0 to 100, not {points}.")
    return points / 100


def listed(text: str | None) -> list[str]:
    return [item.strip() for item in (text or "").split(",") if item.strip()]
