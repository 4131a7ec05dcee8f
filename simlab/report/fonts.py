"""Installed fonts for the letters that the usual font lacks, such as Thai, Hindi, Japanese or emoji."""

import logging
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib as mpl
from fontTools.ttLib import TTFont
from matplotlib import font_manager

from simlab.notices import listed, notify

USUAL = Path(mpl.get_data_path(), "fonts", "ttf")
_BITMAPS = {"CBDT", "sbix"}
logging.getLogger("fontTools").setLevel(logging.ERROR)


class Font(NamedTuple):
    path: Path
    letters: frozenset[int]
    outlined: bool
    """False for colour emoji that are pictures, which a chart cannot draw."""


def fonts_for(texts: Iterable[str], where: str, outlined: bool = False) -> list[Path]:
    """As few as will do. Letters that none has are told of, as missing from `where`."""
    unseen = ("Cc", "Cf", "Zs", "Zl", "Zp")
    letters = {ord(letter) for letter in "".join(texts) if unicodedata.category(letter) not in unseen}
    lacking, chosen = letters - _font(USUAL / "DejaVuSans.ttf").letters - set(range(0xFE00, 0xFE10)), []
    while lacking:
        usable = (font for font in _installed() if font.outlined or not outlined)
        best = max(usable, key=lambda font: len(font.letters & lacking), default=None)
        if not best or best.letters.isdisjoint(lacking):
            break
        chosen.append(best.path)
        lacking -= best.letters
    if lacking and where:
        notify(
            f"No installed font can draw {listed(sorted(map(chr, lacking)))}, so {where} lacks that. Install one for "
            "the script, such as those of the Noto family. The HTML report uses your browser's fonts."
        )
    return chosen


@cache
def _installed() -> list[Font]:
    """The plainest first. Matplotlib's own list is cached on disk, and would lack a font that was just installed."""
    paths = [Path(path) for path in font_manager.findSystemFonts() if "lastresort" not in path.lower()]
    styled = ("bold", "italic", "oblique", "light", "thin", "black", "serif", "mono")
    paths.sort(key=lambda path: (sum(word in path.name.lower() for word in styled), "Sans" not in path.name, path))
    return list(map(_font, paths))


@cache
def _font(path: Path) -> Font:
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return Font(path, frozenset(font.getBestCmap() or ()), _BITMAPS.isdisjoint(font.keys()))
    except Exception:  # a damaged font, or one of a kind that is not read
        return Font(path, frozenset(), False)
