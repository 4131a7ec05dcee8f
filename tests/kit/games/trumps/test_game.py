from pathlib import Path

from simlab import kit

HANDS = (
    ["6 of Bells", "1 of Bells", "1 of Leaves"],
    ["2 of Bells", "6 of Hearts", "2 of Leaves"],
    ["1 of Hearts", "2 of Acorns", "3 of Leaves"],
    ["3 of Bells", "3 of Acorns", "4 of Leaves"],
)


def at_the_first_lead():
    """Seat 1 has bid 3 in hearts, and each has passed a leaf across the table."""
    game = kit.Trial(Path(__file__).parent, 4)
    for seat, hand in enumerate(HANDS):
        game.set(seat, hand=hand)
    game.play("bid 3", "pass", "pass", "pass", "name trumps hearts", *(f"pass {hand[-1]}" for hand in HANDS))
    return game


def test_a_seat_must_follow_suit_and_the_lowest_trump_wins_and_leads():
    game = at_the_first_lead()
    game.play("play 6 of Bells")
    assert game.moves == ["play 2 of Bells"]
    game.play("play 2 of Bells", "play 1 of Hearts", "play 3 of Bells")
    assert game.tricks == [0, 0, 1, 0] and game.seat == 2


def test_a_bot_remembers_the_card_that_it_passed():
    game = at_the_first_lead()
    assert all("1 of Leaves" in guess.hand[2] for guess in game.guesses(20, seat=0))
    assert not all("1 of Leaves" in guess.hand[2] for guess in game.guesses(20, seat=1))


def test_a_bot_deals_no_card_of_a_suit_to_a_seat_that_could_not_follow_it():
    game = at_the_first_lead()
    game.play("play 6 of Bells", "play 2 of Bells", "play 1 of Hearts")
    assert not any("Bells" in card for guess in game.guesses(20, seat=1) for card in guess.hand[2])


def test_a_missed_contract_costs_the_bid():
    game = at_the_first_lead()
    game.play("play 1 of Bells", "play 2 of Bells", "play 2 of Acorns", "play 3 of Bells")
    while game.round == 1:
        game.play(game.moves[0])
    assert game.points_of(0)["contracts"] == -3 and game.seat == 1
