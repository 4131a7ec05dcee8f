"""Pools of dice. A face is a row of a table, or on a plain die its pips."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from simlab.engine.records import ROLLED
from simlab.kit.declarations import By, Prepared, amount, trusted
from simlab.kit.kinds import RowOf, Thing, Word
from simlab.kit.pieces.lists import ShortList
from simlab.kit.pieces.sets import Domain
from simlab.kit.pieces.zones import Bag
from simlab.kit.primitives import inlined, known, narrowed, note, refuse, widened

TAKEN, LEFT = "taken", "left"
MOST_SIDES, FACE_BITS, MOST_IN_A_HANDFUL = 20, 4, 11
FEW_FACES = 6
DIE = "die"
"""The column that says which kind of die a face is on."""


@dataclass(frozen=True, slots=True, repr=False)
class Handful(Thing):
    """Some of a pool's dice."""

    bits: int
    of: Domain

    def count(self, face: Any) -> int:
        return narrowed(self.bits >> FACE_BITS * self.of.number(face)) & (1 << FACE_BITS) - 1

    def __iter__(self) -> Iterator[Any]:
        for face in self.of:
            for _ in range(self.count(face)):
                yield face

    def __len__(self) -> int:
        return sum(self.count(face) for face in self.of)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(eq=False, repr=False)
