"""What `difficulty` says, on planted truths and on null cases."""

import numpy as np
import pytest
from scipy.stats import norm

from simlab.analysis import difficulty
from simlab.analysis.findings import TOLERANCE, about
from simlab.analysis.playtests import Playtest, placings
from simlab.report.sections import difficulty as section
from tests.report.planted import result_of, said, solo, times_said


def ladder(generator, margins, games, options=(), **more):
    """One skill, at levels with these mean margins, and options with theirs."""
    runs = {(level, "greedy"): solo(generator, margin, games, level, **more) for level, margin in margins.items()}
    tried = {(name, "harder"): solo(generator, margin, games) for name, margin in dict(options).items()}
    findings = [
        *difficulty.curves(runs, "greedy", TOLERANCE),
        *difficulty.level_gaps(runs, list(margins), TOLERANCE),
        *difficulty.option_effects(next(iter(runs.values())), tried, TOLERANCE),
    ]
    details = {"levels": list(margins), "ladder": ["greedy"], "typical": "greedy", "dial": ""}
    return said(section.sections(result_of("difficulty", runs.values(), findings, **details)))


@pytest.mark.parametrize(
    ("hard", "games", "claim"),
    [
        (-5, 2000, "The levels are in order"),
        (5, 2000, "The levels swap order"),
        (0, 60_000, "easy and hard overlap"),
    ],
)
def test_the_order_of_the_levels(hard, games, claim):
    text = ladder(np.random.default_rng(1), {"easy": 0, "hard": hard}, games)
    assert claim in text and sum(words in text for words in ("in order", "swap", "overlap", "Too few")) == 1


@pytest.mark.parametrize(("hard", "claim"), [(0, "in order"), (0, "swap"), (-2, "overlap")])
def test_an_order_that_is_not_there_is_seldom_claimed(hard, claim):
    assert times_said(claim, lambda generator: ladder(generator, {"easy": 0, "hard": hard}, 60), 20) <= 2


@pytest.mark.parametrize(
    ("easy", "hard", "games", "claim"),
    [
        (10, 0, 500, "greedy wins about half the time at hard"),
        (20, 10, 500, "no level that it wins about half the time, as each is too easy"),
        (10, -10, 500, "no level that it wins about half the time. Nearest"),
        (20, 6, 12, "comes nearest to winning half the time at hard"),
    ],
)
def test_the_report_opens_with_the_level_that_is_won_about_half_the_time(easy, hard, games, claim):
    assert claim in ladder(np.random.default_rng(0), {"easy": easy, "hard": hard}, games).splitlines()[0]


def test_levels_that_differ_only_in_the_score_to_beat_share_their_games_and_lose_nothing(simlab):
    table = (
        "minerva -s random -n 60 -j 1 --json --no-report --set levels.immune.points=1 --set levels.centurion.points=6"
    )
    shared = simlab(f"difficulty {table} --difficulty immune,centurion")
    alone = simlab(f"run {table} --difficulty centurion")
    assert len(shared.json["runs"]) == 1 and shared.json["games"] == 60
    for topic in ("difficulty", "margin"):
        easier, harder = (shared.found(topic)[level]["estimate"] for level in ("Immune", "Centurion"))
        assert easier > harder == pytest.approx(alone.found(topic)["Centurion"]["estimate"])


def test_too_few_games_read_as_too_few():
    claim = "Too few games to say whether greedy finds hard harder than easy"
    assert times_said(claim, lambda generator: ladder(generator, {"easy": 0, "hard": -1}, 10), 20) >= 17


def test_a_level_misses_its_target_only_when_it_does():
    generator = np.random.default_rng(0)
    text = ladder(generator, {"easy": 5, "normal": 0, "hard": -5}, 2000, target=0.5)
    assert "easy is too easy" in text and "hard is too hard" in text and "normal is too" not in text
    assert times_said(" is too ", lambda generator: ladder(generator, {"easy": 0}, 40, target=0.5), 20) <= 2


def test_options():
    generator = np.random.default_rng(0)
    text = ladder(generator, {"normal": 0}, 60_000, {"blunt": 0, "sharp": -8, "odd": 3})
    assert "sharp is the strongest option" in text and "odd works backwards" in text and "points: blunt." in text
    assert "may do as much" in ladder(generator, {"normal": 0}, 500, {"one": -8, "other": -8})
    nulls = [ladder(np.random.default_rng(seed), {"normal": 0}, 100, {"a": 0, "b": 0}) for seed in range(20)]
    assert sum("No option surely changes" in text for text in nulls) >= 18
    assert not any("strongest" in text or "by under" in text for text in nulls)


def test_a_character_makes_the_solo_game_easier_only_when_it_does():
    def text(generator, edge, games):
        cast = np.resize(["Ann", "Bo", "Cy"], games)
        return ladder(generator, {"normal": edge * (cast == "Ann")}, games, cast=cast)

    assert "easier than its level's mean as Ann (at normal)." in text(np.random.default_rng(0), 6, 3000)
    assert times_said("than its level's mean", lambda generator: text(generator, 0, 90), 20) <= 1


@pytest.mark.parametrize("margin", [-30, -10, 0, 8, 13])
def test_a_playtester_wins_as_often_as_a_bot_of_their_margin(margin):
    """A straight line between the rungs would have a margin of -10 win 47% of games, where it wins 16%."""
    generator = np.random.default_rng(0)
    runs = {
        ("normal", name): solo(generator, mean, 20_000, strategy=name) for name, mean in (("weak", -35), ("good", 15))
    }
    games = [Playtest("Ann", None, "normal", margin + each) for each in (0, 1) * 10]
    curves = list(difficulty.curves(runs, "good", TOLERANCE))
    (wins,) = about(placings(games, runs, curves), "playtester_wins")
    assert wins.estimate == pytest.approx(norm.cdf(margin / 10), abs=0.01) and wins.low <= wins.estimate <= wins.high
