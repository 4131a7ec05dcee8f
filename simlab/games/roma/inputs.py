"""What the bots are told of Roma's numbers."""

from simlab.games.roma import names as n
from simlab.games.roma.state import MAX_DISCS, Components, State
from simlab.kit import NONE, bits_of, kernel, unpack
from simlab.kit.inputs import FEW, Argument, Aspect, Bits, Component, Input, Inputs, Notes, Sort, note, up_to

CARD, DISC, PIPS = Component("cards"), Sort(MAX_DISCS), up_to(MAX_DISCS)
_LAYING = [Argument(0, CARD), Argument(1, DISC), Argument(1, CARD, "side.card"), Argument(1, FEW, "turn.dice")]
_SPENDING = [Argument(0, PIPS), Argument(0, CARD, "side.card"), Argument(0, FEW, "turn.dice")]
READY, BESIDE, FACING, CHOICE, TARGET = range(5)

INPUTS = Inputs(
    [
        Input("side.points side.money stockpile"),
        Input("side.hand.cards turn.dice_left turn.dice turn.pips turn.weakened turn.battle_roll", FEW),
        Input("side.hand.count", FEW, over=CARD, seen_by="owner"),
        Input("side.blocked", Bits(DISC)),
        Input("turn.phase", Sort(n.BOOSTING + 1)),
    ],
    by_seat=["side"],
    arguments={
        **dict.fromkeys((n.PASS, n.KEEP), (Argument(0, CARD), Argument(0, FEW, "side.hand.count"))),
        **dict.fromkeys((n.PLACE, n.LAY), _LAYING),
        **dict.fromkeys((n.TAKE_MONEY, n.TAKE_CARDS, n.BOOST), _SPENDING),
        n.ACTIVATE: [Argument(0, PIPS), Argument(1, CARD)],
    },
    kinds={"lay": n.LAY, "take money": n.TAKE_MONEY, "take cards": n.TAKE_CARDS, "activate": n.ACTIVATE},
    aspects=[
        Aspect(CARD, 6),
        Aspect(CARD, len(n.POWERS)),
        Aspect(CARD, len(n.POWERS)),
        Aspect(up_to(2 * MAX_DISCS), len(n.POWERS)),
        Aspect(CARD),
    ],
    lead_weight=0.15,
    guess_sways=False,
    effort=28,
)


@kernel
def note_position(state: State, components: Components, seat: int, notes: Notes) -> None:
    """Each card on the table, by whose it is, and what lies beside a Forum or faces a card that attacks across."""
    own, rival = state.side[seat], state.side[1 - seat]
    in_sight = 0 if state.turn.phase == n.OPENING else rival.filled
    usable = state.turn.faces & ~own.blocked if state.to_move == seat else 0
    for disc in bits_of(own.filled):
        note(notes, READY, own.card[disc], usable >> disc & 1)
    for disc in bits_of(in_sight):
        note(notes, READY, rival.card[disc], 2)
    for whose in range(2):
        side, other, laid = state.side[seat ^ whose], state.side[1 - seat ^ whose], in_sight if whose else own.filled
        forums, attackers = (
            side.discs_with[n.FORUM] & laid,
            side.discs_with[n.LEGIONARIUS] | side.discs_with[n.CENTURIO],
        )
        for disc in bits_of((forums << 1 | forums >> 1) & laid):
            note(notes, READY, side.card[disc], 3 + whose)
        for disc in bits_of(attackers & own.filled & in_sight):
            note(notes, FACING, other.card[disc], n.BLANK - whose)


@kernel
def note_move(state: State, components: Components, move: int, notes: Notes) -> None:
    kind, first, second, choice = unpack(move)
    own, rival = state.side[state.to_move], state.side[1 - state.to_move]
    if kind == n.LAY or kind == n.PLACE:
        power = components.card[first].power
        for disc in bits_of(5 << second >> 1 & own.filled):
            note(notes, BESIDE, own.card[disc], power)
        if state.turn.phase != n.OPENING:
            note(notes, FACING, rival.card[second] if rival.filled >> second & 1 else NONE, power)
    elif kind == n.ACTIVATE:
        power = components.card[second].power
        note(notes, CHOICE, choice % n.PAIR + choice // n.PAIR, power)
        if power == n.CONSUL:
            note(notes, READY, own.card[choice // n.PAIR - 1], 5)
        elif power != n.FORUM and power != n.MERCATOR and choice < MAX_DISCS:
            note(notes, TARGET, rival.card[choice])