class Pool(Bag):
    """Dice on the table. `dice` is how many are rolled: a number, a function of the rulebook, or a dict by kind."""

    dice: Any = 0
    per_player: int = 0
    of: Any = None
    sides: Any = None
    """For plain dice, in place of a table of faces: a number, or a function of the rulebook."""
    uses: tuple[str, ...] = ()
    """What a die may be taken for, which the dice report counts."""

    _advice: ClassVar[dict[str, str]] = {"[]": "A Pool keeps no order. Loop over it, or use `count`."}

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        room = range(1, 1 + (MOST_SIDES if callable(self.sides) else self.sides)) if self.sides else None
        self.of = outline.domain(room or self.of or outline.default_table("faces", "Pool"))
        kinds = outline.column_kind(self.of.kind.table, DIE) if isinstance(self.of.kind, RowOf) else None
        self._kinds = kinds.among if isinstance(kinds, Word) else ()
        self._holds = bool({"hold", "keep"} & outline.mentions)
        outline.pools.append(self)
        parts = {**super()._parts(outline), **({"held": By(self.of, trusted("h"))} if self._holds else {})}
        if not self._kinds:
            sides = Prepared(0, lambda pool: len(pool.of)) if not self.sides else amount(self.sides)
            return parts | {"_dice": amount(self.dice), "_sides": sides}
        faces = By(self._kinds, ShortList(self.of.size, self.of))
        return parts | {
            "_dice": Prepared(By(self._kinds, 0), Pool._by_kind),
            "_faces": Prepared(faces, Pool._faces_by_kind),
        }

    def _by_kind(self) -> Any:
        dice = self.dice(self._game) if callable(self.dice) else self.dice
        return dice if isinstance(dice, Mapping) else dict.fromkeys(self._kinds, dice)

    def _faces_by_kind(self) -> Any:
        return {kind: [face for face in self.of if face.die == kind] for kind in self._kinds}

    def throw(self, die: Any = None, chance: Any = None) -> Any:
        """The face of one die, which does not join the pool."""
        source = self._game._chance_source(chance, "dice")
        if die is None and self._kinds:
            refuse('These faces are on several kinds of die. Say which, as in `throw("red")`.')
        face = (
            self.of.thing(self._game._drawn_below(self._sides, source)) if die is None else self._of_kind(die, source)
        )
        self._log(face, ROLLED, 1)
        return face

    def _of_kind(self, die: Any, source: int) -> Any:
        return self._faces[die][self._game._drawn_below(len(self._faces[die]), source)]

    def roll(self, chance: Any = None) -> None:
        """All its dice afresh, with any that were held or taken."""
        self.clear()
        if self._kinds:
            for die in self._kinds:
                for _ in range(self._dice[die] + self.per_player * self._game.players):
                    self._land(self.throw(die, chance))
        else:
            for _ in range(self._dice + self.per_player * self._game.players):
                self._land(self.throw(None, chance))

    def reroll(self, face: Any = None, chance: Any = None) -> None:
        """One die that shows `face`, or else all that are not held."""
        if face is not None:
            self._lift(face)
            self._land(self.throw(face.die if self._kinds else None, chance))
        elif self._kinds:
            for die in self._kinds:
                for _ in range(sum(self._lift_loose(each) for each in self._faces[die])):
                    self._land(self.throw(die, chance))
        else:
            for _ in range(sum(self._lift_loose(each) for each in self.kinds)):
                self._land(self.throw(None, chance))

    def _lift_loose(self, face: Any) -> int:
        loose = self.copies[face] - (self.held[face] if self._holds else 0)
        for _ in range(loose):
            self._lift(face)
        return int(loose)

    def _land(self, face: Any) -> None:
        self._change(face, 1)
        if self._outline.drafts_dice:
            self.note(face, LEFT)

    def _lift(self, face: Any) -> None:
        self._change(face, -1)
        if self._holds:
            self.held[face] = min(self.held[face], self.copies[face])

    def hold(self, face: Any) -> None:
        if self.held[face] == self.copies[face]:
            raise ValueError(f"`{self._name}` has no such die that is not held already")
        self.held[face] += 1

    def keep(self, dice: Handful) -> None:
        """Hold just these."""
        for face in self.of:
            self.held[face] = min(dice.count(face), self.copies[face])

    def release(self) -> None:
        self.held.fill(0)

    def turn(self, face: Any, to: Any) -> None:
        """Set a die to another face."""
        self._lift(face)
        self._change(to, 1)

    def add(self, face: Any) -> None:
        self._change(face, 1)

    @inlined
    def take(self, face: Any, use: Any = None) -> None:
        self._lift(face)
        if self._outline.drafts_dice and self.dice != 0:
            self.note(face, LEFT, -1)
            self.note(face, TAKEN)
        if use is not None:
            self.note(face, use)

    def give(self, face: Any, to: "Pool") -> None:
        """Draft a die."""
        self.take(face)
        to.add(face)

    def clear(self) -> None:
        self._empty()
        if self._holds:
            self.release()

    def note(self, face: Any, event: Any, dice: int = 1) -> None:
        """For the dice report: what became of a die."""
        self._log(face, self._outline.die_events.number(event), dice)

    @inlined
    def _log(self, face: Any, event: int, dice: int) -> None:
        self._game.log.dice.at(first_face(self) + self.of.number(face))[event] += dice

    @property
    def handfuls(self) -> Iterator[Handful]:
        """Each different choice of some of its dice, from none to all."""
        if self.of.size > MOST_IN_A_HANDFUL:
            refuse(f"A Handful is of dice with up to {MOST_IN_A_HANDFUL} faces. Write `kit.rows(Face, most=6)`.")
        dice, more = widened(0, 64), True
        while more:
            yield Handful(dice, self.of)
            more = False
            for number in range(len(self.of)):
                counted = narrowed(dice >> FACE_BITS * number) & (1 << FACE_BITS) - 1
                if counted < min(self.copies.at(number), (1 << FACE_BITS) - 1):
                    dice, more = dice + (1 << FACE_BITS * number), True
                    break
                dice -= counted << FACE_BITS * number

    def _notice_argument(self, dice: Handful) -> None:
        note(self._game, "dice in a handful", len(dice))
        if self.of.size <= FEW_FACES:  # Which faces go together matters, as in a run.
            faces = sum((dice.count(self.of.thing(number)) > 0) << number for number in range(len(self.of)))
            note(self._game, "faces in a handful", len(dice), faces, 1 << self.of.size)
        for number in range(len(self.of)):
            note(self._game, "a handful", dice.count(self.of.thing(number)), number, self.of.size)

    def _facts(self, telling: Any) -> Iterator[tuple[str, Any]]:
        yield "", " ".join(telling.word(self.of.kind, face) for face in self) or "none"
        if self._holds:
            held = Counter({telling.word(self.of.kind, face): self.held[face] for face in self.kinds})
            yield "held", " ".join(held.elements()) or "none"


@known
def first_face(pool: Any) -> int:
    """Its first row in the log of dice."""
    return int(pool._outline.first_faces[pool._name])
