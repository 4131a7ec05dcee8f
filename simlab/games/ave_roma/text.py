"""Ave Roma in words."""

from collections.abc import Iterator
from functools import partial

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.bonuses import bonus_points
from simlab.games.ave_roma.ledger import LEDGER
from simlab.games.ave_roma.moves import MOVES, card_name
from simlab.games.ave_roma.state import AREAS, MAX_CARDS, ROW_SLOTS, SHADOW_PLAYERS, TOP_CARD, Player, State
from simlab.kit import NONE, Setup, unpack
from simlab.kit.moves import move_words

__all__ = ["LEDGER", "move_text", "outcome_text", "position_text"]

move_text = partial(move_words, MOVES)


def _names(setup: Setup, deck: int, cards: int) -> list[str]:
    return [card_name(setup, deck, card) for card in range(MAX_CARDS) if int(cards) >> card & 1]


def _workers(counts: list[int]) -> str:
    return " ".join(str(value) for value, count in enumerate(counts) for _ in range(count)) or "none"


def _amount(amount: int, name: str) -> str:
    return f"{amount} {'denarius' if name == 'denarii' and amount == 1 else name}"


def _own_changes(setup: Setup, before: Player, after: Player) -> Iterator[str]:
    if after.space != before.space:
        yield f"on space {after.space}"
    yield from (f"takes {name}" for name in _names(setup, n.AREA, after.owned[n.AREA] & ~before.owned[n.AREA]))
    yield from (f"{name} is active" for name in _names(setup, n.PATRON, after.active & ~before.active))


def _table_changes(setup: Setup, before: State, after: State) -> Iterator[str]:
    for area in range(AREAS):
        for seat in range(setup.players):
            if (level := after.player[seat].marker[area]) != before.player[seat].marker[area]:
                yield f"seat {seat + 1} on level {level} in area {area + 1}"
        if after.cube[area] != before.cube[area]:
            yield f"cube {area + 1} on level {after.cube[area]}"
        if (after.slid & ~before.slid) >> area & 1:
            yield f"area card {area + 1} slides up"
        if before.area_card[area] == NONE != after.area_card[area]:
            yield f"{_area(setup, after.area_card[area])} in area {area + 1}"
    if after.stage == before.stage and after.pending < n.RECRUITING:
        for row in range(n.ROWS):
            if (card := before.row[row, TOP_CARD]) != after.row[row, TOP_CARD]:
                yield (
                    f"buys {card_name(setup, row, card)}"
                    if card != NONE
                    else card_name(setup, row, after.row[row, TOP_CARD])
                )
    if (before.stage, after.stage) == (n.PLAYING, n.LAST_ACTIONS):
        yield f"the {n.ENDINGS[after.end - 1]} has run out, so each player has one last action"


def _end_bonuses(setup: Setup, state: State) -> Iterator[str]:
    owned = [card for card in range(MAX_CARDS) if int(state.player[state.to_move].owned[n.PATRON]) >> card & 1]
    for patron in [*owned, *(card for card in state.repeated.tolist() if card != NONE)]:
        yield f"{card_name(setup, n.PATRON, patron)} {bonus_points(state, setup.components, state.to_move, patron)}"


def outcome_text(setup: Setup, before: State, move: int, after: State) -> str:
    seat, kind = before.to_move, unpack(move)[0]
    if kind in (n.DRAFT, n.RECRUIT):
        holder = seat if before.turn < before.players else SHADOW_PLAYERS + seat
        return f"holds {_workers(after.player[holder].hand)}"
    if kind == n.TALLY:
        return ", ".join(_end_bonuses(setup, before))
    own = _own_changes(setup, before.player[seat], after.player[seat])
    return ", ".join((*own, *_table_changes(setup, before, after)))


def _area(setup: Setup, card: int) -> str:
    if card == NONE:
        return "empty"
    row = setup.config.tables["areas"][card]
    return f"{row.name} ({' '.join(row.top)} / {' '.join(row.bottom)})"


def _player(setup: Setup, state: State, seat: int) -> Iterator[str]:
    player = state.player[seat]
    goods = ", ".join(_amount(amount, name) for name, amount in zip(n.GOODS, player.goods, strict=True) if amount)
    workers = _workers(player.hand)
    workers += "".join(f", a {value} in training slot {slot}" for slot, value in enumerate(player.trainee, 1) if value)
    if setup.players == SHADOW_PLAYERS:
        workers += f"; shadow workers {_workers(state.player[SHADOW_PLAYERS + seat].hand)}"
    yield (
        f"Seat {seat + 1}: {player.earned} vp; workers {workers}; {goods or 'no goods'}; "
        f"political level {player.level}; Colosseum space {player.space}"
    )
    active = _names(setup, n.PATRON, player.active)
    if owned := [name for deck, cards in enumerate(player.owned) for name in _names(setup, deck, cards)]:
        yield "  " + ", ".join(f"{name} (active)" if name in active else name for name in owned)


def _left_in(state: State, deck: int) -> int:
    return max(int(state.deck[deck]).bit_count() - int(state.cut[deck]), 0)


def position_text(setup: Setup, state: State) -> str:
    lines = ["Order: " + ", ".join(f"seat {seat + 1}" for seat in state.order[: setup.players])]
    for row in range(n.ROWS):
        cards = ", ".join(card_name(setup, row, card) for card in state.row[row, :ROW_SLOTS])
        top = f", and {card_name(setup, row, state.row[row, TOP_CARD])} on top" if setup.components.advanced else ""
        lines.append(f"{n.LOCATIONS[row].title()}: {cards}; {_left_in(state, row)} in the deck{top}")
    for area in range(AREAS):
        levels = enumerate(state.player["marker"][: setup.players, area], 1)
        markers = "".join(f", seat {seat} on {level}" for seat, level in levels if level != NONE)
        slid = ", slid up" if state.slid >> area & 1 else ""
        lines.append(
            f"Area {area + 1}: {_area(setup, state.area_card[area])}{slid}; cube on {state.cube[area]}{markers}"
        )
    lines.append(f"Area deck: {_left_in(state, n.AREA)} left")
    lines += [
        f"On {n.LOCATIONS[at].title()}: {_workers(placed)}" for at, placed in enumerate(state.placed) if placed.any()
    ]
    return "\n".join(lines + [line for seat in range(setup.players) for line in _player(setup, state, seat)])
