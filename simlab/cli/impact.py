"""simlab impact"""

from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli.request import Request, plays


@plays("2,400")
def impact(
    request: Request,
    cards: Annotated[str, Option("--cards", metavar="A,B", help="Cards or kinds of card; by default all.")] = "",
) -> None:
    """Measure what each card causes, by barring one player from it or granting it."""
    from simlab.experiments.impact import study_impact

    plan = request.plan()
    if plan.setup.game.cards(plan.setup.config):
        request.answer(partial(study_impact, plan, cards, request.out))
    else:
        request.decline("impact", f"{plan.setup.game.title} has no cards.")
