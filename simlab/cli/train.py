"""simlab train"""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from simlab.amounts import count_of
from simlab.cli import options as o
from simlab.errors import BadInput


def train(
    game: o.GameName,
    players: Annotated[
        int | None, Option("--players", "-p", help="Fit to this count; by default to all but solo.")
    ] = None,
    games: Annotated[
        str | None,
        Option(
            "--games",
            "-n",
            metavar="COUNT",
            help="Games of self-play; by default about five minutes' worth on two cores.",
        ),
    ] = None,
    seed: o.Seed = 0,
    start: Annotated[
        str, Option("--strategy", "-s", help="The weights to start from: greedy, a style or a file.")
    ] = "greedy",
    difficulty: o.Difficulty = None,
    config: o.Configs = None,
    sets: o.Sets = None,
    jobs: o.Jobs = None,
    out: Annotated[
        Path | None, Option("--out", "-o", help="The .toml file to write; by default under reports/.")
    ] = None,
    label: o.Label = "",
    debug: o.Debug = False,
    as_json: o.Json = False,
) -> None:
    """Fit greedy's weights to a config by self-play. The file that it writes is a strategy for -s."""
    from simlab.analysis.findings import TOLERANCE
    from simlab.engine.weights import weights_text
    from simlab.experiments.train import check_target, gain, setups_to_fit, starting_weights, trained
    from simlab.games import find_game
    from simlab.report.progress import workers_for
    from simlab.runs.parts import write_whole
    from simlab.runs.plan import default_folder, digest_of, make_plan

    found, count = find_game(game, debug), count_of(games) if games else None
    setups = setups_to_fit(found, found.config(config or [], sets or []), players, difficulty)
    old, settings = starting_weights(start, setups[0]), make_plan(setups[0], [start], seed=seed).settings
    path = out or Path(f"{default_folder(found, 'weights', label, digest_of([settings, players, count]))}.toml")
    check_target(path)
    with workers_for(jobs, debug=debug) as workers:
        new = trained(setups, old, count, seed, workers)
        try:
            write_whole({path: weights_text(new).encode()})
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}. Give another --out.") from None
        findings = [gain(setup, old, new, seed, workers, TOLERANCE) for setup in setups]
    if as_json:
        print(
            json.dumps(
                {
                    "command": "train",
                    "game": found.name,
                    "path": str(path),
                    "findings": [each.as_dict() for each in findings],
                }
            )
        )
        return
    print(f"Fitted on {new.fitted['games']:,} games. On fresh seeds, against {start}:")
    for each in findings:
        points = f"{each.estimate * 100:+.1f} points of win rate ({each.low * 100:+.1f} to {each.high * 100:+.1f})"
        print(f"  {each['players']} player{'s' * (each['players'] > 1)}: {points}")
    print(f"Play with it: -s {path}")
