"""simlab tournament"""

from dataclasses import replace
from functools import partial

from simlab.cli.request import Request, plays


@plays("2,400", without=("difficulty", "fixed_seats"))
def tournament(request: Request) -> None:
    """Rank strategies by playing every pair, at the smallest table of rivals unless -p says more."""
    from simlab.experiments.tournament import play_tournament
    from simlab.games import find_game

    fewest = next((count for count in find_game(request.game).players if count > 1), 1)
    plan = replace(request, players=request.players or fewest).plan()
    request.answer(partial(play_tournament, plan, not request.games, request.out))
