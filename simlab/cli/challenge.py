"""simlab challenge"""

from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli.request import Request, plays


@plays("6,000", without=("characters", "fixed_seats", "debug"))
def challenge(
    request: Request,
    effort: Annotated[float, Option(help="How long the challengers train, as a multiple of the usual.")] = 1.0,
) -> None:
    """Train challengers to beat a table of the default bot, or of -s, and say what they find."""
    from simlab.experiments.challenge import challenge

    request.answer(partial(challenge, request.plan(), effort, request.out))
