"""The learned value: one hidden layer of integer weights, and from it a seat's chance to win and its final lead."""

from typing import Annotated, Any

from simlab.bots.inputs import LEAD, MAX_ROWS, ONE, READER, SIGHT, forget, look
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import add_rows, rectified_dot
from simlab.engine.records import (
    F32,
    F64,
    I16,
    I32,
    I64,
    MAX_SEATS,
    AnyComponents,
    AnyState,
    Rules,
    array,
    record,
    spaced_record,
)

UNITS = 32
MEMBERS = 3
"""Networks in a panel."""
WEIGHT_GRAIN = 4096
"""A weight of the first layer is stored as a whole number of these parts."""
SUM_GRAIN = ONE * WEIGHT_GRAIN
WIN, MARGIN = range(2)
SQUARINGS = 10

FLOATS = record(unit=array(F32, UNITS))
HEAD = record(weights=FLOATS, offset=F32)
NETWORK = spaced_record(rows=record(row=array(I16, MAX_ROWS, UNITS)), head=array(HEAD, MAX_SEATS, 2))
"""Each player count has heads of its own."""
VIEW = spaced_record(sums=record(unit=array(I32, UNITS)), purpose=I64, sight=SIGHT)
VALUE = spaced_record(
    member=I64,
    spread=array(F64, MAX_SEATS),  # how far final leads vary, at each player count: the unit of a margin
    network=array(NETWORK, MEMBERS),
    reader=READER,
    side=array(VIEW, MAX_SEATS),
)
Value = Annotated[Any, VALUE]
View = Annotated[Any, VIEW]


@kernel
def member_of(deal: int) -> int:
    """Which network plays a deal: the sum of its digits in base 3, which keeps step with no rota of characters."""
    digits = 0
    while deal > 0:
        deal, digits = deal // MEMBERS, digits + deal % MEMBERS
    return digits % MEMBERS


@kernel
def chance_of(log_odds: float) -> float:
    """The logistic curve, by arithmetic alone: `exp` differs in its last bit from one system to another."""
    odds = 1.0 + abs(log_odds) / (1 << SQUARINGS)
    for _ in range(SQUARINGS):
        odds *= odds
    return 1.0 - 1.0 / (1.0 + odds) if log_odds > 0 else 1.0 / (1.0 + odds)


@kernel
def clear(value: Value, view: View) -> None:
    forget(value.reader, view.sight)
    for unit in range(UNITS):
        view.sums.unit[unit] = 0


@kernel
def foresee(value: Value, rules: Rules, state: AnyState, components: AnyComponents, seat: int) -> tuple[float, float]:
    """The seat's chance to win a game that has not ended, and its final lead over the mean of its rivals."""
    view, network, players = value.side[seat], value.network[value.member], state.players
    if view.purpose != players * MEMBERS + value.member:
        view.purpose = players * MEMBERS + value.member
        clear(value, view)
    look(value.reader, view.sight, rules, state, components, seat)
    add_rows(view.sums, network.rows, value.reader.inputs, value.reader.inputs.count)
    win, margin = network.head[players - 1, WIN], network.head[players - 1, MARGIN]
    gain = rectified_dot(view.sums, margin.weights) / SUM_GRAIN + margin.offset
    chance = chance_of(rectified_dot(view.sums, win.weights) / SUM_GRAIN + win.offset)
    return chance, value.reader.measure[LEAD] / value.spread[players - 1] + gain
