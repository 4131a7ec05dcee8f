"""simlab run"""

from simlab.cli import options as o


def run(
    game: o.GameName,
    players: o.Players = None,
    games: o.Games = "10,000",
    seed: o.Seed = 0,
    strategies: o.Strategies = None,
    characters: o.Characters = "",
    fixed_seats: o.FixedSeats = False,
    difficulty: o.Difficulty = None,
    config: o.Configs = None,
    sets: o.Sets = None,
    tolerance: o.Tolerance = o.DEFAULT_TOLERANCE,
    jobs: o.Jobs = None,
    out: o.Out = None,
    label: o.Label = "",
    no_report: o.NoReport = False,
    as_json: o.Json = False,
) -> None:
    """Play a game many times, store the games, and report on its balance."""
    from simlab.analysis.result import analyse
    from simlab.cli.output import publish
    from simlab.cli.progress import workers_for
    from simlab.runs.execute import execute
    from simlab.runs.plan import default_folder, digest_of

    plan = o.plan_of(game, config, sets, players, difficulty, strategies, games, seed, characters, fixed_seats, label)
    share = o.share_of(tolerance)
    with workers_for(jobs) as workers:
        stored = execute(plan, out or default_folder(plan.setup.game, "", label, digest_of(plan.settings)), workers)
    publish(analyse(stored, share), no_report, as_json)
