"""The commands that measure a game as it is: run, study, difficulty, dice, challenge and tournament."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from simlab.amounts import USUAL_GAMES
from simlab.cli import options as o
from simlab.cli.request import Request, plays
from simlab.errors import BadInput

MAX_TITLE, MAX_NOTES = 200, 10_000


@plays(USUAL_GAMES)
def run(request: Request, precision: o.Precision = None, audience: o.Audience = "designer") -> None:
    """Play a game many times, store the games, and report on its balance."""
    from simlab.experiments.balance import study_balance

    width = request.precision(precision)
    replace(request, audience=audience).answer(partial(study_balance, request.plan(), width, request.out))


@plays("about ten minutes' worth on two cores", without=("strategies", "fixed_seats", "difficulty"))
def study(
    request: Request,
    tiers: Annotated[
        list[str] | None,
        Option("--strategy", "-s", metavar="STRATEGY", help="Your own tiers of skill, weakest first. Repeatable."),
    ] = None,
    title: Annotated[str, Option("--title", help="A title for the cover.")] = "",
    notes: Annotated[str, Option("--notes", help="Your own words for the cover.")] = "",
    audience: o.Audience = "designer",
) -> None:
    """Study every player count, the solo game and several tiers of skill, in one report. -p keeps to one count."""
    from simlab.config.schema import checked_text
    from simlab.experiments import study

    plan = replace(request, games=request.games or "1", strategies=["random"]).plan()
    counts = [request.players] if request.players else list(plan.setup.game.players)
    checked_text(notes.replace("\r\n", "\n"), "--notes", MAX_NOTES)
    cover = {"title": checked_text(title, "--title", MAX_TITLE), "notes": notes}
    request = replace(request, audience=audience)
    request.answer(partial(study.study, plan, counts, request.skills(tiers), bool(request.games), cover, request.out))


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


@plays("10,000")
def dice(request: Request) -> None:
    """Show what each face is worth, when it is drafted and what it is used for, beside the exact odds."""
    from simlab.experiments.dice import study_dice

    plan = request.plan()
    if plan.setup.game.dice:
        request.answer(partial(study_dice, plan, request.out))
    else:
        own = " To have yours reported on, roll them as a kit.Pool." * bool(plan.setup.game.folder)
        request.decline("dice", f"{plan.setup.game.title} {'declares' if own else 'has'} no dice.{own}")


@plays("6,000", without=("characters", "fixed_seats", "debug"))
def challenge(
    request: Request,
    effort: Annotated[float, Option(help="How long the challengers train, as a multiple of the usual.")] = 1.0,
) -> None:
    """Train challengers to beat a table of the default bot, or of -s, and say what they find."""
    from simlab.experiments.challenge import challenge

    request.answer(partial(challenge, request.plan(), effort, request.out))


@plays("2,400", without=("difficulty", "fixed_seats"))
def tournament(request: Request) -> None:
    """Rank strategies by playing every pair, at the smallest table of rivals unless -p says more."""
    from simlab.experiments.tournament import play_tournament
    from simlab.games import find_game

    fewest = next((count for count in find_game(request.game).players if count > 1), 1)
    plan = replace(request, players=request.players or fewest).plan()
    request.answer(partial(play_tournament, plan, not request.games, request.out))
