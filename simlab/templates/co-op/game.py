"""GAME_TITLE: build five fireworks together, from cards that only your partner sees.

After Hanabi, by Antoine Bauza, for two. This is unofficial.
A third mistake keeps the score, and the levels are stand-ins.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from simlab import kit

Colour = Literal["red", "yellow", "green", "blue", "white"]
RANKS = range(1, 6)
Rank = Annotated[int, RANKS]
TENTHS = 10


class Settings(kit.Model):
    hand_size: int = kit.Field(ge=1, le=6, description="The cards that each holds")
    clues: int = kit.Field(ge=1, le=20, description="Clue tokens, all ready at the start")
    mistakes: int = kit.Field(ge=1, le=10, description="So many end the game")


class Card(kit.Row):
    colour: Colour = kit.Field(description="Its firework")
    rank: int = kit.Field(ge=1, le=5, description="Its place there")
    copies: int = kit.Field(ge=0, le=10, description="How many the deck has")


class Level(kit.Level):
    score: int = kit.Field(ge=1, le=25, description="The score that wins")


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card, most=50)
    levels = kit.rows(Level)
    deck = kit.Zone(seen_by="nobody", start="copies")
    hand = kit.each(kit.Slots(6, seen_by="others"))
    gone = kit.Zone(seen_by="all")
    firework = kit.by(Colour, 0)
    clues = 0
    mistakes = 0
    last_turns = 0

    def setup(self) -> None:
        self.clues = self.settings.clues
        for seat in self.seats:
            self.deck.deal(self.hand[seat], self.settings.hand_size)

    def is_next(self, card: Card) -> bool:
        return card.rank == self.firework[card.colour] + 1

    @kit.move
    def play(self, place: kit.Place = kit.among(hand)) -> None:
        card = self.hand[self.seat].give_from(place, self.gone)
        if self.is_next(card):
            self.firework[card.colour] += 1
            self.clues = min(self.clues + (card.rank == max(RANKS)), self.settings.clues)
        else:
            self.mistakes += 1
        self.wrap_up(draws=True)

    @kit.move
    def discard(self, place: kit.Place = kit.among(hand)) -> None:
        kit.only_if(self.clues < self.settings.clues)
        self.hand[self.seat].give_from(place, self.gone)
        self.clues += 1
        self.wrap_up(draws=True)

    @kit.move("name {colour}")
    def name_a_colour(self, colour: Colour) -> None:
        kit.only_if(self.clues > 0, any(card.colour == colour for card in self.hand[1 - self.seat]))
        self.hand[1 - self.seat].tell(lambda card: card.colour == colour)
        self.clues -= 1
        self.wrap_up(draws=False)

    @kit.move("name {rank}")
    def name_a_rank(self, rank: Rank) -> None:
        kit.only_if(self.clues > 0, any(card.rank == rank for card in self.hand[1 - self.seat]))
        self.hand[1 - self.seat].tell(lambda card: card.rank == rank)
        self.clues -= 1
        self.wrap_up(draws=False)

    def wrap_up(self, draws: bool) -> None:
        """Once the deck is empty, each has one more turn."""
        self.last_turns += not self.deck
        self.deck.deal(self.hand[self.seat], draws)
        if self.mistakes == self.settings.mistakes:
            self.finish("mistakes")
        elif min(self.firework) == max(RANKS):
            self.finish("all built")
        elif self.last_turns == self.players:
            self.finish("empty deck")
        self.end_turn()

    @kit.points
    def fireworks(self, seat: int) -> int:
        return sum(self.firework)

    def to_beat(self) -> int:
        return self.level.score - 1

    def odds(self, cards: kit.Set, wanted: kit.Set) -> int:
        """In tenths, rounded down, that an unseen one of `cards` is among the `wanted`."""
        left = sum(card.copies - self.gone.count(card) for card in cards)
        return TENTHS * sum(card.copies - self.gone.count(card) for card in cards & wanted) // max(left, 1)

    @kit.hint("play", "discard")
    def own_card(self, place: int) -> Iterator[tuple[int, int]]:
        cards = self.hand[self.seat].slot[place].may_be
        yield self.odds(cards, cards.where(self.is_next)), 0
        yield self.odds(cards, cards.where(lambda card: card.rank <= self.firework[card.colour])), 1
        yield len(cards), 2

    @kit.hint
    def hands(self, seat: int) -> Iterator[tuple[int, int]]:
        """How sure each holder can be that a card is next, and of the partner's cards whether they are."""
        wanted = self.cards.where(self.is_next)
        for owner in self.seats:
            for slot in self.hand[owner].slots:
                if slot:
                    yield self.odds(slot.may_be, wanted), 0 if owner == seat else 1 + (slot.card in wanted)

    @kit.hint("name_a_colour")
    def colour_clue(self, colour: Colour) -> Iterator[tuple[int, int]]:
        yield from self.after_a_clue(self.cards.where(lambda card: card.colour == colour))

    @kit.hint("name_a_rank")
    def rank_clue(self, rank: int) -> Iterator[tuple[int, int]]:
        yield from self.after_a_clue(self.cards.where(lambda card: card.rank == rank))

    def after_a_clue(self, named: kit.Set) -> Iterator[tuple[int, int]]:
        wanted = self.cards.where(self.is_next)
        for slot in self.hand[1 - self.seat].slots:
            if slot.card in named and slot.may_be - named:
                yield self.odds(slot.may_be & named, wanted), slot.card in wanted


GAME = kit.declare(
    Rules,
    name="game-name",
    title="GAME_TITLE",
    players=range(2, 3),
    teams=kit.TOGETHER,
    credit="After Hanabi, by Antoine Bauza",
)
