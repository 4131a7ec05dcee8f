"""Every value of Nova Roma that a designer can change, with its range and meaning."""

from typing import Annotated, Any, Literal

from simlab import kit
from simlab.games.nova_roma import words
from simlab.games.nova_roma.words import ACTIONS, COLUMNS, PLACES, STOCK, Colour, Good, Stock
from simlab.kit import Field, Model, ReadAs, Row, checked_by
from simlab.kit.pieces.shapes import parse_shape

SEATS, MAX_FOLLOWERS, MAX_OFFER, MAX_HAND, MAX_ROW, MAX_PACKET, MAX_STRIPS_SHOWN = 4, 96, 8, 16, 14, 8, 4
MAX_ESTATE_SIDE, MAX_ANIMALS_ON_TILE, MAX_BLOCKS, MAX_SITES, MAX_TRACKS, MAX_SPACES = 5, 4, 60, 24, 6, 24
MAX_SHIPS, MAX_ROUTES, MAX_HARBORS, MAX_PORTS = 4, 4, 16, 6
MAX_DECK = 62
"""Of each kind of contract, of Estate tiles, of Mosaic strips, of Emperor tiles, of Chariots and of reward tokens."""
SIDE = 4
SPOTS = range(SIDE * SIDE)
"""The Forum's cells, row by row."""
MOSAIC_PARTS = {
    **{f"{colour}-goal": PLACES[3 * row : 3 * row + 3] for row, colour in enumerate(words.COLOURS)},
    **{f"{colour}-row": PLACES[3 * row : 3 * row + 3] for row, colour in enumerate(words.COLOURS)},
    **{f"{column}-column": PLACES[first::3] for first, column in enumerate(COLUMNS)},
    "falling-diagonal": PLACES[::4],
    "rising-diagonal": PLACES[2:7:2],
}

Price = Literal["free", Stock]
Small = Annotated[int, Field(ge=0, le=20)]
Positive = Annotated[int, Field(ge=1, le=20)]
Points = Annotated[int, Field(ge=0, le=100)]
Slots = Annotated[int, Field(ge=1, le=MAX_OFFER)]
Space = Annotated[int, Field(ge=1, le=MAX_SPACES)]
Copies = Annotated[int, Field(ge=1, le=MAX_DECK)]
Cell = Annotated[str, Field(pattern=r"^[a-dA-D][1-4]$")]
Labels = Annotated[list[Good], Field(min_length=1, max_length=MAX_ESTATE_SIDE)]
Places = Annotated[list[Points], Field(min_length=3, max_length=3)]
Reward: Any = words.REWARD.column
Answer: Any = Annotated[str, checked_by(words.check_follower), words.FOLLOWER]
GoalText = Annotated[str, checked_by(words.parse_goal)]
MosaicPart: Any = Literal[tuple(MOSAIC_PARTS)]
Holding: Any = Annotated[str, checked_by(words.parse_stock), ReadAs(kit.goods(STOCK), words.parse_stock)]
Cost: Any = Annotated[str, checked_by(words.parse_price), ReadAs(kit.goods(STOCK), words.parse_price)]
Bill: Any = Annotated[str, checked_by(words.parse_bill), ReadAs(kit.goods(STOCK), words.parse_bill)]


class Start(Model):
    stock: Holding = Field(description="What every player starts with")
    coins: list[Small] = Field(min_length=SEATS, max_length=SEATS, description="Coins for each seat")
    hand: int = Field(ge=0, le=MAX_PACKET, description="Followers in hand")
    tokens: Small = Field(description="Achievement tokens at hand")
    waiting_tokens: Small = Field(description="Achievement tokens that wait at the Hippodrome")
    blocks: int = Field(ge=0, le=MAX_BLOCKS, description="Building blocks")
    ships: int = Field(ge=1, le=MAX_SHIPS, description="Ships")
    patricians: int = Field(ge=1, le=6, description="Patricians, and so turns in a round")

    @property
    def tokens_at_hand(self) -> int:
        return self.tokens


class Draft(Model):
    mosaic: bool = Field(description="Draft the Mosaic strips")
    followers: bool = Field(description="Draft the starting Followers")
    strips_on_show: int = Field(ge=1, le=MAX_STRIPS_SHOWN, description="Face-up strips of each colour")
    cards: int = Field(ge=1, le=MAX_PACKET, description="Followers that each player drafts")


class Limits(Model):
    goods: Positive = Field(description="The most of one Good")
    influence: Positive = Field(description="The most Influence; more turns into Coins")
    artisans: Small = Field(description="Artisans kept at cleanup")
    hand: int = Field(ge=0, le=MAX_HAND - words.MAX_POWER, description="Cards kept after a Recruit")
    followers: int = Field(ge=1, le=MAX_ROW, description="Followers in the row")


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
        min_length=1, max_length=MAX_OFFER, description="The price of each Basic slot, from the left"
    )
    special_price: Price = Field(description="The price of the Special tile")


