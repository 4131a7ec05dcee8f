"""Nova Roma as one seat sees it, for `simlab play`."""

from collections.abc import Iterator
from copy import copy

from simlab.games.nova_roma import labels
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import GOALS_ON_STRIP, SIDE, State
from simlab.games.nova_roma.text import position_text
from simlab.kit import NONE, OVER, Setup, unpack

_SECRET = {
    n.DRAW_CARD: "draws from the deck",
    n.DRAFT_CARD: "drafts a Follower",
    n.RETURN_CARD: "returns a Follower to the deck",
}
COLUMN = 9


def describe_position(state: State, setup: Setup, seat: int) -> Iterator[str]:
    seen, unseen = copy(state), []
    for rival in (each for each in range(setup.players) if each != seat and state.to_move != OVER):
        house = seen.house[rival]
        known = sorted(card for card in house.hand[: house.hand_size] if state.card_at[card] == n.SEEN)
        unseen += [f"{labels.side(setup, rival)} {house.hand_size - len(known)}"] * int(house.hand_size > len(known))
        house.hand[: len(known)], house.hand_size = known, len(known)
    yield from position_text(setup, seen).splitlines()
    if state.to_move == OVER:
        return
    yield from [f"Followers in hand that you have not seen: {', '.join(unseen)}."] * bool(unseen)
    yield "In the city, a letter is a free square of that zone, * a reward site, and a number a seat's block."
    yield from _forum(state, setup)
    yield from _cards(state, setup, seat)


def describe_move(before: State, move: int, after: State, setup: Setup, seat: int) -> str | None:
    """Followers that are dealt, or that a rival draws or drafts, are not named."""
    kind = unpack(move)[0]
    if kind == n.DEAL:
        return "Followers are dealt"
    return (
        f"{labels.side(setup, before.to_move)} {_SECRET[kind]}" if kind in _SECRET and before.to_move != seat else None
    )


def _forum(state: State, setup: Setup) -> Iterator[str]:
    def mark(cell: int) -> str:
        seats = (str(seat + 1) for seat in range(setup.players) if state.house[seat].patricians >> cell & 1)
        return next(seats, "E" if state.emperor >> cell & 1 else "#" if state.occupied >> cell & 1 else ".")

    yield "The Forum (a number is a seat's Patrician, E the Emperor, # another piece):"
    heads = (f"{'abcd'[column]} {labels.action(state.action_at[SIDE + column])}" for column in range(SIDE))
    yield " " * (COLUMN + 5) + "".join(f"{head:{COLUMN + 3}}" for head in heads).rstrip()
    for row in range(SIDE):
        cells = "".join(f"{mark(row * SIDE + column):{COLUMN + 3}}" for column in range(SIDE))
        yield f"  {row + 1} {labels.action(state.action_at[row]):{COLUMN}} {cells}".rstrip()


def _cards(state: State, setup: Setup, seat: int) -> Iterator[str]:
    house, task = state.house[seat], state.task[max(state.tasks - 1, 0)]
    drafting = state.tasks and task.kind == n.DRAFTING_CARD and state.to_move == seat
    cards = {
        *house.row[: house.has[n.FOLLOWERS]],
        *house.hand[: house.hand_size],
        *state.offer[n.FOLLOWER_OFFER, : setup.components.offer_size[n.FOLLOWER_OFFER]],
        *(state.packet[task.subject, : state.packet_size[task.subject]] if drafting else ()),
    }
    rows = [setup.config.tables["followers"][card] for card in cards - {NONE}]
    yield from ["Your Followers, and those on offer:"] * bool(rows)
    yield from sorted(f"  {row.name}: {row.effect}" for row in rows)
    across = range(GOALS_ON_STRIP)
    places = (row * GOALS_ON_STRIP + at for row, strip in enumerate(house.strip) if strip != NONE for at in across)
    goals = [labels.goal(setup, house, place) for place in places if not house.claimed >> place & 1]
    yield from ["Your open goals:", *(f"  {goal}" for goal in goals)] if goals else ()
