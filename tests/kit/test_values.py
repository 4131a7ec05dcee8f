"""Words that may be none, counters by word, and values of several parts."""

from simlab import kit
from tests.kit.rulebooks import play_both_ways, with_one_move

PRICE = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Price(kit.Thing):
    coins: int
    waived: bool = False

    def doubled(self) -> "Price":
        return Price(2 * self.coins, self.waived)
"""


def test_a_word_that_may_be_none_starts_as_none(tmp_path):
    fields = 'way = kit.one_of("up", "down", or_none=True)\nside = kit.one_of("up", "down")'
    play_both_ways(with_one_move(tmp_path, fields, 'assert self.way == kit.NONE and self.side == "up"'))


def test_each_word_has_its_own_counter(tmp_path):
    fields = 'trips = kit.Counter()\nvisits = kit.Counters(("mill", "inn"))\nplace = kit.one_of("inn", "mill")'
    folder = with_one_move(tmp_path, fields, 'self.visits.add(self.place, 3)\nself.visits.add("mill", seat=1)')
    play_both_ways(folder)
    game = kit.Trial(folder)
    game.play("go")
    assert [[game.counted(seat)[name] for name in ("trips", "mill", "inn")] for seat in (0, 1)] == [
        [0, 0, 3],
        [0, 1, 0],
    ]


def test_a_value_may_have_parts_and_methods_and_bool_takes_parts_of_any_sort(tmp_path):
    steps = """
    price = Price(self.n).doubled()
    assert price.coins == 6 and not price.waived
    assert bool(self.pile or price.coins) and not bool(price.coins and self.pile)
    """
    play_both_ways(with_one_move(tmp_path, 'n = 3\npile = kit.Zone(seen_by="all")', steps, top=PRICE))
