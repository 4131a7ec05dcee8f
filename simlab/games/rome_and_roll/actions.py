"""What all main actions share: the worker that they need, and the Senator or Favour that helps."""

from simlab import kit
from simlab.games.rome_and_roll.paying import Paying
from simlab.games.rome_and_roll.production import Production
from simlab.games.rome_and_roll.table import Aid
from simlab.games.rome_and_roll.vocabulary import TRIGGERS, Action, God, Worker


class Actions(Production, Paying):
    def may_use(self, god: God) -> bool:
        """One Favour a turn."""
        return god in self.own.favours and not self.die.favour_used

    def may_aid(self, god: God) -> bool:
        """A second action is Jupiter's, which leaves no room for another Favour."""
        return not self.die.actions and self.may_use(god)

    def use_favour(self, god: God) -> None:
        self.own.favours -= god
        self.free_favours |= god
        self.die.favour_used = True
        self.log_card(self.favour_of[god], kit.USED)
        self.favours_used.add()

    def may_deploy(self) -> bool:
        """A Senator is deployed before the turn's first action, so one that this action earned is too late."""
        ready = self.die.senators_ready if self.die.actions else self.own.free_senators
        return self.die.senators_deployed < min(ready, self.settings.rulings.senators_per_turn)

    def can_find(self, worker: Worker) -> bool:
        return worker in self.die.workers or (worker != "architect" and self.may_deploy())

    def begin(self, action: Action, senator: bool, worker: Worker, favour: Aid) -> None:
        """`worker` is what a Senator stands in for."""
        if self.die.actions:
            self.use_favour("jupiter")
        else:
            self.die.senators_ready = self.own.free_senators
            if self.die.unturned:
                self.tray.note(self.die.unturned, action)
        if senator:
            self.own.senators_deployed += 1
            self.die.senators_deployed += 1
            self.die.workers |= worker
        if favour != "none":
            self.use_favour(favour)
        self.die.actions |= action
        self.die.region = kit.NONE
        self.log_card(action, kit.TAKEN)
        self.log_card(action, kit.USED)

    def consult_advisors(self, triggers: kit.Set) -> None:
        """They answer once the action is done, so one unlocked in the middle of it takes part."""
        self.trigger(self.seat, triggers, self.die.region)
        self.place_gains()

    def end_action(self, action: Action) -> None:
        self.consult_advisors(self.set_of(TRIGGERS) | action)

    def aided(self, words: str, senator: bool = False, favour: Aid = "none") -> str:
        gods = [*["jupiter"] * bool(self.die.actions), *[favour] * (favour != "none")]
        helpers = " and ".join([*(self.favour_of[god].name for god in gods), *["a Senator"] * senator])
        return f"{words} with {helpers}" if helpers else words
