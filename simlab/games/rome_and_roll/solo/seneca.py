"""Seneca's turn: flip a card, do what it says or else fall back, and what it all scores."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.production import let_everyone_produce
from simlab.games.rome_and_roll.sheet import move_foreman, occupied_slots
from simlab.games.rome_and_roll.solo import campaign
from simlab.games.rome_and_roll.solo.deck import end_slot, flip, slots_of_kind
from simlab.games.rome_and_roll.solo.rubble import largest_piece
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import pop, push
from simlab.kit import NONE, Chance, bits_of, count_bits, draw_bit, kernel

FALLBACK_KINDS = (n.RELIGIOUS, n.ARMY, n.URBAN, n.MANUFACTURING, n.LEISURE)


@kernel
def swap_favour(state: State, chance: Chance) -> None:
    """He draws before he returns his old one, and never takes Saturn."""
    free = state.favours & ~n.SATURN
    if free:
        god = 1 << draw_bit(chance, n.SENECAS_PICKS, free)
        state.favours = state.favours & ~god | state.sheet[n.SENECA].favours
        state.sheet[n.SENECA].favours = god


@kernel
def _claim_blueprint(state: State, components: Components, kind: int, high: bool) -> bool:
    slot = end_slot(slots_of_kind(state, components, kind) & ~occupied_slots(state), high)
    if slot != NONE:
        move_foreman(state, n.SENECA, slot)
    return slot != NONE


@kernel
def _leave_rubble(state: State, components: Components, card: int) -> bool:
    if largest_piece(state, components, card) == NONE:
        return False
    push(state, n.PLACING_RUBBLE, 0, card)
    return True


@kernel
def _construct(state: State, components: Components, number: int, chance: Chance) -> bool:
    card = components.seneca[number]
    claimed = _claim_blueprint(state, components, card.kind, card.high)
    if card.kind == n.RELIGIOUS:
        swap_favour(state, chance)
    return _leave_rubble(state, components, number) or claimed


@kernel
def _fall_back(state: State, components: Components, chance: Chance) -> None:
    if campaign.expand(state, components, 1) or campaign.conquer(state, components, 1):
        return
    for kind in FALLBACK_KINDS:
        if _claim_blueprint(state, components, kind, False):
            if kind == n.RELIGIOUS:
                swap_favour(state, chance)
            break
    if components.fallback_leaves_rubble:
        for card in bits_of(components.construct_cards):
            if _leave_rubble(state, components, card):
                return


@kernel
def act(state: State, components: Components, chance: Chance) -> None:
    pop(state)
    state.turn.seat = n.SENECA
    number = flip(state, components)
    card, done = components.seneca[number], True
    if card.action == n.CONSTRUCT:
        done = _construct(state, components, number, chance)
    elif card.action == n.CONQUER:
        done = campaign.conquer(state, components, card.times)
    elif card.action == n.EXPAND:
        done = campaign.expand(state, components, card.times)
    elif card.action == n.TRADE:
        let_everyone_produce(state)
    if not done and components.fallback:
        _fall_back(state, components, chance)


@kernel
def points(state: State, components: Components) -> int:
    sheet = state.sheet[n.SENECA]
    return (
        sheet.nero_points
        + components.park_points * count_bits(state.parks)
        + components.rubble_points * count_bits(state.rubble)
        + components.road_points * count_bits(sheet.roads)
        + components.settlement_points * count_bits(sheet.settlements)
    )
