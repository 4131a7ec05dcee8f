"""The rules of Roma as the engine calls them: each phase says which moves are legal."""

from simlab.games.roma import drawing, hidden, laying, opening, powers, turn
from simlab.games.roma import names as n
from simlab.games.roma.moves import MOVES
from simlab.games.roma.state import SEATS, Components, State
from simlab.kit import Chance, Moves, Scores, kernel, offer_bits
from simlab.kit.moves import Offers, applier, offerer

SOURCES = len(n.SCORE_SOURCES)

setup = opening.deal
redeal = hidden.redeal

OFFERS: Offers = {
    n.PASSING: opening.offer_passes,
    n.OPENING: opening.offer_places,
    n.UPKEEP: n.PAY_UPKEEP,
    n.ROLLING: n.ROLL,
    n.TRIPLE: (n.KEEP_DICE, n.ROLL),
    n.ACTING: (powers.offer_activations, laying.offer_paid_lays, turn.offer_money_and_cards, n.END_TURN),
    n.DRAWING: n.DRAW,
    **dict.fromkeys((n.KEEPING, n.SEARCHING_DECK, n.SEARCHING_DISCARD), drawing.offer_keeps),
    n.LAYING_FREE: (laying.offer_free_lays, n.DONE),
    n.RELAYING: laying.offer_relays,
    n.FIGHTING: n.FIGHT,
    n.BOOSTING: (n.DONE, lambda state, moves: offer_bits(moves, n.BOOST, state.turn.faces)),
}
_offer, _make = offerer(OFFERS, State, Components), applier(MOVES, State, Components)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    _offer(state.turn.phase, state, components, moves)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    _make(state, components, move, chance)


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(SEATS):
        for source in range(SOURCES):
            scores.points[seat, source] = state.side[seat].points_from[source]
