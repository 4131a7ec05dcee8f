"""What `greedy` looks at in Ave Roma. A half-finished action counts for what it is about to bring."""

from typing import Annotated, Any

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import left_in
from simlab.games.ave_roma.fees import shown_at, uses_area
from simlab.games.ave_roma.gains import choices_left
from simlab.games.ave_roma.influence import capped, landing, worth
from simlab.games.ave_roma.paying import resources_in, units, waived_in
from simlab.games.ave_roma.scoring import patron_points
from simlab.games.ave_roma.state import TOP_CARD, WORKERS, Components, State
from simlab.games.ave_roma.turn import EVERY_VALUE, values_in_training
from simlab.kit import NONE, bits_of, count_bits, feature_record, kernel

FEATURES = feature_record(
    *("points", "political_level", "steps_to_honour", "area_points", "above_cube", "rival_area_points"),
    *("promise", "patrons", "active_patrons", "buildings", "wars", "war_sets", "area_cards", "influence_held"),
    *("denarii", "first_denarii", "useful_denarii", "resources", "resource_kinds", "resource_prices"),
    *("surplus", "first_surplus", "unspent_cards", "slid_cards"),
    *("workers", "ones", "twos", "fours", "fives", "worker_values", "trainee_values", "trainees"),
    *("to_overflow", "to_pick", "to_influence", "to_reach", "to_trade", "to_buy", "to_buy_new", "to_sell"),
    *("to_train", "to_widen", "to_use_patron", "to_recruit", "to_cash_in", "to_buy_top_card", "bonus_first"),
)
Features = Annotated[Any, FEATURES]

FIRST_DENARII, USEFUL_DENARII, FIRST_SURPLUS = 4, 14, 4
USUAL_PRICE = USUAL_SET_BONUS = 2
MID_ACTION = n.PLACING - 1
SHARE = 1 / WORKERS


@kernel
def progress(state: State, components: Components) -> float:
    if state.stage != n.PLAYING:
        return 1.0
    left = components.first_deck
    for deck in range(len(n.DECKS)):
        left = min(left, left_in(state, deck))
    return 0.85 * (1.0 - left / components.first_deck)


@kernel
def _goods(state: State, components: Components, seat: int, fee: int, found: Features) -> None:
    goods, prices = state.player[seat].goods, components.price[state.character[seat]]
    stored = beyond = kinds = value = 0
    for resource in range(n.RESOURCES):
        kept = min(goods[resource], components.resource_limit)
        stored += kept
        beyond += goods[resource] - kept
        kinds += kept > 0
        value += kept * prices[resource]
    found.resources, found.resource_kinds, found.resource_prices, found.to_overflow = stored, kinds, value, beyond
    denarii = goods[n.DENARII] - fee
    found.denarii, found.first_denarii = denarii, min(denarii, FIRST_DENARII)
    found.useful_denarii = min(denarii, USEFUL_DENARII)
    found.surplus, found.first_surplus = goods[n.SURPLUS], min(goods[n.SURPLUS], FIRST_SURPLUS)


@kernel
def _workers(state: State, components: Components, seat: int, found: Features) -> None:
    player = state.player[seat]
    drafting = state.pending & (n.DRAFTING | n.RECRUITING) != 0
    if state.stage != n.PLAYING or (player.passed and not drafting):
        return
    # Each value counts against an even share, so that a hand still to be filled looks like an average one.
    share, values = player.in_hand * SHARE, player.values
    found.ones, found.twos = player.hand[1] - share, player.hand[2] - share
    found.fours, found.fives = player.hand[4] - share, player.hand[5] - share
    found.worker_values = count_bits(values) - player.in_hand
    found.workers = WORKERS if drafting else player.in_hand + player.trainees
    if player.trainees:
        found.trainees = player.trainees
        found.trainee_values = count_bits(values_in_training(player, components) & ~values)


@kernel
def _influence_under_way(state: State, components: Components, found: Features) -> None:
    player, area = state.player[state.to_move], state.area
    before, reached = player.marker[area], landing(state, components, area, state.pledged)
    scored = worth(components, capped(state, area, reached)) - worth(components, capped(state, area, before))
    found.area_points += scored
    found.above_cube += worth(components, reached) - worth(components, before) - scored
    if player.influence_held:
        highest = min(landing(state, components, area, state.pledged + player.influence_held), state.cube[area] + 1)
        found.to_reach = max(worth(components, highest) - worth(components, reached), 0)


