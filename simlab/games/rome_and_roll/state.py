"""The records of Rome & Roll. Sets of buildings, settlements, roads, slots and Favours are bit masks."""

from typing import Annotated, Any

from simlab.games.rome_and_roll.names import (
    ACTIONS,
    COLOURS,
    COUNTERS,
    FATES,
    GODS,
    GOODS,
    KINDS,
    RESOURCES,
    SCORING_TRACKS,
    TRACKS,
    USES,
)
from simlab.kit import BOARD, EFFECT, FLAG, I8, I16, I32, I64, array, log_record, record, state_record
from simlab.kit.records import TASK
from simlab.kit.shapes import MAX_SHAPE_SQUARES, ROW

SEATS = 4
DICE_EACH = 2

MAX_FACES = 12
MAX_POOL = 18
MAX_BLUEPRINTS = 48
MAX_SLOTS = 16
MAX_CHARACTERS = 8
MAX_ADVISORS_EACH = 6
MAX_ADVISORS = MAX_CHARACTERS * MAX_ADVISORS_EACH
MAX_NERO = 8
MAX_REGIONS = 8
MAX_SETTLEMENTS = MAX_ROADS = 62
MAX_STRENGTH = 31
MAX_BUILDINGS = 63
MAX_SENECA_CARDS = 36
MAX_SHAPES = 1500
MAX_RUBBLE_SQUARES = 4
MAX_BRIDGES = 8
MAX_BOXES = 99
MAX_TASKS = 96

# Rows of `log.cards`.
FIRST_ADVISOR = MAX_BLUEPRINTS
FIRST_FAVOUR = FIRST_ADVISOR + MAX_ADVISORS
FIRST_ACTION = FIRST_FAVOUR + len(GODS)

# A bill holds one resource in each byte of an integer, so that it is checked against a purse in one go.
BILL_BITS = 8

SHEET = record(
    buildings=I64,
    settlements=I64,
    roads=I64,
    purse=I64,  # `stored` as a purse
    listens=I64,  # the triggers of every unlocked ability
    stored=array(I32, RESOURCES),  # changed through `put_in_storage` alone
    foreman=I32,
    track=array(I16, len(TRACKS)),
    garrisoned=I16,
    deployed=I16,
    nero_points=I16,
    unlocked=I16,  # abilities: two bits for each Advisor
    loyalty=array(I8, MAX_ADVISORS_EACH),
    dice=array(I8, DICE_EACH),
    dice_held=I8,
    nero_due=I8,
    favours=I8,
    overseer=I8,
)
BUILDING = record(neighbours=I64, outline=I16, anchor=I16, blueprint=I8, owner=I8)
BUILDING_BYTES = BUILDING.itemsize
TURN = record(
    triggers=I64,
    touched=I64,  # the Army buildings raised, or the settlements newly connected, in this action
    purse=I64,  # the goods still on the die
    auxiliaries=I16,
    strength=I16,
    owed=I16,  # stored resources still to give up in an exchange
    aids=I16,
    seat=I8,
    face=I8,
    workers=I8,
    deployed=I8,
    senators_before=I8,
    actions=I8,
    action=I8,
    region=I8,
    steps=I8,
    walked=I8,
    favour_used=FLAG,
    turned=FLAG,
    saturn_slots=I32,
)
STATE = state_record(
    log_record(SEATS, FIRST_ACTION + len(ACTIONS), len(COLOURS) * MAX_FACES, 1 + len(FATES) + len(USES), len(COUNTERS)),
    sheet=array(SHEET, SEATS),
    turn=TURN,
    sides=I8,  # seats at the table, Seneca's included
    proconsul=I8,
    nero_taken=I8,
    nero_due=I8,
    favours=I8,  # in the supply
    final_round=I16,
    overflowed=FLAG,
    pool=array(I8, MAX_POOL),
    pool_size=I8,
    blueprint=array(I8, MAX_SLOTS),  # by slot: sorted by kind, then number
    slots=I8,
    dealt=I64,  # the same Blueprints as a mask of their numbers
    available=I64,  # those with no Foreman
    conquered=I64,
    connected=I64,
    frontier=I64,
    renovated=I64,
    open_roads=I64,
    producing=I64,
    chain=I64,
    seneca_unseen=I64,
    seneca_hand=array(I8, DICE_EACH),
    seneca_flipped=I8,
    seneca_roll=I8,
    seals=I8,
    seals_before=I8,
    thresholds_met=I8,
    of_kind=array(I64, len(KINDS)),
    rubble=I64,
    parks=I64,
    built=BOARD,
    buildings=I8,
    tasks=I8,
    task=array(TASK, MAX_TASKS),
    site=array(I8, ROW * ROW),
    building=array(BUILDING, MAX_BUILDINGS),
)

