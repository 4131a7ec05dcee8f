"""Bills: whether a purse covers one, and paying it a unit at a time where there is a choice."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import Components, Player, State
from simlab.kit import Moves, kernel, lowest_bit, offer
from simlab.kit.purses import lanes_of

BORROWS = sum(1 << (good + 1) * n.UNIT_BITS for good in range(n.DENARII))
"""Taking a bill from a purse borrows from one of these bits if it asks for more of a good than there is."""
_bill_of, units = lanes_of(n.UNIT_BITS)


@kernel
def one(kind: int) -> int:
    return _bill_of(kind, 1)


@kernel
def denarii_in(bill: int) -> int:
    return bill >> n.DENARII_SHIFT & n.MOST_DENARII


@kernel
def resources_in(bill: int) -> int:
    total = 0
    for kind in range(n.ANY + 1):
        total += units(bill & n.RESOURCE_UNITS, kind)
    return total


@kernel
def waived_in(bill: int) -> int:
    return bill >> n.WAIVED_SHIFT & n.UNIT


@kernel
def purse_of(player: Player) -> int:
    purse = min(player.goods[n.DENARII], n.MOST_DENARII) << n.DENARII_SHIFT
    for good in range(n.DENARII):
        purse |= min(player.goods[good], n.UNIT) << good * n.UNIT_BITS
    return purse


@kernel
def discounted(bill: int, resources: int, surplus: int, denarii: int) -> int:
    """The player chooses later which resources to leave out."""
    waived = min(resources, resources_in(bill) - waived_in(bill), n.UNIT - waived_in(bill))
    bill -= min(surplus, units(bill, n.SURPLUS)) * one(n.SURPLUS) + (min(denarii, denarii_in(bill)) << n.DENARII_SHIFT)
    return bill + (waived << n.WAIVED_SHIFT)


@kernel
def _covers_with_choices(purse: int, bill: int) -> bool:
    missing = spare = 0
    for colour in range(n.ANY - n.BLACK):
        first = units(purse, 2 * colour) - units(bill, 2 * colour)
        second = units(purse, 2 * colour + 1) - units(bill, 2 * colour + 1)
        left = max(first, 0) + max(second, 0) - units(bill, n.BLACK + colour)
        missing -= min(first, 0) + min(second, 0) + min(left, 0)
        spare += max(left, 0)
    spare -= units(bill, n.ANY)
    missing -= min(spare, 0) + waived_in(bill)
    if missing > 0 and not bill & n.SURPLUS_PAYS:
        return False
    short = units(bill, n.SURPLUS) + max(missing, 0) - units(purse, n.SURPLUS)
    return short <= 0 or (bill & n.RESOURCES_PAY != 0 and short <= max(spare, 0) - min(missing, 0))


@kernel
def covers_named(purse: int, cost: int) -> bool:
    """Whether the goods that a printed cost names are there, whatever else it asks for. It takes no branch."""
    named = cost & ~n.OPEN_UNITS
    return (purse >= named) & ((purse ^ named ^ (purse - named)) & BORROWS == 0)


@kernel
def covers(purse: int, bill: int) -> bool:
    if denarii_in(purse) < denarii_in(bill):
        return False
    if bill >> n.WAIVED_SHIFT == 0:
        if ((purse ^ bill ^ (purse - bill)) & BORROWS) != 0:
            return False
        if not bill & n.OPEN_UNITS:
            return True
    return _covers_with_choices(purse, bill)


@kernel
def _next_part(purse: int, part: int) -> int:
    """Counts through every choice of goods from a purse, and comes back to 0."""
    for good in range(n.DENARII):
        if units(part, good) < units(purse, good):
            return part + one(good)
        part -= units(part, good) * one(good)
    return 0


@kernel
def _stored(components: Components, purse: int, gained: int) -> int:
    total = min(denarii_in(purse) + denarii_in(gained), n.MOST_DENARII) << n.DENARII_SHIFT
    for good in range(n.DENARII):
        limit = components.surplus_limit if good == n.SURPLUS else components.resource_limit
        total += min(units(purse, good) + units(gained, good), limit) * one(good)
    return total


@kernel
def covers_in_turn(components: Components, purse: int, bill: int, gained: int, later: int) -> bool:
    """Whether some way of paying `bill` leaves enough for `later`, with the goods `gained` in between."""
    if not covers(purse, bill) or not covers(_stored(components, purse, gained), later):
        return False
    denarii, part = denarii_in(bill) << n.DENARII_SHIFT, 0
    while not (covers(part + denarii, bill) and covers(_stored(components, purse - part - denarii, gained), later)):
        part = _next_part(purse, part)
        if part == 0:
            return False
    return True


@kernel
def charge(state: State, bill: int) -> None:
    """Take what leaves no choice, and ask about the rest."""
    player = state.player[state.to_move]
    player.goods[n.DENARII] -= denarii_in(bill)
    if bill >> n.WAIVED_SHIFT == 0:
        for good in range(n.DENARII):
            player.goods[good] -= units(bill, good)
        bill &= n.OPEN_UNITS
    if bill & n.UNITS:
        state.bill = bill & ~(n.MOST_DENARII << n.DENARII_SHIFT)
        state.pending |= n.PAYING


@kernel
def fits(kind: int, resource: int) -> bool:
    return kind == resource or kind == n.ANY or kind == n.BLACK + resource // 2


@kernel
def _can_go_on(components: Components, purse: int, rest: int, gained: int, later: int) -> bool:
    return covers_in_turn(components, purse, rest, gained, later) if later else covers(purse, rest)


@kernel
def offer_payments(state: State, components: Components, gained: int, later: int, moves: Moves) -> None:
    """Ways to settle the bill's first unit that leave the rest payable, and `later` too. No discount is thrown away."""
    bill, purse = state.bill, purse_of(state.player[state.to_move])
    kind = lowest_bit(bill & n.UNITS) // n.UNIT_BITS
    rest = bill - one(kind)
    if kind != n.SURPLUS and waived_in(bill):
        if _can_go_on(components, purse, rest - (1 << n.WAIVED_SHIFT), gained, later):
            offer(moves, n.PAY, kind, n.BY_DISCOUNT)
        if waived_in(bill) > resources_in(rest):
            return
    for good in range(n.DENARII):
        if good == n.SURPLUS:
            allowed = kind == n.SURPLUS or bill & n.SURPLUS_PAYS != 0
        else:
            allowed = fits(kind, good) or (
                bill & n.RESOURCES_PAY != 0 and (kind == n.SURPLUS or bill & n.SURPLUS_PAYS != 0)
            )
        if allowed and units(purse, good) and _can_go_on(components, purse - one(good), rest, gained, later):
            offer(moves, n.PAY, kind, good)


@kernel
def pay(state: State, kind: int, good: int) -> None:
    state.bill -= one(kind)
    if good == n.BY_DISCOUNT:
        state.bill -= 1 << n.WAIVED_SHIFT
    else:
        state.player[state.to_move].goods[good] -= 1
    if not state.bill & n.UNITS:
        state.bill = 0
        state.pending &= ~n.PAYING
