"""GAME_TITLE: a deck-builder, with the basic cards and ten kingdom cards of Dominion.

Dominion was designed by Donald X. Vaccarino. This is unofficial. The solo game is simlab's own, and its levels are
stand-ins. A new card that only draws, pays, attacks or trashes is one more row of config/cards.csv.
"""

from typing import Literal

from simlab import kit


class Settings(kit.Model):
    hand_size: int = kit.Field(ge=1, le=20, description="The cards drawn after each turn")
    empty_piles: int = kit.Field(ge=1, le=20, description="The game ends when so many piles have run out")
    victory_piles: list[int] = kit.Field(min_length=4, max_length=4, description="Their size, for 1 to 4 players")


class Card(kit.Row):
    kind: Literal["treasure", "victory", "curse", "action"] = kit.Field(description="Only an action takes an action")
    cost: int = kit.Field(ge=0, le=20, description="In coins")
    pile: int = kit.Field(0, ge=0, le=200, description="Copies in the box: for a curse, per rival. Not for victory")
    start: int = kit.Field(0, ge=0, le=20, description="Copies in each starting deck")
    points: int = kit.Field(0, ge=-20, le=20, description="Victory points")
    coins: int = kit.Field(0, ge=0, le=20, description="More coins to spend")
    draws: int = kit.Field(0, ge=0, le=10, description="More cards in hand")
    actions: int = kit.Field(0, ge=0, le=10, description="More actions")
    buys: int = kit.Field(0, ge=0, le=10, description="More buys")
    trashes: int = kit.Field(0, ge=0, le=10, description="How many cards of your hand you may remove for good")
    curses: int = kit.Field(0, ge=0, le=5, description="An attack: each rival gains so many Curses")
    cuts_to: int = kit.Field(0, ge=0, le=10, description="An attack: each rival discards until so many are left")
    blocks: bool = kit.Field(False, description="Whether showing it from your hand turns an attack away")

    @property
    def passive(self) -> bool:
        """The card report then does not call it dead for never being played."""
        return self.kind != "action"


class Level(kit.Level):
    pace: float = kit.Field(ge=0, le=10, description="The points that the Clock scores in each of your turns")


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card)
    levels = kit.rows(Level)
    supply = kit.Zone(seen_by="all")
    trash_pile = kit.Zone(seen_by="all")
    deck = kit.each(kit.Zone(seen_by="nobody", start="start", refill="discards", granted=True))
    hand = kit.each(kit.Zone(seen_by="owner", mixes_with="deck"))
    in_play = kit.each(kit.Zone(seen_by="all"))
    discards = kit.each(kit.Zone(seen_by="all"))
    phase = kit.one_of("acting", "buying")
    actions = 1
    buys = 1
    coins = 0
    piles_emptied = 0

    def setup(self) -> None:
        for card in self.cards:
            self.supply.add(card, self.pile_size(card))
        for seat in self.seats:
            self.draw(seat, self.settings.hand_size)

    def pile_size(self, card: Card) -> int:
        if card.kind == "victory":
            return self.settings.victory_piles[self.players - 1]
        if card.kind == "curse":
            return card.pile * (self.players - 1)
        return max(card.pile - card.start * self.players, 0)

    def draw(self, seat: int, cards: int) -> None:
        self.deck[seat].deal(self.hand[seat], cards)

    def gain(self, card: Card) -> None:
        self.supply.give(card, self.discards[self.seat])
        self.piles_emptied += card not in self.supply

    @kit.move
    def play(self, card: kit.Used[Card] = kit.among(hand)) -> None:
        kit.only_if(self.phase == "acting", self.actions > 0, card.kind == "action")
        self.hand[self.seat].give(card, self.in_play[self.seat])
        self.actions += card.actions - 1
        self.buys += card.buys
        self.coins += card.coins
        self.draw(self.seat, card.draws)
        self.ask(self.seat, self.trash, times=card.trashes, optional=True)
        if card.curses or card.cuts_to:
            for rival in self.rivals:
                self.ask(rival, self.answer_by, about=card)

    @kit.choice
    def trash(self, card: Card = kit.among(hand)) -> None:
        self.hand[self.seat].give(card, self.trash_pile)

    @kit.choice
    def answer_by(self, way: Literal["blocking", "yielding"]) -> None:
        hand, attack = self.hand[self.seat], self.about
        kit.only_if(way == "yielding" or any(card.blocks for card in hand))
        if way == "yielding":
            for _ in range(min(attack.curses, self.supply.count("Curse"))):
                self.gain(self.cards["Curse"])
            if attack.cuts_to:
                self.ask(self.seat, self.discard, times=len(hand) - attack.cuts_to)

    @kit.choice
    def discard(self, card: Card = kit.among(hand)) -> None:
        self.hand[self.seat].give(card, self.discards[self.seat])

    @kit.move
    def go_shopping(self) -> None:
        """All the treasure in hand counts, as none of these cards makes it better to keep some back."""
        kit.only_if(self.phase == "acting")
        self.phase = "buying"
        self.coins += sum(card.coins * (card.kind == "treasure") for card in self.hand[self.seat])

    @kit.move
    def buy(self, card: kit.Taken[Card] = kit.among(supply)) -> None:
        kit.only_if(self.phase == "buying", self.buys > 0, card.cost <= self.coins)
        self.gain(card)
        self.buys -= 1
        self.coins -= card.cost

    @kit.move
    def stop_buying(self) -> None:
        kit.only_if(self.phase == "buying", self.buys > 0)
        self.buys = 0

    @kit.move
    def clean_up(self) -> None:
        kit.only_if(self.buys == 0)
        self.in_play[self.seat].pour(self.discards[self.seat])
        self.hand[self.seat].pour(self.discards[self.seat])
        self.draw(self.seat, self.settings.hand_size)
        self.phase, self.actions, self.buys, self.coins = "acting", 1, 1, 0
        if "Province" not in self.supply:
            self.finish("provinces")
        elif self.piles_emptied >= self.settings.empty_piles:
            self.finish("piles")
        else:
            self.end_turn()

    def points_in(self, zone: kit.Zone) -> int:
        return sum(card.points for card in zone)

    @kit.points
    def victory(self, seat: int) -> int:
        unseen = self.points_in(self.deck[seat]) + self.points_in(self.hand[seat])
        return unseen + self.points_in(self.in_play[seat]) + self.points_in(self.discards[seat])

    def tiebreak(self, seat: int) -> int:
        """The seats after the last turn's have had one turn fewer."""
        return seat > self.turn

    def to_beat(self) -> int:
        return int(self.level.pace * self.round)


GAME = kit.declare(
    Rules,
    name="game-name",
    title="GAME_TITLE",
    players=range(1, 5),
    default_players=2,
    solo_bot="the Clock",
    credit="After Dominion, by Donald X. Vaccarino",
)
