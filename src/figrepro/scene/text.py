"""Text as people read it: which strings may hold math, and how numbers are written."""

import math
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase

from figrepro.base.errors import error, suggest

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
FROM_SUPERSCRIPTS = str.maketrans(SUPERSCRIPTS, "0123456789-")
_DOLLAR = re.compile(r"(?<!\\)\$")
# A subset of Python's format language with bounded widths, so a spec cannot ask for a gigabyte of zeros.
NUMBER_FORMAT = re.compile(r"\+?,?(\.1?\d)?[efg%]|\+?,?d")
_FIELD = re.compile(r"\{([A-Za-z_]\w*)(?::([^{}]*))?\}")


class Markup(str):
    """Text from a spec in which `$…$` is math. Every other `str` is drawn exactly as it is."""

    __slots__ = ()


def from_spec(text: str) -> str:
    dollars = len(_DOLLAR.findall(text))
    return Markup(text) if dollars and dollars % 2 == 0 else text.replace(r"\$", "$")


def escaped(text: str) -> str:
    """The text in matplotlib's notation, where only `Markup` keeps its dollars active."""
    return str(text) if isinstance(text, Markup) else text.replace("$", r"\$")


def pieces(text: str) -> list[tuple[str, bool]]:
    """Split into runs of (text, whether it is math)."""
    if not isinstance(text, Markup):
        return [(text, False)]
    runs = enumerate(_DOLLAR.split(text))
    return [(run, True) if index % 2 else (run.replace(r"\$", "$"), False) for index, run in runs if run]


def join(*texts: str) -> str:
    """Concatenate, keeping math as math and plain text plain."""
    if any(isinstance(text, Markup) for text in texts):
        return Markup("".join(map(escaped, texts)))
    return "".join(texts)


def matches(name: str, pattern: str) -> bool:
    """Whether `name` is `pattern`, in which only `*` is special."""
    return name == pattern or fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


def fill(template: str, fields: Mapping[str, str | float]) -> str:
    """Replace `{name}` and `{name:.2f}`. Unlike `str.format`, it reaches no attribute."""

    def in_math(field: re.Match[str]) -> str:
        # Braces also group in math: `x_{n}`, `x^{n}` and `\\mathrm{slope}` are no fields.
        is_grouping = len(field[1]) == 1 or re.search(
            r"(_|\\(math|text|operator)\w*)$", field.string[: field.start()]
        )
        if not field[2] and (is_grouping or field[1] not in fields):
            return field[0]
        return "{" + _number_as_math(_field_text(field[1], field[2], fields)) + "}"

    parts: list[str] = []
    for run, is_math in pieces(template):
        if is_math:
            parts.append(Markup(f"${_FIELD.sub(in_math, run)}$"))
            continue
        done = 0
        for field in _FIELD.finditer(run):
            parts += [run[done : field.start()], _field_text(field[1], field[2], fields)]
            done = field.end()
        parts.append(run[done:])
    return join(*parts)


def _number_as_math(text: str) -> str:
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda run: f"^{{{run[0].translate(FROM_SUPERSCRIPTS)}}}", text)
    if not re.fullmatch(r"[-−+\d.,e×^{}]+[%KMGTPB]?|nan", text):
        raise error(
            f"`{text}` is a name, so it cannot stand in math", hint="Put its `{…}` outside the `$…$`."
        )
    text = re.sub(r"e([-+]\d+)", lambda power: f"×10^{{{int(power[1])}}}", text)
    return text.translate(str.maketrans({"−": "-", "×": r"\times ", "%": r"\%", ",": "{,}"}))


def _field_text(name: str, style: str | None, fields: Mapping[str, str | float]) -> str:
    if name not in fields:
        raise error(f"`{{{name}}}` names nothing", hint=suggest(name, fields, "names"))
    if style and not NUMBER_FORMAT.fullmatch(style):
        raise error(f"`{style}` is not a number format", hint="Write one such as `.2f`, `.2e` or `.0%`.")
    value = fields[name]
    return value if isinstance(value, str) else format_number(value, style or "")


def exact(value: float) -> str:
    """All the digits of a number that mean something, without float noise: 33.4, not 33.400000000000006."""
    return f"{value + 0.0:.15g}"


def format_number(value: float, style: str = "") -> str:
    """Write a number for a reader, by default to four significant digits or a whole number."""
    if style in ("", "+"):
        text = format(value, style + (".0f" if 1000 <= abs(value) < 1e12 else ".4g"))
    elif style in ("si", "count"):
        text = abbreviated(value, "KMGTP" if style == "si" else "KMBT")
    elif style == "power":
        text = power_of(value)
    else:
        text = format(value, style.replace("d", ".0f"))
    # Rounding must not leave a sign on zero.
    return re.sub(r"^-", "−" if re.search(r"^[^e]*[1-9]", text) else "", text)


def abbreviated(value: float, suffixes: str, step: int = 1000) -> str:
    suffix = ""
    for larger in suffixes:
        if abs(value) < step:
            break
        value, suffix = value / step, larger
    return f"{value:.6g}{suffix}"


def power_of(value: float, base: int = 10) -> str:
    """Write 1000 as 10³, and 2000 as 2×10³."""
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    exponent = math.floor(math.log(abs(value), base) + 1e-9)
    factor = f"{value / float(base) ** exponent:.6g}"
    power = str(base) + str(exponent).translate(str.maketrans("0123456789-", SUPERSCRIPTS))
    return power if factor == "1" else f"{factor}×{power}"
