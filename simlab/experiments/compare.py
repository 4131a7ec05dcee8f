"""A base and its variants on the same seeds, or two stored runs side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simlab.analysis import changes
from simlab.analysis.findings import Finding
from simlab.analysis.result import Result
from simlab.errors import BadInput
from simlab.experiments.arms import claimed, experiment
from simlab.experiments.precision import until_precise
from simlab.experiments.variants import named_variants
from simlab.notices import escaped
from simlab.runs.differences import config_changes
from simlab.runs.plan import REPORTS, Plan, digest_of
from simlab.runs.stored import StoredRun
from simlab.runs.training import trained
from simlab.runs.workers import Workers

BASE = None
MOST_TRAININGS = 100
_SETTINGS = ("players", "difficulty", "seed", "rules_version", "characters", "fixed_seats")
_HIDDEN = ("rules_source", "fixed_characters", "terms")


@dataclass(frozen=True)
class Retraining:
    seeds: int
    games: int | None

    def __post_init__(self) -> None:
        if not 2 <= self.seeds <= MOST_TRAININGS:
            raise BadInput(f"--retrain-seeds must be from 2 to {MOST_TRAININGS}, not {self.seeds}.")


def compare_variants(
    plan: Plan,
    variants: Sequence[str],
    retraining: Retraining | None,
    precision: float | None,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    return until_precise(
        plan, precision, lambda sized: _compare(sized, variants, retraining, out, workers, tolerance), workers, arms=2
    )


def _compare(
    plan: Plan,
    variants: Sequence[str],
    retraining: Retraining | None,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    if not variants:
        raise BadInput("Give a --variant, as a config's path or as KEY=VALUE; or give two stored runs.")
    plans: dict[str | None, Plan] = dict([(BASE, plan), *named_variants(plan, variants).items()])
    if retraining and not (workers.trains and any(each.learns for each in plan.strategies)):
        raise BadInput("--retrain needs a strategy that learns, such as skilled or greedy, and no --no-train.")
    with experiment(
        "compare", plans.values(), out, workers, retraining and [retraining.seeds, retraining.games]
    ) as arms:
        if retraining:
            trials = [arms.play(_retrained(plans, trial, retraining, workers)) for trial in range(retraining.seeds)]
        else:
            trials = [arms.play(plans)]
    findings: list[Finding] = []
    for name in list(plans)[1:]:
        found = [_differences(runs[BASE], runs[name], tolerance, len(plans) - 1) for runs in trials]
        merged = changes.over_trainings(found) if retraining else found[0]
        same = _same_games(trials[0][BASE], trials[0][name])
        findings += [(changes.as_identical(each) if same else each).noting(variant=name) for each in merged]
    details = {
        "variants": {str(name): _changed_values(trials[0][BASE], trials[0][name]) for name in list(plans)[1:]},
        "paired": True,
        "trainings": retraining.seeds if retraining else 0,
    }
    return _result(arms.folder, [run for runs in trials for run in runs.values()], findings, tolerance, details)


def compare_runs(base: StoredRun, other: StoredRun, out: Path | None, tolerance: float) -> Result:
    if base.manifest["game"] != other.manifest["game"]:
        raise BadInput(f"{base.path} and {other.path} are runs of different games. Give two runs of one game.")
    same, name = _same_games(base, other) and base.played == other.played, other.path.name
    if other.manifest["label"] not in ("", base.manifest["label"]):
        name = escaped(other.manifest["label"])
    findings = [
        (changes.as_identical(each) if same else each).noting(variant=name)
        for each in _differences(base, other, tolerance)
    ]
    identity = digest_of([str(run.path.resolve()) for run in (base, other)])
    folder = out or REPORTS / f"{base.manifest['game']}-compare-{identity}"
    with claimed(folder, "compare", identity):
        details = {"variants": {name: _changed_values(base, other)}, "paired": base.shares_deals(other), "trainings": 0}
    return _result(folder, [base, other], findings, tolerance, details)


def _differences(base: StoredRun, other: StoredRun, tolerance: float, family: float = 1) -> list[Finding]:
    keys = [key for key, *_ in config_changes(base.manifest["config"], other.manifest["config"])]
    return [
        *changes.differences(base, other, tolerance, family),
        *changes.edited_cards(base, other, keys, tolerance, family),
    ]


def _result(
    folder: Path, runs: list[StoredRun], findings: list[Finding], tolerance: float, details: dict[str, Any]
) -> Result:
    result = Result("compare", folder, runs, findings, tolerance, details)
    fairness = {
        name: None if result.doubts else changes.fairness([each for each in findings if each["variant"] == name])
        for name in details["variants"]
    }
    return replace(result, details=details | {"fairness": fairness})


def _retrained(plans: Mapping[Any, Plan], trial: int, retraining: Retraining, workers: Workers) -> dict[Any, Plan]:
    """The plans on seeds of this trial's own, with bots from a training of its own."""
    own = [replace(plan, seed=plan.seed + trial) for plan in plans.values()]
    return dict(zip(plans, trained(own, workers, own[0].seed, retraining.games), strict=True))


def _game_settings(settings: Mapping[str, Any]) -> list[Any]:
    """What decides the games, without the marks on stand-ins."""
    config = {key: value for key, value in settings["config"].items() if key not in ("stand_ins", "confirmed")}
    strategies = [(each["name"], each["source"]) for each in settings["strategies"]]
    return [config, strategies, *(settings[key] for key in (*_SETTINGS, *_HIDDEN))]


def _same_games(base: StoredRun, other: StoredRun) -> bool:
    return _game_settings(base.manifest) == _game_settings(other.manifest)


def _changed_values(base: StoredRun, other: StoredRun) -> list[dict[str, Any]]:
    """All that differs in what decides the games."""
    one, two = dict[str, Any](base.manifest), dict[str, Any](other.manifest)
    values = [(key, one[key], two[key]) for key in (*_SETTINGS, *_HIDDEN)]
    values += config_changes(one["config"], two["config"])
    for table, old in one["config"]["keys"].items():
        new = two["config"]["keys"].get(table, [])
        values.append((f"the order of {table}", [key for key in old if key in new], [key for key in new if key in old]))
    was, now = ({each["name"]: each["source"] for each in manifest["strategies"]} for manifest in (one, two))
    values.append(
        ("strategies", [each["name"] for each in one["strategies"]], [each["name"] for each in two["strategies"]])
    )
    values += [(f"strategy_source.{name}", was[name], now[name]) for name in was if name in now]
    return [{"key": key, "was": was, "now": now} for key, was, now in values if was != now]
