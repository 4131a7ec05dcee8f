"""The engine's way in. The task on top of the stack says which moves are legal; a move says which rule runs."""

from simlab.games.nova_roma import cards, city, drafts, estate, hippodrome, mosaic, offers, opening, rounds, sea, turn
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions import contracts, petition, produce, recruit, trade, upgrade
from simlab.games.nova_roma.cards import redeal
from simlab.games.nova_roma.choices import is_idle, legal_moves
from simlab.games.nova_roma.scoring import score
from simlab.games.nova_roma.state import Components, State
from simlab.games.nova_roma.stock import gain
from simlab.games.nova_roma.tasks import count_down, pop, top
from simlab.kit import CAPPED, OVER, Chance, kernel, unpack

__all__ = ["apply", "legal_moves", "redeal", "score", "setup"]


@kernel
def _forum_move(state: State, components: Components, seat: int, kind: int, a: int) -> None:
    if kind == n.PLACE_PATRICIAN:
        turn.place_patrician(state, seat, a)
    elif kind == n.BEGIN:
        turn.begin(state, components, seat, a)
    elif kind == n.FORFEIT:
        turn.forfeit(state, components, seat, a)
    elif kind == n.USE_FOLLOWER:
        turn.use_follower(state, components, seat, a)
    elif kind == n.CLAIM:
        mosaic.claim(state, components, seat, a)
    elif kind == n.END_TURN:
        rounds.end_turn(state, components, seat)
    else:
        pop(state)
        if kind != n.DONE:
            state.occupied |= 1 << a
        if kind == n.PLACE_EMPEROR:
            state.emperor = 1 << a


@kernel
def _market_move(state: State, components: Components, seat: int, kind: int, a: int, b: int) -> None:
    house = state.house[seat]
    if kind == n.BUY:
        house.has[n.COIN] -= 1
        house.has[a] += 1
    elif kind == n.PICK_GOOD:
        house.has[a] += 1
        count_down(state)
    elif kind == n.SELL_CARD:
        trade.sell_card(state, house, a)
    elif kind == n.DRINK:
        house.has[n.WINE] -= 1
        gain(components, house, n.INFLUENCE, 1)
    elif kind == n.TAKE_TILE:
        upgrade.take_tile(state, components, seat, a, b)
    elif kind == n.LAY_TILE:
        estate.lay_tile(components, house, top(state).subject, a)
        pop(state)
    elif kind == n.CLAIM_LEAD:
        petition.claim_lead(state, components, seat)
    else:
        petition.petition_for(state, seat, a, b)


@kernel
def _card_move(state: State, components: Components, seat: int, kind: int, a: int, b: int, chance: Chance) -> None:
    if kind == n.PLAY_CARD:
        recruit.play_card(state, components, seat, a, b)
    elif kind == n.DISCARD:
        cards.remove_from_hand(state.house[seat], a)
        cards.discard(state, a)
    elif kind == n.TAKE_CARD:
        cards.add_to_hand(state, seat, offers.take(state, n.FOLLOWER_OFFER, a))
        count_down(state)
    else:
        cards.add_to_hand(state, seat, cards.draw_card(state, components, chance))
        count_down(state)


@kernel
def _board_move(state: State, components: Components, seat: int, kind: int, a: int, b: int) -> None:
    house = state.house[seat]
    if kind == n.POST:
        produce.place(state, components, seat, a)
    elif kind == n.PLACE_BUILDING:
        city.place_building(state, components, seat, a, b)
    elif kind == n.ADVANCE:
        hippodrome.advance(state, components, seat, a)
    elif kind == n.COMPLETE:
        contracts.complete(state, components, house, a)
    elif kind == n.MOVE_SHIP:
        sea.move_ship(state, components, seat, a, b)
    elif kind == n.PICK_ZONE:
        city.pick_zone(state, components, seat, a)
    elif kind == n.HIRE:
        produce.hire(state, components, house)
    elif kind == n.USE_TILE:
        estate.use_tile(state, components, seat)
    elif kind == n.TAKE_TOKEN:
        house.waiting_tokens -= 1
        house.tokens += 1
        pop(state)
    else:
        gain(components, house, n.INFLUENCE, components.wheel_influence)
        pop(state)


@kernel
def _draft_move(state: State, components: Components, seat: int, kind: int, a: int) -> None:
    if kind == n.PICK_STRIP:
        drafts.pick_strip(state, components, seat, a)
    elif kind == n.DRAFT_CARD:
        drafts.draft_card(state, components, seat, a)
    else:
        drafts.return_card(state, state.house[seat], a)


@kernel
def _forced_move(state: State, components: Components, kind: int, chance: Chance) -> None:
    pop(state)
    if kind == n.REFILL:
        offers.refill(state, components, chance)
    elif kind == n.REVEAL:
        rounds.reveal(state, components, chance)
    elif kind == n.MUSTER:
        rounds.muster(state, components, chance)
    elif kind == n.CLEAN_UP:
        rounds.clean_up(state, components, chance)
    elif kind == n.DEAL:
        drafts.deal_followers(state, components, chance)
    else:
        drafts.show_strips(state, components, chance)


@kernel
def _carry_on(state: State, components: Components) -> None:
    """Run the tasks that need no move, and name the seat that has the next one."""
    while state.to_move != OVER:
        task = top(state)
        if task.kind == n.ACTING:  # between actions
            state.turn.resting, state.turn.waived, state.turn.petitioned = 0, False, False
        if state.overflowed:
            state.to_move, state.end = OVER, CAPPED
        elif task.kind == n.STARTING_ACTION:
            turn.start_action(state, components, task.seat, task.subject)
        elif task.kind == n.PASSING_TURN:
            rounds.pass_turn(state, components)
        elif is_idle(state, components, task):
            pop(state)
        else:
            state.to_move = task.seat
            return


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    opening.set_up(state, components, chance)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    kind, a, b, _ = unpack(move)
    seat = state.to_move
    if kind < n.SELL_CARD:
        _forum_move(state, components, seat, kind, a)
    elif kind < n.TAKE_CARD:
        _market_move(state, components, seat, kind, a, b)
    elif kind < n.COMPLETE:
        _card_move(state, components, seat, kind, a, b, chance)
    elif kind < n.PICK_STRIP:
        _board_move(state, components, seat, kind, a, b)
    elif kind < n.SHOW_STRIPS:
        _draft_move(state, components, seat, kind, a)
    else:
        _forced_move(state, components, kind, chance)
    _carry_on(state, components)
