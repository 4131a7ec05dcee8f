"""Victory points: where they come from, and how they end the game."""

from simlab.games.roma import dice, sides
from simlab.games.roma import names as n
from simlab.games.roma.state import Components, Side, State
from simlab.kit import OVER, count_bits, kernel


@kernel
def credit(side: Side, source: int, points: int) -> None:
    side.points += points
    side.points_from[source] += points


@kernel
def from_stockpile(state: State, source: int, points: int) -> None:
    """The last payout is credited in full, even if the stockpile is short."""
    credit(state.side[state.to_move], source, points)
    state.stockpile = max(state.stockpile - points, 0)


@kernel
def from_rival(state: State, source: int, points: int) -> None:
    rival = state.side[1 - state.to_move]
    taken = min(points, rival.points)
    credit(rival, n.LOST_TO_RIVAL, -taken)
    credit(state.side[state.to_move], source, taken)


@kernel
def end_if_decided(state: State) -> None:
    broke = state.side[0].points == 0 or state.side[1].points == 0
    if broke or state.stockpile == 0:
        dice.note_dice(state, n.UNUSED)
        state.to_move, state.end = OVER, n.NO_POINTS_LEFT if broke else n.STOCKPILE_EMPTY


@kernel
def serving(components: Components, side: Side, disc: int, power: int) -> int:
    """The discs beside a Forum that hold a working Basilica, or Templum. The two ends of the row do not meet."""
    beside = side.discs_with[power] & (2 << disc | 1 << disc >> 1)
    return beside if components.rulings.blocked_neighbours_work else beside & ~side.blocked


@kernel
def basilica_bonus(components: Components, side: Side, disc: int) -> int:
    basilicas = count_bits(serving(components, side, disc, n.BASILICA))
    return components.amounts.basilica * (basilicas if components.rulings.basilica_stacks else min(basilicas, 1))


@kernel
def forum(state: State, components: Components, disc: int, pips: int, templum_pips: int) -> None:
    seat, side = state.to_move, state.side[state.to_move]
    dice.spend(state, pips - 1, n.FOR_FORUM)
    from_stockpile(state, n.FROM_FORUM, pips)
    from_stockpile(state, n.FROM_BASILICA, basilica_bonus(components, side, disc))
    sides.note_used(state, seat, serving(components, side, disc, n.BASILICA))
    if templum_pips:
        dice.spend(state, templum_pips - 1, n.FOR_TEMPLUM)
        from_stockpile(state, n.FROM_TEMPLUM, templum_pips)
        sides.note_used(state, seat, serving(components, side, disc, n.TEMPLUM))


@kernel
def mercatus(state: State, components: Components) -> None:
    points = components.amounts.mercatus * count_bits(state.side[1 - state.to_move].discs_with[n.FORUM])
    if components.rulings.mercatus_robs:
        from_rival(state, n.FROM_MERCATUS, points)
    else:
        from_stockpile(state, n.FROM_MERCATUS, points)


@kernel
def most_to_buy(components: Components, side: Side, rival: Side) -> int:
    return min(side.money // components.amounts.mercator, rival.points)


@kernel
def mercator(state: State, components: Components, points: int) -> None:
    price = points * components.amounts.mercator
    state.side[state.to_move].money -= price
    state.side[1 - state.to_move].money += price
    from_rival(state, n.FROM_MERCATOR, points)
