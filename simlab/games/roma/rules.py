"""The rules of Roma as the engine calls them: each phase's moves, and each move's rule."""

from simlab.games.roma import battle, dice, drawing, hidden, laying, opening, powers, turn
from simlab.games.roma import names as n
from simlab.games.roma.state import SEATS, Components, State
from simlab.kit import Chance, Moves, Scores, kernel, offer, unpack

SOURCES = len(n.SCORE_SOURCES)

setup = opening.deal
redeal = hidden.redeal


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    phase = state.turn.phase
    if phase == n.ACTING:
        turn.offer_actions(state, components, moves)
    elif phase == n.UPKEEP:
        offer(moves, n.PAY_UPKEEP)
    elif phase == n.ROLLING:
        offer(moves, n.ROLL)
    elif phase == n.TRIPLE:
        offer(moves, n.KEEP_DICE)
        offer(moves, n.ROLL)
    elif phase == n.DRAWING:
        offer(moves, n.DRAW)
    elif phase == n.PASSING:
        opening.offer_passes(state, moves)
    elif phase == n.OPENING:
        opening.offer_places(state, components, moves)
    elif phase == n.LAYING_FREE:
        laying.offer_free_lays(state, components, moves)
    elif phase == n.RELAYING:
        laying.offer_relays(state, components, moves)
    elif phase == n.FIGHTING:
        offer(moves, n.FIGHT)
    elif phase == n.BOOSTING:
        battle.offer_boosts(state, moves)
    else:
        drawing.offer_keeps(state, components, moves)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    kind, a, b, c = unpack(move)
    phase = state.turn.phase
    if kind == n.LAY or (kind == n.PLACE and phase == n.LAYING_FREE):
        laying.lay(state, components, a, b, components.card[a].cost if kind == n.LAY else 0)
    elif kind == n.TAKE_MONEY:
        turn.take_money(state, a)
    elif kind == n.TAKE_CARDS:
        turn.take_cards(state, a)
    elif kind == n.ACTIVATE:
        powers.activate(state, components, a, b, c)
    elif kind == n.END_TURN:
        turn.end_turn(state, components)
    elif kind == n.PAY_UPKEEP:
        turn.pay_upkeep(state, components)
    elif kind == n.ROLL:
        dice.roll(state, components, chance)
    elif kind == n.DRAW:
        drawing.draw_cards(state, chance)
    elif kind == n.KEEP:
        drawing.keep(state, components, a)
    elif kind == n.PASS:
        opening.pass_card(state, components, a)
    elif kind == n.FIGHT:
        battle.fight(state, components, chance)
    elif kind == n.BOOST:
        battle.boost(state, components, a)
    elif kind == n.PLACE and phase == n.OPENING:
        opening.place_face_down(state, components, a, b)
    elif kind == n.PLACE:
        laying.relay(state, components, a, b)
    elif kind == n.DONE and phase == n.BOOSTING:
        battle.finish(state)
    elif kind == n.DONE or kind == n.KEEP_DICE:
        state.turn.phase = n.ACTING


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(SEATS):
        for source in range(SOURCES):
            scores.points[seat, source] = state.side[seat].points_from[source]
