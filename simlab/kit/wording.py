"""A rulebook's game in words: its moves, what they change, and its positions, whole or as one seat sees them."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from simlab.engine.replay import Step
from simlab.engine.setup import Setup
from simlab.kit import kinds as k
from simlab.kit.declarations import Record
from simlab.kit.memory import Array, Packed, Scalar, memory_of
from simlab.kit.pieces.dice import Handful
from simlab.kit.pieces.sets import Set
from simlab.kit.pieces.shapes import SITE_SHIFT
from simlab.kit.primitives import NONE
from simlab.kit.rulebook import AUTOMA, ROUND_BEGINS, ROUND_ENDS

MOST_LISTED, FREE_NUMBERS = 200_000, range(100)
_FLOW = {
    "_starter": ("start_player", "start player"),
    "_reversed": ("direction", "reversed"),
    "_out": ("is_out", "out"),
}
Facts = dict[tuple[int, str], Any]
"""By their owner, or NONE, and their label. A tab in a label parts a piece's name from that of one of its parts."""


@dataclass
class Telling:
    """`seer` is a seat, or NONE for one who sees all."""

    game: Any
    seer: int
    draws: bool = False

    def sees(self, seats: int) -> bool:
        return self.seer == NONE or bool(seats >> self.seer & 1)

    def word(self, kind: Any, thing: Any) -> str:
        if isinstance(thing, bool):
            return "yes" if thing else "no"
        if thing is NONE or (kind is k.SEAT and thing < 0):
            return "none"
        if kind is k.SITE:
            cells = self.game._outlines[thing >> SITE_SHIFT].cells
            return " ".join(map(repr, cells.shifted(thing & (1 << SITE_SHIFT) - 1)))
        if isinstance(thing, Handful):
            return " ".join(map(str, thing)) or "none"
        return f"seat {thing + 1}" if kind is k.SEAT else f"{thing:g}" if isinstance(thing, float) else str(thing)

    def in_brief(self, layout: Any, value: Any) -> str:
        facts = [(label.replace("\t", " ").strip(" ="), each) for label, each in self.facts("", layout, value)]
        return (
            _shown(facts[0][1])
            if len(facts) == 1
            else f"({', '.join(f'{label} {_shown(each)}' for label, each in facts)})"
        )

    def facts(self, name: str, layout: Any, value: Any) -> Iterator[tuple[str, Any]]:
        name = name.replace("_", " ").strip()
        if layout.quiet:
            return
        if isinstance(layout, Scalar):
            unseen = getattr(layout, "hides", False) and not self.sees(self.owners)
            yield name, "unseen" if unseen else value if layout.kind is k.NUMBER else self.word(layout.kind, value)
        elif isinstance(layout, Packed):
            yield (
                name,
                Counter(self.word(value.of.kind, each) for each in value) if isinstance(value, Set) else repr(value),
            )
        elif isinstance(layout, Array):
            yield from self._of_a_list(name, layout, value)
        elif isinstance(value, Record):
            yield from ((f"{name} {label}".strip(), each) for label, each in value._facts(self))
        else:
            yield from ((f"{name}\t{part}".rstrip(), each) for part, each in value._facts(self))

    owners = 0

    def _of_a_list(self, name: str, layout: Array, items: Any) -> Iterator[tuple[str, Any]]:
        kind = layout.indexed_by
        among = layout.domain or (kind and self.game._outline.domain(kind))
        if among is None and isinstance(list(layout.within())[-1], Scalar) and not hasattr(layout.item, "fields"):
            yield name, [self.in_brief(layout.item, each) for each in items]
            return
        keys = [self.word(kind, each) for each in self.game._bound(among)] if among else range(1, len(items) + 1)
        for key, item in zip(keys, items, strict=False):
            yield from self.facts(f"{name}{chr(9) if isinstance(layout.item, Scalar) else ' '}{key}", layout.item, item)


