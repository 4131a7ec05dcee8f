"""Play each other reading of a game's rulings on the seeds of a base run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from simlab.analysis import rulings
from simlab.analysis.findings import Finding
from simlab.config.rulings import Reading
from simlab.errors import BadInput
from simlab.experiments.arms import Arms
from simlab.experiments.variants import with_values
from simlab.runs.plan import Plan
from simlab.runs.stored import StoredRun

TRIAL_DEALS = 600
"""A reading that changes none of so many deals, as one for another mode does, is played no further."""


def plans_of(plan: Plan, readings: Sequence[Reading]) -> dict[Reading, Plan]:
    plans = {}
    for reading in readings:
        with suppress(BadInput):
            plans[reading] = with_values(plan, {reading.key: reading.value}, "another reading")
    return plans


def try_readings(
    arms: Arms, plan: Plan, base: StoredRun, readings: Sequence[Reading], tolerance: float
) -> tuple[list[Finding], list[StoredRun]]:
    """A finding and a run for each reading that the config allows, the largest effect first."""
    plans = plans_of(plan, readings)
    trial = min(plan.games, TRIAL_DEALS * plan.deals.games_per_deal)
    runs = arms.play({reading: replace(each, games=trial) for reading, each in plans.items()})
    runs |= arms.play({key: each for key, each in plans.items() if not rulings.changes_no_game(base, runs[key])})
    found = [rulings.effect(reading, base, run, tolerance, len(runs)) for reading, run in runs.items()]
    return sorted(found, key=lambda each: (each["idle"], -abs(each.estimate))), list(runs.values())
