"""The game's words, and those of its effects."""

from collections import Counter
from typing import Any, Literal, get_args

from simlab import kit

Resource = Literal["wood", "brick", "stone", "fish", "jewellery"]
Good = Literal[Resource, "basket"]
Worker = Literal["builder", "architect", "legionary", "merchant"]
Icon = Literal[Good, Worker, "any-worker", "auxiliary"]
Colour = Literal["blue", "yellow", "red"]
Kind = Literal["army", "leisure", "manufacturing", "religious", "urban"]
God = Literal["bacchus", "juno", "jupiter", "mars", "mercury", "minerva", "saturn"]
Action = Literal["construct", "raise legions", "conquer", "expand", "tax", "trade"]
Track = Literal["coins", "buildings", "legacy", "glory", "soldiers", "senators"]
RESOURCES, GOODS, WORKERS, COLOURS, KINDS, GODS, ACTIONS, TRACKS = map(
    get_args, (Resource, Good, Worker, Colour, Kind, God, Action, Track)
)
MATERIALS, BRIBES, POINT_TRACKS = RESOURCES[:3], GOODS[3:], TRACKS[:4]
FACE_CHANGES = ("flip die", "nudge die", "turn die")
WITH_A_CHOICE = (*BRIBES, "material", "steal", "favour", "run adjacent", "run any")
MOST_OF_A_RESOURCE = 20

ON_DIE = ("turn", *(f"die {each.replace('-', ' ')}" for each in (*get_args(Icon), *COLOURS)))
TRIGGERS = (*ON_DIE, *ACTIONS, *(f"construct {kind}" for kind in KINDS), "connect", "favour")


def _counts(is_adjacent: bool, phrases: dict[str, str]) -> dict[str, dict[str, Any]]:
    return {
        f"{phrase} {kind}": {"is_adjacent": is_adjacent, "whose": whose, "kind": kind}
        for phrase, whose in phrases.items()
        for kind in ("building", *KINDS)
    }


def _as_they_are(*words: str) -> dict[str, str]:
    return {word: word for word in words}


_IN_CITY = _counts(False, {"city": "any", "own": "own", "rival": "rival"})
_ADJACENT = _counts(True, {"adjacent": "any", "adjacent own": "own", "adjacent rival": "rival"})
BUILDING_COUNTS = _IN_CITY | _ADJACENT
_OF_A_PLAYER = (
    *(*_IN_CITY, "own settlement", "connected settlement", "own road", "held region"),
    *("unlocked advisor", "loyal advisor", "soldier", "senator"),
)
_OF_A_SITE = ("adjacent empty", "adjacent kind", "adjacent forum", "filled block", "on hill", "by tiber")
_OF_A_BUILDING = (*_ADJACENT, *_OF_A_SITE, *_OF_A_PLAYER)
_BOXES = {track.removesuffix("s"): track for track in TRACKS}
_GAINS = _as_they_are(*GOODS) | _BOXES | _as_they_are("material", "steal", "favour")
_FOR_THE_DIE = (*WORKERS, "auxiliary", *FACE_CHANGES)

COST = kit.Effects(RESOURCES)
START = kit.Effects(_as_they_are(*RESOURCES) | _BOXES)
REWARD = kit.Effects(_GAINS, _OF_A_PLAYER)
BUILDING = kit.Effects(_GAINS | _as_they_are("run adjacent", "run any"), _OF_A_BUILDING)
SCORING = kit.Effects(("vp",), _OF_A_BUILDING)
ADVISOR = kit.Effects(_GAINS | _as_they_are(*_FOR_THE_DIE, "region resource", "saturn"), _OF_A_PLAYER, TRIGGERS)
Measure: Any = Literal[_OF_A_BUILDING]
Reward: Any = Literal[(*GOODS, *TRACKS, *WORKERS, "auxiliary", *WITH_A_CHOICE)]
BY_COLUMN = {
    "blueprints.cost": COST.vocabulary,
    "blueprints.instant, produce, legion": BUILDING.vocabulary,
    "blueprints.scoring": SCORING.vocabulary,
    "advisors.basic, advanced": ADVISOR.vocabulary,
    "characters.start, fourth_seat_gets": START.vocabulary,
    "gods.mercury_reward": REWARD.vocabulary,
}


def parse_cost(text: str) -> Counter[str]:
    cost = Counter(clause["reward"] for clause in COST.parse(text) for _ in range(clause["amount"]))
    if max(cost.values(), default=0) > MOST_OF_A_RESOURCE:
        raise ValueError(f"A cost may ask for {MOST_OF_A_RESOURCE} of a resource at most.")
    return cost


def check_ability(text: str) -> None:
    """An Advisor's rewards must make sense when they are triggered."""
    for clause in ADVISOR.parse(text):
        reward, triggers = clause["reward"], set(clause["triggers"])
        if reward in _FOR_THE_DIE and triggers - {*ON_DIE}:
            raise ValueError("Workers, Auxiliaries and face changes need a trigger like 'on turn' or 'on die red'.")
        if reward == "region resource" and triggers - {"conquer", "expand", "connect"}:
            raise ValueError("Only 'on conquer', 'on expand' and 'on connect' have a region.")
        if (reward == "saturn") != ("favour" in triggers):
            raise ValueError("'on favour' and 'saturn' only go with each other.")
        if reward in (*FACE_CHANGES, "saturn") and clause["test"] != "always":
            raise ValueError("A face change, or Saturn, cannot depend on 'per' or 'if'.")
