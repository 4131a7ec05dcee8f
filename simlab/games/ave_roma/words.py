"""The game's words, and those of its costs and effects."""

from collections import Counter
from typing import Annotated, Any, Literal, get_args

from simlab import kit

Resource = Literal["wood", "stone", "livestock", "wheat", "ore", "wine"]
Stored = Literal[Resource, "surplus"]
Good = Literal[Stored, "denarii"]
Colour = Literal["black", "green", "red", "any"]
Unit = Literal[Stored, Colour]
"""One thing that a cost asks for, other than money."""
Gain = Literal[Good, Colour, "vp", "influence"]
Symbol = Literal["amphora", "sword", "lion"]
Location = Literal["aedificator", "legatus", "senatus", "aedilis", "mercator", "propraetor", "quaestor", "roma"]

RESOURCES, STORED, GOODS, COLOURS, GAINS = map(get_args, (Resource, Stored, Good, Colour, Gain))
SYMBOLS, LOCATIONS = get_args(Symbol), get_args(Location)
AT_ROWS, AT_AREAS, OFF_THE_ROWS = LOCATIONS[:3], LOCATIONS[3:6], LOCATIONS[3:]
ACTIONS = (*LOCATIONS, "training")
RESOURCES_OF = {"black": ("wood", "stone"), "green": ("livestock", "wheat"), "red": ("ore", "wine")}

PERKS = {
    "area resource": LOCATIONS,
    "no fee": AT_AREAS,
    "paid influence": LOCATIONS,
    "training": (*AT_ROWS, "quaestor", "roma"),
    "brown cube": LOCATIONS,
    "step": LOCATIONS,
    **dict.fromkeys(("resource off", "surplus off", "denarii off"), AT_ROWS),
    **dict.fromkeys(("surplus as resources", "resources as surplus"), AT_ROWS),
    **dict.fromkeys(("no resource tolls", "no surplus tolls", "no denarii tolls"), ("roma",)),
}
"""What only a patron's modifier gives, and where it can."""
MEASURES = (
    *("resource", "political level", "active patron", "area led", "best area level", "marked area", "point card"),
    *("influence card", "symbol set", *SYMBOLS, "building card", "war card", "patron card", "area card"),
)

_GOODS = {good: good for good in GOODS} | {"denarius": "denarii"}
_COSTS = _GOODS | {f"{colour} resource": colour for colour in COLOURS}
_GAINS = _COSTS | {"vp": "vp", "influence": "influence"}
COST, PRICE, REWARD = kit.Effects(_COSTS), kit.Effects(_GOODS), kit.Effects(_GAINS)
MODIFIER = kit.Effects(_GAINS | {perk: perk for perk in PERKS}, triggers=LOCATIONS)
END_BONUS = kit.Effects(
    ("vp", "lead vp", "influence", "political level", "repeat"), _GOODS | {each: each for each in MEASURES}
)
BY_COLUMN = {
    "buildings.cost, wars.cost, patrons.cost, colosseum.toll": COST.vocabulary,
    "buildings.pair_reward, war_sets.reward": REWARD.vocabulary,
    "patrons.modifier": MODIFIER.vocabulary,
    "patrons.influence_price": PRICE.vocabulary,
    "patrons.end_bonus": END_BONUS.vocabulary,
}


def amounts_in(text: str, among: tuple[str, ...] = GAINS) -> Counter[str]:
    """How much a cost or a reward names of each of these."""
    found = Counter[str]()
    for clause in (each for each in REWARD.parse(text) if each["reward"] in among):
        found[clause["reward"]] += min(clause["amount"], clause["most"])
    return found


def _asking_for(words: kit.Effects, most: int, most_denarii: int) -> Any:
    def check(text: str) -> None:
        words.parse(text)
        if any(amount > (most_denarii if good == "denarii" else most) for good, amount in amounts_in(text).items()):
            raise ValueError(f"This may ask for {most_denarii} denarii and {most} of anything else at most.")

    return Annotated[str, kit.checked_by(check)]


def check_modifier(text: str) -> None:
    for clause in MODIFIER.parse(text):
        if not set(clause["triggers"]) <= set(places := PERKS.get(clause["reward"], LOCATIONS)):
            raise ValueError(f"'{clause['reward']}' works only on {', '.join(places)}.")


def _check_end_bonus(text: str) -> None:
    if any(each["test"] != "always" and each["reward"] not in ("vp", "lead vp") for each in END_BONUS.parse(text)):
        raise ValueError("Only points can depend on 'per' or 'if'.")


CostText: Any = _asking_for(COST, 15, 99)
PriceText: Any = _asking_for(PRICE, 15, 99)
TollText: Any = _asking_for(COST, 3, 20)
RewardText: Any = Annotated[str, kit.checked_by(REWARD.parse), kit.ReadAs(kit.goods(GAINS), amounts_in)]
Modifier: Any = Annotated[MODIFIER.column, kit.checked_by(check_modifier)]
EndBonus: Any = Annotated[END_BONUS.column, kit.checked_by(_check_end_bonus)]
