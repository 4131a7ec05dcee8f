"""A declared game's config as numbers, and as the cards and dice that reports know."""

from typing import Any

from simlab.config.config import Config
from simlab.config.schema import Model
from simlab.engine.game import Card, Dice, Die, Face
from simlab.engine.records import I16, I32, blanks
from simlab.errors import BadInput, plain, suggest
from simlab.kit.declared.meanings import Word, of_hint
from simlab.kit.declared.outline import CARDS, FACES, LEVELS, MOST_ITEMS, Outline, as_number, columns_of
from simlab.kit.declared.rulebook import Pool


def build(outline: Outline, config: Config, players: int, level: Any) -> Any:
    stored = blanks(outline.components, 1)

    def fill(stored: Any, at: Any, values: Model, key: str) -> None:
        for name, hint in columns_of(type(values)).items():
            value, field, here = getattr(values, name), stored[f"{name}_"], f"{key}.{name}".lstrip(".")
            if value is None and not isinstance(of_hint(hint, outline), Word):
                continue  # An empty cell is 0, false or an empty list. Only a word is NONE, as 0 is another word.
            if isinstance(value, Model):
                fill(field, at, value, here)
                continue
            numbers = [as_number(each, outline.words) for each in (value if isinstance(value, list) else [value])]
            largest = 2 ** (8 * (I16 if isinstance(value, list) else I32).itemsize - 1) - 1
            if len(numbers) > MOST_ITEMS or any(abs(number) > largest for number in numbers):
                raise config.problem(here, f"The rules can read numbers up to {largest:,}, and {MOST_ITEMS} in a list.")
            if isinstance(value, list):
                field["items"][at][: len(numbers)], field["total"][at] = numbers, len(numbers)
            else:
                field[at] = numbers[0]

    components = stored[0]
    fill(stored["settings"], 0, config.settings, "")
    if level:
        fill(stored["level"], 0, level, config.key(LEVELS, level))
    for table in outline.tables:
        components[f"{table}_count"] = len(config.tables[table])
        for number, row in enumerate(config.tables[table]):
            fill(stored[f"{table}_rows"], (0, number), row, config.key(table, row))
    names = [row.name for row in config.tables.get(CARDS, [])]
    for place, (name, where) in enumerate(outline.named.items()):
        if plain(name) not in map(plain, names):
            known = suggest(name, [*names, *outline.words])
            raise BadInput(f"{where}: {name!r} is no card's name, and no word that a column allows. {known}")
        components.named[place] = config.row_number(CARDS, name, CARDS)
    return components


def cards(grantable: bool, passive: bool, config: Config) -> list[Card]:
    """Reports compare a card with those of its `kind`, if the table has that column."""
    return [
        Card(number, row.name, str(getattr(row, "kind", "card")), grantable, bool(getattr(row, "passive", passive)))
        for number, row in enumerate(config.tables[CARDS])
    ]


def dice(name: str, pool: Pool, drafted: bool, config: Config, players: int) -> Dice:
    faces = tuple(Face(number, row.name, (row.name,)) for number, row in enumerate(config.tables[FACES]))
    return Dice((Die(name, pool.dice + pool.per_player * players, faces),), ("taken", "left") if drafted else ())
