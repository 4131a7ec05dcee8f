"""The commands that try changes to a game: explain, impact, tune, compare, sweep and sensitivity."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simlab.amounts import count_of
from simlab.cli import options as o
from simlab.cli.request import Request, plays
from simlab.errors import BadInput


@plays("2,400")
def explain(
    request: Request,
    subject: Annotated[str, Argument(metavar="SUBJECT", help="seat.1, character.NAME, card.NAME or difficulty.LEVEL.")],
) -> None:
    """Say why a seat, a character, a card or a solo level does as it does, and which values move it."""
    from simlab.experiments.explain import explain, subject_of

    found, plan = subject_of(subject, request.plan())
    request.answer(partial(explain, plan, found, request.out))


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


@plays("10,000")
def compare(
    request: Request,
    other: Annotated[
        Path | None, Argument(metavar="[RUN_B]", help="With a stored run in place of GAME, the run to set beside it.")
    ] = None,
    variants: Annotated[
        list[str] | None,
        Option("--variant", metavar="[NAME:]V", help="A config, a run or KEY=VALUE, laid over the base. Repeatable."),
    ] = None,
    retrain: Annotated[
        bool, Option("--retrain", help="Train the bots on for all the arms several times over, and not once.")
    ] = False,
    retrain_seeds: Annotated[int, Option(help="How many times.")] = 4,
    retrain_games: Annotated[str, Option(metavar="COUNT", help="Games of self-play each time.")] = "30,000",
    precision: o.Precision = None,
) -> None:
    """Measure what a change does, on the same seeds; or set two stored runs side by side."""
    from simlab.experiments.compare import Retraining, compare_runs, compare_variants
    from simlab.runs.catalogue import run_folder
    from simlab.runs.stored import open_run

    if other is None:
        retraining = Retraining(retrain_seeds, count_of(retrain_games)) if retrain else None
        request.answer(
            partial(
                compare_variants, request.plan(), variants or [], retraining, request.precision(precision), request.out
            )
        )
    elif variants or retrain or precision or request.shapes_play:
        raise BadInput("Two stored runs are compared as they are. Leave out the options that say what to play.")
    else:
        base, changed = (open_run(run_folder(name)) for name in (request.game, other))
        request.answer(lambda _, tolerance: compare_runs(base, changed, request.out, tolerance))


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
