"""Every value of Minerva that a designer can change, with its range and meaning."""

from typing import Annotated, Any, Literal

from simlab import kit
from simlab.games.minerva.words import GOODS, MAX_WAYS, SCORING, Category, Stack, Way, parse_cost, parse_effect
from simlab.kit import Field, Model, ReadAs, Row, checked_by

SEATS, MAX_LOCATION_ROWS, MAX_LOCATIONS, MAX_TEMPLES = 4, 80, 148, 40
MAX_RESIDENCES, MAX_ASSISTANTS, MAX_ROUNDS, MAX_CULTURE_TILES = 18, 10, 12, 16

Small = Annotated[int, Field(ge=0, le=20)]
Amount = Annotated[int, Field(ge=0, le=99)]
Copies = Annotated[list[Amount], Field(min_length=3, max_length=3)]
Cost: Any = Annotated[str, checked_by(parse_cost), ReadAs(kit.goods(GOODS), parse_cost)]
Scoring: Any = SCORING.column


class Money(Model):
    resource_limit: int = Field(ge=1, le=30, description="The most of one resource that a player may hold")
    sale_price: int = Field(ge=1, le=20, description="Denarii for a resource that is sold, or is over the limit")
    missing_resource: int = Field(ge=1, le=99, description="Denarii in place of a resource that a buyer lacks")
    action_fee: Small = Field(description="Denarii that an action costs once somebody has passed")
    pass_income: Small = Field(description="Denarii for each later turn of a player who has passed")
    leftovers_per_point: int = Field(ge=1, le=99, description="Denarii and resources that make a point at the end")


class Assistants(Model):
    denarii: list[Amount] = Field(max_length=MAX_ASSISTANTS, description="Each assistant's price in denarii")
    glory: list[Amount] = Field(max_length=MAX_ASSISTANTS, description="Each assistant's price in glory")


class Solo(Model):
    round_tile_denarii: Amount = Field(description="Denarii on a round tile that completes a pair")


class Rulings(Model):
    circus_may_split: bool = Field(description="Whether a Circus may remove a residence that holds the city together")
    solo_temples_paired: bool = Field(description="Whether temples, too, come in pairs in the solo game")
    aqueduct_may_strand_residences: bool = Field(description="Whether an Aqueduct may cut residences off the city")


class Settings(Model):
    residences: int = Field(ge=0, le=MAX_RESIDENCES, description="Residences that each player has")
    temples_on_offer: Small = Field(description="Temples that lie face up")
    starting_goods: Cost = Field(description="Resources that each player starts with")
    starting_denarii: list[Amount] = Field(
        min_length=SEATS, max_length=SEATS, description="Denarii that each seat starts with"
    )
    order_points: list[Amount] = Field(
        min_length=SEATS - 1,
        max_length=SEATS - 1,
        description="Points for passing first, second and third in the last round; the last to pass gets none",
    )
    money: Money
    assistants: Assistants
    solo: Solo
    rulings: Rulings


class Location(Row):
    category: Literal["production", "trade", "cultural", "military", "special"] = Field(
        description="What temples count it as"
    )
    cost: Cost = Field("", description="Resources to build it")
    effect: Annotated[str, checked_by(parse_effect)] = Field(
        description="What it does; '/' offers a choice and 'PRICE ->' makes a repeatable exchange"
    )
    when: Literal["activated", "built"] = Field(
        "activated", description="Whether it works in lines or once, when built"
    )
    fountain: bool = Field(False, description="Whether every city starts from it")
    starting: Copies = Field([0, 0, 0], description="Copies among the starting locations with 2, 3 and 4 players")
    normal: Copies = Field(description="Copies among the normal locations with 2, 3 and 4 players")


class Temple(Row):
    cost: Cost = Field("", description="Resources to build it")
    scoring: Scoring = Field(description="Its points at the end")
    copies: Small = Field(1, description="Copies in the temple stack")


class Tile(Row):
    """A location or a temple, as the rules read it. Each lacks some of these columns."""

    category: Category = "temple"
    cost: Cost = ""
    effect: str = ""
    scoring: Scoring = ""
    when: Literal["activated", "built", "scored", "never"] = "scored"
    fountain: bool = False
    starting: Copies = Field(default=[0, 0, 0])
    normal: Copies = Field(default=[0, 0, 0])
    copies: int = 0

    @property
    def ways(self) -> Annotated[Any, ReadAs(kit.ShortList(MAX_WAYS, Way()))]:
        return parse_effect(self.effect)

    @property
    def is_facility(self) -> bool:
        return self.when != "never"

    @property
    def is_reported(self) -> bool:
        return self.is_facility

    @property
    def kind(self) -> str:
        return "temple" if self.category == "temple" else "location"

    @property
    def grantable(self) -> bool:
        return not self.fountain


OTHER_TILES = tuple(
    Tile(name=name, category="residence", when="never")
    for name in ("no tile", "a residence", "a residence with an assistant", "the round tile's denarii")
)
"""What else a cell or half of a pair may hold."""
EMPTY, RESIDENCE, STAFFED, ROUND_TILE = range(len(OTHER_TILES))


class CultureTile(Row):
    stack: Stack = Field(description="The stack that it lies in")
    points: Amount = Field(description="What it scores")
    marks: int = Field(ge=1, le=30, description="Cultural points that win it")
    copies: Copies = Field(description="Copies with 2, 3 and 4 players")


class Round(Model):
    number: int = Field(ge=1, le=MAX_ROUNDS)
    glory: list[Amount] = Field(max_length=SEATS, description="Points on its glory tiles, from 1st down")
    solo_glory: int = Field(ge=1, le=99, description="Glory tokens that win the 1st tile in the solo game")


class Level(kit.Level):
    points: int = Field(ge=0, le=9_999, description="The score that earns this title")
