"""What `greedy` looks at in Roma. Cards count by their power, whatever they are called."""

from typing import Annotated, Any

import numpy as np

from simlab.games.roma import battle, dice, points, sides
from simlab.games.roma import names as n
from simlab.games.roma.state import LAID, MAX_DISCS, Components, Side, State, Turn
from simlab.kit import bits_of, count_bits, feature_record, kernel

FEATURES = feature_record(
    *("lead", "closing", "peril", "gaps", "rival_gaps"),
    *("money", "first_money", "rival_money", "hand", "hand_surplus", "hand_cost", "gaps_without_cards", "shortfall"),
    *("basilica_yield", "templum_links", "forum_pips", "neighbours_with_forum", "buying_power"),
    *("duels_with_forums", "blocked_cards", "blocked_forums"),
    *("dice", "pips", "ready_points", "ready_attacks", "weakening"),
    *("draw_choice", "searching_deck", "searching_discard", "free_lays", "relaying"),
    *("attack_odds", "attack_on_forum", "attack_on_scorer"),
    # How many more cards with each power the seat has than its rival. One in hand counts for less than one laid.
    *("has_aesculapinum", "has_centurio", "has_consul", "has_essedum", "has_forum", "has_gladiator", "has_haruspex"),
    *("has_legat", "has_legionarius", "has_mercator", "has_mercatus", "has_nero", "has_onager", "has_praetorianus"),
    *("has_scaenicus", "has_sicarius", "has_tribunus_plebis", "has_velites", "has_basilica", "has_templum"),
    *("has_turris", "has_free_lays", "has_relays"),
)
Features = Annotated[Any, FEATURES]

PER_CARD = 1 / LAID
SAFE_POINTS = 5
"""Fewer than this after the next upkeep, and a seat is in peril."""
SAFE_LEAD = 6
BOOST_SHARE = 0.75
"""A battle won by adding a die counts for this much, as it costs the die."""
USEFUL_HAND = 2
HALF_CHOICE = 2
"""The best of this many cards is worth about half as much as a free pick."""
PIPS = np.array([sum(disc + 1 for disc in bits_of(discs)) for discs in range(1 << MAX_DISCS)], np.int8)
HIGHEST = np.array([faces.bit_length() for faces in range(1 << MAX_DISCS)], np.int8)
"""By mask of discs or faces: the sum of their pips, and the highest."""


@kernel
def progress(state: State, components: Components) -> float:
    """How near the nearer ending is. It can fall again, as points go back to the stockpile."""
    poorest = min(state.side[0].points / components.start_points[0], state.side[1].points / components.start_points[1])
    return 1.0 - min(poorest, state.stockpile / components.stockpile)


@kernel
def _race(state: State, components: Components, own: Side, rival: Side, gaps: int, found: Features) -> None:
    lead, rival_gaps = own.points - rival.points, sides.empty_discs(components, rival)
    found.lead, found.gaps, found.rival_gaps = lead, gaps, rival_gaps
    # A dwindling stockpile is good for whoever leads.
    found.closing = min(max(lead, -SAFE_LEAD), SAFE_LEAD) / (state.stockpile + SAFE_LEAD)
    peril = max(SAFE_POINTS + gaps * components.amounts.empty_disc - own.points, 0)
    rival_peril = max(SAFE_POINTS + rival_gaps * components.amounts.empty_disc - rival.points, 0)
    found.peril = (peril * peril - rival_peril * rival_peril) * (1 / SAFE_POINTS)


