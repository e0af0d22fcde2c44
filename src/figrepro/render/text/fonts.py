"""Fonts, registered under private names so that those installed on a machine cannot stand in for them."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import fontpkg_arimo
import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from figrepro.base.errors import error, suggest
from figrepro.base.files import write_if_changed
from figrepro.base.inputs import note_file

_BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
_ARIMO = fontpkg_arimo.ROOT / "files" / "Arimo[wght].ttf"
_DEJAVU = _BUNDLED / "DejaVuSans.ttf"
_STIX = _BUNDLED / "STIXGeneral.ttf"

# The file, the matching math font, and the families that an SVG viewer can substitute.
_PACKAGED = {
    "sans": (_ARIMO, "stixsans", "Arial, Arimo, Helvetica, sans-serif"),
    "serif": (_STIX, "stix", "'Times New Roman', STIXGeneral, Times, serif"),
    "dejavu sans": (_DEJAVU, "dejavusans", "'DejaVu Sans', Verdana, sans-serif"),
}
_PACKAGED |= {"arimo": _PACKAGED["sans"], "stixgeneral": _PACKAGED["serif"]}


@dataclass(frozen=True)
class Typeface:
    """A font, then those that fill in the characters it lacks."""

    source: Path  # The font that was asked for. The first of `files` may be a copy of it.
    files: tuple[Path, ...]
    families: tuple[str, ...]
    math: str
    css: str

    def has(self, character: str, *, fall_back: bool = True) -> bool:
        files = self.files if fall_back else self.files[:1]
        return any(_opened(file).get_char_index(ord(character)) for file in files)

    def digest(self) -> str:
        return hashlib.sha256(b"".join(file.read_bytes() for file in self.files)).hexdigest()[:12]


def typeface(font: str) -> Typeface:
    """The typeface for `sans`, `serif`, a font file or an installed family."""
    if font.lower() in _PACKAGED:
        source, math, css = _PACKAGED[font.lower()]
    else:
        source = Path(font) if font.lower().endswith((".ttf", ".otf", ".ttc")) else _installed(font)
        math, css = "stixsans", ""
    try:
        file = source if font.lower() in _PACKAGED else _unchanging_copy(source)
        files = tuple(dict.fromkeys((file, _ARIMO, _DEJAVU)))
        families = tuple(map(_registered, files))
    except (OSError, RuntimeError) as cause:
        raise error(
            f"`{source.name}` cannot be read as a font", hint="Give a TrueType or OpenType file."
        ) from cause
    name = "".join(letter for letter in _opened(file).family_name if letter.isalnum() or letter in " -")
    return Typeface(source, files, families, math, css or f"'{name}', sans-serif")


def _unchanging_copy(font: Path) -> Path:
    """matplotlib keeps a font open under its path, and so would misread one replaced during `--watch`."""
    note_file(font)
    FT2Font(str(font))  # Raises if it is no font.
    content = font.read_bytes()
    copy = Path(matplotlib.get_cachedir(), "figrepro", hashlib.sha256(content).hexdigest() + font.suffix)
    write_if_changed(copy, content, overwrite=True)
    return copy


@cache
def _opened(file: Path) -> FT2Font:
    return FT2Font(str(file))


@cache
def _registered(file: Path) -> str:
    _opened(file)
    family = f"figrepro{_registered.cache_info().currsize}"
    font_manager.fontManager.ttflist.append(
        font_manager.FontEntry(fname=str(file), name=family, size="scalable")
    )
    return family


def _installed(family: str) -> Path:
    def plainest() -> Path | None:
        faces = [face for face in font_manager.fontManager.ttflist if face.name.lower() == family.lower()]
        faces = [face for face in faces if Path(face.fname).is_file()]
        faces.sort(key=lambda f: (f.style != "normal", f.stretch != "normal", abs(_weight(f) - 400), f.fname))
        return Path(faces[0].fname) if faces else None

    if not plainest():
        # matplotlib's list of fonts is cached, and misses those installed since.
        font_manager.fontManager.ttflist += font_manager.FontManager().ttflist
    if file := plainest():
        return file
    names = sorted({face.name for face in font_manager.fontManager.ttflist if "figrepro" not in face.name})
    hint = f"Use `sans`, `serif` or a font file. {suggest(family, names, 'installed fonts')}"
    raise error(f"the font `{family}` is not installed", hint=hint)


def _weight(face: font_manager.FontEntry) -> int:
    return font_manager.weight_dict[face.weight] if isinstance(face.weight, str) else face.weight
