"""Every value of Ave Roma that a designer can change, with its range and meaning."""

from typing import Annotated, Any

from simlab import kit
from simlab.games.ave_roma import words
from simlab.games.ave_roma.words import COLOURS, GOODS, RESOURCES, Colour, Resource, Symbol, amounts_in
from simlab.kit import Field, Model, Row

SEATS, MAX_CARDS, MAX_BOARDS, MAX_SPACES, MAX_LEVEL = 5, 64, 20, 60, 24
MAX_TRAINING, MAX_SET, MAX_REPEATS, MAX_INFLUENCE = 8, 10, 8, 9

Small = Annotated[int, Field(ge=0, le=20)]
Positive = Annotated[int, Field(ge=1, le=20)]
Few = Annotated[int, Field(ge=0, le=3)]
Track = Annotated[list[Annotated[int, Field(ge=0, le=200)]], Field(min_length=2, max_length=MAX_LEVEL + 1)]
Half: Any = Annotated[list[Resource], Field(min_length=1, max_length=4), kit.ReadAs(kit.goods(GOODS))]
Goods: Any = kit.cost(GOODS)
Colours: Any = kit.cost(COLOURS)
Resources: Any = Annotated[Any, kit.ReadAs(kit.set_of(RESOURCES))]


class Decks(Model):
    all_cards: bool = Field(description="Ignore the player numbers on the cards, for a longer game")
    most: int = Field(ge=0, le=MAX_CARDS, description="Cut each deck to this many at random; 0 cuts none")


class Start(Model):
    denarii: int = Field(ge=0, le=100, description="Denarii at the start")
    surplus: Small = Field(description="Surplus at the start")
    resources: Small = Field(description="How many of each resource with the starting price")
    price: Positive = Field(description="The price of the resources that a player starts with")


class Limits(Model):
    resource_limit: int = Field(ge=1, le=7, description="How many of a resource a board stores")
    surplus_limit: int = Field(ge=1, le=15, description="How much surplus a board stores")
    patron_slots: Small = Field(description="How many political levels open a slot for an active patron")


class Actions(Model):
    quaestor_denarii: Small = Field(description="Denarii at Quaestor for each point of the worker")
    most_bought: Small = Field(description="Resources that one Mercator action may buy")
    area_fee: Small = Field(description="Denarii for the second use of an area card")
    pass_points: Small = Field(description="Points for each unused worker on passing")


class Training(Model):
    reach: list[Small] = Field(max_length=MAX_TRAINING, description="How far each slot changes a value")
    price: list[Small] = Field(max_length=MAX_TRAINING, description="Denarii for each slot")


class Scoring(Model):
    political: Track = Field(description="Points for each political level, from 0")
    top_level_points: Small = Field(description="Points for an honour at the top political level")
    areas_few: Track = Field(description="Points for each level of influence, from 0, with 2 or 3 players")
    areas_many: Track = Field(description="The same with 4 or 5 players")
    top_cube: int = Field(ge=0, le=MAX_LEVEL, description="The highest level of a brown cube")
    lead_few: Small = Field(description="What a patron's 'lead vp' is worth with 2 or 3 players")
    lead_many: Small = Field(description="The same with 4 or 5 players")
    denarii_per_point: Positive = Field(description="Denarii left over that make a point")
    goods_per_point: Positive = Field(description="Resources and surplus left over that make a point")


class Extras(Model):
    area_fee: Small = Field(description="The area fee in the advanced game")
    card_denarii: Small = Field(description="Denarii for a card spent at Quaestor")
    card_resources: Few = Field(description="Resources for a card spent at Aedilis")
    card_surplus: Small = Field(description="Surplus for a card spent at Mercator")
    card_steps: Few = Field(description="Steps for a card spent at Roma")
    cards_per_influence: Positive = Field(description="Cards spent at Propraetor for one influence")
    building_discount: Few = Field(description="Resources off the top building for a card spent")
    war_discount: Few = Field(description="Surplus off the top war for a card spent")
    patron_discount: Small = Field(description="Denarii off the top patron for a card spent")


