"""simlab difficulty"""

from typing import Annotated

from typer import Option

from simlab.cli import options as o


def difficulty(
    game: o.GameName,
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
    players: Annotated[int, Option("--players", "-p", hidden=True)] = 1,
    games: o.Games = "4,000",
    seed: o.Seed = 0,
    characters: o.Characters = "",
    config: o.Configs = None,
    sets: o.Sets = None,
    tolerance: o.Tolerance = o.DEFAULT_TOLERANCE,
    jobs: o.Jobs = None,
    out: o.Out = None,
    label: o.Label = "",
    no_report: o.NoReport = False,
    as_json: o.Json = False,
) -> None:
    """Show how often the solo game is won, by level and player skill."""
    from simlab.cli.output import publish, say_not_applicable
    from simlab.cli.progress import workers_for
    from simlab.errors import BadInput
    from simlab.experiments.difficulty import study_difficulty
    from simlab.games import find_game

    found, share = find_game(game), o.share_of(tolerance)
    if not found.solo_bot:
        say_not_applicable("difficulty", found.name, f"{found.title} has no solo mode.", as_json)
        return
    if players != 1:
        raise BadInput(f"Difficulty is about the solo game, not {players} players. Leave out --players.")
    plan = o.plan_of(game, config, sets, 1, None, None, games, seed, characters, False, label)
    with workers_for(jobs) as workers:
        result = study_difficulty(plan, o.listed(levels), ladder or [], out, workers, share)
    publish(result, no_report, as_json)
