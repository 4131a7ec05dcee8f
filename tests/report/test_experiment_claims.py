"""What compare, sweep, impact, tune, tournament and dice say, on planted truths and on null cases."""

from itertools import combinations

import numpy as np
import polars as pl
import pytest

from simlab.analysis import cards, changes, dice, faces, profile, ratings, sweeps
from simlab.analysis.findings import TOLERANCE, Estimate, about, exact, judged
from simlab.analysis.worth import BARRED, GRANTED, worth
from simlab.experiments.compare import compare_runs
from simlab.report.document import document_of
from tests.report.planted import cast_of, planted, result_of, rolling, said, times_said, with_cards

GENERATOR = np.random.default_rng


def text_of(result):
    return said(document_of(result).sections)


def duel(luck, first=0.5, cast=None, edges=None, **more):
    """Seat 1 wins when the luck is under its chance, to which each character adds its edge."""
    edge = np.vectorize(lambda name: (edges or {}).get(name, 0.0))(cast) if cast is not None else np.zeros((1, 2))
    wins = luck < first + edge[:, 0] - edge[:, 1]
    return planted(np.column_stack([wins, ~wins]).astype(int), cast=cast, **more)


@pytest.fixture
def compared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compare(base, other):
        other.manifest["config"]["settings"] = {"changed": 1}
        return compare_runs(base, other, None, TOLERANCE)

    return compare


@pytest.mark.parametrize(
    ("was", "now", "verdict", "claim"),
    [
        (0.5, 0.6, "less fair", "there is a new imbalance: Seat 1 has an advantage"),
        (0.7, 0.4, "fairer", "there is a new imbalance: Seat 1 is at a disadvantage"),
        (0.6, 0.5, "fairer", "points. That is fair."),
        (0.7, 0.6, "fairer", "points. That is still unfair."),
        (0.6, 0.62, "less fair", "Seat 1 surely rises, perhaps by little"),
        (0.6, 0.6, "about as fair as before", "No win rate by seat surely changes"),
    ],
)
def test_compare_says_what_a_change_does_to_the_balance(compared, was, now, verdict, claim):
    luck = GENERATOR(0).random(20_000)
    document = document_of(compared(duel(luck, was), duel(luck, now)))
    text, (section,) = said(document.sections), document.sections
    assert claim in text and ("new imbalance" in text) == ("new imbalance" in claim) and "which removed" in section.note
    first, (_, before, after, *_) = document.sentences[0].text, section.tables[1].rows[0]
    assert f"the game is {verdict}." in first and (was == now or f"from {before} to {after}" in first)
    assert "Seat 2" not in text + str(section.tables)


def test_an_imbalance_that_only_changes_sides_is_seldom_called_fairer_or_less_fair(compared):
    lucks = (GENERATOR(seed).random(1500) for seed in range(12))
    assert (
        sum(compared(duel(luck, 0.6), duel(luck, 0.4)).details["fairness"]["planted"] != "undecided" for luck in lucks)
        <= 1
    )


def test_a_fix_harms_a_player_count_only_if_it_leaves_it_less_fair():
    luck = GENERATOR(0).random(5000)
    moves = {(0.5, 0.6): True, (0.6, 0.7): True, (0.6, 0.4): True, (0.6, 0.52): False, (0.6, 0.6): False}
    assert {
        pair: changes.harms(list(changes.differences(*(duel(luck, each) for each in pair), TOLERANCE)))
        for pair in moves
    } == moves


def test_compare_leads_with_the_edited_card(tmp_path):
    luck, keen = GENERATOR(0).random(2000), GENERATOR(1).random((2000, 2))
    runs = []
    for cost, taken in ((6, 0.2), (2, 0.6)):
        events = {
            "Old Fig": {"offered": 1, "taken": keen < taken, "used": keen < taken},
            "Ax": {"offered": 1, "taken": 1},
        }
        runs.append(with_cards(duel(luck), events))
        runs[-1].manifest["config"] |= {"tables": {"cards": [{"cost": cost}]}, "keys": {"cards": ["cards.old_fig"]}}
    first = document_of(compare_runs(*runs, tmp_path, TOLERANCE)).sentences[0].text
    assert (
        f"Old Fig is taken by {(keen < 0.6).mean():.0%} of those offered it (before, {(keen < 0.2).mean():.0%})"
        in first
    )
    assert "used by 100% of its takers" in first and "which is no sure change" in first


