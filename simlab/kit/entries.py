"""What the engine and the bots call: setting up, listing and making moves, scoring, guessing, and noting inputs.

These run as they are in plain play, and are lowered with the rules.
"""

from collections.abc import Iterator
from typing import Any

from simlab.engine.records import CHANCE, FIELD, MAX_MOVES, MAX_STEPS, OFFERED, OVER, TAKEN
from simlab.kit import sealing
from simlab.kit.declarations import Piece
from simlab.kit.kinds import CONFIG, STATE
from simlab.kit.memory import List
from simlab.kit.offers import first_of, kind_among
from simlab.kit.pieces.boards import Grid
from simlab.kit.primitives import (
    NONE,
    as_seat,
    copy_bytes,
    inlined,
    list_waiting,
    note,
    outcome,
    resume,
    until_it_waits,
)
from simlab.kit.rulebook import ROUND_BEGINS, Rulebook

CHANCE_WORDS = CHANCE.itemsize // 8
MOST_GUESSES = 30
"""Tries at a guess that fits all that has been told. After so many, the last one stands."""


class Moves(Piece):
    count: int
    move: Any

    def add(self, move: int, name: str) -> None:
        if self.count == MAX_MOVES:
            raise ValueError(f"with `{name}` a seat has over 4,096 legal moves. Split it in two with `self.choose`")
        self.move.set_at(self.count, move)
        self.count += 1

    def lacks(self, first: int, argument: Any, code: int) -> bool:
        """Whether no move from the `first` on has this value of an argument."""
        return all(self.move.at(place) & argument.mask << argument.shift != code for place in range(first, self.count))

    def drop_barred(self, may_be_empty: bool) -> None:
        kept = 0
        for place in range(self.count):
            if not _is_barred(self._game, self.move.at(place)):
                self.move.set_at(kept, self.move.at(place))
                kept += 1
        if kept or may_be_empty:
            self.count = kept


class Notes(Piece):
    count: int
    aspect: Any
    row: Any

    def add(self, aspect: int, level: int, way: int) -> None:
        rows = self.aspect.at(aspect)
        self.row[self.count] = rows.row + way * rows.values + min(level, rows.values - 1)
        self.count += 1


def pieces_at(value: Any, path: Any, seat: int | None = None) -> Iterator[Any]:
    """Each of a field's pieces, through any lists and records on the way. With `seat`, none of another seat's."""
    if isinstance(value, List) and value.layout.is_by_seat and seat is not None:
        yield from pieces_at(value[seat], path)
    elif isinstance(value, List):
        for place in range(value.layout.length if value.layout.spare else len(value)):
            yield from pieces_at(value.at(place), path, seat)
    elif path is None:
        yield value
    else:
        yield from pieces_at(getattr(value, path.name), path.rest, seat)


def _is_barred(game: Any, move: int) -> bool:
    for kind in kind_among(game._outline.taking, move):
        for argument in kind.takes:
            card = argument.decoded(game, move)
            if card != NONE and game._card_number(card) == game.barred[game.to_move]:
                return True
    return False


def setup(game: Any) -> None:
    outline = game._outline
    copy_bytes(game, (STATE, outline.own_at), (CONFIG, outline.start_at + outline.own_at), outline.own_bytes)
    game.log.kept = True
    for path in outline.granted:
        for zone in pieces_at(game, path):
            if card := game._card_of(zone.of, game.granted[zone._owner]):
                zone.add(card)
    until_it_waits(game, _begin)
    settle(game, NONE)


def _begin(game: Any) -> None:
    outline = game._outline
    if outline.has_setup:
        game.setup()
    game.log.begun, game._round_ended = True, False
    if not outline.names_the_start_player:
        game._starter = game.turn
    elif game.turn == 0:
        game.turn = game._starter
    if outline.each_round is not None:
        game.to_move = game.turn
        while not game._over:
            getattr(game, outline.each_round)()
            game._round_ended = False
            game._count_round()
            Rulebook.say(game, ROUND_BEGINS)


def legal_moves(game: Any) -> None:
    outline = game._outline
    if game.to_move == OVER:
        return
    if outline.waits and game._top:
        list_waiting(game)
    elif outline.asks and game._waiting:
        for kind in kind_among(outline.asked, game._asked[0].kind):
            kind.offer(game)
        game._close_listing(game._asked[0].optional)
    elif outline.each_round is None:
        for kind in outline.moves:
            kind.offer(game)
        game._close_listing(False)


def apply(game: Any, move: int) -> None:
    outline, mover = game._outline, game.to_move
    if not outline.by_hand and game.log.kept:
        _log(game, move)
    if outline.at_once:
        sealing.note_answer(game, move)
    game._round_ended = False
    if outline.waits and game._top:
        resume(game, move)
    elif outline.each_round is None:
        until_it_waits(game, _make, move)
    settle(game, mover)


def _make(game: Any, move: int) -> None:
    outline = game._outline
    passes = outline.passing.is_of(move)
    if outline.asks and game._waiting:
        _answer(game, passes)
    elif passes:
        Rulebook.end_turn(game)
    for kind in kind_among(outline.moves_and_asked, move):
        kind.make(game, move)
        if kind is outline.automa:
            game._hand_on_turn()


def _answer(game: Any, passes: bool) -> None:
    game._asked[0].times -= 1
    if passes or game._asked[0].times == 0:
        game._waiting -= 1
        for place in range(game._waiting):
            game._asked[place].become(game._asked[place + 1])
        game._asked[game._waiting].reset()


