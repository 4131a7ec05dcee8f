"""What a report says of the bots' panel and of skill, on planted truths and on null cases."""

import numpy as np

from simlab.analysis import balance, tiers
from simlab.analysis.findings import TOLERANCE
from simlab.analysis.result import Result
from simlab.bots.network import member_of
from simlab.report.sections import balance as words
from simlab.report.sections import skill
from tests.report.planted import planted

GAMES = 30_000
MEMBER = np.array([member_of(deal) for deal in range(GAMES)])
SKILLS = ["novice", "skilled", "expert"]


def duel(first_wins, seed, games=GAMES, **facts):
    won = np.random.default_rng(seed).random(games) < first_wins
    return planted(np.column_stack([won, ~won]).astype(int), seed=seed, **facts)


def seat_one(by_member, seed=0, members=2):
    run = duel(np.array(by_member)[MEMBER], seed, members=members)
    rates = list(balance.win_rates(run, TOLERANCE))
    return rates[0].verdict, " ".join(each.text for each in words.sentences(rates, run, TOLERANCE))


def test_a_verdict_on_which_the_networks_disagree_is_undecided_and_says_why():
    for by_member, pooled in (([0.50, 0.60], "high"), ([0.45, 0.55], "fair")):
        verdict, said = seat_one(by_member)
        assert verdict == "undecided" and "disagree" in said and "more games to call" not in said
        assert seat_one(by_member, members=0)[0] == pooled


def test_networks_that_agree_leave_the_verdict_alone():
    assert seat_one([0.56, 0.62])[0] == "high"
    assert sum("disagree" in seat_one([truth] * 2, seed)[1] for seed in range(10) for truth in (0.5, 0.52, 0.53)) <= 1


def test_a_solo_level_is_undecided_too():
    won = np.random.default_rng(0).random(GAMES) < np.array([0.5, 0.62])[MEMBER]
    run = planted(2 * won, bot=1, level="normal", target=0.5, members=2)
    assert balance.solo_result(run, TOLERANCE).verdict == "undecided"


def opening(by_skill, seed=0, games=GAMES):
    runs = {
        name: duel(wins, 3 * seed + at, games) for at, (name, wins) in enumerate(zip(SKILLS, by_skill, strict=True))
    }
    findings = [*tiers.across_tiers(runs, "skilled", TOLERANCE), *tiers.with_skill(runs, "skilled", TOLERANCE, 1)]
    main = Result("run", runs["skilled"].path, [runs["skilled"]], [])
    result = Result("study", main.folder, main.runs, findings, details={"tiers": SKILLS}, parts={"2": main})
    (section,) = skill.sections(result)
    return [each.text for each in sorted(section.sentences, key=lambda each: -each.weight)]


def test_a_study_opens_with_what_holds_and_then_with_what_changes():
    holds, changes = opening([0.55, 0.58, 0.62])
    assert holds.startswith("At every skill from novice to expert") and "Seat 1 has an advantage" in holds
    assert changes.startswith("Seat 1's edge grows as players improve")
    assert [text.partition(":")[0] for text in opening([0.40, 0.47, 0.49])] == [
        "Seat 1's handicap shrinks as players improve"
    ]
    assert opening([0.5] * 3) == ["At every skill from novice to expert, with 2 players, the seats are fair."]


def test_no_change_with_skill_is_claimed_where_there_is_none():
    assert sum(bool(opening([0.52] * 3, seed, 600)) for seed in range(40)) <= 4
