"""Play each other reading of a game's rulings on the seeds of a base run."""

from collections.abc import Mapping, Sequence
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


def sift_readings(
    arms: Arms, plan: Plan, readings: Sequence[Reading], tolerance: float
) -> tuple[dict[Reading, Plan], list[Finding]]:
    """A plan for each reading that changes some game, and a finding for each that the config allows but is idle.

    Bots that had learnt a reading might play otherwise just for seeing it set, so these have not.
    """
    plans = {}
    for reading in readings:
        with suppress(BadInput):
            plans[reading] = with_values(plan, {reading.key: reading.value}, "another reading")
    games = min(plan.games, TRIAL_DEALS * plan.deals.games_per_deal)
    trials = {key: replace(each, games=games) for key, each in plans.items()}
    base, runs = arms.play_all({"": replace(plan, games=games)} if plans else {}, trials, screening=True)
    idle = [key for key, run in runs.items() if rulings.changes_no_game(base[""], run)]
    found = [rulings.effect(key, base[""], runs[key], tolerance, len(runs)) for key in idle]
    return {key: each for key, each in plans.items() if key not in idle}, found


def weigh_readings(base: StoredRun, runs: Mapping[Reading, StoredRun], tolerance: float) -> list[Finding]:
    """The largest effect first. One training must have served them all, or its own gain would count as theirs."""
    found = [rulings.effect(reading, base, run, tolerance, len(runs)) for reading, run in runs.items()]
    return sorted(found, key=lambda each: (each["idle"], -abs(each.estimate)))
