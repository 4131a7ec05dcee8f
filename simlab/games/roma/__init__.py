"""Roma: lay cards beside the dice discs, and roll to activate them, until one side or the stockpile has no points."""

from simlab import kit
from simlab.games.roma.hints import Hints
from simlab.games.roma.invariants import Invariants
from simlab.games.roma.odds import dice
from simlab.games.roma.opening import Opening
from simlab.games.roma.scoring import Scoring
from simlab.games.roma.turn import Turn


class Roma(Opening, Turn, Scoring, Hints, Invariants):
    pass


GAME = kit.declare(
    Roma,
    name="roma",
    title="Roma",
    credit="Stefan Feld (Queen Games, 2005)",
    players=range(2, 3),
    most_rounds=lambda game: game.settings.round_cap,
    by_hand=True,
    chance=(
        kit.Source("opening deal", "setup"),
        kit.Source("deck", "decks"),
        kit.Source("seat 1's dice", "dice"),
        kit.Source("seat 2's dice", "dice"),
        kit.Source("battle die", "dice"),
    ),
    endings=("no points left", "stockpile empty"),
    dice=dice,
    bots={
        "lead_weight": 0.15,
        "effort": 28,
        "mixed": False,
        "guess_sways": False,
        "needs_guess": False,
        "paired": False,
    },
)
