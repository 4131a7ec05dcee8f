"""What `tune` aims at: `characters`, `seats`, `seat.1=0.5`, `character.NAME=0.3` or `difficulty.LEVEL=0.4`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from simlab.engine.setup import set_up
from simlab.errors import BadInput, match
from simlab.runs.plan import Plan

_FAIR = {"characters": "character", "seats": "seat"}


class Target(NamedTuple):
    topic: str
    subject: str
    rate: float

    @property
    def level(self) -> str | None:
        """The solo level to play for it. None for the plan's own mode."""
        return self.subject if self.topic == "difficulty" else None


def parse_targets(texts: Sequence[str], plan: Plan) -> list[Target]:
    if not texts:
        raise BadInput(
            "Say what to aim at, as in --target characters, --target seat.1=0.5 or --target difficulty.hard=0.25."
        )
    return [target for text in texts for target in _parse(text, plan)]


def _parse(text: str, plan: Plan) -> list[Target]:
    setup = plan.setup
    key, _, value = (part.strip() for part in (text.rpartition("=") if "=" in text else (text, "", "")))
    topic, _, subject = key.partition(".")
    topic = match(topic, [*_FAIR, *_FAIR.values(), "difficulty"], "target")
    if topic == "difficulty":
        return [Target(topic, str(set_up(setup.game, setup.base, 1, subject or "?").difficulty), _rate(value, text))]
    topic = _FAIR.get(topic, topic)
    cast = [setup.characters[number] for number in plan.deals.characters]
    subjects = cast if topic == "character" else [str(seat + 1) for seat in range(setup.players)]
    if len(subjects) < 2 or (setup.players == 1 and value in ("", "fair")):
        raise BadInput(f"--target {text} needs several {topic}s at one table. Change the target or --players.")
    rate = 1 / setup.players if value in ("", "fair") else _rate(value, text)
    return [Target(topic, each, rate) for each in ([match(subject, subjects, topic)] if subject else subjects)]


def _rate(value: str, text: str) -> float:
    number = re.fullmatch(r"(\d*\.?\d+)\s*(%?)", value)
    rate = float(number[1]) / (100 if number[2] else 1) if number else -1.0
    if not 0 <= rate <= 1:
        raise BadInput(f"--target {text} needs a win rate from 0 to 1, as in 0.4 or 40%.")
    return rate
