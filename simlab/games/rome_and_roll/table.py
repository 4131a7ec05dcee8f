"""What is on the table, and the marks that every chapter makes on it."""

from typing import Annotated, Any, Literal

from simlab import kit
from simlab.games.rome_and_roll import schema
from simlab.games.rome_and_roll.city_map import COLUMNS, ROWS, CityMap
from simlab.games.rome_and_roll.schema import Advisor, Blueprint, Character, Face, Region, Road, SenecaCard, Settlement
from simlab.games.rome_and_roll.vocabulary import ACTIONS, COLOURS, GODS, GOODS, KINDS, TRACKS, TRIGGERS, WORKERS, Track

BUILDINGS, FORUM = range(63), 0
"""Buildings and areas of Rubble are numbered as they are drawn."""
Building = Annotated[int, BUILDINGS]
Aid = Literal["none", "bacchus", "juno", "mars", "mercury"]
"""The Favour that an action is taken with."""
Refusal = Literal[
    "stop there",
    "draft no second die yet",
    "produce nothing",
    "find nothing to steal",
    "find no Favour to claim",
    "find no free settlement",
]
FATES, USES = ("drafted", "left over"), (*ACTIONS, "no action", "turned over", "denied by Seneca")


def face_order(face: Face) -> tuple[int, int]:
    return COLOURS.index(face.colour), face.number


def _of_the_side(row: Any, *key: str) -> Any:
    """The file has both sides of the map, and sets need room for one."""
    most = schema.MAX_ON_A_SIDE
    rows = kit.rows(row, most, only=lambda row, players: row.side == schema.side_for(players), key=("side", *key))
    rows.options["most"] = 2 * most
    return rows


class Holdings(kit.Record):
    """What Seneca has too."""

    foreman = kit.one_of(Blueprint)
    favours = kit.set_of(GODS)
    settlements = kit.set_of(Settlement)
    roads = kit.set_of(Road)
    nero_points = 0


class Sheet(Holdings):
    dice = kit.quiet(kit.ShortList(schema.DICE_EACH, of=Face))
    stored = kit.Purse(GOODS)
    track = kit.by(TRACKS, kit.small())
    soldiers_garrisoned = kit.small()
    senators_deployed = kit.small()
    loyalty = kit.by(Advisor, kit.small())
    buildings = kit.quiet(kit.set_of(BUILDINGS))
    overseer = kit.quiet(kit.small(FORUM))
    nero_due = kit.quiet(kit.small())
    unlocked = kit.quiet(kit.set_of(Advisor))
    listens = kit.quiet(kit.set_of(TRIGGERS))
    """What any of its unlocked abilities answers to."""

    @property
    def free_soldiers(self) -> int:
        return int(self.track["soldiers"] - self.soldiers_garrisoned)

    @property
    def free_senators(self) -> int:
        return int(self.track["senators"] - self.senators_deployed)


class SenecasSheet(Holdings):
    """Its Foreman is also the neutral one of the two-player variant."""

    is_proconsul = False
    seals = kit.small()
    seals_last_round = kit.quiet(kit.small())
    thresholds_met = kit.small()


class Die(kit.Record):
    """The die in play, and what the turn has made of it."""

    goods = kit.Purse(GOODS)
    workers = kit.set_of(WORKERS)
    auxiliaries = 0
    army_strength = 0
    unturned = kit.quiet(kit.one_of(Face))
    triggers = kit.quiet(kit.set_of(TRIGGERS))
    actions = kit.quiet(kit.set_of(ACTIONS))
    favour_used = kit.quiet(False)
    senators_ready = kit.quiet(kit.small())
    senators_deployed = kit.quiet(kit.small())
    owed = kit.quiet(0)
    """Resources still to give up in an exchange."""
    blueprint = kit.quiet(kit.one_of(Blueprint))
    walked = kit.quiet(kit.small())
    mustered = kit.quiet(kit.set_of(BUILDINGS))
    region = kit.quiet(kit.one_of(Region))
    legacy_roads = kit.quiet(kit.small())


class Drawn(kit.Record):
    """The Forum and Rubble have no Blueprint, and no owner."""

    neighbours = kit.set_of(BUILDINGS)
    site = kit.large()
    blueprint = kit.one_of(Blueprint)
    owner = kit.one_of(kit.Seat)