def test_a_change_that_does_nothing_is_seldom_said_to_do_anything(compared):
    """An old imbalance that one run happens to prove, and the other not, is no new one."""
    results = [compared(*(duel(luck, 0.57) for luck in GENERATOR(seed).random((2, 400)))) for seed in range(20)]
    texts = list(map(text_of, results))
    for claim in ("new imbalance", "fairer", "less fair", "rises", "falls", "changes by", "as before."):
        assert sum(claim in text for text in texts) <= 2, claim
    assert min(each["variance_saved"] for result in results for each in result.findings) == 0


def test_compare_follows_characters_that_are_renamed_added_and_removed(compared):
    luck, three = GENERATOR(0).random(6000), cast_of(6000, 2)
    renamed = compared(duel(luck, cast=three), duel(luck, cast=np.where(three == "Bo", "Bu", three), edges={"Bu": 0.1}))
    assert "a new imbalance: Bu (in place of Bo) is too strong" in text_of(renamed)
    two = np.resize([["Ann", "Bo"], ["Bo", "Ann"]], (6000, 2))
    assert "Cy is new: it wins" in text_of(compared(duel(luck, cast=two), duel(luck, cast=three)))
    strong = duel(luck, cast=three, edges={"Cy": 0.1})
    assert "Cy is new and is too strong, a new imbalance" in text_of(compared(duel(luck, cast=two), strong))
    assert "there is no Cy" in text_of(compared(duel(luck, cast=three), duel(luck, cast=two)))


@pytest.mark.parametrize(
    ("change", "key", "claim"),
    [
        ({"rules_source": "edited"}, "rules_source", "differ in the rules' code"),
        (
            {"strategies": [{"name": "greedy", "spec": "greedy", "source": "new"}]},
            "strategy_source.greedy",
            "the bots'",
        ),
        ({"terms": {"barred": 3}}, "terms", ""),
    ],
)
def test_two_runs_that_differ_outside_their_configs_say_so(tmp_path, change, key, claim):
    base, other = (duel(GENERATOR(0).random(50)) for _ in range(2))
    assert "differ in" not in text_of(compare_runs(base, other, tmp_path, TOLERANCE))
    other.manifest.update(change)
    result = compare_runs(base, other, tmp_path, TOLERANCE)
    assert [each["key"] for each in result.details["variants"]["planted"]] == [key] and claim in text_of(result)


def test_explain_ranks_the_step_that_brings_its_subject_nearest_to_even():
    def lever(name, up, down):
        moves = [
            {"step": step, "estimate": by, "low": by - 0.01, "high": by + 0.01} for step, by in ((1, up), (-1, down))
        ]
        return exact("lever", name, up, base=0.35, moves=moves)

    levers = [lever("only worse", 0.4, 0), lever("too far", 0.3, -0.18), lever("just right", 0.02, -0.1)]
    found = profile.ranked(levers, judged("seat", 1, Estimate(0.35, 0.33, 0.37, 9), 0.25, TOLERANCE))
    assert [each.subject for each in found] == ["just right", "too far", "only worse"]
    assert [(each["moves"][0]["step"], each["moves"][0]["helps"]) for each in found] == [
        (-1, True),
        (-1, True),
        (-1, False),
    ]


def swept(generator, firsts, games):
    runs = {str(10 * at): duel(generator.random(games), first) for at, first in enumerate(firsts)}
    found = [
        each.noting(at={"key": at}) for at, run in runs.items() for each in sweeps.headlines(run, TOLERANCE, len(runs))
    ]
    return result_of("sweep", runs.values(), found + sweeps.crossings(found, "key"), axes={"key": list(runs)})


