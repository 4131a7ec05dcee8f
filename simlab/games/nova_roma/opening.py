"""Setting up the table."""

from simlab.games.nova_roma import drafts, solo
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.city import add_blocks
from simlab.games.nova_roma.estate import lay_tile
from simlab.games.nova_roma.followers import enlist
from simlab.games.nova_roma.hippodrome import draw_chariot
from simlab.games.nova_roma.mosaic import take_strip
from simlab.games.nova_roma.offers import refill
from simlab.games.nova_roma.state import (
    FIRST_ACTION,
    FIRST_STRIP,
    FIRST_TILE,
    MAX_CELLS,
    MAX_OFFER,
    SIDE,
    STRIPS,
    ZONES,
    Components,
    State,
)
from simlab.games.nova_roma.tasks import push
from simlab.kit import NONE, TAKEN, Chance, bits_of, draw, draw_from, kernel, load_board, store_board

FIRST_ROW, FIRST_COLUMN = 0x000F, 0x1111


@kernel
def _lay_out(state: State, components: Components, chance: Chance) -> None:
    actions, tokens = (1 << n.ACTION_KINDS) - 1, (1 << components.reward_tokens) - 1
    for end in range(n.ACTION_KINDS):
        action, actions = draw_from(chance, n.LAYOUT, actions)
        state.action_at[end] = action
        state.line[action] = FIRST_ROW << SIDE * end if end < SIDE else FIRST_COLUMN << end - SIDE
    for site in range(components.sites):
        state.token[site], tokens = draw_from(chance, n.LAYOUT, tokens)
        state.uncovered[site] = components.surroundings[site]
    for track in range(components.tracks):
        state.leader[track] = draw(chance, n.LAYOUT, state.players) if components.chariot_from_start else NONE


@kernel
def _stack_decks(state: State, components: Components) -> None:
    for kind in range(n.OFFER_KINDS):
        state.deck[kind] = components.deck[kind]
        for slot in range(MAX_OFFER):
            state.offer[kind, slot] = NONE
    for row in range(STRIPS):
        state.strip_stack |= components.strips_of[row]
    state.emperor_stack, state.chariot_stack = components.emperor_stack, components.chariot_stack
    state.cards_in_deck, state.gaps = components.followers, (1 << n.OFFER_KINDS) - 1


@kernel
def _equip(state: State, components: Components, seat: int) -> None:
    house = state.house[seat]
    for kind in range(n.STOCK_KINDS):
        house.has[kind] = components.start_stock[seat, kind]
    for cell in range(MAX_CELLS):
        house.tile[cell] = NONE
    for row in range(STRIPS):
        house.strip[row] = NONE
    house.tokens, house.waiting_tokens = components.tokens, components.waiting_tokens
    house.blocks_left, house.turns_left = components.blocks, components.rounds * components.patricians


@kernel
def _grant(state: State, components: Components, seat: int, card: int) -> None:
    """A Follower starts in the row, and a tile on the Estate's first cell."""
    if 0 <= card < FIRST_TILE and state.card_at[card] == n.IN_DECK:
        state.cards_in_deck -= 1
        enlist(state, components, seat, card, 0)
    elif FIRST_STRIP <= card < FIRST_ACTION and state.strip_stack >> card - FIRST_STRIP & 1:
        take_strip(state, components, seat, card - FIRST_STRIP)
    elif FIRST_TILE <= card < FIRST_STRIP:
        for kind in range(n.BASIC_OFFER, n.OFFER_KINDS):
            for tile in bits_of(state.deck[kind]):
                if components.tile[tile].card == card:
                    state.deck[kind] &= ~(1 << tile)
                    lay_tile(components, state.house[seat], tile, 0)
                    state.log.cards[card, seat, TAKEN] += 1
                    return


@kernel
def _seat_neutral(state: State, components: Components) -> None:
    side = state.players
    store_board(state.covered, load_board(components.neutral_squares))
    store_board(state.house[side].blocks_on_map, load_board(components.neutral_squares))
    for zone in range(ZONES):
        add_blocks(state, components, side, zone, components.neutral_blocks[zone])
    for track in range(components.tracks):
        state.house[side].space[track], state.leader[track] = components.neutral_space, side
    if state.players == 1:
        solo.launch_ships(state, components)
        solo.chase_chariot(state, components)


@kernel
def set_up(state: State, components: Components, chance: Chance) -> None:
    _lay_out(state, components, chance)
    _stack_decks(state, components)
    for seat in range(state.players):
        _equip(state, components, seat)
        _grant(state, components, seat, state.granted[seat])
    refill(state, components, chance)
    state.claimer, state.favoured = NONE, draw_chariot(state, components, chance)
    state.upcoming = draw_chariot(state, components, chance) if components.rounds > 1 else NONE
    if components.sides > state.players:
        _seat_neutral(state, components)
    push(state, n.FORCED, 0, n.REVEAL)
    push(state, n.FORCED, 0, n.DEAL)
    if components.mosaic_draft:
        drafts.schedule_strip_draft(state, components)
    else:
        drafts.deal_strips(state, components, chance)
    state.to_move = state.task[state.tasks - 1].seat
