"""simlab explain"""

from functools import partial
from typing import Annotated

from typer import Argument

from simlab.cli.request import Request, plays


@plays("2,400")
def explain(
    request: Request,
    subject: Annotated[str, Argument(metavar="SUBJECT", help="seat.1, character.NAME, card.NAME or difficulty.LEVEL.")],
) -> None:
    """Say why a seat, a character, a card or a solo level does as it does, and which values move it."""
    from simlab.experiments.explain import explain, subject_of

    found, plan = subject_of(subject, request.plan())
    request.answer(partial(explain, plan, found, request.out))
