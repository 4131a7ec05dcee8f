"""The formats that a report can be written in. Imports nothing heavy, so that a wrong name is refused at once."""

from collections.abc import Iterable

from simlab.errors import match

FORMATS = ("html", "md", "pdf", "csv", "xlsx", "png", "svg")
DESIGNER, PUBLISHER = "designer", "publisher"


def formats_of(names: Iterable[str]) -> list[str]:
    """Each name may list several, parted by commas."""
    listed = (each.strip(" .") for name in names for each in name.split(","))
    return list(dict.fromkeys(match(each, FORMATS, "format") for each in listed))
