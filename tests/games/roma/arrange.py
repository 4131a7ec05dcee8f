"""Roma positions arranged by hand and played by name: discs and dice by their pips, cards by what they are called."""

from collections import Counter

import numpy as np

from simlab.compiler.pointers import copy_bytes
from simlab.engine.kernels import kernel
from simlab.engine.records import NONE, OVER, Chance, blank, copy_of
from simlab.games.roma import invariants
from simlab.games.roma import names as n
from simlab.kit import piles
from simlab.kit.records import PILE, Pile
from tests.support import Position

PILE_BYTES = PILE.itemsize


@kernel
def _wind_to(chance: Chance, deck: Pile, wanted: Pile, deck_left: Pile, wanted_left: Pile) -> None:
    """Wind the deck's stream on until the next cards drawn are `wanted`. Six may take millions of tries."""
    while True:
        start = chance.stream[n.DECK]
        copy_bytes(deck_left, deck, PILE_BYTES)
        copy_bytes(wanted_left, wanted, PILE_BYTES)
        while wanted_left.cards:
            card = piles.take_random(deck_left, chance, n.DECK)
            if wanted_left.count[card] == 0:
                break
            piles.remove(wanted_left, card)
        if wanted_left.cards == 0:
            chance.stream[n.DECK] = start
            return


def mask(indexes):
    return sum(1 << int(index) for index in set(indexes))


