"""What a spec can say about how to read its data."""

from dataclasses import dataclass

from figrepro.base.errors import error, suggest

FORMATS = ("table", "wandb", "tensorboard", "lm-eval")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left as None is worked out from the file."""

    format: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    missing: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in FORMATS:
            raise error(f"unknown format `{self.format}`", hint=suggest(self.format, FORMATS, "formats"))
        if self.decimal not in (None, ".", ","):
            raise error(f"`{self.decimal}` is not a decimal mark", hint='Write `decimal: "."` or `","`.')
        if self.header_line is not None and self.header_line < 1:
            raise error("`header_line` counts from 1")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n\0'):
            raise error(
                f"`{self.delimiter}` cannot be the delimiter", hint="Give one character, `tab` or `space`."
            )
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise error(
                    f"unknown encoding `{self.encoding}`",
                    hint="Use a name such as `utf-8`, `cp1252`, `gbk` or `shift_jis`.",
                ) from None

    @property
    def separator(self) -> str | None:
        """`delimiter` as a character, where it was given by name."""
        return None if self.delimiter is None else _DELIMITER_NAMES.get(self.delimiter, self.delimiter)
