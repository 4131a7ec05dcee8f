"""simlab bench"""

import platform
import sys
from typing import Annotated

from typer import Argument, Option

from simlab.cli import options as o
from simlab.errors import BadInput


def bench(
    games: Annotated[list[str] | None, Argument(metavar="[GAME]...", help="By default every game.")] = None,
    strategies: o.Strategies = None,
    players: o.Players = None,
    seconds: Annotated[float, Option(help="How long to time each strategy.")] = 2.0,
    jobs: o.Jobs = None,
    as_json: o.Json = False,
) -> None:
    """Time each game on this machine: games and decisions a second, scaling, compiling and memory."""
    from simlab.cli.output import print_json
    from simlab.experiments import bench
    from simlab.games import game_names
    from simlab.report.sections.bench import tables
    from simlab.report.terminal import print_table
    from simlab.runs.workers import Workers

    if not 0.01 <= seconds <= 3600:
        raise BadInput(f"--seconds must be from 0.01 to 3600, not {seconds}.")
    cores, specs, findings = (Workers() if jobs is None else Workers(jobs)).jobs, strategies or bench.STRATEGIES, []
    checked = {game: [bench.plan_for(game, spec, players) for spec in specs] for game in games or game_names()}
    for game, plans in checked.items():
        print(f"Timing {plans[0].setup.game.title}, which takes up to a minute or two.", file=sys.stderr, flush=True)
        findings += bench.bench(game, specs, players, seconds, cores)
    if as_json:
        machine = {"system": platform.platform(), "python": platform.python_version(), "cores": cores}
        print_json({"command": "bench", "machine": machine, "findings": [each.as_dict() for each in findings]})
    else:
        for table in tables(findings):
            print_table(table)
