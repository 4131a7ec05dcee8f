"""simlab difficulty"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from simlab.cli import options as o
from simlab.cli.request import Request, plays
from simlab.errors import BadInput


@plays("4,000", without=("difficulty", "strategies", "fixed_seats"))
def difficulty(
    request: Request,
    levels: Annotated[
        str | None,
        Option(
            "--difficulty",
            metavar="A,B+OPTION",
            help="The curves to draw; by default every level, and each option tried once.",
        ),
    ] = None,
    ladder: Annotated[
        list[str] | None,
        Option("--strategy", "-s", metavar="STRATEGY", help="Your own ladder of skill, weakest first. Repeatable."),
    ] = None,
    playtests: Annotated[
        Path | None,
        Option(metavar="FILE", help="Real games, to place each person: player, character, level, score, bot_score."),
    ] = None,
    cards: Annotated[
        bool, Option("--cards", help="Also play without each kind of the opponent's cards: one more run for each.")
    ] = False,
    precision: o.Precision = None,
) -> None:
    """Show how often the solo or co-operative game is won, by level and player skill."""
    from simlab.engine.setup import against_the_game
    from simlab.experiments.difficulty import study_difficulty
    from simlab.games import find_game

    game = find_game(request.game)
    if not game.solo_bot:
        request.decline("difficulty", f"{game.title} has no solo mode.")
        return
    players = against_the_game(game, request.players)
    if request.players not in (None, players):
        raise BadInput(f"Difficulty is about the solo game, not {request.players} players. Leave out --players.")
    plan = replace(request, players=players, strategies=["random"]).plan()
    request.answer(
        partial(
            study_difficulty,
            plan,
            o.listed(levels),
            request.skills(ladder),
            playtests,
            cards,
            request.precision(precision),
            request.out,
        )
    )
