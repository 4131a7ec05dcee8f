"""simlab replay"""

from typing import Annotated

from typer import Argument

from simlab.cli import options as o


def replay(
    run: o.RunFolder,
    game_id: Annotated[int, Argument(help="The game's id in the run, from 0.")],
    debug: o.Debug = False,
    as_json: o.Json = False,
) -> None:
    """Tell one game of a stored run, move by move.

    This executes the rules and the strategy files that the run names or keeps, so replay only runs that you trust.
    """
    from simlab.cli.output import print_json
    from simlab.report.progress import shown_progress
    from simlab.runs.catalogue import run_folder
    from simlab.runs.replay import replay_game
    from simlab.runs.stored import open_run
    from simlab.runs.workers import workers_for

    with workers_for(shown_progress(), 1, debug=debug) as workers:
        lines = replay_game(open_run(run_folder(run)), game_id, workers, debug)
    if as_json:
        print_json({"command": "replay", "game_id": game_id, "lines": lines, "findings": []})
    else:
        print("\n".join(lines))
