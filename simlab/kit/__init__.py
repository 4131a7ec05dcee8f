"""All that a game is written with. docs/new-game.md shows how."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from simlab.config.config import MAPS, Config
from simlab.config.effects import UNMODELLED
from simlab.config.schema import Level, Model, Option, Row, Schema, Table, checked_by
from simlab.engine.game import Card, Dice, Die, Face, Game, Source
from simlab.engine.records import (
    BOARD,
    CAPPED,
    DEALT,
    F32,
    F64,
    FLAG,
    I8,
    I16,
    I32,
    I64,
    MAX_MOVES,
    OFFERED,
    OVER,
    ROLLED,
    TAKEN,
    TOGETHER,
    U8,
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
from simlab.errors import plain, suggest
from simlab.kit.declarations import (
    Cell,
    Place,
    Record,
    Seat,
    Site,
    Taken,
    Used,
    by,
    each,
    large,
    one_of,
    prepared,
    quiet,
    secret,
    set_of,
    small,
)
from simlab.kit.declaring import declare
from simlab.kit.kinds import Thing
from simlab.kit.offers import among, only_if
from simlab.kit.pieces.boards import Graph, Grid
from simlab.kit.pieces.dice import MOST_SIDES, Handful, Pool
from simlab.kit.pieces.effects import Effects
from simlab.kit.pieces.goods import Goods, Purse, cost, goods
from simlab.kit.pieces.lists import Counter, Counters, ShortList, Track
from simlab.kit.pieces.sets import Set
from simlab.kit.pieces.shapes import Shape
from simlab.kit.pieces.slots import Pile, Slot, Slots
from simlab.kit.pieces.zones import Zone
from simlab.kit.primitives import NONE
from simlab.kit.rulebook import (
    Choice,
    Rulebook,
    automa,
    automa_points,
    choice,
    each_round,
    hint,
    invariant,
    move,
    points,
    round_end,
)
from simlab.kit.tables import ReadAs, names, naming, rows
from simlab.kit.trial import Trial

if TYPE_CHECKING:
    from simlab.engine.kernels import (
        Board,
        as_board,
        bits_of,
        count_bits,
        draw,
        draw_bit,
        kernel,
        load_board,
        lowest_bit,
        offer,
        offer_if,
        pack,
        store_board,
        unpack,
    )


__all__ = [
    "BOARD",
    "CAPPED",
    "DEALT",
    "F32",
    "F64",
    "FLAG",
    "I8",
    "I16",
    "I32",
    "I64",
    "MAPS",
    "MAX_MOVES",
    "MOST_SIDES",
    "NONE",
    "OFFERED",
    "OVER",
    "ROLLED",
    "TAKEN",
    "TOGETHER",
    "U8",
    "UNMODELLED",
    "USED",
    "Board",
    "Card",
    "Cell",
    "Chance",
    "Choice",
    "Config",
    "Counter",
    "Counters",
    "Dice",
    "Die",
    "Effects",
    "Face",
    "Field",
    "Game",
    "Goods",
    "Graph",
    "Grid",
    "Handful",
    "Level",
    "Model",
    "Moves",
    "Option",
    "Pile",
    "Place",
    "Pool",
    "Purse",
    "ReadAs",
    "Record",
    "Row",
    "Rulebook",
    "Schema",
    "Scores",
    "Seat",
    "Set",
    "Setup",
    "Shape",
    "ShortList",
    "Site",
    "Slot",
    "Slots",
    "Source",
    "Table",
    "Taken",
    "Thing",
    "Track",
    "Trial",
    "Used",
    "Zone",
    "among",
    "array",
    "as_board",
    "automa",
    "automa_points",
    "bits_of",
    "blank",
    "by",
    "checked_by",
    "choice",
    "cost",
    "count_bits",
    "declare",
    "draw",
    "draw_bit",
    "each",
    "each_round",
    "feature_record",
    "goods",
    "hint",
    "invariant",
    "kernel",
    "large",
    "load_board",
    "log_record",
    "lowest_bit",
    "move",
    "names",
    "naming",
    "offer",
    "offer_if",
    "one_of",
    "only_if",
    "pack",
    "plain",
    "points",
    "prepared",
    "quiet",
    "record",
    "round_end",
    "rows",
    "secret",
    "set_of",
    "small",
    "state_record",
    "store_board",
    "suggest",
    "unpack",
]


def __getattr__(name: str) -> Any:
    """The names for kernels load Numba. They wait until one is needed, so that reading a config stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from simlab.engine import kernels

    # All at once: a kernel's fingerprint sees only what a module already holds.
    globals().update({key: vars(kernels)[key] for key in kernels.__all__})
    return globals()[name]
