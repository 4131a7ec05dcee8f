"""Activating a card: the choices that each power gives, and what it does."""

from simlab.games.roma import battle, dice, drawing, laying, points, sides
from simlab.games.roma import names as n
from simlab.games.roma.state import Components, State
from simlab.kit import USED, Moves, bits_of, kernel, offer

NO_CHOICE = 1
"""The mask whose only choice is 0."""


@kernel
def _offer_forum(state: State, components: Components, disc: int, card: int, moves: Moves) -> None:
    turn = state.turn
    others = dice.faces_without(turn, disc)
    has_templum = points.serving(components, state.side[state.to_move], disc, n.TEMPLUM) != 0
    for face in bits_of(others):
        offer(moves, n.ACTIVATE, disc, card, face + 1)
        for third in bits_of(others if has_templum else 0):
            if turn.dice[third] > int(third == disc) + int(third == face):
                offer(moves, n.ACTIVATE, disc, card, face + 1 + (third + 1) * n.PAIR)


@kernel
def _offer_consul(state: State, components: Components, disc: int, card: int, moves: Moves) -> None:
    step = components.amounts.consul
    for face in bits_of(dice.faces_without(state.turn, disc)):
        for changed in range(max(face - step, 0), min(face + step + 1, components.discs)):
            if changed != face:
                offer(moves, n.ACTIVATE, disc, card, face + 1 + (changed + 1) * n.PAIR)


@kernel
def _choices(state: State, components: Components, disc: int, power: int) -> int:
    """The opposing discs that a power can aim at, or NO_CHOICE. Empty if it has nothing to act on."""
    rival = state.side[1 - state.to_move]
    if power == n.LEGIONARIUS or power == n.CENTURIO:
        return rival.filled & 1 << disc
    if power == n.VELITES or power == n.SICARIUS or power == n.GLADIATOR:
        return rival.discs_of_kind[n.CHARACTER]
    if power == n.ONAGER or power == n.NERO:
        return rival.discs_of_kind[n.BUILDING]
    if power == n.PRAETORIANUS:
        return components.all_discs
    if power == n.HARUSPEX:
        return NO_CHOICE if drawing.any_card_left(state) else 0
    if power == n.AESCULAPINUM:
        return NO_CHOICE if state.discard.present & components.cards_of_kind[n.CHARACTER] else 0
    return NO_CHOICE


@kernel
def _performable(state: State, components: Components, disc: int) -> int:
    """The card on a disc or, for a Scaenicus, the characters that it can copy."""
    side = state.side[state.to_move]
    if not side.discs_with[n.SCAENICUS] >> disc & 1:
        return 1 << side.card[disc]
    cards = 0
    for model in bits_of(side.discs_of_kind[n.CHARACTER] & side.active & ~side.discs_with[n.SCAENICUS]):
        cards |= 1 << side.card[model]
    return cards


@kernel
def offer_activations(state: State, components: Components, moves: Moves) -> None:
    side, rival = state.side[state.to_move], state.side[1 - state.to_move]
    for disc in bits_of(state.turn.faces & side.active & ~side.blocked):
        for card in bits_of(_performable(state, components, disc)):
            power = components.card[card].power
            if power == n.FORUM:
                _offer_forum(state, components, disc, card, moves)
            elif power == n.CONSUL:
                _offer_consul(state, components, disc, card, moves)
            elif power == n.MERCATOR:
                for bought in range(points.most_to_buy(components, side, rival) + 1):
                    offer(moves, n.ACTIVATE, disc, card, bought)
            else:
                for choice in bits_of(_choices(state, components, disc, power)):
                    offer(moves, n.ACTIVATE, disc, card, choice)


@kernel
def activate(state: State, components: Components, disc: int, card: int, choice: int) -> None:
    """`card` is the one on the disc, or the one that a Scaenicus there copies."""
    seat, rival, power = state.to_move, state.side[1 - state.to_move], components.card[card].power
    dice.spend(state, disc, n.FOR_ACTIVATION)
    state.log.cards[state.side[seat].card[disc], seat, USED] += 1
    state.log.counters[seat, n.ACTIVATIONS] += 1
    if power == n.FORUM:
        points.forum(state, components, disc, choice % n.PAIR, choice // n.PAIR)
    elif power == n.LEGAT:
        points.from_stockpile(state, n.FROM_LEGAT, components.amounts.legat * sides.empty_discs(components, rival))
    elif power == n.MERCATUS:
        points.mercatus(state, components)
    elif power == n.TRIBUNUS_PLEBIS:
        points.from_rival(state, n.FROM_TRIBUNUS, components.amounts.tribunus_plebis)
    elif power == n.MERCATOR:
        points.mercator(state, components, choice)
    elif power == n.LEGIONARIUS or power == n.CENTURIO or power == n.VELITES or power == n.ONAGER:
        battle.attack(state, choice, power == n.CENTURIO)
    elif power == n.SICARIUS or power == n.NERO:
        battle.destroy(state, components, choice)
        sides.discard_from(state, components, seat, disc)
    elif power == n.GLADIATOR:
        battle.send_home(state, components, choice)
    elif power == n.ESSEDUM:
        battle.weaken(state, components)
    elif power == n.PRAETORIANUS:
        rival.blocked |= 1 << choice
    elif power == n.CONSUL:
        dice.remove_die(state.turn, choice % n.PAIR - 1)
        dice.add_die(state.turn, choice // n.PAIR - 1)
    elif power == n.HARUSPEX:
        drawing.search_deck(state)
    elif power == n.AESCULAPINUM:
        state.turn.phase = n.SEARCHING_DISCARD
    elif power == n.SENATOR or power == n.ARCHITECTUS:
        laying.start_free_lays(state, n.CHARACTER if power == n.SENATOR else n.BUILDING)
    elif power == n.CONSILIARIUS or power == n.MACHINA:
        laying.start_relaying(state, components, n.CHARACTER if power == n.CONSILIARIUS else n.BUILDING)
    points.end_if_decided(state)
