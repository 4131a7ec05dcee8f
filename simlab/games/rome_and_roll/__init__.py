"""Rome & Roll: draft dice to rebuild the city, conquer the provinces and link them by road."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.hints import Hints
from simlab.games.rome_and_roll.invariants import Invariants
from simlab.games.rome_and_roll.limits import check_limits
from simlab.games.rome_and_roll.opening import Opening
from simlab.games.rome_and_roll.rounds import dice_report
from simlab.games.rome_and_roll.scoring import SENECAS_SOURCES, SOURCES, Scoring
from simlab.games.rome_and_roll.table import FATES
from simlab.games.rome_and_roll.vocabulary import ACTIONS, BY_COLUMN, COLOURS


class RomeAndRoll(Opening, Scoring, Hints, Invariants):
    pass


def _build(config: kit.Config, players: int, level: Any) -> Any:
    """The checks come first, as the rules cannot read tables that do not fit each other."""
    check_limits(config, players)
    return GAME.rulebook.build(config, players, level)


GAME: kit.Game = kit.declare(
    RomeAndRoll,
    name="rome-and-roll",
    title="Rome & Roll",
    credit="Dávid Turczi and Nick Shaw (PSC Games, 2020)",
    players=range(1, 5),
    most_rounds=lambda game: game.settings.round_cap,
    build=_build,
    maps=("small", "large"),
    readings={"rulings.senators_per_turn": (1, 3)},
    needs={"rulings.exchange_takes_die_goods": "solo.exchange=true"},
    added={
        "rulings.exchange_takes_die_goods": True,
        "solo.fallback_actions": ["expand", "conquer", "construct"],
        "solo.fallback_kinds": ["religious", "army", "urban", "manufacturing", "leisure"],
    },
    vocabularies=BY_COLUMN,
    by_hand=True,
    more_cards={"action": ACTIONS},
    chance=(
        *(kit.Source(f"{colour} dice", "dice") for colour in COLOURS),
        kit.Source("Seneca's die", "dice"),
        kit.Source("Blueprints and Favours", "setup"),
        kit.Source("Seneca's deck", "decks"),
        kit.Source("Seneca's other picks", "decks"),
    ),
    score_sources=SOURCES,
    endings=("nero", "seneca's deck"),
    fates=FATES,
    dice=dice_report,
    solo_bot="Seneca",
    bot_sources=SENECAS_SOURCES,
    bot_cards="seneca",
    default_level="normal",
    bots={
        "effort": 2.6,
        "rivals_sway": False,
        "guess_sways": False,
        "needs_guess": False,
        "mixed": False,
        "paired": False,
    },
)
