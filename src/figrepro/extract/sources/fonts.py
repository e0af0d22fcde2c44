"""Fonts that do not mean what they say."""

import re
from statistics import median

from fontTools.agl import toUnicode
from playa.font import Font, Type3Font
from playa.pdftypes import Matrix
from playa.utils import apply_matrix_pt

from figrepro.extract.model.geometry import Rect
from figrepro.extract.model.ink import Paint, Shape
from figrepro.extract.model.text import UNKNOWN

# matplotlib's copies of TeX's math fonts keep their symbols in the slots of other characters.
_TEX_SLOTS = {
    "Cmsy10": dict(zip("¡£¢¤§±·¸»¼/01!Ãfgjkpr2", "−×·∗±∘≤≥∼≈∝′∞→←{}|‖√∇∈", strict=True)),
    "Cmmi10": dict(zip(":;=®¯°±²³´µ¶·¸¹º»¼½¾¿ÀÁÂÃ!\"'@`", ".,/αβγδϵζηθικλμνξπρστυϕχψωεφ∂ℓ", strict=True)),
    "Cmr10": dict(zip("¡¢£¤¥¦§©ª", "ΓΔΘΛΞΠΣΦΨ", strict=True)),
}
_INDEX_NAME = re.compile(r"uni0000[0-9a-f]{4}")


def character_of(text: str | None, code: int, font: Font) -> str:
    if isinstance(font, Type3Font):
        # matplotlib names the glyphs of a font that has no names by their index, but codes them as Latin-1.
        if _INDEX_NAME.fullmatch(font.encoding.get(code, "")) and chr(code).isprintable():
            return chr(code)
        # Ghostscript garbles the map to Unicode past Latin-1, but keeps the names of the glyphs.
        named = toUnicode(font.encoding.get(code, ""))
        if named > "\xff":
            return str(named)
    if code == ord("−") and text == "2":
        # Older matplotlib numbers its glyphs by Unicode. Trusting Ghostscript would turn 10⁻⁵ into 10²⁵.
        return "−"
    if text and text.isspace():
        # Quartz ends each piece of text with a tab.
        return " "
    if not text or not text.isprintable():
        return UNKNOWN
    return _TEX_SLOTS.get(font.fontname.rpartition("+")[2], {}).get(text, text)


def em_of(font: Font) -> float:
    """The em in text space. It is 1 but in bitmap fonts, where the widths of glyphs give it away."""
    widths = [font.hdisp(code) for code in font.widths] if isinstance(font, Type3Font) else []
    usual = median([width for width in widths if width > 0] or [0.5])
    return 1 if 0.2 < usual < 1.2 else usual / 0.5


def dingbat_circle(matrix: Matrix, paint: Paint, clip: Rect, order: int) -> Shape:
    """R can draw a circle as the ZapfDingbats glyph `l`. The centre and radius are those R assumes."""
    x, y, radius = 0.396, 0.347, 0.361
    rim = [(x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)]
    points = [apply_matrix_pt(matrix, point) for point in rim]
    return Shape(points, True, True, paint, Rect.around(points), clip, order)
