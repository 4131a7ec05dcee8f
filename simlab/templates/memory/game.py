"""GAME_TITLE: Memory, a traditional game, for one.

Turn up two cards. A pair is taken, and any others are turned back. Clear the table in few moves.
The levels are stand-ins.
"""

from simlab import kit


class Card(kit.Row):
    copies: int = kit.Field(ge=0, le=4, multiple_of=2, description="How many lie on the table")


class Level(kit.Level):
    moves: int = kit.Field(ge=1, le=200, description="You win if you need no more moves than this")


class Rules(kit.Rulebook):
    cards = kit.rows(Card, most=16)
    levels = kit.rows(Level)
    deck = kit.Zone(seen_by="nobody", start="copies")
    table = kit.Slots(16, face_down=True)
    pairs = kit.Zone(seen_by="all")

    def setup(self) -> None:
        self.deck.deal(self.table, len(self.deck))

    @kit.each_round
    def make_a_move(self) -> None:
        first = self.table.slot[self.decide(self.turn_up)]
        second = self.table.slot[self.decide(self.turn_up)]
        if first.card == second.card:
            first.give(self.pairs)
            second.give(self.pairs)
        else:
            first.face_down = second.face_down = True
        if not self.table:
            self.finish("cleared")

    @kit.choice("turn {place}")
    def turn_up(self, place: kit.Place = kit.among(table)) -> int:
        kit.only_if(self.table.slot[place].face_down)
        self.table.slot[place].face_down = False
        self.say(f"It is {self.table[place]}")
        return place

    @kit.points
    def moves(self, seat: int) -> int:
        return -self.round

    def to_beat(self) -> int:
        return -self.level.moves - 1


GAME = kit.declare(Rules, name="game-name", title="GAME_TITLE", players=range(1, 2), credit="Traditional")