class Wording:
    def __init__(self, rules: Any) -> None:
        self.rules, self.outline = rules, rules.outline

    def view(self, setup: Setup, state: Any) -> Any:
        contents = self.rules.contents(setup)
        return contents.game if state is None else contents.view(memory_of(state))

    def move_parts(self, setup: Setup, state: Any, move: int) -> tuple[str, tuple[Any, ...]]:
        kind = self.outline.kind_of(move)
        return kind.name, kind.values(self.view(setup, state), move)

    def move_words(self, setup: Setup, state: Any, move: int, secrets: Collection[str] = ()) -> str:
        """As a test or a script names it: `buy Gold`. The cards among `secrets` are not named."""
        return self.worded(self.view(setup, state), move, secrets)

    def worded(self, game: Any, move: int, secrets: Collection[str] = ()) -> str:
        kind, telling = self.outline.kind_of(move), Telling(game, NONE)
        values = kind.values(game, move)
        words = {
            each.name: telling.word(each.kind, value + 1 if each.is_place else value)
            for each, value in zip(kind.arguments, values, strict=True)
        }
        if callable(kind.words):
            text = str(kind.words(game, *values))
        elif kind.words or "{}" in kind.name:
            text = (kind.words or kind.name).format(*words.values(), **words)
        else:
            text = " ".join([kind.name.replace("_", " ").strip(), ", ".join(words.values())]).strip()
        for secret in secrets:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "a card", text)
        return text

    def every_move(self, setup: Setup) -> Iterator[int]:
        """Of the kinds whose words do not depend on the position."""
        game = self.view(setup, None)
        for kind in (each for each in self.outline.kinds if not callable(each.words)):
            among = [
                FREE_NUMBERS if each.is_free else () if each.is_site or each.is_handful else game._bound(each.domain)
                for each in kind.arguments
            ]
            for values in itertools.product(*among) if math.prod(map(len, among)) <= MOST_LISTED else ():
                yield kind.number + sum(
                    each.encoded(game, value) for each, value in zip(kind.arguments, values, strict=True)
                )

    def move_text(self, setup: Setup, state: Any, move: int, secrets: Collection[str] = ()) -> str:
        """Words that start with a capital are a sentence already."""
        verb, *rest = (words := self.move_words(setup, state, move, secrets)).split(" ", 1)
        does = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "e" * verb.endswith(("s", "sh", "ch", "x", "o")) + "s"
        kind, bot = self.outline.kind_of(move), setup.game.solo_bot
        mover = bot[:1].upper() + bot[1:] if kind.role == AUTOMA else f"Seat {state['to_move'] + 1}"
        if kind.role == AUTOMA and not kind.words and not kind.arguments:  # such a method is seldom named by a verb
            return f"{mover} takes a turn"
        return words if words[0].isupper() else " ".join([mover, "has" if verb == "have" else does, *rest])

    def move_seen(self, setup: Setup, before: Any, move: int, after: Any, seat: int) -> str:
        """Another seat's move names no card that moved only where `seat` cannot see."""
        cards = [str(each) for each in self.move_parts(setup, before, move)[1] if hasattr(each, "_domain")]
        whole, seen = (self.changes(setup, before, after, seer) for seer in (NONE, seat))
        secrets = [each for each in cards if each in whole and each not in seen]
        return self.move_text(setup, before, move, () if before["to_move"] == seat else secrets)

    def _facts(self, setup: Setup, state: Any, telling: Telling, like: Any = None) -> Facts:
        """With `like`, only of the fields that differ from that state's."""
        game, found = telling.game, Facts()
        own, other = state.tobytes(), b"" if like is None else like.tobytes()
        for name, (layout, _) in self.outline.state.fields.items():
            mention, label = _FLOW.get(name, ("", name))
            span = slice(*layout.home)
            if (name in self.outline.fields or mention in self.outline.mentions) and own[span] != other[span]:
                owned = self.outline.is_owned(name) and not layout.quiet
                seats = (
                    range(max(setup.players, 2) if getattr(layout, "spare", False) else setup.players)
                    if owned
                    else [NONE]
                )
                for owner in seats:
                    part, value = (layout.item, getattr(game, name)[owner]) if owned else (layout, getattr(game, name))
                    telling.owners = 1 << owner if owned else 0
                    facts = telling.facts("" if owned and isinstance(value, Record) else label, part, value)
                    found |= {(owner, _with_apostrophe(key, setup.game.solo_bot)): each for key, each in facts}
        return found

    def _whose(self, setup: Setup, owner: int) -> str:
        return f"seat {owner + 1}" if owner < setup.players else setup.game.solo_bot

    def outcome_text(self, setup: Setup, before: Any, move: int, after: Any) -> str:
        return self.changes(setup, before, after, NONE)

    def position_text(self, setup: Setup, state: Any) -> str:
        return "\n".join(self.describe_position(state, setup, NONE))

    def describe_position(self, state: Any, setup: Setup, seat: int) -> list[str]:
        """As `seat` sees it. NONE sees all."""
        groups: dict[int, dict[str, list[str]]] = {}
        for (owner, label), value in self._facts(setup, state, Telling(self.view(setup, state), seat, True)).items():
            name, _, part = label.partition("\t")
            said = f"{value} {part[1:]}" if part[:1] == "=" else f"{part.lstrip('#')} {_shown(value)}".lstrip(" ")
            groups.setdefault(owner, {}).setdefault(name, []).extend(
                [said] * (not part or value not in (0, "no", "none", "-"))
            )
        lines = []
        for owner, fields in sorted(groups.items()):
            parts = [f"{name}: {', '.join(each) or 'none'}".replace(": \n", ":\n") for name, each in fields.items()]
            boards = [each for each in parts if "\n" in each]
            own = [
                f"{self._whose(setup, owner)}: {'; '.join(each for each in parts if each not in boards)}",
                *(f"  {each}" for each in boards),
            ]
            lines += [
                line[0].upper() + line[1:] for each in (parts if owner == NONE else own) for line in each.splitlines()
            ]
        return lines

    def changes(self, setup: Setup, before: Any, after: Any, seat: int, mover: int | None = None) -> str:
        old, new = (
            self._facts(setup, one, Telling(self.view(setup, one), seat), other)
            for one, other in ((before, after), (after, before))
        )
        mover, told = before["to_move"] if mover is None else mover, []
        for (owner, label), now in new.items():
            if (was := old.get((owner, label))) != now:
                name, _, part = label.partition("\t")
                whose = "" if owner in (NONE, mover) else f"{self._whose(setup, owner)}'s "
                label = part[1:] if part[:1] == "=" and owner != NONE else f"{name} {part.lstrip('#=')}".strip()
                told.append(f"{whose}{label} {_change(was, now)}")
        return "; ".join(told)

    def told(self, setup: Setup, step: Step, seat: int = NONE) -> Iterator[str]:
        """What a move changed, and then a line for each thing that the rules `say`."""
        said = [each for each in step.said if seat == NONE or each.to in (None, seat)]
        first, *rest = itertools.pairwise([step.before, *(each.state for each in said), step.after])
        mover = NONE if self.outline.kind_of(step.move).role == AUTOMA else int(step.before["to_move"])
        yield self.changes(setup, *first, seat, mover)
        for words, states in zip((each.words for each in said), rest, strict=True):
            between_rounds = words in (ROUND_ENDS, ROUND_BEGINS)
            mover = NONE if between_rounds else mover
            changes = self.changes(setup, *states, seat, NONE if words.startswith("seat ") else mover)
            if changes or not between_rounds:
                yield "  " + ": ".join(filter(None, (re.sub("^seat ", "Seat ", words), changes)))


def _with_apostrophe(label: str, bot: str) -> str:
    """A field's name can have none, as in `stewards_hand`."""
    name = bot.removeprefix("the ")
    return f"{name}'s{label[len(name) + 1 :]}" if name and label.startswith(f"{name.lower()}s ") else label


def _counted(things: Counter[str]) -> str:
    return ", ".join(name if copies == 1 else f"{name} x{copies}" for name, copies in things.items())


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return (" / " if " " in value[0] else " ").join(value)
    return (_counted(value) or "empty") if isinstance(value, Counter) else str(value)


def _change(old: Any, new: Any) -> str:
    if isinstance(new, Counter) and isinstance(old, Counter):
        gains, losses = new - old, old - new
        if not new or len(gains) + len(losses) > len(new) > 1:
            return f"now {_shown(new)}"
        return " and ".join(f"{verb} {_counted(each)}" for verb, each in (("gets", gains), ("loses", losses)) if each)
    if new in ("-", "none"):
        return "now empty" if new == "-" else "now none"
    if isinstance(new, list):
        return ", ".join(f"[{at}] {now}" for at, now in enumerate(new) if now != old[at])
    return f"{new} ({new - old:+})" if isinstance(new, int) and isinstance(old, int) else _shown(new)
