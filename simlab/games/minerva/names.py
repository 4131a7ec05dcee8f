"""The game's words, and the numbers that stand for them in kernels."""

GOODS = ("grain", "wood", "stone", "ore")
RESOURCES = len(GOODS)
GRAIN, WOOD, STONE, ORE = range(RESOURCES)

CATEGORY_NAMES = ("production", "trade", "cultural", "military", "special", "temple", "residence")
CATEGORIES = len(CATEGORY_NAMES)
PRODUCTION, TRADE, CULTURAL, MILITARY, SPECIAL, TEMPLE, RESIDENTIAL = range(CATEGORIES)

STACK_NAMES = ("theater", "art", "academic")
STACKS = len(STACK_NAMES)
THEATER, ART, ACADEMIC = range(STACKS)

EMPTY, RESIDENCE, STAFFED, ROUND_TILE, FIRST_TILE = range(5)
"""What a cell or half of a lot holds. STAFFED is a residence with an assistant; the config's rows come last."""
ACTIVATED, WHEN_BUILT, AT_THE_END = range(1, 4)

DIRECTION_NAMES = ("east", "south", "west", "north")
DIRECTIONS = len(DIRECTION_NAMES)
EAST, SOUTH, WEST, NORTH = range(DIRECTIONS)
AXES = 2
NOWHERE = DIRECTIONS
"""Any direction in which there is no facility."""

# The rewards of an effect. 0 to 3 are the resources.
DENARII, GLORY, ANY_RESOURCE, CULTURE = range(RESOURCES, RESOURCES + 4)
ANY_CULTURE = CULTURE + STACKS
CULTURE_TILE, ACTIVATION, RELOCATION, DEMOLITION, POINTS = range(ANY_CULTURE + 1, ANY_CULTURE + 6)
ALIKE = POINTS + 1
"""In a price: resources of any one type."""

# The measures of an effect: HELD plus a resource, or an area plus a category or VARIETY.
HELD, SURROUNDING, ALIGNED = 1, 8, 16
VARIETY = CATEGORIES

# Moves.
BUY, RESIDE, ASSIST, PASS, END_TURN, HIRE, END_ROUND = range(7)
PLACE, STAFF, AIM, SELL, USE, PICK, INSPIRE, DECLINE = range(7, 15)
HONOUR, BATHE, LIFT, SHIFT, DEMOLISH = range(15, 20)
WITH_DENARII, WITH_GLORY = range(2)

# Tasks. Those from RUNNING on need no move.
CHOOSING, ENDING_TURN, HIRING, ENDING_ROUND, PLACING, STAFFING, AIMING, USING, PICKING = range(9)
HONOURING, BATHING, LIFTING, SHIFTING, DEMOLISHING = range(9, 14)
RUNNING, PAYING_OUT, CALLING_HIRER = range(14, 17)

ACTIONS = ("Build a facility", "Build a residence", "Place an assistant", "Hire an assistant")

STARTING_PAIRS, LOCATIONS, ROUND_TILES, TEMPLES = range(4)
LAST_ROUND_PLAYED = 1

SCORE_SOURCES = ("culture", "glory", "temples", "leftovers", "order")
FROM_CULTURE, FROM_GLORY, FROM_TEMPLES, FROM_LEFTOVERS, FROM_ORDER = range(len(SCORE_SOURCES))

COUNTERS = (
    *("facilities", "temples", "lines", "line_tiles", "assistants"),
    *("culture_tiles", "glory_tiles", "first_passes", "pass_income", "fees"),
)
FACILITIES_BUILT, TEMPLES_BUILT, LINES_RUN, LINE_TILES, ASSISTANTS_HIRED = range(5)
CULTURE_TILES_WON, GLORY_TILES_WON, FIRST_PASSES, PASS_INCOME, FEES_PAID = range(5, len(COUNTERS))
