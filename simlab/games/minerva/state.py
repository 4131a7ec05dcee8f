"""Minerva's records and limits."""

from typing import Annotated, Any

from simlab.games.minerva import names as n
from simlab.kit import EFFECT, FLAG, I16, I32, I64, U8, array, log_record, record, state_record

SEATS = 4
MAX_LOCATION_ROWS, MAX_LOCATIONS, MAX_TEMPLES = 80, 148, 40
MAX_RESIDENCES, MAX_ASSISTANTS, MAX_ROUNDS, MAX_CULTURE_TILES = 18, 10, 12, 16
MAX_TILES = n.FIRST_TILE + MAX_LOCATION_ROWS + MAX_TEMPLES
MAX_LOTS = MAX_LOCATIONS + MAX_TEMPLES
MAX_PIECES = 1 + MAX_LOCATIONS + MAX_TEMPLES + SEATS * (MAX_RESIDENCES + 2)
"""Piece 0 stands for none. Each seat also has a fountain, and perhaps a granted tile."""
MAX_WAYS = 4
MAX_TASKS = 12
"""The turn, a tile and its four clauses, and under a Bathhouse another tile and its four."""
MAX_TOKENS = 9_999
"""Denarii, glory and cultural points stop here, so that no config can overflow a sheet."""

LOCATION_STACK, TEMPLE_STACK = range(2)
BUILD_FACILITY, BUILD_RESIDENCE, PLACE_ASSISTANT, HIRE_ASSISTANT = range(MAX_TILES, MAX_TILES + len(n.ACTIONS))
"""The actions as cards. A tile's card is the tile's own number."""

# A cell is one number, its spot: x + y * ROW. No city can reach an edge, as each tile widens it by one at most.
ORIGIN = 1 << 13
BUCKETS = 128
ROW = 2 * ORIGIN + 11
"""The 11 spreads any block of 11 by 11 cells over different buckets."""
CENTRE = ORIGIN + ORIGIN * ROW
ACROSS, DOWN = (1, 0, -1, 0), (0, 1, 0, -1)
STEP = tuple(across + down * ROW for across, down in zip(ACROSS, DOWN, strict=True))
AROUND = (-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1)
NEIGHBOURS = len(AROUND)

# A bill holds each resource in a field of one integer, so that all four are set against a purse in one go.
BILL_BITS = 15

WAY = record(price=array(I16, n.RESOURCES + 1), exchange=FLAG, effect=EFFECT)
"""One side of a tile's slash. An exchange has a price, in resources and then denarii, and repeats."""
TILE = record(
    category=I16,
    when=I16,
    cost=array(I16, n.RESOURCES),
    ways=I16,
    bill=I64,  # `cost` as a bill
    built_powers=I64,  # the rewards of a when-built effect, as a mask
    way=array(WAY, MAX_WAYS),
)
CULTURE_TILE = record(marks=I16, points=I16)
COMPONENTS = record(
    **dict.fromkeys(("rounds", "residences", "temples_on_offer", "fountain", "tiles", "first_temple"), I16),
    **dict.fromkeys(("resource_limit", "sale_price", "missing_resource", "action_fee", "pass_income"), I16),
    **dict.fromkeys(("leftovers_per_point", "round_tile_denarii", "assistants", "title_points"), I16),
    circus_may_split=FLAG,
    aqueduct_may_strand_residences=FLAG,
    solo_temples_paired=FLAG,
    starting_goods=array(I16, n.RESOURCES),
    starting_denarii=array(I16, SEATS),
    order_points=array(I16, SEATS + 1),
    assistant_price=array(I16, MAX_ASSISTANTS, 2),
    glory_points=array(I16, MAX_ROUNDS, SEATS),
    glory_tiles=array(I16, MAX_ROUNDS),
    solo_glory=array(I16, MAX_ROUNDS),
    pile=array(I16, MAX_ROUNDS),
    culture_tiles=array(I16, n.STACKS),
    culture=array(CULTURE_TILE, n.STACKS, MAX_CULTURE_TILES + 1),
    starting=array(U8, MAX_TILES),
    stacked=array(U8, MAX_TILES),
    tile=array(TILE, MAX_TILES),
)

SHEET = record(
    goods=array(I16, n.RESOURCES),
    denarii=I16,  # below zero while resources are being sold to cover a payment
    glory=I16,
    residences=I16,
    assistants=I16,
    reserve=I16,
    order=I16,  # 0 until the player passes
    culture_points=I16,
    glory_points=I16,
    honours=I16,  # culture and glory tiles
    newest=I16,
    built=array(I16, n.CATEGORIES),
    temples=I64,  # a mask over `state.temple_piece`
)
PIECE = record(spot=I32, chained=I16, older=I16, tile=U8, district=U8)
"""`chained` is the next piece in its bucket."""
PIECE_BYTES = PIECE.itemsize
TASK = record(kind=I16, tile=I16, count=I16, detail=I16, spot=I32)
STATE = state_record(
    log_record(SEATS, cards=MAX_TILES + len(n.ACTIONS), counters=len(n.COUNTERS)),
    tasks=I16,
    passes=I16,
    grants_due=I16,  # a mask of seats; 0 once the first turn has begun
    culture=array(I16, n.STACKS + 1),  # this turn's points; the last are free to go anywhere
    culture_taken=array(I16, n.STACKS),
    task=array(TASK, MAX_TASKS),
    sheet=array(SHEET, SEATS),
    # The market. The stacks are counts and are drawn from at random, so there is no order to hide.
    pile_left=I16,
    lots=I16,
    lot=array(U8, MAX_LOTS, 2),
    stacked=array(U8, MAX_TILES),
    stack_size=array(I16, 2),
    # All cities' tiles. Each city lists its own through `older`, and finds them by spot through its buckets.
    pieces=I16,
    temples=I16,
    temple_piece=array(I16, MAX_TEMPLES + SEATS),
    bucket=array(I16, SEATS, BUCKETS),
    piece=array(PIECE, MAX_PIECES),  # last, so that copies can leave out the unused ones
)

State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]
Sheet = Annotated[Any, SHEET]
Task = Annotated[Any, TASK]
Tile = Annotated[Any, TILE]
Way = Annotated[Any, WAY]
