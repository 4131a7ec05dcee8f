"""The game's records and limits."""

from typing import Annotated, Any

from simlab.games.nova_roma import names as n
from simlab.kit import BOARD, EFFECT, FLAG, I8, I16, I32, I64, array, log_record, record, state_record
from simlab.kit.records import TASK
from simlab.kit.shapes import MAX_SHAPE_SQUARES, ROW

SEATS = 4
SIDE = 4
"""The Forum is SIDE by SIDE cells, and cell `row * SIDE + column` is that bit of a mask."""
FORUM = (1 << SIDE * SIDE) - 1
MAX_POWER = 3
ZONES = len(n.ZONES)
STRIPS = GOALS_ON_STRIP = len(n.COLOURS)
GOALS = STRIPS * GOALS_ON_STRIP
MOSAIC_LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
"""Rows from the top, columns from the left, then the diagonals from the top left and the top right."""
LINES = len(MOSAIC_LINES)

MAX_FOLLOWERS = 96
MAX_DECK = 62
"""Of each kind of contract, of Estate tiles, of Mosaic strips, of Emperor tiles, of Chariots and of reward tokens."""
MAX_OFFER = 8
MAX_HAND = 16
MAX_ROW = 14
MAX_PACKET = 8
MAX_STRIPS_SHOWN = 4
MAX_ESTATE_SIDE = 5
MAX_CELLS = MAX_ESTATE_SIDE * MAX_ESTATE_SIDE
MAX_ANIMALS_ON_TILE = 4
MAX_SHIPS = MAX_ROUTES = 4
MAX_HARBORS = 16
MAX_PORTS = 6
MAX_TRACKS = 6
MAX_SPACES = 24
MAX_SITES = 24
MAX_BLOCKS = 60
MAX_ORIENTATIONS = 8
MAX_TASKS = 40
SINGLE_BLOCK = MAX_DECK
"""The shape after those of the Building Contracts."""

LANE = 8
"""A purse or a bill packs the Goods, Coins and Artisans into one number, with this many bits for each."""

# Rows of the log's cards. Followers come first.
FIRST_TILE = MAX_FOLLOWERS
FIRST_STRIP = FIRST_TILE + MAX_DECK
FIRST_ACTION = FIRST_STRIP + MAX_DECK

HOUSE = record(
    blocks_on_map=BOARD,
    patricians=I32,
    posted=I32,
    animal_cells=I32,
    spent_cells=I32,
    beside=I32,
    has=array(I16, len(n.HOLDINGS)),
    points=array(I16, n.RUNNING_SOURCES),
    listeners=array(I16, n.TRIGGER_KINDS),
    exhausted=I16,
    claimed=I16,
    animals=I8,
    tokens=I8,
    waiting_tokens=I8,
    blocks_left=I8,
    turns_left=I8,
    hand_size=I8,
    hand=array(I8, MAX_HAND),
    row=array(I8, MAX_ROW),
    tile=array(I8, MAX_CELLS),
    strip=array(I8, STRIPS),
    blocks=array(I8, ZONES),
    space=array(I8, MAX_TRACKS),
    route=array(I8, MAX_SHIPS),
    harbor=array(I8, MAX_SHIPS),
)
"""One player's things. With one or two players, the house after theirs is the bot's or the neutral colour's.

`listeners` and `exhausted` are masks of slots in `row`; `posted` of Estate cells; `beside` of reward sites.
"""
TURN = record(resting=I16, pending=I16, seat=I8, power=I8, claimed=FLAG, waived=FLAG, petitioned=FLAG)
"""`pending` has a bit for each action still to take, and `resting` for each Follower that must await the next."""

STATE = state_record(
    log_record(SEATS, cards=FIRST_ACTION + n.ACTION_KINDS, counters=len(n.COUNTERS)),
    tasks=I8,
    overflowed=FLAG,
    turn=TURN,
    deck=array(I64, n.OFFER_KINDS),
    emperor_stack=I64,
    chariot_stack=I64,
    strip_stack=I64,
    covered=BOARD,
    house=array(HOUSE, SEATS),
    line=array(I32, n.ACTION_KINDS),
    occupied=I32,
    emperor=I32,
    blocked=I16,
    task=array(TASK, MAX_TASKS),
    action_at=array(I8, n.ACTION_KINDS),
    offer=array(I8, n.OFFER_KINDS, MAX_OFFER),
    gaps=I8,
    first=I8,
    claimer=I8,
    turns_taken=I8,
    favoured=I8,
    upcoming=I8,
    leader=array(I8, MAX_TRACKS),
    ships_home=I8,
    token=array(I8, MAX_SITES),
    uncovered=array(I8, MAX_SITES),
    cards_in_deck=I8,
    cards_discarded=I8,
    card_at=array(I8, MAX_FOLLOWERS),
    packet=array(I8, SEATS, MAX_PACKET),
    packet_size=array(I8, SEATS),
    strips_shown=I64,
)
"""`action_at` lists the rows' actions and then the columns'; `line` holds each action's cells."""

