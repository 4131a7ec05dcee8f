"""Every value of Rome & Roll that a designer can change, with its range and meaning."""

import re
from itertools import combinations
from typing import Annotated, Any, Literal

from pydantic import field_validator

from simlab import kit
from simlab.games.rome_and_roll import vocabulary as words
from simlab.games.rome_and_roll.vocabulary import COLOURS, KINDS, Colour, God, Icon, Kind, Resource, Worker
from simlab.kit import Field, Model, Row, checked_by, plain
from simlab.kit.pieces import shapes

SEATS, DICE_EACH, MAX_FACES, MAX_POOL, MAX_BLUEPRINTS, MAX_DEALT = 4, 2, 12, 18, 48, 16
MAX_CHARACTERS, MAX_ADVISORS_EACH, MAX_BOXES, MAX_NERO = 8, 6, 99, 8
MAX_REGIONS, MAX_ON_A_SIDE, MAX_STRENGTH, MAX_SENECA_CARDS, MAX_RUBBLE_SQUARES = 8, 62, 31, 36, 4

Side = Literal["small", "large"]
Hill = Literal["Capitolinus", "Palatinus", "Aventinus", "Caelius", "Esquilinus", "Viminalis", "Quirinalis"]
Restriction = Literal["tiber", "hill", "touch-hill", "marsh", "inside-wall", "outside-wall"]
Start: Any = words.START.column
Reward: Any = words.REWARD.column
Effect: Any = words.BUILDING.column
Scoring: Any = words.SCORING.column
Ability: Any = Annotated[str, checked_by(words.check_ability), words.ADVISOR]
Cost: Any = Annotated[str, checked_by(words.parse_cost), kit.ReadAs(kit.goods(words.GOODS), words.parse_cost)]
RegionName: Any = kit.naming("regions")
CharacterName: Any = kit.naming("characters")
Small = Annotated[int, Field(ge=0, le=20)]
Boxes = Annotated[int, Field(ge=0, le=MAX_BOXES)]
Points = Annotated[int, Field(ge=0, le=200)]
BoxPoints: Any = Annotated[list[Points], kit.ReadAs(kit.ShortList(MAX_BOXES), lambda points: points[:MAX_BOXES])]
PlayerCounts = list[Annotated[int, Field(ge=1, le=SEATS)]]
DiceCounts = Annotated[list[Small], Field(min_length=len(COLOURS), max_length=len(COLOURS))]


def side_for(players: int) -> str:
    return "small" if players <= 2 else "large"


def pool_for(players: int) -> str:
    return ("two", "two", "three", "four")[players - 1]


def suits(row: Any, players: int) -> bool:
    return players in row.players or not row.players


def _set_of(among: Any) -> Any:
    return Annotated[Any, kit.ReadAs(kit.set_of(among))]


Workers: Any = _set_of(words.WORKERS)
Triggers: Any = _set_of(words.TRIGGERS)
Goods: Any = Annotated[Any, kit.ReadAs(kit.goods(words.GOODS))]


class Pool(Model):
    two: DiceCounts = Field(description="Blue, yellow and red dice with 1 or 2 players")
    three: DiceCounts = Field(description="Blue, yellow and red dice with 3 players")
    four: DiceCounts = Field(description="Blue, yellow and red dice with 4 players")


class Deal(Model):
    army: Small = Field(description="Army Blueprints dealt")
    leisure: Small = Field(description="Leisure Blueprints dealt")
    manufacturing: Small = Field(description="Manufacturing Blueprints dealt")
    religious: Small = Field(description="Religious Blueprints dealt")
    urban: Small = Field(description="Urban Blueprints dealt")
    favours: Small = Field(description="Favours dealt, besides Saturn")


class Actions(Model):
    legions_raised: int = Field(ge=1, le=20, description="Army buildings that one Raise Legions may use")
    rival_coins: Small = Field(description="Coins to a rival whose building you use")
    road_stone: Small = Field(description="Stone that a road costs")
    many_roads_legacy: Small = Field(description="Extra Legacy for two or more roads in one action")
    trade_set: int = Field(ge=1, le=20, description="Like resources sold in a Trade")
    trade_coins: Small = Field(description="Coins for a set")
    jewellery_coins: Small = Field(description="Extra Coins for each Jewellery sold with a Merchant")


class Loyalty(Model):
    basic: int = Field(ge=1, le=20, description="Bribes that unlock an Advisor's basic ability")
    advanced: int = Field(ge=1, le=20, description="Bribes that unlock the advanced ability")
    full: int = Field(ge=1, le=20, description="Bribes that earn the Advisor's points")


class Tracks(Model):
    coins: BoxPoints = Field(description="Points on each box of the Coins track; empty means 1, 2, 3, ...")
    buildings: BoxPoints = Field(description="The same for Buildings")
    legacy: BoxPoints = Field(description="The same for Legacy")
    glory: BoxPoints = Field(description="The same for Glory")


