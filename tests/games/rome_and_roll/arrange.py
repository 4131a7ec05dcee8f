"""Rome & Roll positions arranged by hand, on a small map whose every square a test can name."""

from simlab.engine.kernels import bits_of, kernel
from simlab.engine.records import NONE
from simlab.games.rome_and_roll import city, paying, provinces, sheet
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.construct import FISH_STEP, FULL_PRICE
from simlab.games.rome_and_roll.config import declare
from simlab.games.rome_and_roll.labels import Labels
from simlab.games.rome_and_roll.state import MAX_FACES, Components, State
from simlab.kit.shapes import ROW, square_name
from tests.support import Position

#         a  b  c  d  e  f  g  h  i  j
TEST_MAP = """
          ,  ~  ,  ,  ,  ,  ,  ,  ,  ,
          ,  ~  .  .  .  .s .f .  E  ,
          ,  =  C  C  F  F  F  .  E  ,
          ,  ~  C  C  F  F  F  .  E  ,
          ,  ~  C  C  F  F  F  V  L  ,
          ,  ~  A  P  P  P  .  V  L  ,
          ,  ~  A  .  .  .  .  .  .  ,
"""
EVERY_BLUEPRINT = ("deal.army=3", "deal.leisure=3", "deal.manufacturing=4", "deal.urban=4")
UNUSED = ("watchtower", "arsenal", "theatre", "arena", "fishery", "warehouse")
BASE = (
    *(f"maps.{side}={TEST_MAP}" for side in ("small", "large")),
    *(f"blueprints.{name}.remove=true" for name in UNUSED),
    *EVERY_BLUEPRINT,
    "blueprints.camp.shape=##",
    "blueprints.camp.cost=2 wood",
    "blueprints.camp.produce=1 soldier",
    "blueprints.camp.legion=1 soldier",
    "blueprints.brickmaker.produce=2 brick",
    "dice.red.6.icons=",
    "roads.small.gallia_4.gallia_3.legacy=2",
)
TEST_FACE = n.COLOURS.index("red") * MAX_FACES + 5
CAST = ("Legatus", "Mercatrix", "Patricia", "Praefectus")


def square(name):
    return (int(name[1:]) - 1) * ROW + ord(name[0]) - ord("a")


@kernel
def _arrange(state: State, components: Components, what: int, seat: int, a: int, b: int, c: int) -> None:
    """The game's own bookkeeping behind one entry point, which compiles once."""
    if what == 0:
        number = city.draw_building(state, components, a, b, c, seat)
        if c == NONE:
            state.rubble |= 1 << number
    elif what == 1:
        provinces.take_settlement(state, components, seat, a)
    elif what == 2:
        provinces.renovate(state, components, seat, a)
        state.turn.touched = 0
    else:
        sheet.move_foreman(state, seat, a)


