"""simlab tournament"""

from typing import Annotated

from typer import Option

from simlab.cli import options as o


def tournament(
    game: o.GameName,
    strategies: o.Strategies = None,
    players: Annotated[int, Option("--players", "-p", help="How many play. Each pair shares the seats.")] = 2,
    games: o.Games = "2,400",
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
    """Rank strategies by playing every pair."""
    from simlab.cli.output import publish
    from simlab.cli.progress import workers_for
    from simlab.experiments.tournament import play_tournament

    plan, share = (
        o.plan_of(game, config, sets, players, None, strategies, games, seed, characters, False, label),
        o.share_of(tolerance),
    )
    with workers_for(jobs) as workers:
        result = play_tournament(plan, out, workers, share)
    publish(result, no_report, as_json)
