"""Counts of games and points of win rate, as users write them."""

import re
from decimal import Decimal

from simlab.errors import BadInput

MAX_GAMES = 10**12 - 1
USUAL_GAMES = "10,000"
DEFAULT_TOLERANCE = 2.0


def count_of(text: str) -> int:
    cleaned = text.strip().lower().replace("_", "")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", cleaned):
        cleaned = cleaned.replace(",", "")
    parts = re.fullmatch(r"(\d+(?:\.\d{1,15})?(?:e\+?\d{1,5})?)([km]?)", cleaned)
    count = Decimal(parts[1]) * {"": 1, "k": 1000, "m": 1_000_000}[parts[2]] if parts else Decimal(0)
    if count > MAX_GAMES:
        raise BadInput(f"--games {text[:40]} is over the limit of {MAX_GAMES:,} games. Ask for fewer.")
    if count < 1 or count != int(count):
        raise BadInput(f"--games {text} is not a whole number of games from 1 up. Write it like 5000, 50k, 1e6 or 1M.")
    return int(count)


def share_of(tolerance: float) -> float:
    if not 0 <= tolerance <= 100:
        raise BadInput(f"--tolerance is in points of win rate, from 0 to 100, not {tolerance}.")
    return tolerance / 100


def precision_of(points: float | None, games_given: bool) -> float | None:
    if points is not None and games_given:
        raise BadInput("--precision decides how many games to play. Give it or --games, not both.")
    if points is not None and not 0.01 <= points <= 50:
        raise BadInput(f"--precision is in points of win rate, from 0.01 to 50, not {points}.")
    return None if points is None else points / 100
