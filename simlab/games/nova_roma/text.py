"""Nova Roma's moves in words."""

from collections.abc import Callable, Iterator

from simlab.games.nova_roma import labels
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.config import declare
from simlab.games.nova_roma.ledger import LEDGER
from simlab.games.nova_roma.picture import position_text
from simlab.games.nova_roma.state import MAX_POWER, SIDE, State
from simlab.kit import NONE, OVER, Setup, bits_of, unpack
from simlab.kit.shapes import square_name

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]

_TABLE_MOVES = {
    n.SHOW_STRIPS: "Mosaic strips are turned up",
    n.DEAL: "Followers are dealt",
    n.REVEAL: "An Emperor tile is revealed",
    n.MUSTER: "Legionnaires muster",
    n.REFILL: "The offers are refilled",
    n.CLEAN_UP: "Cleanup",
}
_DECLINED = {
    n.PREPARING: "uses no more Followers before the action",
    n.FOLLOWING_UP: "uses no more Followers",
    n.SELLING: "sells no more cards",
    n.BUYING: "buys no more",
    n.DRINKING: "spends no more Wine",
    n.CHOOSING_TILE: "takes no tile",
    n.PETITIONING: "petitions for no action",
    n.PLAYING: "plays no Follower",
    n.CONTRACTING: "completes no contract",
    n.VOYAGING: "sails no further",
    n.ZONING: "places no building",
    n.RACING: "races no further",
    n.DRIVING: "sends no Artisan to race",
    n.PRODUCING: "produces no more",
    n.USING_TILE: "leaves the tile unused",
}


def move_text(setup: Setup, state: State, move: int) -> str:
    kind, a, b, _ = unpack(move)
    if kind in _TABLE_MOVES:
        return _TABLE_MOVES[kind]
    house, task = state.house[state.to_move], state.task[state.tasks - 1]

    def card(number: int) -> str:
        return labels.name(setup, "followers", number)

    def power() -> int:
        return min(int((house.patricians | state.emperor) & state.line[a]).bit_count(), MAX_POWER)

    def squares() -> str:
        outline = setup.components.outline[task.subject]
        return " ".join(square_name(b + int(offset)) for offset in outline.offset[a, : outline.squares])

    def price() -> str:
        kind = setup.components.tile_price[a, b]
        return "free" if kind == NONE else f"for 1 {n.STOCK[kind]}"

    words: dict[int, Callable[[], str]] = {
        n.DONE: lambda: _DECLINED.get(task.kind, "has no use for the rest"),
        n.PLACE_PATRICIAN: lambda: f"places a Patrician on {labels.forum_cell(state, a)}",
        n.BEGIN: lambda: f"takes {labels.action(a)} at power {power()}",
        n.FORFEIT: lambda: f"forfeits {labels.action(a)}",
        n.USE_FOLLOWER: lambda: f"uses the {card(house.row[a])}",
        n.CLAIM: lambda: f"claims the {labels.goal(setup, house, a)}",
        n.END_TURN: lambda: "ends the turn",
        n.PLACE_EMPEROR: lambda: f"places the Emperor on {labels.forum_cell(state, a)}",
        n.PLACE_LEGIONNAIRE: lambda: f"places a Legionnaire on {labels.forum_cell(state, a)}",
        n.SELL_CARD: lambda: f"sells the {card(a)}",
        n.BUY: lambda: f"buys {n.GOODS[a]}",
        n.PICK_GOOD: lambda: f"picks {n.GOODS[a]}",
        n.DRINK: lambda: "spends Wine for Influence",
        n.TAKE_TILE: lambda: f"takes {labels.tile(setup, state.offer[a, b])} from slot {b + 1}, {price()}",
        n.LAY_TILE: lambda: f"lays it on {labels.estate_cell(setup, house, a)}",
        n.CLAIM_LEAD: lambda: "claims the First Player token",
        n.PETITION_FOR: lambda: f"petitions for {labels.action(a)} at power {b}",
        n.TAKE_CARD: lambda: f"takes the {card(state.offer[n.FOLLOWER_OFFER, a])} from the offer",
        n.DRAW_CARD: lambda: "draws from the deck",
        n.PLAY_CARD: lambda: (
            f"plays the {card(a)}" + (f" in place of the {card(house.row[b])}" if b < house.has[n.FOLLOWERS] else "")
        ),
        n.DISCARD: lambda: f"discards the {card(a)}",
        n.COMPLETE: lambda: (
            f"completes {labels.on_offer(setup, task.subject, state.offer[task.subject, a])} from slot {a + 1}"
        ),
        n.MOVE_SHIP: lambda: f"sails ship {a + 1} to {labels.harbor(setup, b, int(house.harbor[a]) + 1)}",
        n.PICK_ZONE: lambda: f"builds in zone {n.ZONES[a]}",
        n.PLACE_BUILDING: lambda: f"covers {squares()}",
        n.ADVANCE: lambda: f"races to {labels.name(setup, 'tracks', a)} {house.space[a] + 1}",
        n.TAKE_TOKEN: lambda: "takes an Achievement token at the golden wheel",
        n.TAKE_INFLUENCE: lambda: "takes Influence at the golden wheel",
        n.HIRE: lambda: "hires an Artisan",
        n.POST: lambda: f"places an Artisan on {labels.estate_cell(setup, house, a)}",
        n.USE_TILE: lambda: f"uses {labels.tile(setup, house.tile[task.subject])}",
        n.PICK_STRIP: lambda: f"drafts {labels.name(setup, 'strips', a)}",
        n.DRAFT_CARD: lambda: f"drafts the {card(a)}",
        n.RETURN_CARD: lambda: f"returns the {card(a)} to the deck",
    }
    return f"{labels.side(setup, state.to_move)} {words[kind]()}"


def _news(setup: Setup, before: State, kind: int, after: State) -> Iterator[str]:
    house = after.house[before.to_move]
    if kind == n.DRAW_CARD:
        yield f"the {labels.name(setup, 'followers', house.hand[house.hand_size - 1])}"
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
