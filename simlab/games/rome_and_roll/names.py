"""The game's things, numbered, and the words for them."""

GOODS = ("wood", "brick", "stone", "fish", "jewellery", "basket")
WOOD, BRICK, STONE, FISH, JEWELLERY, BASKET = range(6)
RESOURCES = 5
"""The goods that can be stored: all but the Basket."""

WORKERS = ("builder", "architect", "legionary", "merchant")
BUILDER, ARCHITECT, LEGIONARY, MERCHANT = (1 << bit for bit in range(4))
ANY_WORKER = BUILDER | ARCHITECT | LEGIONARY | MERCHANT
SENATOR_WORKERS = BUILDER | LEGIONARY | MERCHANT
ICONS = (*GOODS, *WORKERS, "any-worker", "auxiliary")

COLOURS = ("blue", "yellow", "red")

TRACKS = ("coins", "buildings", "legacy", "glory", "soldiers", "senators")
COINS, BUILDINGS, LEGACY, GLORY, SOLDIERS, SENATORS = range(6)
SCORING_TRACKS = 4

SCORE_SOURCES = (*TRACKS, "city", "advisors", "nero")
FROM_CITY, FROM_ADVISORS, FROM_NERO = range(6, 9)

KINDS = ("army", "leisure", "manufacturing", "religious", "urban")
ARMY, LEISURE, MANUFACTURING, RELIGIOUS, URBAN = range(5)

GODS = ("bacchus", "juno", "jupiter", "mars", "mercury", "minerva", "saturn")
BACCHUS, JUNO, JUPITER, MARS, MERCURY, MINERVA, SATURN = (1 << bit for bit in range(7))
SENATOR = 1 << len(GODS)
"""An action's `aids` are the Favour that it uses, and this bit if it deploys a Senator."""

ACTIONS = ("construct", "raise legions", "conquer", "expand", "tax", "trade")
CONSTRUCT, RAISE_LEGIONS, CONQUER, EXPAND, TAX, TRADE = range(6)

# The other moves. A main action opens with the move of its own number.
ROLL, DRAFT, PICK_DIE, END_TURN, END_ROUND, STOP, SETTLE = range(6, 13)
PLACE, WALK, MUSTER, SEIZE, RENOVATE, INVOKE_SATURN = range(13, 19)
LIFT, BRIBE, STORE, GIVE_UP, RUN, STEAL, CLAIM, MAKE_PARK = range(19, 27)
SENECA_DRAFTS, SENECA_ACTS, SENECA_PAVES, PLACE_RUBBLE = range(27, 31)

# Tasks wait on a stack. Those from FIRST_AUTOMATIC on need no move.
STARTING_ROUND, DRAFTING, DOUBLE_DRAFTING, SENECA_DRAFTING, SETTLING = range(5)
STARTING_TURN, SENECA_ACTING, ACTING, ENDING_ROUND = range(5, 9)
PLACING, SATURN_PLACING, EXPANDING, TRADING, RAISING, CONQUERING, SATURN_AGAIN = range(9, 16)
RECEIVING, PICKING_MATERIAL, EXCHANGING, CHOOSING_PRODUCER, RUNNING, STEALING, CLAIMING, PARKING = range(16, 24)
SENECA_PAVING, PLACING_RUBBLE = range(24, 26)
COVERING, OPENING, PRODUCING, CONNECTING, FINISHING = range(26, 31)
FIRST_AUTOMATIC = COVERING

# What an effect gives. The goods come first, as themselves.
GAIN_TRACK = 6
GAIN_WORKER = GAIN_TRACK + len(TRACKS)
(
    GAIN_AUXILIARY,
    GAIN_MATERIAL,
    GAIN_STEAL,
    GAIN_FAVOUR,
    GAIN_RUN_ADJACENT,
    GAIN_RUN_ANY,
    GAIN_REGION_RESOURCE,
    GAIN_POINTS,
    MAY_FLIP,
    MAY_NUDGE,
    MAY_TURN,
    MAY_CLAIM_SATURN,
) = range(GAIN_WORKER + len(WORKERS), GAIN_WORKER + len(WORKERS) + 12)

# What an Advisor answers to, as bits. Icon k of ICONS, printed on the die, is bit k.
ON_COLOUR = 1 << len(ICONS)
ON_TURN = ON_COLOUR << len(COLOURS)
ON_ACTION = ON_TURN << 1
"""Shifted by the action's number. Construct is told apart by ON_KIND instead."""
ON_KIND = ON_ACTION << len(ACTIONS)
ON_CONNECT = ON_KIND << len(KINDS)
ON_FAVOUR = ON_CONNECT << 1
ON_DIE = ON_ACTION - 1

# What an effect counts. The first two add an owner and a kind of building, as OWNER_STEP and KIND_STEP say.
(
    ADJACENT,
    IN_CITY,
    ADJACENT_EMPTY,
    ADJACENT_KINDS,
    ADJACENT_FORUM,
    FILLED_BLOCK,
    ON_HILL,
    BY_TIBER,
    OWN_SETTLEMENTS,
    CONNECTED_SETTLEMENTS,
    OWN_ROADS,
    HELD_REGIONS,
    UNLOCKED_ADVISORS,
    LOYAL_ADVISORS,
    OWN_SOLDIERS,
    OWN_SENATORS,
) = range(16)
OWNER_STEP, KIND_STEP = 16, 64
ANYONE, OWN, RIVAL = range(3)

# How a die may be turned before a turn.
AS_ROLLED, BY_ADVISOR, BY_MINERVA = range(3)

# Chance: each colour of dice is a source, and then these.
SENECAS_DIE, SETUP, SENECAS_DECK, SENECAS_PICKS = range(3, 7)
BY_NERO, BY_SENECAS_DECK = 1, 2

# The log. A die's use is its main action, or one of the last three.
FATES = ("drafted", "left over")
USES = (*ACTIONS, "no action", "turned over", "denied by Seneca")
DRAFTED, LEFT_OVER, USED_FOR = 1, 2, 3
NO_ACTION, TURNED_OVER, DENIED = range(6, 9)
COUNTERS = (*(action.replace(" ", "_") for action in ACTIONS), "passes", "double_drafts", "bribes", "favours_used")
PASSES, DOUBLE_DRAFTS, BRIBES, FAVOURS_USED = range(6, 10)

SENECA = 1
"""His seat in a solo game."""
NEUTRAL = 2
"""The spare seat whose Foreman the two-player variant borrows."""
ROME = 0
"""Settlement 0."""
FORUM = 0
"""Building 0."""
