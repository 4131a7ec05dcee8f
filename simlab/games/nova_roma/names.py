"""The game's words, and the numbers that stand for them."""

GOODS = ("wheat", "stone", "wood", "wine", "horse")
STOCK = (*GOODS, "coin", "artisan", "influence")
TALLIES = ("shipping contract", "building contract", "follower", "estate tile", "animal tile", "race step")
HOLDINGS = (*STOCK, *TALLIES)
"""What `house.has` counts. Artisans there are the available ones."""
WHEAT, STONE, WOOD, WINE, HORSE, COIN, ARTISAN, INFLUENCE = range(len(STOCK))
SHIPPED, BUILT, FOLLOWERS, TILES, ANIMAL_TILES, RACE_STEPS = range(len(STOCK), len(HOLDINGS))
TRACKS_REACHED = len(HOLDINGS)
"""A measure for goals alone: the tracks on which a marker has reached a given space."""
GOOD_KINDS, STOCK_KINDS = len(GOODS), len(STOCK)

# Rewards, after those that are stock. The first six need choices, and the last four are for Followers alone.
ANY_GOOD, CARD, SAILS, STEPS, BLOCK, FREE_PLAY, POINTS, POWER, PLACEMENT, WAIVER = range(STOCK_KINDS, STOCK_KINDS + 10)

ACTIONS = ("sail", "build", "trade", "upgrade", "petition", "recruit", "race", "produce")
SAIL, BUILD, TRADE, UPGRADE, PETITION, RECRUIT, RACE, PRODUCE = range(len(ACTIONS))
ACTION_KINDS = len(ACTIONS)
TRIGGERS = (*ACTIONS, "animal", "end")
ON_ANIMAL, ON_END = range(ACTION_KINDS, len(TRIGGERS))
TRIGGER_KINDS = len(TRIGGERS)

OFFERS = ("Shipping Contracts", "Building Contracts", "Followers", "Basic tiles", "Special tile")
SHIPPING_OFFER, BUILDING_OFFER, FOLLOWER_OFFER, BASIC_OFFER, SPECIAL_OFFER = range(len(OFFERS))
"""A contract offer has its action's number, and each offer but the last has its chance source's."""
OFFER_KINDS = len(OFFERS)
FOLLOWER_DECK, TILE_STACKS, EMPEROR_STACK, CHARIOT_STACK, LAYOUT, STRIP_STACKS = range(2, 8)

COLOURS = ("green", "yellow", "orange")
ZONES = "ABC"
IN_DECK, DISCARDED, SEEN, UNSEEN = range(4)
"""Where a Follower card is. One that went from the offer into a hand stays SEEN."""
TAMER_RULINGS = ("never", "no-coin", "coin")
NEVER, WITHOUT_REWARD, WITH_REWARD = range(len(TAMER_RULINGS))
LAST_ROUND = 1

SCORE_SOURCES = (
    *("sailing", "contracts", "zones", "chariots", "finishes", "animals", "mosaic"),
    *("followers", "goods", "influence", "first_player"),
)
SAILING, CONTRACTS, MAJORITIES, CHARIOTS, FINISHES, ANIMALS, MOSAIC = range(7)
RUNNING_SOURCES = MOSAIC + 1
"""These are kept up to date in `house.points`. The rest are counted when asked for."""
END_FOLLOWERS, SPARE_GOODS, SPARE_INFLUENCE, FIRST_PLAYER = range(RUNNING_SOURCES, len(SCORE_SOURCES))

COUNTERS = (
    *(f"{action}_actions" for action in ACTIONS),
    *("forfeits", "power", "achievements", "first_player_claims", "blocks", "reward_tokens"),
)
FORFEITS, POWER_USED, ACHIEVEMENTS, LEAD_CLAIMS, BLOCKS_PLACED, TOKENS_COLLECTED = range(ACTION_KINDS, len(COUNTERS))

# Tasks, with what their subject and count mean.
(
    PLACING,  # a Patrician
    ACTING,
    CLOSING,
    PREPARING,  # Followers before an action's steps; subject: the action
    FOLLOWING_UP,  # and after them
    CROWNING,  # subject: the Emperor tile
    BLOCKING,
    SELLING,  # count: 1 while half of a pair is discarded
    BUYING,
    PICKING_GOODS,  # count: how many
    DRINKING,
    CHOOSING_TILE,
    LAYING_TILE,  # subject: the tile
    PETITIONING,  # count: power
    DRAWING,  # count: cards
    PLAYING,  # subject: the price in Coins; count: cards
    DISCARDING,
    CONTRACTING,  # subject: SAIL or BUILD; count: power
    VOYAGING,  # count: sails
    ZONING,  # subject: the shape; count: power
    SITING,  # subject: the shape; count: the zone
    RACING,  # count: steps
    DRIVING,  # an Artisan as charioteer
    AT_WHEEL,
    PRODUCING,  # count: power left
    POSTING,  # a paid placement; subject: the action that it must leave possible, or NONE; count: how many
    USING_TILE,  # subject: the cell
    DRAFTING_STRIP,
    DRAFTING_CARD,  # subject: the packet
    RETURNING_CARDS,
    FORCED,  # subject: the one move
    STARTING_ACTION,  # needs no move; subject: the action
    PASSING_TURN,  # needs no move
) = range(33)

# Kinds of move.
DONE, PLACE_PATRICIAN, BEGIN, FORFEIT, USE_FOLLOWER, CLAIM, END_TURN, PLACE_EMPEROR, PLACE_LEGIONNAIRE = range(9)
SELL_CARD, BUY, PICK_GOOD, DRINK, TAKE_TILE, LAY_TILE, CLAIM_LEAD, PETITION_FOR = range(9, 17)
TAKE_CARD, DRAW_CARD, PLAY_CARD, DISCARD = range(17, 21)
COMPLETE, MOVE_SHIP, PICK_ZONE, PLACE_BUILDING, ADVANCE, TAKE_TOKEN, TAKE_INFLUENCE = range(21, 28)
HIRE, POST, USE_TILE, PICK_STRIP, DRAFT_CARD, RETURN_CARD = range(28, 34)
SHOW_STRIPS, DEAL, REVEAL, MUSTER, REFILL, CLEAN_UP = range(34, 40)
