"""Rome & Roll positions arranged by hand, on a small map whose every square a test can name."""

from simlab import kit
from simlab.games import find_game
from simlab.games.rome_and_roll.vocabulary import GODS, GOODS, RESOURCES, TRACKS
from simlab.kit.pieces.shapes import SITE_SHIFT
from simlab.kit.trial import in_plain_values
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
CAST = ("Legatus", "Mercatrix", "Patricia", "Praefectus")
GAME = find_game("rome-and-roll")
SENECA = "Seneca"


class Fresh(kit.Trial):
    """A game as it is set up. Moves are named by their words, or by their method and its first arguments."""

    def __init__(self, players=2, sets=(), difficulty=None, characters=CAST, seed=0):
        changes = dict(each.split("=", 1) for each in sets)
        super().__init__(GAME, players, seed=seed, difficulty=difficulty, characters=characters, changes=changes)

    def choices(self):
        for move in self._plain.legal_moves():
            kind, arguments = self._wording.move_parts(self._setup, self._plain.state, move)
            yield move, kind, tuple(str(each) if hasattr(each, "name") else in_plain_values(each) for each in arguments)

    @property
    def kinds(self):
        return {kind for _, kind, _ in self.choices()}

    def legal(self, kind):
        return [arguments for _, each, arguments in self.choices() if each == kind]

    def offered(self, kind):
        return {arguments[0] for arguments in self.legal(kind)}

    def do(self, kind, *given):
        """The first such move."""
        found = [move for move, each, arguments in self.choices() if (each, arguments[: len(given)]) == (kind, given)]
        assert found, f"{kind}{given} is not among {self.moves}"
        self._plain.apply(found[0])

    def sheet(self, seat=0):
        return self.rules.senecas if seat == SENECA else self.rules.sheet[seat]

    def has(self, seat=0):
        """All that is stored or marked, leaving out the zeroes."""
        sheet = self.sheet(seat)
        counts = {good: sheet.stored[good] for good in RESOURCES} | {track: sheet.track[track] for track in TRACKS}
        return {name: count for name, count in counts.items() if count}

    def give(self, seat=0, **amounts):
        for name, amount in amounts.items():
            (self.sheet(seat).stored if name in GOODS else self.sheet(seat).track)[name] = amount
        return self

    def points(self):
        return self.points_of(0)

    @property
    def senecas_score(self):
        return int(self._plain.scores()["bot"])

    def favours(self, seat=0):
        return set(self.sheet(seat).favours)

    def foreman(self, seat):
        return [str(each) for each in [self.sheet(seat).foreman] if each]

    def settlements(self, seat):
        return list(map(str, self.sheet(seat).settlements))

    def roads(self, seat):
        return list(map(str, self.sheet(seat).roads))

    def face(self, colour, number):
        return next(face for face in self.rules.dice if (face.colour, face.number) == (colour, number))


class Rome(Fresh):
    """Sheets start empty, no Foreman is out, and all six ordinary Favours are in the supply. The die is red 6."""

    def __init__(self, players=2, sets=(), difficulty=None, characters=CAST, die=None):
        icons = () if die is None else (f"dice.red.6.icons={die}",)
        super().__init__(players, (*BASE, *icons, *sets), difficulty, characters)
        for sheet in self.rules.sheet:
            sheet.reset()
        self.rules.senecas.foreman, self.rules.senecas.favours = kit.NONE, ()
        self.set(available=self.rules.dealt, free_favours=GODS[:-1])
        self.run(lambda rules: None)
        if die is not None:
            self.start_turn()

    def run(self, *rules, seat=0):
        """These rules, and then the end of the round."""

        def in_order(game):
            game.begin_turn(seat)
            for rule in rules:
                rule(game)
            game.decide(game.end_the_round)

        self.start(in_order)

    @property
    def is_acting(self):
        return "end_the_turn" in self.kinds

    @property
    def is_done(self):
        return self.moves == ["The round ends"]

    def hold_die(self, seat=0, face=("red", 6)):
        self.rules.die.reset()
        self.sheet(seat).dice = [self.face(*face)]
        self.run(lambda rules: rules.take_turn(), seat=seat)

    def start_turn(self, seat=0):
        self.hold_die(seat)
        self.do("play_die")

    def end_turn(self):
        """Finish the action and the turn, storing whatever comes."""
        while not self.is_done:
            self.do(next(kind for kind in ("end_the_turn", "decline", "store") if kind in self.kinds))

    def favour(self, *gods, seat=0):
        for god in gods:
            self.sheet(seat).favours |= god
            self.rules.free_favours -= god
        return self

    def put_foreman(self, seat, name):
        self.rules.move_foreman(self.sheet(seat), self.rules.blueprints[name])

    def put(self, name, squares, seat=0, overseer=False):
        """A building of any shape, or Rubble if `name` is None. Returns its number."""
        rules, number = self.rules, len(self.rules.drawn)
        cells = [cell for cell in rules.city.cells if str(cell) in squares.split()]
        site, mover = len(rules._outlines) << SITE_SHIFT, self.seat
        rules._outlines.append({"cells": cells, "offsets": cells})
        if name is None:
            rules.draw_rubble(site)
            return number
        rules.die.blueprint, rules.to_move = name, seat
        rules.draw(site)
        rules.to_move = mover
        if overseer:
            self.sheet(seat).overseer = number
        return number

    def settle(self, seat, *names):
        for name in names:
            self.rules.take_settlement(self.sheet(seat), self.rules.settlements[name])
        return self

    def pave(self, seat, *names):
        for name in names:
            self.rules.renovate(self.sheet(seat), next(road for road in self.rules.roads if str(road) == name))
        self.set(newly_connected=())
        return self

    def sites(self):
        return {words.split(" on ")[1]: words for words in self.moves if words.startswith(("draw", "Seneca's Rubble"))}

    def draw(self, squares):
        self.play(self.sites()[squares])

    def use(self, kind, building):
        """Muster at a building, or run it."""
        self.do(kind, str(self.rules.drawn[building].blueprint), building)

    def construct(self, name, squares=None, waived="nothing", senator=False, favour="none"):
        self.do("construct", name, waived, 0, senator, favour)
        if squares:
            self.draw(squares)

    def conquer(self, *names):
        self.do("conquer")
        for name in names:
            self.do("seize", name, False)

    def expand(self, *names):
        self.do("expand", False)
        self.play(*(f"renovate {name}" for name in names))

    def bribe(self, name, good="fish"):
        self.play(f"bribe {name} with {good}")

    def win_over(self, name, loyalty, seat=0):
        """Bribe an Advisor up to `loyalty`, outside any turn."""
        self.rules.die.reset()
        self.run(lambda rules: rules.gain(seat, "fish", loyalty), lambda rules: rules.place_gains())
        for _ in range(loyalty):
            self.bribe(name)
        return self


def wins_when_scored(players, arrange):
    """The engine's own verdict on blank sheets, as `arrange` leaves them at the end of the last round."""
    game = Position("rome-and-roll", players, characters=CAST[:players])
    text, rules = game.setup.game.module("text"), GAME.rulebook.wording.view(game.setup, game.state)
    while text.move_text(game.setup, game.state, game.table.legal_moves(game.state)[0]) != "The round ends":
        game.play_at_random()
    for sheet in (*rules.sheet, rules.senecas):
        sheet.reset()
    rules.rubble, rules.parks, rules.final_round = (), (), 1
    arrange(rules)
    game.play_at_random()
    return game.batch.matches[0].win[:players].tolist()
