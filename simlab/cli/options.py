"""The options that commands share. Each means the same everywhere."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from simlab.cli import completion

GameName = Annotated[
    str,
    Argument(
        metavar="GAME",
        help="A game that `simlab games` lists, or the folder of your own.",
        autocompletion=completion.games,
    ),
]
RunFolder = Annotated[
    Path,
    Argument(metavar="RUN", help="A stored run: its folder, its label, or `last`.", autocompletion=completion.runs),
]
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
    Option(
        "--strategy",
        "-s",
        metavar="STRATEGY",
        help="NAME[:KEY=VALUE,...] or a file; skilled by default, greedy for a quick look. Repeatable.",
    ),
]
Characters = Annotated[str, Option("--characters", metavar="A,B", help="Who plays; by default all, in turn.")]
FixedSeats = Annotated[bool, Option("--fixed-seats", help="The k-th strategy and the k-th character keep seat k.")]
Difficulty = Annotated[
    str | None, Option("--difficulty", metavar="LEVEL", help="A solo level, with any options: hard+OPTION.")
]
Configs = Annotated[
    list[Path] | None,
    Option("--config", "-c", help="A folder, workbook, TOML, CSV or run, laid over the shipped config. Repeatable."),
]
Sets = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one value. Repeatable.")]
Jobs = Annotated[int | None, Option("--jobs", "-j", help="Cores to use; by default all. No result depends on it.")]
Out = Annotated[Path | None, Option("--out", "-o", help="Where to store it; by default a new folder under reports/.")]
Label = Annotated[str, Option("--label", help="A name for it, which then stands for its folder.")]
Tolerance = Annotated[float, Option("--tolerance", help="Points of win rate within which a difference counts as none.")]
Precision = Annotated[
    float | None, Option("--precision", help="Play until the headline intervals are this many points wide each way.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster; `local` starts one here.")
]
Debug = Annotated[bool, Option("--debug", help="Run the game's rules uncompiled, for breakpoints.")]
Formats = Annotated[
    list[str] | None,
    Option(
        "--format", metavar="KIND", help="Also write md, pdf, csv or xlsx, or the charts as png or svg. Repeatable."
    ),
]
Audience = Annotated[
    Literal["designer", "publisher"],
    Option(
        "--audience", case_sensitive=False, help="For a publisher the report is two pages, with no commands or keys."
    ),
]
NoTrain = Annotated[
    bool, Option("--no-train", help="Play the bots as they are on a changed config. Verdicts then read undecided.")
]
NoReport = Annotated[bool, Option("--no-report", help="Write no report.html.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]


def listed(text: str | None) -> list[str]:
    return [item.strip() for item in (text or "").split(",") if item.strip()]
