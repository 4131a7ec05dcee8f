"""Ave Roma: place shared, numbered workers for goods, cards and influence, then draft them back."""

from simlab import kit
from simlab.games.ave_roma.action import Acting
from simlab.games.ave_roma.cards import Cards
from simlab.games.ave_roma.extras import Extras
from simlab.games.ave_roma.fees import Fees
from simlab.games.ave_roma.goods import Goods
from simlab.games.ave_roma.hints import Hints
from simlab.games.ave_roma.influence import Influence
from simlab.games.ave_roma.invariants import Invariants
from simlab.games.ave_roma.mercator import Mercator
from simlab.games.ave_roma.opening import Opening
from simlab.games.ave_roma.patrons import Patronage
from simlab.games.ave_roma.propraetor import Propraetor
from simlab.games.ave_roma.roma import Roma
from simlab.games.ave_roma.rounds import Rounds
from simlab.games.ave_roma.schema import SEATS
from simlab.games.ave_roma.scoring import SCORE_SOURCES, Scoring
from simlab.games.ave_roma.table import ENDINGS
from simlab.games.ave_roma.training import Training
from simlab.games.ave_roma.turn import Turn
from simlab.games.ave_roma.words import ACTIONS, BY_COLUMN


class Locations(Cards, Fees, Mercator, Propraetor, Roma, Training, Extras):
    pass


class AveRoma(Opening, Rounds, Turn, Acting, Locations, Goods, Patronage, Influence, Scoring, Hints, Invariants):
    pass


GAME = kit.declare(
    AveRoma,
    name="ave-roma",
    title="Ave Roma",
    credit="Attila Szőgyi (A-games, 2016)",
    players=range(2, SEATS + 1),
    default_players=4,
    most_rounds=lambda game: game.settings.round_cap,
    by_hand=True,
    more_cards={"location": ACTIONS},
    chance=tuple(kit.Source(f"{deck} deck", "decks") for deck in ("building", "war", "patron", "area")),
    endings=ENDINGS,
    score_sources=SCORE_SOURCES,
    characters=lambda config: [board.name for board in config.tables["boards"]],
    vocabularies=BY_COLUMN,
    readings={"scoring.lead_few": (2, 3), "scoring.lead_many": (2, 3)},
    needs={
        f"rulings.{name}": "advanced=true"
        for name in ("card_steps_are_free", "top_card_needs_a_card", "played_cards_can_be_spent")
    },
    added={"rulings.played_cards_can_be_spent": True, "rulings.mercator_needs_a_trade": False},
    bots={"rivals_sway": False, "effort": 5, "paired": False},
)
