"""A round: roll the pool, draft, two turns each, and pass the Pro-Consul card."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.schema import DICE_EACH, Face, pool_for
from simlab.games.rome_and_roll.seneca import Seneca
from simlab.games.rome_and_roll.table import FATES, USES, face_order
from simlab.games.rome_and_roll.turn import Turn
from simlab.games.rome_and_roll.vocabulary import COLOURS


class Rounds(Turn, Seneca):
    @kit.prepared(kit.by(COLOURS, 0))
    def dice_rolled(self) -> Any:
        return getattr(self.settings.pool, pool_for(self.players))

    @kit.each_round
    def play_round(self) -> None:
        self.begin_turn(0)
        self.decide(self.roll_dice)
        self.draft_dice()
        for card in range(DICE_EACH):
            if self.senecas.is_proconsul:
                self.decide(self.seneca_acts, given=card)
            for _ in self.turns():
                self.take_turn()
            if self.players == 1 and not self.senecas.is_proconsul:
                self.decide(self.seneca_acts, given=card)
        self.begin_turn(0)
        self.decide(self.end_the_round)

    @kit.choice("The dice are rolled")
    def roll_dice(self) -> None:
        """A die is logged as left over until somebody takes it."""
        if self.players == 1:
            self.deal_to_seneca()
        elif self.has_neutral_foreman and self.round > 1:
            self.move_neutral_foreman()
        self.pool.clear()
        for source, colour in enumerate(COLOURS):
            for _ in range(self.dice_rolled[colour]):
                self.pool.append(self.tray.throw(colour, source))
                self.tray.note(self.pool[-1], "left over")
        self.say("; ".join(map(str, self.pool)))

    def draft_dice(self) -> None:
        """Clockwise, and then back. The last to pick picks again anyway, so it is offered no double draft."""
        seneca_is_last = self.players == 1 and not self.senecas.is_proconsul
        if self.senecas.is_proconsul:
            self.decide(self.seneca_drafts, given=0)
        for seat in self.turns():
            self.decide(self.dice_to_draft, given=False)
            if self.own.free_senators and (seneca_is_last or self.after(seat) != self.start_player):
                self.decide(self.second_dice)
        if seneca_is_last:
            self.decide(self.seneca_drafts, given=0)
            self.decide(self.seneca_drafts, given=1)
        for step in range(1, self.players + 1):
            self.begin_turn((self.start_player - step) % self.players)
            if len(self.own.dice) < DICE_EACH:
                self.decide(self.dice_to_draft, given=False)
        if self.senecas.is_proconsul:
            self.decide(self.seneca_drafts, given=1)

    def dice_to_draft(self, is_double: bool) -> None:
        offered = self.set_of(Face)
        for face in self.pool:
            if face not in offered:
                self.offer(self.draft, face, is_double)
            offered |= face

    def second_dice(self) -> None:
        self.dice_to_draft(True)
        self.offer(self.decline, "draft no second die yet")

    @kit.choice(words=lambda self, face, is_double: f"{'double-' * is_double}draft {face}")
    def draft(self, face: Face, is_double: bool) -> None:
        self.take_from_pool(face)
        self.own.dice.append(face)
        if is_double:
            self.own.senators_deployed += 1
            self.double_drafts.add()

    def take_from_pool(self, face: Face) -> None:
        """The last die takes its place."""
        self.pool[self.pool.index(face)] = self.pool[-1]
        self.pool.pop()
        self.tray.note(face, "drafted")
        self.tray.note(face, "left over", -1)

    @kit.choice("The round ends")
    def end_the_round(self) -> None:
        if self.round == self.final_round:
            self.finish("nero")
        elif self.players == 1 and len(self.senecas_deck) < DICE_EACH:
            self.finish("seneca's deck")
        else:
            self.start_player = self.after(self.start_player)
            self.senecas.is_proconsul = self.players == 1 and not self.senecas.is_proconsul


def dice_report(config: kit.Config, players: int) -> kit.Dice:
    rows, dice = list(enumerate(sorted(config.tables["dice"], key=face_order))), []
    for colour, count in zip(COLOURS, getattr(config.settings.pool, pool_for(players)), strict=True):
        faces = (kit.Face(at, str(row.number), tuple(row.icons)) for at, row in rows if row.colour == colour)
        dice.append(kit.Die(colour, count, tuple(faces)))
    needs = {
        "a worker for Construct": ("builder", "architect", "any-worker"),
        "a worker for Raise Legions": ("legionary", "any-worker"),
        "a worker for Expand": (config.settings.rulings.expand_worker, "any-worker"),
        "a bribe": ("fish", "jewellery", "basket"),
    }
    return kit.Dice(tuple(dice), FATES, USES, needs)
