"""Every value of Nova Roma that a designer can change, with its range and meaning."""

from typing import Annotated, Literal

from simlab import kit
from simlab.games.nova_roma import state
from simlab.games.nova_roma.config import vocabulary
from simlab.kit import Field, Model, Row, Schema, Table, checked_by, shapes

Good = Literal["wheat", "stone", "wood", "wine", "horse"]
Price = Literal["free", "wheat", "stone", "wood", "wine", "horse", "coin", "artisan", "influence"]
Small = Annotated[int, Field(ge=0, le=20)]
Positive = Annotated[int, Field(ge=1, le=20)]
Points = Annotated[int, Field(ge=0, le=100)]
Slots = Annotated[int, Field(ge=1, le=state.MAX_OFFER)]
Space = Annotated[int, Field(ge=1, le=state.MAX_SPACES)]
Copies = Annotated[int, Field(ge=1, le=state.MAX_DECK)]
Cell = Annotated[str, Field(pattern=r"^[a-dA-D][1-4]$")]
Labels = Annotated[list[Good], Field(min_length=1, max_length=state.MAX_ESTATE_SIDE)]
Places = Annotated[list[Points], Field(min_length=3, max_length=3)]
RewardText = Annotated[str, checked_by(vocabulary.REWARD.parse)]
BillText = Annotated[str, checked_by(vocabulary.parse_bill)]
GoalText = Annotated[str, checked_by(vocabulary.parse_goal)]
MosaicPart = Literal[
    "green-goal",
    "yellow-goal",
    "orange-goal",
    "green-row",
    "yellow-row",
    "orange-row",
    "left-column",
    "middle-column",
    "right-column",
    "falling-diagonal",
    "rising-diagonal",
]


class Start(Model):
    stock: Annotated[str, checked_by(vocabulary.parse_stock)] = Field(description="What every player starts with")
    coins: list[Small] = Field(min_length=state.SEATS, max_length=state.SEATS, description="Coins for each seat")
    hand: int = Field(ge=0, le=state.MAX_PACKET, description="Followers in hand")
    tokens: Small = Field(description="Achievement tokens at hand")
    waiting_tokens: Small = Field(description="Achievement tokens that wait at the Hippodrome")
    blocks: int = Field(ge=0, le=state.MAX_BLOCKS, description="Building blocks")
    ships: int = Field(ge=1, le=state.MAX_SHIPS, description="Ships")
    patricians: int = Field(ge=1, le=6, description="Patricians, and so turns in a round")


class Draft(Model):
    mosaic: bool = Field(description="Draft the Mosaic strips")
    followers: bool = Field(description="Draft the starting Followers")
    strips_on_show: int = Field(ge=1, le=state.MAX_STRIPS_SHOWN, description="Face-up strips of each colour")
    cards: int = Field(ge=1, le=state.MAX_PACKET, description="Followers that each player drafts")


class Limits(Model):
    goods: Positive = Field(description="The most of one Good")
    influence: Positive = Field(description="The most Influence; more turns into Coins")
    artisans: Small = Field(description="Artisans kept at cleanup")
    hand: int = Field(ge=0, le=state.MAX_HAND - state.MAX_POWER, description="Cards kept after a Recruit")
    followers: int = Field(ge=1, le=state.MAX_ROW, description="Followers in the row")


class Actions(Model):
    forfeit_coins: Small = Field(description="Coins for forfeiting an action")
    first_player_influence: Small = Field(description="Influence that the First Player token costs")
    hire_wheat: Small = Field(description="Wheat that an Artisan costs")
    placement_coins: Small = Field(description="Coins that a Follower's paid placement costs")
    wheel_influence: Small = Field(description="Influence from a golden wheel, in place of a token")
    follower_offer: Slots = Field(description="Face-up Followers")
    follower_coins: list[Small] = Field(min_length=3, max_length=3, description="A Follower's price at each power")
    free_followers: Small = Field(description="Followers in the row before the next costs Influence")
    follower_influence: Small = Field(description="Influence that it then costs")
    contract_reach: list[Slots] = Field(
        min_length=3, max_length=3, description="Contracts within reach at each power; the most is the offer's size"
    )


class Estate(Model):
    rows: Labels = Field(description="The Good of each row, from the top")
    columns: Labels = Field(description="The Good of each column, from the left")
    basic_prices: list[Price] = Field(
        min_length=1, max_length=state.MAX_OFFER, description="The price of each Basic slot, from the left"
    )
    special_price: Price = Field(description="The price of the Special tile")


class Scoring(Model):
    ports: list[Points] = Field(
        min_length=1, max_length=state.MAX_PORTS, description="Victory Ports by arrival; the last holds any number"
    )
    zone_a: Places = Field(description="Points for the most blocks in zone A, the second most, and any")
    zone_b: Places = Field(description="The same for zone B")
    zone_c: Places = Field(description="The same for zone C")
    chariot: Points = Field(description="Points for a Chariot")
    finish: Points = Field(description="Points for reaching the end of a track")
    animals: list[Points] = Field(min_length=1, max_length=8, description="Points for a set of 1, 2, ... animals")
    goods_per_point: Positive = Field(description="Goods and Coins that make a point")
    influence_per_point: Positive = Field(description="Influence and Artisans that make a point")
    first_player: Points = Field(description="Points for the First Player token")


class TwoPlayers(Model):
    legionnaires: int = Field(ge=0, le=4, description="Legionnaires that each player places in a round")
    neutral_space: Space = Field(description="Where the neutral markers stand")


