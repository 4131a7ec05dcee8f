"""A game of Nova Roma to be arranged by hand and played through the real moves."""

from simlab.engine.records import NONE, OVER
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.config import declare
from simlab.games.nova_roma.state import SIDE
from tests.support import Position


class Game(Position):
    """At seat 1's first placement, with the Emperor taken out of the Forum and every hand emptied."""

    def __init__(self, players=3, sets=(), bare=True, **options):
        super().__init__("nova-roma", players, sets, **options)
        self.me = self.state.house[0]
        if bare:
            self.run_until(n.PLACING)
            self.state.emperor = self.state.occupied = 0
            for house in self.state.house:
                for card in house.hand[: house.hand_size]:
                    self.state.card_at[card] = n.IN_DECK
                self.state.cards_in_deck += house.hand_size
                house.hand_size = 0

    @property
    def task(self):
        return self.state.task[self.state.tasks - 1]

    @property
    def mover(self):
        return self.state.house[self.state.to_move]

    def number(self, table, name):
        return self.setup.config.row_number(table, name, "")

    def card(self, name):
        return self.number("followers", name)

    def tile(self, name):
        return [row.name for row in declare.copies(self.setup.config, "tiles")].index(name)

    def stock(self, seat=0):
        return dict(zip(n.STOCK, self.state.house[seat].has.tolist(), strict=False))

    def hold(self, seat=0, **amounts):
        """Exactly this stock and nothing else."""
        self.state.house[seat].has[: n.STOCK_KINDS] = [amounts.get(kind, 0) for kind in n.STOCK]

    def holds(self, seat=0):
        return {kind: amount for kind, amount in self.stock(seat).items() if amount}

    def lay_forum(self, rows, columns):
        ends = [*rows, *columns]
        spare = [action for action in range(n.ACTION_KINDS) if action not in ends]
        ends = [*rows, *spare[: SIDE - len(rows)], *columns, *spare[SIDE - len(rows) :]]
        self.state.action_at[:] = ends
        for end, action in enumerate(ends):
            self.state.line[action] = 0x000F << SIDE * end if end < SIDE else 0x1111 << end - SIDE

    def place(self, action, power=1, other=None):
        """The mover's Patrician goes on a1, with `action` in its row. Earlier ones make up the power."""
        self.lay_forum([action], [other if other is not None else n.RACE if action == n.UPGRADE else n.UPGRADE])
        self.mover.patricians = self.state.occupied = (1 << power) - 2
        self.play(n.PLACE_PATRICIAN, 0)

    def begin(self, action, power=1, other=None):
        self.place(action, power, other)
        self.play(n.BEGIN, action)

    def skip(self):
        """Decline whatever is left of the action under way."""
        while self.task.kind not in (n.ACTING, n.CLOSING):
            self.play(*((n.DONE, 0, 0, 0) if self.can(n.DONE) else self.legal()[-1]))

    def again(self):
        """The mover gets another placement as if in a new turn, with no forfeit paid for what was left."""
        self.skip()
        self.state.tasks += self.task.kind == n.CLOSING
        self.task.kind, self.task.seat = n.PLACING, self.state.to_move
        self.state.turn.pending, self.state.turn.claimed = 0, False
        self.state.turn.resting, self.state.turn.waived, self.state.turn.petitioned = 0, False, False
        self.mover.patricians = self.state.occupied = 0

    def idle_move(self):
        """Do as little as the rules allow."""
        moves = self.legal()
        quiet = [move for move in moves if move[0] in (n.DONE, n.FORFEIT, n.END_TURN)]
        self.play(*(quiet or moves)[0])

    def run_until(self, kind, subject=None):
        while self.task.kind != kind or subject not in (None, self.task.subject):
            self.idle_move()

    def to_cleanup(self):
        self.run_until(n.FORCED, n.CLEAN_UP)

    def finish_round(self):
        self.to_cleanup()
        self.play(n.CLEAN_UP)

    def finish_game(self):
        while self.state.to_move != OVER:
            self.idle_move()

    def give(self, *names, seat=0):
        house = self.state.house[seat]
        for card in map(self.card, names):
            self.state.offer[n.FOLLOWER_OFFER][self.state.offer[n.FOLLOWER_OFFER] == card] = NONE
            self.state.cards_in_deck -= self.state.card_at[card] == n.IN_DECK
            self.state.card_at[card], house.hand[house.hand_size] = n.UNSEEN, card
            house.hand_size += 1

    def aside(self, kind, subject=0, count=0):
        """Let the mover take one step out of turn."""
        self.state.task[self.state.tasks] = (kind, self.state.to_move, subject, count)
        self.state.tasks += 1

    def employ(self, *names):
        for name in names:
            before = self.mover.has[n.INFLUENCE]
            self.give(name, seat=self.state.to_move)
            self.mover.has[n.INFLUENCE] = 1
            self.aside(n.PLAYING, 0, 1)
            self.play(n.PLAY_CARD, self.card(name), self.mover.has[n.FOLLOWERS])
            self.mover.has[n.INFLUENCE], self.state.turn.resting = before, 0

    def own_tile(self, name, cell):
        self.aside(n.LAYING_TILE, self.tile(name))
        self.play(n.LAY_TILE, cell)

    def show(self, action, *names):
        table = "shipping" if action == n.SAIL else "buildings"
        self.state.offer[action] = NONE
        self.state.offer[action, : len(names)] = [self.number(table, name) for name in names]

    def race(self, track, steps):
        """Steps for the mover, with the tolls paid for and Influence taken at each wheel."""
        stock = self.mover.has[: n.STOCK_KINDS].copy()
        for _ in range(steps):
            self.mover.has[n.HORSE] = 5
            self.aside(n.RACING, 0, 1)
            self.play(n.ADVANCE, track)
            if self.task.kind == n.AT_WHEEL:
                self.play(n.TAKE_INFLUENCE)
        self.mover.has[: n.STOCK_KINDS] = stock

    def sail(self, ship, route, legs):
        for _ in range(legs):
            depth = self.state.tasks
            self.aside(n.VOYAGING, 0, 3)
            self.play(n.MOVE_SHIP, ship, route)
            self.state.tasks = depth

    def add_block(self, zone, square=None):
        self.aside(n.ZONING, len(self.components.outline) - 1, 3)
        self.play(n.PICK_ZONE, zone)
        self.play(n.PLACE_BUILDING, 0, self.legal(n.PLACE_BUILDING)[0][1] if square is None else square)

    def as_seat(self, seat):
        self.state.to_move = self.state.turn.seat = self.task.seat = seat
        return self
