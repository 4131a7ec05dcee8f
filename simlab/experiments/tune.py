"""Search for the smallest change that meets some targets, then check it on fresh seeds."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import optuna

from simlab.analysis.findings import Finding
from simlab.analysis.result import Result
from simlab.errors import BadInput
from simlab.experiments.arms import Arms, experiment
from simlab.experiments.fixes import find_fixes
from simlab.experiments.targets import (
    AIM,
    CONFIRMING,
    TUNED_FILE,
    Target,
    modes_of,
    parse_targets,
    rates_of,
    write_changes,
)
from simlab.experiments.variants import bounds, parse_vary, value_of, with_values
from simlab.runs.plan import MAX_SEED, Plan
from simlab.runs.stored import StoredRun
from simlab.runs.workers import Workers

CHANGE_COST = 0.002
"""Moving a key across its whole range is as bad as missing by this much."""
ASKS_FOR_A_TRIAL = 20
NEEDED = 0.25
"""A change is put back if that misses the targets by no more than this share of the tolerance further."""

Values = dict[str, Any]


@dataclass(frozen=True)
class _Trial:
    values: Values
    miss: float
    change: float

    @property
    def loss(self) -> float:
        return self.miss + CHANGE_COST * self.change


@dataclass(frozen=True)
class _Trials:
    """The configs played so far, all on the same seeds."""

    plan: Plan
    ranges: dict[str, tuple[float, float]]
    start: Values
    targets: list[Target]
    arms: Arms
    tolerance: float
    done: dict[tuple[Any, ...], _Trial] = field(default_factory=dict)

    def at(self, values: Values) -> _Trial:
        """Raises BadInput for a config that does not validate, such as thresholds out of order."""
        point = tuple(values.values())
        if point not in self.done:
            rates, _ = _measure(self.plan, values, self.targets, self.arms, self.tolerance, screening=True)
            miss = max(abs(each.estimate - each["expected"]) for each in rates)
            change = sum(self.moved(key, value) for key, value in values.items())
            self.done[point] = _Trial(values, max(miss - AIM * self.tolerance, 0.0), change)
        return self.done[point]

    def moved(self, key: str, value: float) -> float:
        low, high = self.ranges[key]
        return float(abs(value - self.start[key]) / (high - low or 1))


def tune(
    plan: Plan,
    vary: Sequence[str],
    aims: Sequence[str],
    trials: int,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    if trials < 1:
        raise BadInput(f"--trials must be 1 or more, not {trials}.")
    if not vary:
        return find_fixes(plan, aims, trials, out, workers, tolerance)
    ranges, targets = (
        {key: _range(plan, key, text) for key, text in parse_vary(vary, plan).items()},
        parse_targets(aims, plan),
    )
    start = {key: value_of(plan.setup.base, key) for key in ranges}
    with experiment("tune", [plan], out, workers, [ranges, targets]) as arms:
        workers.watcher.say(
            f"Up to {trials} trials of {plan.games * len({each.level for each in targets}):,} games each, "
            "and a few more to pare the change down."
        )
        tried = _Trials(plan, ranges, start, targets, arms, tolerance)
        best = _pared(_search(tried, trials), tried)
        fresh = replace(plan, games=plan.games * CONFIRMING, seed=(plan.seed + 1) % MAX_SEED)
        (before, _), (after, runs) = (
            _measure(fresh, values, targets, arms, tolerance) for values in (start, best.values)
        )
        changes = {key: value for key, value in best.values.items() if value != start[key]}
        path = write_changes(arms.folder / TUNED_FILE, changes)
    findings = [now.noting(base=was.estimate) for was, now in zip(before, after, strict=True)]
    details = {
        "changes": [{"key": key, "was": start[key], "now": value} for key, value in changes.items()],
        "met": all(abs(each.estimate - each["expected"]) <= tolerance for each in findings),
        "met_in_search": best.miss <= tolerance * (1 - AIM),
        "trials": len(tried.done),
        "config": str(path),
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


def _search(tried: _Trials, trials: int) -> _Trial:
    """Optuna's TPE. Of the trials that are on target, the one that moved least; failing that, the nearest."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        sampler=optuna.samplers.TPESampler(seed=tried.plan.seed % 2**32, n_startup_trials=max(trials // 4, 3))
    )
    study.enqueue_trial({key: min(max(tried.start[key], low), high) for key, (low, high) in tried.ranges.items()})
    refusal = None
    for _ in range(trials * ASKS_FOR_A_TRIAL):
        asked = study.ask()
        try:
            loss = tried.at({key: _suggest(asked, key, *ends) for key, ends in tried.ranges.items()}).loss
        except BadInput as error:
            loss, refusal = 1.0, error
        study.tell(asked, loss)
        if len(tried.done) >= min(trials, _size(tried.ranges)):
            break
    if not tried.done:
        raise BadInput(f"No values in those ranges make a valid config. The last refusal was: {refusal}")
    return min(tried.done.values(), key=lambda trial: (trial.miss, trial.change))


def _pared(best: _Trial, tried: _Trials) -> _Trial:
    """Put back each change that is not needed, and halve each that is larger than it need be."""
    allowed = best.miss + NEEDED * tried.tolerance
    while True:
        for values, whole in _smaller(best.values, tried):
            with suppress(BadInput):
                if (smaller := tried.at(values)).miss <= (allowed if whole else best.miss):
                    best = smaller
                    break
        else:
            return best


def _smaller(values: Values, tried: _Trials) -> Iterator[tuple[Values, bool]]:
    """The values with one change put back, wholly or by half, the largest first."""
    changed = [key for key, value in values.items() if value != tried.start[key]]
    changed.sort(key=lambda key: -tried.moved(key, values[key]))
    yield from ((values | {key: tried.start[key]}, True) for key in changed)
    for key in changed:
        (low, high), middle = tried.ranges[key], (values[key] + tried.start[key]) / 2
        half = round(middle) if isinstance(low, int) else round(middle, 4)
        if low <= half <= high and half != values[key]:
            yield values | {key: half}, False


def _suggest(trial: optuna.Trial, key: str, low: float, high: float) -> float:
    if isinstance(low, int):
        return trial.suggest_int(key, low, int(high))
    return round(trial.suggest_float(key, low, high), 4)


def _size(ranges: dict[str, tuple[float, float]]) -> float:
    return math.prod(high - low + 1 if isinstance(low, int) else math.inf for low, high in ranges.values())


def _measure(
    plan: Plan, values: Values, targets: list[Target], arms: Arms, tolerance: float, screening: bool = False
) -> tuple[list[Finding], list[StoredRun]]:
    runs = arms.play(modes_of(with_values(plan, values), targets), screening)
    return rates_of(runs, targets, tolerance), list(runs.values())
