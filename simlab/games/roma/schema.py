"""Every value of Roma that a designer can change, with its range and meaning."""

from typing import Annotated, Literal, get_args

from simlab.kit import UNMODELLED, Field, Model, Row, plain, suggest

SEATS, MAX_CARDS, MAX_COPIES, MAX_DISCS, MAX_DICE, MAX_PASSED, MAX_BATTLE_SIDES = 2, 54, 24, 12, 6, 6, 12
Kind = Literal["character", "building"]
Power = Literal[
    "architectus",
    "senator",
    "consiliarius",
    "machina",
    "aesculapinum",
    "centurio",
    "consul",
    "essedum",
    "forum",
    "gladiator",
    "haruspex",
    "legat",
    "legionarius",
    "mercator",
    "mercatus",
    "nero",
    "onager",
    "praetorianus",
    "scaenicus",
    "sicarius",
    "tribunus_plebis",
    "velites",
    "basilica",
    "templum",
    "turris",
    "blank",
]

Amount = Annotated[int, Field(ge=0, le=20)]
EACH_SEAT = Field(min_length=SEATS, max_length=SEATS)


class Start(Model):
    points: Annotated[list[Annotated[int, Field(ge=1, le=200)]], EACH_SEAT] = Field(description="Each seat's points")
    money: Annotated[list[Annotated[int, Field(ge=0, le=200)]], EACH_SEAT] = Field(description="Each seat's sestertii")
    stockpile: int = Field(ge=1, le=500, description="Points in the stockpile")
    dealt: int = Field(ge=1, le=MAX_DISCS, description="Cards dealt to each seat, and so laid in the opening")
    passed: int = Field(ge=0, le=MAX_PASSED, description="How many of them go to the other seat")


class Dice(Model):
    count: int = Field(ge=1, le=MAX_DICE, description="Action dice rolled each turn")
    sides: int = Field(ge=2, le=MAX_DISCS, description="Sides of an action die, and so the number of discs")
    battle_sides: int = Field(ge=2, le=MAX_BATTLE_SIDES, description="Sides of the battle die")


class Amounts(Model):
    empty_disc: Amount = Field(description="Points lost for each own empty disc at the start of a turn")
    basilica: Amount = Field(description="Points that a Basilica adds to a Forum beside it")
    consul: int = Field(ge=1, le=MAX_DISCS, description="The most by which a Consul changes a die")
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


class Card(Row):
    kind: Kind = Field(description="Decides what can attack, fetch and move it")
    copies: int = Field(ge=0, le=MAX_COPIES, description="How many are in the deck")
    cost: int = Field(ge=0, le=99, description="Sestertii to lay it")
    defence: int = Field(ge=0, le=99, description="The battle roll that defeats it")
    power: str = Field("", description="The printed card whose power it has, or blank; if empty, its own name")

    @property
    def does(self) -> Power:
        power = "blank" if self.power.casefold().startswith(UNMODELLED) else self.power or self.name
        if plain(power) not in get_args(Power):
            remedy = (
                "" if self.power else "Give a new or renamed card a printed card's power, in a column called power. "
            )
            raise ValueError(f"There is no power {power!r}. {remedy}{suggest(power, get_args(Power))}", "power")
        return plain(power)  # type: ignore[return-value]

    @property
    def is_reported(self) -> bool:
        return self.copies > 0

    def __str__(self) -> str:
        return self.name.replace("_", " ").title() if self.name.islower() else str(self.name)
