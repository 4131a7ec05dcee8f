"""How a game that is written in kernels tells its bots what its numbers stand for."""

from simlab.engine.inputs import (
    ANY_SIZE,
    FEW,
    SEAT,
    Argument,
    Aspect,
    Bits,
    Component,
    Input,
    Inputs,
    Notes,
    Sort,
    note,
    up_to,
)

__all__ = [
    "ANY_SIZE",
    "FEW",
    "SEAT",
    "Argument",
    "Aspect",
    "Bits",
    "Component",
    "Input",
    "Inputs",
    "Notes",
    "Sort",
    "note",
    "up_to",
]
