"""Bots trained on for a changed config, and kept in the experiment's folder."""

from collections.abc import Sequence
from pathlib import Path

from simlab.bots.ladder import panel_for
from simlab.bots.loading import NET, WEIGHTS, Spec, load_strategy
from simlab.experiments.arms import Arms
from simlab.experiments.train import NETWORKS, TABLE, starting_weights, train_networks, train_weights
from simlab.runs.parts import write_whole
from simlab.runs.plan import Plan, with_strategies


def can_refit(plan: Plan) -> bool:
    return len(plan.strategies) == 1 and WEIGHTS in plan.strategies[0].options


def refit(plans: Sequence[Plan], name: str, games: int | None, seed: int, arms: Arms) -> Path:
    """One training for all the plans, which have the same strategy. `name` tells it from the folder's others."""
    (strategy,), setups = plans[0].strategies, [plan.setup for plan in plans]
    path = arms.folder / "weights" / name / f"retrained{NETWORKS if strategy.is_rung else TABLE}"
    if not path.exists():
        if strategy.is_rung:
            trained = train_networks(setups, panel_for(setups[0], strategy.options), games, seed, arms.workers)
        else:
            trained = train_weights(setups, starting_weights(strategy, setups[0]), games, seed, arms.workers)
        write_whole({path: trained.file})
    return path


def played_by(plan: Plan, refitted: Path) -> Plan:
    (strategy,) = plan.strategies
    option = NET if strategy.is_rung else WEIGHTS
    options = {key: value for key, value in strategy.options.items() if key != option} | {option: refitted.absolute()}
    spec = f"{strategy.path.stem}:" + ",".join(f"{key}={value}" for key, value in options.items())
    return with_strategies(plan, load_strategy(Spec(spec, strategy.name), plan.setup))
