"""simlab run"""

from functools import partial

from simlab.cli import options as o
from simlab.cli.request import Request, plays


@plays("10,000")
def run(request: Request, precision: o.Precision = None) -> None:
    """Play a game many times, store the games, and report on its balance."""
    from simlab.experiments.balance import study_balance

    request.answer(partial(study_balance, request.plan(), request.precision(precision), request.out))
