"""Works out how a file's bytes spell its text."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from figrepro.base.errors import FigreproError, error
from figrepro.tables.table import DataFile

Result = TypeVar("Result")

UTF8 = "utf-8"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: UTF8,
}
# Nearly any bytes decode as Windows-1252. These mark Cyrillic, Chinese, Japanese or stray UTF-8:
# a run of accented letters, a symbol that nobody types, or a two-byte UTF-8 letter.
_NOT_WESTERN = re.compile(
    rb"[\x80-\xff]{3}|[\x81-\x83\x88\x8d\x8f\x90\x9d\xa4\xa6\xa8\xaf\xb8]|[\xc2-\xc5\xce\xcf][\x80-\xbf]"
)
_SAMPLE_BYTES = 1024
# In UTF-16, every other byte of Western text is zero. Other text has a few control characters at most.
_UTF16_ZEROS = 0.25
_STRAY_SHARE, _STRAY_COUNT = 0.05, 3
_HINT = (
    "Save it as UTF-8, or name its encoding under `data`, such as `encoding: cp1252`, `gbk` or `shift_jis`."
)


def with_encoding(read: Callable[[str], Result], source: DataFile, stated: str | None) -> Result:
    """Call `read` with the file's encoding. UTF-8 is tried first, so a large file is read only once."""
    known = _evident_encoding(source, stated)
    try:
        return read(known or UTF8)
    except UnicodeError:
        if known:
            raise _undecodable(source, known) from None
    line = 1
    for chunk in _chunks(source):
        if not chunk.isascii() and (foreign := _NOT_WESTERN.search(chunk)):
            line += chunk.count(b"\n", 0, foreign.start())
            raise error("the text here is not UTF-8, and its encoding is unclear", source.at(line), _HINT)
        line += chunk.count(b"\n")
    return read("cp1252")


def read_text(source: DataFile, encoding: str) -> str:
    return source.path.read_text(encoding).lstrip("\ufeff")


def _evident_encoding(source: DataFile, stated: str | None) -> str | None:
    with source.path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    if stated:
        return codecs.lookup(stated).name
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > _UTF16_ZEROS * len(start) and min(even, odd) < _STRAY_SHARE * len(start):
        return "utf-16-le" if odd > even else "utf-16-be"
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", start)) > max(_STRAY_COUNT, _STRAY_SHARE * len(start)):
        hint = "Save the data as CSV, TSV, JSON, JSON Lines, Excel (.xlsx) or Parquet."
        raise error("this is not a text file", source.at(), hint)
    return None


def _undecodable(source: DataFile, encoding: str) -> FigreproError:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    line = 1
    try:
        for chunk in _chunks(source):
            before, bad, _ = decoder.decode(chunk).partition("\ufffd")
            line += before.count("\n")
            if bad:
                break
    except UnicodeError:
        line = 1
    return error(f"the text here is not valid {encoding}", source.at(line), _HINT)


def _chunks(source: DataFile) -> Iterator[bytes]:
    with source.path.open("rb") as file:
        yield from iter(partial(file.read, 2**20), b"")
