"""What a game declares about its config, and how typed text becomes the declared values."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from simlab.config.reading.cells import AMBIGUOUS_NUMBER
from simlab.errors import BadInput, match, plain
from simlab.notices import CONTROL

MAX_NAME = 60
MAX_TEXT = 2_000
MAX_ITEMS = 500

_COUNT = re.compile(r"(?P<before>[1-9]\d?)[x\N{MULTIPLICATION SIGN}]?|[x\N{MULTIPLICATION SIGN}](?P<after>[1-9]\d?)")
AND = ("and", "plus", "")
_YES, _NO = ("true", "yes", "y", "x", "1", "1.0", "on"), ("false", "no", "n", "0", "0.0", "off", "")


class Model(BaseModel):
    """The base of a game's settings, of each section in them, and of a table's row."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False)
    # An alias is only a column's heading. Keys and stored configs go by the field's name.
    model_config |= ConfigDict(validate_by_name=True, validate_by_alias=False, loc_by_alias=False)

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: Any, info: ValidationInfo) -> Any:
        return _coerce(value, cls.model_fields[str(info.field_name)].annotation)


class Row(Model):
    name: str = Field(min_length=1, max_length=MAX_NAME, description="What reports call it")

    @field_validator("name")
    @classmethod
    def _on_one_line(cls, name: str) -> str:
        return " ".join(name.split())


class _Difficulty(Row):
    @field_validator("name")
    @classmethod
    def _without_plus(cls, name: str) -> str:
        if "+" in name:
            raise ValueError("A + joins a level and its options in --difficulty. Leave it out of the name.")
        return name


class Level(_Difficulty):
    """A row of the `levels` table, which a game with a solo mode extends. Rows go from easiest to hardest."""

    target: float | None = Field(None, ge=0, le=1, description="The share of games a player should win, if you set one")
    changes: str = Field("", description="Other values that this level changes: KEY=VALUE; KEY=VALUE")


class Option(_Difficulty):
    """A row of the `options` table: a change that combines with any level."""

    meant: Literal["easier", "harder"] = Field(description="What it is meant to do to the solo game")
    changes: str = Field(description="The values that it changes: KEY=VALUE; KEY=VALUE")


@dataclass(frozen=True)
class Table:
    row: type[Model]
    most: int
    least: int = 1
    key: tuple[str, ...] = ("name",)
    owner: tuple[str, str] | None = None
    """A column, and the table whose row it names. The rows here follow when that row is renamed or removed."""
    own_name: str = ""
    """A column that stands for the row's name when it is empty. Renaming the row by key keeps the old name there."""
    how_to_grow: Callable[[int], str] | None = None
    """What to do to have room for so many rows, where the limit is the designer's own."""

    def misfit(self, rows: int) -> str:
        if self.how_to_grow and rows > self.most:
            return f"The table has {rows} rows, and the rules have room for {self.most}. {self.how_to_grow(rows)}"
        return f"The table has {rows} rows; keep {self.least} to {self.most}."


