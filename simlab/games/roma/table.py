"""What is on the table. A disc has the number of the pips that activate it."""

from typing import Annotated, Literal, get_args

from simlab import kit
from simlab.games.roma.limits import check_limits
from simlab.games.roma.schema import MAX_CARDS, MAX_DISCS, Card, Kind, Power, Settings

DISCS = range(1, MAX_DISCS + 1)
Disc = Annotated[int, DISCS]
Pips = Annotated[int, DISCS]
Source = Literal[
    "start", "empty_discs", "forum", "basilica", "templum", "legat", "mercatus", "tribunus_plebis", "mercator", "lost"
]
DIE_USES = (
    "money",
    "cards",
    "activation",
    "Forum points",
    "Templum points",
    "added to a battle",
    "unused",
    "re-rolled",
)
PASSIVE = ("basilica", "templum", "turris", "blank")


class Side(kit.Record):
    """A seat's points and money, and its side of the discs."""

    points = kit.large()
    money = kit.large()
    disc = kit.by(DISCS, kit.one_of(Card))
    blocked = kit.set_of(DISCS)
    points_from = kit.quiet(kit.by(Source, kit.large()))
    filled = kit.quiet(kit.set_of(DISCS))
    active = kit.quiet(kit.set_of(DISCS))
    of_kind = kit.quiet(kit.by(Kind, kit.set_of(DISCS)))
    having = kit.quiet(kit.by(Power, kit.set_of(DISCS)))

    def credit(self, source: Source, points: int) -> None:
        self.points += points
        self.points_from[source] += points


class Table(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card, MAX_CARDS, own_name="power")
    stockpile = kit.large()
    deck = kit.Zone(seen_by="nobody", start="copies")
    discards = kit.quiet(kit.Zone(seen_by="all"))
    hand = kit.each(kit.Zone(seen_by="owner"))
    drawn = kit.each(kit.Zone(seen_by="owner"))
    """Cards to choose among, to pass, or to lay again."""
    face_down = kit.each(kit.Slots(MAX_DISCS, seen_by="owner", places=lambda game: game.settings.dice.sides))
    side = kit.each(Side())
    dice = kit.Pool(lambda game: game.settings.dice.count, sides=lambda game: game.settings.dice.sides, uses=DIE_USES)
    battle_die = kit.quiet(
        kit.Pool(sides=lambda game: game.settings.dice.battle_sides, uses=("battle won", "battle lost"))
    )
    weakened = 0

    turns_ = kit.Counter()
    money_taken = kit.Counter()
    cards_laid = kit.Counter()
    activations = kit.Counter()
    battles = kit.Counter()
    battles_won = kit.Counter()
    cards_lost = kit.Counter()

    @kit.prepared(kit.set_of(DISCS))
    def discs(self) -> range:
        check_limits(self.config, self.cards)
        return range(1, self.settings.dice.sides + 1)

    @kit.prepared(kit.by(Kind, kit.set_of(Card)))
    def cards_of_kind(self) -> dict[str, kit.Set]:
        return {kind: self.cards.where(lambda card, kind=kind: card.kind == kind) for kind in get_args(Kind)}

    @property
    def own(self) -> Side:
        return self.side[self.seat]

    @property
    def rival(self) -> Side:
        return self.side[1 - self.seat]

    def put_down(self, seat: int, card: Card, disc: int) -> None:
        """A card that it covers is discarded."""
        if disc in self.side[seat].filled:
            self.discard_from(seat, disc)
        self.mark(seat, card, disc)
        self.side[seat].disc[disc] = card

    def pick_up(self, seat: int, disc: int) -> Card:
        card = self.side[seat].disc[disc]
        self.mark(seat, card, disc)
        self.side[seat].disc[disc] = kit.NONE
        return card

    def discard_from(self, seat: int, disc: int) -> None:
        self.say(f"{self.side[seat].disc[disc]} is discarded")
        self.discards.add(self.pick_up(seat, disc))

    def mark(self, seat: int, card: Card, disc: int) -> None:
        """Add the disc to the side's sets if the card has come, or drop it from them if it has gone: `^=` does both.

        A barred card that reaches a seat unasked fills a disc, and no more.
        """
        side, power = self.side[seat], "blank" if self.is_barred(card, seat) else card.does
        side.filled ^= disc
        side.of_kind[card.kind] ^= disc
        side.having[power] ^= disc
        if power not in PASSIVE:
            side.active ^= disc

    def note_used(self, seat: int, discs: kit.Set) -> None:
        for disc in discs:
            self.log_card(self.side[seat].disc[disc], kit.USED, seat)

    def next_to_lay(self, cards: kit.Set) -> Card:
        """Where all of some cards must go down, any one order reaches every layout. Forums go first."""
        return min(
            cards, key=lambda card: 0 if card.does == "forum" else 1 if card.does in ("basilica", "templum") else 2
        )
