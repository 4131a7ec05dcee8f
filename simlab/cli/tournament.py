"""simlab tournament"""

from dataclasses import replace
from functools import partial

from simlab.cli.request import Request, plays


@plays("2,400", without=("difficulty", "fixed_seats"))
def tournament(request: Request) -> None:
    """Rank strategies by playing every pair, with two players unless -p says more."""
    from simlab.experiments.tournament import play_tournament

    request.answer(
        partial(play_tournament, replace(request, players=request.players or 2).plan(), not request.games, request.out)
    )