class Scoring(Model):
    ports: list[Points] = Field(
        min_length=1, max_length=MAX_PORTS, description="Victory Ports by arrival; the last holds any number"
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

    @property
    def single_block(self) -> kit.Shape:
        return "#"


class Follower(Row):
    effect: Answer = Field(description="What it does, and when")
    once_per_round: bool = Field(False, description="Using it exhausts it until cleanup")

    @property
    def helps(self) -> Annotated[Any, ReadAs(kit.by(ACTIONS, words.Help()))]:
        return {on: words.help_from([each for each in self.effect if on in each.triggers]) for on in ACTIONS}


class ShippingContract(Row):
    cost: Bill = Field(description="What it takes to complete")

    def __str__(self) -> str:
        return f"{self.name} ({self.cost})"


class BuildingContract(ShippingContract):
    shape: Annotated[str, checked_by(parse_shape)] = Field(description="Its blocks, as in #./##")
    points: Points = Field(description="Its victory points")

    @property
    def outline(self) -> kit.Shape:
        return self.shape

    @property
    def blocks(self) -> int:
        return len(parse_shape(self.shape))

    def __str__(self) -> str:
        return f"{self.name} ({self.cost}; {self.shape}; {self.points} VP)"


class Tile(Row):
    stack: Literal["basic", "special"] = Field(description="The stack that it is in")
    copies: Copies = Field(1, description="How many there are")
    cost: Cost = Field("", description="What each use costs")
    effect: Reward = Field("", description="What an Artisan placed on it gives")
    single_use: bool = Field(False, description="It is turned face down once used")
    animals: int = Field(0, ge=0, le=MAX_ANIMALS_ON_TILE, description="Animals that it counts as")

    @property
    def helps(self) -> Annotated[Any, ReadAs(words.Help())]:
        return words.help_from(list(self.effect))

    @property
    def passive(self) -> bool:
        return not self.effect


class Strip(Row):
    colour: Colour = Field(description="Green goes on top and orange at the bottom")
    left: GoalText = Field(description="Its left goal")
    middle: GoalText = Field(description="Its middle goal")
    right: GoalText = Field(description="Its right goal")

    @property
    def places(self) -> Annotated[Any, ReadAs(kit.set_of(PLACES))]:
        return MOSAIC_PARTS[f"{self.colour}-row"]

    @property
    def goals(self) -> Annotated[Any, ReadAs(kit.by(PLACES, words.Goal()))]:
        return {f"{self.colour} {column}": words.parse_goal(getattr(self, column)) for column in COLUMNS}


class MosaicPrize(Model):
    name: MosaicPart = Field(description="One goal of a row, or a full line")
    points: Points = Field(description="Its victory points")
    reward: Reward = Field("", description="What it gives at once")

    @property
    def places(self) -> Annotated[Any, ReadAs(kit.set_of(PLACES))]:
        return MOSAIC_PARTS[self.name]

    @property
    def is_line(self) -> bool:
        return not self.name.endswith("goal")


class Harbor(Model):
    route: str = Field(min_length=1, max_length=60, description="The route that it is on")
    number: int = Field(ge=1, le=99, description="Its place on the route, whose last row is the Victory Ports")
    sails: Positive = Field(description="Sails that it takes to get here from the harbor before")
    points: Points = Field(0, description="Its victory points, if it shows any")
    reward: Reward = Field("", description="What a ship collects on arriving")

    def __str__(self) -> str:
        return f"{self.route} {self.number}"


class Track(Row):
    tolls: list[Small] = Field(
        min_length=1, max_length=MAX_SPACES, description="Horses to enter each space after the start"
    )
    wheels: list[Space] = Field(default_factory=list, description="The spaces with a golden wheel")
    chariots: Small = Field(description="Chariot tokens that name this track")


class RewardToken(Row):
    copies: Copies = Field(1, description="How many there are")
    reward: Reward = Field(description="What each player beside it gets when it is surrounded")


class EmperorTile(Row):
    cells: list[Cell] = Field(min_length=2, max_length=2, description="Two Forum cells, from a1 (top left) to d4")

    @property
    def spots(self) -> Annotated[Any, ReadAs(kit.set_of(SPOTS))]:
        return {(int(cell[1]) - 1) * SIDE + "abcd".index(cell[0].lower()) for cell in self.cells}


class Level(kit.Level):
    head_start: int = Field(ge=0, le=500, description="Points that the bot starts with")