FOLLOWER = record(
    effect=EFFECT,
    purse=array(I64, n.ACTION_KINDS),
    wild=array(I8, n.ACTION_KINDS),
    boost=array(I8, n.ACTION_KINDS),
    **dict.fromkeys(("triggers", "gives", "waives", "places"), I16),
    once=FLAG,
)
"""All but `effect` and `once` is a digest of the effect, by action or as a mask of triggers."""
TILE = record(
    effect=EFFECT,
    purse=I64,
    cost=array(I16, n.STOCK_KINDS),
    **dict.fromkeys(("card", "animals", "wild"), I16),
    once=FLAG,
    optional=FLAG,
)
GOAL = record(count=I16, measure=I16, second=I16, space=I16, price=I16)
SHAPE = record(squares=I16, orientations=I16, offset=array(I16, MAX_ORIENTATIONS, MAX_SHAPE_SQUARES))
HARBOR = record(reward=EFFECT, sails=I16, points=I16)
"""Harbor 0 is the start port. `points` are those of the furthest scoring harbor up to this one."""
ROUTE = record(harbor=array(HARBOR, MAX_HARBORS + 2), port=I16, bot_start=I16)
TRACK = record(toll=array(I16, MAX_SPACES + 1), wheels=I64, length=I16)

AMOUNTS = (
    *("rounds", "patricians", "goods_cap", "influence_cap", "artisans_kept", "forfeit_coins", "lead_price"),
    *("hire_wheat", "placement_coins", "start_hand", "hand_limit", "row_limit", "free_followers", "surcharge"),
    *("draft_cards", "strips_on_show", "tokens", "waiting_tokens", "blocks", "ships", "legionnaires", "neutral_space"),
    *("chariot_points", "finish_points", "lead_points", "goods_per_point", "influence_per_point", "wheel_influence"),
    *("head_start", "blocked_points", "bot_lead_points", "solo_bot_contracts", "solo_ship_moves", "tamer_via_petition"),
    *("followers", "estate_rows", "estate_columns", "routes", "ports", "tracks", "sites", "reward_tokens", "sides"),
)
SWITCHES = (
    *("mosaic_draft", "follower_draft", "solo_full_scoring", "solo_bot_ports", "bot_wins_race_ties"),
    *("fp_vp_needs_claim", "chariot_from_start", "mosaic_draft_snake", "zone_tie_skips", "empty_action_triggers"),
    *("neighbours_add_both", "endgame_artisan_cap"),
)
COMPONENTS = record(
    **dict.fromkeys(AMOUNTS, I16),
    **dict.fromkeys(SWITCHES, FLAG),
    start_stock=array(I16, SEATS, n.STOCK_KINDS),
    offer_size=array(I16, n.OFFER_KINDS),
    deck=array(I64, n.OFFER_KINDS),
    reach=array(I16, MAX_POWER + 1),
    play_price=array(I16, MAX_POWER + 1),
    bill=array(I64, 2, MAX_DECK),
    contract_points=array(I16, MAX_DECK),
    outline=array(SHAPE, MAX_DECK + 1),
    zone=array(BOARD, ZONES),
    zone_points=array(I16, ZONES, 3),
    neutral_squares=BOARD,
    neutral_blocks=array(I16, ZONES),
    sites_near=array(I32, ROW * ROW),
    site_square=array(I16, MAX_SITES),
    surroundings=array(I16, MAX_SITES),
    token_reward=array(EFFECT, MAX_DECK),
    follower=array(FOLLOWER, MAX_FOLLOWERS),
    tile=array(TILE, MAX_DECK),
    tile_price=array(I16, n.OFFER_KINDS, MAX_OFFER),
    estate_cells=I64,
    cell_good=array(I16, MAX_CELLS, 2),
    cell_line=array(I64, MAX_CELLS, 2),
    animal_points=array(I16, MAX_CELLS * MAX_ANIMALS_ON_TILE + 1),
    goal=array(GOAL, MAX_DECK, GOALS_ON_STRIP),
    strips_of=array(I64, STRIPS),
    goal_points=array(I16, STRIPS),
    goal_reward=array(EFFECT, STRIPS),
    line_points=array(I16, LINES),
    line_reward=array(EFFECT, LINES),
    route=array(ROUTE, MAX_ROUTES),
    port_points=array(I16, MAX_PORTS),
    track=array(TRACK, MAX_TRACKS),
    emperor_stack=I64,
    emperor_cells=array(I32, MAX_DECK),
    chariot_stack=I64,
    chariot_track=array(I16, MAX_DECK),
)

State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]
House = Annotated[Any, HOUSE]
Task = Annotated[Any, TASK]
Goal = Annotated[Any, GOAL]
