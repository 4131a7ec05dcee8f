"""What holds in every position of Rome & Roll."""

from collections.abc import Iterable
from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.provinces import Provinces
from simlab.games.rome_and_roll.schema import DICE_EACH
from simlab.games.rome_and_roll.table import FORUM
from simlab.games.rome_and_roll.vocabulary import TRACKS


def _make_up(parts: Iterable[Any], whole: Iterable[Any]) -> bool:
    return sorted(each for part in parts for each in part) == sorted(whole)


class Invariants(Provinces):
    @kit.invariant
    def the_sheets_add_up(self) -> None:
        loyalty = self.settings.loyalty
        for seat in self.seats:
            sheet, character = self.sheet[seat], self.character[seat]
            assert min(*sheet.stored.amounts, *self.die.goods.amounts) >= 0, "goods were overspent"
            assert all(sheet.track[each] <= self.last_box[character][each] for each in TRACKS), "a track passed its end"
            assert min(sheet.free_soldiers, sheet.free_senators) >= 0 and max(sheet.loyalty, default=0) <= loyalty.full
            ungarrisoned = len(sheet.settlements) - sheet.soldiers_garrisoned
            assert 0 <= ungarrisoned <= bool(self.homes[character]), "a garrison is missing"
            assert list(sheet.unlocked) == [each for each in self.advisors if sheet.loyalty[each] >= loyalty.basic]
        if self.over and self.round == self.final_round:
            assert not self.die.owed and not any(self.sheet[s].dice or self.sheet[s].nero_due for s in self.seats)
            assert len(self.pool) == sum(self.dice_rolled) - DICE_EACH * max(self.players, 2)

    @kit.invariant
    def each_card_is_in_one_place(self) -> None:
        owners = [*self.sheet, self.senecas]
        assert _make_up([self.available, [each.foreman for each in owners if each.foreman]], self.dealt)
        favours = [*self.free_favours, *(god for each in owners for god in each.favours)]
        assert len(set(favours)) == len(favours), "a Favour is in two places"
        taken = list(self.nero)[: self.nero_cards_taken]
        assert sum(each.nero_points for each in owners) == sum(each.points for each in taken), "Nero points went astray"
        assert self.final_round == 0 or self.round <= self.final_round

    @kit.invariant
    def buildings_stand_apart(self) -> None:
        squares = [self.area["forum"], *(self.city.covered(each.site) for each in list(self.drawn)[1:])]
        assert _make_up(squares, self.city.filled) and not self.city.filled - self.city.cells, "buildings overlap"
        away = [sheet.overseer for sheet in self.sheet if sheet.overseer != FORUM]
        assert len(set(away)) == len(away), "two Overseers share a building"

    @kit.invariant
    def all_roads_lead_to_rome(self) -> None:
        owners = [*self.sheet, self.senecas]
        assert _make_up([each.settlements for each in owners], self.conquered)
        assert _make_up([each.roads for each in owners], self.renovated)
        linked, roads = {kit.NONE}, [{road.near, road.far} for road in self.renovated]
        for _ in roads:
            linked = linked.union(*(ends for ends in roads if ends & linked))
        assert linked == {kit.NONE, *self.connected} == linked.union(*roads), "a road does not lead to Rome"
        assert not self.connected - self.conquered, "a road leads to an unconquered settlement"