class Solo(Model):
    start_space: Space = Field(description="Where the bot's markers start")
    start_harbor_points: Points = Field(description="The bot's ships start on the harbors with these points")
    blocked_points: Small = Field(description="The bot's points for a Legionnaire that cannot be placed")
    lead_points: Points = Field(description="The bot's points for each track on which it leads")


class Rulings(Model):
    solo_full_scoring: bool = Field(description="A solo player also scores animals and what is left over")
    solo_bot_contracts: Small = Field(description="Cleanups whose discarded Building Contract the bot scores")
    solo_ship_moves: Small = Field(description="Cleanups at which the bot's ships move")
    solo_bot_ports: bool = Field(description="The bot's ships may enter the Victory Ports")
    solo_race_tie: Literal["stack", "bot"] = Field(
        description="Who leads on a shared space: the first there, or the bot"
    )
    fp_vp_needs_claim: bool = Field(description="The First Player token scores only if claimed in the last round")
    chariot_from_start: bool = Field(description="If nobody has moved, the lowest of a random stack wins the Chariot")
    mosaic_draft_snake: bool = Field(description="The second pass of the Mosaic draft runs from seat 1")
    zone_tie_skips: bool = Field(description="Players tied in a zone use up the places below them")
    tamer_via_petition: Literal["never", "no-coin", "coin"] = Field(description="The Tamer in a petitioned Produce")
    empty_action_triggers: bool = Field(description="A Sail or Build without a contract triggers Followers")
    produce_bonus: Literal["line", "both"] = Field(description="Another Artisan adds its shared line's Good, or both")
    endgame_artisan_cap: bool = Field(description="Only as many Artisans score as cleanup would keep")


class Settings(Model):
    rounds: int = Field(ge=1, le=20, description="Rounds in a game")
    start: Start
    draft: Draft
    limits: Limits
    actions: Actions
    estate: Estate
    scoring: Scoring
    two_players: TwoPlayers
    solo: Solo
    rulings: Rulings


class Follower(Row):
    effect: Annotated[str, checked_by(vocabulary.parse_follower)] = Field(description="What it does, and when")
    once_per_round: bool = Field(False, description="Using it exhausts it until cleanup")


class ShippingContract(Row):
    cost: BillText = Field(description="What it takes to complete")


class BuildingContract(ShippingContract):
    shape: Annotated[str, checked_by(shapes.parse_shape)] = Field(description="Its blocks, as in #./##")
    points: Points = Field(description="Its victory points")


class Tile(Row):
    stack: Literal["basic", "special"] = Field(description="The stack that it is in")
    copies: Copies = Field(1, description="How many there are")
    cost: Annotated[str, checked_by(vocabulary.parse_price)] = Field("", description="What each use costs")
    effect: RewardText = Field("", description="What an Artisan placed on it gives")
    single_use: bool = Field(False, description="It is turned face down once used")
    animals: int = Field(0, ge=0, le=state.MAX_ANIMALS_ON_TILE, description="Animals that it counts as")


class Strip(Row):
    colour: Literal["green", "yellow", "orange"] = Field(description="Green goes on top and orange at the bottom")
    left: GoalText = Field(description="Its left goal")
    middle: GoalText = Field(description="Its middle goal")
    right: GoalText = Field(description="Its right goal")


class MosaicPrize(Model):
    name: MosaicPart = Field(description="One goal of a row, or a full line")
    points: Points = Field(description="Its victory points")
    reward: RewardText = Field("", description="What it gives at once")


class Harbor(Model):
    route: str = Field(min_length=1, max_length=60, description="The route that it is on")
    number: int = Field(ge=1, le=99, description="Its place on the route, whose last row is the Victory Ports")
    sails: Positive = Field(description="Sails that it takes to get here from the harbor before")
    points: Points = Field(0, description="Its victory points, if it shows any")
    reward: RewardText = Field("", description="What a ship collects on arriving")


class Track(Row):
    tolls: list[Small] = Field(
        min_length=1, max_length=state.MAX_SPACES, description="Horses to enter each space after the start"
    )
    wheels: list[Space] = Field(default_factory=list, description="The spaces with a golden wheel")
    chariots: Small = Field(description="Chariot tokens that name this track")


class RewardToken(Row):
    copies: Copies = Field(1, description="How many there are")
    reward: RewardText = Field(description="What each player beside it gets when it is surrounded")


class EmperorTile(Row):
    cells: list[Cell] = Field(min_length=2, max_length=2, description="Two Forum cells, from a1 (top left) to d4")


class Level(kit.Level):
    head_start: int = Field(ge=0, le=500, description="Points that the bot starts with")


SCHEMA = Schema(
    Settings,
    tables={
        "followers": Table(Follower, state.MAX_FOLLOWERS),
        "shipping": Table(ShippingContract, state.MAX_DECK),
        "buildings": Table(BuildingContract, state.MAX_DECK),
        "tiles": Table(Tile, state.MAX_DECK),
        "strips": Table(Strip, state.MAX_DECK),
        "mosaic": Table(MosaicPrize, state.STRIPS + state.LINES, least=0),
        "harbors": Table(Harbor, state.MAX_ROUTES * (state.MAX_HARBORS + 1), key=("route", "number")),
        "tracks": Table(Track, state.MAX_TRACKS),
        "tokens": Table(RewardToken, state.MAX_DECK, least=0),
        "emperor": Table(EmperorTile, state.MAX_DECK),
        "levels": Table(Level, 20),
    },
    maps=("city",),
    readings={"rulings.solo_bot_contracts": (4, 5), "rulings.solo_ship_moves": (4, 5)},
    needs={"rulings.mosaic_draft_snake": "draft.mosaic=true"},
)
