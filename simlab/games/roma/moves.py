"""Each kind of move: its rule and its words. Discs and faces count from 0, so a die activates its face's disc."""

from simlab.games.roma import battle, dice, drawing, laying, opening, powers, turn
from simlab.games.roma import names as n
from simlab.games.roma.labels import card_name
from simlab.games.roma.state import State
from simlab.kit import Setup
from simlab.kit.moves import Kind, by_kind

_PLACING = {n.OPENING: "face down", n.LAYING_FREE: "free", n.RELAYING: "again"}
_KEEPING = {n.KEEPING: "keeps {}", n.SEARCHING_DECK: "takes {} from the deck", n.SEARCHING_DISCARD: "takes back {}"}
_AIMED = (n.LEGIONARIUS, n.CENTURIO, n.VELITES, n.ONAGER, n.SICARIUS, n.NERO, n.GLADIATOR)
_place = by_kind({n.OPENING: opening.place_face_down, n.LAYING_FREE: laying.lay, n.RELAYING: laying.relay})


def _activation(setup: Setup, state: State, disc: int, card: int, choice: int) -> str:
    laid, power = state.side["card"][state.to_move, disc], setup.components.card["power"][card]
    text = f"activates {card_name(setup, laid)} on disc {disc + 1}" + (
        f" as {card_name(setup, card)}" if card != laid else ""
    )
    second, first = divmod(choice, n.PAIR)
    if power in _AIMED:
        return f"{text} against {card_name(setup, state.side['card'][1 - state.to_move, choice])} on disc {choice + 1}"
    if power == n.FORUM:
        return f"{text} with the {first}" + (f", adding the {second}" if second else "")
    details = {
        n.CONSUL: f" to turn the {first} into a {second}",
        n.MERCATOR: f" to buy {choice}",
        n.PRAETORIANUS: f" to block disc {choice + 1}",
    }
    return text + details.get(power, "")


MOVES = {
    n.PASS: Kind(opening.pass_card, lambda setup, card: f"passes {card_name(setup, card)}"),
    n.PLACE: Kind(
        lambda state, components, card, disc: _place(state.turn.phase, state, components, card, disc),
        lambda setup, state, card, disc: (
            f"lays {card_name(setup, card)} {_PLACING[state.turn.phase]} on disc {disc + 1}"
        ),
    ),
    n.PAY_UPKEEP: Kind(turn.pay_upkeep, "pays for empty discs"),
    n.ROLL: Kind(dice.roll, lambda state: "rolls again" if state.turn.phase == n.TRIPLE else "rolls"),
    n.KEEP_DICE: Kind(turn.go_on, "keeps the roll"),
    n.LAY: Kind(laying.lay, lambda setup, card, disc: f"lays {card_name(setup, card)} on disc {disc + 1}"),
    n.TAKE_MONEY: Kind(turn.take_money, lambda face: f"takes money with the {face + 1}"),
    n.TAKE_CARDS: Kind(turn.take_cards, lambda face: f"takes cards with the {face + 1}"),
    n.ACTIVATE: Kind(powers.activate, _activation),
    n.DRAW: Kind(drawing.draw_cards, "draws"),
    n.KEEP: Kind(drawing.keep, lambda setup, state, card: _KEEPING[state.turn.phase].format(card_name(setup, card))),
    n.BOOST: Kind(battle.boost, lambda face: f"adds the {face + 1} to the battle die"),
    n.DONE: Kind(turn.go_on, lambda state: "adds no die" if state.turn.phase == n.BOOSTING else "lays no more"),
    n.FIGHT: Kind(battle.fight, "rolls the battle die"),
    n.END_TURN: Kind(turn.end_turn, "ends the turn"),
}
