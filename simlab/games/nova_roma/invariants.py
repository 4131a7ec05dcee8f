"""What holds in every position of Nova Roma, with each running total counted again the slow way."""

import numpy as np

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.state import GOALS_ON_STRIP, MOSAIC_LINES, ZONES, Components, House, State
from simlab.kit import NONE, Setup, bits_of, load_board


def check(setup: Setup, state: State) -> None:
    components = setup.components
    _check_cards(components, state)
    _check_city(components, state)
    for seat in range(state.players):
        _check_holdings(components, state.house[seat])
        _check_estate(components, state.house[seat])
        _check_mosaic(components, state.house[seat])
        assert not state.house[seat].patricians & ~state.occupied, "a Patrician stands on a free cell"
    for track in range(components.tracks):
        furthest = state.house["space"][:, track].max()
        leader = state.leader[track]
        assert furthest == (0 if leader == NONE else state.house[leader].space[track]), "the leader is behind"
    for kind in (n.SHIPPING_OFFER, n.BUILDING_OFFER, n.BASIC_OFFER, n.SPECIAL_OFFER):
        shown = [int(each) for each in state.offer[kind] if each != NONE]
        assert len(set(shown)) == len(shown) and not set(shown) & set(bits_of(state.deck[kind])), "a card is doubled"


def _check_cards(components: Components, state: State) -> None:
    out = [card for card in state.offer[n.FOLLOWER_OFFER] if card != NONE]
    for seat, house in enumerate(state.house[: state.players]):
        out += [*house.hand[: house.hand_size], *house.row[: house.has[n.FOLLOWERS]]]
        out += [*state.packet[seat, : state.packet_size[seat]]]
    places = state.card_at[: components.followers]
    assert sorted(out) == (places >= n.SEEN).nonzero()[0].tolist(), "a Follower is lost or doubled"
    assert (places == n.IN_DECK).sum() == state.cards_in_deck
    assert (places == n.DISCARDED).sum() == state.cards_discarded


def _check_holdings(components: Components, house: House) -> None:
    assert house.has.min() >= 0, "a player is in debt"
    assert house.has[: n.GOOD_KINDS].max() <= components.goods_cap
    assert house.has[n.INFLUENCE] <= components.influence_cap
    assert house.has[n.FOLLOWERS] <= components.row_limit
    assert house.has[n.RACE_STEPS] == house.space.sum()
    finished = (house.space == components.track["length"])[: components.tracks].sum()
    assert house.points[n.FINISHES] == finished * components.finish_points
    row = components.follower["triggers"][house.row[: house.has[n.FOLLOWERS]]].tolist()
    for trigger, listeners in enumerate(house.listeners.tolist()):
        assert listeners == sum((triggers >> trigger & 1) << slot for slot, triggers in enumerate(row))


def _check_estate(components: Components, house: House) -> None:
    on_tile = components.tile["animals"].tolist()
    animals = {cell: on_tile[tile] for cell, tile in enumerate(house.tile.tolist()) if tile != NONE}
    assert house.has[n.TILES] == len(animals)
    assert list(bits_of(house.animal_cells)) == [cell for cell, count in animals.items() if count]
    assert house.has[n.ANIMAL_TILES] == int(house.animal_cells).bit_count()
    assert house.points[n.ANIMALS] == components.animal_points[sum(animals.values())]


def _check_mosaic(components: Components, house: House) -> None:
    claimed = list(bits_of(house.claimed))
    assert min(house.tokens, house.waiting_tokens) >= 0
    assert len(claimed) + house.tokens + house.waiting_tokens == components.tokens + components.waiting_tokens
    lines = [line for line, goals in enumerate(MOSAIC_LINES) if house.claimed & goals == goals]
    points = sum(components.goal_points[place // GOALS_ON_STRIP] for place in claimed)
    assert house.points[n.MOSAIC] == points + components.line_points[lines].sum()


def _check_city(components: Components, state: State) -> None:
    blocks, covered = [load_board(house.blocks_on_map) for house in state.house], load_board(state.covered)
    assert sum(blocks) == covered and sum(map(int.bit_count, blocks)) == covered.bit_count(), "blocks overlap"
    zones = [load_board(components.zone[zone]) for zone in range(ZONES)]
    assert not covered & ~sum(zones), "a block is outside the zones or on a reward token"
    if not any(task.kind == n.SITING for task in state.task[: state.tasks]):
        for house, own in zip(state.house, blocks, strict=True):
            assert house.blocks.tolist() == [(own & zone).bit_count() for zone in zones]
    for house in state.house[: state.players]:
        assert 0 <= house.blocks_left == components.blocks - house.blocks.sum()
    near = components.sites_near[list(bits_of(sum(zones) & ~covered))]
    sites = np.arange(components.sites)
    assert (state.uncovered[sites] == (near[:, None] >> sites & 1).sum(axis=0)).all()
