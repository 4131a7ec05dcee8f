"""The words of the game's effects, costs and Mosaic goals."""

import re
from typing import NamedTuple

from simlab.games.nova_roma import names as n
from simlab.kit import ALWAYS, NONE, UNMODELLED, Clause, Vocabulary, amounts_of, suggest

_STOCK = {name: kind for kind, name in enumerate(n.STOCK)}
_MEASURES = {name: kind for kind, name in enumerate(n.HOLDINGS)}
_GAINS = {
    **_STOCK,
    "any good": n.ANY_GOOD,
    "card": n.CARD,
    "sail": n.SAILS,
    "race step": n.STEPS,
    "block": n.BLOCK,
    "free follower": n.FREE_PLAY,
}
_FOR_AN_ACTION = {"power": n.POWER, "paid placement": n.PLACEMENT, "artisan waiver": n.WAIVER}

PRICE = Vocabulary(_STOCK)
BILL = Vocabulary({name: kind for name, kind in _STOCK.items() if kind != n.INFLUENCE})
REWARD = Vocabulary(_GAINS, _MEASURES)
FOLLOWER = Vocabulary(
    _GAINS | _FOR_AN_ACTION | {"vp": n.POINTS}, _MEASURES, {name: 1 << bit for bit, name in enumerate(n.TRIGGERS)}
)
GOAL = Vocabulary(
    {},
    _MEASURES,
    note="A goal is no effect. It reads 'N MEASURE', 'N MEASURE + MEASURE', 'N MEASURE pay N' or 'N tracks at SPACE'.",
)
BY_COLUMN = {
    "followers.effect": FOLLOWER,
    "shipping.cost, buildings.cost": BILL,
    "tiles.cost, start.stock": PRICE,
    "tiles.effect, harbors.reward, tokens.reward, mosaic.reward": REWARD,
    "strips.left, middle, right": GOAL,
}
MOST_IN_A_COST = 20
_NEVER_MET = "99 followers"

_GOAL = re.compile(
    r"(?P<count>\d{1,2}) (?:tracks? at (?P<space>\d{1,2})"
    r"|(?P<measure>[a-z ]+?)(?: ?\+ ?(?P<second>[a-z ]+)|,? pay (?P<price>\d{1,2}))?)"
)


class Goal(NamedTuple):
    needed: int
    measure: int
    second: int
    space: int
    price: int


def parse_price(text: str, words: Vocabulary = PRICE) -> list[int]:
    """How much of each kind of stock."""
    amounts = amounts_of(words.parse(text), n.STOCK_KINDS)
    if max(amounts) > MOST_IN_A_COST:
        raise ValueError(f"Name {MOST_IN_A_COST} of one thing at most.")
    return amounts


def parse_bill(text: str) -> list[int]:
    return parse_price(text, BILL)


def parse_stock(text: str) -> list[int]:
    """Like a price, but it may name all eight kinds, where an effect has four clauses."""
    return [sum(amounts) for amounts in zip(*map(parse_price, text.split(",")), strict=True)]


def parse_follower(text: str) -> list[Clause]:
    """A Follower's effect, whose rewards must make sense when they are triggered."""
    clauses = FOLLOWER.parse(text)
    for clause in clauses:
        at_end = clause.triggers >> n.ON_END & 1
        if (clause.reward == n.POINTS) != at_end or (at_end and clause.triggers != 1 << n.ON_END):
            raise ValueError("'on end' and 'vp' only go with each other.")
        if clause.reward in _FOR_AN_ACTION.values() and (clause.triggers >> n.ACTION_KINDS or clause.test != ALWAYS):
            raise ValueError("Power, a paid placement and a waiver need an action as trigger, and no 'per' or 'if'.")
        if clause.reward == n.WAIVER and clause.triggers >> n.BUILD + 1:
            raise ValueError("Only 'on build' and 'on sail' have a cost to waive.")
    return clauses


def parse_goal(text: str) -> Goal:
    if text.casefold().startswith(UNMODELLED):
        text = _NEVER_MET
    parts = _GOAL.fullmatch(" ".join(text.casefold().split())[:200])
    if not parts or int(parts["count"]) == 0:
        raise ValueError(
            "A goal reads like '2 followers', '5 followers + estate tiles', '2 tracks at 3' or '4 influence pay 2'."
        )
    count, price = int(parts["count"]), int(parts["price"] or 0)
    if parts["space"]:
        return Goal(count, n.TRACKS_REACHED, NONE, int(parts["space"]), 0)
    measure, second = _measure(parts["measure"]), _measure(parts["second"]) if parts["second"] else NONE
    if second != NONE and (count < 2 or measure == second):
        raise ValueError("A combination needs two different things and a count of 2 or more.")
    if price and (price > count or measure >= n.STOCK_KINDS):
        raise ValueError("A goal can only ask you to pay Goods, Coins, Artisans or Influence that it counts.")
    return Goal(count, measure, second, 0, price)


def _measure(phrase: str) -> int:
    if phrase.removesuffix("s") not in _MEASURES:
        raise ValueError(f"Unknown measure {phrase!r}. {suggest(phrase, _MEASURES)}")
    return _MEASURES[phrase.removesuffix("s")]
