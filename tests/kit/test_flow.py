"""Turns, rounds, choices and results, and what `check` and `impact` find in them."""

from pathlib import Path

import pytest

from simlab import kit
from simlab.checks import rulebooks
from simlab.checks.conformance import table_for
from tests.kit.rulebooks import play_both_ways, setup_in, written

THROWS = """
throws = kit.each(0)
@kit.move
def throw(self) -> None:
    self.throws[self.seat] += 1
    self.end_turn()
@kit.points
def thrown(self, seat: int) -> int:
    return self.throws[seat]
"""
SIX_ROUNDS = """
@kit.round_end
def move_on(self) -> None:
    self.start_player = self.after(self.start_player)
    if self.round == 6:
        self.finish()
def setup(self) -> None:
    self.start_player = self.roll(3) - 1
"""
HANDS = """
deck = kit.Zone(seen_by="nobody", start="copies")
hand = kit.each(kit.Zone(seen_by="owner"))
role = kit.one_of(Card)
worth = kit.each(0)
@kit.move
def draw(self) -> None:
    card = self.deck.deal(self.hand[self.seat])
    {}
    if len(self.deck) == 4:
        self.finish()
    self.end_turn()
"""


def movers(game, moves):
    return [(game.seat, game.play(game.moves[0]))[0] for _ in range(moves)]


def test_each_seat_gets_a_turn_a_round_whoever_starts(tmp_path):
    folder = written(tmp_path, THROWS + SIX_ROUNDS, players=3)
    play_both_ways(folder)
    table = table_for(setup_in(folder))
    assert (table.play(range(30)).states["throws"] == 6).all() and not list(rulebooks.doubts(table))
    game = kit.Trial(folder)
    game.rules.start_player = game.rules.turn = game.rules.to_move = 0
    assert movers(game, 9) == [0, 1, 2, 1, 2, 0, 2, 0, 1]


def test_turns_go_in_the_direction_of_play_and_pass_over_seats_that_are_out(tmp_path):
    setup = "def setup(self) -> None:\n    self.direction = -1\n    self.is_out[2] = True\n"
    game = kit.Trial(written(tmp_path, THROWS + setup, players=4))
    assert movers(game, 6) == [0, 3, 1, 0, 3, 1] and game.round == 3


def test_a_rule_goes_on_after_choices_of_any_seat_within_its_loops(tmp_path):
    members = """
    pot = 0
    @kit.move
    def levy(self) -> None:
        for rival in self.rivals:
            while (paid := self.choose("pay", range(1, 3), seat=rival, optional=True)) != kit.NONE:
                self.pot += paid * 10**rival
        self.pot += self.choose("add", (7, 8))
        self.finish()
    """
    game = kit.Trial(folder := written(tmp_path, members, players=3))
    game.play("levy", "pay 2", "pay 1", "pass")
    assert (game.seat, game.moves) == (2, ["pay 1", "pay 2", "pass"])
    game.play("pay 2", "pass", "add 7")
    assert (game.pot, game.ending) == (237, "finished")
    play_both_ways(folder)


def test_an_answer_given_at_once_is_hidden_from_those_still_to_answer(tmp_path):
    members = """
    bids = kit.each(0)
    @kit.move
    def open_bidding(self) -> None:
        self.ask_all(self.bid)
    @kit.choice
    def bid(self, coins: Annotated[int, range(1, 4)]) -> None:
        self.bids[self.seat] = coins
    """
    game = kit.Trial(written(tmp_path, members))
    game.play("open bidding", "bid 3")
    assert {guess.bids[0] for guess in game.guesses(60)} == {1, 2, 3} and game.bids == [3, 0]


def test_characters_are_dealt_and_a_named_winner_wins_whatever_the_points(tmp_path):
    members = """
    characters = kit.rows(Hero)
    @kit.move
    def duel(self) -> None:
        self.finish("duel", winners=min(self.seats, key=lambda seat: self.character[seat].might))
    @kit.points
    def might(self, seat: int) -> int:
        return self.character[seat].might
    """
    heroes = {"top": "class Hero(kit.Row):\n    might: int\n", "characters_csv": "name,might\nAda,3\nBo,1\nCy,2\n"}
    batch = table_for(setup_in(written(tmp_path, members, **heroes))).play(range(12))
    mights = batch.matches["scores"]["points"][:, :2, 0]
    assert len({tuple(each) for each in mights}) == 6
    assert (batch.matches["win"][:, :2].argmax(axis=1) == mights.argmin(axis=1)).all()