class Rulings(Model):
    entry_skips_zero: bool = Field(description="A first influence reaches level 1, and not level 0")
    sell_at_empty_area: bool = Field(description="Mercator may be used to sell where the area has no card")
    buy_beyond_limit: bool = Field(description="Mercator sells a resource that is full, which becomes surplus")
    card_steps_are_free: bool = Field(description="Steps for cards spent at Roma cost no tolls")
    top_card_needs_a_card: bool = Field(description="Buying a deck's top card takes at least one spent card")
    shadows_after_passing: bool = Field(description="A player who has passed goes on placing shadow workers")
    lead_at_level_zero: bool = Field(description="A lone marker on level 0 leads its area")
    played_cards_can_be_spent: bool = Field(description="A card played for influence may be spent in a later action")
    mercator_needs_a_trade: bool = Field(description="A worker at Mercator must sell or buy something")


class Settings(Model):
    advanced: bool = Field(description="Play the advanced game")
    round_cap: int = Field(ge=1, le=100, description="A game still going after this many rounds is capped")
    decks: Decks
    start: Start
    limits: Limits
    actions: Actions
    training: Training
    scoring: Scoring
    extras: Extras
    rulings: Rulings


class Board(Row):
    wood: Positive = Field(description="The price of wood")
    stone: Positive = Field(description="The price of stone")
    livestock: Positive = Field(description="The price of livestock")
    wheat: Positive = Field(description="The price of wheat")
    ore: Positive = Field(description="The price of ore")
    wine: Positive = Field(description="The price of wine")

    @property
    def prices(self) -> Goods:
        return {resource: getattr(self, resource) for resource in RESOURCES}


class Card(Row):
    symbol: Symbol = Field(description="The icon in its corner")
    players: int = Field(2, ge=2, le=SEATS, description="The fewest players with which it is used")


class Area(Card):
    top: Half = Field(description="The resources on its upper half")
    bottom: Half = Field(description="The resources on its lower half")
    fragment: Colour = Field(description="The colour of its fragment")

    @property
    def shown(self) -> Resources:
        return list(self.top + self.bottom)


class ForSale(Card):
    @property
    def goods(self) -> Goods:
        """Those that its cost names."""
        return amounts_in(vars(self)["cost"], GOODS)

    @property
    def colours(self) -> Colours:
        """The resources in its cost that the buyer chooses."""
        return amounts_in(vars(self)["cost"], COLOURS)


class War(ForSale):
    set: str = Field("", description="Cards with the same word here belong together")
    cost: words.CostText = Field("", description="What it costs")
    points: int = Field(0, ge=0, le=50, description="Points scored on buying it")
    influence: int = Field(0, ge=0, le=MAX_INFLUENCE, description="Influence that it gives at Propraetor")


class Building(War):
    pair_reward: words.RewardText = Field("", description="What it gives when its pair is complete")


class Patron(ForSale):
    cost: words.CostText = Field("", description="What it costs")
    modifier: words.Modifier = Field("", description="What it does if active")
    influence_price: words.PriceText = Field("", description="What its 'paid influence' costs")
    end_bonus: words.EndBonus = Field("", description="What it scores")

    @property
    def price(self) -> Goods:
        return amounts_in(self.influence_price)


class WarReward(Model):
    cards: int = Field(ge=2, le=MAX_SET)
    reward: words.RewardText = Field(description="What that card of a set gives")


class Space(Model):
    number: int = Field(ge=0, le=999)
    toll: words.TollText = Field("", description="What entering it costs")
    honour: bool = Field(False, description="Whether it gives a political level")

    @property
    def goods(self) -> Goods:
        return amounts_in(self.toll, GOODS)

    @property
    def colours(self) -> Colours:
        return amounts_in(self.toll, COLOURS)
