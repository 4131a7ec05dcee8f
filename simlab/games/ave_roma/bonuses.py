"""What the patrons' end bonuses count, and what they are worth."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import AREAS, Components, Player, State
from simlab.kit import NONE, count_bits, kernel, payout


@kernel
def _symbols(player: Player, components: Components, symbol: int) -> int:
    count = 0
    for deck in range(len(n.DECKS)):
        count += count_bits(player.owned[deck] & components.with_symbol[symbol, deck])
    return count


@kernel
def _leads(state: State, components: Components, seat: int, area: int) -> bool:
    level = state.player[seat].marker[area]
    for rival in range(state.players):
        if rival != seat and state.player[rival].marker[area] >= level:
            return False
    return level > 0 or components.lead_at_level_zero != 0


@kernel
def _of_areas(state: State, components: Components, seat: int, what: int) -> int:
    count = 0
    for area in range(AREAS):
        level = state.player[seat].marker[area]
        if what == n.PER_BEST_LEVEL:
            count = max(count, level)
        elif level != NONE and (what == n.PER_AREA_MARKED or _leads(state, components, seat, area)):
            count += 1
    return count


@kernel
def resources_of(player: Player) -> int:
    total = 0
    for resource in range(n.RESOURCES):
        total += player.goods[resource]
    return total


@kernel
def measure(state: State, components: Components, seat: int, what: int) -> int:
    player = state.player[seat]
    if what >= n.PER_CARD:
        return count_bits(player.owned[what - n.PER_CARD])
    if what >= n.PER_SYMBOL:
        return _symbols(player, components, what - n.PER_SYMBOL)
    if what == n.PER_SYMBOL_SET:
        return min(_symbols(player, components, 0), _symbols(player, components, 1), _symbols(player, components, 2))
    if what >= n.PER_POINT_CARD:
        marked = components.with_points if what == n.PER_POINT_CARD else components.with_influence
        return count_bits(player.owned[n.BUILDING] & marked[n.BUILDING]) + count_bits(
            player.owned[n.WAR] & marked[n.WAR]
        )
    if what >= n.PER_AREA_LED:
        return _of_areas(state, components, seat, what)
    if what == n.PER_ACTIVE:
        return count_bits(player.active)
    if what == n.PER_LEVEL:
        return player.level
    return resources_of(player) if what == n.PER_RESOURCE else player.goods[what]


@kernel
def points_for_one(components: Components, reward: int) -> int:
    """0 for a reward that is not points."""
    return components.lead_points if reward == n.LEAD_POINTS else int(reward == n.POINTS)


@kernel
def bonus_points(state: State, components: Components, seat: int, patron: int) -> int:
    effect, points = components.card[n.PATRON, patron].end_bonus, 0
    for index in range(effect.clauses):
        clause = effect.clause[index]
        each = points_for_one(components, clause.reward)
        if each:
            points += each * payout(clause, measure(state, components, seat, clause.measure))
    return points


@kernel
def bonus_amount(components: Components, patron: int, reward: int) -> int:
    """How many levels, influence or repeats a patron's end bonus gives."""
    effect, amount = components.card[n.PATRON, patron].end_bonus, 0
    for index in range(effect.clauses):
        if effect.clause[index].reward == reward:
            amount += payout(effect.clause[index], 0)
    return amount
