"""Every value of Roma that a designer can change, with its range and meaning."""

from typing import Annotated, Literal

from simlab.games.roma import state
from simlab.kit import Field, Model, Row, Schema, Table

Amount = Annotated[int, Field(ge=0, le=20)]
EACH_SEAT = Field(min_length=state.SEATS, max_length=state.SEATS)


class Start(Model):
    points: Annotated[list[Annotated[int, Field(ge=1, le=200)]], EACH_SEAT] = Field(description="Each seat's points")
    money: Annotated[list[Annotated[int, Field(ge=0, le=200)]], EACH_SEAT] = Field(description="Each seat's sestertii")
    stockpile: int = Field(ge=1, le=500, description="Points in the stockpile")
    dealt: int = Field(ge=1, le=state.MAX_DISCS, description="Cards dealt to each seat, and so laid in the opening")
    passed: int = Field(ge=0, le=state.MAX_PASSED, description="How many of them go to the other seat")


class Dice(Model):
    count: int = Field(ge=1, le=state.MAX_DICE, description="Action dice rolled each turn")
    sides: int = Field(ge=2, le=state.MAX_DISCS, description="Sides of an action die, and so the number of discs")
    battle_sides: int = Field(ge=2, le=state.MAX_BATTLE_SIDES, description="Sides of the battle die")


class Amounts(Model):
    empty_disc: Amount = Field(description="Points lost for each own empty disc at the start of a turn")
    basilica: Amount = Field(description="Points that a Basilica adds to a Forum beside it")
    consul: int = Field(ge=1, le=state.MAX_DISCS, description="The most by which a Consul changes a die")
    essedum: Amount = Field(description="Defence that an Essedum takes from each opposing card")
    legat: Amount = Field(description="Points from a Legat for each empty opposing disc")
    mercator: int = Field(ge=1, le=20, description="Sestertii that a Mercator pays for a point")
    mercatus: Amount = Field(description="Points from a Mercatus for each opposing Forum")
    tribunus_plebis: Amount = Field(description="Points that a Tribunus Plebis takes from the opponent")
    turris: Amount = Field(description="Defence that a Turris adds to its owner's other cards")


class Rulings(Model):
    mercatus_source: Literal["stockpile", "opponent"] = Field(description="Where a Mercatus takes its points from")
    essedum_stacks: bool = Field(description="Each Essedum activation in a turn lowers defence again")
    turris_stacks: bool = Field(description="A card gains from every other Turris, not from one only")
    basilica_stacks: bool = Field(description="A Forum between two Basilicas gains from both")
    repeat_rerolls: bool = Field(description="A re-roll that is a triple again may be re-rolled too")
    blocked_neighbours_work: bool = Field(description="A Basilica or Templum on a blocked disc still serves a Forum")


class Settings(Model):
    round_cap: int = Field(ge=1, le=1000, description="A game still going after this many rounds is capped")
    start: Start
    dice: Dice
    amounts: Amounts
    rulings: Rulings


class CardRow(Row):
    kind: Literal["character", "building"] = Field(description="Decides what can attack, fetch and move it")
    copies: int = Field(ge=0, le=state.MAX_COPIES, description="How many are in the deck")
    cost: int = Field(ge=0, le=99, description="Sestertii to lay it")
    defence: int = Field(ge=0, le=99, description="The battle roll that defeats it")
    power: str = Field("", description="The printed card whose power it has, or blank; if empty, its own name")


SCHEMA = Schema(Settings, {"cards": Table(CardRow, most=state.MAX_CARDS, own_name="power")})
