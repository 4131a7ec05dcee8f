"""simlab run"""

from simlab.amounts import USUAL_GAMES
from simlab.cli import options as o
from simlab.cli.request import Request, plays


@plays(USUAL_GAMES)
def run(request: Request, precision: o.Precision = None) -> None:
    """Play a game many times, store the games, and report on its balance."""
    from simlab import api

    played = api.run(
        **request.arguments,
        games=request.games or None,
        tolerance=request.tolerance,
        precision=precision,
        jobs=request.jobs,
        scheduler=request.scheduler,
        out=request.out,
        progress=True,
    )
    request.publish(played._result)
