"""simlab sensitivity"""

from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli.request import Request, plays


@plays("600")
def sensitivity(
    request: Request, scenarios: Annotated[int, Option(max=10_000, help="How many perturbed configs to play.")] = 150
) -> None:
    """Find which findings survive other plausible stand-in values and other readings of the rules."""
    from simlab.config.rulings import other_readings
    from simlab.experiments.sensitivity import movable, study_sensitivity

    plan = request.plan()
    if movable(plan.setup.base) or other_readings(plan.setup.base):
        request.answer(partial(study_sensitivity, plan, scenarios, request.out))
    else:
        request.decline(
            "sensitivity", f"This config of {plan.setup.game.title} has no stand-in numbers and no rulings."
        )
