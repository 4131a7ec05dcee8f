"""The fixed-size records that games, strategies and the play loop share. Loads no Numba."""

from typing import Annotated, Any

import numpy as np

from simlab.compiler.boards import BOARD as BOARD

I8, I16, I32, I64 = (np.dtype(f"i{size}") for size in (1, 2, 4, 8))
U8, U64, F32, F64, FLAG = map(np.dtype, ("u1", "u8", "f4", "f8", "?"))

MAX_SEATS = 6
MAX_MOVES = 4096
FIELD_BITS = 15
FIELD = (1 << FIELD_BITS) - 1
"""Of each of a move's four parts."""
MAX_CHANCE_SOURCES = 8
MAX_SCORE_SOURCES = 16
MAX_FEATURES = 128
MAX_STATE_BYTES = 1 << 15
CACHE_LINE = 64

NONE = -1
"""Nobody or nothing. As an index it raises in a kernel, and wraps silently in plain Python."""
OVER = -1
"""`state.to_move` once the game has ended."""
CAPPED = 0
"""`state.end` when the length cap ended the game. A game numbers its own endings from 1."""

CARD_EVENTS = ("offered", "dealt", "taken", "used")
OFFERED, DEALT, TAKEN, USED = range(len(CARD_EVENTS))
ROLLED = 0
"""The first event of a die face. A game numbers its own from 1."""


def array(item: np.dtype, *shape: int) -> np.dtype:
    """A fixed-size array, as a field of a record."""
    return np.dtype((item, shape))


def record(**fields: np.dtype) -> np.dtype:
    if taken := [name for name in fields if hasattr(np.record, name)]:
        raise TypeError(f"NumPy's own attributes would hide the fields {taken}. Rename them.")
    return np.dtype(list(fields.items()), align=True)


def spaced_record(**fields: np.dtype) -> np.dtype:
    """A record in which each large field starts on a cache line, where it is quicker to copy and to sum."""
    offsets, end = [], 0
    for field in fields.values():
        offsets.append(end + -end % (CACHE_LINE if field.itemsize >= CACHE_LINE else field.alignment))
        end = offsets[-1] + field.itemsize
    layout: Any = {"names": record(**fields).names, "formats": list(fields.values()), "offsets": offsets}
    return np.dtype(layout | {"itemsize": end + -end % CACHE_LINE}, align=True)


def blanks(dtype: np.dtype, count: int) -> Any:
    """An array of zeroed records whose fields read as attributes in plain Python, as they do in kernels."""
    memory = np.zeros(count * dtype.itemsize + CACHE_LINE, U8)
    return np.ndarray(count, (np.record, dtype), memory, -memory.ctypes.data % CACHE_LINE)


def blank(dtype: np.dtype) -> Any:
    return blanks(dtype, 1)[0]


def copy_of(original: Any) -> Any:
    """A record with the same bytes, padding included, that shares no memory with `original`."""
    copies = blanks(original.dtype, 1)
    copies.view(U8)[:] = np.frombuffer(original.tobytes(), U8)
    return copies[0]


def seen_as(layout: np.dtype, original: Any) -> Any:
    """A copy of a game's record, in the layout by which the general kernels know it."""
    memory = blanks(layout, original.itemsize // layout.itemsize + 1)
    memory.view(U8)[: original.itemsize] = np.frombuffer(original.tobytes(), U8)
    return memory[0]


def address_of(item: Any) -> int:
    """Where a record's or an array's bytes are. The caller keeps `item` alive."""
    return int(np.frombuffer(memoryview(item), U8).ctypes.data)


_STATE_HEADER = {
    "to_move": I16,
    "players": I16,
    "round_number": I16,
    "end": I16,
    "unused_bytes": I16,
    "character": array(I16, MAX_SEATS),
    "barred": array(I16, MAX_SEATS),
    "granted": array(I16, MAX_SEATS),
}


def log_record(seats: int, cards: int = 0, faces: int = 0, face_events: int = 0, counters: int = 0) -> np.dtype:
    """What a game notes for the reports. Rules write to it and never read it."""
    return record(
        cards=array(I16, max(cards, 1), seats, len(CARD_EVENTS)),
        dice=array(I16, max(faces, 1), max(face_events, 1)),
        counters=array(I32, seats, max(counters, 1)),
    )


def state_record(log: np.dtype, **fields: np.dtype) -> np.dtype:
    """A game's state: the header that the engine reads, the game's own fields, and last the log.

    Copies made for strategies stop before the log, which keeps them small and keeps its secrets. A game whose
    last field fills up slowly may say in `unused_bytes` how much of it they can leave out as well.
    """
    state = record(**_STATE_HEADER, **fields, log=log)
    if state.itemsize > MAX_STATE_BYTES:
        raise TypeError(f"A state may take {MAX_STATE_BYTES} bytes, not {state.itemsize}.")
    return state


def feature_record(*names: str) -> np.dtype:
    """Named numbers that a game gives its bots as hints."""
    if len(names) > MAX_FEATURES:
        raise TypeError(f"A game may have {MAX_FEATURES} features, not {len(names)}.")
    return record(**dict.fromkeys(names, F64))


MOVES = record(count=I64, move=array(I64, MAX_MOVES))
CHANCE = record(stream=array(U64, MAX_CHANCE_SOURCES), draws=I64)
PROGRESS: dict[str, Any] = {"chance": array(CHANCE, 1 + MAX_SEATS), "steps": I32, "decisions": I32}
"""Of a game in play: the table's chance and then each seat's, its moves, and those that were chosen."""
MAX_STEPS = 1_000_000
"""The cap on a game whose own cap fails to end it."""
SCORES = record(
    points=array(I32, MAX_SEATS, MAX_SCORE_SOURCES),
    tiebreak=array(I32, MAX_SEATS),
    bot=I32,
    winners=I32,
    bot_points=array(I32, MAX_SCORE_SOURCES),
)
DECLARED = 1 << MAX_SEATS
"""In `scores.winners`, beside a bit for each seat that wins: the rules have named the winners, whatever the points."""
TOGETHER = 1
"""The `teams` of a game that all win or lose together."""

Moves = Annotated[Any, MOVES]
Chance = Annotated[Any, CHANCE]
Scores = Annotated[Any, SCORES]

# The loop and the general strategies are compiled once, for every game. They see a game's records through
# these stand-in layouts, and reach its kernels through the addresses in RULES.
ANY_STATE = record(**_STATE_HEADER, _rest=array(I64, MAX_STATE_BYTES // I64.itemsize))
ANY_COMPONENTS = record(_first=I64)
ANY_FEATURES = record(value=array(F64, MAX_FEATURES))
RULES = record(
    **dict.fromkeys(("setup", "legal_moves", "apply", "score", "redeal"), I64),
    state_bytes=I64,
    live_bytes=I64,
    score_sources=I64,
    teams=I64,
    stop_flag=I64,
)

AnyState = Annotated[Any, ANY_STATE]
AnyComponents = Annotated[Any, ANY_COMPONENTS]
Rules = Annotated[Any, RULES]


def bot_record(**fields: np.dtype) -> np.dtype:
    """A strategy's own memory, after the header that the engine fills."""
    return spaced_record(chance=CHANCE, deal=I64, rules=RULES, **fields)


ANY_BOT = bot_record()
AnyBot = Annotated[Any, ANY_BOT]
