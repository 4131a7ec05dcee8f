"""Pig's records, moves and constants."""

from typing import Annotated, Any

from simlab.kit import I16, array, log_record, record, state_record

SEATS = 2
SIDES = 6
BUST = 1
MAX_GOAL = 250

ROLL, HOLD = range(2)
DIE = 0
REACHED_GOAL = 1
BANKED = 0
BUSTS = 0

STATE = state_record(log_record(SEATS, faces=SIDES, counters=1), score=array(I16, SEATS), at_stake=I16)
COMPONENTS = record(goal=I16, head_start=I16, round_cap=I16)
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]
