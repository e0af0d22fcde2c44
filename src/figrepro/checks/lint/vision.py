"""How different two colours look in greyscale, and to colour-blind readers."""

from functools import cache

from figrepro.scene.colors import luminance


def difference_in_grey(first: str, second: str) -> float:
    """In CIELAB lightness, from 0 to 100."""
    return abs(_lightness(first) - _lightness(second))


def _lightness(color: str) -> float:
    value = luminance(color)
    return 116 * float(value ** (1 / 3)) - 16 if value > 0.008856 else 903.3 * value


@cache
def difference_for_color_blind(first: str, second: str) -> float:
    """The least CIEDE2000 difference under protanopia, deuteranopia and tritanopia."""
    from coloraide import Color

    return min(
        Color(first).filter(deficiency).delta_e(Color(second).filter(deficiency), method="2000")
        for deficiency in ("protan", "deutan", "tritan")
    )
