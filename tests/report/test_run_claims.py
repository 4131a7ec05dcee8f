"""What the report of a run says, on planted truths and on null cases."""

import numpy as np
import polars as pl
import pytest
from scipy.stats import norm

from simlab.analysis import balance, cards, feel, shape, tiers
from simlab.analysis.findings import TOLERANCE, about
from simlab.analysis.result import Result, analyse
from simlab.report import sections
from simlab.report.document import document_of
from simlab.report.sections import verdicts
from tests.report.planted import cast_of, planted, result_of, said, solo, times_said, with_cards, won

GENERATOR = np.random.default_rng


def balance_text(run):
    findings = [
        *balance.win_rates(run, TOLERANCE),
        *balance.characters_by_seat(run),
        *balance.matchups(run, "character", TOLERANCE),
        *balance.score_sources(run),
    ]
    return said(sections.balance.sections(result_of("run", [run], findings)))


@pytest.mark.parametrize(
    ("shares", "games", "claims"),
    [
        ((0.45, 0.35, 0.2), 6000, ["Seat 1 has an advantage", "Seat 3 is at a disadvantage", "%) wins most"]),
        ((0.4, 0.4, 0.2), 6000, ["%) wins more than Seat 3"]),
        ((0.5, 0.5), 30_000, ["The seats are fair"]),
        ((0.5, 0.5), 30, ["Undecided, as it takes more games", "do not tell the seats apart"]),
    ],
)
def test_seats(shares, games, claims):
    text = balance_text(planted(won(GENERATOR(0), shares, games)))
    assert all(claim in text for claim in claims), text


def test_seats_at_the_edge_of_the_tolerance_are_seldom_called_fair_or_unfair():
    assert times_said("Undecided", lambda draw: balance_text(planted(won(draw, (0.52, 0.48), 6000)))) >= 36


def duels(generator, games, ann=0.5):
    """Two players of three characters. Ann wins this share of her games, and the others are alike."""
    cast = cast_of(games, 2)
    first = np.where(cast[:, 0] == "Ann", ann, np.where(cast[:, 1] == "Ann", 1 - ann, 0.5))
    wins = generator.random(games) < first
    return planted(np.column_stack([wins, ~wins]).astype(int), cast=cast)


def test_characters_and_their_pairings():
    text = balance_text(duels(GENERATOR(0), 6000, 0.65))
    assert all(claim in text for claim in ("Ann is too strong", "Bo is too weak", "Ann finishes ahead of"))
    assert "most often" not in text, "Ann is as good in either seat"
    nulls = [balance_text(duels(GENERATOR(seed), 120)) for seed in range(20)]
    for claim in ("is too", "wins mo", "finishes ahead", "are fair"):
        assert sum(claim in text for text in nulls) <= 2, claim


def test_a_character_that_is_strong_in_one_seat():
    cast, luck = cast_of(6000, 2), GENERATOR(0).random(6000)
    wins = luck < np.where(cast[:, 0] == "Bo", 0.8, 0.5)
    assert "Bo in seat 1 wins most often" in balance_text(planted(np.column_stack([wins, ~wins]) * 1, cast=cast))


def test_the_largest_source_of_points():
    def text(generator, gap):
        run = planted(won(generator, (0.5, 0.5), 100), score_sources=["trade", "war"])
        points = {"score_trade": generator.poisson(10, 200), "score_war": generator.poisson(10 + gap, 200)}
        return balance_text(run.adding("players", run.frames["players"].with_columns(**points)))

    assert "The largest source of victory points is war" in text(GENERATOR(0), 4)
    assert times_said("takes more games to tell", lambda generator: text(generator, 0), 20) >= 19