@kernel
def _area_card_under_way(state: State, components: Components, found: Features) -> None:
    player, area = state.player[state.to_move], state.area
    if state.area_card[area] == NONE:
        return
    if not state.slid >> area & 1:
        found.slid_cards += 1
        return
    found.slid_cards -= 1
    found.area_cards += 1
    found.unspent_cards += components.advanced
    found.to_pick += player.fragments >> components.card[n.AREA, state.area_card[area]].fragment & 1
    cube = state.cube[area]
    if player.marker[area] > cube and cube < components.top_cube:
        rise = components.area_points[cube + 1] - components.area_points[cube]
        found.area_points += rise
        found.above_cube -= rise


@kernel
def _trade_under_way(state: State, components: Components, found: Features) -> None:
    """Before the first deal: how much the player could buy and store here, and what would sell for most."""
    if state.bought | state.sold:
        return
    goods, prices = state.player[state.to_move].goods, components.price[state.character[state.to_move]]
    room = lacking = dear = 0
    for resource in bits_of(shown_at(state, components, state.area)):
        lacking += goods[resource] == 0
        if prices[resource] <= USUAL_PRICE:
            room += components.resource_limit - goods[resource]
    for resource in range(n.RESOURCES):
        dear += goods[resource] * max(prices[resource] - USUAL_PRICE, 0)
    budget = max(min((goods[n.DENARII] - state.fee) // USUAL_PRICE, components.most_bought), 0)
    found.to_trade, found.to_sell = 1, dear
    found.to_buy, found.to_buy_new = min(room, budget), min(lacking, budget)


@kernel
def _spending_under_way(state: State, components: Components, found: Features) -> None:
    row = state.location
    found.to_cash_in = state.spent
    if row < n.ROWS:
        card = components.card[row, state.row[row, TOP_CARD]]
        found.to_buy_top_card = 1 + (card.points + card.influence) * SHARE


@kernel
def _under_way(state: State, components: Components, found: Features) -> None:
    pending = state.pending
    found.to_pick = state.picks + choices_left(state)
    found.to_influence = state.free_influence
    found.to_use_patron = state.steps + state.cubes
    if pending & n.PAYING:
        found.to_pick -= resources_in(state.bill) - waived_in(state.bill) + units(state.bill, n.SURPLUS)
        found.to_pick += state.bonus_waits * USUAL_SET_BONUS
    if pending & n.ACTING and uses_area(state.location):
        _area_card_under_way(state, components, found)
    if pending & (n.CHOOSING_HALF | n.CHOOSING_THIRD | n.PLEDGING):
        _influence_under_way(state, components, found)
        if state.area_card[state.area] != NONE and not pending & n.PLEDGING:
            found.to_pick += 3 if pending & n.CHOOSING_HALF else 1
    elif pending & n.TRADING:
        _trade_under_way(state, components, found)
    elif pending & n.CHOOSING_TRAINEE:
        values = state.player[state.to_move].values
        found.to_train, found.to_widen = 1, count_bits((values << 1 | values >> 1) & ~values & EVERY_VALUE)
    elif pending & n.SPENDING:
        _spending_under_way(state, components, found)


@kernel
def features(state: State, components: Components, seat: int, found: Features) -> None:
    player, acting = state.player[seat], state.to_move == seat
    found.points = player.earned + components.level_points[player.level]
    found.political_level, found.steps_to_honour = player.level, components.to_honour[player.space]
    found.area_points, found.above_cube = player.area_points, player.uncapped_points - player.area_points
    found.rival_area_points = (state.all_area_points - player.area_points) / (state.players - 1)
    if state.stage == n.PLAYING:
        found.promise = player.promise + player.side_promise
    elif not player.tallied:
        found.points += patron_points(state, components, seat)
        found.points += player.side_promise if state.stage == n.LAST_ACTIONS else 0
    found.patrons, found.active_patrons = count_bits(player.owned[n.PATRON]), count_bits(player.active)
    found.buildings, found.wars = count_bits(player.owned[n.BUILDING]), count_bits(player.owned[n.WAR])
    found.area_cards, found.slid_cards = count_bits(player.owned[n.AREA]), count_bits(state.slid)
    found.war_sets, found.influence_held = player.set_cards, player.influence_held
    if components.advanced:
        for deck in range(len(n.DECKS)):
            found.unspent_cards += count_bits(player.unspent[deck])
    _goods(state, components, seat, state.fee if acting else 0, found)
    _workers(state, components, seat, found)
    if acting:
        found.bonus_first = state.bonus_first
        if state.pending & MID_ACTION:
            _under_way(state, components, found)
        elif state.pending & n.RECRUITING:
            found.to_recruit = 1
