"""Replay a game under many plausible versions of its stand-in values."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from simlab.analysis import sweeps
from simlab.analysis.result import Result
from simlab.config.config import Config
from simlab.errors import BadInput
from simlab.experiments.arms import experiment
from simlab.experiments.variants import with_values
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.workers import Workers

STEP = 0.2
"""A number moves up or down by this share of itself, and by at least one."""
MOVED = 0.4
"""The share of the stand-ins that move in one scenario."""
BASE_GAMES = 8
"""The unperturbed config plays this many times the games of a scenario."""
FEWEST_SCENARIOS = 10
_AMOUNT = re.compile(r"\d+(?= [a-zA-Z])")


def movable(config: Config) -> dict[str, Any]:
    """The stand-ins that have a size: numbers, lists of numbers, and effects with an amount."""
    return {
        key: value
        for key, value, field in config.entries()
        if field and key in config.stand_ins and _stepped(value, 1) != value
    }


def study_sensitivity(plan: Plan, scenarios: int, out: Path | None, workers: Workers, tolerance: float) -> Result:
    if scenarios < FEWEST_SCENARIOS:
        raise BadInput(f"--scenarios must be {FEWEST_SCENARIOS} or more, not {scenarios}.")
    values, generator = movable(plan.setup.base), np.random.default_rng(plan.seed)
    drawn = [_scenario(plan, values, generator) for _ in range(scenarios)]
    base = replace(plan, games=plan.games * BASE_GAMES)
    with experiment("sensitivity", [base], out, workers) as arms:
        # Each scenario has seeds of its own, so that no one run of luck is common to all.
        plans = {
            number: replace(each, seed=(plan.seed + 1 + number) % MAX_SEED) for number, (_, each) in enumerate(drawn)
        }
        untouched, runs = arms.play_all({"": base}, plans)
    found = [{(each.topic, each.subject): each for each in sweeps.headlines(run, tolerance)} for run in runs.values()]
    rates = [each for each in sweeps.headlines(untouched[""], tolerance) if each.topic != "length"]
    series = {
        key: [each[key] for each in found]
        for key in ((each.topic, each.subject) for each in rates)
        if all(key in each for each in found)
    }
    if not series:
        raise BadInput("These games are too few for every character to play. Ask for more --games.")
    survivals = [
        sweeps.survival(each, series[each.topic, each.subject], tolerance)
        for each in rates
        if (each.topic, each.subject) in series
    ]
    estimates = {key: [each.estimate for each in rates] for key, rates in series.items()}
    influences = sorted(
        sweeps.influences([steps for steps, _ in drawn], estimates, tolerance),
        key=lambda each: -abs(each.estimate) / (each.high - each.low + 1e-12),
    )
    details = {
        "scenarios": scenarios,
        "perturbed": len(values),
        "not_perturbed": sorted(plan.setup.base.stand_ins - set(values)),
    }
    return Result(
        "sensitivity",
        arms.folder,
        [untouched[""], *runs.values()],
        [*rates, *survivals, *influences],
        tolerance,
        details,
    )


def _scenario(plan: Plan, values: dict[str, Any], generator: np.random.Generator) -> tuple[dict[str, int], Plan]:
    """Steps of +1 or -1 for some keys, less those that the config refuses."""
    steps = {key: int(generator.choice([-1, 1])) for key in values if generator.random() < MOVED}
    steps = {key: step for key, step in steps.items() if _stepped(values[key], step) != values[key]}
    while True:
        try:
            return steps, with_values(plan, {key: _stepped(values[key], step) for key, step in steps.items()}, "a step")
        except BadInput as error:
            # A message starts with the key at fault, which may be a neighbour in the row of the one that moved.
            blamed = [line.split(" ")[0].rstrip(":") for line in str(error).splitlines()]
            refused = [key for key in steps if any(f"{each}.".startswith(f"{key}.") for each in blamed)]
            refused = refused or [
                key for key in steps if any(each.rpartition(".")[0] == key.rpartition(".")[0] for each in blamed)
            ]
            for key in refused or generator.permutation(list(steps))[: len(steps) // 4 + 1]:
                del steps[key]


def _stepped(value: Any, step: int) -> Any:
    if isinstance(value, str):
        return _AMOUNT.sub(lambda amount: str(max(_stepped(int(amount[0]), step), 1)), value, count=1)
    if isinstance(value, list):
        return [_stepped(item, step) for item in value] if all(type(item) is int for item in value) else value
    if type(value) is int:
        return value + step * max(round(abs(value) * STEP), 1)
    return value * (1 + step * STEP) if type(value) is float else value
