"""Pig's config, and the components built from it."""

from pydantic import Field

from simlab.config.config import Config
from simlab.config.schema import Model, Schema
from simlab.engine.game import Dice, Die, Face
from simlab.engine.records import blank
from simlab.games.pig.state import BUST, COMPONENTS, MAX_GOAL, SIDES, Components


class Settings(Model):
    goal: int = Field(ge=1, le=MAX_GOAL, description="The first to bank this many points wins")
    head_start: int = Field(ge=0, le=MAX_GOAL, description="Points that seat 2 starts with")
    round_cap: int = Field(ge=1, le=30_000, description="A game still going after this many rounds is capped")


SCHEMA = Schema(Settings)


def build(config: Config, players: int, level: None) -> Components:
    settings, components = config.settings, blank(COMPONENTS)
    if settings.head_start >= settings.goal:
        raise config.problem("head_start", f"Keep it below the goal of {settings.goal}.")
    components.goal, components.head_start, components.round_cap = (
        settings.goal,
        settings.head_start,
        settings.round_cap,
    )
    return components


def dice(config: Config, players: int) -> Dice:
    faces = tuple(Face(pips - 1, str(pips), ("bust" if pips == BUST else "points",)) for pips in range(1, SIDES + 1))
    return Dice((Die("die", 1, faces),))
