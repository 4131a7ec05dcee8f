"""Puts the commands together, and turns errors into messages and exit codes."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from simlab import __version__, notices
from simlab.cli import bench, changing, check, init, measuring, new, play, runs, show, stored, train
from simlab.cli.guide import Grouped, example_of
from simlab.cli.interrupts import INTERRUPTED, sure_to_stop
from simlab.errors import BadInput, Failure, trouble
from simlab.paths import expanded

FAILED, BAD_INPUT = 1, 2
NEW_OBJECTS = 200_000
"""Between looks for garbage. The libraries make half a million that last, and Python's 700 would sift them often."""
COMMANDS = (
    measuring.run,
    play.play,
    stored.report,
    runs.runs,
    measuring.study,
    stored.replay,
    measuring.dice,
    measuring.difficulty,
    changing.explain,
    changing.compare,
    changing.sweep,
    changing.impact,
    changing.tune,
    changing.sensitivity,
    measuring.challenge,
    measuring.tournament,
    train.train,
    show.games,
    new.new,
    show.show,
    init.init,
    check.check,
    bench.bench,
)


def _at_home(command: Callable[..., None]) -> Callable[..., None]:
    """Expands `~` in every option that is a path."""

    @wraps(command)
    def with_paths(**given: Any) -> None:
        command(**{name: expanded(each) if isinstance(each, Path) else each for name, each in given.items()})

    return with_paths


app = typer.Typer(cls=Grouped, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in COMMANDS:
    app.command(epilog=f"\b\nExample: {example_of(command.__name__)}")(_at_home(command))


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
    gc.set_threshold(NEW_OBJECTS)
    atexit.register(gc.freeze)  # the system frees them sooner
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        # A debugger has its own use for Ctrl-C.
        with notices.shown(), nullcontext() if "--debug" in sys.argv else sure_to_stop():
            try:
                app(prog_name="simlab")
            finally:
                _flush_output()
    except (BadInput, Failure) as error:
        _exit(BAD_INPUT if isinstance(error, BadInput) else FAILED, str(error))
    except BrokenPipeError:  # as after `| head`
        sys.exit(FAILED)
    except OSError as error:
        _exit(FAILED, f"Cannot use {error.filename or 'the output'}: {trouble(error)}. Stored games are safe.")
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end + 10]
        _exit(BAD_INPUT, f"A name or a path has a byte that is not UTF-8, in {near!r}. Rename it.")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _flush_output() -> None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print that failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _exit(code: int, message: str) -> NoReturn:
    with suppress(OSError):
        print(f"Error: {notices.escaped(message)}", file=sys.stderr)
    sys.exit(code)