@dataclass(frozen=True)
class Schema:
    settings: type[Model]
    tables: Mapping[str, Table] = field(default_factory=dict)
    maps: tuple[str, ...] = ()
    readings: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Every reading of a ruling that is a number or lies outside `[rulings]`. A flag or a word there needs no entry."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """Rulings that are idle in the shipped config, each with the KEY=VALUE that brings it into play."""
    added: Mapping[str, Any] = field(default_factory=dict)
    """Settings that older runs lack, each with the value that those runs were played by."""


def checked_by(parse: Callable[[str], object]) -> AfterValidator:
    """For `Annotated[str, checked_by(parse)]`: text that `parse` accepts without a ValueError. It stays text."""

    def check(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(check)


def section_of(model: type[Model], name: str) -> type[Model] | None:
    annotation = model.model_fields[name].annotation
    return annotation if isinstance(annotation, type) and issubclass(annotation, Model) else None


def holds_list(model: type[Model], name: str) -> bool:
    return get_origin(model.model_fields[name].annotation) is list


def holds_text(model: type[Model], name: str) -> bool:
    annotation = model.model_fields[name].annotation
    kinds = get_args(annotation) if type(None) in get_args(annotation) else (annotation,)
    return any((get_args(kind)[0] if get_origin(kind) is Annotated else kind) is str for kind in kinds)


def split_list(value: Any) -> Any:
    """`[9, 12]`, `9 12` and `9; 12` are the same list."""
    if isinstance(value, str):
        if value.lstrip().startswith("["):
            with suppress(ValueError, RecursionError):
                return json.loads(value)
        return [item.strip("\"'") for item in re.split(r"[\s,;]+", value.strip().strip("[]")) if item]
    return [value] if isinstance(value, int | float) else value


def items_of(value: Any, annotation: Any) -> Any:
    """The items of a list. In a list of set words, `2 wood`, `wood x2` and `1x wood + wood` are `wood wood`."""
    items, kind = split_list(value), get_args(annotation)[0]
    kind = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    words = get_args(kind) if get_origin(kind) is Literal else ()
    if (
        not words
        or not isinstance(items, list)
        or not all(isinstance(word, str) and word[:1].isalpha() for word in words)
    ):
        return items
    spelt, times = list[Any](), None
    parts = (part for item in items for part in ([item] if item in words else re.split("[+&]", str(item))))
    items = [part for part in parts if plain(part) not in AND or plain(part) in map(plain, words)]
    for item in items[: MAX_ITEMS + 1]:
        count = _COUNT.fullmatch(str(item)) if item not in words else None
        if count and count["after"] and spelt and not times:
            spelt += spelt[-1:] * (int(count["after"]) - 1)
        elif count and count["before"] and not times:
            times = count
        else:
            spelt, times = spelt + [item] * (int(times["before"]) if times else 1), None
    return spelt + ([times[0]] if times else [])


def as_flag(value: Any) -> bool:
    word = str(value).strip().casefold()
    if word not in _YES + _NO:
        raise ValueError("Write true or false.")
    return word in _YES


def printable(text: str) -> str:
    """A control character could steer a terminal, and cannot stand in a chart or a workbook."""
    if CONTROL.search(text):
        raise ValueError("Remove the control characters, and any byte that is not UTF-8, from this text.")
    return text


def checked_text(text: str, option: str, most: int = MAX_NAME) -> str:
    """An option's text, held to the rules of a row's name."""
    try:
        tidy = " ".join(printable(text).split())
    except ValueError as error:
        raise BadInput(f"{option}: {error}") from None
    if len(tidy) > most:
        raise BadInput(f"{option} may have {most:,} characters, not {len(tidy):,}. Shorten it.")
    return tidy


def _coerce(value: Any, annotation: Any) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(value, str) and len(printable(value)) > MAX_TEXT:
        raise ValueError(f"A value may have {MAX_TEXT:,} characters at most.")
    if origin is Annotated:
        return _coerce(value, arguments[0])
    if type(None) in arguments:
        return None if value in ("", None) else _coerce(value, arguments[0])
    if origin is list:
        items = items_of(value, annotation)
        if isinstance(items, list) and len(items) > MAX_ITEMS:
            raise ValueError(f"A list may have {MAX_ITEMS} items at most.")
        return [_coerce(item, arguments[0]) for item in items] if isinstance(items, list) else items
    if origin is Literal:
        if isinstance(value, str) and value in arguments:
            return value
        try:
            words = {str(word): word for word in arguments}
            return words[match(str(value), words, "word")]
        except BadInput as error:
            raise ValueError(str(error)) from None
    if annotation is bool:
        if value == "":
            raise ValueError("Write true or false.")
        return as_flag(value)
    if annotation in (int, float):
        return as_number(value)
    if annotation is str and isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return value


def as_number(value: Any) -> Any:
    """A number, or text that pydantic can judge as one."""
    if isinstance(value, bool):
        raise ValueError("Write a number.")
    if not isinstance(value, str):
        return value
    text = value.strip().replace("\N{MINUS SIGN}", "-")
    if AMBIGUOUS_NUMBER.fullmatch(text):
        raise ValueError("This could be a decimal or a thousand. Write it without the separator or the spare zeros.")
    text = text.replace(",", ".")
    if percent := re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%", text):
        return float(f"{percent[1]}e-2")
    return float(text) if re.fullmatch(r"-?\d+\.?\d*[eE][-+]?\d{1,2}", text) else text