class Roma(Position):
    """A game just dealt."""

    def __init__(self, sets=(), **options):
        super().__init__("roma", sets=sets, **options)
        self.names = [row.name for row in self.setup.config.tables["cards"]]
        self.card = self.names.index

    def arrange(self, players, dice, to_move=0, discard=(), deck=None):
        """Phase 3 of a turn. Cards that are named nowhere go to the deck or, if that is given, to the discard pile."""
        state, components = self.state, self.components
        named = Counter([*discard, *(deck or ())])
        for seat, player in enumerate(players):
            self._arrange_side(seat, player["vp"], player["money"], player["hand"], player["discs"])
            named.update([*player["hand"], *filter(None, player["discs"])])
        every = Counter(dict(zip(self.names, components.card["copies"].tolist(), strict=False)))
        assert not named - every, f"The game has too few copies of {list(named - every)}."
        rest = list((every - named).elements())
        self.fill(state.deck, rest if deck is None else deck)
        self.fill(state.discard, [*discard, *([] if deck is None else rest)])
        state.stockpile = components.stockpile + components.start_points.sum() - state.side["points"].sum()
        state.to_move, state.turn["phase"] = to_move, n.ACTING
        state.turn["dice"] = np.bincount(np.array(dice, int) - 1, minlength=len(state.turn["dice"]))
        state.turn["faces"] = mask(pips - 1 for pips in dice)
        state.turn["dice_left"], state.turn["pips"] = len(dice), sum(dice)
        self.check()
        return self

    def _arrange_side(self, seat, points, money, hand, discs):
        self.state.side[seat] = np.zeros((), self.state.side.dtype)
        side = self.state.side[seat]
        side["points"] = side["points_from"][n.FROM_START] = points
        side["money"], side["card"] = money, NONE
        self.fill(side["hand"], hand)
        for disc, card in ((disc, self.card(name)) for disc, name in enumerate(discs) if name):
            power = int(invariants.powers_for(self.components, self.state, seat)[card])
            side["card"][disc] = card
            side["filled"] |= 1 << disc
            side["active"] |= (power < n.FIRST_PASSIVE) << disc
            side["discs_of_kind"][self.components.card["kind"][card]] |= 1 << disc
            side["discs_with"][power] |= 1 << disc

    def fill(self, pile, names):
        cards = [self.card(name) for name in names]
        pile["count"] = np.bincount(np.array(cards, int), minlength=len(pile["count"]))
        pile["present"], pile["cards"] = mask(cards), len(cards)

    def check(self):
        invariants.check(self.setup, self.state)

    def play(self, kind, a=0, b=0, c=0):
        assert not self.over, "The game is over."
        super().play(kind, a, b, c)
        self.check()

    def save(self):
        return copy_of(self.state), self.chance["stream"].copy()

    def restore(self, saved):
        self.batch.states[0], self.chance["stream"] = saved

    # What the position looks like.

    @property
    def over(self):
        return self.state.to_move == OVER

    @property
    def phase(self):
        return self.state.turn["phase"]

    @property
    def dice(self):
        return [face + 1 for face, count in enumerate(self.state.turn["dice"]) for _ in range(count)]

    @property
    def vp(self):
        return self.state.side["points"].tolist()

    @property
    def money(self):
        return self.state.side["money"].tolist()

    @property
    def discard(self):
        return self.listed(self.state.discard)

    @property
    def deck(self):
        return self.listed(self.state.deck)

    @property
    def winner(self):
        first, second = self.scores().points[:2].sum(axis=1)
        return int(second > first) if self.over and first != second else None

    def listed(self, pile):
        return sorted(name for name, count in zip(self.names, pile["count"], strict=False) for _ in range(count))

    def hand(self, seat=0):
        return self.listed(self.state.side[seat]["hand"])

    def discs(self, seat=0):
        cards = self.state.side["card"][seat, : self.components.discs]
        return [None if card == NONE else self.names[card] for card in cards]

    def laid(self, seat=0):
        return {disc: name for disc, name in enumerate(self.discs(seat), 1) if name}

    def choices(self, disc):
        """The choices on offer for the card on a disc, as the moves number them."""
        return [choice for at, _, choice in self.legal(n.ACTIVATE) if at == disc - 1]

    def targets(self, disc):
        return [choice + 1 for choice in self.choices(disc)]

    def on_offer(self, kind=n.KEEP):
        return sorted({self.names[move[0]] for move in self.legal(kind)})

    # Moves.

    def lay(self, name, disc):
        self.play(n.LAY, self.card(name), disc - 1)

    def place(self, name, disc):
        self.play(n.PLACE, self.card(name), disc - 1)

    def place_all(self, places):
        """Lay (name, disc) pairs in the order in which the rules ask for the cards."""
        places = list(places)
        while places:
            place = next((each for each in places if each[0] in self.on_offer(n.PLACE)), places[0])
            self.place(*place)
            places.remove(place)

    def keep(self, name):
        self.play(n.KEEP, self.card(name))

    def take_money(self, pips):
        self.play(n.TAKE_MONEY, pips - 1)

    def draw(self, pips, top=()):
        """Spend a die on cards. The first that come up are `top`, in some order."""
        self.play(n.TAKE_CARDS, pips - 1)
        if top:
            assert not Counter(top) - Counter(self.deck), f"The deck does not hold {top}."
            wanted = blank(PILE)
            self.fill(wanted, top)
            _wind_to(self.chance, self.state.deck, wanted, blank(PILE), blank(PILE))
        self.play(n.DRAW)

    def activate(self, disc, target=None, roll=None, copy=None, pips=(0, 0), buy=0):
        """`pips` are a Forum's die and a Templum's, or a Consul's die before and after."""
        card = self.state.side["card"][self.state.to_move, (copy or disc) - 1]
        choice = target - 1 if target else buy or pips[0] + pips[1] * n.PAIR
        self.play(n.ACTIVATE, disc - 1, card, choice)
        if roll:
            self.rig(n.BATTLE_DIE, int(self.components.battle_sides), roll - 1)
            self.play(n.FIGHT)

    def roll(self, *dice):
        self.rig(n.ACTION_DICE + int(self.state.to_move), int(self.components.discs), *(pips - 1 for pips in dice))
        self.play(n.ROLL)

    def end_turn(self, *dice):
        """The next seat pays for its empty discs, rolls `dice` and keeps them."""
        self.play(n.END_TURN)
        self.play(n.PAY_UPKEEP)
        if dice and not self.over:
            self.roll(*dice)
            if self.phase == n.TRIPLE:
                self.play(n.KEEP_DICE)


def turn(dice, own=None, rival=None, *, hand=(), rival_hand=(), vp=(10, 10), money=0, discard=(), deck=None, **options):
    """Seat 1 in phase 3 with `dice`. `own` and `rival` map discs to the cards beside them."""
    game = Roma(**options)
    discs = [[(side or {}).get(disc + 1) for disc in range(game.components.discs)] for side in (own, rival)]
    players = [
        {"vp": vp[0], "money": money, "hand": hand, "discs": discs[0]},
        {"vp": vp[1], "money": 0, "hand": rival_hand, "discs": discs[1]},
    ]
    return game.arrange(players, dice, discard=discard, deck=deck)


def through_the_opening(game):
    while game.phase != n.UPKEEP:
        game.play(*game.legal()[0])
    return game
