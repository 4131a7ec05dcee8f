"""What holds in every position of Ave Roma."""

from collections import Counter

from simlab import kit
from simlab.games.ave_roma.table import AREAS, SHADOW_PLAYERS, VALUES, WORKERS, Table


class Invariants(Table):
    @kit.invariant
    def no_worker_is_made_or_lost(self) -> None:
        assert sorted(self.order) == list(self.seats), "the order lacks a seat"
        trainees = [[sheet.trainee[slot] for slot in sheet.training_slots] for sheet in self.sheet]
        groups = [*self.placed, *self.shadows]
        groups += [[*sheet.workers, *own] for sheet, own in zip(self.sheet, trainees, strict=True)]
        sets = self.players * (2 if self.players == SHADOW_PLAYERS else 1)
        assert Counter(value for group in groups for value in group) == dict.fromkeys(VALUES, sets)
        assert max(map(len, groups)) <= WORKERS, "a board or a location is overfull"

    @kit.invariant
    def no_card_is_in_two_places(self) -> None:
        for name in ("building", "war", "patron", "area"):
            deck, held = getattr(self, f"{name}_deck"), [getattr(sheet, f"{name}s") for sheet in self.sheet]
            shown = [province.card for province in self.area] if name == "area" else deck.row
            cards = [*deck.unseen, *filter(None, shown), *(card for each in held for card in each.owned)]
            assert len(cards) == len(set(cards)) and deck.left <= len(deck.unseen), f"the {name} cards are miscounted"
            assert not any((each.unspent | each.unplayed) - each.owned for each in held), "a card is used but not owned"

    @kit.invariant
    def no_markers_share_a_level(self) -> None:
        for area in AREAS:
            levels = [sheet.marker[area] for sheet in self.sheet if sheet.marker[area] > 0]
            assert len(set(levels)) == len(levels)

    @kit.invariant
    def the_boards_are_in_order(self) -> None:
        """Only the seat to move may have something left to settle."""
        for seat, sheet in enumerate(self.sheet):
            spare, active = sheet.stock.goods - self.storage, sheet.active_patrons
            assert not spare["surplus"] and (not spare or seat == self.seat), "a board holds too much"
            assert sheet.vp == sum(sheet.points_from), "points have no source"
            assert not active - sheet.patrons.owned and not active & sheet.patrons.unspent, "a patron is elsewhere too"
            seated = min(sheet.political_level, self.settings.limits.patron_slots, len(sheet.patrons.owned))
            assert len(active) == seated or (len(active) < seated and seat == self.seat), "a slot is wrongly filled"
