"""Games that a network plays against itself, kept as positions with what each should have been worth."""

from typing import Annotated, Any

from simlab.bots.inputs import INPUT, LEAD, MAX_INPUTS
from simlab.bots.lines import Lines, result
from simlab.bots.network import foresee
from simlab.bots.planner import Planner
from simlab.compiler.kernel import kernel
from simlab.engine import rules as game
from simlab.engine.chance import TABLE
from simlab.engine.loop import Loop, Match, Matches, RoundScores, play_one, state_of
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F32,
    F64,
    FLAG,
    I8,
    I32,
    I64,
    NONE,
    OVER,
    AnyComponents,
    AnyState,
    array,
    record,
    spaced_record,
)
from simlab.engine.views import components_at

MAX_EXAMPLES, MAX_NOTED = 1 << 17, 1 << 24
"""Positions past either limit go unnoted. Memory is taken only as it is filled."""
INPUT_BYTES = INPUT.itemsize

EXAMPLE = record(inputs=I64, count=I32, players=I8, seat=I8, astray=FLAG, lead=F32, win=F32, gain=F32)
"""The address of a position's inputs, its chance to win and the lead still to gain: as foreseen, then as learnt."""
NOTES = spaced_record(
    lookahead=F64,  # the lambda of TD(lambda)
    input_address=I64,
    examples=I64,
    inputs=I64,
    before=ANY_STATE,
    guess=CHANCE,
    example=array(EXAMPLE, MAX_EXAMPLES),
    input=array(INPUT, MAX_NOTED),
)
Notes = Annotated[Any, NOTES]


@kernel
def _note(notes: Notes, lines: Lines, state: AnyState, components: AnyComponents, seat: int) -> None:
    value, seen = lines.value, lines.line
    if notes.examples == MAX_EXAMPLES or notes.inputs + MAX_INPUTS > MAX_NOTED:
        return
    game.copy_state(lines.rules, seen, state)
    if not lines.guided:  # so the network learns to ignore what its seat could not know
        game.redeal(lines.rules, seen, components, seat, notes.guess)
    value.side[seat].purpose = NONE
    win, lead = foresee(value, lines.rules, seen, components, seat)
    example, listed = notes.example[notes.examples], value.reader.inputs
    example.inputs, example.count = notes.input_address + notes.inputs * INPUT_BYTES, listed.count
    example.players, example.seat, example.astray = state.players, seat, False
    example.lead = value.reader.measure[LEAD] / value.spread[state.players - 1]
    example.win, example.gain = win, lead - example.lead
    for index in range(listed.count):
        noted = notes.input[notes.inputs + index]
        noted.row, noted.amount = listed.input[index].row, listed.input[index].amount
    notes.examples += 1
    notes.inputs += listed.count


@kernel
def _stray(notes: Notes, first: int, seat: int) -> None:
    """What follows an exploring move says nothing of the seat's position before it."""
    for index in range(notes.examples - 1, first - 1, -1):
        if notes.example[index].seat == seat:
            notes.example[index].astray = True
            return


@kernel
def _look_back(notes: Notes, lines: Lines, state: AnyState, components: AnyComponents, first: int) -> None:
    """TD(lambda): each position's target is a blend of the next one's value and that one's target."""
    for seat in range(state.players):
        win, lead = result(lines, state, components, seat)
        for index in range(notes.examples - 1, first - 1, -1):
            example = notes.example[index]
            if example.seat == seat:
                foreseen_win, foreseen_lead = example.win, example.lead + example.gain
                if example.astray:
                    win, lead = foreseen_win, foreseen_lead
                example.win, example.gain = win, lead - example.lead
                win += (1.0 - notes.lookahead) * (foreseen_win - win)
                lead += (1.0 - notes.lookahead) * (foreseen_lead - lead)


@kernel
def _play_game(loop: Loop, index: int, match: Match, rounds: RoundScores, planner: Planner, notes: Notes) -> None:
    """Note each position at which the planner would stop a line."""
    lines, state, components = planner.lines, state_of(loop, index), components_at(loop.components)
    first, noted = notes.examples, False
    while state.to_move != OVER and not game.stopped(loop.rules):
        seat, round_number = state.to_move, state.round_number
        draws, decisions, planner.explored = match.chance[TABLE].draws, match.decisions, False
        if not lines.whole_turns:
            game.copy_state(loop.rules, notes.before, state)
        play_one(loop, index, match, rounds, 1)
        if planner.explored:
            _stray(notes, first, seat)
        drew, chose = match.chance[TABLE].draws != draws and not lines.whole_turns, match.decisions != decisions
        if drew and not chose and not noted:
            _note(notes, lines, notes.before, components, seat)
        noted = state.to_move != seat or state.round_number != round_number or (drew and chose) or not lines.guided
        if noted and state.to_move != OVER:
            _note(notes, lines, state, components, seat)
        noted = noted and state.to_move == seat
    _look_back(notes, lines, state, components, first)


@kernel
def play_and_note(loop: Loop, matches: Matches, rounds: RoundScores, planner: Planner, notes: Notes) -> None:
    for index in range(len(matches)):
        loop.current = index
        _play_game(loop, index, matches[index], rounds, planner, notes)