@pytest.mark.parametrize(("margin", "reads"), [(3, "too easy"), (0, "on target"), (-3, "too hard")])
def test_the_solo_sentence_sets_the_win_rate_against_its_target(margin, reads):
    result = analyse(solo(GENERATOR(0), margin, 30_000, target=0.5))
    wins, mean = about(result.findings, "difficulty")[0], about(result.findings, "margin")[0]
    assert wins.low < norm.cdf(margin / 10) < wins.high and mean.low < margin + 0.5 < mean.high
    assert document_of(result).sentences[0].text.endswith(f"Its target is 50.0%: {reads}.")


def test_lengths_and_endings_speak_of_these_games_and_name_the_cap_only_if_it_was_hit():
    run = planted(won(GENERATOR(0), (0.5, 0.5), 50))
    assert "Each of these games lasted 3 rounds" in (text := said(document_of(analyse(run)).sections))
    assert "cap" not in text and list(shape.endings(run))[-1].high > 0
    long = pl.col("game_id") < 5
    games = run.frames["games"].with_columns(
        rounds=pl.when(long).then(13).otherwise(3), end=pl.when(long).then(pl.lit("capped")).otherwise("end")
    )
    text = said(document_of(analyse(run.adding("games", games))).sections)
    assert "lasts 4.0 rounds on average, from 3 to 13" in text and "5 games, 10.0%" in text


def test_a_percentile_covers_its_truth_and_is_left_out_when_too_few_games_bound_it():
    def tail(generator, games):
        counts = dict(zip(*np.unique(generator.integers(1, 1001, games), return_counts=True), strict=True))
        return list(feel.percentiles("tail", counts, feel.TAIL, planted([[1, 0]])))

    assert [each.subject for each in tail(GENERATOR(0), 100)] == ["50%", "90%"]
    trials = [zip(tail(GENERATOR(seed), 500), (500, 900, 990), strict=True) for seed in range(200)]
    assert sum(all(each.low <= truth <= each.high for each, truth in trial) for trial in trials) >= 188


def test_halfway_is_the_games_own_even_if_it_outlasts_the_table_of_rounds():
    """Games of 6 rounds, of which 4 are kept. The winner trails after round 2 and leads after round 3."""
    run = planted([[1, 0]] * 40)
    rows = [
        (game, game, at, seat, (seat == 1) == (at > 2)) for game in range(40) for at in range(1, 5) for seat in (1, 2)
    ]
    rounds = pl.DataFrame(rows, ["game_id", "deal_id", "round", "seat", "score"], orient="row").cast(pl.Int64)
    found = list(feel.feel(run.adding("rounds", rounds).adding("games", run.frames["games"].with_columns(rounds=6))))
    assert (about(found, "comeback")[0].estimate, about(found, "front_runner")[0].estimate) == (0, 1)


def card_text(run):
    return said(sections.cards.sections(result_of("run", [run], cards.card_findings(run, TOLERANCE))))


def market(generator, games, taken=0.6, used=0.8, **more):
    """Three ordinary cards, and Odd, which is taken and used at these rates."""
    run = planted(won(generator, (0.5, 0.5), games))
    rates = {"Ax": (0.6, 0.8), "Bow": (0.6, 0.8), "Cap": (0.6, 0.8), "Odd": (taken, used)}
    events = {}
    for name, (take, use) in rates.items():
        took = generator.random((games, 2)) < take
        events[name] = {"offered": True, "taken": took, "used": took & (generator.random((games, 2)) < use)}
    return with_cards(run, events, **more)


@pytest.mark.parametrize(
    ("games", "odd", "claim"),
    [
        (400, {}, "No card is dead"),
        (400, {"taken": 0.03}, "may be dead, or just overlooked by these bots, as they are seldom taken: Odd"),
        (400, {"taken": 0}, "seldom taken: Odd (taken by 0.0% of those offered it)"),
        (400, {"used": 0.03}, "may be dead, or just overlooked by these bots, as they are seldom used: Odd (used by"),
        (400, {"used": 0}, "may be dead, or just overlooked by these bots, as they are never used: Odd"),
        (20_000, {"used": 0.03}, "Dead cards, seldom used and no help to a win: Odd"),
        (400, {"used": 0, "passive": ["Odd"]}, "No card is dead"),
        (400, {"unseen": ["Rare"]}, "No card on offer is dead"),
        (5, {"taken": 0.03}, "Too few games to say whether these cards are dead: Odd"),
    ],
)
def test_dead_cards(games, odd, claim):
    lines = [line for line in card_text(market(GENERATOR(0), games, **odd)).splitlines() if "ead" in line]
    assert len(lines) == 1 and claim in lines[0], lines


