"""Each kind of move: its rule and its words."""

from simlab.games.nova_roma import (
    cards,
    city,
    drafts,
    estate,
    hippodrome,
    labels,
    mosaic,
    offers,
    rounds,
    sea,
    turn,
)
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions import contracts, petition, produce, recruit, trade, upgrade
from simlab.games.nova_roma.labels import action, estate_cell, follower, forum_cell
from simlab.games.nova_roma.state import MAX_POWER, House, State
from simlab.games.nova_roma.stock import gain
from simlab.games.nova_roma.tasks import count_down, pop
from simlab.kit import NONE, Setup
from simlab.kit.moves import Kind
from simlab.kit.records import Task
from simlab.kit.shapes import square_name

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


def _beginning(state: State, house: House, number: int) -> str:
    power = min(int((house.patricians | state.emperor) & state.line[number]).bit_count(), MAX_POWER)
    return f"takes {action(number)} at power {power}"


def _tile_taken(setup: Setup, state: State, kind: int, slot: int) -> str:
    good = setup.components.tile_price[kind, slot]
    price = "free" if good == NONE else f"for 1 {n.STOCK[good]}"
    return f"takes {labels.tile(setup, state.offer[kind, slot])} from slot {slot + 1}, {price}"


def _card_played(setup: Setup, house: House, card: int, slot: int) -> str:
    dismissed = f" in place of {follower(setup, house.row[slot])}" if slot < house.has[n.FOLLOWERS] else ""
    return f"plays {follower(setup, card)}{dismissed}"


def _completion(setup: Setup, state: State, task: Task, slot: int) -> str:
    return f"completes {labels.on_offer(setup, task.subject, state.offer[task.subject, slot])} from slot {slot + 1}"


def _voyage(setup: Setup, house: House, ship: int, route: int) -> str:
    return f"sails ship {ship + 1} to {labels.harbor(setup, route, int(house.harbor[ship]) + 1)}"


def _building(setup: Setup, task: Task, orientation: int, anchor: int) -> str:
    outline = setup.components.outline[task.subject]
    return "covers " + " ".join(square_name(anchor + int(at)) for at in outline.offset[orientation, : outline.squares])


MOVES = {
    n.DONE: Kind(pop, lambda task: _DECLINED.get(task.kind, "has no use for the rest")),
    n.PLACE_PATRICIAN: Kind(turn.place_patrician, lambda state, at: f"places a Patrician on {forum_cell(state, at)}"),
    n.BEGIN: Kind(turn.begin, _beginning),
    n.FORFEIT: Kind(turn.forfeit, lambda number: f"forfeits {action(number)}"),
    n.USE_FOLLOWER: Kind(turn.use_follower, lambda setup, house, slot: f"uses {follower(setup, house.row[slot])}"),
    n.CLAIM: Kind(
        mosaic.claim,
        lambda setup, house, place: f"claims the {labels.goal(setup, house, place)}",
    ),
    n.END_TURN: Kind(rounds.end_turn, "ends the turn"),
    n.PLACE_EMPEROR: Kind((rounds.occupy, pop), lambda state, at: f"places the Emperor on {forum_cell(state, at)}"),
    n.PLACE_LEGIONNAIRE: Kind(
        (rounds.occupy, pop), lambda state, at: f"places a Legionnaire on {forum_cell(state, at)}"
    ),
    n.SELL_CARD: Kind(trade.sell_card, lambda setup, card: f"sells {follower(setup, card)}"),
    n.BUY: Kind(trade.buy, lambda good: f"buys {n.GOODS[good]}"),
    n.PICK_GOOD: Kind(
        (lambda components, house, good: gain(components, house, good, 1), count_down),
        lambda good: f"picks {n.GOODS[good]}",
    ),
    n.DRINK: Kind(upgrade.drink, "spends Wine for Influence"),
    n.TAKE_TILE: Kind(upgrade.take_tile, _tile_taken),
    n.LAY_TILE: Kind(
        (upgrade.lay, pop),
        lambda setup, house, cell: f"lays it on {estate_cell(setup, house, cell)}",
    ),
    n.CLAIM_LEAD: Kind(petition.claim_lead, "claims the First Player token"),
    n.PETITION_FOR: Kind(petition.petition_for, lambda number, paid: f"petitions for {action(number)} at power {paid}"),
    n.TAKE_CARD: Kind(
        (recruit.take_card, count_down),
        lambda setup, state, slot: f"takes {follower(setup, state.offer[n.FOLLOWER_OFFER, slot])} from the offer",
    ),
    n.DRAW_CARD: Kind((recruit.draw_one, count_down), "draws from the deck"),
    n.PLAY_CARD: Kind(recruit.play_card, _card_played),
    n.DISCARD: Kind((cards.remove_from_hand, cards.discard), lambda setup, card: f"discards {follower(setup, card)}"),
    n.COMPLETE: Kind(contracts.complete, _completion),
    n.MOVE_SHIP: Kind(sea.move_ship, _voyage),
    n.PICK_ZONE: Kind(city.pick_zone, lambda zone: f"builds in zone {n.ZONES[zone]}"),
    n.PLACE_BUILDING: Kind(city.place_building, _building),
    n.ADVANCE: Kind(
        hippodrome.advance,
        lambda setup, house, track: f"races to {labels.name(setup, 'tracks', track)} {house.space[track] + 1}",
    ),
    n.TAKE_TOKEN: Kind((hippodrome.take_token, pop), "takes an Achievement token at the golden wheel"),
    n.TAKE_INFLUENCE: Kind((hippodrome.take_influence, pop), "takes Influence at the golden wheel"),
    n.HIRE: Kind(produce.hire, "hires an Artisan"),
    n.POST: Kind(produce.place, lambda setup, house, cell: f"places an Artisan on {estate_cell(setup, house, cell)}"),
    n.USE_TILE: Kind(
        estate.use_tile,
        lambda setup, house, task: f"uses {labels.tile(setup, house.tile[task.subject])}",
    ),
    n.PICK_STRIP: Kind(drafts.pick_strip, lambda setup, strip: f"drafts {labels.name(setup, 'strips', strip)}"),
    n.DRAFT_CARD: Kind(drafts.draft_card, lambda setup, card: f"drafts {follower(setup, card)}"),
    n.RETURN_CARD: Kind(
        (cards.remove_from_hand, drafts.return_card), lambda setup, card: f"returns {follower(setup, card)} to the deck"
    ),
    n.SHOW_STRIPS: Kind((pop, drafts.show_strips), "Mosaic strips are turned up"),
    n.DEAL: Kind((pop, drafts.deal_followers), "Followers are dealt"),
    n.REVEAL: Kind((pop, rounds.reveal), "An Emperor tile is revealed"),
    n.MUSTER: Kind((pop, rounds.muster), "Legionnaires muster"),
    n.REFILL: Kind((pop, offers.refill), "The offers are refilled"),
    n.CLEAN_UP: Kind((pop, rounds.clean_up), "Cleanup"),
}
