"""The cities: which tile is where, and where another may go. A piece is a tile that has been laid."""

from simlab.games.minerva import names as n
from simlab.games.minerva.state import (
    ACROSS,
    AROUND,
    BUCKETS,
    DOWN,
    MAX_PIECES,
    NEIGHBOURS,
    PIECE_BYTES,
    ROW,
    STEP,
    Components,
    State,
)
from simlab.kit import Moves, count_bits, kernel, offer, offer_if


@kernel
def piece_at(state: State, seat: int, spot: int) -> int:
    """0 for an empty cell."""
    piece = state.bucket[seat, spot & BUCKETS - 1]
    # One jump for both tests, and so nearly never taken: a processor cannot guess which cells are empty.
    while piece * (state.piece[piece].spot - spot):
        piece = state.piece[piece].chained
    return piece


@kernel
def tile_at(state: State, seat: int, spot: int) -> int:
    return state.piece[piece_at(state, seat, spot)].tile


@kernel
def offer_spot(moves: Moves, kind: int, spot: int) -> None:
    offer(moves, kind, spot % ROW, spot // ROW)


@kernel
def _put(state: State, seat: int, piece: int, spot: int) -> None:
    state.piece[piece].spot, state.piece[piece].chained = spot, state.bucket[seat, spot & BUCKETS - 1]
    state.bucket[seat, spot & BUCKETS - 1] = piece


@kernel
def _pick_up(state: State, seat: int, piece: int) -> None:
    bucket = state.piece[piece].spot & BUCKETS - 1
    before = state.bucket[seat, bucket]
    if before == piece:
        state.bucket[seat, bucket] = state.piece[piece].chained
        return
    while state.piece[before].chained != piece:
        before = state.piece[before].chained
    state.piece[before].chained = state.piece[piece].chained


@kernel
def lay(state: State, components: Components, seat: int, tile: int, spot: int) -> None:
    sheet, category = state.sheet[seat], components.tile[tile].category
    state.pieces += 1
    piece = state.pieces
    state.unused_bytes = (MAX_PIECES - 1 - piece) * PIECE_BYTES
    laid = state.piece[piece]
    laid.tile, laid.district, laid.older, sheet.newest = tile, 0, sheet.newest, piece
    _put(state, seat, piece, spot)
    sheet.built[category] += 1
    if category == n.TEMPLE:
        state.temple_piece[state.temples] = piece
        sheet.temples |= 1 << state.temples
        state.temples += 1


@kernel
def relocate(state: State, seat: int, piece: int, spot: int) -> None:
    _pick_up(state, seat, piece)
    _put(state, seat, piece, spot)


@kernel
def remove_residence(state: State, seat: int, piece: int) -> None:
    """The tile that removes it is newer, so it never heads the city's list."""
    _pick_up(state, seat, piece)
    newer = state.sheet[seat].newest
    while state.piece[newer].older != piece:
        newer = state.piece[newer].older
    state.piece[newer].older = state.piece[piece].older
    state.sheet[seat].built[n.RESIDENTIAL] -= 1


@kernel
def _lists_site(state: State, seat: int, site: int, direction: int) -> bool:
    """Several tiles may border one empty cell. It is listed from the first of them alone."""
    others = piece_at(state, seat, site)
    for earlier in range(direction):
        others |= piece_at(state, seat, site - STEP[earlier])
    return others == 0


@kernel
def offer_sites(state: State, seat: int, kind: int, districts: int, moves: Moves) -> None:
    """Each empty cell that shares a side with the city, and with that many of its districts if any are asked for."""
    piece = state.sheet[seat].newest
    while piece:
        spot = state.piece[piece].spot
        for direction in range(n.DIRECTIONS):
            is_site = _lists_site(state, seat, spot + STEP[direction], direction)
            if districts and is_site:
                is_site = districts_beside(state, seat, spot + STEP[direction]) >= districts
            offer_if(moves, is_site, kind, spot % ROW + ACROSS[direction], spot // ROW + DOWN[direction])
        piece = state.piece[piece].older


@kernel
def _merge(state: State, seat: int, old: int, new: int) -> None:
    piece = state.sheet[seat].newest
    while piece:
        if state.piece[piece].district == old:
            state.piece[piece].district = new
        piece = state.piece[piece].older


@kernel
def map_districts(state: State, seat: int, without: int) -> None:
    """Number the connected parts that the city would have without one piece, which gets 0."""
    piece, number = state.sheet[seat].newest, 0
    while piece:
        number += 1
        state.piece[piece].district = 0 if piece == without else number
        piece = state.piece[piece].older
    piece = state.sheet[seat].newest
    while piece:
        for axis in range(n.AXES):
            own = state.piece[piece].district
            other = state.piece[piece_at(state, seat, state.piece[piece].spot + STEP[axis])].district
            if own and other and own != other:
                _merge(state, seat, other, own)
        piece = state.piece[piece].older


@kernel
def _has_facility(state: State, seat: int, district: int) -> bool:
    piece = state.sheet[seat].newest
    while piece and (state.piece[piece].district != district or state.piece[piece].tile < n.FIRST_TILE):
        piece = state.piece[piece].older
    return piece != 0


@kernel
def unmap_bare_residences(state: State, seat: int) -> None:
    """A district with nothing but residences gets 0, so that it need not be joined."""
    piece = state.sheet[seat].newest
    while piece:
        if not _has_facility(state, seat, state.piece[piece].district):
            state.piece[piece].district = 0
        piece = state.piece[piece].older


@kernel
def districts_beside(state: State, seat: int, spot: int) -> int:
    """How many of the mapped districts a tile on `spot` would join."""
    count = 0
    for direction in range(n.DIRECTIONS):
        district = state.piece[piece_at(state, seat, spot + STEP[direction])].district
        is_new = district != 0
        for earlier in range(direction):
            is_new &= district != state.piece[piece_at(state, seat, spot + STEP[earlier])].district
        count += is_new
    return count


@kernel
def count_in_area(state: State, components: Components, seat: int, spot: int, measure: int) -> int:
    """The tiles of a category, or the different categories, around a spot or in its row and column."""
    wanted, count, seen = measure % n.SURROUNDING, 0, 0
    if measure < n.ALIGNED:
        for index in range(NEIGHBOURS):
            tile = tile_at(state, seat, spot + AROUND[index])
            if tile != n.EMPTY:
                count += components.tile[tile].category == wanted
                seen |= 1 << components.tile[tile].category
    else:
        piece = state.sheet[seat].newest
        while piece:
            # Sharing both the row and the column is being the tile itself.
            if (state.piece[piece].spot % ROW == spot % ROW) != (state.piece[piece].spot // ROW == spot // ROW):
                count += components.tile[state.piece[piece].tile].category == wanted
                seen |= 1 << components.tile[state.piece[piece].tile].category
            piece = state.piece[piece].older
    return count_bits(seen) if wanted == n.VARIETY else count


@kernel
def measured(state: State, components: Components, seat: int, spot: int, measure: int) -> int:
    if measure >= n.SURROUNDING:
        return count_in_area(state, components, seat, spot, measure)
    return state.sheet[seat].goods[measure - n.HELD] if measure else 0
