"""Tax: own settlements that are linked to Rome yield, in one region or, with a Merchant, in all."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import begin, may_aid, may_deploy
from simlab.games.rome_and_roll.gains import gain, run_effect
from simlab.games.rome_and_roll.measures import held_regions
from simlab.games.rome_and_roll.state import MAX_REGIONS, Components, State
from simlab.kit import Moves, count_bits, kernel, offer, offer_if

EVERY_REGION = MAX_REGIONS


@kernel
def mercurys_reward(state: State, components: Components) -> None:
    if held_regions(state, components, state.turn.seat) >= components.mercury_regions:
        run_effect(state, components, state.turn.seat, components.mercury_reward)


@kernel
def offer_tax(state: State, components: Components, moves: Moves) -> None:
    """A Tax that yields nothing is offered only where an Advisor makes it worth something."""
    sheet, merchant, paying = state.sheet[state.turn.seat], state.turn.workers & n.MERCHANT, 0
    for region in range(components.regions):
        pays = sheet.settlements & state.connected & components.region[region].settlements != 0
        paying += pays
        offer_if(moves, pays & (not merchant), n.TAX, region)
    if (merchant and paying) or (not paying and sheet.listens & n.ON_ACTION << n.TAX):
        offer(moves, n.TAX, EVERY_REGION)
    elif paying > 1 and may_deploy(state, components):
        offer(moves, n.TAX, EVERY_REGION, 0, n.SENATOR)
    if may_aid(state, n.MERCURY):
        offer(moves, n.TAX, EVERY_REGION, 0, n.MERCURY)


@kernel
def tax(state: State, components: Components, chosen: int, aids: int) -> None:
    seat = state.turn.seat
    begin(state, n.TAX, aids, n.MERCHANT)
    taxed = state.sheet[seat].settlements
    if aids & n.MERCURY:
        mercurys_reward(state, components)
    else:
        taxed &= state.connected
    for number in range(components.regions):
        if chosen == number or chosen == EVERY_REGION:
            region = components.region[number]
            gain(state, components, seat, region.resource, count_bits(taxed & region.settlements))
