"""The records of Roma. A card is a row of cards.csv; sets of cards, discs and faces are bit masks."""

from typing import Annotated, Any

from simlab.games.roma.names import COUNTERS, KINDS, POWERS, SCORE_SOURCES, USES
from simlab.kit import FLAG, I8, I16, I32, I64, array, log_record, record, state_record
from simlab.kit.records import PILE, PILE_CARDS

SEATS = 2
MAX_CARDS = PILE_CARDS
MAX_COPIES = 24
MAX_DISCS = 12
MAX_DICE = 6
MAX_PASSED = 6
MAX_BATTLE_SIDES = 12
FIRST_BATTLE_FACE = MAX_DISCS
"""In `log.dice` the battle die's faces follow the action dice's."""

SIDE = record(
    hand=PILE,
    shown=PILE,  # those of its concealed cards that the rival knows of
    points=I32,
    money=I32,
    points_from=array(I32, len(SCORE_SOURCES)),
    filled=I16,
    active=I16,  # discs whose card takes a die
    blocked=I16,
    discs_of_kind=array(I16, len(KINDS)),
    discs_with=array(I16, len(POWERS)),
    card=array(I8, MAX_DISCS),
    passing=array(I8, MAX_PASSED),
    passed=I8,
)
TURN = record(
    faces=I16,  # of the unused dice
    pips=I16,
    weakened=I16,
    dice=array(I8, MAX_DISCS),  # how many unused dice show each face
    dice_left=I8,
    phase=I8,
    to_draw=I8,
    reshuffled=FLAG,
    laying_kind=I8,
    placed=FLAG,
    target=I8,
    may_boost=FLAG,
    battle_roll=I8,
)
STATE = state_record(
    log_record(SEATS, MAX_CARDS, MAX_DISCS + MAX_BATTLE_SIDES, 1 + len(USES), len(COUNTERS)),
    stockpile=I32,
    side=array(SIDE, SEATS),
    deck=PILE,
    discard=PILE,
    loose=PILE,  # just drawn, or picked up to be laid again
    turn=TURN,
)

CARD = record(kind=I8, power=I8, copies=I8, cost=I8, defence=I8)
AMOUNTS = record(
    empty_disc=I16,
    basilica=I16,
    consul=I16,
    essedum=I16,
    legat=I16,
    mercator=I16,
    mercatus=I16,
    tribunus_plebis=I16,
    turris=I16,
)
RULINGS = record(
    mercatus_robs=FLAG,
    essedum_stacks=FLAG,
    turris_stacks=FLAG,
    basilica_stacks=FLAG,
    repeat_rerolls=FLAG,
    blocked_neighbours_work=FLAG,
)
COMPONENTS = record(
    cards_of_kind=array(I64, len(KINDS)),
    cards_with=array(I64, len(POWERS)),
    card=array(CARD, MAX_CARDS),
    cards=I16,
    discs=I16,
    all_discs=I16,
    dice=I16,
    battle_sides=I16,
    start_points=array(I16, SEATS),
    start_money=array(I16, SEATS),
    stockpile=I16,
    dealt=I16,
    passed=I16,
    round_cap=I16,
    amounts=AMOUNTS,
    rulings=RULINGS,
)

Side = Annotated[Any, SIDE]
Turn = Annotated[Any, TURN]
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]
Pile = Annotated[Any, PILE]
