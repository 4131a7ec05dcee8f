"""Final scoring."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.measures import city_points
from simlab.games.rome_and_roll.solo import seneca
from simlab.games.rome_and_roll.state import Components, Sheet, State
from simlab.kit import Scores, kernel


@kernel
def track_points(components: Components, sheet: Sheet, track: int) -> int:
    """Soldiers and Senators, spent or not, score half, rounded up."""
    if track < n.SCORING_TRACKS:
        return components.box_points[track, sheet.track[track]]
    return (sheet.track[track] + 1) >> 1


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(state.players):
        sheet, character = state.sheet[seat], components.character[state.character[seat]]
        for track in range(len(sheet.track)):
            scores.points[seat, track] = track_points(components, sheet, track)
        for number in range(character.advisors):
            if sheet.loyalty[number] == components.full:
                scores.points[seat, n.FROM_ADVISORS] += character.advisor[number].points
        scores.points[seat, n.FROM_CITY] = city_points(state, components, seat)
        scores.points[seat, n.FROM_NERO] = sheet.nero_points
        # Seneca must be beaten outright.
        scores.tiebreak[seat] = sheet.track[n.SOLDIERS] if state.players > 1 else 0
    if state.players == 1:
        scores.bot = seneca.points(state, components)
