"""simlab dice"""

from functools import partial

from simlab.cli.request import Request, plays


@plays("10,000")
def dice(request: Request) -> None:
    """Show what each face is worth, when it is drafted and what it is used for, beside the exact odds."""
    from simlab.experiments.dice import study_dice

    plan = request.plan()
    if plan.setup.game.dice:
        request.answer(partial(study_dice, plan, request.out))
    else:
        own = " To have yours reported on, roll them as a kit.Pool." * bool(plan.setup.game.folder)
        request.decline("dice", f"{plan.setup.game.title} {'declares' if own else 'has'} no dice.{own}")
