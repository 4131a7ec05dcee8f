"""What the bots are told of Ave Roma's numbers."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.paying import units
from simlab.games.ave_roma.state import AREAS, MAX_TRAINING, WORKERS, Components, State
from simlab.kit import bits_of, count_bits, kernel, lowest_bit, unpack
from simlab.kit.inputs import FEW, SEAT, Argument, Aspect, Bits, Component, Input, Inputs, Notes, Sort, note, up_to

CARDS = [Component(table) for table in n.TABLES]
LOCATION, GOOD, VALUE = Sort(len(n.LOCATIONS)), Sort(n.ANY + 1), up_to(WORKERS)
ASKED, WORKER, ON_OFFER, FELLOWS, STANDING, WAITING, OWED = range(len(CARDS), len(CARDS) + 7)
"""Aspects. Those before them are a card of each deck."""
_HELD = Argument(0, FEW, "player.goods")

INPUTS = Inputs(
    [
        Input("player.goods"),
        Input("player.hand player.trainees player.marker player.level cube crowd stage turn", FEW),
        Input("picks steps cubes trainings free_influence pledged bought", FEW),
        Input("player.passed bonus_first main_waits", up_to(1)),
        Input("player.space", Sort(16)),
        Input("player.fragments", Bits(Sort(len(n.COLOURS)))),
        Input("player.active", Bits(CARDS[n.PATRON])),
        *(Input("player.owned", Bits(CARDS[deck]), deck) for deck in range(n.AREA)),
        Input("order", SEAT, 0),
    ],
    by_seat=["player"],
    arguments={
        n.PLACE: [Argument(0, LOCATION), Argument(1, Sort(n.TRAINED * (MAX_TRAINING + 1))), Argument(0, FEW, "crowd")],
        **dict.fromkeys((n.SHADOW, n.TRAIN), (Argument(0, LOCATION), Argument(1, VALUE))),
        **dict.fromkeys((n.OVERFLOW, n.PAY, n.CHOOSE), (Argument(1, GOOD), Argument(1, FEW, "player.goods"))),
        **dict.fromkeys((n.PICK, n.SELL, n.BUY), (Argument(0, GOOD), _HELD)),
        **dict.fromkeys((n.ACTIVATE, n.REPEAT, n.BUY_INFLUENCE), (Argument(0, CARDS[n.PATRON]),)),
        n.SEAT: [Argument(0, Sort(2)), Argument(1, CARDS[n.PATRON])],
        n.GAIN_INFLUENCE: [Argument(0, FEW, "player.marker"), Argument(0, FEW, "cube"), Argument(1, FEW)],
        n.DRAFT: [Argument(0, LOCATION), Argument(0, FEW, "crowd")],
        n.RECRUIT: [Argument(0, VALUE), Argument(0, FEW, "player.hand")],
        **dict.fromkeys((n.PLEDGE, n.SPEND), (Argument(0, Sort(len(n.DECKS))),)),
    },
    kinds={"pass": n.PASS, "sell": n.SELL, "buy": n.BUY},
    aspects=[
        *map(Aspect, CARDS),
        Aspect(Sort(n.TALLYING.bit_length()), len(n.LOCATIONS) + 1),
        Aspect(VALUE, len(n.LOCATIONS) + 1),
        Aspect(up_to(6), 2 * n.RESOURCES + 3 * AREAS),
        Aspect(up_to(4), n.ROWS),
        Aspect(up_to(10), 4),
        Aspect(up_to(12), len(n.SYMBOLS) + 2 * len(n.DECKS)),
        Aspect(up_to(4), n.ANY + 1),
    ],
    rivals_sway=False,
    effort=5,
)


@kernel
def note_position(state: State, components: Components, seat: int, notes: Notes) -> None:
    player, asked = state.player[seat], lowest_bit(state.pending | n.TALLYING)
    note(notes, ASKED, asked, state.location if 1 << asked < n.PLACING else len(n.LOCATIONS))
    for deck in range(len(n.DECKS)):
        note(notes, WAITING, count_bits(state.deck[deck]) // 2, deck)
        note(
            notes,
            WAITING,
            count_bits(player.unplayed[deck] if deck < n.PATRON else player.owned[deck]),
            len(n.DECKS) + deck,
        )
    for symbol in range(len(n.SYMBOLS) * notes.judging):
        held = 0
        for deck in range(len(n.DECKS)):
            held += count_bits(player.owned[deck] & components.with_symbol[symbol, deck])
        note(notes, WAITING, held, 2 * len(n.DECKS) + symbol)
    for area in range(AREAS * notes.judging):
        note(notes, STANDING, player.marker[area], 2 + (player.marker[area] >= state.cube[area]))


@kernel
def _note_area(state: State, components: Components, location: int, area: int, notes: Notes) -> None:
    player, card = state.player[state.to_move], state.area_card[area]
    if location == n.PROPRAETOR:
        note(notes, STANDING, player.marker[area])
        note(notes, STANDING, state.cube[area], 1)
    if card >= 0 and (location == n.AEDILIS or location == n.MERCATOR):
        for good in bits_of(components.card[n.AREA, card].shown):
            note(notes, ON_OFFER, player.goods[good], good + n.RESOURCES * (location == n.MERCATOR))
        note(notes, n.AREA, card if location == n.AEDILIS else -1)
    note(notes, ON_OFFER, (state.slid >> area & 1) + 2 * (card < 0), 2 * n.RESOURCES + location - n.ROWS)


@kernel
def note_move(state: State, components: Components, move: int, notes: Notes) -> None:
    kind, first, second, slot = unpack(move)
    player = state.player[state.to_move]
    if kind == n.PLACE:
        note(notes, WORKER, second % n.TRAINED, first)
        if first >= n.ROWS:
            _note_area(state, components, first, second % n.TRAINED - 1, notes)
        else:
            card = state.row[first, slot]
            note(notes, first, card)
            note(notes, FELLOWS, count_bits(player.owned[first] & components.card[first, card].fellows), first)
    elif kind == n.DRAFT:
        for value in range(1, WORKERS + 1):
            for _ in range(state.placed[first, value]):
                note(notes, WORKER, value, len(n.LOCATIONS))
    elif kind == n.HALF:
        half = components.card[n.AREA, max(state.area_card[state.area], 0)].halves[first]
        for good in range(n.ANY + 1):
            if units(half, good):
                note(notes, OWED, units(half, good), good)