def _log(game: Any, move: int) -> None:
    """Only a real game keeps a log, and not one that a bot imagines."""
    outline, moves = game._outline, game._moves
    game.log.counters[game.to_move][outline.first_move_counter + (move & FIELD)] += 1
    for kind in kind_among(outline.taking, move):
        for argument in kind.takes:
            for event in argument.events:
                if card := argument.decoded(game, move):
                    game.log.cards[game._card_number(card)][game.to_move][event] += 1
    if outline.takes_cards:
        barred, game.barred[game.to_move], moves.count = game.barred[game.to_move], NONE, 0
        legal_moves(game)
        game.barred[game.to_move] = barred
        for place in range(moves.count):
            _log_offer(game, moves.move.at(place), place)


@inlined
def _log_offer(game: Any, move: int, place: int) -> None:
    for kind in kind_among(game._outline.taking, move):
        for argument in kind.takes:
            if TAKEN in argument.events and (card := argument.decoded(game, move)):
                same = FIELD | argument.mask << argument.shift
                if len(kind.arguments) == 1 or all((game._moves.move.at(at) ^ move) & same for at in range(place)):
                    game.log.cards[game._card_number(card)][game.to_move][OFFERED] += 1


def settle(game: Any, mover: int) -> None:
    """Find who is to move next. A rule that waits has said so itself."""
    outline = game._outline
    if outline.waits:
        game.unused_bytes = outline.stack - game._top
        if game._top:
            game.to_move = OVER if game._over else game.to_move
            return
        game._asking = 0
    if game._restarts and not outline.names_the_start_player:
        game._starter = game.turn
    game.to_move, game._restarts = OVER if game._over else game.turn, False
    if outline.asks:
        asker, game._fresh, game._about = mover if game._fresh else NONE, 0, game._asked[0].about
        game.to_move = game._asked[0].seat if game._waiting and not game._over else game.to_move
        if outline.at_once:
            sealing.seal(game, asker)


def play_out(game: Any) -> None:
    """The engine's loop for random play, with the rules compiled in. In a small game, calls cost more than they."""
    progress, moves = game._progress, game._moves
    while game.to_move != OVER and progress.steps < MAX_STEPS - 1:
        moves.count = place = 0
        legal_moves(game)
        if moves.count > 1:
            place = outcome(game, (1 + game.to_move) * CHANCE_WORDS, moves.count)
            progress.decisions += 1
        apply(game, moves.move.at(place))
        progress.steps += 1


def score(game: Any) -> None:
    outline, scores = game._outline, game._scores
    for seat in range(game.players):
        for source in outline.points:
            scores.points.at(seat)[source.number] = getattr(game, source.name)(as_seat(seat))
        if outline.has_tiebreak:
            scores.tiebreak[seat] = game.tiebreak(seat)
    scores.winners = game._winners
    if game.players == 1 or outline.teams == 1:
        total = 0
        for source in outline.automa_points:
            scores.bot_points[source.number] = getattr(game, source.name)()
            total += scores.bot_points[source.number]
        scores.bot = game.to_beat() if outline.has_to_beat else total


def guess(game: Any, seer: int) -> None:
    """All the unseen cards are gathered before any is dealt back, so that a guess keeps no trace of the truth."""
    outline = game._outline
    for _ in range(MOST_GUESSES if outline.is_told else 1):
        fits = True
        for path in outline.hidden:
            for piece in pieces_at(game, path):
                piece._gather(seer, piece._sibling(path.deck))
        for told in (True, False) if outline.is_told else (False,):
            for path in outline.hidden:
                for piece in pieces_at(game, path):
                    fits &= piece._guess(seer, piece._sibling(path.deck), told)
        if fits:
            break
    for secret in outline.secrets:
        if secret.owned:
            for seat in range(game.players):
                if seat != seer:
                    getattr(game, secret.name)[seat] = secret.among[game._drawn_below(len(secret.among), 0)]
        else:
            setattr(game, secret.name, secret.among[game._drawn_below(len(secret.among), 0)])


def redeal(game: Any, seer: int) -> None:
    if not game._outline.at_once or not sealing.answer_again(game, seer, guess, legal_moves, apply):
        guess(game, seer)


def note_position(game: Any, seat: int) -> None:
    for path in game._outline.noticed:
        for piece in pieces_at(game, path):
            piece._notice(seat)
    for hint in game._outline.position_hints:
        if hint.only == "" or game._notes.judging == (hint.only == "value"):
            _note_hint(game, hint, (seat,))


def note_move(game: Any, move: int) -> None:
    for kind in kind_among(game._outline.noticed_kinds(), move):
        for argument in kind.arguments:
            value = argument.decoded(game, move)
            for path in argument.lies_in:
                for piece in pieces_at(game, path, None if argument.is_row else game.to_move):
                    if isinstance(piece, Grid) and value != NONE:
                        piece._notice_argument(piece.covered(value) if argument.is_site else piece.of.none | value)
                    elif not isinstance(piece, Grid) and (argument.is_handful or value != NONE):
                        piece._notice_argument(value)
        for hint in kind.hints:
            _note_hint(game, hint, first_of(kind.values(game, move), hint.count))


def _note_hint(game: Any, hint: Any, arguments: tuple[Any, ...]) -> None:
    """A hint gives a number or a thing, or yields several. Any may come as a pair, with the way in which it counts."""
    found = getattr(game, hint.name)(*arguments)
    for each in found if hint.yields else (found,):
        if isinstance(each, tuple):
            note(game, hint.name, each[0], each[1])
        else:
            note(game, hint.name, each)