class Rome(Position):
    """Sheets start empty, no Foreman is out, and all six ordinary Favours are in the supply."""

    def __init__(self, players=2, sets=(), difficulty=None, characters=CAST, die=None, game_id=0):
        icons = () if die is None else (f"dice.red.6.icons={die}",)
        super().__init__("rome-and-roll", players, (*BASE, *icons, *sets), difficulty, characters, game_id)
        self.say = Labels(self.setup, self.state)
        for field in ("stored", "purse", "track", "foreman", "favours"):
            self.state.sheet[field] = 0
        self.state.available, self.state.favours = self.state.dealt, n.SATURN - 1
        self.schedule()
        if die is not None:
            self.start_turn()

    def schedule(self, *tasks):
        """Replace the stack: these (kind, seat, subject) first, then the end of the round."""
        stack = [(n.ENDING_ROUND, 0), *reversed(tasks)]
        for index, task in enumerate(stack):
            self.state.task[index] = (*task, 0, 0)[:4]
        self.state.tasks, self.state.to_move = len(stack), stack[-1][1]

    def hold_die(self, seat=0, face=TEST_FACE):
        self.sheet(seat).dice[0], self.sheet(seat).dice_held = face, 1
        self.schedule((n.STARTING_TURN, seat))

    def start_turn(self, seat=0):
        self.hold_die(seat)
        self.play(n.PICK_DIE, 0, TEST_FACE)

    def end_turn(self):
        """Finish the action and the turn, storing whatever comes."""
        while self.task != n.ENDING_ROUND:
            kinds = {move[0]: move for move in self.legal()}
            self.play(*next(kinds[kind] for kind in (n.END_TURN, n.STOP, n.STORE) if kind in kinds))

    @property
    def task(self):
        return self.state.task[self.state.tasks - 1].kind

    def sheet(self, seat=0):
        return self.state.sheet[seat]

    def give(self, seat=0, **amounts):
        for name, amount in amounts.items():
            if name in n.GOODS:
                good = n.GOODS.index(name)
                paying.put_in_storage(self.sheet(seat), good, amount - self.sheet(seat).stored[good])
            else:
                self.sheet(seat).track[n.TRACKS.index(name)] = amount
        return self

    def has(self, seat=0):
        """All that is stored or marked, leaving out the zeroes."""
        counts = zip(
            (*n.GOODS[: n.RESOURCES], *n.TRACKS), (*self.sheet(seat).stored, *self.sheet(seat).track), strict=True
        )
        return {name: int(count) for name, count in counts if count}

    def favour(self, gods, seat=0):
        self.sheet(seat).favours |= gods
        self.state.favours &= ~gods
        return self

    def blueprint(self, name):
        return [row.name for row in declare.blueprints(self.setup.config)].index(name)

    def slot(self, name):
        return self.state.blueprint[: self.state.slots].tolist().index(self.blueprint(name))

    def foreman(self, seat):
        return [self.say.slot(slot) for slot in bits_of(self.sheet(seat).foreman)]

    def put_foreman(self, seat, name):
        _arrange(self.state, self.components, 3, seat, self.slot(name), 0, 0)

    def put(self, name, squares, seat=0, overseer=False):
        """A building of any shape, or Rubble if `name` is None. Returns its number."""
        numbers, number = [square(each) for each in squares.split()], int(self.state.buildings)
        outline = len(self.components.outline) - 1 - number
        self.components.outline[outline].squares.words = [
            sum(1 << at % 64 for at in numbers if at // 64 == word) for word in range(4)
        ]
        self.say.components = self.components
        _arrange(self.state, self.components, 0, seat, outline, 0, self.blueprint(name) if name else NONE)
        if overseer:
            self.sheet(seat).overseer = number
        return number

    def settlement(self, name):
        return next(number for number in range(40) if self.say.settlement(number) == name)

    def road(self, name):
        return next(number for number in range(40) if self.say.road(number) == name)

    def settle(self, seat, *names):
        for name in names:
            _arrange(self.state, self.components, 1, seat, self.settlement(name), 0, 0)
        return self

    def pave(self, seat, *names):
        for name in names:
            _arrange(self.state, self.components, 2, seat, self.road(name), 0, 0)
        return self

    def settlements(self, seat):
        return [self.say.settlement(number) for number in bits_of(self.sheet(seat).settlements)]

    def roads(self, seat):
        return [self.say.road(number) for number in bits_of(self.sheet(seat).roads)]

    def offered(self, kind):
        """The settlements, roads or Blueprints that moves of one kind name."""
        namer = {n.SEIZE: self.say.settlement, n.RENOVATE: self.say.road, n.SENECA_PAVES: self.say.road}
        return {namer.get(kind, self.say.slot)(move[0]) for move in self.legal(kind)}

    def sites(self, kind=n.PLACE):
        return {" ".join(map(square_name, self.say.squares(a, b))): (a, b) for a, b, _ in self.legal(kind)}

    def construct(self, name, squares=None, waived=FULL_PRICE, fish=0, aids=0):
        self.play(n.CONSTRUCT, self.slot(name), waived + fish * FISH_STEP, aids)
        if squares:
            self.play(n.PLACE, *self.sites()[squares])

    def conquer(self, *names):
        self.play(n.CONQUER)
        for name in names:
            self.play(n.SEIZE, self.settlement(name))

    def expand(self, *names, aids=0):
        self.play(n.EXPAND, 0, 0, aids)
        for name in names:
            self.play(n.RENOVATE, self.road(name))

    def bribe(self, name, good=n.FISH):
        self.play(n.BRIBE, good, self.say.advisors(self.state.to_move).index(name))

    def win_over(self, name, loyalty, seat=0):
        """Bribe an Advisor up to `loyalty`, outside any turn."""
        active, self.state.turn.triggers = self.state.turn.seat, 0
        self.schedule((n.RECEIVING, seat, n.FISH, loyalty))
        for _ in range(loyalty):
            self.bribe(name)
        self.state.turn.seat = active
        return self
