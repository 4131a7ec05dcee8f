"""simlab dice"""

from simlab.cli import options as o


def dice(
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
    """Show the exact odds of the dice, beside how often each face is rolled, taken and used."""
    from simlab.cli.output import publish, say_not_applicable
    from simlab.cli.progress import workers_for
    from simlab.experiments.dice import study_dice

    plan = o.plan_of(game, config, sets, players, difficulty, strategies, games, seed, characters, fixed_seats, label)
    share = o.share_of(tolerance)
    if not plan.setup.game.dice:
        say_not_applicable("dice", plan.setup.game.name, f"{plan.setup.game.title} has no dice.", as_json)
        return
    with workers_for(jobs) as workers:
        result = study_dice(plan, out, workers, share)
    publish(result, no_report, as_json)
