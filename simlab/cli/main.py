"""Puts the commands together, and turns errors into messages and exit codes."""

import io
import sys
from typing import Annotated

import typer

from simlab import __version__
from simlab.cli import (
    bench,
    check,
    compare,
    dice,
    difficulty,
    games,
    impact,
    init,
    new,
    replay,
    report,
    run,
    sensitivity,
    show,
    study,
    sweep,
    tournament,
    train,
    tune,
)
from simlab.errors import BadInput, Failure

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
COMMANDS = (
    run.run,
    report.report,
    study.study,
    replay.replay,
    dice.dice,
    difficulty.difficulty,
    compare.compare,
    sweep.sweep,
    impact.impact,
    tune.tune,
    sensitivity.sensitivity,
    tournament.tournament,
    train.train,
    games.games,
    new.new,
    show.show,
    init.init,
    check.check,
    bench.bench,
)

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in COMMANDS:
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"simlab {__version__}")
        raise typer.Exit


@app.callback()
def simlab(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Play a board game millions of times to learn whether it is balanced."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="simlab")
    except (BadInput, Failure) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT if isinstance(error, BadInput) else FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
