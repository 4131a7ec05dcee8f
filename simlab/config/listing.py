"""Every key of a config with its value, range, meaning and source."""

from typing import Any, Literal, get_args, get_origin

from simlab.config.config import Config


def listing(config: Config, shipped: Config) -> list[dict[str, Any]]:
    """A value is a stand-in until the user confirms it, whether or not it was changed."""
    originals, rows = {key: value for key, value, _ in shipped.entries()}, []
    for key, value, field in config.entries():
        edited = key not in originals or originals[key] != value
        if key in config.stand_ins:
            source = "stand-in, edited" if edited else "stand-in"
        else:
            source = "edited" if edited and key not in shipped.stand_ins else "confirmed"
        meaning = (field.description or "") if field else "A map, as a grid of text"
        rows.append(
            {"key": key, "value": value, "range": _range(field) if field else "", "source": source, "meaning": meaning}
        )
    return rows


def _range(field: Any) -> str:
    return _of_type(field.annotation, field.metadata)


def _of_type(annotation: Any, rules: list[Any]) -> str:
    rules = [rule for each in rules for rule in getattr(each, "metadata", [each])]
    bounds = {name: getattr(rule, name) for rule in rules for name in ("ge", "le") if hasattr(rule, name)}
    origin, arguments = get_origin(annotation), get_args(annotation)
    if len(bounds) == 2:
        return f"{bounds['ge']} to {bounds['le']}"
    if origin is Literal:
        return ", ".join(map(str, arguments))
    if origin is list:
        return f"a list of {_of_type(arguments[0], [])}"
    if arguments:
        return _of_type(arguments[0], list(arguments[1:]))
    return {bool: "true, false", str: "text"}.get(annotation, "a number")
