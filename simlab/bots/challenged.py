"""What the best challenger gained on a bot. Training keeps it with the networks, and `challenge` in the cache."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from simlab.bots import ladder, store
from simlab.bots.loading import DEFAULT
from simlab.bots.panel import Panel
from simlab.bots.terms import values_of
from simlab.engine.setup import Setup
from simlab.engine.strategy import MISTAKES, Strategy

Record = dict[str, Any]


def record_of(challengers: int, subject: str, figure: Sequence[float]) -> Record:
    """`figure` starts with the gain in win rate and its bounds."""
    return {"challengers": challengers, "subject": subject} | dict(zip(("gain", "low", "high"), figure, strict=False))


def key_in(panel: Panel, setup: Setup) -> str:
    """Networks may outlive a change to the rules, but what was found under the old ones does not."""
    return f"{panel.about.rules} {panel.lesson(setup)}"


def keep(setup: Setup, strategy: Strategy, record: Record) -> None:
    """A search that finds less does not undo what an earlier one surely found."""
    earlier = recall(setup, strategy)
    kept = earlier if earlier and earlier["low"] > max(record["low"], 0) else record
    store.remember(_name(setup, strategy), json.dumps(kept).encode())


def recall(setup: Setup, strategy: Strategy) -> Record | None:
    with suppress(ValueError):
        return dict(json.loads(store.recall(_name(setup, strategy))))
    is_plain = strategy.is_rung and not strategy.options[MISTAKES] and not strategy.bot.planner.style.biased
    if is_plain and strategy.path.stem == DEFAULT:
        panel = ladder.panel_in(strategy.bot)
        return panel.about.challenged.get(key_in(panel, setup)) if panel.fits(setup) else None
    return None


def _name(setup: Setup, strategy: Strategy) -> str:
    table = [setup.game.rules_digest, values_of(setup.base), setup.players, setup.difficulty]
    return "challenged-" + store.name_of([table, strategy.name, strategy.digest])
