"""Random configs that validate. They come from each game's schema and words alone, and lean toward the limits."""

from typing import Annotated, Literal, get_args, get_origin

from pydantic import ValidationError

from simlab.config.layering import layers
from simlab.config.schema import section_of
from simlab.engine.setup import set_up
from simlab.errors import BadInput

SHAPES = ["#", "##", "#########", "###/###/###", "###/#.#/###", "#..../#..../#####", "##./.##", ".#./###/.#."]


def some_count(dice, least, most):
    return dice.choice([least, least, most, most, min(least + 1, most), dice.randint(least, most)])


def some_effect(dice, vocabulary):
    def clause():
        text = f"{dice.choice([0, 1, 1, 2, 3, 7, 20, 99])} {dice.choice(list(vocabulary.rewards) or ['none'])}"
        if vocabulary.measures and dice.random() < 0.4:
            text += (
                f" {dice.choice(['per', 'if'])} {dice.choice([1, 1, 2, 99])} {dice.choice(list(vocabulary.measures))}"
            )
        if vocabulary.triggers:
            text = f"on {' or '.join(dice.choices(list(vocabulary.triggers), k=dice.choice([1, 1, 3])))}: {text}"
        return text + dice.choice(["", "", "", "", " max 0", " max 2"])

    return ", ".join([clause()] * 4 if dice.random() < 0.2 else [clause() for _ in range(dice.choice([1, 1, 2, 4]))])


def some_text(dice, game, known):
    """`known` are the column's shipped values, whose pieces bring in what a game adds to the grammar."""
    if known and dice.random() < 0.3:
        words = dice.choice(known).split(" ")
        return " ".join(str(dice.choice([1, 2, 9, 99])) if word.isdigit() else word for word in words)
    if not game.vocabularies or dice.random() < 0.1:
        return dice.choice(["", "unmodelled", *SHAPES, *known])
    one, other = (some_effect(dice, dice.choice(list(game.vocabularies.values()))) for _ in range(2))
    return dice.choice([one, one, one, f"{one} / {other}", f"{one} -> {other}"])


def some_value(dice, game, annotation, rules, known):
    rules = [rule for each in rules for rule in getattr(each, "metadata", [each])]
    names = ("ge", "le", "min_length", "max_length")
    limits = {name: getattr(rule, name) for rule in rules for name in names if hasattr(rule, name)}
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return dice.choice(arguments)
    if origin is list:
        count = some_count(dice, limits.get("min_length", 0), limits.get("max_length", 99))
        items = [item for each in known for item in each]
        return [some_value(dice, game, arguments[0], [], items) for _ in range(count)]
    if arguments:
        return some_value(dice, game, arguments[0], [*rules, *arguments[1:]] if origin is Annotated else rules, known)
    if annotation is bool:
        return dice.random() < 0.5
    if annotation is str:
        return some_text(dice, game, [each for each in known if each])
    return some_count(dice, limits["ge"], limits["le"])


def fitting(dice, game, model, values, column, known):
    """A value that the model takes for `column`, beside its other `values`."""
    field = model.model_fields[column]
    for _ in range(60):
        value = some_value(dice, game, field.annotation, field.metadata, known)
        try:
            model.model_validate(values | {column: value})
            return value
        except ValidationError:
            continue
    return values[column]


def change_setting(dice, game, stored):
    model, values = game.schema.settings, stored["settings"]
    while section := section_of(model, name := dice.choice(list(model.model_fields))):
        model, values = section, values[name]
    values[name] = fitting(dice, game, model, values, name, [values[name]])


def change_column(dice, game, stored):
    table, spec = dice.choice(list(game.schema.tables.items()))
    rows, column = (
        stored["tables"][table],
        dice.choice([name for name in spec.row.model_fields if name not in spec.key]),
    )
    known = [row[column] or (row["name"] if column == spec.own_name else row[column]) for row in rows]
    chosen, alike = dice.sample(rows, some_count(dice, min(len(rows), 1), len(rows))), dice.random() < 0.5
    for row in chosen:
        first = row is chosen[0] or not alike
        row[column] = fitting(dice, game, spec.row, row, column, known) if first else chosen[0][column]


def copy_of_row(spec, row, rows):
    """The row again, under a name or number that is free."""
    new, column = dict(row), spec.key[-1]
    if spec.own_name:
        new[spec.own_name] = row[spec.own_name] or row["name"]
    if isinstance(row[column], int):
        fellows = [other for other in rows if all(other[each] == row[each] for each in spec.key[:-1])]
        return new | {column: max(other[column] for other in fellows) + 1}
    return new | {column: f"{row[column][:40]} copy {len(rows)}"}


def resize_table(dice, game, stored):
    table, spec = dice.choice(list(game.schema.tables.items()))
    rows = stored["tables"][table]
    count = dice.choice([spec.least, spec.most, dice.randint(spec.least, spec.most), max(len(rows) // 2, spec.least)])
    while len(rows) > count:
        rows.pop(dice.randrange(len(rows)))
    while 0 < len(rows) < count:
        rows.append(copy_of_row(spec, dice.choice(rows), rows))


def redraw_map(dice, game, stored):
    name = dice.choice(game.schema.maps)
    rows = [line.split() for line in stored["maps"][name].splitlines() if not line.startswith("//")]
    squares = [square for row in rows for square in row]
    paint, height, width = dice.choice(squares), dice.choice([len(rows), 16, 6]), dice.choice([len(rows[0]), 15, 13, 8])
    rows = [[*row, *[paint] * width][:width] for row in [*rows, *[[]] * height][:height]]
    for _ in range(dice.choice([0, 3, 30])):
        dice.choice(rows)[dice.randrange(width)] = dice.choice([paint, dice.choice(squares)])
    stored["maps"][name] = "\n".join(map(" ".join, rows))


def mutant(dice, game, shipped, changes):
    """A setup of `game` for some player count, after those of so many random changes that leave it valid."""
    players = dice.choice(game.players)
    kinds = [change_setting] * 6 + [change_column] * 6 * bool(game.schema.tables)
    kinds += [resize_table] * 2 * bool(game.schema.tables) + [redraw_map] * bool(game.schema.maps)

    def after(setup, steps):
        """All the steps at once if they fit together, as building is the slow part; else each half."""
        stored = setup.base.stored()
        for change, seed in steps:
            dice.seed(seed)
            change(dice, game, stored)
        try:
            return set_up(game, layers.restore(game.schema, stored), players)
        except BadInput:
            half = len(steps) // 2
            return after(after(setup, steps[:half]), steps[half:]) if half else setup

    return after(set_up(game, shipped, players), [(dice.choice(kinds), dice.random()) for _ in range(changes)])
