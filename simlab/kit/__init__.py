"""All that a game is written with. docs/new-game.md shows how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pydantic import Field

from simlab.config.config import Config
from simlab.config.schema import Level, Model, Option, Row, Schema, Table
from simlab.engine.game import Card, Dice, Die, Face, Game, Source
from simlab.engine.records import (
    CAPPED,
    DEALT,
    F64,
    FLAG,
    I16,
    I32,
    I64,
    NONE,
    OFFERED,
    OVER,
    ROLLED,
    TAKEN,
    USED,
    Chance,
    Moves,
    Scores,
    array,
    blank,
    feature_record,
    log_record,
    record,
    state_record,
)
from simlab.engine.setup import Setup

if TYPE_CHECKING:
    from simlab.engine.kernels import bits_of, count_bits, draw, draw_bit, kernel, offer, unpack

_COMPILED = ("simlab.engine.kernels",)
"""The modules that load Numba. They wait until a name needs them, so that reading a config stays quick."""

__all__ = [
    "CAPPED",
    "DEALT",
    "F64",
    "FLAG",
    "I16",
    "I32",
    "I64",
    "NONE",
    "OFFERED",
    "OVER",
    "ROLLED",
    "TAKEN",
    "USED",
    "Card",
    "Chance",
    "Config",
    "Dice",
    "Die",
    "Face",
    "Field",
    "Game",
    "Level",
    "Model",
    "Moves",
    "Option",
    "Row",
    "Schema",
    "Scores",
    "Setup",
    "Source",
    "Table",
    "array",
    "bits_of",
    "blank",
    "count_bits",
    "draw",
    "draw_bit",
    "feature_record",
    "kernel",
    "log_record",
    "offer",
    "record",
    "state_record",
    "unpack",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    # All at once: a kernel's fingerprint sees only what a module already holds.
    for module in map(import_module, _COMPILED):
        globals().update({key: value for key, value in vars(module).items() if key in __all__})
    return globals()[name]
