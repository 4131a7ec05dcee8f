"""A designer's slips in a small card game: each gets a message with its line, and the sound game gets none."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import in_a_process

GAME = """
from typing import Annotated, Any

from simlab import kit
from simlab.kit import Chance, Moves, Scores, kernel

CARDS, HAND = 9, 3


class Settings(kit.Model):
    worth: int = 1


STATE = kit.state_record(
    kit.log_record(2, cards=CARDS),
    deck=kit.array(kit.I16, CARDS),
    hand=kit.array(kit.I16, 2, HAND),
    pot=kit.array(kit.I16, 2),
)
COMPONENTS = kit.record(worth=kit.I32)
State = Annotated[Any, STATE]
Components = Annotated[Any, COMPONENTS]


def build(config, players, level):
    components = kit.blank(COMPONENTS)
    components.worth = config.settings.worth
    return components


@kernel
def shuffle(state: State, first: int, chance: Chance) -> None:
    for at in range(first, CARDS):
        other = at + kit.draw(chance, 0, CARDS - at)
        state.deck[at], state.deck[other] = state.deck[other], state.deck[at]


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    for card in range(CARDS):
        state.deck[card] = card
    shuffle(state, 0, chance)
    for seat in range(2):
        state.pot[seat] += state.granted[seat] + 1
        for slot in range(HAND):
            state.hand[seat, slot] = state.deck[seat * HAND + slot]


@kernel
def redeal(state: State, components: Components, seat: int, chance: Chance) -> None:
    at = 0
    for card in range(CARDS):
        if card != state.hand[seat, 0] and card != state.hand[seat, 1] and card != state.hand[seat, 2]:
            state.deck[HAND + at] = card
            at += 1
    shuffle(state, HAND, chance)
    for slot in range(HAND):
        state.deck[slot] = state.hand[seat, slot]
        state.hand[1 - seat, slot] = state.deck[HAND + slot]


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    for slot in range(HAND):
        if state.hand[state.to_move, slot] != state.barred[state.to_move]:
            kit.offer(moves, slot)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    seat = state.to_move
    card = state.hand[seat, move]
    state.log.cards[card, seat, kit.TAKEN] += 1
    state.pot[seat] += card * components.worth
    state.to_move = 1 - seat
    if seat == 1 and state.round_number == 3:
        state.to_move, state.end = kit.OVER, 1
    elif seat == 1:
        state.round_number += 1


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(2):
        scores.points[seat, 0] = state.pot[seat]


