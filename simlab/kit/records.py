"""The records that the kit's piles and stacks keep in a game's state. Loads no Numba."""

from typing import Annotated, Any

from simlab.engine.records import I8, I16, I64, array, record

PILE_CARDS = 54
"""Different cards in a pile. With these it fills one cache line."""
PILE = record(present=I64, cards=I16, count=array(I8, PILE_CARDS))
"""Cards in no order: a mask of those that are there, their total, and the copies of each."""
TASK = record(kind=I8, seat=I8, subject=I8, count=I8)
"""Something that a seat has still to do. Its kind says what the subject is, and what is counted."""

Pile = Annotated[Any, PILE]
Task = Annotated[Any, TASK]
