"""What a face is worth, and when it is drafted."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simlab.analysis.dice import Dice, face_name
from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.moments import moments_of, student_quantile

MOST_PLACES = 16
"""Later picks of one pool count as the last of these."""
NEAR_DEAD = 1 / 3
"""A face is near dead if it is chosen less than this share as often as a blind pick would take it."""
FEWEST_DEALS = 30
"""A face that came into fewer deals has no worth that could be told."""
LEFT_OVER = "left over"


class Watched(NamedTuple):
    """Arrays by game, with the faces in the order of the game's `Dice`."""

    deals: Any
    sitters: Any
    """By seat: the numbers of the seat, its character and its strategy."""
    leads: Any
    wins: Any
    rolled: Any
    places: Any
    """By face and place in the draft: how many were taken."""
    chosen: Any
    blind: Any
    """By face: how many were taken by choice, and how many those picks would have taken if made blind."""
    doses: Any
    """By seat and face: how many it rolled; or, in a draft, how many its blind picks took beyond their odds."""


def _faces(dice: Dice) -> list[tuple[str, dict[str, Any]]]:
    return [
        (face_name(dice, die["name"], face["name"]), {"die": die["name"], "face": face["name"], "icons": face["icons"]})
        for die in dice["dice"]
        for face in die["faces"]
    ]


def drafts(dice: Dice, seen: Watched) -> Iterator[Finding]:
    """The share of a face's rolls that went at each pick, and how readily it was chosen."""
    faces, places = _faces(dice), 1 + max(np.flatnonzero(seen.places.any(axis=(0, 1))), default=-1)
    for at, (name, details) in enumerate(faces):
        taken, rolled = seen.places[:, at, :places], seen.rolled[:, at]
        if not (places and rolled.any()):
            continue
        fates = {place + 1: taken[:, place] for place in range(places)} | {LEFT_OVER: rolled - taken.sum(axis=1)}
        for pick, dice_gone in fates.items():
            share = moments_of(seen.deals, dice_gone.clip(0, rolled), rolled).rate(len(faces) * len(fates))
            yield described("face_pick", name, share, **details, pick=pick)
        if seen.blind[:, at].any():
            value, low, high, _ = moments_of(seen.deals, seen.chosen[:, at], seen.blind[:, at]).average(len(faces))
            appeal, dead = Estimate(value, max(low, 0.0), high, int(rolled.sum())), high < NEAR_DEAD
            yield described("face_appeal", name, appeal, **details, dead=dead, alive=low >= NEAR_DEAD)


def worths(dice: Dice, seen: Watched) -> Iterator[Finding]:
    """What one more of a face does to a seat's final lead, and to its win rate, in place of an average face.

    Chance alone decides each dose, whatever went before, so the slope of the outcome on the doses is causal.
    """
    faces, doses = _faces(dice), seen.doses
    if not dice["fates"]:
        dies = np.array([details["die"] for _, details in faces])
        same_die = dies[:, None] == dies
        doses = doses - doses @ (same_die / same_die.sum(axis=0))
    met = [len(np.unique(seen.deals[abs(doses[..., at]).max(axis=1) > 1e-9])) for at in range(len(faces))]
    told = [at for at, deals in enumerate(met) if deals >= FEWEST_DEALS]
    # An icon is worth the mean of the faces that show it.
    subjects = [("face", name, details, [at]) for at, (name, details) in enumerate(faces) if at in told]
    for icon in dict.fromkeys(icon for _, details in faces for icon in details["icons"]):
        showing = [at for at, (_, details) in enumerate(faces) if icon in details["icons"]]
        if len(showing) < len(faces) and set(showing) <= set(told):
            subjects.append(("icon", icon, {"faces": len(showing)}, showing))
    subjects = subjects if any(len(each) > 1 for *_, each in subjects) else subjects[: len(told)]
    mixes = np.array([np.isin(range(len(faces)), each) / len(each) for *_, each in subjects]).T
    for measure, outcomes in (("worth", seen.leads), ("wins", seen.wins)) if told else ():
        slopes, errors = _slopes(doses, _unusual(outcomes, seen.sitters), seen.deals, mixes)
        for (kind, name, details, own), value, error in zip(subjects, slopes.tolist(), errors.tolist(), strict=True):
            deals, how = min(met[at] for at in own), "taken" if dice["fates"] else "rolled"
            half = error * student_quantile(sum(each[0] == kind for each in subjects), deals)
            worth = Estimate(value, value - half, value + half, deals)
            yield described(f"{kind}_{measure}", name, worth, **details, how=how, evidence="causal")


def _unusual(outcomes: Any, sitters: Any) -> Any:
    """Less what that character and strategy usually get in that seat, which is only noise here."""
    who = np.unique(sitters.reshape(outcomes.size, -1), axis=0, return_inverse=True)[1].ravel()
    return outcomes - (np.bincount(who, outcomes.ravel()) / np.bincount(who))[who].reshape(outcomes.shape)


def _slopes(doses: Any, outcomes: Any, deals: Any, mixes: Any) -> tuple[Any, Any]:
    """Least squares for each mix of faces, with errors from each deal's own sums. The faces' slopes add up to 0."""
    rows = doses.reshape(outcomes.size, -1)
    inverse = np.linalg.pinv(rows.T @ rows, 1e-9, hermitian=True)
    slopes = inverse @ rows.T @ outcomes.ravel()
    by_game = np.einsum("gsf,gs->gf", doses, outcomes - doses @ slopes) @ inverse
    by_deal = np.add.reduceat(by_game, np.unique(deals, return_index=True)[1])
    # Residuals are smaller than the noise by what the fit took from them.
    fitted = len(by_deal) / max(len(by_deal) - rows.shape[1], 1)
    return slopes @ mixes, np.sqrt(((by_deal @ mixes) ** 2).sum(axis=0) * fitted)
