"""A designer's usual slips, made in the two test games, and how their replays read."""

import shutil
from pathlib import Path

import pytest

from simlab import kit
from simlab.checks import rulebooks
from simlab.checks.conformance import table_for
from simlab.errors import BadInput
from tests.kit.rulebooks import line_named, setup_in, written

GAMES = Path(__file__).parent / "games"
HAMLET = [
    ("self.next_start != kit.NONE:", "self.next_start:", "Seats count from 0"),
    ("self.reeve_workers -= 1", "self.total = 1", r"`self` has no `total`(?!.*unused_bytes)"),
    ('["grain"] += 1', ".grain += 1", r"`self.purse\[self.seat\]` has no `grain`.*in brackets"),
    ("purse.covers(building.cost)", "purse >= building.cost", "A purse has `covers`"),
    ("lambda b: b.points", "lambda b: b.cost", r"Write `\.total`"),
    ("purse.pay(building.cost)", "purse.pay(building)", "where a cost is wanted"),
    ("the {space}", "the {place}", "may have {space} in braces"),
    ("self.settings.market_size", "self.market_size", "Write `self.settings.market_size`"),
    ("(building, self.village[self.seat])", "(building, self.village)", "such as a Zone is wanted. Say whose"),
    ("(building, self.village[self.seat])", "(self.village[self.seat], building)", "where a row of buildings is"),
    ("self.deck.deal(self.market)", "self.market.append(building)", "`give` and `deal`"),
    ("return self.fame[seat]", "return self.fame[seat] / 2", "Divide with //"),
    ("return self.purse[seat].total", "return self.purse[seat]", r"Write `\.total`"),
    ("solo_bot=", "solobot=", "Did you mean 'solo_bot'"),
    ('bot_cards="orders"', "bot_cards=Order", "the name of one of its tables"),
    ('wild="coin"', 'wild="coins"', "Did you mean 'coin'"),
    ("levels = kit.rows(Level)", "levels = kit.rows(Space)", r"class Space\(kit.Level\)"),
    ("def setup(", "def set_up(", "Name it `setup`"),
    ("def tiebreak(", "def tie_breaker(", "Name it `tiebreak`"),
]
TRUMPS = [
    ("self.begin_turn(seat)", "self.turn = seat", "self.begin_turn"),
    ("self.decide(self.play)", "self.decide(self.play())", "without its `card`"),
    ("not any(c.suit == self.led for c in hand)", "self.led not in hand", "If it is in a column"),
    ("SUITS, seat=", "Suit, seat=", "get_args"),
    ("teams=2", "teams=[(0, 2), (1, 3)]", "`teams=2`"),
    ("self.high_bid = 2", "import random", "Import at the top"),
    ("self.high_bid = 2", "get_args(Suit)", "cannot call `get_args`"),
]


def edited(tmp_path, game, old, new, file="game.py"):
    folder = shutil.copytree(GAMES / game, tmp_path / game)
    text = (folder / file).read_text()
    assert old in text
    (folder / file).write_text(text.replace(old, new, 1))
    return folder


@pytest.mark.parametrize(
    ("game", "old", "new", "remedy"), [("hamlet", *each) for each in HAMLET] + [("trumps", *each) for each in TRUMPS]
)
def test_a_slip_is_refused_at_its_line_with_the_remedy(tmp_path, game, old, new, remedy):
    folder = edited(tmp_path, game, old, new)
    with pytest.raises(BadInput, match=remedy) as refused:
        kit.Trial(folder)
    assert new in line_named(refused.value, folder) or "{" in new  # a move is named by its `def`


@pytest.mark.parametrize(
    ("game", "old", "new", "said"),
    [
        ("trumps", "Annotated[int, range(3, 7)]", "int", "all that `tricks` can be"),
        ("trumps", "def tricks_taken(", "def tricks(", "both a field and a method"),
        ("hamlet", ' = ""\n\n\nclass Order', "\n\n\nclass Order", "give the column a default"),
    ],
)
def test_a_slip_in_a_declaration_names_the_remedy(tmp_path, game, old, new, said):
    with pytest.raises(BadInput, match=said):
        kit.Trial(edited(tmp_path, game, old, new))


def test_a_slip_that_shows_in_a_helper_names_the_line_that_calls_it(tmp_path):
    folder = edited(tmp_path, "trumps", "self.table[seat][0]", "self.table[seat]")
    lines = (folder / "game.py").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "self.strength(" in text)
    with pytest.raises(BadInput, match=f"Line {line} calls `strength`"):
        kit.Trial(folder)


def test_choose_takes_a_list_that_is_written_out(tmp_path):
    game = kit.Trial(edited(tmp_path, "trumps", "SUITS, seat=", '["bells", "hearts"], seat='))
    game.play("pass", "pass", "pass", "pass")
    assert game.moves == ["name trumps bells", "name trumps hearts"]


def test_check_names_a_rule_that_nothing_uses_and_counts_no_turns_of_a_written_out_round(tmp_path):
    folder = edited(tmp_path, "trumps", "self.decide(self.bid, optional=True)", "pass")
    (doubt,) = rulebooks.doubts(table_for(setup_in(folder)))
    assert "No rule uses `bid`" in doubt


def test_a_replay_names_who_takes_a_trick_and_parts_the_next_deal_from_the_last(simlab):
    simlab("run -n 2 -s random -j 1 --no-report -o run", GAMES / "trumps")
    lines = simlab("replay run 0").out.splitlines()
    tricks = [each.strip() for each in lines if "takes the trick" in each]
    assert len(tricks) == 24 and all(f"seat {each[5]}'s tricks" in each and "hand gets" not in each for each in tricks)
    assert sum("The next round begins" in each and "seat 1's hand gets" in each for each in lines) == 3
    assert not any("table 1 -" in each for each in lines)


def test_a_replay_gives_the_end_of_a_round_its_own_line_if_anything_happens(simlab, tmp_path):
    members = """
    coins = kit.each(0)
    @kit.move
    def rest(self):
        self.end_turn()
    @kit.round_end
    def pay(self):
        self.coins[1] += self.round == 2
        if self.round == 3:
            self.finish()
    """
    simlab("run -n 2 -s random -j 1 --no-report -o run", written(tmp_path, members))
    lines = [each for each in simlab("replay run 0").out.splitlines() if "(+1)" in each or "round ends" in each]
    assert lines == ["  The round ends: seat 2's coins 1 (+1)"]


def test_the_automas_turn_and_its_points_are_put_in_words(simlab):
    assert "is reeve buildings" in simlab("run -p 1 -n 200 -s random -j 1 -o run", GAMES / "hamlet").out
    lines = simlab("replay run 0").out.splitlines()
    assert sum(each.startswith("The Reeve takes a turn") for each in lines) == 10
    assert all("seat 1's workers" in each for each in lines if "The next round begins" in each)
