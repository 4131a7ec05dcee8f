"""Roma's words, and the numbers that stand for them in the records."""

KINDS = ("character", "building")
CHARACTER, BUILDING = range(len(KINDS))

# The powers that take a die come first.
POWERS = (
    *("architectus", "senator", "consiliarius", "machina", "aesculapinum", "centurio", "consul", "essedum"),
    *("forum", "gladiator", "haruspex", "legat", "legionarius", "mercator", "mercatus", "nero"),
    *("onager", "praetorianus", "scaenicus", "sicarius", "tribunus_plebis", "velites"),
    *("basilica", "templum", "turris", "blank"),
)
ARCHITECTUS, SENATOR, CONSILIARIUS, MACHINA, AESCULAPINUM, CENTURIO, CONSUL, ESSEDUM = range(8)
FORUM, GLADIATOR, HARUSPEX, LEGAT, LEGIONARIUS, MERCATOR, MERCATUS, NERO = range(8, 16)
ONAGER, PRAETORIANUS, SCAENICUS, SICARIUS, TRIBUNUS_PLEBIS, VELITES = range(16, 22)
BASILICA, TEMPLUM, TURRIS, BLANK = range(22, len(POWERS))
FIRST_PASSIVE = BASILICA

# Phases: what the seat to move is in the middle of.
PASSING, OPENING, UPKEEP, ROLLING, TRIPLE, ACTING = range(6)
DRAWING, KEEPING, SEARCHING_DECK, SEARCHING_DISCARD, LAYING_FREE, RELAYING, FIGHTING, BOOSTING = range(6, 14)

# Kinds of move.
PASS, PLACE, PAY_UPKEEP, ROLL, KEEP_DICE, LAY, TAKE_MONEY, TAKE_CARDS = range(8)
ACTIVATE, DRAW, KEEP, BOOST, DONE, FIGHT, END_TURN = range(8, 15)

# An activation's choice is a target disc, a number of points to buy, or two numbers of pips: `first + second * PAIR`.
# Those are a Forum's die and a Templum's (0 for none), or a Consul's die before and after.
PAIR = 16

DEAL, DECK, ACTION_DICE, BATTLE_DIE = 0, 1, 2, 4
"""Chance sources. Each seat has its own action dice."""

ENDINGS = ("no points left", "stockpile empty")
NO_POINTS_LEFT, STOCKPILE_EMPTY = 1, 2

SCORE_SOURCES = (
    *("start", "empty_discs", "forum", "basilica", "templum"),
    *("legat", "mercatus", "tribunus_plebis", "mercator", "lost_to_rival"),
)
FROM_START, FROM_EMPTY_DISCS, FROM_FORUM, FROM_BASILICA, FROM_TEMPLUM = range(5)
FROM_LEGAT, FROM_MERCATUS, FROM_TRIBUNUS, FROM_MERCATOR, LOST_TO_RIVAL = range(5, len(SCORE_SOURCES))

COUNTERS = ("turns", "money_taken", "cards_laid", "activations", "battles", "battles_won", "cards_lost")
TURNS, MONEY_TAKEN, CARDS_LAID, ACTIVATIONS, BATTLES, BATTLES_WON, CARDS_LOST = range(len(COUNTERS))

USES = (
    *("money", "cards", "activation", "Forum points", "Templum points", "added to a battle", "unused"),
    *("re-rolled", "battle won", "battle lost"),
)
FOR_MONEY, FOR_CARDS, FOR_ACTIVATION, FOR_FORUM, FOR_TEMPLUM, FOR_BOOST, UNUSED = range(1, 8)
REROLLED, WON, LOST = range(8, 1 + len(USES))
