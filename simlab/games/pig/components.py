"""Pig's config, and the components built from it."""

from simlab.games.pig.state import BUST, COMPONENTS, MAX_GOAL, SIDES, Components
from simlab.kit import Config, Dice, Die, Face, Field, Model, Schema, blank, copy_settings


class Settings(Model):
    goal: int = Field(ge=1, le=MAX_GOAL, description="The first to bank this many points wins")
    head_start: int = Field(ge=0, le=MAX_GOAL, description="Points that seat 2 starts with")
    round_cap: int = Field(ge=1, le=30_000, description="A game still going after this many rounds is capped")


SCHEMA = Schema(Settings)


def build(config: Config, players: int, level: None) -> Components:
    settings, components = config.settings, blank(COMPONENTS)
    if settings.head_start >= settings.goal:
        raise config.problem("head_start", f"Keep it below the goal of {settings.goal}.")
    copy_settings(components, settings)
    return components


def dice(config: Config, players: int) -> Dice:
    faces = tuple(Face(pips - 1, str(pips), ("bust" if pips == BUST else "points",)) for pips in range(1, SIDES + 1))
    return Dice((Die("die", 1, faces),))
