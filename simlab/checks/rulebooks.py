"""Slips that a rulebook can make and still run: a field that gives a hidden card away, and turns that go astray."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from simlab.checks.secrecy import redealt
from simlab.engine.records import OVER, copy_of
from simlab.engine.setup import Setup
from simlab.engine.table import GameTable
from simlab.kit.memory import Array, Scalar, Struct
from simlab.kit.pieces.slots import Slot
from simlab.kit.pieces.zones import Zone

GAMES, MOST_MOVES, LOOKED_AT = 60, 3000, (12, 60)
"""Turns are counted in so many games. Fields are looked at in the first moves of fewer."""
ENOUGH, UNEQUAL, SURE = 8, 0.4, 4
"""Changes of a field that rule out a coincidence; a gap in turns that matters; and standard errors."""
ITSELF = "name"


def leaks(table: GameTable) -> Iterator[str]:
    """A field that always matches the card that has just come into a hidden piece, though guesses there need not."""
    setup, rules = table.setup, table.setup.game.rulebook
    matches: dict[tuple[str, str, str], list[bool]] = defaultdict(list)
    changes: dict[str, list[Any]] = defaultdict(list)
    for key, (before, after) in enumerate(_moves(table) if rules.outline.hidden else ()):
        (was, had), (now, has) = (_fields(setup, each) for each in (before, after))
        came = [(place, card) for place, cards in has.items() for card in cards - had[place]]
        seers = range(setup.players if came else 0)
        guesses = [_fields(setup, redealt(table, after, key, seer))[1] for seer in seers]
        for (field, *_), value, old in ((at, each, was[at]) for at, each in now.items() if each and each != was[at]):
            values = [value, value - old] if type(value) is int else [value]
            changes[field].append(values[0])
            found = {
                (field, place[0].removesuffix(".slot"), column): all(
                    _has(guess[place], column, each) for guess in guesses
                )
                for (place, card), each in product(came, values)
                for column in (ITSELF, *rules.outline.columns(rules.outline.tables[card._domain.kind.table].row))
                if _has([card], column, each)
            }
            for link, is_known in found.items():
                matches[link].append(is_known)
    told = set()
    for (field, piece, column), known in matches.items():
        always = len(known) == len(changes[field]) >= ENOUGH and len(set(changes[field])) > 1
        if always and not all(known) and field not in told:
            told.add(field)
            yield str(
                rules.outline.slip(
                    field.partition(".")[0],
                    f"`{field}`, which all see, has the {column} of a card that is hidden in `{piece}`, so bots know "
                    f"that card. Work it out from `{piece}` in a method. If all may know it, `show` or `tell` it.",
                )
            )


def doubts(table: GameTable) -> Iterator[str]:
    """Only the designer can say whether these are meant."""
    setup, outline = table.setup, table.setup.game.rulebook.outline
    for name in outline.unused:
        remedy = (
            "ask for it with `self.decide`" if hasattr(outline.methods[name], "role") else "mark it, as with @kit.move"
        )
        yield str(outline.slip(name, f"No rule uses `{name}`. If it is a part of the game, call it or {remedy}."))
    if outline.each_round:  # its turns are written out
        return
    batch, turns, passed = table.deal(range(GAMES)), np.zeros((GAMES, setup.players)), False
    movers, rounds = np.full((2, GAMES), OVER)
    for _ in range(MOST_MOVES):
        if batch.over:
            break
        states = batch.states
        playing = states["to_move"] != OVER
        begins = playing & ((states["to_move"] != movers) | (states["round_number"] != rounds))
        movers, rounds = states["to_move"].copy(), states["round_number"].copy()
        turns[begins, movers[begins]] += 1
        is_asked = sum(states[name] for name in ("_waiting", "_top") if name in states.dtype.names) > 0
        table.advance(batch, 1)
        passed |= (playing & ~np.bool_(is_asked) & (batch.matches["move"] == outline.passing.number)).any()
    if passed and outline.sets_the_turn and outline.plain_order:
        yield (
            "A seat with no move passed, and the turn went to the next seat by number, though the rules set "
            "`self.turn` themselves. If another should follow, set `self.direction` or `self.is_out`."
        )
    most, least = turns.mean(axis=0).argmax(), turns.mean(axis=0).argmin()
    gap = turns[:, most] - turns[:, least]
    if batch.over and len(set(rounds)) == 1 < rounds[0] and gap.mean() > max(UNEQUAL, SURE * gap.std() / GAMES**0.5):
        yield (
            f"Each game lasts {rounds[0]} rounds, yet seat {most + 1} gets {turns[:, most].mean():.1f} turns and seat "
            f"{least + 1} gets {turns[:, least].mean():.1f}. If they should get as many, `finish` in a method under "
            "@kit.round_end, and hand the turn on with `end_turn`."
        )


def _has(cards: Any, column: str, value: Any) -> bool:
    return any(str(getattr(card, column)) == str(value) for card in cards)


def _fields(setup: Setup, state: Any) -> tuple[dict[Any, Any], dict[Any, Counter[Any]]]:
    """The values that all see, and the cards in each piece that hides them. Each is under its name and its indexes."""
    outline, game = setup.game.rulebook.outline, setup.game.rulebook.wording.view(setup, state)
    values, hidden, hides = {}, {}, [each.layout for each in outline.hidden]
    left: list[Any] = [
        ((name,), outline.state.fields[name][0], getattr(game, name))
        for name in outline.fields.keys() & outline.state.fields
    ]
    for place, layout, value in left:
        if layout in hides and isinstance(getattr(layout.declaration.of.kind, "table", None), str):
            hidden[place] = Counter(value if isinstance(value, Zone) else [value.card] if value else [])
        elif isinstance(layout, Array):
            left += [((*place, at), layout.item, value.at(at)) for at in range(len(value))]
        elif isinstance(layout, Struct) and not isinstance(value, Zone | Slot):
            parts = ((name, each) for name, (each, _) in layout.fields.items() if name[0] != "_")
            left += [((f"{place[0]}.{name}", *place[1:]), each, getattr(value, name)) for name, each in parts]
        elif isinstance(layout, Scalar) and not hasattr(layout, "among"):
            values[place] = value
    return values, hidden


def _moves(table: GameTable) -> Iterator[tuple[Any, Any]]:
    """The positions before and after each, and around the setup."""
    games, moves = LOOKED_AT
    batch = table.deal(range(games))
    before = [None] * games
    for _ in range(moves):
        after = [copy_of(state) for state in batch.states]
        yield from (pair for pair in zip(before, after, strict=True) if pair[1].to_move != OVER)
        before = after
        table.advance(batch, 1)
