"""The step before play: bots follow a change to the config."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from simlab.bots import challenged, ladder, store
from simlab.bots.loading import NET, PLANNING, with_networks
from simlab.bots.panel import Panel, panel_of
from simlab.engine.records import NONE
from simlab.engine.setup import Setup
from simlab.engine.strategy import Strategy
from simlab.errors import BadInput
from simlab.runs.plan import Plan
from simlab.runs.workers import Workers
from simlab.version import __version__


def doubts_of(plan: Plan) -> list[str]:
    """Why its bots cannot be trusted with a verdict."""
    panels = [ladder.panel_in(each.bot) for each in plan.strategies if each.learns]
    scripts = dict.fromkeys(name for panel in panels for name in panel.about.beaten_by)
    untrained = ["the bots have not learnt this config. They do so unless you give --no-train or --debug"]
    beaten = [
        f"the strategy {name} beats the bots, even after training against it. `simlab train` trains them on"
        for name in scripts
    ]
    return untrained * (not all(_fits(panel, plan) for panel in panels)) + beaten


def challenge_of(plan: Plan) -> challenged.Record:
    """Of the first of its strategies that has been challenged at this table."""
    for each in plan.strategies:
        if record := challenged.recall(plan.setup, each):
            competent = len(plan.strategies) == 1 and each.is_rung and each.path.stem in PLANNING
            return record | {"strategy": each.name, "competent": competent}
    return {}


def plays_as(plan: Plan) -> dict[str, str]:
    """Its rungs that training found no better than a weaker bot, and that bot."""
    rungs = {each.path.stem: ladder.panel_in(each.bot).about.plays_as for each in plan.strategies if each.is_rung}
    return {rung: below[rung] for rung, below in rungs.items() if rung in below}


def trained(plans: Sequence[Plan], workers: Workers, seed: int = 0, games: int | None = None) -> list[Plan]:
    """The plans, with bots that know all their configs. One training serves them all, so its luck is the same for all.

    With `games`, they are trained on even if they know them.
    """
    if not workers.trains or any(plan.setup.game.debug for plan in plans):
        return list(plans)
    users: dict[bytes, list[Plan]] = {}
    for plan in plans:
        for strategy in (each for each in plan.strategies if each.learns):
            users.setdefault(strategy.bot.net, []).append(plan)
    new = {
        net: _followed(panel, using, workers, seed, games)
        for net, using in users.items()
        for panel in [panel_of(store.fetch(net.decode()))]
        if games or not all(_fits(panel, plan) for plan in using)
    }

    def renewed(strategy: Strategy, setup: Setup) -> Strategy:
        return (
            with_networks(strategy, new[strategy.bot.net], setup)
            if strategy.learns and strategy.bot.net in new
            else strategy
        )

    return [
        replace(plan, strategies=tuple(renewed(each, plan.setup) for each in plan.strategies)) if new else plan
        for plan in plans
    ]


def played_by(plan: Plan, other: Plan) -> Plan:
    """With the networks of another plan of the same strategies."""
    pairs = zip(plan.strategies, other.strategies, strict=True)
    renewed = (with_networks(own, its.options[NET], plan.setup) if own.learns else own for own, its in pairs)
    return replace(plan, strategies=tuple(renewed))


def _fits(panel: Panel, plan: Plan) -> bool:
    return panel.fits(plan.setup, plan.conditions.granted != NONE)


def _followed(panel: Panel, plans: Sequence[Plan], workers: Workers, seed: int, games: int | None) -> str:
    """The digest of the networks, which the cache keeps."""
    from simlab.bots.training.course import Course
    from simlab.bots.training.trainer import Lesson

    setups = {panel.lesson(plan.setup): plan.setup for plan in plans}
    grants = tuple(sorted({plan.conditions.granted for plan in plans} - {NONE}))
    rules = plans[0].setup.game.rules_digest
    name = "followed-" + store.name_of([__version__, panel.digest, rules, list(setups), grants, seed, games])
    with suppress(BadInput):
        panel_of(data := store.recall(name))
        return store.keep(data)
    lessons = [Lesson(setup, grants=grants) for setup in setups.values()]
    store.remember(name, data := Course(lessons, seed, workers, games).follow(panel).as_bytes())
    return store.keep(data)
