"""simlab impact"""

from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli.request import Request, plays


@plays("2,400")
def impact(
    request: Request,
    cards: Annotated[str, Option("--cards", metavar="A,B", help="Cards or kinds of card; by default all.")] = "",
    pairs: Annotated[
        int, Option(min=0, max=100, help="How many of the likeliest pairs of cards to put to the test.")
    ] = 4,
) -> None:
    """Measure what each card causes, by barring one player from it or granting it."""
    from simlab.experiments.impact import study_impact

    plan = request.plan()
    if plan.setup.game.cards(plan.setup.config):
        request.answer(partial(study_impact, plan, cards, pairs, request.out))
    else:
        request.decline("impact", f"{plan.setup.game.title} has no cards.")