def test_a_card_at_the_edge_of_death_is_seldom_called_dead_or_alive():
    assert times_said("Too few games", lambda generator: card_text(market(generator, 60, taken=0.12)), 20) >= 18


@pytest.mark.parametrize("alive", [0, 1])
def test_cards_are_seldom_taken_even_when_most_of_their_kind_are(alive):
    events = {f"Card {at}": {"offered": True, "taken": at < alive} for at in range(4)}
    run = with_cards(planted(won(GENERATOR(0), (0.5, 0.5), 200)), events)
    assert (
        sum(each["life"] == cards.SELDOM_TAKEN for each in about(cards.card_findings(run, TOLERANCE), "card_taken"))
        == 4 - alive
    )


def owned(generator, games, event, worth):
    """Ann wins 70% of her games. Half the time she gets her own card, which nobody else can, and it adds `worth`."""
    cast = cast_of(games, 2)
    has = (cast == "Ann") & (generator.random((games, 2)) < 0.5)
    edge = 0.2 * (cast == "Ann") + worth * has
    wins = generator.random(games) < 0.5 + edge[:, 0] - edge[:, 1]
    run = planted(np.column_stack([wins, ~wins]).astype(int), cast=cast)
    return with_cards(run, {"Own": {"offered": cast == "Ann", event: has}})


@pytest.mark.parametrize(("event", "claim"), [("taken", "Often taken"), ("dealt", "Dominant cards")])
def test_a_characters_own_card_is_dominant_for_what_it_does_and_not_for_whose_it_is(event, claim):
    assert claim in card_text(owned(GENERATOR(0), 6000, event, 0.25))
    nulls = [card_text(owned(GENERATOR(seed), 1500, event, 0)) for seed in range(10)]
    assert not any(claim in text for text in nulls) and sum("surely" in text for text in nulls) >= 9


def test_a_card_that_surely_helps_and_likely_by_much_is_named_before_that_is_proved():
    def named(worth):
        return times_said("may be too strong", lambda generator: card_text(owned(generator, 1500, "dealt", worth)), 10)

    assert named(0.08) >= 5 and named(0) <= 1


def test_the_effect_of_being_dealt_a_card_is_measured_whole():
    (effect,) = about(cards.card_findings(owned(GENERATOR(0), 30_000, "dealt", 0.2), TOLERANCE), "card_effect")
    assert effect.low < 0.2 < effect.high < effect.low + 0.03


@pytest.mark.parametrize(
    ("firsts", "games", "claim"),
    [
        ((0.6, 0.6, 0.5), 9000, "where 50.0% is even. Confirmed by weak; contradicted by best."),
        ((0.5, 0.5, 0.6), 30_000, "The seats are fair for usual, but not for best."),
        ((0.5, 0.5, 0.5), 30_000, "The seats are fair for usual. "),
        ((0.5, 0.5, 0.5), 40, "Too few games to say whether the seats are fair."),
    ],
)
def test_a_study_puts_its_verdicts_to_every_tier(firsts, games, claim):
    generator, names = GENERATOR(0), ["weak", "usual", "best"]
    runs = {name: planted(won(generator, (p, 1 - p), games)) for name, p in zip(names, firsts, strict=True)}
    details = {"tiers": names, "typical": "usual", "player_counts": [2]}
    found, parts = list(tiers.across_tiers(runs, "usual", TOLERANCE)), {"2": analyse(runs["usual"])}
    assert claim in said(verdicts.sections(Result("study", None, [runs["usual"]], found, TOLERANCE, details, parts)))
