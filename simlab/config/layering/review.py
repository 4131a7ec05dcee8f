"""Finds as many of a config's mistakes as one look can.

A game's build step stops at its first mistake, and needs valid values to start at all. So each mistake is set aside,
by putting back the shipped value or else leaving out the row, and the search goes on with the rest.
"""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from simlab.config.config import MAPS, Config, is_under, row_key
from simlab.config.layering import layers
from simlab.config.layering.draft import Draft
from simlab.config.layering.validate import validate
from simlab.config.listing import differences, values_of
from simlab.config.mistakes import MOST_GATHERED, Mistake, Mistakes
from simlab.errors import BadInput

Builds = Callable[[Config], Mapping[str, Callable[[Config], object]]]
"""Each way of playing a config, by what to call it in a message, with a function that builds it or raises BadInput."""


@dataclass(frozen=True)
class Review:
    mistakes: list[Mistake]
    differences: list[dict[str, Any]]
    config: Config | None
    """None if there are mistakes."""


def review(
    shipped: Callable[[], Config], paths: Iterable[layers.Layer], assignments: Iterable[str], builds: Builds
) -> Review:
    """`shipped` loads the game's own config, which in a designer's game may have mistakes too."""
    try:
        base = shipped()
        search = _Search(layers.layered(layers.draft_of(base), paths, assignments), base)
    except BadInput as error:
        return Review(_each_of(error), [], None)
    config = search.valid_config(first=True)
    if config is None:
        return Review(search.found, [], None)
    changes = [each for each in differences(config, base) if not search.touched(each["key"])]
    if search.draft.incomplete:  # a row that is missing may be one that could not be read
        changes = [each for each in changes if each["change"] != "removed" or each["key"] in search.draft.removed]
    else:
        search.try_builds(config, builds)
    return Review(search.found, changes, None if search.found else config)


def _each_of(error: BadInput) -> list[Mistake]:
    if isinstance(error, Mistakes):
        return error.found
    return [error if isinstance(error, Mistake) else Mistake(str(error))]


class _Search:
    def __init__(self, draft: Draft, shipped: Config) -> None:
        self.draft, self.shipped, self.originals = draft, layers.draft_of(shipped), values_of(shipped)
        self.found, self.seen = list(draft.mistakes), set[str]()
        self.tries, self.thinned = Counter[str](), set[str]()
        """How often each key was set aside, and the tables that lost rows by it."""
        draft.mistakes = []

    def valid_config(self, first: bool = False) -> Config | None:
        """Only the first round's mistakes are the user's. Any later ones come of setting those aside."""
        while True:
            try:
                return validate(self.draft)
            except Mistakes as error:
                self.found += error.found if first else []
                keys = dict.fromkeys(self._whole(key) for each in error.found for key in (each.key, *each.alike))
                first = False
                if not sum(map(self._set_aside, keys)):
                    return None

    def try_builds(self, start: Config, builds: Builds) -> None:
        config: Config | None = start
        done: set[str] = set()
        while config and len(self.found) < MOST_GATHERED:
            waiting = [(name, build) for name, build in builds(config).items() if name not in done]
            if not waiting:
                return
            name, build = waiting[0]
            try:
                build(config)
                done.add(name)
            except BadInput as error:
                if self._go_on_after(error, name, config):
                    config = self.valid_config()
                else:
                    done.add(name)

    def touched(self, key: str) -> bool:
        return any(is_under(key, each) or is_under(each, key) for each in self.tries)

    def _go_on_after(self, error: BadInput, name: str, config: Config) -> bool:
        key = self._whole(error.key) if isinstance(error, Mistake) else ""
        if key and key not in self.tries and not self._is_the_users(key, config):
            return False
        for each in _each_of(error):
            if str(each) not in self.seen and key not in self.tries:
                self.seen.add(str(each))
                self.found.append(Mistake(f"{each} ({name}.)" if name else str(each), each.key))
        return bool(key) and self._set_aside(key)

    def _is_the_users(self, key: str, config: Config) -> bool:
        """False for a mistake that may only follow from what was set aside."""
        if self.touched(key):
            return False
        if not self.thinned:
            return True
        # What the user left alone elsewhere may name the missing rows, or need more than are left.
        now, then = (
            {each: value for each, value in values.items() if is_under(each, key)}
            for values in (values_of(config), self.originals)
        )
        return now != then or self.thinned == {key.partition(".")[0]}

    def _whole(self, key: str) -> str:
        """The key of the list, for one of its items."""
        whole, _, last = key.rpartition(".")
        return whole if last.isdecimal() and whole in self.draft.values() else key

    def _set_aside(self, key: str) -> bool:
        """First the shipped value goes back. If the mistake stays, its row goes. False when nothing is left to try."""
        self.tries[key] += 1
        head, _, rest = key.partition(".")
        if head in self.draft.schema.tables and rest:
            return self._set_row_aside(head, rest, self.tries[key] == 1)
        if self.tries[key] > 1:
            return False
        if head in self.draft.schema.tables:
            self.thinned.add(head)
            _put_back(self.draft.tables, self.shipped.tables, [head])
        elif head == MAPS:
            _put_back(self.draft.maps, self.shipped.maps, [rest])
        elif key:
            _put_back(self.draft.settings, self.shipped.settings, key.split("."))
        else:
            self.draft.settings = copy.deepcopy(self.shipped.settings)
        return True

    def _set_row_aside(self, table: str, path: str, first: bool) -> bool:
        rows, columns = self.draft.tables[table], self.draft.schema.tables[table].key
        named = [row for row in rows if is_under(path, row_key(row, columns))]
        if not named:
            return False
        row = max(named, key=lambda row: len(row_key(row, columns)))
        name = row_key(row, columns)
        column, original = path[len(name) + 1 :], self.shipped.find_row(table, name)
        self.draft.added.pop(f"{table}.{name}", None)
        if first and original and not column:
            row.update(original)
        elif first and column and column not in columns:
            _put_back(row, original or {}, [column])
        else:
            rows.remove(row)
            self.thinned.add(table)
            self.tries[f"{table}.{name}"] += 1
        return True


def _put_back(values: dict[str, Any], originals: Mapping[str, Any], path: list[str]) -> None:
    name, *rest = path
    if name not in originals:
        values.pop(name, None)
    elif rest and isinstance(originals[name], dict):
        _put_back(values.setdefault(name, {}), originals[name], rest)
    else:
        values[name] = copy.deepcopy(originals[name])