@kernel
def _means(components: Components, own: Side, rival: Side, gaps: int, coming: int, found: Features) -> None:
    """Money and hand. A card about to be drawn counts as held, at the mean cost."""
    hand, cost = own.hand.cards + coming, own.hand_cost + coming * components.mean_cost
    found.money, found.first_money, found.rival_money = own.money, min(own.money, components.mean_cost), rival.money
    found.hand, found.hand_surplus, found.hand_cost = hand, max(hand - gaps - USEFUL_HAND, 0), cost
    found.gaps_without_cards = max(gaps - hand, 0)
    found.shortfall = max(min(max(gaps, 1), hand) * cost / max(hand, 1) - own.money, 0.0)
    if own.discs_with[n.MERCATOR]:
        found.buying_power = points.most_to_buy(components, own, rival)


@kernel
def _links(side: Side, power: int) -> int:
    forums, others = side.discs_with[n.FORUM], side.discs_with[power]
    return count_bits(forums & others << 1) + count_bits(forums & others >> 1)


@kernel
def _duellists(side: Side) -> int:
    return side.discs_with[n.LEGIONARIUS] | side.discs_with[n.CENTURIO]


@kernel
def _layout(components: Components, own: Side, rival: Side, found: Features) -> None:
    forums, rival_forums = own.discs_with[n.FORUM], rival.discs_with[n.FORUM]
    found.basilica_yield = components.amounts.basilica * (_links(own, n.BASILICA) - _links(rival, n.BASILICA))
    found.templum_links = _links(own, n.TEMPLUM) - _links(rival, n.TEMPLUM)
    # High dice are wanted for money and points, so a Forum is better on a low disc.
    found.forum_pips = PIPS[forums]
    found.neighbours_with_forum = min(own.neighbour_presence, own.forum_presence) * PER_CARD
    found.duels_with_forums = count_bits(_duellists(own) & rival_forums) - count_bits(_duellists(rival) & forums)
    found.blocked_cards = count_bits(rival.blocked & rival.active)
    found.blocked_forums = count_bits(rival.blocked & rival_forums)


@kernel
def _ready_points(turn: Turn, components: Components, own: Side, rival: Side, live: int) -> int:
    """The lead that the unused dice can still add on the `live` discs."""
    best, amounts = 0, components.amounts
    for disc in bits_of(live & own.discs_with[n.FORUM] if turn.dice_left > 1 else 0):
        if points.serving(components, own, disc, n.TEMPLUM):
            pips = turn.pips - disc - 1
        else:
            pips = HIGHEST[dice.faces_without(turn, disc)]
        best = max(best, pips + points.basilica_bonus(components, own, disc))
    best += count_bits(live & own.discs_with[n.LEGAT]) * amounts.legat * sides.empty_discs(components, rival)
    best += count_bits(live & own.discs_with[n.MERCATUS]) * amounts.mercatus * count_bits(rival.discs_with[n.FORUM])
    best += count_bits(live & own.discs_with[n.TRIBUNUS_PLEBIS]) * 2 * amounts.tribunus_plebis
    if live & own.discs_with[n.MERCATOR]:
        best += 2 * points.most_to_buy(components, own, rival)
    return best


@kernel
def _unused_dice(turn: Turn, components: Components, own: Side, rival: Side, found: Features) -> None:
    found.dice, found.pips = turn.dice_left, turn.pips
    live = turn.faces & own.active & ~own.blocked
    if live:
        found.ready_points = _ready_points(turn, components, own, rival, live)
        attackers = _duellists(own) & rival.filled | own.discs_with[n.VELITES] | own.discs_with[n.ONAGER]
        removers = own.discs_with[n.SICARIUS] | own.discs_with[n.NERO] | own.discs_with[n.GLADIATOR]
        found.ready_attacks = count_bits(live & (attackers | removers))
        found.weakening = turn.weakened * count_bits(live & attackers)


@kernel
def _odds(components: Components, needed: int) -> float:
    return min(max(components.battle_sides + 1 - needed, 0) / components.battle_sides, 1.0)


