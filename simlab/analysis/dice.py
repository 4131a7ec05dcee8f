"""Dice: the exact odds, beside what was rolled and what became of it."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from simlab.analysis.findings import Finding, described, exact, judged
from simlab.analysis.moments import moments, rows_of
from simlab.errors import plain
from simlab.runs.stored import StoredRun

FACE = ("die", "face")
Dice = Mapping[str, Any]
"""A game's `Dice`, as run.json stores it."""


def face_name(dice: Dice, die: str, face: str) -> str:
    return f"{die} {face}" if len(dice["dice"]) > 1 else face


def icon_odds(dice: Dice) -> Iterator[Finding]:
    """The chance that one die shows an icon, and how many it shows on average."""
    for die in dice["dice"]:
        for icon in _icons(dice):
            counts = [face["icons"].count(icon) for face in die["faces"]]
            if counts:
                yield exact("dice_icon", icon, _chance(die, [icon]), die=die["name"], mean=sum(counts) / len(counts))
    for title, cases in dice["odds"].items():
        for case, chance in cases.items():
            yield exact("dice_odds", case, chance, title=title)


def pool_odds(dice: Dice, players: int) -> Iterator[Finding]:
    """The chance that a whole roll offers no die with an icon, and how many such dice it offers on average."""
    pool = [die for die in dice["dice"] if die["in_pool"]]
    wants = {icon: [icon] for icon in _icons(dice)} | dict(dice["needs"])
    for name, icons in wants.items():
        none = math.prod((1 - _chance(die, icons)) ** die["in_pool"] for die in pool)
        mean = sum(_chance(die, icons) * die["in_pool"] for die in pool)
        yield exact("dice_pool", name, none, players=players, mean=mean)


def rolls(run: StoredRun, tolerance: float) -> Iterator[Finding]:
    """Each face's share of its die's rolls, against its exact odds."""
    if not (dice := run.facts["dice"]) or not run.has("dice"):
        return
    rolled = moments(run, "dice", rows_of("dice", "rolled", pl.col("rolled").sum().over("game_id", "die")), FACE)
    for die in dice["dice"]:
        for face in die["faces"]:
            if found := rolled.get(key := (die["name"], face["name"])):
                details = {"die": key[0], "face": key[1], "icons": face["icons"], "rolled": round(found.sums[0])}
                rate, odds = found.rate(len(rolled)), 1 / len(die["faces"])
                yield judged("dice", face_name(dice, *key), rate, odds, tolerance, **details)


def faces_played(run: StoredRun, tolerance: float) -> Iterator[Finding]:
    dice = run.facts["dice"]
    uses = {use: pl.col(f"for_{plain(use)}") for use in dice["uses"]}
    events = [("dice_fate", "fate", fate, rows_of("dice", plain(fate), pl.col("rolled"))) for fate in dice["fates"]]
    events += [
        ("dice_use", "use", use, rows_of("dice", y, pl.sum_horizontal(uses.values()))) for use, y in uses.items()
    ]
    found = [(topic, {field: name}, moments(run, "dice", rows, FACE)) for topic, field, name, rows in events]
    for face in rolls(run, tolerance):
        yield face
        details = {name: face[name] for name in (*FACE, "icons")}
        for topic, event, shares in found:
            if share := shares.get((face["die"], face["face"])):
                rate, times = share.rate(len(shares)), round(share.sums[0])
                yield described(topic, face.subject, rate, **details, **event, times=times)


def _icons(dice: Dice) -> list[str]:
    return list(dict.fromkeys(icon for die in dice["dice"] for face in die["faces"] for icon in face["icons"]))


def _chance(die: Mapping[str, Any], icons: list[str]) -> float:
    return sum(any(icon in face["icons"] for icon in icons) for face in die["faces"]) / len(die["faces"])
