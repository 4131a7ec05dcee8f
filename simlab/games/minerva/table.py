"""What is on the table."""

from typing import Any

from simlab import kit
from simlab.games.minerva import schema
from simlab.games.minerva.city import City
from simlab.games.minerva.limits import check_limits
from simlab.games.minerva.schema import MAX_LOCATION_ROWS, MAX_LOCATIONS, MAX_TEMPLES, OTHER_TILES, Tile
from simlab.games.minerva.words import CATEGORIES, GOODS, STACKS

MAX_TOKENS = 9_999
"""Denarii, glory and cultural points stop here, so that no config can overflow a sheet."""
COUNTERS = (
    *("facilities", "temples", "lines", "line_tiles", "assistants"),
    *("culture_tiles", "glory_tiles", "first_passes", "pass_income", "fees"),
)


class Sheet(kit.Record):
    """What a player has, but for the city."""

    goods = kit.Purse(GOODS)
    denarii = glory = 0
    """Denarii are below zero while resources are being sold to cover a payment."""
    residences = assistants = assistants_in_reserve = order_tile = kit.small()
    """The order tile is 0 until the player passes."""
    culture_points = glory_points = 0
    honours = kit.quiet(0)
    """Culture and glory tiles."""
    built = kit.by(CATEGORIES, 0)


class Table(kit.Rulebook):
    settings: schema.Settings
    tiles = kit.rows(schema.Location, MAX_LOCATION_ROWS)
    temples = kit.rows(schema.Temple, MAX_TEMPLES, least=0)
    culture = kit.rows(schema.CultureTile, len(STACKS) * schema.MAX_CULTURE_TILES, least=0)
    rounds = kit.rows(schema.Round, schema.MAX_ROUNDS, key=("number",), order=lambda row: row.number)
    levels = kit.rows(schema.Level, 20)
    box = kit.rows(
        Tile, len(OTHER_TILES) + MAX_LOCATION_ROWS + MAX_TEMPLES, joins=("tiles", "temples"), first=OTHER_TILES
    )

    sheet = kit.each(Sheet())
    city = kit.quiet(kit.each(City()))
    passes = kit.small()
    culture_taken = kit.by(STACKS, kit.small())

    # A lot is one tile on offer or, in the solo game, a pair of which only one gets built.
    lots = partners = kit.quiet(kit.ShortList(MAX_LOCATIONS + MAX_TEMPLES, of=Tile))
    # All can tell what is left in the stacks, and chance decides each draw.
    location_stack = temple_stack = kit.quiet(kit.Zone(seen_by="all", of=Tile))
    under_the_round_tile = 0

    # The turn in hand.
    marks = kit.by(STACKS, 0)
    free_marks = 0
    """Cultural points, and those that may go to any stack."""
    has_acted = owes_a_temple = kit.quiet(False)
    in_hand = kit.quiet(kit.one_of(Tile))
    """The tile that is being placed or used."""
    lifted = kit.quiet(0)
    """The place in its city of the piece that an Aqueduct is moving."""

    tally = kit.Counters(COUNTERS)

    @kit.prepared(0)
    def column(self) -> int:
        """Copies are listed for 2, 3 and 4 players, and the solo game uses those for 2."""
        check_limits(self.config, column := max(self.players, 2) - 2)
        return column

    @property
    def own(self) -> Sheet:
        return self.sheet[self.seat]

    @property
    def own_city(self) -> City:
        return self.city[self.seat]

    def yield_of(self, clause: Any, x: int, y: int, seat: int) -> int:
        """How many of its reward a clause of a tile on that cell gives."""
        if not clause.measure:
            return int(clause.pays(0))
        is_held = clause.measure in GOODS
        measured = self.sheet[seat].goods[clause.measure] if is_held else self.city[seat].count(clause.measure, x, y)
        return int(clause.pays(measured))
