"""A turn of the action phase: place a worker, train one or pass; with two players, then place a shadow worker."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.action import begin
from simlab.games.ave_roma.actions.roma import affordable_steps
from simlab.games.ave_roma.actions.rows import bill_for, can_buy_top_first, on_sale, slots_within_reach
from simlab.games.ave_roma.actions.training import can_train, is_allowed
from simlab.games.ave_roma.cards import most_spendable
from simlab.games.ave_roma.fees import can_visit_mercator, fee_at, funds_with_main, picks_from_cards
from simlab.games.ave_roma.gains import earn
from simlab.games.ave_roma.hands import add_workers
from simlab.games.ave_roma.patrons import helpers_at, perk
from simlab.games.ave_roma.paying import covers, denarii_in, purse_of
from simlab.games.ave_roma.state import ROW_SLOTS, SEATS, SHADOW_PLAYERS, WORKERS, Components, Player, State
from simlab.kit import NONE, Moves, bits_of, kernel, offer, pack

EVERY_VALUE = (1 << WORKERS + 1) - 2
EVERY_SLOT = (1 << ROW_SLOTS) - 1


@kernel
def values_in_training(player: Player, components: Components) -> int:
    values = 0
    if player.trainees:
        for slot in range(components.training_slots):
            values |= components.reach[slot, player.trainee[slot]]
    return values


@kernel
def _offer_values(first: int, values: int, moves: Moves) -> None:
    """The move `first` with each of `values` added to its worker. Writing all five spares unpredictable branches."""
    count = moves.count
    for value in range(1, WORKERS + 1):
        moves.move[count] = first + pack(0, 0, value)
        count += values >> value & 1
    moves.count = count


@kernel
def _offer_workers(state: State, components: Components, location: int, slot: int, values: int, moves: Moves) -> None:
    """Each worker that can act as one of `values`."""
    player = state.player[state.to_move]
    in_hand = values if state.stage == n.LAST_ACTIONS else values & player.values
    _offer_values(pack(n.PLACE, location, 0, slot), in_hand, moves)
    if player.trainees:
        for school in range(components.training_slots):
            if player.trainee[school]:
                trained = values & components.reach[school, player.trainee[school]]
                _offer_values(pack(n.PLACE, location, (school + 1) * n.TRAINED, slot), trained, moves)


@kernel
def _can_use_area(state: State, components: Components, location: int, area: int, purse: int, first: bool) -> bool:
    if state.area_card[area] == NONE and (
        location == n.AEDILIS or (location == n.MERCATOR and not components.sell_at_empty_area)
    ):
        return False
    if denarii_in(purse) >= components.fee:
        return True
    helpers = helpers_at(state, components, location)
    due = fee_at(state, components, location, area, helpers) - perk(components, helpers, location, n.DENARII)
    if due <= 0:
        return True
    picks = perk(components, helpers, location, n.AREA_RESOURCE) + picks_from_cards(state, components, location)
    return funds_with_main(state, components, location, area, purse, picks, first) >= due


@kernel
def _longest_walk(state: State, components: Components, purse: int, first: bool) -> int:
    helpers, longest = helpers_at(state, components, n.ROMA), 0
    for cards in range(int(first), most_spendable(state, components) + 1 if first else 1):
        longest = max(
            longest, affordable_steps(state, components, cards * components.card_steps, WORKERS, helpers, purse)
        )
    return longest


@kernel
def _order_matters(state: State, components: Components, location: int) -> bool:
    """Whether a bonus could do something before the main action that it could not do after."""
    if location == n.ROMA:
        return components.card_steps_are_free != 0 and most_spendable(state, components) > 0
    if location == n.QUAESTOR:
        return False
    if state.player[state.to_move].active & components.early_at[location]:
        return True
    return location == n.PROPRAETOR and most_spendable(state, components) >= components.cards_per_influence


@kernel
def _values_with_a_trade(state: State, components: Components, values: int, purse: int, first: bool) -> int:
    picks = perk(components, helpers_at(state, components, n.MERCATOR), n.MERCATOR, n.AREA_RESOURCE) if first else 0
    for value in bits_of(values):
        if not can_visit_mercator(state, components, value - 1, purse, picks):
            values &= ~(1 << value)
    return values


@kernel
def _usable_values(state: State, components: Components, location: int, values: int, purse: int, first: bool) -> int:
    """`first` says that a bonus comes before the main action."""
    taken = state.crowd[location] - state.shadows[location]
    if not is_allowed(state, location) or (state.stage == n.PLAYING and taken >= state.players):
        return 0
    if first and not _order_matters(state, components, location):
        return 0
    if location == n.ROMA:
        return values & (2 << _longest_walk(state, components, purse, first)) - 1
    if location == n.MERCATOR and components.mercator_needs_a_trade:
        values = _values_with_a_trade(state, components, values, purse, first)
    if location != n.QUAESTOR and (denarii_in(purse) < components.fee or state.deck[n.AREA] == 0):
        for value in bits_of(values & state.slid << 1 if state.deck[n.AREA] else values):
            if not _can_use_area(state, components, location, value - 1, purse, first):
                values &= ~(1 << value)
    return values


@kernel
def _fitting(values: int, slot: int) -> int:
    """The first slot of a row takes a 1, the next a 1 or a 2, and so on."""
    return values & (4 << slot) - 1


@kernel
def _offer_rows(state: State, components: Components, values: int, purse: int, moves: Moves) -> None:
    with_a_worker = -(values & -values) >> 1  # the slots from that of the lowest value on
    for row in range(n.ROWS):
        helpers = helpers_at(state, components, row)
        slots = EVERY_SLOT if helpers else slots_within_reach(state, components, row, purse)
        for slot in bits_of(slots & with_a_worker if is_allowed(state, row) else 0):
            if on_sale(state, row, slot) and covers(purse, bill_for(state, components, row, slot, helpers)):
                _offer_workers(state, components, row, slot, _fitting(values, slot), moves)


@kernel
def _slots_after_top_card(state: State, components: Components, row: int, values: int) -> int:
    """A bit for each slot that a worker could buy from, after the top card of its deck."""
    slots, helpers, cards = 0, helpers_at(state, components, row), most_spendable(state, components)
    for slot in range(ROW_SLOTS if components.advanced and is_allowed(state, row) else 0):
        if _fitting(values, slot) and on_sale(state, row, slot):
            slots |= can_buy_top_first(state, components, row, slot, helpers, cards) << slot
    return slots


@kernel
def _could_put_bonus_first(state: State, components: Components, values: int, purse: int) -> bool:
    for row in range(n.ROWS if components.advanced else 0):
        if _slots_after_top_card(state, components, row, values):
            return True
    for location in range(n.ROWS, n.BOARD_LOCATIONS):
        if _usable_values(state, components, location, values, purse, True):
            return True
    return False


@kernel
def offer_turn(state: State, components: Components, moves: Moves) -> None:
    player, playing = state.player[state.to_move], state.stage == n.PLAYING
    values = player.values | values_in_training(player, components) if playing else EVERY_VALUE
    if values == 0:
        offer(moves, n.PASS)
        return
    purse = purse_of(player)
    for location in range(n.ROWS, n.BOARD_LOCATIONS):
        usable = _usable_values(state, components, location, values, purse, state.bonus_first)
        _offer_workers(state, components, location, 0, usable, moves)
    if state.bonus_first:
        for row in range(n.ROWS):
            for slot in bits_of(_slots_after_top_card(state, components, row, values)):
                _offer_workers(state, components, row, slot, _fitting(values, slot), moves)
        return
    _offer_rows(state, components, values, purse, moves)
    has_early_bonus = player.active & components.early_patrons or components.advanced
    if has_early_bonus and _could_put_bonus_first(state, components, values, purse):
        offer(moves, n.BONUS_FIRST)
    if can_train(state, components):
        offer(moves, n.GO_TRAINING)
    if playing or moves.count == 0:
        offer(moves, n.PASS)


@kernel
def put_bonus_first(state: State) -> None:
    state.bonus_first = True


@kernel
def _send(state: State, holder: int, location: int, value: int) -> None:
    add_workers(state.player[holder], value, -1)
    state.placed[location, value] += 1
    state.crowd[location] += 1


@kernel
def _end_training(player: Player, school: int) -> int:
    """The trainee is back in the hand. Returns its printed value."""
    printed, player.trainee[school] = player.trainee[school], 0
    player.trainees -= 1
    add_workers(player, printed, 1)
    return printed


@kernel
def place(state: State, components: Components, location: int, worker: int, slot: int) -> None:
    printed = value = worker % n.TRAINED
    if worker > n.TRAINED:
        printed = _end_training(state.player[state.to_move], worker // n.TRAINED - 1)
    if state.stage == n.PLAYING:
        _send(state, state.to_move, location, printed)
    state.pending &= ~n.PLACING
    begin(state, components, location, value, slot)


@kernel
def pass_turn(state: State, components: Components) -> None:
    player = state.player[state.to_move]
    state.pending &= ~n.PLACING
    if state.stage == n.PLAYING:
        for school in range(components.training_slots):
            if player.trainee[school]:
                _end_training(player, school)
        earn(player, n.FROM_PASSING, player.in_hand * components.pass_points)
        player.passed = True


@kernel
def offer_shadows(state: State, moves: Moves) -> None:
    for location in range(n.ROWS, n.BOARD_LOCATIONS):
        if state.shadows[location] < SEATS - SHADOW_PLAYERS:
            for value in bits_of(state.player[SHADOW_PLAYERS + state.to_move].values):
                offer(moves, n.SHADOW, location, value)


@kernel
def place_shadow(state: State, location: int, value: int) -> None:
    _send(state, SHADOW_PLAYERS + state.to_move, location, value)
    state.shadows[location] += 1
    state.pending &= ~n.SHADOWING
