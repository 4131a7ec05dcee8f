"""Paying from the Storage Yard and the turn's die.

A bill or a purse is one integer with a byte for each good. Storage is spent first, then the die, then Baskets:
what stays on the die can still be stored or can bribe. Only an exchange, which takes stored resources, makes it
better to spend the die first.
"""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.state import BILL_BITS, Components, Sheet, State
from simlab.games.rome_and_roll.tasks import pop
from simlab.kit import Moves, kernel, offer
from simlab.kit.purses import lanes_of, sums_of

PLENTY = 100
"""More than any bill asks, and small enough to leave a byte's top bit free."""
MATERIALS = (1 << n.FISH * BILL_BITS) - 1
"""The part of a purse that cannot bribe: Wood, Brick and Stone."""
RESOURCES = (1 << n.RESOURCES * BILL_BITS) - 1
EXCHANGE_RATE = 2

bill_for, amount_in = lanes_of(BILL_BITS)
lacking, size_of = sums_of(n.RESOURCES, BILL_BITS)


@kernel
def put_in_storage(sheet: Sheet, good: int, amount: int) -> None:
    """Or take out, if `amount` is negative."""
    before = sheet.stored[good]
    sheet.stored[good] += amount
    sheet.purse += bill_for(good, min(before + amount, PLENTY) - min(before, PLENTY))


@kernel
def purse_of(state: State) -> int:
    """All that the active player could spend."""
    return state.sheet[state.turn.seat].purse + state.turn.purse


@kernel
def can_pay(state: State, components: Components, bill: int, purse: int, discount: int = 0) -> bool:
    """`discount` is how many resources of the payer's choice are waived."""
    open_bill = lacking(bill, purse)
    no_substitute = amount_in(open_bill, n.JEWELLERY)
    missing = size_of(open_bill) - discount - amount_in(purse, n.BASKET)
    if not (components.jewellery_always_wild or components.exchange):
        return max(missing, no_substitute - discount) <= 0
    return no_substitute <= discount and _can_substitute(state, components, bill - open_bill, purse, max(missing, 0))


@kernel
def _exchanges_from_storage(components: Components) -> bool:
    return components.exchange and not components.exchange_takes_die_goods


@kernel
def _can_substitute(state: State, components: Components, paid: int, purse: int, missing: int) -> bool:
    if not missing and not state.turn.owed:
        return True
    wild = 0
    if components.jewellery_always_wild:
        wild = min(missing, amount_in(purse, n.JEWELLERY) - amount_in(paid, n.JEWELLERY))
    spare = -size_of(paid) - wild - state.turn.owed
    for good in range(n.RESOURCES):
        spare += amount_in(purse, good)
    if _exchanges_from_storage(components):
        spare -= size_of(lacking(state.turn.purse & RESOURCES, paid + bill_for(n.JEWELLERY, wild)))
    return spare >= EXCHANGE_RATE * (missing - wild) and (components.exchange or missing == wild)


@kernel
def _die_first(state: State, components: Components, bill: int) -> int:
    """The part of the die to spend ahead of storage. What could bribe is kept unless an exchange is needed."""
    if not _exchanges_from_storage(components):
        return 0
    short = size_of(lacking(bill, purse_of(state))) > amount_in(state.turn.purse, n.BASKET)
    return RESOURCES if short or state.turn.owed else MATERIALS


@kernel
def _take(state: State, bill: int, die_first: int) -> int:
    """Spend the very resources that a bill names, and return how many that leaves unpaid."""
    sheet = state.sheet[state.turn.seat]
    from_die = bill - lacking(bill, state.turn.purse & die_first)
    state.turn.purse -= from_die
    bill -= from_die
    beyond_storage = lacking(bill, sheet.purse)
    unpaid = lacking(beyond_storage, state.turn.purse)
    state.turn.purse -= beyond_storage - unpaid
    for good in range(n.RESOURCES):
        put_in_storage(sheet, good, -amount_in(bill - beyond_storage, good))
    return size_of(unpaid)


@kernel
def pay(state: State, components: Components, bill: int) -> None:
    """The bill must be payable. What is left for an exchange is given up once the action has bought all it wants."""
    die_first = _die_first(state, components, bill)
    missing = _take(state, bill, die_first)
    baskets = min(missing, amount_in(state.turn.purse, n.BASKET))
    state.turn.purse -= bill_for(n.BASKET, baskets)
    missing -= baskets
    if missing and components.jewellery_always_wild:
        missing = _take(state, bill_for(n.JEWELLERY, missing), die_first)
    state.turn.owed += EXCHANGE_RATE * missing


@kernel
def offer_exchange(state: State, components: Components, moves: Moves) -> None:
    purse = state.sheet[state.turn.seat].purse if _exchanges_from_storage(components) else purse_of(state)
    for good in range(n.RESOURCES):
        if amount_in(purse, good):
            offer(moves, n.GIVE_UP, good)


@kernel
def give_up(state: State, good: int) -> None:
    _take(state, bill_for(good, 1), 0)
    state.turn.owed -= 1
    pop(state)
