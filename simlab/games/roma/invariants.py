"""What holds in every position of Roma."""

import numpy as np

from simlab.games.roma import names as n
from simlab.games.roma.state import MAX_CARDS, SEATS, Components, State
from simlab.kit import CAPPED, NONE, OVER, Setup, mask_of
from simlab.kit.records import Pile


def check(setup: Setup, state: State) -> None:
    _check_cards(setup.components, state)
    _check_points(setup.components, state)
    _check_dice(setup.components, state)
    for seat in range(SEATS):
        _check_side(setup.components, state, seat)


def powers_for(components: Components, state: State, seat: int) -> np.ndarray:
    return np.where(np.arange(MAX_CARDS) == state.barred[seat], n.BLANK, components.card["power"])


def _counts(pile: Pile) -> np.ndarray:
    counts = pile["count"].astype(int)
    assert counts.min() >= 0 and counts.sum() == pile["cards"] and mask_of(counts) == pile["present"], (
        "a pile miscounts"
    )
    return counts


def _tally(cards: np.ndarray) -> np.ndarray:
    return np.bincount(cards[cards != NONE], minlength=MAX_CARDS)


def _check_cards(components: Components, state: State) -> None:
    found = _counts(state.deck) + _counts(state.discard) + _counts(state.loose)
    for side in state.side:
        found += _counts(side["hand"]) + _tally(side["card"]) + _tally(side["passing"][: side["passed"]])
    assert (found == components.card["copies"]).all(), "a card was made or lost"
    assert bool(state.loose["cards"]) == (state.turn["phase"] in (n.KEEPING, n.RELAYING)), "cards were left loose"


def _check_points(components: Components, state: State) -> None:
    points, stockpile = state.side["points"], int(state.stockpile)
    assert points.min() >= 0 and stockpile >= 0 and state.side["money"].min() >= 0
    assert (state.side["points_from"].sum(axis=1) == points).all(), "points have no source"
    surplus = points.sum() + stockpile - components.start_points.sum() - components.stockpile
    assert surplus == 0 or (surplus > 0 and stockpile == 0), "points were made or lost"
    ending = n.NO_POINTS_LEFT if points.min() == 0 else n.STOCKPILE_EMPTY if stockpile == 0 else CAPPED
    assert state.end == ending and (ending == CAPPED or state.to_move == OVER), "the ending does not fit the points"


def _check_dice(components: Components, state: State) -> None:
    turn = state.turn
    dice = turn["dice"].astype(int)
    assert dice.min() >= 0 and dice.sum() == turn["dice_left"] <= components.dice, "the dice miscount"
    assert mask_of(dice) == turn["faces"] <= components.all_discs and dice @ (1 + np.arange(len(dice))) == turn["pips"]


def _check_side(components: Components, state: State, seat: int) -> None:
    side, phase, moving = state.side[seat], state.turn["phase"], state.to_move == seat
    hand, laid = _counts(side["hand"]), _tally(side["card"])
    power = powers_for(components, state, seat)
    powers = [NONE if card == NONE else power[card] for card in side["card"].tolist()]
    kinds = [NONE if card == NONE else components.card["kind"][card] for card in side["card"].tolist()]
    assert side["filled"] == mask_of(each != NONE for each in powers) <= components.all_discs
    assert side["active"] == mask_of(NONE < each < n.FIRST_PASSIVE for each in powers)
    for masks, values in ((side["discs_with"], powers), (side["discs_of_kind"], kinds)):
        assert masks.tolist() == [mask_of(each == value for each in values) for value in range(len(masks))]
    loose = _counts(state.loose) * moving
    concealed = hand + laid * (phase == n.OPENING) + loose * (phase == n.KEEPING)
    assert (_counts(side["shown"]) <= concealed).all(), "the rival knows of a card that is not there"
