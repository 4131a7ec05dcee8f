"""The deal, the pass and the face-down lay."""

from simlab.games.roma import laying, points, sides
from simlab.games.roma import names as n
from simlab.games.roma.state import MAX_DISCS, SEATS, Components, State
from simlab.kit import DEALT, NONE, OFFERED, TAKEN, Chance, Moves, bits_of, kernel, offer, piles


@kernel
def _prepare_side(state: State, components: Components, seat: int) -> None:
    side, granted = state.side[seat], state.granted[seat]
    points.credit(side, n.FROM_START, components.start_points[seat])
    side.money = components.start_money[seat]
    for disc in range(MAX_DISCS):
        side.card[disc] = NONE
    if granted != NONE and state.deck.count[granted]:
        piles.remove(state.deck, granted)
        sides.to_hand(state, components, seat, granted)
        piles.add(side.shown, granted)


@kernel
def _exchange(state: State, components: Components) -> None:
    """What a seat keeps counts as taken. What it is given was no choice of its own."""
    for seat in range(SEATS):
        for card in bits_of(state.side[seat].hand.present):
            state.log.cards[card, seat, TAKEN] += 1
    for seat in range(SEATS):
        giver = state.side[1 - seat]
        for index in range(giver.passed):
            sides.to_hand(state, components, seat, giver.passing[index])
            piles.add(state.side[seat].shown, giver.passing[index])
            giver.passing[index] = 0
        giver.passed = 0
    state.to_move, state.turn.phase = 0, n.OPENING


@kernel
def deal(state: State, components: Components, chance: Chance) -> None:
    """A granted card takes the place of one that chance would deal."""
    state.stockpile = components.stockpile
    for card in range(components.cards):
        if components.card[card].copies:
            piles.add(state.deck, card, components.card[card].copies)
    for seat in range(SEATS):
        _prepare_side(state, components, seat)
    for seat in range(SEATS):
        for _ in range(components.dealt - state.side[seat].hand.cards):
            card = piles.take_random(state.deck, chance, n.DEAL)
            sides.to_hand(state, components, seat, card)
            state.log.cards[card, seat, DEALT] += 1
        for card in bits_of(state.side[seat].hand.present):
            state.log.cards[card, seat, OFFERED] += 1
    if components.passed == 0:
        _exchange(state, components)


@kernel
def offer_passes(state: State, moves: Moves) -> None:
    """A granted card stays with its seat."""
    hand = state.side[state.to_move].hand
    for card in bits_of(hand.present):
        if card != state.granted[state.to_move] or hand.count[card] > 1:
            offer(moves, n.PASS, card)


@kernel
def pass_card(state: State, components: Components, card: int) -> None:
    """The cards change hands only when both seats have chosen."""
    side = state.side[state.to_move]
    sides.from_hand(state, components, state.to_move, card)
    side.passing[side.passed] = card
    side.passed += 1
    if side.passed == components.passed:
        if state.to_move == 0:
            state.to_move = 1
        else:
            _exchange(state, components)


@kernel
def offer_places(state: State, components: Components, moves: Moves) -> None:
    side = state.side[state.to_move]
    card = laying.next_to_place(components, side.hand.present)
    laying.offer_discs(moves, n.PLACE, card, components.all_discs & ~side.filled)


@kernel
def place_face_down(state: State, components: Components, card: int, disc: int) -> None:
    seat = state.to_move
    sides.from_hand(state, components, seat, card)
    sides.put_down(state, components, seat, card, disc)
    if state.side[seat].hand.cards == 0:
        state.to_move = 1 - seat
        if seat == 1:
            for each in range(SEATS):
                piles.clear(state.side[each].shown)
            state.turn.phase = n.UPKEEP
