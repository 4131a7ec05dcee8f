import numpy as np
import polars as pl
import pytest
from scipy import stats

from simlab.analysis.balance import WINS
from simlab.analysis.findings import Estimate, changed, judged
from simlab.analysis.moments import Moments, moments, paired_moments
from tests.games.pig.exact import first_seat_wins
from tests.support import play_games, setup_of


class Rows:
    """Stands in for a stored run of one table."""

    looks = 1

    def __init__(self, seed=0, **columns):
        self.frame = pl.DataFrame(columns)
        self.manifest, self.facts = {"seed": seed, "players": 2}, {"games_per_deal": 1}

    def table(self, name, games):
        return self.frame.lazy().filter(pl.col("deal_id").is_between(games.start, games.stop, closed="left"))

    def shares_deals(self, other):
        return self.manifest == other.manifest

    def extent(self, name):
        return self.frame["deal_id"].max() + 1

    def slices(self, name, multiple_of=1):
        return [range(start, start + 250) for start in range(0, self.extent(name), 250)]


def rate(wins, deals=None, family=1):
    run = Rows(deal_id=np.arange(len(wins)) if deals is None else deals, win=np.asarray(wins, float))
    return moments(run, "players", WINS)[()].rate(family)


@pytest.mark.parametrize("won", [0, 30, 300, 600])
def test_independent_games_get_wilsons_interval(won):
    expected = stats.binomtest(won, 600).proportion_ci(method="wilson")
    assert rate([1] * won + [0] * (600 - won))[1:] == pytest.approx((*expected, 600), abs=1e-9)


@pytest.mark.parametrize("won", [1, 3])
def test_a_handful_of_wins_gets_the_exact_bound_below(won):
    expected = stats.binomtest(won, 600, alternative="greater").proportion_ci().low
    assert rate([1] * won + [0] * (600 - won)).low == pytest.approx(expected)


def summed(*columns):
    deals = np.column_stack(columns).astype(float)
    return Moments(len(deals), deals.sum(axis=0), deals.T @ deals)


@pytest.mark.parametrize("deals", [1, 2, 3, 5, 10, 30])
@pytest.mark.parametrize(
    ("truth", "interval"),
    [
        (0.25, lambda draw, ones: summed(draw.binomial(24, draw.beta(3, 9, len(ones))), 24 * ones).rate()),
        (0.03, lambda draw, ones: summed(draw.random(len(ones)) < 0.03, ones).rate()),
        (8.8, lambda draw, ones: summed(8 + (draw.random(len(ones)) < 0.8), ones).average()),
        (30, lambda draw, ones: summed(draw.gamma(3, 10, len(ones)), ones).average()),
    ],
    ids=["seatings of a deal", "rare wins", "two lengths", "skewed scores"],
)
def test_intervals_from_few_deals_cover_the_truth_as_often_as_they_say(deals, truth, interval):
    generator = np.random.default_rng(0)
    found = [interval(generator, np.ones(deals)) for _ in range(600)]
    assert np.mean([each.low <= truth <= each.high for each in found]) > 0.95 - 2.5 * np.sqrt(0.05 * 0.95 / 600)


def test_games_that_replay_one_deal_count_once():
    wins = np.arange(300) % 3 == 0
    assert rate(np.repeat(wins, 4), np.repeat(np.arange(300), 4))[:3] == pytest.approx(rate(wins)[:3])


def test_a_family_of_intervals_shares_the_five_percent():
    expected = stats.binomtest(100, 400).proportion_ci(1 - 0.05 / 4, "wilson")
    assert rate([1] * 100 + [0] * 300, family=4)[1:3] == pytest.approx(tuple(expected))


def test_intervals_cover_the_true_value_about_95_times_in_100():
    truth, setup, seeds = first_seat_wins(50), setup_of("pig", 2, ("goal=50",)), 500
    rates = [rate(play_games(setup, ["hold"], 240, seed).matches["win"][:, 0]) for seed in range(seeds)]
    assert sum(each.low <= truth <= each.high for each in rates) / seeds == pytest.approx(0.95, abs=0.03)


def test_a_paired_difference_matches_the_paired_t_test_and_other_seeds_are_not_paired():
    generator, deals = np.random.default_rng(0), np.arange(2000)
    first = generator.random(2000) < 0.5
    second = first ^ (generator.random(2000) < 0.1)
    base, expected = Rows(deal_id=deals, win=first), stats.ttest_rel(second * 1.0, first * 1.0).confidence_interval()
    paired = paired_moments(base, Rows(deal_id=deals, win=second), "players", WINS)[()]
    assert paired.difference()[1:3] == pytest.approx(tuple(expected), abs=3e-4)
    assert paired.variance_saved == pytest.approx(0.8, abs=0.03)
    apart = paired_moments(base, Rows(seed=1, deal_id=deals, win=second), "players", WINS)[()]
    expected = stats.ttest_ind(second * 1.0, first * 1.0).confidence_interval()
    assert apart.difference()[1:3] == pytest.approx(tuple(expected), abs=3e-4)


@pytest.mark.parametrize(
    ("low", "high", "verdict", "change"),
    [
        (-0.019, 0.019, "fair", "same"),
        (0.021, 0.05, "high", "up"),
        (-0.05, -0.021, "low", "down"),
        (0.01, 0.03, "undecided", "undecided"),
    ],
)
def test_a_verdict_sets_the_whole_interval_against_the_tolerance(low, high, verdict, change):
    assert judged("seat", 1, Estimate(0.5, 0.5 + low, 0.5 + high, 1), 0.5, 0.02).verdict == verdict
    assert changed("seat", 1, Estimate(0, low, high, 1), 0.02).verdict == change
