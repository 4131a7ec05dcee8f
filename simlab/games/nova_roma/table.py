"""What is on the table."""

from typing import Any

from simlab import kit
from simlab.games.nova_roma import schema
from simlab.games.nova_roma.house import Cards, Hand, House, Side
from simlab.games.nova_roma.limits import CITY_COLUMNS, CITY_ROWS, check_limits
from simlab.games.nova_roma.schema import MAX_DECK, MAX_OFFER, SIDE, SPOTS, Follower, Strip, Tile, Track
from simlab.games.nova_roma.words import ACTIONS, CONTRACT_ACTIONS, MAX_POWER, Action

OFFERS = ("shipping", "buildings", "followers", "basic", "special")
MOST_DUE = 48


def declining(name: str, words: str = "") -> Any:
    """A choice that does nothing, and so ends what is being asked."""

    def decline(self: Any) -> Any:
        return kit.NONE

    decline.__name__ = name
    return kit.choice(words or name.replace("_", " "))(decline)


class Forum(kit.Record):
    actions = kit.quiet(kit.ShortList(2 * SIDE, of=ACTIONS))
    """Those of the rows, and then those of the columns."""
    line = kit.quiet(kit.by(ACTIONS, kit.set_of(SPOTS)))
    free = emperor = kit.quiet(kit.set_of(SPOTS))
    patricians = kit.quiet([kit.set_of(SPOTS)] * schema.SEATS)

    def actions_at(self, spot: int) -> tuple[Action, Action]:
        return self.actions[spot // SIDE], self.actions[SIDE + spot % SIDE]

    def power(self, seat: int, action: Action) -> int:
        return min(len((self.patricians[seat] | self.emperor) & self.line[action]), MAX_POWER)


class Due(kit.Record):
    """A reward that its seat has yet to make choices for."""

    seat = kit.one_of(kit.Seat)
    reward = kit.one_of("any good", "card", "sails", "steps", "block", "free follower", "paid placement")
    amount = kit.small()
    is_begun = False


class Table(kit.Rulebook):
    settings: schema.Settings
    followers = kit.rows(Follower, schema.MAX_FOLLOWERS, report="Follower")
    shipping = kit.rows(schema.ShippingContract, MAX_DECK, report=False)
    buildings = kit.rows(schema.BuildingContract, MAX_DECK, report=False)
    tiles = kit.rows(Tile, MAX_DECK, report="Estate tile")
    strips = kit.rows(Strip, MAX_DECK, report="Mosaic strip")
    mosaic = kit.rows(
        schema.MosaicPrize, len(schema.MOSAIC_PARTS), least=0, order=lambda row: [*schema.MOSAIC_PARTS].index(row.name)
    )
    harbors = kit.rows(schema.Harbor, schema.MAX_ROUTES * (schema.MAX_HARBORS + 1), key=("route", "number"))
    tracks = kit.rows(Track, schema.MAX_TRACKS, report=False)
    tokens = kit.rows(schema.RewardToken, MAX_DECK, least=0, report=False)
    emperor = kit.rows(schema.EmperorTile, MAX_DECK)
    levels = kit.rows(schema.Level, 20)

    forum = Forum()
    city = kit.quiet(kit.Grid(CITY_COLUMNS, CITY_ROWS, holds=kit.one_of(kit.Seat)))
    site_tokens = kit.quiet(kit.ShortList(schema.MAX_SITES, of=schema.RewardToken))
    shipping_offer = Cards(MAX_OFFER, schema.ShippingContract, places=lambda game: game.contracts_on_offer)
    building_offer = Cards(MAX_OFFER, schema.BuildingContract, places=lambda game: game.contracts_on_offer)
    follower_offer = Cards(MAX_OFFER, Follower, places=lambda game: game.settings.actions.follower_offer)
    basic_tiles = Cards(MAX_OFFER, Tile, places=lambda game: len(game.settings.estate.basic_prices))
    special_tile = Cards(1, Tile)
    strips_on_show = kit.set_of(Strip)
    favoured_chariot = upcoming_chariot = kit.one_of(Track)
    next_first_player = kit.one_of(kit.Seat)
    ships_home = blocked_legionnaires = 0
    house = kit.each(House())
    hand = kit.each(Hand(schema.MAX_HAND, Follower, seen_by="owner"))
    packet = kit.each(Hand(schema.MAX_PACKET, Follower, seen_by="owner"))
    side = kit.each(Side(), spare=True)

    # All can tell what is left in the other stacks, and chance decides each draw.
    deck = kit.quiet(kit.Zone(seen_by="nobody", of=Follower))
    discards = kit.quiet(kit.Zone(seen_by="all", of=Follower))
    shipping_deck = kit.quiet(kit.Zone(seen_by="all", of=schema.ShippingContract))
    building_deck = kit.quiet(kit.Zone(seen_by="all", of=schema.BuildingContract))
    tile_stack = kit.quiet(kit.by(("basic", "special"), kit.Zone(seen_by="all", of=Tile)))
    token_stack = kit.quiet(kit.Zone(seen_by="all", of=schema.RewardToken, start="copies"))
    chariot_stack = kit.quiet(kit.Zone(seen_by="all", of=Track, start="chariots"))
    emperor_stack = kit.quiet(kit.set_of(schema.EmperorTile))
    strip_stack = kit.quiet(kit.set_of(Strip))
    gaps = kit.quiet(kit.set_of(OFFERS))

    # The turn in hand.
    actions_left = kit.quiet(kit.set_of(ACTIONS))
    power = kit.quiet(kit.small())
    has_claimed = is_waived = is_petitioned = kit.quiet(False)
    resting = kit.quiet(kit.set_of(Follower))
    """Followers that must await the next action."""
    owed = kit.quiet(kit.one_of(*CONTRACT_ACTIONS, or_none=True))
    """The Sail or Build that Followers are being used for, while it still needs its contract."""
    due = kit.quiet(kit.ShortList(MOST_DUE, Due()))

    sail_actions = build_actions = trade_actions = upgrade_actions = kit.Counter()
    petition_actions = recruit_actions = race_actions = produce_actions = kit.Counter()
    forfeits = power_ = achievements = first_player_claims = blocks = reward_tokens = kit.Counter()

    @kit.prepared(0)
    def sides(self) -> int:
        """With one or two players, the side after theirs is the bot's or the neutral colour's."""
        check_limits(self)
        return self.players + (self.players <= 2)

    @property
    def contracts_on_offer(self) -> int:
        return int(self.settings.actions.contract_reach[-1])

    @property
    def own(self) -> House:
        return self.house[self.seat]
