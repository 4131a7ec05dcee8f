"""What an effect's `per` or `if` counts."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.city import beside, real_buildings, squares_of
from simlab.games.rome_and_roll.state import Components, State
from simlab.kit import ALWAYS, Board, ClauseRecord, as_board, bits_of, count_bits, kernel, load_board, payout
from simlab.kit.shapes import ROW

BLOCK_SQUARES = 0b111 | 0b111 << ROW | 0b111 << 2 * ROW


@kernel
def held_regions(state: State, components: Components, seat: int) -> int:
    """Regions where the player has a settlement or built a road."""
    sheet, held = state.sheet[seat], 0
    for number in range(components.regions):
        region = components.region[number]
        held += (sheet.settlements & region.settlements | sheet.roads & region.roads) != 0
    return held


@kernel
def _advisors_at(state: State, seat: int, loyalty: int) -> int:
    found = 0
    for advisor in range(len(state.sheet[seat].loyalty)):
        found += state.sheet[seat].loyalty[advisor] >= loyalty
    return found


@kernel
def _in_filled_block(state: State, squares: Board) -> bool:
    """Whether some block of 3 by 3 built squares holds all of `squares`. Rubble and Parks are built."""
    built = load_board(state.built)
    rows = built & built >> 1 & built >> 2
    for corner in bits_of(rows & rows >> ROW & rows >> 2 * ROW):
        inside = squares >> corner
        if inside << corner == squares and not inside & ~as_board(BLOCK_SQUARES):
            return True
    return False


@kernel
def _matching(state: State, seat: int, measure: int) -> int:
    """The buildings of the owner and the kind that a measure names."""
    owner, kind = measure % n.KIND_STEP // n.OWNER_STEP, measure // n.KIND_STEP
    buildings = state.of_kind[kind - 1] if kind else real_buildings(state)
    if owner == n.OWN:
        return buildings & state.sheet[seat].buildings
    if owner == n.RIVAL:
        return buildings & ~state.sheet[seat].buildings & ~(1 << n.FORUM)
    return buildings


@kernel
def _of_the_site(state: State, components: Components, building: int, measure: int) -> int:
    squares = squares_of(state, components, 1 << building)
    if measure == n.ADJACENT_EMPTY:
        return count_bits(beside(components, squares) & ~load_board(state.built))
    if measure == n.FILLED_BLOCK:
        return _in_filled_block(state, squares)
    if measure == n.ON_HILL:
        return not squares & ~load_board(components.hills)
    return bool(squares & load_board(components.riverside))


@kernel
def _of_the_player(state: State, components: Components, seat: int, measure: int) -> int:
    sheet = state.sheet[seat]
    if measure == n.OWN_SETTLEMENTS:
        return count_bits(sheet.settlements)
    if measure == n.CONNECTED_SETTLEMENTS:
        return count_bits(sheet.settlements & state.connected)
    if measure == n.OWN_ROADS:
        return count_bits(sheet.roads)
    if measure == n.HELD_REGIONS:
        return held_regions(state, components, seat)
    if measure == n.UNLOCKED_ADVISORS or measure == n.LOYAL_ADVISORS:
        return _advisors_at(state, seat, components.basic if measure == n.UNLOCKED_ADVISORS else components.full)
    return sheet.track[n.SOLDIERS if measure == n.OWN_SOLDIERS else n.SENATORS]


@kernel
def _measured(state: State, components: Components, seat: int, building: int, measure: int) -> int:
    what, neighbours = measure % n.OWNER_STEP, state.building[building].neighbours
    if what == n.ADJACENT:
        return count_bits(_matching(state, seat, measure) & neighbours)
    if what == n.IN_CITY:
        return count_bits(_matching(state, seat, measure))
    if what == n.ADJACENT_FORUM:
        return neighbours >> n.FORUM & 1
    if what == n.ADJACENT_KINDS:
        kinds = 0
        for kind in range(len(state.of_kind)):
            kinds += neighbours & state.of_kind[kind] != 0
        return kinds
    if what < n.OWN_SETTLEMENTS:
        return _of_the_site(state, components, building, what)
    return _of_the_player(state, components, seat, what)


@kernel
def amount_of(state: State, components: Components, seat: int, building: int, clause: ClauseRecord) -> int:
    """How many of its reward a clause gives `seat` now. An effect with no building of its own passes the Forum."""
    if clause.test == ALWAYS:
        return payout(clause, 0)
    return payout(clause, _measured(state, components, seat, building, clause.measure))


@kernel
def city_points(state: State, components: Components, seat: int) -> int:
    """What a player's buildings would score now."""
    points = 0
    for building in bits_of(state.sheet[seat].buildings):
        scoring = components.blueprint[state.building[building].blueprint].scoring
        for clause in range(scoring.clauses):
            points += amount_of(state, components, seat, building, scoring.clause[clause])
    return points
