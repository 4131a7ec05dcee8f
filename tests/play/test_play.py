"""A person at the table, by piped input and in a terminal."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from simlab.bots import store
from simlab.engine.records import OVER
from simlab.games import shipped_names
from simlab.play import saves
from simlab.play.sitting import Sitting, plan_for
from simlab.play.telling import Teller
from tests.own_games.test_slips import written
from tests.support import in_a_process, setup_of

PIG = "play pig --seed 3 -s greedy"
ROLL, HOLD, ALWAYS = "1\n", "2\n", "1\n" * 3000


@pytest.fixture
def play(simlab, monkeypatch):
    def typing(line, typed, *more):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return simlab(line, *more)

    return typing


def ending(outcome):
    assert outcome.code == 0, outcome.err
    return outcome.out[outcome.out.index("== The end") : outcome.out.index("By the judgement")]


def logged(path, delimiter=",", encoding="utf-8-sig"):
    with Path(path).open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def test_the_scores_are_what_the_moves_banked_and_the_log_has_them(play):
    outcome = play(f"{PIG} --log plays.csv --player Ann", (ROLL + HOLD) * 200)
    story = [line for line in outcome.out.splitlines() if line.startswith("  Seat")]
    banked = [sum(map(int, re.findall(rf"Seat {seat} holds and banks (\d+)", "\n".join(story)))) for seat in (1, 2)]
    assert max(banked) >= 100 and re.search(rf"Total +{banked[0]} +{banked[1]}", ending(outcome))
    (row,) = logged("plays.csv")
    assert [row[name] for name in ("player", "score", "bot_score", "assisted")] == ["Ann", *map(str, banked), ""]
    assert ("You win" in outcome.out) == (banked[0] > banked[1])


def test_bad_input_asks_again_and_changes_nothing(play):
    slips = "0\n99\n\nroll\n-1\n1.5\n²\n\x1b[2J\nundo\nshow nothing-like-it\n" + "9" * 5000 + "\n"
    outcome = play(PIG, slips + ALWAYS)
    assert outcome.out.count("That is no move") == 9 and "\x1b" not in outcome.out
    assert ending(outcome) == ending(play(PIG, ALWAYS))


def test_undo_and_hints_leave_the_luck_alone_and_are_logged(play):
    helped = play(f"{PIG} --log plays.csv", HOLD + "undo\nhint\n" + ALWAYS)
    assert ending(helped) == ending(play(PIG, ALWAYS)).rstrip("\n") + " Played with 1 hint, 1 undo.\n"
    assert logged("plays.csv")[0]["assisted"] == "1 hint, 1 undo"


def test_the_end_of_input_saves_and_the_game_goes_on_as_if_unbroken(play):
    moves = [ROLL, HOLD] * 200
    stopped = play(f"{PIG} --log plays.csv", "".join(moves[:3]))
    again = re.search(r"Go on with: simlab (.*)", stopped.out)[1]
    assert stopped.code == 0 and not Path("plays.csv").exists()
    assert ending(play(again, "".join(moves[3:]))) == ending(play(PIG, "".join(moves)))
    assert play(again, "").code == 0 and len(logged("plays.csv")) == 1


def test_a_save_overwrites_nothing_and_a_wrong_one_is_refused(play):
    Path("notes.txt").write_text("mine")
    assert "there already" in play(PIG, "save notes.txt\nsave game.json\n").out
    assert Path("notes.txt").read_text() == "mine"
    saved = json.loads(Path("game.json").read_text())
    Path("illegal.json").write_text(json.dumps(saved | {"moves": [77]}))
    for line, cause in {
        "pig --resume notes.txt": "not a saved game",
        "pig --resume illegal.json": "move 1 is not legal",
        "roma --resume game.json": "a game of pig",
        "pig --resume game.json --seed 0": "goes on as it began",
        "pig --seat 3": "from 1 to 2",
        "pig --log notes.txt": "not a log",
    }.items():
        outcome = play(f"play {line}", "")
        assert outcome.code == 2 and cause in outcome.err, line


@pytest.mark.parametrize("sample", ["format-1.json", "format-2.json"])
def test_a_save_of_each_format_goes_on(play, sample):
    """Never remake these files."""
    Path("old.json").write_bytes(Path(__file__).with_name(sample).read_bytes())
    assert "== The end (goal)" in ending(play("play pig --resume old.json", ALWAYS))


@pytest.mark.parametrize(
    ("game", "round_number", "next_move"),
    [
        ("rome-and-roll", 11, "claim Juno"),
        ("nova-roma", 5, "end the turn"),
        ("ave-roma", 5, "pay wheat for 1 green resource"),
        ("minerva", 6, "end the turn"),
        ("roma", 6, "pay for empty discs"),
    ],
)
def test_the_moves_of_format_3_keep_their_numbers(game, round_number, next_move):
    """Never remake these files. Rules that number their moves in another way need a new format."""
    sitting, _ = saves.resume(Path(__file__).with_name("format-3") / f"{game}.json")
    setup, state = sitting.plan.setup, sitting.state
    words = setup.game.rulebook.wording.move_words(setup, state, sitting.legal_moves[0])
    assert (state.round_number, words) == (round_number, next_move)


def test_the_costliest_moves_of_one_who_never_holds_are_rolls_with_much_at_stake(play):
    review = play("play pig --seed 3 -s greedy", ALWAYS).out.partition("cost most:")[2]
    costs = [float(cost) for cost in re.findall(r"rolls, which cost about ([\d.]+) points of win rate", review)]
    stakes = [int(stake) for stake in re.findall(r"Better: Seat 1 holds and banks (\d+)", review)]
    # A roll loses at most the whole game, once in six.
    assert len(costs) == 3 and costs == sorted(costs, reverse=True) and 0 < costs[-1] <= costs[0] < 100 / 6
    assert len(stakes) == 3 and min(stakes) > 25


def test_a_solo_log_keeps_its_own_form_and_is_read_as_playtests(play, simlab):
    Path("plays.csv").write_bytes("Player;Level;Score;Character;Seneca\r\nZoë;easy;50;Legatus;60".encode("cp1252"))
    outcome = play("play rome-and-roll -p 1 --difficulty easy --seed 1 --log plays.csv --player Zoë", "hint\n" + ALWAYS)
    old, new = logged("plays.csv", ";", "cp1252")
    assert (old["Score"], new["Player"], new["Level"], new["assisted"]) == ("50", "Zoë", "easy", "1 hint")
    assert f"The score to beat was {new['Seneca']}." in ending(outcome)
    placed = simlab("difficulty rome-and-roll --difficulty easy -s random -s greedy -n 24 -j 1 --no-report --json",
                    "--playtests", "plays.csv")  # fmt: skip
    assert placed.found("playtester")["Zoë"]["n"] == 2 and "1 of its games had hints" in placed.err


def test_a_designers_game_needs_no_more_code_and_keeps_its_secrets(play):
    written({})
    outcome = play("play cards -s greedy --seed 2 --seat 2", "hint\n" + ALWAYS)
    first = outcome.out.partition("Your move")[0]
    assert re.search(r"hand:\n  \? \? \?\n  \d \d \d\n", first) and "Hint: skilled would play" in outcome.out
    assert "?" not in ending(outcome)


@pytest.mark.parametrize(("template", "players"), [("kuhn-poker", 2), ("drafting", 3)])
def test_a_rivals_hidden_card_and_secret_pick_are_never_shown(simlab, template, players):
    simlab(f"new mine --from {template}")
    setup = setup_of(str(Path("mine").absolute()), players)
    cards, seat = [card.name for card in setup.config.tables["cards"]], 1
    sitting = Sitting(plan_for(setup, seat, ["random"], [], 4), seat)
    teller, open_zones = Teller(sitting.table, seat), ["stall"] * (template == "drafting")

    def seen(*states):
        zones = [state[name][seat] for state in states for name in ("hand", "picked") if name in state.dtype.names]
        zones += [zone for state in states for name in open_zones for zone in state[name]]
        return {card for zone in zones for card, copies in zip(cards, zone["copies"], strict=False) if copies}

    def named(lines):
        return {card for card in cards if re.search(rf"\b{card}\b", "\n".join(lines))}

    remembered = set()
    while not sitting.over and sitting.state.round_number == 1:
        sitting.play_on()
        for event in sitting.news:
            news, step = teller.news(event), event.step
            assert named(news) <= seen(step.before, step.after) and "..." not in news[0]
            if open_zones and step.before.to_move == 0:
                assert re.fullmatch(r"Seat 1 picks a card: hand (\d unseen|empty); picked 1 unseen", news[0])
        remembered |= seen(sitting.state)  # a hand that it has passed on
        assert set() < seen(sitting.state) <= named(teller.position(sitting.state)) <= remembered
        if not sitting.over:
            sitting.choose(sitting.legal_moves[0])


@pytest.mark.parametrize("game", shipped_names())
def test_what_a_seat_is_shown_does_not_depend_on_what_it_cannot_see(game):
    sitting = Sitting(plan_for(setup_of(game, 2), 1, ["random"], [], 5), 1)
    teller, turns = Teller(sitting.table, 1), 0
    sitting.play_on()
    while sitting.state.to_move != OVER and turns < 16:
        legal, turns = sitting.legal_moves, turns + 1
        assert all(line for event in sitting.news for line in teller.news(event))
        if turns % 4 == 1:
            seen = teller.position(sitting.state), teller.offers(sitting.state, legal)
            for guess in teller.sight.guesses(sitting.state, 2):
                assert (teller.position(guess), teller.offers(guess, legal)) == seen
        sitting.choose(legal[turns * 7 % len(legal)])
        sitting.play_on()
    assert turns > 3 and teller.position(sitting.state)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("key", [b"\x04", b"\x03"], ids=["Ctrl-D", "Ctrl-C"])
def test_in_a_terminal_a_key_that_stops_the_game_saves_it(tmp_path, key):
    ours, theirs = os.openpty()
    take_it = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); from simlab.cli.main import main; main()"
    command = [sys.executable, "-c", take_it, *PIG.split(), "--save", "game.json"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, **in_a_process(), **streams, cwd=tmp_path, start_new_session=True) as process:
        os.close(theirs)
        shown = b""
        for prompts, typed in enumerate([b"nonsense\n", b"2\n", key], 1):
            while shown.count(b"Your move (") < prompts:
                shown += os.read(ours, 4096)
            os.write(ours, typed)
        assert process.wait(60) == (130 if key == b"\x03" else 0)
    os.close(ours)
    assert shown.count(b"nonsense") == 1 and b"Seat 1 holds and banks" in shown.partition(b"That is no move")[2]
    assert json.loads((tmp_path / "game.json").read_text())["moves"]


def test_each_move_is_saved_at_once_and_the_save_goes_when_the_game_is_over(play, simlab, monkeypatch):
    class Typing(io.StringIO):
        def readline(self):
            seen.append(next(Path("reports").iterdir()).read_bytes())
            return super().readline()

    seen, moves = [], [ROLL, HOLD] * 200
    monkeypatch.setattr(sys, "stdin", Typing("save ~nobody-here/x.json\n" + "".join(moves)))
    whole = simlab(PIG)
    assert "home folder" in whole.out and not list(Path("reports").iterdir())
    Path("crashed.json").write_bytes(seen[4])
    assert ending(play("play pig --resume crashed.json", "".join(moves[3:]))) == ending(whole)


def test_a_save_brings_its_networks_back(play, monkeypatch, tmp_path):
    monkeypatch.setattr(saves, "networks_of", lambda _: {"some.npz": b"networks"})
    play(f"{PIG} --save game.json", "")
    monkeypatch.setattr(store, "folder", lambda: tmp_path / "emptied")
    assert play("play pig --resume game.json", "").code == 0
    assert store.fetch(store.digest_of(b"networks")) == b"networks"


def test_a_log_keeps_its_permissions_and_its_notes_without_a_heading(play):
    (log := Path("plays.csv")).write_text('player,score\nAnn,50,"rained,\nall day",tired\n')
    log.chmod(0o600)
    play(f"{PIG} --log plays.csv", ALWAYS)
    heading, old, new = csv.reader(io.StringIO(log.read_text()))
    assert heading[:4] == ["player", "score", "", ""] and old[2:] == ["rained,\nall day", "tired"]
    assert new[2:4] == ["", ""] and new[heading.index("rivals")] == "greedy" and log.stat().st_mode & 0o777 == 0o600
