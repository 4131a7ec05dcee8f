"""The numbers of the moves in games that simlab 0.2.0 saved: a kind, and then places, rows and words from 0."""

from typing import Any

from simlab.games.nova_roma.limits import read_routes
from simlab.games.nova_roma.table import OFFERS
from simlab.games.nova_roma.words import ACTIONS, GOODS, PLACES, ZONES
from simlab.kit.pieces.shapes import SITE_SHIFT

_KINDS = (
    *("", "place_patrician", "begin", "forfeit", "use_follower", "claim", "end_the_turn", "place_emperor"),
    *("place_legionnaire", "sell", "buy", "pick", "drink", "take_tile", "lay_tile", "claim_first_player"),
    *("petition_for", "take_card", "draw_card", "play_card", "discard", "complete", "move_ship", "pick_zone", "cover"),
    *("advance", "take_token", "take_influence", "hire", "post pay_to_post", "use_tile", "draft_strip"),
    *("draft_follower", "put_back", "turn_up_strips", "deal_followers", "reveal", "muster", "refill", "clean_up"),
)
"""The first stood for every way of declining."""


def earlier_move(game: Any, kind: str, *arguments: Any) -> tuple[int, ...]:
    number = next((number for number, kinds in enumerate(_KINDS) if kind in kinds.split()), 0)
    return number, *_earlier_arguments(game, kind, *arguments[:2])


def _earlier_arguments(game: Any, kind: str, first: Any = 0, second: Any = 0) -> tuple[int, ...]:
    row = game.own.followers
    match kind:
        case "begin" | "forfeit" | "petition_for":
            return ACTIONS.index(first), second * (kind == "petition_for")
        case "buy" | "pick" | "pick_zone":
            return ((*GOODS, *ZONES).index(first) % len(GOODS),)
        case "use_follower" | "take_card":
            return ((row if kind == "use_follower" else game.follower_offer).index(first),)
        case "play_card":
            return first, row.index(second) if second else len(row)
        case "claim" | "complete":
            return (PLACES.index(second) if kind == "claim" else second,)
        case "take_tile":
            return OFFERS.index(first.stack), second
        case "lay_tile" | "post" | "pay_to_post":
            return (list(game.plots).index(second or first),)
        case "move_ship":
            return first, [second in route for route in read_routes(game)].index(True)
        case "cover":
            outline, anchor = divmod(first, 1 << SITE_SHIFT)
            shapes = [game.settings.single_block, *(each.outline for each in game.buildings)]
            return next(outline - each.first for each in shapes if each.first <= outline < each.stop), anchor
    return () if kind == "use_tile" else (first,)
