"""Roma positions arranged by hand and played by name: discs and dice by their pips, cards by what they are called."""

from collections import Counter

from simlab import kit
from simlab.games.roma import GAME

ACTIVATIONS = ("activate", "aim", "use_forum", "use_consul", "use_mercator")
TAKINGS = ("keep", "take_from_the_deck", "take_back")
PLACINGS = ("lay_face_down", "lay_free", "lay_again")


def key(value):
    """A card as the tests write it."""
    return value if type(value) is int else str(value).lower().replace(" ", "_")


class Roma(kit.Trial):
    """A game just dealt."""

    def __init__(self, sets=(), **options):
        super().__init__(GAME, changes=dict(each.split("=", 1) for each in sets), **options)

    def arrange(self, sides, hands, vp, money, dice, seat, discard, deck):
        """The actions of a turn. Cards that are named nowhere go to the deck or, if that is given, to the discards."""
        rules, cards = self.rules, {key(card): card for card in self.rules.cards}
        named = Counter(
            [*discard, *(deck or ()), *(card for each in (*hands, *map(dict.values, sides)) for card in each)]
        )
        every = Counter({key(card): card.copies for card in rules.cards})
        assert not named - every, f"The game has too few copies of {list(named - every)}."
        rest = list((every - named).elements())
        rules.deck = [cards[name] for name in (rest if deck is None else deck)]
        rules.discards = [cards[name] for name in (*discard, *([] if deck is None else rest))]
        rules.dice = dice
        for owner, side in enumerate(rules.side):
            rules.hand[owner] = [cards[name] for name in hands[owner]]
            rules.stockpile += side.points - vp[owner]
            side.credit("start", vp[owner] - side.points)
            side.money = money[owner]
            for disc, name in sides[owner].items():
                rules.put_down(owner, cards[name], disc)

        def from_the_actions_on(rules):
            rules.begin_turn(seat)
            rules.act()
            rules.start_player = 1 - seat
            while not rules.over:
                rules.play_round()

        self.start(from_the_actions_on)
        return self

    def play(self, *moves):
        for move in moves:
            super().play(move)
            self.check()

    # What the position looks like.

    @property
    def vp(self):
        return [side.points for side in self.rules.side]

    @property
    def money(self):
        return [side.money for side in self.rules.side]

    @property
    def discard(self):
        return sorted(map(key, self.discards))

    @property
    def deck(self):
        return sorted(map(key, self.rules.deck))

    @property
    def winner(self):
        first, second = self.scores
        return int(second > first) if self.ending and first != second else None

    @property
    def is_acting(self):
        return "end the turn" in self.moves

    def hand(self, seat=0):
        return sorted(map(key, self.rules.hand[seat]))

    def laid(self, seat=0):
        cards = [*enumerate(self.rules.side[seat].disc, 1), *enumerate(self.face_down[seat], 1)]
        return {disc: key(card) for disc, card in cards if card}

    def legal(self, *kinds):
        """The arguments of each legal move of these kinds, by its words."""
        return {words: list(map(key, arguments)) for words, (kind, *arguments) in self.offered.items() if kind in kinds}

    def choices(self, disc):
        """What more there is to choose for the card on a disc: a target, some dice, or a number of points."""
        return [rest for at, _, *rest in self.legal(*ACTIVATIONS).values() if at == disc]

    def targets(self, disc):
        return [target for (target,) in self.choices(disc)]

    def on_offer(self, kinds=TAKINGS):
        return sorted({card for card, *_ in self.legal(*kinds).values()})

    # Moves.

    def choose(self, kinds, *arguments):
        legal = self.legal(*kinds)
        assert list(arguments) in legal.values(), f"{arguments} is not among {self.moves}"
        self.play(next(words for words in legal if legal[words] == list(arguments)))

    def lay(self, name, disc):
        self.play(f"lay {name} on disc {disc}")

    def place(self, name, disc):
        self.choose(PLACINGS, name, disc)

    def place_all(self, places):
        """Lay (name, disc) pairs in the order in which the rules ask for the cards."""
        places = list(places)
        while places:
            place = next((each for each in places if each[0] in self.on_offer(PLACINGS)), places[0])
            self.place(*place)
            places.remove(place)

    def keep(self, name):
        self.choose(TAKINGS, name)

    def take_money(self, pips):
        self.play(f"take money with the {pips}")

    def draw(self, pips, top=()):
        """Spend a die on cards. The first that come up are `top`."""
        deck = list(map(key, self.rules.deck))
        for name in top:
            self.rig(deck.index(name) + 1)
            deck.remove(name)
        self.play(f"take cards with the {pips}", f"draw {pips}")

    def activate(self, disc, *choices, roll=None, copy=None):
        self.choose(ACTIVATIONS, disc, self.laid(self.seat)[copy or disc], *choices)
        if roll:
            self.rig(roll)
            self.play("roll the battle die")

    def roll(self, *dice):
        self.rig(*dice)
        self.play("roll again" if "roll again" in self.moves else "roll")

    def end_turn(self, *dice):
        """The next seat pays for its empty discs, rolls `dice` and keeps them."""
        self.play("end the turn", "pay for empty discs")
        if dice and not self.ending:
            self.roll(*dice)
            if "keep the roll" in self.moves:
                self.play("keep the roll")


def turn(dice, own=None, rival=None, *, hand=(), rival_hand=(), vp=(10, 10), money=0, discard=(), deck=None, **options):
    """Seat 1 has rolled `dice`. `own` and `rival` map discs to the cards beside them."""
    money = money if isinstance(money, tuple) else (money, 0)
    return Roma(**options).arrange((own or {}, rival or {}), (hand, rival_hand), vp, money, dice, 0, discard, deck)


def through_the_opening(game):
    while game.moves != ["pay for empty discs"]:
        game.play(game.moves[0])
    return game
