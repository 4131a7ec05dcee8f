"""What each player has."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

from simlab import kit
from simlab.games.nova_roma.schema import MAX_ESTATE_SIDE, MAX_ROW, MAX_SHIPS, Follower, Harbor, Strip, Tile, Track
from simlab.games.nova_roma.words import PLACES, STOCK, Colour, Tally, Zone

PLOTS = tuple(f"{column}{row + 1}" for row in range(MAX_ESTATE_SIDE) for column in "abcde")
"""The cells that an Estate has room for."""
Source = Literal["sailing", "contracts", "zones", "chariots", "finishes", "animals", "mosaic"]


class Cards(kit.Slots):
    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        """A replay tells which cards come and go, and not how the others slide. A hand is told in no order."""
        slots = list(super()._facts(telling))
        cards = Counter("an unseen card" if words == "?" else words for _, words in slots if words != "-")
        yield from slots if telling.draws and self.seen_by == "all" else [("", cards)]


class Hand(Cards):
    """Cards with no gaps between them."""

    def __iter__(self) -> Iterator[Any]:
        for slot in self.slots:
            if not slot:
                return
            yield slot.card

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def remove(self, card: Any) -> None:
        """The last card takes its place."""
        slot, last = self.slot[self.index(card)], self.slot[len(self) - 1]
        slot.take()
        if last:
            last.give(slot)


class Ships(kit.ShortList):
    """One in the start port is at no harbor."""

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        yield "", "at " + " and ".join(map(self._game.name_of_harbor, self))


class Estate(kit.Record):
    """The Production Area."""

    tile = kit.quiet(kit.by(PLOTS, kit.one_of(Tile)))
    posted = spent = pastures = kit.quiet(kit.set_of(PLOTS))
    """The cells with an Artisan, with a tile that is face down, and with animals."""


class House(kit.Record):
    stock = kit.Purse(STOCK)
    """Its Artisans are the available ones."""
    tally = kit.by(Tally, 0)
    followers = kit.ShortList(MAX_ROW, of=Follower)
    enlisted = kit.quiet(kit.set_of(Follower))
    exhausted_followers = kit.set_of(Follower)
    estate = Estate()
    animals = blocks_left = achievement_tokens = waiting_tokens = kit.small()
    strips = kit.by(Colour, kit.one_of(Strip))
    claimed = kit.set_of(PLACES)
    turns_left = kit.quiet(kit.small())

    def has(self, measure: Any) -> int:
        return self.stock[measure] if measure in STOCK else int(self.tally[measure])

    def earns(self, clause: Any) -> int:
        return int(clause.pays(self.has(clause.measure) if clause.measure else 0))


class Side(kit.Record):
    """One colour's pieces on the main board. The solo bot and the neutral colour have these too."""

    points = kit.by(Source, 0)
    blocks = kit.by(Zone, kit.small())
    space = kit.by(Track, kit.small())
    leads = kit.set_of(Track)
    ships = Ships(MAX_SHIPS, of=Harbor)
