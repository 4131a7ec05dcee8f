"""Minerva: lay tiles to grow a Roman city, and build residences that set whole lines of them to work."""

from simlab import kit
from simlab.games.minerva.activation import Activation
from simlab.games.minerva.culture import Culture
from simlab.games.minerva.hints import Hints
from simlab.games.minerva.invariants import Invariants
from simlab.games.minerva.market import Market
from simlab.games.minerva.money import Money
from simlab.games.minerva.rounds import Rounds
from simlab.games.minerva.scoring import SOURCES, Scoring
from simlab.games.minerva.specials import Specials
from simlab.games.minerva.turn import Turn
from simlab.games.minerva.words import ACTIONS, VOCABULARIES


class Minerva(Rounds, Market, Turn, Money, Activation, Culture, Specials, Scoring, Hints, Invariants):
    pass


GAME = kit.declare(
    Minerva,
    name="minerva",
    title="Minerva",
    credit="Hisashi Hayashi (OKAZU Brand, 2015; Pandasaurus Games, 2017)",
    players=range(1, 5),
    by_hand=True,
    more_cards={"action": ACTIONS},
    chance=(
        kit.Source("starting pairs", "setup"),
        *(kit.Source(each, "decks") for each in ("locations", "round tiles", "temples")),
    ),
    score_sources=SOURCES,
    endings=("last round",),
    solo_bot="the title",
    default_level="Legatus",
    solo_dial="points",
    readings={"tiles.trading_post.when": ("built", "activated")},
    added={"rulings.aqueduct_may_strand_residences": False},
    vocabularies=VOCABULARIES,
    bots={"effort": 11, "rivals_sway": False, "paired": False},
)
