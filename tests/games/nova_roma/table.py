"""A game of Nova Roma to be arranged by hand and played through the real moves."""

import re

from simlab import kit
from simlab.games.nova_roma import GAME
from simlab.games.nova_roma.schema import SIDE, SPOTS
from simlab.games.nova_roma.words import ACTIONS, STOCK

PLACING, CLEANUP, END = "place a Patrician", "Cleanup", "end the turn"
DECLINING = re.compile(r" no |unused$|^pass$")
NINE_PLOTS = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]


class Game(kit.Trial):
    """At seat 1's first placement, with the Emperor taken out of the Forum and every hand emptied."""

    def __init__(self, players=3, sets=(), bare=True, **options):
        super().__init__(GAME, players, changes=dict(each.split("=", 1) for each in sets), **options)
        self.me, self.mine = self.rules.house[0], self.rules.side[0]
        if bare:
            self.run_until(PLACING)
            self.rules.forum.emperor, self.rules.forum.free = (), SPOTS
            for hand in self.rules.hand:
                hand.pour(self.rules.deck)

    def legal(self, start):
        """What follows these words, in each legal move that starts with them."""
        return [move.removeprefix(start).strip() for move in self.moves if move.startswith(start)]

    def can(self, start):
        return bool(self.legal(start))

    def make(self, *starts):
        """For each, the first legal move that starts so."""
        for start in starts:
            assert self.can(start), f"{start!r} starts none of {self.moves}"
            self.play(next(move for move in self.moves if move.startswith(start)))

    @property
    def may_decline(self):
        return bool(DECLINING.search(self.moves[-1]))

    def decline(self):
        assert self.may_decline, self.moves
        self.play(self.moves[-1])

    @property
    def is_between_actions(self):
        return any(re.match(r"forfeit|take \w+ at power", move) for move in self.moves)

    def points(self, seat=0):
        return self.points_of(seat)

    @property
    def bots_score(self):
        return sum(getattr(self.rules, source)() for source in GAME.bot_sources)

    def stock(self, seat=0):
        return {kind: self.rules.house[seat].stock[kind] for kind in STOCK}

    def hold(self, seat=0, **amounts):
        """Exactly this stock and nothing else."""
        self.rules.house[seat].stock = amounts

    def holds(self, seat=0):
        return {kind: amount for kind, amount in self.stock(seat).items() if amount}

    def cards_of(self, seat=0):
        return list(map(str, self.rules.hand[seat]))

    def lay_forum(self, rows, columns):
        spare = [action for action in ACTIONS if action not in (*rows, *columns)]
        self.rules.forum.actions = lines = [*rows, *spare[: SIDE - len(rows)], *columns, *spare[SIDE - len(rows) :]]
        for line, action in enumerate(lines):
            self.rules.forum.line[action] = [spot for spot in SPOTS if line in (spot // SIDE, SIDE + spot % SIDE)]

    def place(self, action, power=1, other=None):
        """The mover's Patrician goes on a1, with `action` in its row. Earlier ones make up the power."""
        self.lay_forum([action], [other or ("race" if action == "upgrade" else "upgrade")])
        self.rules.forum.patricians[self.seat] = range(1, power)
        self.rules.forum.free = [0, *SPOTS[power:]]
        self.make(f"{PLACING} on a1")

    def begin(self, action, power=1, other=None):
        self.place(action, power, other)
        self.make(f"take {action.title()} at power")

    def skip(self):
        """Decline whatever is left of the action under way."""
        while not self.is_between_actions and not self.can(END):
            self.play(self.moves[-1])

    def aside(self, rule):
        """The mover goes through one rule out of turn. Then it has a new turn, which is the last of the round."""

        def and_on(rules):
            rule(rules)
            rules.take_turn()
            rules.begin_turn(rules.start_player)
            rules.decide(rules.clean_up)
            while not rules.over:
                rules.end_round()
                rules.play_round()

        self.start(and_on)

    def reward(self, reward, amount=1):
        self.aside(lambda rules: rules.take_at_once(reward, amount))

    def again(self):
        """The mover gets another placement as if in a new turn, with no forfeit paid for what was left."""
        self.skip()
        self.rules.actions_left = self.rules.forum.patricians[self.seat] = ()
        self.rules.forum.free = SPOTS
        self.aside(lambda rules: None)

    def idle_move(self):
        """Do as little as the rules allow."""
        moves = self.moves
        quiet = [move for move in moves if DECLINING.search(move) or move.startswith(("forfeit", END))]
        self.play((quiet or moves)[0])

    def run_until(self, start):
        while not self.can(start):
            self.idle_move()

    def finish_round(self):
        self.run_until(CLEANUP)
        self.play(CLEANUP)

    def finish_game(self):
        while not self.ending:
            self.idle_move()

    def give(self, *names, seat=0):
        for name in names:
            if name in self.rules.follower_offer:
                self.rules.follower_offer.give(name, self.rules.deck)
            self.rules.deck.give(name, self.rules.hand[seat])

    def employ(self, *names):
        for name in names:
            stock = self.stock(self.seat)
            self.give(name, seat=self.seat)
            self.hold(self.seat, influence=1)
            self.reward("free follower")
            self.play(f"play the {name}")
            self.hold(self.seat, **stock)

    def own_tile(self, name, plot):
        self.aside(lambda rules: rules.decide(rules.lay_tile, given=rules.tiles[name]))
        self.make(f"lay {name} on {plot}")

    def race(self, track, steps):
        """Steps for the mover, with the tolls paid for and Influence taken at each wheel."""
        stock = self.stock(self.seat)
        for _ in range(steps):
            self.hold(self.seat, horse=5)
            self.reward("steps")
            self.make(f"race to {track}")
            if self.can("take Influence"):
                self.make("take Influence")
        self.hold(self.seat, **stock)

    def sail_west(self, ship, legs):
        for leg in range(1, legs + 1):
            self.reward("sails", 3)
            self.make(f"sail ship {ship} to {'the Victory Ports' if leg == 6 else 'west'}")
            while not self.can(PLACING):
                self.idle_move()

    def add_block(self, zone, square=""):
        self.reward("block")
        self.make(f"build in zone {zone}", f"cover {square}")

    def as_seat(self, seat):
        self.rules.begin_turn(seat)
        return self
