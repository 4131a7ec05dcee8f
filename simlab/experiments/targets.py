"""What `tune` aims at: `characters`, `seats`, `seat.1=0.5`, `character.NAME=0.3` or `difficulty.LEVEL=0.4`."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simlab.analysis import balance, sweeps
from simlab.analysis.findings import Finding, judged
from simlab.engine.setup import Setup, against_the_game, set_up
from simlab.errors import BadInput, match
from simlab.experiments.variants import replanned
from simlab.runs.plan import Plan
from simlab.runs.stored import StoredRun
from simlab.runs.written import write_own

TUNED_FILE = "tuned.toml"
AIM = 0.5
"""A search wants each rate within this share of the tolerance, which leaves room for its own noise."""
CONFIRMING = 4
"""The check plays this many times the games of a trial."""
_FAIR = {"characters": "character", "seats": "seat", "teams": "team"}


class Target(NamedTuple):
    topic: str
    subject: str
    rate: float | None
    """None for an even share."""

    def aim(self, run: StoredRun) -> float:
        return balance.even_share(run) if self.rate is None else self.rate

    @property
    def level(self) -> str | None:
        """The solo level to play for it. None for the plan's own mode."""
        return self.subject if self.topic == "difficulty" else None


def sides_of(setup: Setup) -> dict[str, list[str]]:
    """The seats, or else the teams, whose win rates can differ."""
    sides, teams = [str(side + 1) for side in range(setup.sides) if setup.sides > 1], setup.sides < setup.players
    return {"seat": [] if teams else sides, "team": sides if teams else []}


def parse_targets(texts: Sequence[str], plan: Plan) -> list[Target]:
    if not texts:
        raise BadInput(
            "Say what to aim at, as in --target characters, --target seat.1=0.5 or --target difficulty.hard=0.25."
        )
    return [target for text in texts for target in _parse(text, plan)]


def modes_of(plan: Plan, targets: list[Target]) -> dict[str | None, Plan]:
    """What must be played for them, by level."""
    levels = dict.fromkeys(target.level for target in targets)
    return {level: replanned(plan, plan.setup.base, difficulty=level) if level else plan for level in levels}


def rates_of(
    runs: Mapping[str | None, StoredRun], targets: list[Target], tolerance: float, tests: int = 1
) -> list[Finding]:
    """Each judged against its target. `tests` is how many such checks share the 5%."""
    rates = {
        (level, each.topic, each.subject): each
        for level, run in runs.items()
        for each in sweeps.headlines(run, tolerance, len(runs) * tests)
    }
    if missing := [target.subject for target in targets if (target.level, *target[:2]) not in rates]:
        raise BadInput(f"{missing[0]} never played. Ask for more --games.")
    return [
        judged(*each[:2], rates[each.level, *each[:2]].figure, each.aim(runs[each.level]), tolerance)
        for each in targets
    ]


def write_changes(path: Path, changes: Mapping[str, Any]) -> Path:
    lines = ["# Found by `simlab tune`. Use it with -c, after the config that it was tuned from."]
    lines += [" = ".join(json.dumps(each, ensure_ascii=False) for each in change) for change in changes.items()]
    return write_own(path, "\n".join([*lines, ""]).encode())


def _parse(text: str, plan: Plan) -> list[Target]:
    setup = plan.setup
    key, _, value = (part.strip() for part in (text.rpartition("=") if "=" in text else (text, "", "")))
    topic, _, subject = key.partition(".")
    topic = match(topic, [*_FAIR, *_FAIR.values(), "difficulty"], "target")
    if topic == "difficulty":
        level = set_up(setup.game, setup.base, against_the_game(setup.game, setup.players), subject or "?").difficulty
        return [Target(topic, str(level), _rate(value, text))]
    topic = _FAIR.get(topic, topic)
    cast = [setup.characters[number] for number in plan.deals.characters]
    subjects = cast if topic == "character" else sides_of(setup)[topic]
    if len(subjects) < 2 or (setup.sides == 1 and value in ("", "fair")):
        raise BadInput(
            f"--target {text} needs several {topic}s at one table, as rivals. Change the target or --players."
        )
    rate = None if value in ("", "fair") else _rate(value, text)
    return [Target(topic, each, rate) for each in ([match(subject, subjects, topic)] if subject else subjects)]


def _rate(value: str, text: str) -> float:
    number = re.fullmatch(r"(\d*\.?\d+)\s*(%?)", value)
    rate = float(number[1]) / (100 if number[2] else 1) if number else -1.0
    if not 0 <= rate <= 1:
        raise BadInput(f"--target {text} needs a win rate from 0 to 1, as in 0.4 or 40%.")
    return rate
