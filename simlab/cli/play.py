"""simlab play"""

import getpass
import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from simlab.cli import options as o
from simlab.cli.interrupts import ready_to_ask
from simlab.errors import BadInput

FRESH_SEEDS = 1_000_000


def play(
    game: o.GameName,
    players: o.Players = None,
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", "-s", metavar="STRATEGY", help="Your rivals; skilled by default. Repeatable."),
    ] = None,
    seat: Annotated[int | None, Option("--seat", help="Your seat; by default 1.")] = None,
    characters: Annotated[
        str, Option("--characters", metavar="A,B", help="Yours first, then your rivals'. The rest are drawn.")
    ] = "",
    difficulty: o.Difficulty = None,
    seed: Annotated[int | None, Option("--seed", help="It decides the luck; by default a new one.")] = None,
    config: o.Configs = None,
    sets: o.Sets = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Where to save; by default under reports/.")] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
    log: Annotated[Path | None, Option(metavar="CSV", help="Append the result, as --playtests reads it.")] = None,
    player: Annotated[str, Option(metavar="NAME", help="Your name in the log; by default your login.")] = "",
) -> None:
    """Play a game yourself, against the bots or the solo opponent, with hints and undo."""
    from simlab.config.schema import checked_text
    from simlab.engine.setup import set_up
    from simlab.games import find_game
    from simlab.play import saves
    from simlab.play.advice import Adviser
    from simlab.play.dialogue import Dialogue
    from simlab.play.log import check_log
    from simlab.play.sitting import Sitting, plan_for
    from simlab.report.progress import shown_progress
    from simlab.runs.arguments import config_of
    from simlab.runs.workers import workers_for

    found, player = find_game(game), checked_text(player, "--player")
    if resume and (seed is not None or any((players, strategies, seat, characters, difficulty, config, sets))):
        raise BadInput("A saved game goes on as it began. Leave out the options that say what to play.")
    with workers_for(shown_progress(), None) as workers, workers.compiling(found.title):
        if resume:
            sitting, kept = saves.resume(resume)
            if sitting.setup.game.name != found.name:
                raise BadInput(f"{resume} is a game of {sitting.setup.game.name}, not of {found.name}.")
            path = saves.free_path(sitting.plan, save) if save and save != resume else resume
            keeping = replace(kept, path=path, player=player or kept.player, log=log or kept.log)
        else:
            setup = set_up(found, config_of(found, config or [], sets or []), players, difficulty)
            own, luck = 0 if seat is None else seat - 1, secrets.randbelow(FRESH_SEEDS) if seed is None else seed
            plan = plan_for(setup, own, strategies or [], o.listed(characters), luck)
            keeping = saves.Keeping(saves.free_path(plan, save), player or _login(), log)
            sitting = Sitting(plan, own)
        if keeping.log:
            check_log(keeping.log, sitting, keeping.player)
        dialogue = Dialogue(sitting, keeping, Adviser(sitting.plan), asked_for=bool(save or resume))
        sitting.table.advance(sitting.table.deal([]))  # so that all compiling is over before the first move
    ready_to_ask()
    dialogue.hold()


def _login() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "Me"