class Gods(Model):
    bacchus_coins: Small = Field(description="Extra Coins for each set sold with Bacchus")
    juno_shape: kit.Shape = Field(description="The shape of a building made with Juno")
    juno_buildings: Small = Field(description="Boxes of the Buildings track that it marks")
    mars_strength: Small = Field(description="Army Strength that Mars adds to a Conquer")
    mars_soldiers: Small = Field(description="Soldiers that Mars adds to a Raise Legions")
    mercury_regions: Small = Field(description="Regions with an own road or settlement that Mercury asks for")
    mercury_reward: Reward = Field(description="What he then gives")
    saturn_fish: Small = Field(description="Fish that Saturn's two buildings cost")


class Solo(Model):
    sealed_on_top: int = Field(ge=0, le=MAX_SENECA_CARDS, description="Sealed cards on top of Seneca's deck")
    park_points: Points = Field(description="Seneca's points for a Park")
    rubble_points: Points = Field(description="Seneca's points for an area of Rubble")
    road_points: Points = Field(description="Seneca's points for a road")
    settlement_points: Points = Field(description="Seneca's points for a settlement")
    exchange: bool = Field(description="Two stored resources may pay for one other, except Jewellery")
    fallback: bool = Field(description="Seneca takes another action when his own fails")
    fallback_actions: list[Literal["expand", "conquer", "construct"]] = Field(
        max_length=3, description="What he tries then, in this order"
    )
    fallback_kinds: list[Kind] = Field(
        max_length=len(KINDS), description="The types of Blueprint that such a Construct tries, in this order"
    )
    rubble_blocks: bool = Field(description="The Overseer cannot move through Rubble")


class Rulings(Model):
    expand_worker: Worker = Field(description="What Expand needs")
    senators_per_turn: int = Field(ge=0, le=3, description="Senators that may be deployed for workers in a turn")
    jewellery_always_wild: bool = Field(description="Jewellery stands in for any resource in every cost")
    legions_differ_by_card: bool = Field(description="Raise Legions cannot use two buildings of one Blueprint")
    loop_roads_give_legacy: bool = Field(description="A road between two connected places earns Legacy")
    saturn_must_touch: bool = Field(description="Saturn's buildings must touch some building")
    saturn_gives_instant: bool = Field(description="Saturn's buildings give their instant bonus")
    seals_count_this_round: bool = Field(description="Seneca's second card counts the seal on his first")
    fallback_leaves_rubble: bool = Field(description="A fallback Construct leaves Rubble, by the first card with room")
    overseer_stops_on_rubble: bool = Field(description="The Overseer may build from Rubble and Parks")
    exchange_takes_die_goods: bool = Field(description="The exchange option may also give up the die's resources")


class Settings(Model):
    first_game: bool = Field(description="Deal the Blueprints and Favours marked first_game")
    two_player_variant: bool = Field(description="With 2 players, Seneca's cards move a neutral Foreman")
    round_cap: int = Field(ge=1, le=100, description="A game still going after this many rounds is capped")
    fourth_seat_gets: Start = Field(description="What seat 4 starts with")
    pool: Pool
    deal: Deal
    actions: Actions
    loyalty: Loyalty
    tracks: Tracks
    gods: Gods
    solo: Solo
    rulings: Rulings

    @property
    def block(self) -> kit.Shape:
        """What `filled block` looks for."""
        return "###/###/###"


class Face(Model):
    colour: Colour
    number: int = Field(ge=1, le=MAX_FACES)
    icons: list[Icon] = Field([], max_length=8, description="What the face shows")

    @field_validator("icons", mode="before")
    @classmethod
    def _join_any_worker(cls, value: Any) -> Any:
        return re.sub(r"(?i)\bany\s+worker", "any-worker", value) if isinstance(value, str) else value

    @property
    def die(self) -> Colour:
        return self.colour

    @property
    def goods(self) -> Goods:
        return [icon for icon in self.icons if icon in words.GOODS]

    @property
    def workers(self) -> Workers:
        return [worker for worker in words.WORKERS if worker in self.icons or "any-worker" in self.icons]

    @property
    def triggers(self) -> Triggers:
        return ["turn", *(f"die {each.replace('-', ' ')}" for each in (self.colour, *self.icons))]

    def __str__(self) -> str:
        return f"{self.colour} {self.number} ({' '.join(self.icons)})"


class Blueprint(Row):
    kind: Kind = Field(description="Its type")
    number: int = Field(ge=1, le=99, description="Its number within its type, which Seneca goes by")
    cost: Cost = Field("", description="Resources to pay")
    shape: kit.Shape = Field(description="Its squares, as rows of # and . parted by /")
    restriction: list[Restriction] = Field([], description="Where it must stand")
    instant: Effect = Field("", description="What building it gives")
    produce: Effect = Field("", description="Its Produce ability")
    legion: Effect = Field("", description="Its Legion ability, if it is an Army building")
    scoring: Scoring = Field("", description="Its points at the end")
    players: PlayerCounts = Field([], description="The player counts that use it; empty means all")
    first_game: bool = Field(False, description="Part of the first-game preset")

    @property
    def trigger(self) -> Triggers:
        return [f"construct {self.kind}"]

    @property
    def produces_alike(self) -> bool:
        """Wherever it stands."""
        return all(each.test == "always" and not each.reward.startswith("run") for each in self.produce)

    @property
    def passive(self) -> bool:
        return not (self.produce or self.legion)

    @property
    def grantable(self) -> bool:
        return False


