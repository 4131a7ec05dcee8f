"""Two networks of whole numbers, each with one hidden layer: a policy that scores moves, and a value.

A network is a table of rows. Its hidden layer is the sum of a position's rows. The policy's score for a move is that
layer times the sum of the move's rows, and the value is that layer times one row, the head.
"""

from typing import Annotated, Any

import numpy as np

from simlab.bots.reader import DESK, HEAD_ROW, POLICY, VALUE, list_changes, list_move, list_rest, reader_at, visible
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import LANES, Floats, Shorts, dot, filled, floats_at, rounded, shorts_at, store, where_above
from simlab.compiler.pointers import copy_bytes
from simlab.compiler.types import array_type
from simlab.engine.chance import scramble
from simlab.engine.inputs import Notes
from simlab.engine.records import (
    ANY_STATE,
    F32,
    I16,
    I32,
    I64,
    MAX_MOVES,
    MAX_SEATS,
    AnyComponents,
    AnyState,
    Moves,
    array,
    record,
    spaced_record,
)
from simlab.engine.views import state_at

MEMBERS = 2
"""Pairs of networks in a panel."""
GRAINS = (512, 1024)
"""A row of the policy, and of the value, is a whole number of these parts."""
LOGIT, WORTH = (1 / grain**2 for grain in GRAINS)
QUANTILES, GUMBEL_GRAIN = 1024, 256
GUMBEL = np.rint(-GUMBEL_GRAIN * np.log(-np.log((np.arange(QUANTILES) + 0.5) / QUANTILES))).astype(I16)
"""The best of some scores plus this noise is drawn from their softmax. It is rounded, so that all systems agree."""
FLOOR = np.eye(LANES, dtype=F32)[-1]
"""The least of each hidden unit. The last is always on, and so gives each move a bias."""

TERM = record(weight=I32, amount=F32)
VIEW = spaced_record(sums=record(unit=array(I16, LANES)), stamp=I64, seen=ANY_STATE)
"""The position that a seat last looked at, and the sum of its rows."""
NETWORKS = spaced_record(
    table=array(I64, 2),
    stamp=I64,  # changes with the tables
    work=I64,
    floor=record(unit=array(I16, 2, LANES)),
    desk=DESK,
    views=array(VIEW, 2, MAX_SEATS),
    logit=array(I32, MAX_MOVES),
)
Networks = Annotated[Any, NETWORKS]
Ints = Annotated[Any, array_type(I32)]
Terms = Annotated[Any, array_type(TERM)]


@kernel
def member_of(deal: int) -> int:
    """Which member plays a deal: by the sum of its digits, which keeps step with no rota of characters."""
    digits = 0
    while deal > 0:
        deal, digits = deal // MEMBERS, digits + deal % MEMBERS
    return digits % MEMBERS


@kernel
def sum_of_terms(starts: Ints, terms: Terms, weights: int, row: int) -> Floats:
    sums = filled(0.0)
    for index in range(starts[row], starts[row + 1]):
        sums += floats_at(weights, terms[index].weight) * terms[index].amount
    return sums


@kernel
def fold(starts: Ints, terms: Terms, weights: int, network: int, table: int) -> None:
    """Fill a table from the weights of its terms."""
    for row in range(len(starts) - 1):
        store(table, row, rounded(sum_of_terms(starts, terms, weights, row) * float(GRAINS[network])))


@kernel
def _plus(sums: Shorts, table: int, notes: Notes) -> Shorts:
    for index in range(notes.count):
        sums += shorts_at(table, notes.row[index])
    return sums


@kernel
def _hidden(networks: Networks, network: int, state: AnyState, components: AnyComponents, seat: int) -> Shorts:
    desk, view, table = networks.desk, networks.views[network, seat], networks.table[network]
    nothing = rounded(filled(0.0))
    if view.stamp != networks.stamp:
        view.stamp = networks.stamp
        copy_bytes(view.seen, reader_at(desk.reader).blank, reader_at(desk.reader).read_bytes)
        store(view.sums, 0, nothing)
    list_changes(desk, network, view.seen, state, seat)
    sums = _plus(shorts_at(view.sums, 0), table, desk.come) - _plus(nothing, table, desk.gone)
    store(view.sums, 0, sums)
    desk.come.count = 0
    list_rest(desk, network, state, components, seat)
    sums, floor = _plus(sums, table, desk.come), shorts_at(networks.floor, network)
    networks.work += 16 + desk.come.count
    return where_above(sums, floor, sums, floor)


@kernel
def noise_of(move: int, salt: int) -> int:
    return GUMBEL[scramble(move + salt) & QUANTILES - 1]


@kernel
def rank(networks: Networks, state: AnyState, components: AnyComponents, moves: Moves, heat: float, salt: int) -> int:
    """Fill `networks.logit`, and return the index of a move drawn at that heat. At none it is the best."""
    desk, seat = networks.desk, state.to_move
    seen = state_at(visible(desk, state, seat))
    hidden, nothing = _hidden(networks, POLICY, seen, components, seat), rounded(filled(0.0))
    # Always taking the first of equals would favour whatever the config lists first, so some noise remains.
    loudness, best = max(int(heat / LOGIT / GUMBEL_GRAIN), 1), -(1 << 62)
    for index in range(moves.count):
        desk.come.count = 0
        list_move(desk, seen, components, moves.move[index])
        networks.logit[index] = dot(hidden, _plus(nothing, networks.table[POLICY], desk.come))
        networks.work += 1 + desk.come.count
        best = max(best, (networks.logit[index] + loudness * noise_of(moves.move[index], salt)) * MAX_MOVES + index)
    return best & MAX_MOVES - 1


@kernel
def foresee(networks: Networks, state: AnyState, components: AnyComponents, seat: int) -> float:
    """What a seat has still to gain, in a game that has not ended. This sets `desk.lead`."""
    hidden = _hidden(networks, VALUE, state_at(visible(networks.desk, state, seat)), components, seat)
    networks.work += 8 * state.players
    return WORTH * dot(hidden, shorts_at(networks.table[VALUE], HEAD_ROW))
