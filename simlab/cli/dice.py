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
    from simlab.engine.setup import set_up
    from simlab.experiments.dice import study_dice
    from simlab.games import find_game
    from simlab.runs.plan import make_plan

    found, share = find_game(game), o.share_of(tolerance)
    setup = set_up(found, found.config(config or [], sets or []), players, difficulty)
    plan = make_plan(setup, strategies or [], o.count_of(games), seed, o.listed(characters), fixed_seats, label)
    if not found.dice:
        say_not_applicable("dice", found.name, f"{found.title} has no dice.", as_json)
        return
    with workers_for(jobs) as workers:
        result = study_dice(plan, out, workers, share)
    publish(result, no_report, as_json)
