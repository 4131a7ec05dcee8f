"""Setting up. Seat 1 is the first Pro-Consul, and characters come round the seats in turn."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.advisors import raise_loyalty
from simlab.games.rome_and_roll.city import draw_building
from simlab.games.rome_and_roll.gains import claim_favour
from simlab.games.rome_and_roll.paying import put_in_storage
from simlab.games.rome_and_roll.provinces import mark_conquered
from simlab.games.rome_and_roll.sheet import advance, move_foreman
from simlab.games.rome_and_roll.solo.campaign import take_head_start
from simlab.games.rome_and_roll.solo.deck import slots_of_kind, start_variant_deck
from simlab.games.rome_and_roll.solo.seneca import swap_favour
from simlab.games.rome_and_roll.state import FIRST_ACTION, FIRST_FAVOUR, Components, State
from simlab.games.rome_and_roll.tasks import push
from simlab.kit import (
    NONE,
    OFFERED,
    Chance,
    Effect,
    Moves,
    bits_of,
    count_bits,
    draw_bit,
    kernel,
    lowest_bit,
    offer,
    offer_bits,
)

FORUM_OUTLINE = 0
FOURTH_SEAT = 3


@kernel
def _deal(chance: Chance, deck: int, cards: int) -> int:
    dealt = 0
    for _ in range(min(cards, count_bits(deck))):
        dealt |= 1 << draw_bit(chance, n.SETUP, deck & ~dealt)
    return dealt


@kernel
def _lay_out_cards(state: State, components: Components, chance: Chance) -> None:
    for kind in range(len(components.deal)):
        for blueprint in bits_of(_deal(chance, components.dealable[kind], components.deal[kind])):
            state.blueprint[state.slots] = blueprint
            state.slots += 1
            state.available = state.dealt = state.dealt | 1 << blueprint
    if components.first_game:
        state.favours = components.first_game_favours & ~n.SATURN
    else:
        state.favours = _deal(chance, components.favours & ~n.SATURN, components.favours_dealt)
    for seat in range(state.players):
        if components.character[state.character[seat]].saturn:
            state.favours |= components.favours & n.SATURN


@kernel
def _stock(state: State, components: Components, seat: int, start: Effect) -> None:
    """What a sheet starts with is already stored, so none of it can bribe."""
    for index in range(start.clauses):
        clause = start.clause[index]
        if clause.reward < n.RESOURCES:
            put_in_storage(state.sheet[seat], clause.reward, clause.amount)
        else:
            advance(state, components, seat, clause.reward - n.GAIN_TRACK, clause.amount)


@kernel
def _log_offers(state: State, components: Components, seat: int) -> None:
    character, cards = components.character[state.character[seat]], state.log.cards
    for slot in range(state.slots):
        cards[state.blueprint[slot], seat, OFFERED] = 1
    for number in range(character.advisors):
        cards[character.advisor[number].card, seat, OFFERED] = 1
    for god in bits_of(state.favours if character.saturn else state.favours & ~n.SATURN):
        cards[FIRST_FAVOUR + god, seat, OFFERED] = 1
    for action in range(len(n.ACTIONS)):
        cards[FIRST_ACTION + action, seat, OFFERED] = 1


@kernel
def _grant(state: State, components: Components, seat: int) -> None:
    """For experiments: a Favour in hand, or an Advisor with both abilities."""
    character, card = components.character[state.character[seat]], state.granted[seat]
    if FIRST_FAVOUR <= card < FIRST_ACTION:
        claim_favour(state, seat, 1 << card - FIRST_FAVOUR)
    for number in range(character.advisors):
        while character.advisor[number].card == card and state.sheet[seat].loyalty[number] < components.advanced:
            raise_loyalty(state, components, seat, number)


@kernel
def set_up(state: State, components: Components, chance: Chance) -> None:
    state.sides = max(state.players, 2)
    draw_building(state, components, FORUM_OUTLINE, components.forum_anchor, NONE, NONE)
    state.connected = 1 << n.ROME
    mark_conquered(state, components, n.ROME)
    _lay_out_cards(state, components, chance)
    religious = slots_of_kind(state, components, n.RELIGIOUS)
    if religious:
        move_foreman(state, n.NEUTRAL if components.two_player_variant else state.sides - 1, lowest_bit(religious))
    push(state, n.STARTING_ROUND, 0)
    for seat in range(state.players - 1, -1, -1):
        _log_offers(state, components, seat)
        _stock(state, components, seat, components.character[state.character[seat]].start)
        _grant(state, components, seat)
        if seat == FOURTH_SEAT:
            _stock(state, components, seat, components.fourth_seat_gets)
        if components.character[state.character[seat]].homes:
            push(state, n.SETTLING, seat)
    if components.two_player_variant:
        start_variant_deck(state, components)
    if state.players == 1:
        state.seneca_unseen, state.seneca_flipped = components.seneca_cards, len(state.seneca_hand)
        swap_favour(state, chance)
        take_head_start(state, components)


@kernel
def offer_homes(state: State, components: Components, seat: int, moves: Moves) -> None:
    """A starting settlement needs no garrison and gives no Glory."""
    offer_bits(moves, n.SETTLE, components.character[state.character[seat]].homes & ~state.conquered)
    if moves.count == 0:
        offer(moves, n.STOP)
