"""Nova Roma's moves in words."""

from collections.abc import Iterator
from functools import partial

from simlab.games.nova_roma import labels
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.config import declare
from simlab.games.nova_roma.ledger import LEDGER
from simlab.games.nova_roma.moves import MOVES
from simlab.games.nova_roma.picture import position_text
from simlab.games.nova_roma.state import SIDE, State
from simlab.kit import NONE, OVER, Setup, bits_of, unpack
from simlab.kit.moves import move_words
from simlab.kit.shapes import square_name

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]


move_text = partial(move_words, MOVES)


def _news(setup: Setup, before: State, kind: int, after: State) -> Iterator[str]:
    house = after.house[before.to_move]
    if kind == n.DRAW_CARD:
        yield labels.follower(setup, house.hand[house.hand_size - 1])
    elif kind == n.USE_FOLLOWER and after.turn.power != before.turn.power:
        yield f"power {after.turn.power}"
    elif kind == n.REVEAL:
        cells = setup.components.emperor_cells[after.task[after.tasks - 1].subject]
        yield " or ".join(square_name(cell, SIDE) for cell in bits_of(cells))
    elif kind == n.MUSTER:
        yield " and ".join(square_name(cell, SIDE) for cell in bits_of(after.occupied & ~before.occupied)) or "none fit"
        if after.blocked != before.blocked:
            yield f"{after.blocked - before.blocked} blocked"
    elif kind == n.SHOW_STRIPS:
        yield ", ".join(labels.name(setup, "strips", strip) for strip in bits_of(after.strips_shown))
    elif kind == n.DEAL:
        for seat in range(setup.players):
            dealt = [
                *after.house[seat].hand[: after.house[seat].hand_size],
                *after.packet[seat, : after.packet_size[seat]],
            ]
            yield f"{labels.side(setup, seat)} gets {labels.followers(setup, dealt)}"
    elif kind == n.REFILL:
        for offer in bits_of(before.gaps):
            fresh = [each for each in after.offer[offer] if each != NONE and each not in before.offer[offer]]
            yield from (labels.on_offer(setup, offer, each) for each in fresh)
    elif kind == n.PLACE_BUILDING:
        for site in ((after.uncovered == 0) & (before.uncovered > 0)).nonzero()[0]:
            token = declare.copies(setup.config, "tokens")[after.token[site]]
            yield f"the token on {square_name(int(setup.components.site_square[site]))} pays {token.reward}"
    elif kind == n.CLEAN_UP and setup.players > 1:
        yield f"{labels.side(setup, after.first)} " + (
            "holds the First Player token" if after.to_move == OVER else "starts"
        )


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    return "; ".join(_news(setup, before, unpack(move)[0], after))
