"""Every value of Rome & Roll that a designer can change, with its range and meaning."""

import re
from typing import Annotated, Any, Literal

from pydantic import field_validator

from simlab import kit
from simlab.games.rome_and_roll import state
from simlab.games.rome_and_roll.config import vocabulary
from simlab.games.rome_and_roll.names import COLOURS, GODS
from simlab.kit import Field, Model, Option, Row, Schema, Table, checked_by, shapes

Colour = Literal["blue", "yellow", "red"]
Kind = Literal["army", "leisure", "manufacturing", "religious", "urban"]
Side = Literal["small", "large"]
Icon = Literal[
    "wood",
    "brick",
    "stone",
    "fish",
    "jewellery",
    "basket",
    "builder",
    "architect",
    "legionary",
    "merchant",
    "any-worker",
    "auxiliary",
]
Hill = Literal["Capitolinus", "Palatinus", "Aventinus", "Caelius", "Esquilinus", "Viminalis", "Quirinalis"]
Restriction = Literal["tiber", "hill", "touch-hill", "marsh", "inside-wall", "outside-wall"]
ShapeText = Annotated[str, checked_by(shapes.parse_shape)]
StartText = Annotated[str, checked_by(vocabulary.START.parse)]
BuildingText = Annotated[str, checked_by(vocabulary.BUILDING.parse)]
AbilityText = Annotated[str, checked_by(vocabulary.parse_ability)]
Small = Annotated[int, Field(ge=0, le=20)]
Boxes = Annotated[int, Field(ge=0, le=state.MAX_BOXES)]
Points = Annotated[int, Field(ge=0, le=200)]
PlayerCounts = list[Annotated[int, Field(ge=1, le=state.SEATS)]]
DiceCounts = Annotated[list[Small], Field(min_length=len(COLOURS), max_length=len(COLOURS))]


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
    coins: list[Points] = Field(description="Points on each box of the Coins track; empty means 1, 2, 3, ...")
    buildings: list[Points] = Field(description="The same for Buildings")
    legacy: list[Points] = Field(description="The same for Legacy")
    glory: list[Points] = Field(description="The same for Glory")


class Gods(Model):
    bacchus_coins: Small = Field(description="Extra Coins for each set sold with Bacchus")
    juno_shape: ShapeText = Field(description="The shape of a building made with Juno")
    juno_buildings: Small = Field(description="Boxes of the Buildings track that it marks")
    mars_strength: Small = Field(description="Army Strength that Mars adds to a Conquer")
    mars_soldiers: Small = Field(description="Soldiers that Mars adds to a Raise Legions")
    mercury_regions: Small = Field(description="Regions with an own road or settlement that Mercury asks for")
    mercury_reward: Annotated[str, checked_by(vocabulary.REWARD.parse)] = Field(description="What he then gives")
    saturn_fish: Small = Field(description="Fish that Saturn's two buildings cost")


class Solo(Model):
    sealed_on_top: int = Field(ge=0, le=state.MAX_SENECA_CARDS, description="Sealed cards on top of Seneca's deck")
    park_points: Points = Field(description="Seneca's points for a Park")
    rubble_points: Points = Field(description="Seneca's points for an area of Rubble")
    road_points: Points = Field(description="Seneca's points for a road")
    settlement_points: Points = Field(description="Seneca's points for a settlement")
    exchange: bool = Field(description="Two stored resources may pay for one other, except Jewellery")
    fallback: bool = Field(description="Seneca takes another action when his own fails")
    rubble_blocks: bool = Field(description="The Overseer cannot move through Rubble")


class Rulings(Model):
    expand_worker: Literal["builder", "architect", "legionary", "merchant"] = Field(description="What Expand needs")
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
    fourth_seat_gets: StartText = Field(description="What seat 4 starts with")
    pool: Pool
    deal: Deal
    actions: Actions
    loyalty: Loyalty
    tracks: Tracks
    gods: Gods
    solo: Solo
    rulings: Rulings


class Face(Model):
    colour: Colour
    number: int = Field(ge=1, le=state.MAX_FACES)
    icons: list[Icon] = Field([], max_length=8, description="What the face shows")

    @field_validator("icons", mode="before")
    @classmethod
    def _join_any_worker(cls, value: Any) -> Any:
        return re.sub(r"(?i)\bany\s+worker", "any-worker", value) if isinstance(value, str) else value


