"""Checks that a config's values fit each other."""

from collections import Counter

from simlab import kit
from simlab.games.ave_roma.schema import MAX_REPEATS, MAX_SET
from simlab.games.ave_roma.words import END_BONUS

SMALLEST_DECK = 6


def check_limits(config: kit.Config, players: int) -> None:
    settings = config.settings
    for name, limit in (("resources", "resource_limit"), ("surplus", "surplus_limit")):
        if getattr(settings.start, name) > getattr(settings.limits, limit):
            raise config.problem(f"start.{name}", f"A board cannot store that many. Lower it, or raise limits.{limit}.")
    if len(settings.training.reach) != len(settings.training.price):
        raise config.problem("training.price", "Give one price for each slot in training.reach.")
    if 0 < settings.decks.most < SMALLEST_DECK:
        raise config.problem("decks.most", f"A deck needs {SMALLEST_DECK} cards or more. Write 0 to cut none.")
    for table in ("buildings", "wars", "patrons", "areas"):
        if sum(settings.decks.all_cards or row.players <= players for row in config.tables[table]) < SMALLEST_DECK:
            raise config.problem(table, f"{players} players need {SMALLEST_DECK} cards here. Add some for that count.")
    for table, most in (("buildings", 2), ("wars", MAX_SET)):
        sizes = Counter(kit.plain(row.set) for row in config.tables[table])
        for row in (each for each in config.tables[table] if each.set and sizes[kit.plain(each.set)] > most):
            key = config.key(table, row, "set")
            raise config.problem(key, f"A set may have {most} cards at most. Give some of them another set.")
    repeats = 0
    for row in config.tables["patrons"]:
        repeats += sum(each["amount"] for each in END_BONUS.parse(row.end_bonus) if each["reward"] == "repeat")
        if repeats > MAX_REPEATS:
            key = config.key("patrons", row, "end_bonus")
            raise config.problem(key, f"The patrons may have {MAX_REPEATS} repeats in all. Remove some.")
