"""The game's words, and the numbers that stand for them."""

RESOURCE_NAMES = ("wood", "stone", "livestock", "wheat", "ore", "wine")
GOODS = (*RESOURCE_NAMES, "surplus", "denarii")
RESOURCES = len(RESOURCE_NAMES)
COLOURS = ("black", "green", "red", "any")
"""Each of the first three is two neighbours in RESOURCE_NAMES."""
SYMBOLS = ("amphora", "sword", "lion")

# What a cost may ask for or an effect may give, after the six resources.
SURPLUS, DENARII, BLACK, GREEN, RED, ANY, POINTS, INFLUENCE = range(RESOURCES, 14)
# What only a patron's modifier gives.
AREA_RESOURCE, NO_FEE, PAID_INFLUENCE, EXTRA_TRAINING, BROWN_CUBE, FREE_STEP = range(14, 20)
RESOURCE_DISCOUNT, SURPLUS_DISCOUNT, DENARII_DISCOUNT, SURPLUS_AS_RESOURCES, RESOURCES_AS_SURPLUS = range(20, 25)
FREE_RESOURCES, FREE_SURPLUS, FREE_DENARII = range(25, 28)
PERKS = 28
# What only a patron's end bonus gives.
POLITICAL_LEVEL, REPEATED_BONUS, LEAD_POINTS = range(PERKS, 31)

# What an end bonus may count, after the goods.
PER_RESOURCE, PER_LEVEL, PER_ACTIVE, PER_AREA_LED, PER_BEST_LEVEL, PER_AREA_MARKED = range(len(GOODS), 14)
PER_POINT_CARD, PER_INFLUENCE_CARD, PER_SYMBOL_SET, PER_SYMBOL = range(14, 18)
PER_CARD = PER_SYMBOL + len(SYMBOLS)

DECKS = ("building", "war", "patron", "area")
TABLES = ("buildings", "wars", "patrons", "areas")
BUILDING, WAR, PATRON, AREA = range(len(DECKS))

LOCATIONS = ("aedificator", "legatus", "senatus", "aedilis", "mercator", "propraetor", "quaestor", "roma", "training")
AEDIFICATOR, LEGATUS, SENATUS, AEDILIS, MERCATOR, PROPRAETOR, QUAESTOR, ROMA, TRAINING = range(len(LOCATIONS))
ROWS = 3
"""The first locations sell the cards of the first decks."""
BOARD_LOCATIONS = TRAINING

SCORE_SOURCES = ("buildings", "wars", "passing", "modifiers", "patrons", "politics", "areas", "money", "goods")
FROM_BUILDINGS, FROM_WARS, FROM_PASSING, FROM_MODIFIERS, FROM_PATRONS, FROM_POLITICS = range(6)
FROM_AREAS, FROM_MONEY, FROM_GOODS = range(6, 9)
ENDINGS = ("area deck", "building deck", "war deck", "patron deck")
AREAS_RAN_OUT, ROW_RAN_OUT = 1, 2
COUNTERS = (*LOCATIONS, "area_cards", "political_level", "cards_spent")
AREA_CARDS_TAKEN, LEVELS_CLIMBED, CARDS_SPENT = range(len(LOCATIONS), len(COUNTERS))

# Questions that wait in `state.pending`, a bit each. The lowest is asked first.
OVERFLOWING, PAYING, SEATING, ACTIVATING, CHOOSING_RESOURCE, REPEATING, CHOOSING_AREA = (1 << bit for bit in range(7))
REVEALING, SPENDING, CHOOSING_HALF, CHOOSING_THIRD, PLEDGING, TRADING = (1 << bit for bit in range(7, 13))
CHOOSING_TRAINEE, ACTING, PLACING, SHADOWING, RECRUITING, DRAFTING = (1 << bit for bit in range(13, 19))
REFILLING, LOWERING, TALLYING = (1 << bit for bit in range(19, 22))

PLAYING, LAST_ACTIONS, SCORING = range(3)

# Kinds of move.
PLACE, PASS, GO_TRAINING, BONUS_FIRST, TRAIN, SHADOW = range(6)
OVERFLOW, PAY, CHOOSE, SEAT, ACTIVATE, GAIN_INFLUENCE = range(6, 12)
HALF, PICK, PLEDGE, ADVANCE, SELL, BUY, STOP_TRADING = range(12, 19)
MAIN, STEP, RAISE_CUBE, BUY_INFLUENCE, FINISH, SPEND, CASH_IN = range(19, 26)
REVEAL, REFILL, DRAFT, RECRUIT, LOWER, REPEAT, TALLY = range(26, 33)

TRAINED = 8
"""A move names a worker by the value that it acts as, plus this for each training slot up to its own."""
BY_DISCOUNT = DENARII
"""In a PAY move, the unit is not paid at all."""

# A bill, or a purse, is one number: four bits for each thing up to ANY, then denarii, then the terms of payment.
UNIT_BITS, UNIT = 4, 15
DENARII_SHIFT, MOST_DENARII = 48, 255
WAIVED_SHIFT = 56
SURPLUS_PAYS, RESOURCES_PAY = 1 << 60, 1 << 61
UNITS = (1 << DENARII_SHIFT) - 1
SURPLUS_UNITS = UNIT << SURPLUS * UNIT_BITS
RESOURCE_UNITS = UNITS & ~SURPLUS_UNITS
OPEN_UNITS = UNITS & -(1 << BLACK * UNIT_BITS)
"""Those that leave a choice of resource."""