def test_a_sweep_finds_each_crossing_and_the_fairest_value():
    result = swept(GENERATOR(0), (0.7, 0.6, 0.5, 0.4, 0.6), 3000)
    found = [each.figure[:3] for each in about(result.findings, "crossing") if each.subject == "1"]
    assert found == [(pytest.approx(20, abs=2), 10, 30), (pytest.approx(35, abs=1), 30, 40)]
    assert "nearest to even at key=20, surely within" in text_of(result) and "may be" not in text_of(result)


def test_a_curve_that_only_nears_the_fair_line_is_not_said_to_cross_it():
    assert times_said("crosses", lambda draw: text_of(swept(draw, (0.65, 0.51, 0.505, 0.502), 300)), 20) == 0
    assert times_said("do not say which", lambda draw: text_of(swept(draw, (0.55, 0.55, 0.55), 300)), 10) >= 9


def banned(generator, games, effect, on_offer=1.0, edge=0.0, how=BARRED):
    """Ann's own card is on offer in a share of her games. Half take it, those who have `edge`, and gain `effect`."""
    cast, luck, treated = cast_of(games, 2), generator.random(games), (np.arange(games)[:, None] // 6 + [0, 1]) % 2 == 0
    offered = (cast == "Ann") & (generator.random((games, 2)) < on_offer)
    keen = offered & (generator.random((games, 2)) < 0.5)
    runs = []
    for has in (keen, keen & ~treated if how == BARRED else keen | (treated & (cast == "Ann"))):
        lead = effect * has + edge * keen
        run = duel(luck, 0.5 + lead[:, 0] - lead[:, 1], cast)
        run.adding("players", run.frames["players"].with_columns(treated=treated.ravel()))
        runs.append(with_cards(run, {"Own": {"offered": offered, "taken": has}}))
    found = [worth("card", "Own", how, *runs, TOLERANCE, 1), *about(cards.card_findings(runs[0], TOLERANCE), "card")]
    return result_of("impact", runs, found)


@pytest.mark.parametrize(("on_offer", "how", "truth"), [(1, BARRED, 0.15), (0.3, BARRED, 0.15), (1, GRANTED, 0.15)])
def test_impact_gives_a_cards_worth_to_those_who_could_have_it(on_offer, how, truth):
    result = banned(GENERATOR(0), 24_000, 0.3, on_offer, how=how)
    found = result.findings[0]
    assert found.low < truth < found.high < found.low + 0.04 and found["owners"] == ["Ann"]
    assert found["overall"] == pytest.approx(truth * on_offer / 3, abs=0.005)
    assert found["offered"] == pytest.approx(on_offer, abs=0.02)
    assert "it: Own (for Ann) +1" in text_of(result) and "itself explains" not in text_of(result)


@pytest.mark.parametrize(
    ("games", "truth", "claim"),
    [
        (3000, {"effect": -0.3}, "These bots win more without these cards"),
        (3000, {"effect": 0, "edge": 0.3}, "Those who take Own win more than the card itself explains"),
        (3000, {"effect": 0}, "No card has a sure effect"),
        (60, {"effect": 0.3, "on_offer": 0}, "Never on offer"),
    ],
)
def test_impact_tells_harm_flattery_and_no_effect_apart(games, truth, claim):
    assert claim in text_of(banned(GENERATOR(0), games, **truth))


def test_a_rare_card_is_not_taken_for_a_characters_own():
    def owners(generator):
        run = duel(generator.random(60), cast=cast_of(60, 2))
        run.adding("players", run.frames["players"].with_columns(treated=pl.col("seat") == 1))
        with_cards(run, {"Rare": {"offered": generator.random((60, 2)) < 0.03}})
        return worth("card", "Rare", BARRED, run, run, TOLERANCE, 1)["owners"]

    assert not any(owners(GENERATOR(seed)) for seed in range(15))


@pytest.mark.parametrize(
    ("rate", "in_search", "claim"),
    [
        ((0.5, 0.49, 0.51), True, "Change key from 1 to 2: confirmed"),
        ((0.5, 0.45, 0.55), True, "it takes more --games to be sure"),
        ((0.55, 0.53, 0.57), True, "but not on fresh seeds"),
        ((0.55, 0.53, 0.57), False, "No trial in these ranges met the target"),
    ],
)
def test_tune_confirms_only_what_fresh_seeds_prove(rate, in_search, claim):
    found = judged("seat", 1, Estimate(*rate, 100), 0.5, TOLERANCE, base=0.6)
    details = {"changes": [{"key": "key", "was": 1, "now": 2}], "met": rate[0] == 0.5, "trials": 3, "config": "c"}
    details |= {"fixes": [dict(details)], "ranges": {"key": "1..2"}}
    assert claim in text_of(result_of("tune", [planted([[1, 0]])], [found], **details, met_in_search=in_search))


@pytest.mark.parametrize("changed", [True, False])
def test_tune_speaks_of_refitted_bots_only_if_they_are_new(changed):
    found = judged("seat", 1, Estimate(0.5, 0.49, 0.51, 100), 0.5, TOLERANCE, base=0.6)
    details = {
        "changes": [{"key": "key", "was": 1, "now": 2}],
        "met": True,
        "trials": 3,
        "config": "c",
        "bots": "b" * changed,
    }
    details["fixes"] = [dict(details)]
    told = text_of(result_of("tune", [planted([[1, 0]])], [found], **details, bots_changed=changed, met_in_search=True))
    assert ("trained for it" in told) == changed


def tournament(generator, games, ab, ac, bc):
    """Each figure is how often the first of a pair beats the second."""
    runs = {}
    for pair, share in zip(combinations("abc", 2), (ab, ac, bc), strict=True):
        runs[pair] = duel(generator.random(games), np.resize([share, 1 - share], games), strategies=pair)
    ahead = ratings.pairings(runs)
    matchups = list(ratings.matchup_findings(ahead, TOLERANCE))
    rest = [exact(topic, name, 0.5) for topic in ("strategy", "decision_seconds") for name in "abc"]
    found = [*ratings.ratings(ahead, "abc"), *matchups, *rest]
    return text_of(result_of("tournament", runs.values(), found, cycles=ratings.cycles(matchups)))


def test_a_tournament_proves_a_winner_a_cycle_or_none_before_it_says_so():
    ordered = tournament(GENERATOR(0), 1000, 0.6, 0.7, 0.6)
    assert "a is rated highest: it finishes ahead of b" in ordered and "No three strategies" in ordered
    assert "There is a cycle" in tournament(GENERATOR(0), 1000, 0.7, 0.3, 0.7)
    nulls = [tournament(GENERATOR(seed), 60, 0.5, 0.5, 0.5) for seed in range(10)]
    assert all("does not surely beat" in text and "Too few games to say whether any three" in text for text in nulls)


def rolled(*how):
    run = rolling(*how)
    return text_of(result_of("dice", [run], dice.faces_played(run, TOLERANCE)))


def test_an_icon_is_worth_the_mean_of_its_faces():
    generator, icons = GENERATOR(0), [["gold"], ["gold", "rat"], ["rat"], []]
    declared = {
        "dice": [{"name": "die", "faces": [{"name": str(at), "icons": each} for at, each in enumerate(icons)]}],
        "fates": [],
    }
    doses = generator.multinomial(3, [0.25] * 4, (3000, 2))
    leads = doses @ [4, 2, -2, -4] + generator.normal(0, 3, (3000, 2))
    seen = faces.Watched(np.arange(3000), np.zeros((3000, 2, 3)), leads, 1.0 * (leads > 0), *[None] * 4, doses)
    gold, rat = about(faces.worths(declared, seen), "icon_worth")
    assert gold.low < 3 < gold.high < gold.low + 0.3 and rat.low < 0 < rat.high


def test_dice_that_are_loaded_or_put_to_one_use_are_named_and_others_seldom():
    text = rolled(GENERATOR(0), (3, 2, 2), 0.7)
    claims = ("strayed too far", "The commonest use of a die is build")
    assert all(claim in text for claim in claims)
    nulls = [rolled(GENERATOR(seed)) for seed in range(20)]
    assert not any(claims[0] in text for text in nulls)
    for claim in ("no face strayed", "takes more games to tell"):
        assert sum(claim in text for text in nulls) >= 17, claim
