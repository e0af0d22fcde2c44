"""How numbers and dates are written."""

import math
import re
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

from figrepro.base.zones import zone_named

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
FROM_SUPERSCRIPTS = str.maketrans(SUPERSCRIPTS, "0123456789-")
_SURE_DIGITS = 15  # Of a float.
# A subset of Python's format language with bounded widths, so a spec cannot ask for a gigabyte of zeros.
NUMBER_FORMAT = re.compile(r"\+?,?(\.1?\d)?[efg%]|\+?,?d")


def exact(value: float) -> str:
    """All the digits of a number that mean something, without float noise: 33.4, not 33.400000000000006."""
    return f"{value + 0.0:.{_SURE_DIGITS}g}"


def moment(seconds: float, zone: str) -> datetime:
    return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=float(seconds))).astimezone(zone_named(zone))


def iso_time(seconds: float, zone: str) -> str:
    """`2024-03-05`, with the time of day and its offset only where it has them."""
    try:
        time = moment(seconds, zone)
    except (ValueError, OverflowError):  # It is missing, or beyond the calendar.
        return exact(seconds)
    return time.isoformat() if zone else time.replace(tzinfo=None).isoformat().removesuffix("T00:00:00")


def format_number(value: float, style: str = "") -> str:
    """Write a number for a reader, by default to four significant digits or a whole number."""
    if style in ("", "+"):
        text = _formatted(value, style + (".0f" if 1000 <= abs(value) < 1e12 else ".4g"))
    elif style in ("si", "count"):
        text = abbreviated(value, "KMGTP" if style == "si" else "KMBT")
    elif style == "power":
        text = power_of(value)
    else:
        text = _formatted(value, style.replace("d", ".0f"))
    # Rounding must not leave a sign on zero.
    return re.sub(r"^-", "−" if re.search(r"^[^e]*[1-9]", text) else "", text)


def _formatted(value: float, style: str) -> str:
    """As `format` gives it, but a half rounds away from zero on the decimal as typed: 72.35 is 72.4."""
    decimal, precision = Decimal(exact(value)), re.search(r"\.(\d+)", style)
    places = int(precision[1]) if precision else 6
    if decimal.is_finite():
        leading = decimal.adjusted()
        last = {"%": -places - 2, "e": leading - places, "g": leading - max(places, 1) + 1}.get(
            style[-1], -places
        )
        if last > int(decimal.as_tuple().exponent) and leading - last < _SURE_DIGITS - 1:
            value = float(decimal.quantize(Decimal(1).scaleb(last), ROUND_HALF_UP))
    return format(value, style)


def abbreviated(value: float, suffixes: str, step: int = 1000) -> str:
    suffix = ""
    for larger in suffixes:
        if abs(value) < step:
            break
        value, suffix = value / step, larger
    return _formatted(value, ".6g") + suffix


def power_of(value: float, base: int = 10) -> str:
    """Write 1000 as 10³, and 2000 as 2×10³."""
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    exponent = math.floor(math.log(abs(value), base) + 1e-9)
    factor = _formatted(value / float(base) ** exponent, ".6g")
    power = str(base) + str(exponent).translate(str.maketrans("0123456789-", SUPERSCRIPTS))
    return power if factor == "1" else f"{factor}×{power}"
