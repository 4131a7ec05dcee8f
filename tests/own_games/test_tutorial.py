"""The game of docs/new-game.md, and the slips that a designer makes in a rulebook."""

import runpy
from functools import partial
from pathlib import Path

import pytest

from simlab import kit
from simlab.engine.records import NONE, TAKEN
from simlab.engine.table import Conditions
from tests.support import Position, code_blocks, edited, play_games, setup_of

TUTORIAL = "new-game.md"


@pytest.fixture
def bazaar(simlab):
    """The game, and a way to edit it that returns the line of the edit."""
    Path("bazaar/config").mkdir(parents=True)
    *rules, test = code_blocks(TUTORIAL, "python")
    files = {
        "game.py": "\n".join(rules),
        "test_game.py": test,
        "config/game.toml": code_blocks(TUTORIAL, "toml")[0],
        "config/cards.csv": code_blocks(TUTORIAL, "csv")[0],
    }
    for name, text in files.items():
        Path("bazaar", name).write_text(text)
    return partial(edited, Path("bazaar/game.py"))


def test_its_test_passes_and_its_commands_find_what_it_says(simlab, bazaar):
    runpy.run_path("bazaar/test_game.py")["test_three_teas_pay_two_bonuses"]()
    for line in code_blocks(TUTORIAL, "sh")[-1].splitlines():
        sized = ["-n", 480] * line.startswith(("simlab run", "simlab impact", "simlab sweep"))
        outcome = simlab(line.removeprefix("simlab "), "--json", *sized)
        assert outcome.code == 0, (line, outcome.err)
        if " impact " in line:
            assert max(outcome.found("impact").values(), key=lambda each: each["estimate"])["subject"] == "Silk"
        if " tournament " in line:
            ratings = [outcome.found("rating")[each]["estimate"] for each in ("random", "greedy", "skilled")]
            assert ratings[2] >= ratings[1] > ratings[0]


COUNT = "copies = hand.count(card)"


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        (COUNT, "copies = [each for each in hand]", "kit.ShortList"),
        (COUNT, "copies = sorted(hand)", "cannot build a list"),
        (COUNT, 'copies = 2 * "many"', "A word is no number"),
        (COUNT, "copies = {1: 2}[1]", "column of a table"),
        (COUNT, "copies = self.coin[0]", "coins"),
        (COUNT, "copies = card.prize", "price"),
        (COUNT, "copies = coins", "self.coins"),
        (COUNT, "copies = self.coins + 1", "[self.seat]"),
        (COUNT, "copies = None", "kit.NONE"),
        (COUNT, "copies = hand[0]", "keeps no order"),
        (COUNT, "self.deck.shuffle()", "always shuffled"),
        (COUNT, "self.coins[0] = 3 / 2", "Divide with //"),
        (COUNT, "card.price = 3", "field of the class"),
        (COUNT, 'copies = card == "Silc"', "Silk"),
        (COUNT, 'copies = card.kind == "good"', "goods"),
        ("def discard(self, card: Card)", "def discard(self, card)", "Say what `card` is"),
        ("    coins = kit.each(0)", "    coins = {}", "kit.each(...)"),
        ('market = kit.Zone(seen_by="all")', 'market = kit.Zone(seen_by="owner")', "`seen_by` cannot"),
        ("kit.only_if(card in hand)", "kit.only_if(self.roll(6) > 1)", "may only look"),
        ("return self.coins[seat]", "return self.coins[self.seat]", "argument `seat`"),
    ],
)
def test_a_slip_is_told_by_its_line_and_with_its_remedy(simlab, bazaar, old, new, remedy):
    if new.startswith(("self.", "card.")):
        new = f"{new}; {COUNT}"
    line = bazaar(old, new)
    outcome = simlab("show bazaar")
    outcome = outcome if outcome.code else simlab("run bazaar -n 2 -s random")
    assert outcome.code == 2 and f"game.py, line {line}:" in outcome.err and remedy in outcome.err, outcome.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hand.give(card, self.discards)", "self.market.give(card, self.discards)", "none of that to take"),
        ("self.coins[self.seat] +=", "self.coins[self.seat + 1] +=", "no such seat"),
    ],
)
def test_a_fault_in_play_is_told_by_its_line(simlab, bazaar, old, new, cause):
    line = bazaar(old, new)
    outcome = simlab("run bazaar -n 50 -s random")
    assert outcome.code == 1 and f"game.py, line {line}:" in outcome.err and cause in outcome.err, outcome.err


def test_a_field_that_holds_a_seat_is_worded_from_one(bazaar):
    bazaar("    coins = kit.each(0)", "    coins = kit.each(0)\n    last_seller = kit.one_of(kit.Seat)")
    bazaar(COUNT, f"{COUNT}; self.last_seller = self.seat")
    game = kit.Trial(Path("bazaar"), players=2)
    assert "Last seller: none" in str(game)
    game.set(hand=["Tea"])
    game.play("sell Tea")
    assert game.last_seller == 0 and "Last seller: seat 1" in str(game)


def test_uncompiled_rules_play_the_same_games(simlab, bazaar):
    plain, compiled = (simlab("run bazaar -n 4 -s random --json --no-report", *more) for more in (["--debug"], []))
    assert plain.json["findings"] == compiled.json["findings"]


def test_a_barred_seat_takes_the_card_only_when_it_must_and_a_granted_one_starts_with_it(bazaar):
    silk, sets = 3, ("market_size=10", "cards.silk.copies=3")
    barred = play_games(
        setup_of(str(Path("bazaar").resolve()), 2, sets), ["random"], 200, conditions=Conditions(barred=silk)
    )
    taken = barred.states["log"]["cards"][:, silk, :2, TAKEN]
    is_barred = barred.states["barred"][:, :2] == silk
    assert taken[is_barred].sum() == 0 < taken[~is_barred].sum()
    start = Position(str(Path("bazaar").resolve()), 2, conditions=Conditions(granted=silk)).state
    assert [hand["total"] for hand in start.hand[:2]] == [2 + (each == silk) for each in start.granted[:2]]
    assert sorted(start.granted[:2]) == [NONE, silk]
