"""What is on the table. An area has the number of the worker that uses it, and a slot that of the highest that may."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from simlab import kit
from simlab.games.ave_roma import schema
from simlab.games.ave_roma.limits import check_limits
from simlab.games.ave_roma.schema import MAX_CARDS, Area, Building, Patron, War
from simlab.games.ave_roma.words import ACTIONS, COLOURS, GAINS, GOODS, LOCATIONS, RESOURCES, SYMBOLS

WORKERS = 5
VALUES = AREAS = SLOTS = range(1, WORKERS + 1)
TOP = WORKERS + 1
"""In the advanced game a deck's top card lies face up, as one more slot of its row."""
TRAINING_SLOTS = range(1, schema.MAX_TRAINING + 1)
NO_MARKER = -1
SHADOW_PLAYERS = 2
ENDINGS = ("area deck", "building deck", "war deck", "patron deck")
Value = Annotated[int, VALUES]
Source = Literal["buildings", "wars", "passing", "modifiers", "patrons", "politics"]


def _deck_of(table: Any) -> Any:
    class Deck(kit.Record):
        """A shorter game draws only some of the unseen cards, so that no one can know which were cut."""

        unseen = kit.set_of(table)
        left = kit.small()
        chance = kit.small()
        row = kit.by(range(1, TOP + 1), kit.one_of(table))

    return Deck


def _cards_of(table: Any) -> Any:
    class Cards(kit.Record):
        """A seat's from one deck. The unspent ones still have their symbol, and the unplayed their influence."""

        owned = kit.set_of(table)
        unspent = kit.quiet(kit.set_of(table))
        unplayed = kit.quiet(kit.set_of(table))

        @kit.prepared(kit.by(SYMBOLS, kit.set_of(table)))
        def with_symbol(self) -> list[Any]:
            return [[card for card in self.owned.of if card.symbol == symbol] for symbol in SYMBOLS]

        @kit.prepared(kit.by(table, kit.set_of(table)))
        def fellows(self) -> list[Any]:
            """The cards of each card's pair or set, itself among them."""
            sets = {card: kit.plain(getattr(card, "set", "")) or card for card in self.owned.of}
            return [[other for other in sets if sets[other] == own] for own in sets.values()]

    return Cards


BuildingDeck, WarDeck, PatronDeck, AreaDeck = map(_deck_of, (Building, War, Patron, Area))
Buildings, Wars, Patrons, Areas = map(_cards_of, (Building, War, Patron, Area))


class Sheet(kit.Record):
    """All that a seat has."""

    stock = kit.Purse(GOODS)
    vp = 0
    points_from = kit.quiet(kit.by(Source, 0))
    workers = kit.Zone(seen_by="all", of=VALUES)
    training_slots = kit.set_of(TRAINING_SLOTS)
    trainee = kit.quiet(kit.by(TRAINING_SLOTS, kit.small()))
    passed = kit.quiet(False)
    political_level = kit.small()
    colosseum_space = kit.small()
    marker = kit.quiet(kit.by(AREAS, kit.small(NO_MARKER)))
    buildings = Buildings()
    wars = Wars()
    patrons = Patrons()
    areas = kit.quiet(Areas())
    active_patrons = kit.set_of(Patron)
    odd_fragments = kit.set_of(COLOURS)
    repeated = kit.quiet(kit.ShortList(schema.MAX_REPEATS, of=Patron))
    tallied = kit.quiet(False)

    def holdings(self) -> Iterator[Any]:
        yield self.buildings
        yield self.wars
        yield self.patrons
        yield self.areas

    def earn(self, source: Source, points: int) -> None:
        self.vp += points
        self.points_from[source] += points


class Province(kit.Record):
    """One of the five areas."""

    card = kit.quiet(kit.one_of(Area))
    slid_up = False
    cube = kit.small()

    @property
    def is_fresh(self) -> bool:
        """Then it costs no fee."""
        return bool(self.card and not self.slid_up)


class Action(kit.Record):
    """What a worker is doing, and what is left of it."""

    location = kit.one_of(*LOCATIONS, or_none=True)
    area = kit.small()
    slot = kit.small()
    main = kit.one_of("done", "waiting", "trading", "half", "third")
    fee = kit.small()
    helpers = kit.set_of(Patron)
    sellers = kit.set_of(Patron)
    """The helpers that still offer influence for a price."""
    picks = steps = cubes = trainings = pledged = 0
    may_spend = False
    spent = 0
    symbol = kit.one_of(*SYMBOLS)
    bought = kit.small()
    sold = kit.set_of(RESOURCES)
    newcomer = kit.one_of(Patron)
    set_bonus = kit.goods(GAINS)
    """It waits until its card is paid for."""


class Debt(kit.Record):
    """What is left of a bill, while the seat chooses how to pay."""

    goods = kit.goods(GOODS)
    colours = kit.goods(COLOURS)
    discount = 0
    surplus_pays = resources_pay = False


class Table(kit.Rulebook):
    settings: schema.Settings
    boards = kit.rows(schema.Board, schema.MAX_BOARDS)
    buildings = kit.rows(Building, MAX_CARDS, report=True)
    wars = kit.rows(War, MAX_CARDS, report=True)
    patrons = kit.rows(Patron, MAX_CARDS, report=True)
    areas = kit.rows(Area, MAX_CARDS, report=True)
    war_sets = kit.rows(schema.WarReward, schema.MAX_SET, least=0, key=("cards",))
    colosseum = kit.rows(schema.Space, schema.MAX_SPACES, order=lambda space: space.number, least=2, key=("number",))

    stage = kit.quiet(kit.one_of("playing", "last actions", "scoring"))
    ran_out = kit.quiet(kit.one_of(*ENDINGS, or_none=True))
    order = kit.quiet(kit.ShortList(schema.SEATS, of=kit.Seat))
    building_deck = kit.quiet(BuildingDeck())
    war_deck = kit.quiet(WarDeck())
    patron_deck = kit.quiet(PatronDeck())
    area_deck = kit.quiet(AreaDeck())
    area = kit.by(AREAS, Province())
    placed = kit.quiet(kit.by(LOCATIONS, kit.Zone(seen_by="all", of=VALUES)))
    shadows_at = kit.quiet(kit.by(LOCATIONS, kit.small()))
    shadows = kit.quiet(kit.by(range(SHADOW_PLAYERS), kit.Zone(seen_by="all", of=VALUES)))
    for_shadow = kit.quiet(False)
    sheet = kit.each(Sheet())
    bonus_first = kit.quiet(False)
    action = kit.quiet(Action())
    debt = kit.quiet(Debt())
    to_choose = kit.quiet(kit.Purse(COLOURS))
    free_influence = 0

    visits = kit.Counters(ACTIONS)
    area_cards = kit.Counter()
    political_level = kit.Counter()
    cards_spent = kit.Counter()

    @kit.prepared(kit.by(range(TOP), kit.set_of(VALUES)))
    def up_to(self) -> list[range]:
        check_limits(self.config, self.players)
        return [range(1, value + 1) for value in range(TOP)]

    @property
    def own(self) -> Sheet:
        return self.sheet[self.seat]

    @property
    def purse(self) -> kit.Goods:
        return self.own.stock.goods

    @property
    def prices(self) -> Any:
        return self.boards[self.character[self.seat]].prices

    def note_visit(self, action: Any) -> None:
        self.log_card(action, kit.TAKEN)
        self.log_card(action, kit.USED)
        self.visits.add(action)
