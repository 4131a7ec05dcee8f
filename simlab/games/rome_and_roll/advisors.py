"""Bribing Advisors, and the abilities that they then lend."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.gains import gain
from simlab.games.rome_and_roll.measures import amount_of
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import count_down, top
from simlab.kit import TAKEN, USED, Moves, bits_of, kernel, offer

BASIC = 0
RANKS = 2


@kernel
def abilities_of(components: Components, loyalty: int) -> int:
    """How many of an Advisor's two abilities are unlocked."""
    return int(loyalty >= components.basic) + int(loyalty >= components.advanced)


@kernel
def _use_ability(
    state: State, components: Components, seat: int, number: int, rank: int, triggers: int, region: int
) -> None:
    advisor = components.character[state.character[seat]].advisor[number]
    for index in range(advisor.ability[rank].clauses):
        clause = advisor.ability[rank].clause[index]
        if clause.triggers & triggers and clause.reward < n.MAY_FLIP:
            reward = components.region[region].resource if clause.reward == n.GAIN_REGION_RESOURCE else clause.reward
            gain(state, components, seat, reward, amount_of(state, components, seat, n.FORUM, clause))
            state.log.cards[advisor.card, seat, USED] += 1


@kernel
def trigger(state: State, components: Components, seat: int, triggers: int, region: int = 0) -> None:
    """Use every unlocked ability that answers to one of `triggers`."""
    if state.sheet[seat].listens & triggers:
        for ability in bits_of(state.sheet[seat].unlocked):
            _use_ability(state, components, seat, ability // RANKS, ability % RANKS, triggers, region)


@kernel
def face_changes(state: State, components: Components, seat: int, triggers: int) -> int:
    """The MAY_FLIP, MAY_NUDGE and MAY_TURN rewards, as bits, that a die with these triggers is allowed."""
    character, changes = components.character[state.character[seat]], 0
    for unlocked in bits_of(state.sheet[seat].unlocked):
        ability = character.advisor[unlocked // RANKS].ability[unlocked % RANKS]
        for index in range(ability.clauses):
            changes |= (ability.clause[index].triggers & triggers != 0) << ability.clause[index].reward
    return changes >> n.MAY_FLIP << n.MAY_FLIP


@kernel
def raise_loyalty(state: State, components: Components, seat: int, number: int) -> None:
    """An ability works the moment it is unlocked, even on the die that is already in play."""
    sheet, advisor = state.sheet[seat], components.character[state.character[seat]].advisor[number]
    before = abilities_of(components, sheet.loyalty[number])
    sheet.loyalty[number] += 1
    for rank in range(before, abilities_of(components, sheet.loyalty[number])):
        state.log.cards[advisor.card, seat, TAKEN] += rank == BASIC
        sheet.unlocked |= 1 << number * RANKS + rank
        for index in range(advisor.ability[rank].clauses):
            sheet.listens |= advisor.ability[rank].clause[index].triggers
        if seat == state.turn.seat:
            _use_ability(state, components, seat, number, rank, state.turn.triggers & n.ON_DIE, 0)


@kernel
def open_to_bribes(state: State, components: Components, seat: int, below: int) -> int:
    """The Advisors whose loyalty is under `below`."""
    character, advisors = components.character[state.character[seat]], 0
    for number in range(character.advisors):
        allowed = state.barred[seat] != character.advisor[number].card
        advisors |= (allowed & (state.sheet[seat].loyalty[number] < below)) << number
    return advisors


@kernel
def offer_receipt(state: State, components: Components, seat: int, moves: Moves) -> None:
    """A fresh Fish, Jewellery or Basket bribes or is stored, the Basket as anything but Jewellery."""
    good = top(state).subject
    for number in bits_of(open_to_bribes(state, components, seat, components.full)):
        offer(moves, n.BRIBE, good, number)
    if good != n.BASKET:
        offer(moves, n.STORE, good)
        return
    for stored_as in range(n.JEWELLERY):
        offer(moves, n.STORE, stored_as)


@kernel
def bribe(state: State, components: Components, seat: int, number: int) -> None:
    count_down(state)
    state.log.counters[seat, n.BRIBES] += 1
    raise_loyalty(state, components, seat, number)