class Character(Row):
    start: Start = Field("", description="What the sheet starts with")
    home_region: RegionName = Field("", description="The region of a settlement that it starts with")
    home_strength: int = Field(0, ge=0, le=MAX_STRENGTH, description="That settlement's strength")
    coins_most: Boxes = Field(description="Boxes on the Coins track")
    coins_nero: Boxes = Field(description="Its blue box; 0 for none")
    buildings_most: Boxes = Field(description="Boxes on the Buildings track")
    buildings_nero: Boxes = Field(description="Its blue box; 0 for none")
    legacy_most: Boxes = Field(description="Boxes on the Legacy track")
    legacy_nero: Boxes = Field(description="Its blue box; 0 for none")
    glory_most: Boxes = Field(description="Boxes on the Glory track")
    glory_nero: Boxes = Field(description="Its blue box; 0 for none")
    soldiers_most: Boxes = Field(description="Boxes on the Soldiers track")
    senators_most: Boxes = Field(description="Boxes on the Senators track")


class Advisor(Row):
    character: CharacterName = Field(description="Whose sheet it is on")
    basic: Ability = Field("", description="The basic ability")
    advanced: Ability = Field("", description="The advanced ability")
    points: Points = Field(description="Points when fully bribed")

    @property
    def passive(self) -> Any:
        """Changing a die's face is not logged as a use."""
        return self.basic.endswith(" die")


class Favour(Row):
    power: God = Field(description="Its rule")
    first_game: bool = Field(False, description="Part of the first-game preset")


class NeroCard(Row):
    points: Points = Field(description="Its points")
    players: PlayerCounts = Field([], description="The player counts that use it; empty means all")


class Region(Row):
    resource: Resource = Field(description="What it yields")
    seneca_order: int = Field(ge=1, le=99, description="Seneca prefers the lowest among tied regions")
    seneca_starts: bool = Field(False, description="Seneca starts with its first settlement and road")


class Settlement(Row):
    side: Side
    region: RegionName = Field(description="Its region. Within one, list settlements clockwise from the top left")
    strength: int = Field(ge=1, le=MAX_STRENGTH, description="Army Strength needed")
    glory: Small = Field(description="Glory for conquering it")


Settlements: Any = _set_of(Settlement)
Place: Any = Annotated[str, kit.ReadAs(kit.one_of(Settlement), lambda at: kit.NONE if plain(at) == "rome" else at)]


class Road(Model):
    side: Side
    near: Place
    far: Place
    legacy: Small = Field(description="Legacy for renovating it")

    @property
    def ends(self) -> Settlements:
        """Rome is no settlement."""
        return [end for end in (self.near, self.far) if end]

    @property
    def region(self) -> Region:
        return (self.near or self.far).region

    def __str__(self) -> str:
        return f"{self.near or 'Rome'} - {self.far or 'Rome'}"


class SenecaCard(Row):
    action: Literal["construct", "conquer", "expand", "trade"] = Field(description="What he does")
    times: int = Field(1, ge=1, le=4, description="How often he conquers or expands")
    kind: Kind | None = Field(None, description="The type of Blueprint that he wants")
    pick: Literal["low", "high"] = Field("low", description="Which number of that type he tries first")
    hill: Hill | None = Field(None, description="Where his Rubble goes")
    shape: Annotated[str, checked_by(shapes.parse_shape)] | None = Field(None, description="The shape of his Rubble")
    seal: bool = Field(description="Whether the card has a wax seal")
    upper: Colour = Field(description="The die he drafts on an even roll")
    lower: Colour = Field(description="The die he drafts on an odd roll")

    @property
    def pieces(self) -> list[kit.Shape]:
        """The whole shape of his Rubble, and then its parts by size, each in every way that it can lie."""
        whole = shapes.parse_shape(self.shape) if self.shape and self.action == "construct" else frozenset()
        parts = [map(frozenset, combinations(whole, size)) for size in range(len(whole), 0, -1)]
        return [
            sorted({way for part in some if shapes.connected(part) for way in shapes.orientations(part)}, key=sorted)
            for some in parts
        ]

    def __str__(self) -> str:
        building = f" {self.kind} ({self.pick}), Rubble on {self.hill}" * (self.action == "construct")
        return f"{self.action}{building}" + f" x{self.times}" * (self.times > 1) + ", sealed" * self.seal


class Level(kit.Level):
    seals: list[Annotated[int, Field(ge=1, le=MAX_SENECA_CARDS)]] = Field(
        max_length=MAX_NERO, description="The counts of seals at which Seneca takes a Nero card"
    )

    @field_validator("seals")
    @classmethod
    def _in_order(cls, seals: list[int]) -> list[int]:
        if seals != sorted(seals):
            raise ValueError("List the counts from lowest to highest.")
        return seals
