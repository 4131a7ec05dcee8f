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

# Moves, with their numbers.
(
    DONE,
    PLACE_PATRICIAN,  # cell
    BEGIN,  # action
    FORFEIT,  # action
    USE_FOLLOWER,  # slot in the row
    CLAIM,  # goal
    END_TURN,
    PLACE_EMPEROR,  # cell
    PLACE_LEGIONNAIRE,  # cell
    SELL_CARD,  # card
    BUY,  # good
    PICK_GOOD,  # good
    DRINK,
    TAKE_TILE,  # offer, slot
    LAY_TILE,  # cell
    CLAIM_LEAD,
    PETITION_FOR,  # action, Influence paid
    TAKE_CARD,  # slot
    DRAW_CARD,
    PLAY_CARD,  # card, slot in the row
    DISCARD,  # card
    COMPLETE,  # slot
    MOVE_SHIP,  # ship, route
    PICK_ZONE,  # zone
    PLACE_BUILDING,  # orientation, anchor
    ADVANCE,  # track
    TAKE_TOKEN,
    TAKE_INFLUENCE,
    HIRE,
    POST,  # cell
    USE_TILE,
    PICK_STRIP,  # strip
    DRAFT_CARD,  # card
    RETURN_CARD,  # card
    SHOW_STRIPS,
    DEAL,
    REVEAL,
    MUSTER,
    REFILL,
    CLEAN_UP,
) = range(40)
