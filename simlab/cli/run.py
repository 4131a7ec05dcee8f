"""simlab run"""

from dataclasses import replace
from functools import partial

from simlab.amounts import USUAL_GAMES
from simlab.cli import options as o
from simlab.cli.request import Request, plays


@plays(USUAL_GAMES)
def run(request: Request, precision: o.Precision = None, audience: o.Audience = "designer") -> None:
    """Play a game many times, store the games, and report on its balance."""
    from simlab.experiments.balance import study_balance

    width = request.precision(precision)
    replace(request, audience=audience).answer(partial(study_balance, request.plan(), width, request.out))
