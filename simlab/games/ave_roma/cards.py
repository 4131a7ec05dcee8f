"""The decks, and taking a card with its set bonus. A deck is a set drawn from at random, so nothing is hidden."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.gains import add_named_goods, earn, gain, gain_all
from simlab.games.ave_roma.patrons import welcome
from simlab.games.ave_roma.state import AREAS, DECK_STEP, TOP_CARD, Components, State
from simlab.kit import NONE, OFFERED, TAKEN, USED, Chance, bits_of, count_bits, draw_from, kernel


@kernel
def note(state: State, deck: int, card: int, event: int) -> None:
    state.log.cards[deck * DECK_STEP + card, state.to_move, event] += 1


@kernel
def is_barred(state: State, deck: int, card: int) -> bool:
    return state.barred[state.to_move] == deck * DECK_STEP + card


@kernel
def left_in(state: State, deck: int) -> int:
    return max(count_bits(state.deck[deck]) - state.cut[deck], 0)


@kernel
def draw_card(state: State, deck: int, chance: Chance) -> int:
    if state.deck[deck] == 0:
        return NONE
    card, state.deck[deck] = draw_from(chance, deck, state.deck[deck])
    if left_in(state, deck) == 0:
        state.deck[deck] = 0
    for seat in range(state.players):
        state.log.cards[deck * DECK_STEP + card, seat, OFFERED] += 1
    return card


@kernel
def reveal(state: State, components: Components, chance: Chance) -> None:
    """Fill the empty areas and, in the advanced game, turn up the top of each deck."""
    state.pending &= ~n.REVEALING
    for area in range(AREAS):
        if state.area_card[area] == NONE:
            state.area_card[area] = draw_card(state, n.AREA, chance)
    for deck in range(n.ROWS):
        if components.advanced and state.row[deck, TOP_CARD] == NONE:
            state.row[deck, TOP_CARD] = draw_card(state, deck, chance)


@kernel
def give_set_bonus(state: State, components: Components, deck: int, card: int) -> None:
    source = n.FROM_BUILDINGS + deck
    fellows = state.player[state.to_move].owned[deck] & components.card[deck, card].fellows
    if deck == n.WAR:
        gain_all(state, components, components.war_reward[count_bits(fellows)], source)
    else:
        for fellow in bits_of(fellows):
            gain_all(state, components, components.card[deck, fellow].reward, source)


@kernel
def set_bonus_goods(state: State, components: Components, deck: int, card: int) -> int:
    """The named goods in the set bonus that a card would bring, as a purse."""
    fellows = (state.player[state.to_move].owned[deck] | 1 << card) & components.card[deck, card].fellows
    if deck == n.WAR:
        return add_named_goods(0, components.war_reward[count_bits(fellows)])
    goods = 0
    for fellow in bits_of(fellows if count_bits(fellows) > 1 else 0):
        goods = add_named_goods(goods, components.card[deck, fellow].reward)
    return goods


@kernel
def _take_building_or_war(state: State, components: Components, deck: int, card: int) -> None:
    player, printed = state.player[state.to_move], components.card[deck, card]
    others = count_bits(player.owned[deck] & printed.fellows) - 1
    if printed.points:
        earn(player, n.FROM_BUILDINGS + deck, printed.points)
        note(state, deck, card, USED)
    if printed.influence:
        player.unplayed[deck] |= 1 << card
        player.influence_held += printed.influence
    if others and state.pending & n.PAYING:
        state.newcomer, state.bonus_waits = card, True
    elif others:
        give_set_bonus(state, components, deck, card)


@kernel
def take(state: State, components: Components, deck: int, card: int) -> None:
    player = state.player[state.to_move]
    player.owned[deck] |= 1 << card
    player.unspent[deck] |= 1 << card
    note(state, deck, card, TAKEN)
    if deck == n.AREA:
        colour = components.card[deck, card].fragment
        if player.fragments >> colour & 1:
            gain(state, components, n.BLACK + colour, 1, n.FROM_MODIFIERS)
        player.fragments ^= 1 << colour
        state.log.counters[state.to_move, n.AREA_CARDS_TAKEN] += 1
    elif deck == n.PATRON:
        welcome(state, components, card)
    else:
        _take_building_or_war(state, components, deck, card)


@kernel
def spendable(state: State, components: Components, symbol: int) -> int:
    count = 0
    for deck in range(len(n.DECKS)):
        count += count_bits(state.player[state.to_move].unspent[deck] & components.with_symbol[symbol, deck])
    return count


@kernel
def playing_uses_up(components: Components) -> bool:
    """Whether a card played for its influence is lost to later extra actions."""
    return components.advanced != 0 and not components.played_cards_can_be_spent


@kernel
def just_played(state: State, components: Components, deck: int) -> int:
    """The buildings or wars played for influence in this action, which its own extra action may still spend."""
    player = state.player[state.to_move]
    return player.unspent[deck] & components.with_influence[deck] & ~player.unplayed[deck]


@kernel
def put_played_aside(state: State, components: Components) -> None:
    for deck in range(n.PATRON if playing_uses_up(components) else 0):
        state.player[state.to_move].unspent[deck] &= ~just_played(state, components, deck)


@kernel
def most_spendable(state: State, components: Components) -> int:
    """The most cards that one extra action could use."""
    most = 0
    if components.advanced:
        for symbol in range(len(n.SYMBOLS)):
            most = max(most, spendable(state, components, symbol))
    return most
