"""simlab sweep"""

from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli.request import Request, plays


@plays("5,000")
def sweep(
    request: Request,
    vary: Annotated[
        list[str] | None,
        Option("--vary", metavar="KEY=VALUES", help="As 1,2,3 or 1..8. `players` is a key. Give one or two."),
    ] = None,
) -> None:
    """Draw win rates against the values of a key, or a heat map against two."""
    from simlab.experiments.sweep import sweep

    request.answer(partial(sweep, request.plan(), vary or [], request.out))
