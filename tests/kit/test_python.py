"""Compiled rules give Python's value, or stop at the designer's line with the remedy."""

import random

import pytest

from simlab import kit
from simlab.checks.conformance import table_for
from simlab.errors import BadInput, Failure
from tests.kit.rulebooks import line_named, play_both_ways, setup_in, with_one_move, written

FIELDS = """
sites = kit.rows(Site, most=4)
n = 3
money = kit.each(50000)
track = [1, 2, 3, 4, 5, 6]
stack = kit.ShortList(8)
deck = kit.Zone(seen_by="nobody", start="copies")
pile = kit.Zone(seen_by="all")
tally = [0] * 8
"""
MORE = {"top": "NEG = -2\nclass Site(kit.Row):\n    cost: int\n", "sites_csv": "name,cost\nHill,70\nFord,40\n"}


def test_these_mean_what_they_do_in_python(tmp_path):
    steps = """
    for _ in range(30):
        assert self.roll(6) in range(1, 7) and self.roll(6) in self.track
    self.stack.append(9); self.stack.append(3)
    assert 1 < self.stack.pop() < 5 and len(self.stack) == 1
    best = kit.NONE
    for site in self.sites:
        if best == kit.NONE or site.cost < best.cost:
            best = site
    assert best.cost == 40 and best == "Ford"
    assert NEG ** 2 == 4 and self.money[1] == 50000 and self.track[-1] == 6
    assert -7 // self.n == -3 and -7 % self.n == 2 and round(self.n - 0.5) == 2 and int(-self.n / 2) == -1
    seat = 0
    assert next((seat for seat in self.seats if seat > 5), seat) == 0
    visits = 0
    for item in self.stack:
        visits += 1
        if item > 6:
            self.stack.append(item - 1)
    assert visits == 4
    for range_ in (self.n, 4):
        visits += range_
    assert visits == 11 and (self.n or 8) == 3 and (0 and self.n) == 0 and self.factorial(self.n + 2) == 120
    """
    recursive = "def factorial(self, n: int) -> int:\n    return n * self.factorial(n - 1) if n else 1\n"
    play_both_ways(with_one_move(tmp_path, FIELDS + recursive, steps, **MORE))


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("if self.round > 500:\n    bonus = 20\nself.n = bonus", "bonus"),
        ("self.n = self.sites[len(self.sites)].cost", "no row of sites"),
        ("self.money[self.n - 1] += 1", "no such seat"),
        ("self.n = 7 // (self.n - 3)", "by zero"),
        ("self.n = int(7 / (self.n - 3))", "by zero"),
        ("self.n = int(math.sqrt(-self.n))", "domain"),
        ("self.n = self.money[0] ** 4 * self.money[0] % 7", "64 bits"),
        ("self.n = int(10 * 2 ** -self.n)", "power"),
        ("self.n = self.money[0]", "`n`"),
        ("self.turn = self.seat - 1", "no such seat"),
        ("self.n = self.pile.deal(self.deck).cost", "kit.NONE"),
        ("for _ in range(9): self.stack.append(1)", "`stack`"),
    ],
)
def test_these_stop_the_game_at_their_line(tmp_path, steps, cause):
    folder = with_one_move(tmp_path, FIELDS, steps, **MORE)
    with pytest.raises(Failure, match=cause) as stopped:
        table_for(setup_in(folder)).play([0])
    assert line_named(stopped.value, folder) == steps.splitlines()[-1]


@pytest.mark.parametrize(
    ("steps", "remedy"),
    [
        ("share = 1\nfor _ in range(2):\n    share = share / 2\nself.n = share", "Divide with //"),
        ('self.tally[self.cards["Ash"].colour] += 1', "kit.by"),
        ("pair = [1, 2]", "cannot build a list"),
    ],
)
def test_these_are_refused_before_play(tmp_path, steps, remedy):
    folder = with_one_move(tmp_path, FIELDS, steps, **MORE)
    with pytest.raises(BadInput, match=remedy) as refused:
        setup_in(folder)
    assert line_named(refused.value, folder) == steps.splitlines()[-1]


def test_a_limit_is_named_with_its_field_or_its_move(tmp_path):
    with pytest.raises(BadInput, match=r"32,768 bytes.*`board` takes most"):
        setup_in(with_one_move(tmp_path, "board = [[0] * 150] * 150", "pass"))
    move = "@kit.move\ndef bid(self, a: Annotated[int, range(100)], b: Annotated[int, range(100)]) -> None:\n    pass"
    with pytest.raises(Failure, match="`bid` a seat has over 4,096 legal moves"):
        table_for(setup_in(written(tmp_path, move))).play([0])