GAME = kit.Game(
    name="cards",
    title="Cards",
    players=range(2, 3),
    schema=kit.Schema(Settings),
    state=STATE,
    build=build,
    chance=(kit.Source("deck", "decks"),),
    cards=lambda config: [kit.Card(card, f"card {card}", "number") for card in range(CARDS)],
)
"""
RUN = "run cards -n 60 -s greedy -j 1 --no-report"
SWAP = "state.hand[1 - seat, slot], state.hand[1 - seat, 0] = state.hand[1 - seat, 0], state.hand[1 - seat, slot]"
NO_REDEAL = {"def redeal(": "def unused("}


def written(edits):
    text = GAME
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    Path("cards").mkdir(exist_ok=True)
    Path("cards/game.py").write_text(text)
    return text.split("\n")


def lines_named(outcome, lines):
    assert "Traceback" not in outcome.err
    return "\n".join(lines[int(number) - 1] for number in re.findall(r"game\.py, line (\d+)", outcome.err))


def declaring(hidden):
    return {"    build=build,": f"    build=build, hidden={hidden},"}


@pytest.mark.parametrize("edits", [{}, declaring({"hand": "owner", "deck": "nobody"}), NO_REDEAL | declaring({})])
def test_a_sound_game_passes_without_a_word(simlab, edits):
    written(edits)
    assert simlab("check cards --json").json["warnings"] == []
    outcome = simlab("impact cards -n 40 -s greedy -j 1 --no-report")
    assert outcome.code == 0 and "Note:" not in outcome.err, outcome.err


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("card * components.worth", "card * 9000", "state.pot[seat] += card", "does not fit"),
        ("= state.pot[seat]\n", "= state.pot[seat] * 10**9\n", "scores.points[seat, 0] =", "does not fit"),
        ("= state.pot[seat]\n", "= state.pot[seat] + 2 * 10**9\n", "def score", "limit of 1,000,000,000"),
        ("scores.points[seat, 0]", "scores.points[seat, 1]", "Game(", "undeclared source"),
        ("CARDS - at)", "CARDS - at - 1)", "kit.draw(", "nothing to draw"),
        ("kit.OVER, 1", "kit.OVER, 2", "Game(", "the ending 2"),
        ("state.hand[seat, move]", "state.hand[seat, move + 1]", "card = state.hand", "IndexError"),
        (
            "    if seat == 1 and",
            "    while card > 6:\n        card += 1\n    if seat == 1 and",
            "while card > 6",
            "still going",
        ),
    ],
)
def test_a_slip_stops_every_command_at_its_line(simlab, old, new, line, cause):
    lines = written({old: new})
    for command in (RUN, "check cards", *["check cards --debug"] * ("while" not in new)):
        outcome = simlab(command)
        assert outcome.code == 1 and cause in outcome.err and line in lines_named(outcome, lines), outcome.err
        assert "the strategy" not in outcome.err and ("check" in command or "simlab check" in outcome.err)


@pytest.mark.parametrize("rounds", ["state.round_number += 1", "pass"])
def test_a_game_with_no_end_is_called_that(simlab, rounds):
    lines = written(
        {"== 3:": "== 0:", "state.round_number += 1": rounds, "+= card * comp": "= comp", "N] += 1": "N] = 1"}
    )
    for command in ("run cards -n 4 -s random -j 1", "check cards"):
        outcome = simlab(command)
        assert outcome.code == 1 and "never ends" in outcome.err and lines_named(outcome, lines), outcome.err


def test_a_seat_that_is_not_at_the_table_cannot_move(simlab):
    written({"state.to_move = 1 - seat": "state.to_move = 2"})
    assert "no seat of this game" in simlab("run cards -n 4 -s random -j 1").err


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("!= state.barred[state.to_move]", "!= -1", "def legal_moves", "barred from 'card 0'"),
        (
            "!= state.barred[state.to_move]",
            "!= state.barred[state.to_move] or state.barred[state.to_move] > 4",
            "def legal_moves",
            "'card 5'",
        ),
        (  # the ban changes the games, but the seat takes the card the more
            "!= state.barred[state.to_move]",
            "== state.barred[state.to_move] or slot == 0",
            "def legal_moves",
            "barred from 'card 0'",
        ),
        ("state.granted[seat] + 1", "0", "def setup", "Granting 'card 0'"),
    ],
)
def test_rules_that_ignore_a_ban_or_a_grant_give_no_impact(simlab, old, new, line, cause):
    lines = written({old: new})
    for command in ("check cards", "impact cards -n 40 -s greedy -j 1"):
        outcome = simlab(command)
        assert outcome.code == 1 and cause in outcome.err and line in lines_named(outcome, lines), outcome.err
    assert simlab(RUN).code == 0


@pytest.mark.parametrize(
    ("edits", "fields"),
    [
        (NO_REDEAL, ["deck", "hand"]),
        ({"        state.hand[1 - seat, slot] = state.deck[HAND + slot]\n": ""}, ["hand"]),
        ({"state.hand[1 - seat, slot] = state.deck[HAND + slot]": SWAP}, ["hand"]),
        (NO_REDEAL | {"hand": "grip"} | declaring({"grip": "owner"}), ["grip"]),
    ],
)
def test_what_is_hidden_must_be_redealt(simlab, edits, fields):
    lines = written(edits)
    for command, code in (("check cards", 1), (RUN, 0)):
        outcome = simlab(command)
        assert outcome.code == code and "redeal" in outcome.err, outcome.err
        assert re.findall(r"(\w+)=kit", lines_named(outcome, lines)) == fields


def test_dealt_fields_of_any_name_are_asked_about(simlab):
    written(NO_REDEAL | {"hand": "grip", "deck=": "stock=", ".deck": ".stock"})
    (doubt,) = simlab("check cards --json").json["warnings"]
    assert "`grip`, `stock`" in doubt and "hidden=" in doubt


def test_hands_that_chance_does_not_deal_are_no_secret(simlab):
    played_openly = {"    state.to_move = 1 - seat": "    state.hand[seat, move] += 1\n    state.to_move = 1 - seat"}
    written(
        NO_REDEAL | played_openly | {"= state.deck[seat * HAND + slot]": "= slot", "deck=": "row=", ".deck": ".row"}
    )
    assert "`hand`" not in str(simlab("check cards --json").json["warnings"])


def test_hidden_names_real_fields(simlab):
    written(declaring({"hnad": "owner"}))
    outcome = simlab("check cards")
    assert outcome.code == 2 and "`hidden` as fields of the state" in outcome.err


STUCK = """
from simlab.engine.kernels import kernel
from simlab.engine.records import AnyBot, AnyComponents, AnyState, Moves

@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: AnyBot) -> int:
    while moves.count:
        bot.chance.draws += 1
    return 0
"""
IMPATIENT = """
from simlab.cli import interrupts, main
from simlab.report import progress
progress.STALL_SECONDS = interrupts.GRACE_SECONDS = 0.5
"""
ON_THE_MAIN_THREAD = """
import sys
from simlab.checks.conformance import table_for
from tests.support import setup_of

@main.app.command()
def stuck():
    table = table_for(setup_of("pig"), "stuck.py")
    table.advance(table.deal([]))
    batch = table.deal([0])
    print("No game has finished", file=sys.stderr, flush=True)
    table.advance(batch)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(("more", "line"), [("", "run pig -s stuck.py -j 1"), (ON_THE_MAIN_THREAD, "stuck")])
def test_a_strategy_that_never_answers_is_reported_and_yields_to_ctrl_c(simlab, more, line):
    Path("stuck.py").write_text(STUCK)
    command = [sys.executable, "-c", f"{IMPATIENT}{more}\nmain.main()", *line.split()]
    with subprocess.Popen(command, **in_a_process(), stderr=subprocess.PIPE) as process:
        try:
            assert any("No game has finished" in said for said in process.stderr)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
