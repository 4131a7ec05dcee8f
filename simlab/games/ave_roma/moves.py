"""Each kind of move: its rule and its words."""

from simlab.games.ave_roma import action, cards, gains, influence, patrons, rounds, scoring, turn
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.actions import extras, mercator, propraetor, roma, rows, training
from simlab.games.ave_roma.state import Player, State
from simlab.kit import NONE, Setup
from simlab.kit.moves import Kind

_KINDS = (*n.GOODS, *(f"{colour} resource" for colour in n.COLOURS))


def card_name(setup: Setup, deck: int, card: int) -> str:
    return "nothing" if card == NONE else str(setup.config.tables[n.TABLES[deck]][card].name)


def _patron(setup: Setup, card: int) -> str:
    return card_name(setup, n.PATRON, card)


def _whose(state: State) -> str:
    return " for the shadow" if state.turn >= state.players else ""


def _placement(setup: Setup, state: State, player: Player, location: int, worker: int, slot: int) -> str:
    school, value = divmod(worker, n.TRAINED)
    who = f"an imaginary {value}" if state.stage == n.LAST_ACTIONS else f"a {value}"
    if school:
        who = f"the {player.trainee[school - 1]} from training slot {school} as a {value}"
    words = f"sends {who} to {n.LOCATIONS[location].title()}"
    return f"{words} for {card_name(setup, location, state.row[location, slot])}" if location < n.ROWS else words


def _payment(kind: int, good: int) -> str:
    return f"{'uses a discount' if good == n.BY_DISCOUNT else f'pays {n.GOODS[good]}'} for 1 {_KINDS[kind]}"


def _seating(setup: Setup, displaces: int, patron: int) -> str:
    return f"displaces {_patron(setup, patron)}" if displaces else "keeps the new patron passive"


def _influence(area: int, amount: int) -> str:
    return f"puts {amount} influence into area {area + 1}" if amount else "has no use for the influence"


MOVES = {
    n.PLACE: Kind(turn.place, _placement),
    n.PASS: Kind(turn.pass_turn, "passes"),
    n.GO_TRAINING: Kind(training.go_training, "turns to training"),
    n.BONUS_FIRST: Kind(turn.put_bonus_first, "will take a bonus before the main action"),
    n.TRAIN: Kind(training.train, lambda slot, value: f"trains a {value} in slot {slot + 1}"),
    n.SHADOW: Kind(turn.place_shadow, lambda at, value: f"puts a shadow {value} on {n.LOCATIONS[at].title()}"),
    n.OVERFLOW: Kind(gains.overflow, lambda spare, good: f"turns a spare {n.GOODS[spare]} into {n.GOODS[good]}"),
    n.PAY: Kind(rows.pay_unit, _payment),
    n.CHOOSE: Kind(gains.choose, lambda _, resource: f"chooses {n.GOODS[resource]}"),
    n.SEAT: Kind(patrons.seat_newcomer, _seating),
    n.ACTIVATE: Kind(patrons.activate, lambda setup, card: f"makes {_patron(setup, card)} active"),
    n.GAIN_INFLUENCE: Kind(influence.use_free_influence, _influence),
    n.HALF: Kind(propraetor.take_half, lambda half: f"takes the {'lower' if half else 'upper'} half"),
    n.PICK: Kind(action.pick, lambda resource: f"takes {n.GOODS[resource]} from the area card"),
    n.PLEDGE: Kind(propraetor.pledge, lambda setup, deck, at: f"plays the influence of {card_name(setup, deck, at)}"),
    n.ADVANCE: Kind(propraetor.move_marker, lambda state: f"uses {state.pledged} influence"),
    n.SELL: Kind(mercator.sell, lambda resource: f"sells {n.GOODS[resource]}"),
    n.BUY: Kind(mercator.buy, lambda resource: f"buys {n.GOODS[resource]}"),
    n.STOP_TRADING: Kind(mercator.leave, "stops trading"),
    n.MAIN: Kind(action.do_main, "takes the main action"),
    n.STEP: Kind(roma.take_free_step, "takes a free step in the Colosseum"),
    n.RAISE_CUBE: Kind(influence.use_free_cube, "raises the brown cube"),
    n.BUY_INFLUENCE: Kind(action.buy_influence, lambda setup, card: f"buys influence from {_patron(setup, card)}"),
    n.FINISH: Kind(action.finish, "ends the action"),
    n.SPEND: Kind(extras.spend, lambda setup, deck, card: f"spends {card_name(setup, deck, card)}"),
    n.CASH_IN: Kind(extras.cash_in, "takes the extra action"),
    n.REVEAL: Kind(cards.reveal, "A new card is turned up"),
    n.REFILL: Kind(rounds.refill, "The action phase ends"),
    n.DRAFT: Kind(rounds.draft, lambda state, at: f"picks up from {n.LOCATIONS[at].title()}{_whose(state)}"),
    n.RECRUIT: Kind(rounds.recruit, lambda state, value: f"picks a {value}{_whose(state)}"),
    n.LOWER: Kind(scoring.start_scoring, "Markers drop to the brown cubes"),
    n.REPEAT: Kind(scoring.repeat, lambda setup, card: f"repeats the end bonus of {_patron(setup, card)}"),
    n.TALLY: Kind(scoring.tally, "scores the patrons"),
}
