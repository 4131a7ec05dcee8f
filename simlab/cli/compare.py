"""simlab compare"""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simlab.amounts import count_of
from simlab.cli import options as o
from simlab.cli.request import Request, plays
from simlab.errors import BadInput


@plays("10,000")
def compare(
    request: Request,
    other: Annotated[
        Path | None, Argument(metavar="[RUN_B]", help="With a stored run in place of GAME, the run to set beside it.")
    ] = None,
    variants: Annotated[
        list[str] | None,
        Option("--variant", metavar="[NAME:]V", help="A config, a run or KEY=VALUE, laid over the base. Repeatable."),
    ] = None,
    retrain: Annotated[
        bool, Option("--retrain", help="Train the bots on for all the arms several times over, and not once.")
    ] = False,
    retrain_seeds: Annotated[int, Option(help="How many times.")] = 4,
    retrain_games: Annotated[str, Option(metavar="COUNT", help="Games of self-play each time.")] = "30,000",
    precision: o.Precision = None,
) -> None:
    """Measure what a change does, on the same seeds; or set two stored runs side by side."""
    from simlab.experiments.compare import Retraining, compare_runs, compare_variants
    from simlab.runs.catalogue import run_folder
    from simlab.runs.stored import open_run

    if other is None:
        retraining = Retraining(retrain_seeds, count_of(retrain_games)) if retrain else None
        request.answer(
            partial(
                compare_variants, request.plan(), variants or [], retraining, request.precision(precision), request.out
            )
        )
    elif variants or retrain or precision or request.shapes_play:
        raise BadInput("Two stored runs are compared as they are. Leave out the options that say what to play.")
    else:
        base, changed = (open_run(run_folder(name)) for name in (request.game, other))
        request.answer(lambda _, tolerance: compare_runs(base, changed, request.out, tolerance))
