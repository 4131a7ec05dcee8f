"""Trade: sell a set of like resources, with Jewellery wild. Then everyone may produce."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import begin, may_aid, may_deploy
from simlab.games.rome_and_roll.actions.tax import mercurys_reward
from simlab.games.rome_and_roll.paying import amount_in, bill_for, can_pay, pay, purse_of
from simlab.games.rome_and_roll.production import let_everyone_produce
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import push, top
from simlab.kit import Moves, bits_of, kernel, offer

ONLY_JEWELLERY = 1 << n.JEWELLERY
"""In a mask of the goods that a set could be of: the set that is all Jewellery."""


@kernel
def _bill(components: Components, good: int, jewellery: int) -> int:
    return bill_for(good, components.trade_set - jewellery) + bill_for(n.JEWELLERY, jewellery)


@kernel
def _offer_set(state: State, components: Components, good: int, jewellery: int, moves: Moves) -> None:
    """With each aid that would add to it."""
    offer(moves, n.TRADE, good, jewellery)
    if top(state).kind == n.TRADING:
        return
    senator = not state.turn.workers & n.MERCHANT and may_deploy(state, components)
    if senator and jewellery:
        offer(moves, n.TRADE, good, jewellery, n.SENATOR)
    if may_aid(state, n.MERCURY):
        offer(moves, n.TRADE, good, jewellery, n.MERCURY)
    if may_aid(state, n.BACCHUS):
        offer(moves, n.TRADE, good, jewellery, n.BACCHUS)
        if senator and jewellery:
            offer(moves, n.TRADE, good, jewellery, n.BACCHUS | n.SENATOR)


@kernel
def offer_trade(state: State, components: Components, purse: int, moves: Moves) -> None:
    for jewellery in range(min(amount_in(purse, n.JEWELLERY), components.trade_set) + 1):
        payable = 0
        for good in range(n.RESOURCES):
            payable |= can_pay(state, components, _bill(components, good, jewellery), purse) << good
        for good in bits_of(payable & (ONLY_JEWELLERY if jewellery == components.trade_set else ~ONLY_JEWELLERY)):
            _offer_set(state, components, good, jewellery, moves)


@kernel
def offer_more(state: State, components: Components, moves: Moves) -> None:
    offer_trade(state, components, purse_of(state), moves)
    offer(moves, n.STOP)


@kernel
def trade(state: State, components: Components, good: int, jewellery: int, aids: int) -> None:
    turn, first = state.turn, top(state).kind == n.ACTING
    pay(state, components, _bill(components, good, jewellery))
    if first:
        begin(state, n.TRADE, aids, n.MERCHANT)
        let_everyone_produce(state)
    coins = components.trade_coins + (components.bacchus_coins if turn.aids & n.BACCHUS else 0)
    if turn.workers & n.MERCHANT or turn.aids & n.MERCURY:
        coins += jewellery * components.jewellery_coins
    advance(state, components, turn.seat, n.COINS, coins)
    if aids & n.MERCURY:
        mercurys_reward(state, components)
    if aids & n.BACCHUS:
        push(state, n.TRADING, turn.seat)
