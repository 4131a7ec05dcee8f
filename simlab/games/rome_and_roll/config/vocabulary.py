"""The words of the game's effects."""

from simlab.games.rome_and_roll import names as n
from simlab.kit import ALWAYS, Clause, Vocabulary, amounts_of

_RESOURCES = {name: good for good, name in enumerate(n.GOODS[: n.RESOURCES])}
_TRACKS = {name.removesuffix("s"): n.GAIN_TRACK + track for track, name in enumerate(n.TRACKS)}
_GAINS = {
    **_RESOURCES,
    "basket": n.BASKET,
    **_TRACKS,
    "material": n.GAIN_MATERIAL,
    "steal": n.GAIN_STEAL,
    "favour": n.GAIN_FAVOUR,
}
_FOR_THE_DIE = {
    **{name: n.GAIN_WORKER + bit for bit, name in enumerate(n.WORKERS)},
    "auxiliary": n.GAIN_AUXILIARY,
    "flip die": n.MAY_FLIP,
    "nudge die": n.MAY_NUDGE,
    "turn die": n.MAY_TURN,
}
_OF_A_PLAYER = {
    **{
        f"{whose} {kind}": n.IN_CITY + owner * n.OWNER_STEP + number * n.KIND_STEP
        for whose, owner in (("city", n.ANYONE), ("own", n.OWN), ("rival", n.RIVAL))
        for number, kind in enumerate(("building", *n.KINDS))
    },
    "own settlement": n.OWN_SETTLEMENTS,
    "connected settlement": n.CONNECTED_SETTLEMENTS,
    "own road": n.OWN_ROADS,
    "held region": n.HELD_REGIONS,
    "unlocked advisor": n.UNLOCKED_ADVISORS,
    "loyal advisor": n.LOYAL_ADVISORS,
    "soldier": n.OWN_SOLDIERS,
    "senator": n.OWN_SENATORS,
}
_OF_A_BUILDING = {
    **{
        f"adjacent {whose}{kind}": n.ADJACENT + owner * n.OWNER_STEP + number * n.KIND_STEP
        for whose, owner in (("", n.ANYONE), ("own ", n.OWN), ("rival ", n.RIVAL))
        for number, kind in enumerate(("building", *n.KINDS))
    },
    "adjacent empty": n.ADJACENT_EMPTY,
    "adjacent kind": n.ADJACENT_KINDS,
    "adjacent forum": n.ADJACENT_FORUM,
    "filled block": n.FILLED_BLOCK,
    "on hill": n.ON_HILL,
    "by tiber": n.BY_TIBER,
    **_OF_A_PLAYER,
}
_TRIGGERS = {
    "turn": n.ON_TURN,
    **{f"die {icon.replace('-', ' ')}": 1 << bit for bit, icon in enumerate(n.ICONS)},
    **{f"die {colour}": n.ON_COLOUR << bit for bit, colour in enumerate(n.COLOURS)},
    **{action: n.ON_ACTION << bit for bit, action in enumerate(n.ACTIONS)},
    **{f"construct {kind}": n.ON_KIND << bit for bit, kind in enumerate(n.KINDS)},
    "connect": n.ON_CONNECT,
    "favour": n.ON_FAVOUR,
}
_IN_A_REGION = n.ON_ACTION << n.CONQUER | n.ON_ACTION << n.EXPAND | n.ON_CONNECT

COST = Vocabulary(_RESOURCES)
START = Vocabulary(_RESOURCES | _TRACKS)
REWARD = Vocabulary(_GAINS, _OF_A_PLAYER)
BUILDING = Vocabulary(_GAINS | {"run adjacent": n.GAIN_RUN_ADJACENT, "run any": n.GAIN_RUN_ANY}, _OF_A_BUILDING)
SCORING = Vocabulary({"vp": n.GAIN_POINTS}, _OF_A_BUILDING)
ADVISOR = Vocabulary(
    _GAINS | _FOR_THE_DIE | {"region resource": n.GAIN_REGION_RESOURCE, "saturn": n.MAY_CLAIM_SATURN},
    _OF_A_PLAYER,
    _TRIGGERS,
)
BY_COLUMN = {
    "blueprints.cost": COST,
    "blueprints.instant, produce, legion": BUILDING,
    "blueprints.scoring": SCORING,
    "advisors.basic, advanced": ADVISOR,
    "characters.start, fourth_seat_gets": START,
    "gods.mercury_reward": REWARD,
}
MOST_OF_A_RESOURCE = 20


def parse_cost(text: str) -> list[int]:
    cost = amounts_of(COST.parse(text), n.RESOURCES)
    if max(cost) > MOST_OF_A_RESOURCE:
        raise ValueError(f"A cost may ask for {MOST_OF_A_RESOURCE} of a resource at most.")
    return cost


def parse_ability(text: str) -> list[Clause]:
    """An Advisor's ability, whose rewards must make sense when they are triggered."""
    clauses = ADVISOR.parse(text)
    for clause in clauses:
        if clause.reward in _FOR_THE_DIE.values() and clause.triggers & ~n.ON_DIE:
            raise ValueError("Workers, Auxiliaries and face changes need a trigger like 'on turn' or 'on die red'.")
        if clause.reward == n.GAIN_REGION_RESOURCE and clause.triggers & ~_IN_A_REGION:
            raise ValueError("Only 'on conquer', 'on expand' and 'on connect' have a region.")
        if (clause.reward == n.MAY_CLAIM_SATURN) != bool(clause.triggers & n.ON_FAVOUR):
            raise ValueError("'on favour' and 'saturn' only go with each other.")
        if clause.reward >= n.MAY_FLIP and clause.test != ALWAYS:
            raise ValueError("A face change, or Saturn, cannot depend on 'per' or 'if'.")
    return clauses
