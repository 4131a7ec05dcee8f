"""The records of Ave Roma. A set of cards is one bit mask for each deck."""

from typing import Annotated, Any

from simlab.games.ave_roma import names as n
from simlab.kit import EFFECT, FLAG, I8, I16, I32, I64, array, log_record, record, state_record

SEATS = 5
WORKERS = 5
"""Each player's number of workers, and the highest value."""
AREAS = 5
ROW_SLOTS = 5
TOP_CARD = ROW_SLOTS
"""Where a row keeps the face-up card of its deck, in the advanced game."""
SHADOW_PLAYERS = 2
"""With this many players, the next boards hold their shadow workers."""

MAX_CARDS = 63
DECK_STEP = 64
"""A card's number in the log is its deck times this, plus its place in the deck's table."""
FIRST_LOCATION = len(n.DECKS) * DECK_STEP
MAX_BOARDS = 20
MAX_SPACES = 60
MAX_LEVEL = 24
MAX_TRAINING = 8
MAX_SET = 10
MAX_REPEATS = 8
MAX_INFLUENCE = 9

PLAYER = record(
    owned=array(I64, len(n.DECKS)),
    unspent=array(I64, len(n.DECKS)),  # on the left of the board
    unplayed=array(I64, n.PATRON),  # buildings and wars whose influence is still to use
    active=I64,
    goods=array(I16, len(n.GOODS)),
    points=array(I16, n.FROM_AREAS),
    # Running totals.
    earned=I16,
    area_points=I16,
    influence_held=I16,
    hand=array(I8, WORKERS + 1),
    in_hand=I8,
    values=I8,  # a bit for each value in the hand
    trainee=array(I8, MAX_TRAINING),
    trainees=I8,
    marker=array(I8, AREAS),
    level=I8,
    space=I8,
    fragments=I8,  # a bit for each colour with an odd one
    passed=FLAG,
    tallied=FLAG,
)

STATE = state_record(
    log_record(SEATS, cards=FIRST_LOCATION + len(n.LOCATIONS), counters=len(n.COUNTERS)),
    pending=I32,
    stage=I8,
    turn=I8,  # a place in `order`, or in the order of the draft
    order=array(I8, SEATS),
    deck=array(I64, len(n.DECKS)),  # the cards not yet seen; empty once the deck is
    cut=array(I8, len(n.DECKS)),  # how many of those a shorter game leaves in the box
    row=array(I8, n.ROWS, ROW_SLOTS + 1),
    area_card=array(I8, AREAS),
    slid=I8,
    cube=array(I8, AREAS),
    placed=array(I8, n.BOARD_LOCATIONS, WORKERS + 1),
    crowd=array(I8, n.BOARD_LOCATIONS),
    shadows=array(I8, n.BOARD_LOCATIONS),
    # The action under way.
    helpers=I64,  # the patrons that modify it
    sellers=I64,  # those that still offer influence for a price
    bill=I64,
    location=I8,
    area=I8,  # the worker's value, less one
    slot=I8,
    fee=I8,
    bonus_first=FLAG,
    main_waits=FLAG,
    may_spend=FLAG,
    picks=I16,
    steps=I16,
    cubes=I16,
    trainings=I16,
    choices=array(I16, len(n.COLOURS)),
    free_influence=I16,
    pledged=I16,
    spent=I16,
    symbol=I8,
    bought=I8,
    sold=I8,  # a bit for each resource
    newcomer=I8,  # the card just taken
    bonus_waits=FLAG,  # its set bonus, until it is paid for
    repeats=I8,
    repeated=array(I8, MAX_REPEATS),
    player=array(PLAYER, SEATS),
)

CARD = record(
    cost=I64,
    fellows=I64,  # the cards of its pair or set
    halves=array(I64, 2),
    price=I64,  # of a patron's influence
    points=I16,
    influence=I16,
    shown=I16,  # a bit for each resource on an area card
    symbol=I8,
    fragment=I8,
    reward=EFFECT,  # a building's share of its pair's reward, or a patron's modifier
    end_bonus=EFFECT,
)

COMPONENTS = record(
    card=array(CARD, len(n.DECKS), MAX_CARDS),
    in_deck=array(I64, len(n.DECKS)),
    with_symbol=array(I64, len(n.SYMBOLS), len(n.DECKS)),
    with_points=array(I64, n.PATRON),
    with_influence=array(I64, n.PATRON),
    patrons_at=array(I64, n.BOARD_LOCATIONS),
    early_at=array(I64, n.BOARD_LOCATIONS),  # those whose bonus may be worth taking before the main action
    early_patrons=I64,  # the same, for any location
    perk=array(I16, MAX_CARDS, n.BOARD_LOCATIONS, n.PERKS),
    war_reward=array(EFFECT, MAX_SET + 1),
    price=array(I16, MAX_BOARDS, n.RESOURCES),
    toll=array(I64, MAX_SPACES),
    to_honour=array(I16, MAX_SPACES),
    honours=I64,
    level_points=array(I16, MAX_LEVEL + 1),
    area_points=array(I16, MAX_LEVEL + 1),
    reach=array(I16, MAX_TRAINING, WORKERS + 1),  # a bit for each value that a trainee may act as
    training_price=array(I16, MAX_TRAINING),
    **dict.fromkeys(
        (
            *("advanced", "round_cap", "deck_size", "first_deck", "spaces", "top_level", "top_influence", "top_cube"),
            *("training_slots", "fee", "lead_points", "start_denarii", "start_surplus", "start_resources"),
            *("start_price", "resource_limit", "surplus_limit", "patron_slots", "quaestor_denarii", "most_bought"),
            *("pass_points", "top_level_points", "denarii_per_point", "goods_per_point", "card_denarii"),
            *("card_resources", "card_surplus", "card_steps", "cards_per_influence", "building_discount"),
            *("war_discount", "patron_discount", "entry_skips_zero", "sell_at_empty_area", "buy_beyond_limit"),
            *("card_steps_are_free", "top_card_needs_a_card", "shadows_after_passing", "lead_at_level_zero"),
            *("played_cards_can_be_spent", "mercator_needs_a_trade"),
        ),
        I64,
    ),
)

Player = Annotated[Any, PLAYER]
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]
