"""Time zones by name, so that a Scene and a baseline can hold one as text."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from figrepro.base.errors import error

_OFFSET = re.compile(r"(?:UTC)?([-+])([01]\d|2[0-3]):?([0-5]\d)?")


def zone_named(name: str) -> tzinfo:
    """The zone for `Europe/Paris`, `+05:30` or `UTC`. Times that have no zone, named ``, count as UTC."""
    if name in ("", "UTC"):
        return UTC
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        hint = 'Use a name such as `Europe/Paris` or `UTC`, or an offset such as "+05:30".'
        raise error(f"unknown time zone `{name}`", hint=hint) from None


def offset_name(seconds: float) -> str:
    """The name of the zone that is always so far ahead of UTC."""
    hours, minutes = divmod(round(abs(seconds) / 60), 60)
    return f"{'-' if seconds < 0 else '+'}{hours:02}:{minutes:02}" if seconds else "UTC"