def test_a_trial_runs_the_designers_own_methods_and_its_traceback_ends_there(tmp_path, capsys):
    steps = "card = self.deck.draw()\nprint(repr(card), card.cost, self.seat)\nself.pile.give(card, self.deck)"
    game = kit.Trial(with_one_move(tmp_path, FIELDS, steps, **MORE))
    game.rig(8)
    with pytest.raises(ValueError, match="none of that") as stopped:
        game.play("go")
    assert capsys.readouterr().out == "Date 5 0\n" and stopped.traceback[-1].path.name == "game.py"


class Writer:
    """Random methods that cannot fail. They draw, change fields and ask in the middle of expressions."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def one_of(self, forms, depth):
        parts = self.random.choice(forms).split("$")
        kinds = {"n": self.number, "t": self.truth, "s": self.block, "i": self.items}
        return parts[0] + "".join(kinds[part[0]](depth - 1) + part[1:] for part in parts[1:])

    def number(self, depth):
        leaves = ["x", "y", "self.a", "self.own[self.seat]", "self.roll(6)", "self.bump()", "len(self.row)", "-3", "7"]
        forms = [
            *("($n + $n)", "($n - $n)", "($n * $n % 97)", "($n // ($n or 2))", "($n % ($n or -5))", "($n & $n)"),
            *("($n ^ $n >> 1)", "abs($n)", "(-$n)", "min($n, $n, $n)", "($n if $t else $n)", "($n and $n)", "int($t)"),
            *("round($n / 4)", "math.floor($n / 3)", "int($n * 0.7)", "self.grid[$n % 8 - 4]", "($n, $n)[$n % 2]"),
            *("sum($n for x in $i if $t)", "max((y * $n for y in $i), default=$n)", "self.twice($n, by=$n)"),
            *("next((x for x in $i if $t), x)", "self.cards[$n % 4].cost", "divmod($n, 4)[1]", "($n % 3) ** 2"),
        ]
        return self.one_of(forms if depth > 0 else leaves, depth)

    def truth(self, depth):
        forms = ["($n < $n <= $n)", "($n != $n)", "($n in $i)", "(not $n)", "($t and $t)", "($t or $t)"]
        return self.one_of([*forms, "any($t for y in $i)"] if depth > 0 else ["(x > y)", "self.flag"], depth)

    def items(self, depth):
        forms = ["range($n % 4)", "range(3, -$n % 3, -1)", "self.grid", "self.row", "($n, $n)", "self.upto($n % 3)"]
        return self.one_of(forms, depth)

    def block(self, depth):
        simple = [
            *("x = $n % 999", "x, y = y, $n % 999", "y += $n % 9", "self.a = $n % 99", "self.flag = $t"),
            *("self.grid[$n % 4] += $n % 3 - 1", "self.own[$n % 2] = $n % 50", "self.push($n % 99)"),
            *('y = self.choose("pick", range(1, 4), seat=x % 2)', "x = self.decide(self.add, given=y % 5) + 1"),
        ]
        nested = [
            "if $t:$s\nelif $t:$s\nelse:$s",
            "for y in $i:$s\n    if $t:\n        break\nelse:$s",
            "for x, y in enumerate($i):\n    if $t:\n        continue$s",
            "while self.roll(3) == 1:$s",
            "match $n % 3:\n    case 0 | 1:\n        x = 1\n    case _:\n        return",
        ]
        forms = [self.random.choice(nested if depth > 0 and self.random.random() < 0.5 else simple) for _ in range(3)]
        lines = "\n".join(self.one_of([form], depth if form in nested else 3) for form in forms)
        return "".join(f"\n    {line}" for line in lines.splitlines())

    def rulebook(self):
        ending = "\n    self.a = (self.a + x + y) % 99\n"
        moves = (f"def rule{n}(self) -> None:\n    x, y = 1, {n}{self.block(2)}{ending}" for n in range(3))
        return GENERATED + "".join(moves)


GENERATED = """
a = 2
flag = False
own = kit.each(1)
grid = [0] * 4
row = kit.ShortList(4)
def bump(self) -> int:
    self.a = (self.a * 5 + 1) % 23
    return self.a
def push(self, item: int) -> None:
    if len(self.row) == 4:
        self.row.pop(0)
    self.row.append(item)
def twice(self, n: int, by: int = 2) -> int:
    return (n * by + self.bump()) % 31
def upto(self, n: int):
    for each in range(n):
        yield each + self.bump()
@kit.choice
def add(self, n: Annotated[int, range(5)], more: bool) -> int:
    return n + more
@kit.each_round
def play(self) -> None:
    for _ in self.turns():
        self.decide(self.add)
        self.rule0()
        self.rule1()
        self.rule2()
    if self.round == 3:
        self.finish()
"""


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(each, marks=pytest.mark.slow) for each in range(3, 40))])
def test_a_generated_rulebook_plays_the_same_plain_and_compiled(tmp_path, seed):
    play_both_ways(written(tmp_path, Writer(seed).rulebook()), games=2)
