"""Search for the smallest change that meets some targets, then check it on fresh seeds."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import optuna

from simlab.analysis import sweeps
from simlab.analysis.findings import Finding, judged
from simlab.analysis.result import Result
from simlab.errors import BadInput
from simlab.experiments.arms import Arms, experiment
from simlab.experiments.targets import Target, parse_targets
from simlab.experiments.variants import bounds, parse_vary, replanned, value_of, with_values
from simlab.runs.parts import write_whole
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.stored import Run
from simlab.runs.workers import Workers

TUNED_FILE = "tuned.toml"
AIM = 0.5
"""The search wants each rate within this share of the tolerance, which leaves room for its own noise."""
CHANGE_COST = 0.002
"""Moving a key across its whole range is as bad as missing by this much."""
CONFIRMING = 4
"""The check plays this many times the games of a trial."""
ASKS_FOR_A_TRIAL = 20

Values = dict[str, Any]


@dataclass(frozen=True)
class _Trial:
    values: Values
    miss: float
    change: float

    @property
    def loss(self) -> float:
        return self.miss + CHANGE_COST * self.change


def tune(
    plan: Plan,
    vary: Sequence[str],
    aims: Sequence[str],
    trials: int,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    ranges, targets = (
        {key: _range(plan, key, text) for key, text in parse_vary(vary).items()},
        parse_targets(aims, plan),
    )
    start = {key: value_of(plan.setup.base, key) for key in ranges}
    if trials < 1:
        raise BadInput(f"--trials must be 1 or more, not {trials}.")
    with experiment("tune", [plan], out, workers, [ranges, targets]) as arms:
        workers.watcher.say(
            f"Up to {trials} trials of {plan.games * len({each.level for each in targets}):,} games each."
        )
        tried = _search(plan, ranges, start, targets, trials, arms, tolerance)
        best = min(tried, key=lambda trial: (trial.miss, trial.change))
        fresh = replace(plan, games=plan.games * CONFIRMING, seed=(plan.seed + 1) % MAX_SEED)
        (before, _), (after, runs) = (
            _measure(fresh, values, targets, arms, tolerance) for values in (start, best.values)
        )
        changes = {key: value for key, value in best.values.items() if value != start[key]}
        write_whole({arms.folder / TUNED_FILE: _toml(changes).encode()})
    findings = [now.noting(base=was.estimate) for was, now in zip(before, after, strict=True)]
    details = {
        "changes": [{"key": key, "was": start[key], "now": value} for key, value in changes.items()],
        "met": all(abs(each.estimate - each["expected"]) <= tolerance for each in findings),
        "met_in_search": best.miss <= tolerance * (1 - AIM),
        "trials": len(tried),
        "config": str(arms.folder / TUNED_FILE),
    }
    return Result("tune", arms.folder, runs, findings, tolerance, details)


def _range(plan: Plan, key: str, text: str) -> tuple[float, float]:
    ends, value = bounds(key, text), value_of(plan.setup.base, key)
    if not ends:
        raise BadInput(f"--vary {key}={text} must be a range for `tune`, as in {key}=1..8.")
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or (isinstance(value, int) and isinstance(ends[0], float))
    ):
        raise BadInput(
            f"{key} is {value!r}, which the range {text} does not fit. `tune` varies numbers; `sweep` takes any values."
        )
    return ends


def _search(
    plan: Plan,
    ranges: dict[str, tuple[float, float]],
    start: Values,
    targets: list[Target],
    trials: int,
    arms: Arms,
    tolerance: float,
) -> list[_Trial]:
    """Optuna's TPE, on the same seeds throughout.

    A config that does not validate, such as thresholds out of order, is not played.
    """
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        sampler=optuna.samplers.TPESampler(seed=plan.seed % 2**32, n_startup_trials=max(trials // 4, 3))
    )
    study.enqueue_trial({key: min(max(start[key], low), high) for key, (low, high) in ranges.items()})
    tried: dict[tuple[Any, ...], _Trial] = {}
    refusal = None
    for _ in range(trials * ASKS_FOR_A_TRIAL):
        asked = study.ask()
        values = {key: _suggest(asked, key, *ends) for key, ends in ranges.items()}
        point = tuple(values.values())
        try:
            if point not in tried:
                miss = max(
                    abs(each.estimate - each["expected"])
                    for each in _measure(plan, values, targets, arms, tolerance)[0]
                )
                change = sum(abs(values[key] - start[key]) / (high - low or 1) for key, (low, high) in ranges.items())
                tried[point] = _Trial(values, max(miss - AIM * tolerance, 0.0), change)
        except BadInput as error:
            refusal = error
        study.tell(asked, tried[point].loss if point in tried else 1.0)
        if len(tried) >= min(trials, _size(ranges)):
            break
    if not tried:
        raise BadInput(f"No values in those ranges make a valid config. The last refusal was: {refusal}")
    return list(tried.values())


def _suggest(trial: optuna.Trial, key: str, low: float, high: float) -> float:
    if isinstance(low, int):
        return trial.suggest_int(key, low, int(high))
    return round(trial.suggest_float(key, low, high), 4)


def _size(ranges: dict[str, tuple[float, float]]) -> float:
    return math.prod(high - low + 1 if isinstance(low, int) else math.inf for low, high in ranges.values())


def _measure(
    plan: Plan, values: Values, targets: list[Target], arms: Arms, tolerance: float
) -> tuple[list[Finding], list[Run]]:
    changed = with_values(plan, values)
    levels = dict.fromkeys(target.level for target in targets)
    runs = arms.play(
        {level: replanned(changed, changed.setup.base, 1, level) if level else changed for level in levels}
    )
    rates = {
        (level, each.topic, each.subject): each
        for level, run in runs.items()
        for each in sweeps.headlines(run, tolerance, len(runs))
    }
    if missing := [target.subject for target in targets if (target.level, *target[:2]) not in rates]:
        raise BadInput(f"{missing[0]} never played. Ask for more --games.")
    return [
        judged(*target[:2], rates[target.level, *target[:2]].figure, target.rate, tolerance) for target in targets
    ], list(runs.values())


def _toml(changes: Values) -> str:
    lines = [f"{json.dumps(key, ensure_ascii=False)} = {value}\n" for key, value in changes.items()]
    return "".join(["# Found by `simlab tune`. Use it with -c, after the config that it was tuned from.\n", *lines])