@kernel
def _attack(state: State, components: Components, found: Features) -> None:
    turn, rival = state.turn, state.side[1 - state.to_move]
    needed = battle.defence(state, components, turn.target)
    odds = _odds(components, needed)
    if turn.may_boost:
        odds += BOOST_SHARE * (_odds(components, needed - HIGHEST[turn.faces]) - odds)
    scorers = rival.discs_with[n.TRIBUNUS_PLEBIS] | rival.discs_with[n.MERCATOR] | rival.discs_with[n.LEGAT]
    found.attack_odds = odds
    found.attack_on_forum = odds * (rival.discs_with[n.FORUM] >> turn.target & 1)
    found.attack_on_scorer = odds * (scorers >> turn.target & 1)


@kernel
def _under_way(state: State, components: Components, own: Side, gaps: int, found: Features) -> None:
    """What an action that is half done promises."""
    turn = state.turn
    if turn.phase == n.DRAWING or turn.phase == n.KEEPING:
        found.draw_choice = turn.to_draw / (turn.to_draw + HALF_CHOICE)
    elif turn.phase == n.SEARCHING_DECK:
        found.searching_deck = 1
    elif turn.phase == n.SEARCHING_DISCARD:
        found.searching_discard = 1
    elif turn.phase == n.LAYING_FREE and not turn.placed:
        cards = count_bits(own.hand.present & components.cards_of_kind[turn.laying_kind])
        found.free_lays = min(cards, gaps + 0.5)
    elif turn.phase == n.RELAYING and not turn.placed:
        found.relaying = turn.dice_left
    elif turn.phase == n.FIGHTING:
        _attack(state, components, found)


@kernel
def _powers(state: State, seat: int, found: Features) -> None:
    edge, scale = state.edge, PER_CARD if seat == 0 else -PER_CARD
    found.has_aesculapinum = edge[n.AESCULAPINUM] * scale
    found.has_centurio = edge[n.CENTURIO] * scale
    found.has_consul = edge[n.CONSUL] * scale
    found.has_essedum = edge[n.ESSEDUM] * scale
    found.has_forum = edge[n.FORUM] * scale
    found.has_gladiator = edge[n.GLADIATOR] * scale
    found.has_haruspex = edge[n.HARUSPEX] * scale
    found.has_legat = edge[n.LEGAT] * scale
    found.has_legionarius = edge[n.LEGIONARIUS] * scale
    found.has_mercator = edge[n.MERCATOR] * scale
    found.has_mercatus = edge[n.MERCATUS] * scale
    found.has_nero = edge[n.NERO] * scale
    found.has_onager = edge[n.ONAGER] * scale
    found.has_praetorianus = edge[n.PRAETORIANUS] * scale
    found.has_scaenicus = edge[n.SCAENICUS] * scale
    found.has_sicarius = edge[n.SICARIUS] * scale
    found.has_tribunus_plebis = edge[n.TRIBUNUS_PLEBIS] * scale
    found.has_velites = edge[n.VELITES] * scale
    found.has_basilica = edge[n.BASILICA] * scale
    found.has_templum = edge[n.TEMPLUM] * scale
    found.has_turris = edge[n.TURRIS] * scale
    found.has_free_lays = edge[n.SENATOR] * scale + edge[n.ARCHITECTUS] * scale
    found.has_relays = edge[n.CONSILIARIUS] * scale + edge[n.MACHINA] * scale


@kernel
def features(state: State, components: Components, seat: int, found: Features) -> None:
    own, rival, phase = state.side[seat], state.side[1 - seat], state.turn.phase
    gaps, coming = sides.empty_discs(components, own), 0
    if state.to_move == seat:
        _unused_dice(state.turn, components, own, rival, found)
        if phase > n.ACTING:
            gaps -= state.loose.cards if phase == n.RELAYING else 0
            coming = int(phase <= n.SEARCHING_DISCARD)
            _under_way(state, components, own, gaps, found)
    _race(state, components, own, rival, gaps, found)
    _means(components, own, rival, gaps, coming, found)
    _layout(components, own, rival, found)
    _powers(state, seat, found)
