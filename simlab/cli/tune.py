"""simlab tune"""

from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli.request import Request, plays


@plays("4,800")
def tune(
    request: Request,
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary", metavar="KEY=LOW..HIGH", help="A number that may change; by default it finds them. Repeatable."
        ),
    ] = None,
    targets: Annotated[
        list[str] | None,
        Option(
            "--target",
            metavar="TARGET",
            help=(
                "characters, seats, seat.1=0.5, character.NAME=0.3 or "
                "difficulty.LEVEL=0.4, at the skill of -s. Repeatable."
            ),
        ),
    ] = None,
    trials: Annotated[int, Option(max=10_000, help="The most configs to try.")] = 30,
) -> None:
    """Search for the smallest change that meets targets, and confirm it on fresh seeds."""
    from simlab.experiments.tune import tune

    request.answer(partial(tune, request.plan(), vary or [], targets or [], trials, request.out))
