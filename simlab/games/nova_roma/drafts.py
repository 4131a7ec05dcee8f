"""Handing out Mosaic strips and starting Followers, by chance or by the two draft variants."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.cards import add_to_hand, draw_card
from simlab.games.nova_roma.mosaic import take_strip
from simlab.games.nova_roma.state import FIRST_ACTION, FIRST_STRIP, STRIPS, Components, State
from simlab.games.nova_roma.tasks import pop, push, top
from simlab.kit import DEALT, NONE, OFFERED, Chance, Moves, bits_of, count_bits, draw_bit, kernel, offer, offer_bits


@kernel
def _without_barred(state: State, seat: int, strips: int) -> int:
    """A barred strip stays only if there is no other."""
    barred = state.barred[seat]
    allowed = strips & ~(1 << barred - FIRST_STRIP) if FIRST_STRIP <= barred < FIRST_ACTION else strips
    return allowed if allowed else strips


@kernel
def deal_strips(state: State, components: Components, chance: Chance) -> None:
    for seat in range(state.players):
        for row in range(STRIPS):
            if state.house[seat].strip[row] == NONE:
                stack = _without_barred(state, seat, state.strip_stack & components.strips_of[row])
                strip = draw_bit(chance, n.STRIP_STACKS, stack)
                take_strip(state, components, seat, strip)
                state.log.cards[FIRST_STRIP + strip, seat, OFFERED] += 1
                state.log.cards[FIRST_STRIP + strip, seat, DEALT] += 1


@kernel
def show_strips(state: State, components: Components, chance: Chance) -> None:
    for row in range(STRIPS):
        colour = components.strips_of[row]
        while state.strip_stack & colour and count_bits(state.strips_shown & colour) < components.strips_on_show:
            strip = draw_bit(chance, n.STRIP_STACKS, state.strip_stack & colour)
            state.strip_stack &= ~(1 << strip)
            state.strips_shown |= 1 << strip


@kernel
def schedule_strip_draft(state: State, components: Components) -> None:
    """Pushed last pick first. A seat that was granted a strip sits out the last pass."""
    for lap in range(STRIPS - 1, -1, -1):
        for step in range(state.players):
            seat = state.players - 1 - step if components.mosaic_draft_snake and lap % 2 else step
            if lap < STRIPS - 1 or not FIRST_STRIP <= state.granted[seat] < FIRST_ACTION:
                push(state, n.DRAFTING_STRIP, seat)
                push(state, n.FORCED, seat, n.SHOW_STRIPS)


@kernel
def _strips_for(state: State, components: Components, seat: int) -> int:
    strips = 0
    for row in range(STRIPS):
        if state.house[seat].strip[row] == NONE:
            strips |= state.strips_shown & components.strips_of[row]
    return _without_barred(state, seat, strips)


@kernel
def offer_strips(state: State, components: Components, seat: int, moves: Moves) -> None:
    offer_bits(moves, n.PICK_STRIP, _strips_for(state, components, seat))


@kernel
def pick_strip(state: State, components: Components, seat: int, strip: int) -> None:
    pop(state)
    for each in bits_of(_strips_for(state, components, seat)):
        state.log.cards[FIRST_STRIP + each, seat, OFFERED] += 1
    take_strip(state, components, seat, strip)


@kernel
def deal_followers(state: State, components: Components, chance: Chance) -> None:
    for seat in range(state.players):
        for index in range(components.draft_cards if components.follower_draft else components.start_hand):
            card = draw_card(state, components, chance)
            if components.follower_draft:
                state.packet[seat, index], state.packet_size[seat] = card, index + 1
            else:
                add_to_hand(state, seat, card)
                state.log.cards[card, seat, DEALT] += 1
    if components.follower_draft:
        for seat in range(state.players - 1, -1, -1):
            push(state, n.RETURNING_CARDS, seat)
        push(state, n.DRAFTING_CARD, 0, 0)


@kernel
def offer_packet(state: State, moves: Moves) -> None:
    for index in range(state.packet_size[top(state).subject]):
        offer(moves, n.DRAFT_CARD, state.packet[top(state).subject, index])


@kernel
def draft_card(state: State, components: Components, seat: int, card: int) -> None:
    """Picks that are simultaneous at the table go seat by seat here, each hidden from the next."""
    task, last = top(state), state.packet_size[top(state).subject] - 1
    for index in range(last):
        if state.packet[task.subject, index] == card:
            state.packet[task.subject, index] = state.packet[task.subject, last]
    state.packet[task.subject, last], state.packet_size[task.subject] = 0, last
    add_to_hand(state, seat, card)
    task.seat = (seat + 1) % state.players
    passes = state.house[task.seat].hand_size
    task.subject = (task.seat - passes) % state.players
    if passes == components.draft_cards:
        pop(state)


@kernel
def return_card(state: State, card: int) -> None:
    state.card_at[card] = n.IN_DECK
    state.cards_in_deck += 1
