from typing import Annotated, Any

from simlab import kit
from simlab.kit import I16, Chance, Moves, Scores, array, kernel

SEATS, SIDES, MOST_CHARACTERS = 4, 6, 8
ROLL, TAKE = range(2)  # kinds of move
PIPS, FAVOURITES, VARIETY = range(3)  # sources of points
DICE, FINISHED = 0, 1  # the source of chance, and the ending
TAKEN, LEFT = 1, 2  # what becomes of a die


class Settings(kit.Model):
    rounds: int = kit.Field(ge=1, le=100, description="How long the market stays open")


class Character(kit.Row):
    favourite: int = kit.Field(ge=1, le=SIDES, description="The value that earns a bonus")
    bonus: int = kit.Field(ge=0, le=50, description="Points for taking it")


class Level(kit.Level):
    head_start: int = kit.Field(ge=0, le=500, description="Points that the Magpie starts with")


STATE = kit.state_record(
    kit.log_record(SEATS, faces=SIDES, face_events=3),
    pool=array(I16, SIDES),  # how many dice show each value
    picks_left=I16,
    taken=array(I16, SEATS, SIDES),
    magpie=I16,
)
COMPONENTS = kit.record(rounds=I16, head_start=I16, bonus=array(I16, MOST_CHARACTERS, SIDES))
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]


def build(config: kit.Config, players: int, level: Level | None) -> Components:
    components = kit.blank(COMPONENTS)
    components.rounds = config.settings.rounds
    components.head_start = level.head_start if level else 0
    for number, character in enumerate(config.tables["characters"]):
        components.bonus[number, character.favourite - 1] = character.bonus
    return components


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    state.magpie = components.head_start


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    if state.picks_left == 0:
        kit.offer(moves, ROLL)
    for face in range(SIDES):
        if state.pool[face]:
            kit.offer(moves, TAKE, face)


@kernel
def end_round(state: State, components: Components) -> None:
    for face in range(SIDES):
        state.magpie += state.pool[face] * (face + 1)
        state.log.dice[face, LEFT] += state.pool[face]
        state.pool[face] = 0
    if state.round_number == components.rounds:
        state.to_move, state.end = kit.OVER, FINISHED
    else:
        state.to_move = state.round_number % state.players
        state.round_number += 1


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    kind, face, _, _ = kit.unpack(move)
    if kind == ROLL:
        state.picks_left = state.players
        for _ in range(state.players + 1):
            face = kit.draw(chance, DICE, SIDES)
            state.pool[face] += 1
            state.log.dice[face, kit.ROLLED] += 1
        return
    state.pool[face] -= 1
    state.taken[state.to_move, face] += 1
    state.log.dice[face, TAKEN] += 1
    state.picks_left -= 1
    state.to_move = (state.to_move + 1) % state.players
    if state.picks_left == 0:
        end_round(state, components)


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    scores.bot = state.magpie if state.players == 1 else 0
    for seat in range(state.players):
        values = 0
        for face in range(SIDES):
            count = state.taken[seat, face]
            scores.points[seat, PIPS] += count * (face + 1)
            scores.points[seat, FAVOURITES] += count * components.bonus[state.character[seat], face]
            values += count > 0
        scores.points[seat, VARIETY] = values * values


def dice(config: kit.Config, players: int) -> kit.Dice:
    faces = tuple(kit.Face(face, str(face + 1), (str(face + 1),)) for face in range(SIDES))
    return kit.Dice((kit.Die("market", players + 1, faces),), fates=("taken", "left"))


GAME = kit.Game(
    name="night-market",
    title="Night Market",
    players=range(1, SEATS + 1),
    schema=kit.Schema(Settings, {"characters": kit.Table(Character, MOST_CHARACTERS), "levels": kit.Table(Level, 8)}),
    state=STATE,
    build=build,
    score_sources=("pips", "favourites", "variety"),
    characters=lambda config: [row.name for row in config.tables["characters"]],
    dice=dice,
    solo_bot="the Magpie",
    solo_dial="head_start",
)