def test_an_automa_takes_a_turn_after_each_of_the_players_and_sets_the_score_to_beat(tmp_path):
    automa = """
@kit.automa
def steward(self) -> None:
    self.hoard += 2
    if self.round == 3:
        self.finish()
hoard = 0
@kit.automa_points
def hoarded(self) -> int:
    return self.hoard
"""
    match = table_for(setup_in(written(tmp_path, THROWS + automa, players=1))).play([0]).matches[0]
    assert (match.scores.points[0, 0], match.scores.bot, match.scores.bot_points[0], match.win[0]) == (3, 6, 6, 0)


@pytest.mark.parametrize(
    ("line", "leak"),
    [
        ("self.role = card", "`role`, which all see, has the name"),
        ("self.worth[self.seat] += card.cost", "`worth`, which all see, has the cost"),
        ("self.role = card; self.hand[self.seat].show(card)", None),
        ("self.worth[self.seat] += self.roll(3)", None),
    ],
)
def test_check_finds_a_field_that_gives_a_hidden_card_away(tmp_path, line, leak):
    leaks = list(rulebooks.leaks(table_for(setup_in(written(tmp_path, HANDS.format(line))))))
    assert len(leaks) == bool(leak) and all(leak in each and "game.py, line" in each for each in leaks)


def test_check_tells_of_unequal_turns_and_of_a_pass_that_goes_astray(tmp_path):
    early = THROWS.replace("    self.end_turn()", "    self.finish() if self.round == 3 else self.end_turn()")
    (doubt,) = rulebooks.doubts(table_for(setup_in(written(tmp_path, early))))
    assert "seat 1 gets 3.0 turns and seat 2 gets 2.0" in doubt
    backwards = "@kit.move\ndef go(self) -> None:\n    kit.only_if(self.seat != 1)\n    self.turn = (self.seat + 2) % 3"
    doubts = rulebooks.doubts(table_for(setup_in(written(tmp_path, backwards, players=3, declare="most_rounds=1"))))
    assert any("A seat with no move passed" in each for each in doubts)


def test_a_grant_that_setup_takes_away_again_is_named_and_gives_no_figure(simlab, tmp_path):
    gathers = "def setup(self) -> None:\n    for seat in self.seats:\n        self.hand[seat].pour(self.deck)\n"
    hands = HANDS.format("pass").replace('"owner"', '"owner", granted=True')
    for members, reaches in ((hands, True), (hands + gathers, False)):
        outcome = simlab("impact --cards Date -n 40 -s random -j 1 --json --no-report", written(tmp_path, members))
        assert bool(outcome.found("impact", how="granted")) == reaches
        assert ("does not reach its seat" in str(outcome.json["warnings"])) != reaches


def test_a_strategy_in_python_gets_kinds_arguments_fields_and_the_config(simlab, tmp_path):
    members = """
    spent = kit.each(0)
    @kit.move
    def buy(self, card: Card) -> None:
        self.spent[self.seat] += card.cost
        self.finish() if self.round == 2 else self.end_turn()
    @kit.points
    def spending(self, seat: int) -> int:
        return self.spent[seat]
    """
    Path("dear.py").write_text(
        "def choose(decision):\n"
        "    best = max(decision.moves, key=lambda move: move.arguments[0].cost)\n"
        "    assert (best.kind, best.words, len(decision.config.tables['cards'])) == ('buy', 'buy Date', 4)\n"
        "    assert decision.game.spent[decision.seat] == 5 * (decision.game.round - 1)\n"
        "    return best\n"
    )
    outcome = simlab("run -n 4 -s dear.py -j 1 --json --no-report", written(tmp_path, members))
    assert outcome.found("seat")["1"]["estimate"] == 1