class Table(kit.Rulebook):
    settings: schema.Settings
    dice = kit.rows(Face, len(COLOURS) * schema.MAX_FACES, order=face_order, key=("colour", "number"))
    blueprints = kit.rows(
        Blueprint, schema.MAX_BLUEPRINTS, order=lambda row: (row.kind, row.number), report="Blueprint"
    )
    characters = kit.rows(Character, schema.MAX_CHARACTERS)
    advisors = kit.rows(
        Advisor,
        schema.MAX_CHARACTERS * schema.MAX_ADVISORS_EACH,
        report="Advisor",
        least=0,
        owner=("character", "characters"),
    )
    favours = kit.rows(schema.Favour, len(GODS), order=lambda row: row.power, report="Favour", least=0)
    nero = kit.rows(schema.NeroCard, schema.MAX_NERO, order=lambda row: -row.points, only=schema.suits)
    regions = kit.rows(Region, schema.MAX_REGIONS, order=lambda row: row.seneca_order)
    settlements = _of_the_side(Settlement, "name")
    roads = _of_the_side(Road, "near", "far")
    seneca = kit.rows(SenecaCard, schema.MAX_SENECA_CARDS, report=False, least=schema.DICE_EACH)
    levels = kit.rows(schema.Level, 20)
    options = kit.rows(kit.Option, 20, least=0)

    pool = kit.quiet(kit.ShortList(schema.MAX_POOL, of=Face))
    tray = kit.quiet(kit.Pool(of=Face, uses=USES))
    """It throws the pool's dice, and keeps the log of them."""
    die = Die()
    sheet = kit.each(Sheet())
    senecas = SenecasSheet()
    dealt = kit.set_of(Blueprint)
    available = kit.set_of(Blueprint)
    """Those with no Foreman."""
    free_favours = kit.set_of(GODS)
    nero_cards_taken = kit.small()
    final_round = 0
    city = kit.quiet(kit.Grid(COLUMNS, ROWS, kit.small(-1), map=lambda game: CityMap(game.config, game.players).land))
    drawn = kit.quiet(kit.ShortList(len(BUILDINGS), of=Drawn()))
    standing = kit.quiet(kit.set_of(BUILDINGS))
    """The Forum and the players' buildings."""
    of_kind = kit.quiet(kit.by(KINDS, kit.set_of(BUILDINGS)))
    rubble = kit.quiet(kit.set_of(BUILDINGS))
    parks = kit.quiet(kit.set_of(BUILDINGS))

    construct_ = kit.Counter()
    raise_legions_ = kit.Counter()
    conquer_ = kit.Counter()
    expand_ = kit.Counter()
    tax_ = kit.Counter()
    trade_ = kit.Counter()
    passes = kit.Counter()
    double_drafts = kit.Counter()
    bribes = kit.Counter()
    favours_used = kit.Counter()

    @kit.prepared(kit.by(GODS, kit.one_of(schema.Favour)))
    def favour_of(self) -> Any:
        return {favour.power: favour for favour in self.favours}

    @kit.prepared(kit.by(KINDS, kit.set_of(Blueprint)))
    def blueprints_of(self) -> Any:
        return {kind: [each for each in self.blueprints if each.kind == kind] for kind in KINDS}

    @kit.prepared(kit.by(Character, kit.by(TRACKS, 0)))
    def last_box(self) -> Any:
        return [[getattr(each, f"{track}_most") for track in TRACKS] for each in self.characters]

    @kit.prepared(kit.by(Character, kit.by(TRACKS, 0)))
    def blue_box(self) -> Any:
        return [[getattr(each, f"{track}_nero", 0) for track in TRACKS] for each in self.characters]

    @property
    def own(self) -> Sheet:
        return self.sheet[self.seat]

    @kit.choice("{refusal}")
    def decline(self, refusal: Refusal) -> bool:
        return False

    def advance(self, seat: int, track: Track, boxes: int) -> None:
        sheet, character = self.sheet[seat], self.character[seat]
        before = sheet.track[track]
        sheet.track[track] = min(before + boxes, self.last_box[character][track])
        if before < self.blue_box[character][track] <= sheet.track[track]:
            sheet.nero_due += 1

    def claim_nero_cards(self) -> None:
        """Blue boxes marked during one action are settled clockwise from the player who took it."""
        for seat in self.seats_from(self.turn):
            while self.sheet[seat].nero_due:
                self.sheet[seat].nero_due -= 1
                self.sheet[seat].nero_points += self.take_nero_card()

    def take_nero_card(self) -> int:
        """Gives its points. The last card sets the final round, and a claim on an empty deck lapses."""
        if self.nero_cards_taken == len(self.nero):
            return 0
        self.say("A Nero card")
        self.nero_cards_taken += 1
        if self.nero_cards_taken == len(self.nero):
            self.final_round = self.round + 1
        return int(self.nero[self.nero_cards_taken - 1].points)

    def move_foreman(self, owner: Holdings, blueprint: Blueprint) -> None:
        """Any other Foreman there goes home."""
        if owner.foreman:
            self.available |= owner.foreman
        for seat in self.seats:
            if self.sheet[seat].foreman == blueprint:
                self.sheet[seat].foreman = kit.NONE
        if self.senecas.foreman == blueprint:
            self.senecas.foreman = kit.NONE
        owner.foreman = blueprint
        self.available -= blueprint
