"""Seneca's cards. Each is drawn at random when it is needed, which deals as a shuffled deck would."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.sheet import move_foreman, take_nero_card
from simlab.games.rome_and_roll.state import DICE_EACH, Components, State
from simlab.kit import NONE, Chance, bits_of, count_bits, draw_bit, draw_from, kernel, lowest_bit


@kernel
def _candidates(components: Components, unseen: int, position: int) -> int:
    """The top of the deck holds only sealed cards."""
    return unseen & components.sealed_cards if position < components.sealed_on_top else unseen


@kernel
def deal_cards(state: State, components: Components, chance: Chance) -> None:
    for hand in range(DICE_EACH):
        position = count_bits(components.seneca_cards & ~state.seneca_unseen)
        card = draw_bit(chance, n.SENECAS_DECK, _candidates(components, state.seneca_unseen, position))
        state.seneca_hand[hand] = card
        state.seneca_unseen &= ~(1 << card)
    state.seneca_flipped, state.seals_before = 0, state.seals


@kernel
def redeal_hand(state: State, components: Components, chance: Chance) -> None:
    """Swap each face-down card for any unseen one with the same back."""
    position = count_bits(components.seneca_cards & ~state.seneca_unseen) - DICE_EACH
    for hand in range(state.seneca_flipped, DICE_EACH):
        state.seneca_unseen |= 1 << state.seneca_hand[hand]
    for hand in range(state.seneca_flipped, DICE_EACH):
        back, alike = components.seneca[state.seneca_hand[hand]], 0
        for card in bits_of(_candidates(components, state.seneca_unseen, position + hand)):
            if components.seneca[card].upper == back.upper and components.seneca[card].lower == back.lower:
                alike |= 1 << card
        state.seneca_hand[hand] = draw_bit(chance, n.SENECAS_DECK, alike)
        state.seneca_unseen &= ~(1 << state.seneca_hand[hand])


@kernel
def flip(state: State, components: Components) -> int:
    """Turn up his next card, and give him a Nero card for each threshold that its seal reaches."""
    card = state.seneca_hand[state.seneca_flipped]
    seal = components.sealed_cards >> card & 1
    state.seneca_flipped += 1
    state.seals += seal
    seals = state.seals if components.seals_count_this_round else state.seals_before + seal
    while state.thresholds_met < components.threshold_count and seals >= components.thresholds[state.thresholds_met]:
        state.thresholds_met += 1
        take_nero_card(state, components, n.SENECA)
    return card


@kernel
def slots_of_kind(state: State, components: Components, kind: int) -> int:
    slots = 0
    for slot in range(state.slots):
        if components.blueprint[state.blueprint[slot]].kind == kind:
            slots |= 1 << slot
    return slots


@kernel
def end_slot(slots: int, high: bool) -> int:
    """The highest- or the lowest-numbered of some Blueprints of one kind, or NONE."""
    found = NONE
    for slot in bits_of(slots):
        if high or found == NONE:
            found = slot
    return found


@kernel
def start_variant_deck(state: State, components: Components) -> None:
    """Only his Construct cards, with one Religious card already discarded."""
    religious = 0
    for card in bits_of(components.construct_cards):
        if components.seneca[card].kind == n.RELIGIOUS:
            religious |= 1 << card
    state.seneca_unseen = components.construct_cards & ~(1 << lowest_bit(religious) if religious else 0)


@kernel
def move_neutral_foreman(state: State, components: Components, chance: Chance) -> None:
    if not state.seneca_unseen:
        state.seneca_unseen = components.construct_cards
    card, state.seneca_unseen = draw_from(chance, n.SENECAS_DECK, state.seneca_unseen)
    slot = end_slot(slots_of_kind(state, components, components.seneca[card].kind), components.seneca[card].high)
    if slot != NONE:
        move_foreman(state, n.NEUTRAL, slot)
