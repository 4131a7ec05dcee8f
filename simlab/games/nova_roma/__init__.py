"""Nova Roma: send Patricians to the Forum to build, sail, race and recruit for Constantine's new capital."""

from simlab import kit
from simlab.games.nova_roma.actions import Actions
from simlab.games.nova_roma.city import City
from simlab.games.nova_roma.contracts import Contracts
from simlab.games.nova_roma.estate import Estates
from simlab.games.nova_roma.followers import Followers
from simlab.games.nova_roma.hints import Hints
from simlab.games.nova_roma.hippodrome import Hippodrome
from simlab.games.nova_roma.invariants import Invariants
from simlab.games.nova_roma.mosaic import Mosaic
from simlab.games.nova_roma.opening import LAYOUT, Opening
from simlab.games.nova_roma.rewards import Rewards
from simlab.games.nova_roma.rounds import Rounds
from simlab.games.nova_roma.scoring import SOURCES, Scoring
from simlab.games.nova_roma.sea import Sea
from simlab.games.nova_roma.solo import Solo
from simlab.games.nova_roma.words import ACTIONS, VOCABULARIES

DECKS = ("Shipping Contracts", "Building Contracts", "Followers", "Estate tiles", "Emperor tiles", "Chariots")


class Turn(Actions, Followers, Contracts, Estates, Sea, City, Hippodrome, Mosaic, Rewards):
    pass


class NovaRoma(Opening, Rounds, Turn, Solo, Scoring, Hints, Invariants):
    pass


GAME = kit.declare(
    NovaRoma,
    name="nova-roma",
    title="Nova Roma",
    credit="Stanislav Kordonskiy (Half-a-Kingdom Games)",
    players=range(1, 5),
    by_hand=True,
    more_cards={"action": ACTIONS},
    chance=(
        *(kit.Source(each, "decks") for each in DECKS),
        *(kit.Source(each, "setup") for each in (LAYOUT, "Mosaic strips")),
    ),
    score_sources=SOURCES,
    endings=("last round",),
    solo_bot="the bot",
    bot_cards="emperor",
    default_level="normal",
    solo_dial="head_start",
    maps=("city",),
    readings={"rulings.solo_bot_contracts": (4, 5), "rulings.solo_ship_moves": (4, 5)},
    needs={"rulings.mosaic_draft_snake": "draft.mosaic=true"},
    vocabularies=VOCABULARIES,
    stack=3200,
    bots={
        "effort": 9,
        "rivals_sway": False,
        "guess_sways": False,
        "needs_guess": False,
        "mixed": False,
        "paired": False,
    },
)
