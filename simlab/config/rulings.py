"""Rulings: the keys that settle what a rulebook leaves open, and their other readings."""

from typing import Any, Literal, NamedTuple, get_args, get_origin

from simlab.config.config import Config

SECTION = "rulings."


class Reading(NamedTuple):
    key: str
    value: str
    """As it is typed."""

    def __str__(self) -> str:
        return f"{self.key}={self.value}"


def other_readings(config: Config) -> list[Reading]:
    """Every reading of every ruling, but those that the config has."""
    return [
        Reading(key, str(other).lower() if isinstance(other, bool) else str(other))
        for key, value, field in config.entries()
        if field
        for other in config.schema.readings.get(key, _listed_by(field.annotation) if key.startswith(SECTION) else ())
        if other != value
    ]


def _listed_by(annotation: Any) -> tuple[Any, ...]:
    return (False, True) if annotation is bool else get_args(annotation) if get_origin(annotation) is Literal else ()
