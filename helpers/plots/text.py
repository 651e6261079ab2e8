"""Show text as it was typed: no formulas between dollar signs, and any script with a font."""

from functools import cache

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.text import Text

USUAL_FONT = "DejaVu Sans"  # comes with matplotlib, so pictures look alike everywhere


def as_typed(artist: Artist) -> None:
    """Make every text in a figure, or in a part of one, show as typed."""
    for axis in artist.findobj(Axis):
        _spell_ticks(axis)
    for text in artist.findobj(Text):
        words = text.get_text()
        if "\\mathdefault" not in words:  # matplotlib's own powers of ten are formulas
            text.set_parse_math(False)
        if not words.isascii():
            fonts = {_font_with(letter) for letter in words} - {None, USUAL_FONT}
            text.set_fontfamily([USUAL_FONT, *sorted(map(str, fonts))])
            text.set_text(_spelled(words))


def _spell_ticks(axis: Axis) -> None:
    """Ticks rewrite their labels at each drawing, so hand them the spelled ones."""
    labels = [label.get_text() for label in axis.get_ticklabels()]
    spelled = [_spelled(label) for label in labels]
    if spelled != labels:
        axis.set_ticks(axis.get_ticklocs(), spelled)


def _spelled(words: str) -> str:
    """Write each letter that no font has as its Unicode number, such as [U+542B]."""
    return "".join(c if _font_with(c) else f"[U+{ord(c):04X}]" for c in words)


@cache
def _font_with(letter: str) -> str | None:
    """Name an installed font that can draw this letter."""
    if letter.isascii():
        return USUAL_FONT
    for name in _font_names():
        path = font_manager.findfont(font_manager.FontProperties(family=[name]))
        if font_manager.get_font(path).get_char_index(ord(letter)):
            return name
    return None


@cache
def _font_names() -> list[str]:
    """List the upright, regular fonts: the usual one first, then those without serifs."""
    names = {
        font.name
        for font in font_manager.fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400)
        and not font.name.replace(" ", "").lstrip(".").startswith("LastResort")  # only boxes
    }
    return sorted(names, key=lambda n: (n != USUAL_FONT, "Sans" not in n, "SC" not in n, n))
