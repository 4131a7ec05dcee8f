"""The game's words, and how effects, costs and Mosaic goals are written in them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, get_args

from simlab import kit

Good = Literal["wheat", "stone", "wood", "wine", "horse"]
Stock = Literal[Good, "coin", "artisan", "influence"]
Tally = Literal["shipping contract", "building contract", "follower", "estate tile", "animal tile", "race step"]
Action = Literal["sail", "build", "trade", "upgrade", "petition", "recruit", "race", "produce"]
Trigger = Literal[Action, "animal", "end"]
Colour = Literal["green", "yellow", "orange"]
Zone = Literal["A", "B", "C"]
GOODS, STOCK, ACTIONS, COLOURS, ZONES = map(get_args, (Good, Stock, Action, Colour, Zone))
HOLDINGS = (*STOCK, *get_args(Tally))
CONTRACT_ACTIONS, MAX_POWER = ("sail", "build"), 3
COLUMNS = ("left", "middle", "right")
PLACES = tuple(f"{colour} {column}" for colour in COLOURS for column in COLUMNS)
"""The goals of a Mosaic."""

_GAINS = {word: word for word in (*STOCK, "any good", "card")} | {"sail": "sails", "race step": "steps"}
_GAINS |= {word: word for word in ("block", "free follower")}
_FOR_AN_ACTION = ("power", "paid placement", "artisan waiver")
PRICE = kit.Effects(STOCK)
BILL = kit.Effects([word for word in STOCK if word != "influence"])
REWARD = kit.Effects(_GAINS, HOLDINGS)
FOLLOWER = kit.Effects(_GAINS | {word: word for word in (*_FOR_AN_ACTION, "vp")}, HOLDINGS, get_args(Trigger))
_OF_GOALS = (
    "A goal is no effect. It reads 'N MEASURE', 'N MEASURE + MEASURE', 'N MEASURE pay N' or 'N tracks at SPACE'."
)
VOCABULARIES = {
    "followers.effect": FOLLOWER.vocabulary,
    "shipping.cost, buildings.cost": BILL.vocabulary,
    "tiles.cost, start.stock": PRICE.vocabulary,
    "tiles.effect, harbors.reward, tokens.reward, mosaic.reward": REWARD.vocabulary,
    "strips.left, middle, right": kit.Effects((), HOLDINGS, note=_OF_GOALS).vocabulary,
}
MOST_IN_A_COST, MOST_FORESEEN, NEVER_MET = 20, 5, "99 followers"
_GOAL = re.compile(
    r"(?P<count>\d{1,2}) (?:tracks? at (?P<space>\d{1,2})"
    r"|(?P<measure>[a-z ]+?)(?: ?\+ ?(?P<second>[a-z ]+)|,? pay (?P<price>\d{1,2}))?)"
)


class Goal(kit.Record):
    """With no measure, it counts the tracks on which a marker has reached `space`."""

    needed = space = price = kit.small()
    measure = kit.one_of(*HOLDINGS, or_none=True)
    second = kit.one_of(*HOLDINGS, or_none=True)


class Help(kit.Record):
    """What a Follower does for one action, or a tile for its Artisan. The amounts are those that are sure."""

    gives = waives = places = False
    power = any_goods = kit.small()
    stock = kit.goods(STOCK)


def help_from(clauses: Sequence[Any]) -> dict[str, Any]:
    rewards, sure = {each.reward for each in clauses}, Counter[str]()
    for each in (each for each in clauses if each.test == "always"):
        sure[each.reward] = min(sure[each.reward] + each.pays(0), MOST_FORESEEN)
    return {
        "gives": bool(rewards - set(_FOR_AN_ACTION)),
        "waives": "artisan waiver" in rewards,
        "places": "paid placement" in rewards,
        "power": sure["power"],
        "any_goods": sure["any good"],
        "stock": {word: sure[word] for word in STOCK},
    }


def parse_price(text: str, words: kit.Effects = PRICE) -> Counter[str]:
    amounts = Counter(each["reward"] for each in words.parse(text) for _ in range(each["amount"]))
    if max(amounts.values(), default=0) > MOST_IN_A_COST:
        raise ValueError(f"Name {MOST_IN_A_COST} of one thing at most.")
    return amounts


def parse_bill(text: str) -> Counter[str]:
    return parse_price(text, BILL)


def parse_stock(text: str) -> Counter[str]:
    """Like a price, but it may name all eight kinds, where an effect has four clauses."""
    return sum(map(parse_price, text.split(",")), Counter())


def check_follower(text: str) -> None:
    """A Follower's rewards must make sense when they are triggered."""
    for clause in FOLLOWER.parse(text):
        reward, triggers = clause["reward"], set(clause["triggers"])
        if (reward == "vp" or "end" in triggers) and (reward, triggers) != ("vp", {"end"}):
            raise ValueError("'on end' and 'vp' only go with each other.")
        if reward in _FOR_AN_ACTION and (triggers - set(ACTIONS) or clause["test"] != "always"):
            raise ValueError("Power, a paid placement and a waiver need an action as trigger, and no 'per' or 'if'.")
        if reward == "artisan waiver" and triggers - set(CONTRACT_ACTIONS):
            raise ValueError("Only 'on build' and 'on sail' have a cost to waive.")


def parse_goal(text: str) -> dict[str, Any]:
    text = NEVER_MET if text.casefold().startswith(kit.UNMODELLED) else text
    parts = _GOAL.fullmatch(" ".join(text.casefold().split())[:200])
    if not parts or int(parts["count"]) == 0:
        raise ValueError(
            "A goal reads like '2 followers', '5 followers + estate tiles', '2 tracks at 3' or '4 influence pay 2'."
        )
    needed, space, price = (int(parts[name] or 0) for name in ("count", "space", "price"))
    measure, second = _measure(parts["measure"]), _measure(parts["second"])
    if second and (needed < 2 or measure == second):
        raise ValueError("A combination needs two different things and a count of 2 or more.")
    if price and (price > needed or measure not in STOCK):
        raise ValueError("A goal can only ask you to pay Goods, Coins, Artisans or Influence that it counts.")
    return {"needed": needed, "measure": measure, "second": second, "space": space, "price": price}


def _measure(phrase: str | None) -> str | None:
    if phrase and phrase.removesuffix("s") not in HOLDINGS:
        raise ValueError(f"Unknown measure {phrase!r}. {kit.suggest(phrase, HOLDINGS)}")
    return phrase and phrase.removesuffix("s")