class Blueprint(Row):
    kind: Kind = Field(description="Its type")
    number: int = Field(ge=1, le=99, description="Its number within its type, which Seneca goes by")
    cost: Annotated[str, checked_by(vocabulary.parse_cost)] = Field("", description="Resources to pay")
    shape: ShapeText = Field(description="Its squares, as rows of # and . parted by /")
    restriction: list[Restriction] = Field([], description="Where it must stand")
    instant: BuildingText = Field("", description="What building it gives")
    produce: BuildingText = Field("", description="Its Produce ability")
    legion: BuildingText = Field("", description="Its Legion ability, if it is an Army building")
    scoring: Annotated[str, checked_by(vocabulary.SCORING.parse)] = Field("", description="Its points at the end")
    players: PlayerCounts = Field([], description="The player counts that use it; empty means all")
    first_game: bool = Field(False, description="Part of the first-game preset")


class Character(Row):
    start: StartText = Field("", description="What the sheet starts with")
    home_region: str = Field("", description="The region of a settlement that it starts with")
    home_strength: int = Field(0, ge=0, le=state.MAX_STRENGTH, description="That settlement's strength")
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
    character: str = Field(description="Whose sheet it is on")
    basic: AbilityText = Field("", description="The basic ability")
    advanced: AbilityText = Field("", description="The advanced ability")
    points: Points = Field(description="Points when fully bribed")


class Favour(Row):
    power: Literal["bacchus", "juno", "jupiter", "mars", "mercury", "minerva", "saturn"] = Field(description="Its rule")
    first_game: bool = Field(False, description="Part of the first-game preset")


class NeroCard(Row):
    points: Points = Field(description="Its points")
    players: PlayerCounts = Field([], description="The player counts that use it; empty means all")


class Region(Row):
    resource: Literal["wood", "brick", "stone", "fish", "jewellery"] = Field(description="What it yields")
    seneca_order: int = Field(ge=1, le=99, description="Seneca prefers the lowest among tied regions")
    seneca_starts: bool = Field(False, description="Seneca starts with its first settlement and road")


class Settlement(Row):
    side: Side
    region: str = Field(description="Its region. Within one, list settlements clockwise from the top left")
    strength: int = Field(ge=1, le=state.MAX_STRENGTH, description="Army Strength needed")
    glory: Small = Field(description="Glory for conquering it")


class Road(Model):
    side: Side
    near: str
    far: str
    legacy: Small = Field(description="Legacy for renovating it")


class SenecaCard(Row):
    action: Literal["construct", "conquer", "expand", "trade"] = Field(description="What he does")
    times: int = Field(1, ge=1, le=4, description="How often he conquers or expands")
    kind: Kind | None = Field(None, description="The type of Blueprint that he wants")
    pick: Literal["low", "high"] = Field("low", description="Which number of that type he tries first")
    hill: Hill | None = Field(None, description="Where his Rubble goes")
    shape: ShapeText | None = Field(None, description="The shape of his Rubble")
    seal: bool = Field(description="Whether the card has a wax seal")
    upper: Colour = Field(description="The die he drafts on an even roll")
    lower: Colour = Field(description="The die he drafts on an odd roll")


class Level(kit.Level):
    seals: list[Annotated[int, Field(ge=1, le=state.MAX_SENECA_CARDS)]] = Field(
        max_length=state.MAX_NERO, description="The counts of seals at which Seneca takes a Nero card"
    )

    @field_validator("seals")
    @classmethod
    def _in_order(cls, seals: list[int]) -> list[int]:
        if seals != sorted(seals):
            raise ValueError("List the counts from lowest to highest.")
        return seals


SCHEMA = Schema(
    Settings,
    tables={
        "dice": Table(Face, len(COLOURS) * state.MAX_FACES, key=("colour", "number")),
        "blueprints": Table(Blueprint, state.MAX_BLUEPRINTS),
        "characters": Table(Character, state.MAX_CHARACTERS),
        "advisors": Table(Advisor, state.MAX_ADVISORS, least=0, owner=("character", "characters")),
        "favours": Table(Favour, len(GODS), least=0),
        "nero": Table(NeroCard, state.MAX_NERO),
        "regions": Table(Region, state.MAX_REGIONS),
        "settlements": Table(Settlement, 2 * state.MAX_SETTLEMENTS, key=("side", "name")),
        "roads": Table(Road, 2 * state.MAX_ROADS, key=("side", "near", "far")),
        "seneca": Table(SenecaCard, state.MAX_SENECA_CARDS, least=state.DICE_EACH),
        "levels": Table(Level, 20),
        "options": Table(Option, 20, least=0),
    },
    maps=("small", "large"),
    readings={"rulings.senators_per_turn": (1, 3)},
    needs={"rulings.exchange_takes_die_goods": "solo.exchange=true"},
    added={"rulings.exchange_takes_die_goods": True},
)
