"""A turn of the main phase: build a facility, build a residence, place an assistant, or pass."""

from simlab.games.minerva import city, market, purse
from simlab.games.minerva import names as n
from simlab.games.minerva.activation import activate
from simlab.games.minerva.state import BUILD_FACILITY, BUILD_RESIDENCE, PLACE_ASSISTANT, Components, State
from simlab.games.minerva.tasks import pop, push, top
from simlab.kit import OFFERED, TAKEN, USED, Moves, kernel, offer, offer_if


@kernel
def _fee(state: State, components: Components) -> int:
    return components.action_fee if state.passes else 0


@kernel
def _may_assist(state: State, seat: int) -> bool:
    sheet = state.sheet[seat]
    return sheet.reserve > 0 and sheet.built[n.RESIDENTIAL] > sheet.assistants - sheet.reserve


@kernel
def begin_turn(state: State, components: Components, seat: int) -> None:
    state.to_move = seat
    push(state, n.CHOOSING)
    state.log.cards[BUILD_FACILITY, seat, OFFERED] += state.lots > 0
    state.log.cards[BUILD_RESIDENCE, seat, OFFERED] += state.sheet[seat].residences > 0
    state.log.cards[PLACE_ASSISTANT, seat, OFFERED] += _may_assist(state, seat)


@kernel
def _offer_tiles(state: State, components: Components, budget: int, moves: Moves) -> None:
    """Like tiles are one move. Those seen so far are two masks, of even and of odd numbers."""
    held, barred, even, odd = purse.goods_as_bill(state.sheet[state.to_move]), state.barred[state.to_move], 0, 0
    for lot in range(state.lots):
        tile = state.lot[lot, 0]
        is_odd, bit = tile & 1, 1 << (tile >> 1)
        is_new = (odd if is_odd else even) & bit == 0
        affordable = purse.outlay(components, held, tile) <= budget
        offer_if(moves, affordable & (tile != barred) & is_new, n.BUY, tile, n.EMPTY)
        even, odd = even | bit * (1 - is_odd), odd | bit * is_odd


@kernel
def _offer_halves(state: State, components: Components, budget: int, moves: Moves) -> None:
    """The solo game's lots are pairs. Like lots, and the like halves of a pair, are one move."""
    held, barred = purse.goods_as_bill(state.sheet[state.to_move]), state.barred[state.to_move]
    for lot in range(state.lots):
        one, other = state.lot[lot, 0], state.lot[lot, 1]
        for half in range(1 if other == n.EMPTY or other == one else 2):
            tile, partner = (other, one) if half else (one, other)
            affordable = tile != barred and purse.outlay(components, held, tile) <= budget
            if affordable and market.find_lot(state, tile, partner) == lot:
                offer(moves, n.BUY, tile, partner)


@kernel
def offer_actions(state: State, components: Components, moves: Moves) -> None:
    seat = state.to_move
    budget, barred = purse.wealth(state.sheet[seat], components) - _fee(state, components), state.barred[seat]
    if budget >= 0:
        if barred != BUILD_FACILITY and state.players == 1:
            _offer_halves(state, components, budget, moves)
        elif barred != BUILD_FACILITY:
            _offer_tiles(state, components, budget, moves)
        if barred != BUILD_RESIDENCE and state.sheet[seat].residences:
            offer(moves, n.RESIDE)
        if barred != PLACE_ASSISTANT and _may_assist(state, seat):
            offer(moves, n.ASSIST)
    offer(moves, n.PASS)


@kernel
def _take_action(state: State, components: Components, action: int) -> None:
    top(state).kind = n.ENDING_TURN
    state.sheet[state.to_move].denarii -= _fee(state, components)
    state.log.counters[state.to_move, n.FEES_PAID] += _fee(state, components)
    state.log.cards[action, state.to_move, TAKEN] += 1
    state.log.cards[action, state.to_move, USED] += 1


@kernel
def buy(state: State, components: Components, tile: int, partner: int) -> None:
    """The turn remembers the tile, as a temple is replaced when it ends."""
    seat = state.to_move
    _take_action(state, components, BUILD_FACILITY)
    top(state).tile = tile
    market.take_lot(state, tile, partner)
    if tile == n.ROUND_TILE:
        purse.gain_denarii(state.sheet[seat], components.round_tile_denarii)
        return
    purse.pay_for_tile(state.sheet[seat], components, components.tile[tile])
    state.log.cards[tile, seat, TAKEN] += 1
    state.log.counters[seat, n.TEMPLES_BUILT if tile >= components.first_temple else n.FACILITIES_BUILT] += 1
    push(state, n.PLACING, tile)


@kernel
def take_residence(state: State, components: Components) -> None:
    _take_action(state, components, BUILD_RESIDENCE)
    state.sheet[state.to_move].residences -= 1
    push(state, n.PLACING, n.RESIDENCE)


@kernel
def take_assistant(state: State, components: Components) -> None:
    _take_action(state, components, PLACE_ASSISTANT)
    state.sheet[state.to_move].reserve -= 1
    push(state, n.STAFFING)


@kernel
def place(state: State, components: Components, spot: int) -> None:
    seat, tile = state.to_move, top(state).tile
    pop(state)
    city.lay(state, components, seat, tile, spot)
    if tile == n.RESIDENCE:
        push(state, n.AIMING, 0, spot)
    elif components.tile[tile].when == n.WHEN_BUILT:
        activate(state, components, tile, spot)


@kernel
def offer_vacancies(state: State, moves: Moves) -> None:
    piece = state.sheet[state.to_move].newest
    while piece:
        if state.piece[piece].tile == n.RESIDENCE:
            city.offer_spot(moves, n.STAFF, state.piece[piece].spot)
        piece = state.piece[piece].older


@kernel
def staff(state: State, components: Components, spot: int) -> None:
    state.piece[city.piece_at(state, state.to_move, spot)].tile = n.STAFFED
    pop(state)
    push(state, n.AIMING, 0, spot)


@kernel
def pass_turn(state: State) -> None:
    top(state).kind = n.ENDING_TURN
    state.passes += 1
    state.sheet[state.to_move].order = state.passes
    state.log.counters[state.to_move, n.FIRST_PASSES] += state.passes == 1