OUTLINE = record(squares=BOARD, allowed=BOARD, offset=array(I16, MAX_SHAPE_SQUARES), cells=I16)
"""One orientation of a shape, and the anchors (top-left corners) where the empty map allows it."""
SPAN = record(first=I16, stop=I16)
FACE = record(triggers=I64, purse=I64, goods=array(I16, len(GOODS)), auxiliaries=I16, workers=I8, number=I8)
BLUEPRINT = record(
    cost=I64,
    instant=EFFECT,
    produce=EFFECT,
    legion=EFFECT,
    scoring=EFFECT,
    outlines=SPAN,
    juno_outlines=SPAN,
    kind=I8,
    first_game=FLAG,
    produces_alike=FLAG,  # wherever it stands
)
ADVISOR = record(ability=array(EFFECT, 2), points=I16, card=I16)
CHARACTER = record(
    start=EFFECT,
    homes=I64,
    advisor=array(ADVISOR, MAX_ADVISORS_EACH),
    most=array(I16, len(TRACKS)),
    nero_box=array(I16, len(TRACKS)),
    advisors=I8,
    saturn=FLAG,
)
SETTLEMENT = record(neighbours=I64, roads=I64, region=I8, strength=I8, glory=I8)
ROAD = record(ends=I64, region=I8, legacy=I8, distance=I8)
REGION = record(settlements=I64, roads=I64, resource=I8, seneca_starts=FLAG)
SENECA_CARD = record(
    pieces=array(SPAN, MAX_RUBBLE_SQUARES),  # the whole Rubble shape, then ever smaller parts of it
    action=I8,
    times=I8,
    kind=I8,
    high=FLAG,
    upper=I8,
    lower=I8,
)
COMPONENTS = record(
    face=array(FACE, len(COLOURS) * MAX_FACES),
    faces=array(I8, len(COLOURS)),
    pool=array(I8, len(COLOURS)),
    blueprint=array(BLUEPRINT, MAX_BLUEPRINTS),
    dealable=array(I64, len(KINDS)),
    deal=array(I8, len(KINDS)),
    character=array(CHARACTER, MAX_CHARACTERS),
    box_points=array(I16, SCORING_TRACKS, MAX_BOXES + 1),
    nero=array(I16, MAX_NERO),
    nero_cards=I8,
    favours=I8,
    first_game_favours=I8,
    favours_dealt=I8,
    land=BOARD,
    hills=BOARD,
    riverside=BOARD,
    bonus_squares=BOARD,
    bridge_ends=BOARD,
    bonus=array(I8, ROW * ROW),
    bridge=array(I16, MAX_BRIDGES, 2),
    bridges=I8,
    forum_anchor=I16,
    outline=array(OUTLINE, MAX_SHAPES),
    settlement=array(SETTLEMENT, MAX_SETTLEMENTS + 1),
    weak_enough=array(I64, MAX_STRENGTH + 1),
    road=array(ROAD, MAX_ROADS),
    region=array(REGION, MAX_REGIONS),  # in Seneca's order
    regions=I8,
    seneca=array(SENECA_CARD, MAX_SENECA_CARDS),
    seneca_cards=I64,
    sealed_cards=I64,
    construct_cards=I64,
    thresholds=array(I8, MAX_NERO),
    threshold_count=I8,
    fourth_seat_gets=EFFECT,
    mercury_reward=EFFECT,
    expand_worker=I8,
    # Settings that are copied from the config under their own names.
    **dict.fromkeys(("round_cap", "legions_raised", "rival_coins", "road_stone", "many_roads_legacy"), I16),
    **dict.fromkeys(("trade_set", "trade_coins", "jewellery_coins", "basic", "advanced", "full"), I16),
    **dict.fromkeys(("bacchus_coins", "juno_buildings", "mars_strength", "mars_soldiers"), I16),
    **dict.fromkeys(("mercury_regions", "saturn_fish", "sealed_on_top", "senators_per_turn"), I16),
    **dict.fromkeys(("park_points", "rubble_points", "road_points", "settlement_points"), I16),
    **dict.fromkeys(("first_game", "two_player_variant", "exchange", "fallback", "rubble_blocks"), FLAG),
    **dict.fromkeys(("jewellery_always_wild", "legions_differ_by_card", "loop_roads_give_legacy"), FLAG),
    **dict.fromkeys(("saturn_must_touch", "saturn_gives_instant", "seals_count_this_round"), FLAG),
    **dict.fromkeys(("fallback_leaves_rubble", "overseer_stops_on_rubble", "exchange_takes_die_goods"), FLAG),
)

State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]
Sheet = Annotated[Any, SHEET]
Task = Annotated[Any, TASK]
Outline = Annotated[Any, OUTLINE]
Span = Annotated[Any, SPAN]
