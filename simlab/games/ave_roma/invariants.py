"""What always holds in Ave Roma."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import AREAS, MAX_CARDS, SHADOW_PLAYERS, WORKERS, Components, Player, State
from simlab.kit import NONE, Setup


def check(setup: Setup, state: State) -> None:
    players = [state.player[seat] for seat in range(setup.players)]
    assert sorted(state.order[: setup.players]) == list(range(setup.players)), "the order lacks a seat"
    _check_workers(setup, state)
    _check_cards(state, players)
    _check_areas(setup.components, state, players)
    for player in players:
        _check_player(setup.components, state, player)


def _check_workers(setup: Setup, state: State) -> None:
    sets, boards = 2 * SHADOW_PLAYERS if setup.players == SHADOW_PLAYERS else setup.players, state.player
    for value in range(1, WORKERS + 1):
        found = boards["hand"][:, value].sum() + (boards["trainee"] == value).sum() + state.placed[:, value].sum()
        assert found == sets, f"a worker of value {value} appeared or vanished"
    assert (boards["hand"] >= 0).all() and (boards["hand"].sum(axis=1) == boards["in_hand"]).all(), (
        "a hand is miscounted"
    )
    assert (boards["in_hand"] + boards["trainees"] <= WORKERS).all(), "a board holds too many workers"
    assert (state.placed.sum(axis=1) == state.crowd).all() and state.crowd.max() <= WORKERS, "a location is overfull"


def _check_cards(state: State, players: list[Player]) -> None:
    for deck, shown in enumerate((*state.row, state.area_card)):
        places = [int(state.deck[deck]), *(1 << int(card) for card in shown if card != NONE)]
        places += [int(player.owned[deck]) for player in players]
        assert sum(places).bit_count() == sum(cards.bit_count() for cards in places), "a card is in two places"


def _check_areas(components: Components, state: State, players: list[Player]) -> None:
    for area in range(AREAS):
        levels = [player.marker[area] for player in players if player.marker[area] > 0]
        assert len(set(levels)) == len(levels), "two markers share a level"
    for player in players:
        caps = [components.top_influence] * AREAS if state.stage == n.SCORING else state.cube
        levels = [min(level, cap) for level, cap in zip(player.marker, caps, strict=True) if level != NONE]
        assert player.area_points == components.area_points[levels].sum(), "the area points are stale"


def _check_player(components: Components, state: State, player: Player) -> None:
    assert player.goods.min() >= 0, "a player is in debt"
    assert player.goods[n.SURPLUS] <= components.surplus_limit, "too much surplus"
    within = player.goods[: n.RESOURCES].max() <= components.resource_limit
    assert within or state.pending & n.OVERFLOWING, "too much of a resource"
    assert player.values == sum(1 << value for value, count in enumerate(player.hand) if count), "stale values"
    assert player.earned == player.points.sum(), "the points are miscounted"
    assert not (player.unspent & ~player.owned).any(), "an unspent card is not owned"
    active, owned = int(player.active), int(player.owned[n.PATRON])
    assert not active & (~owned | int(player.unspent[n.PATRON])), "an active patron is elsewhere too"
    seated = min(player.level, components.patron_slots, owned.bit_count())
    assert active.bit_count() == seated or state.pending & n.ACTIVATING, "a patron slot is wrongly filled"
    held = sum(
        int(components.card["influence"][deck, card])
        for deck, cards in enumerate(player.unplayed.tolist())
        for card in range(MAX_CARDS)
        if cards >> card & 1
    )
    assert player.influence_held == held, "the influence held is miscounted"
