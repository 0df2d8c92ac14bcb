"""What the text of a table's cell means: yes or no, a number, or a missing value."""

import datetime
import re
from unicodedata import normalize

import numpy as np

TICKS, CROSSES = frozenset("✓✔√☑✅"), frozenset("x×✕")
_YES = {"1", "true", "yes", "是", *TICKS, *CROSSES}
_NO = {"0", "false", "no", "否", ".", "-", "", "–", "—", "−"}
_MEANINGS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
_MISSING = {"", "?", "na", "n/a", "nan", "null", "<na>", "#n/a"}
_SHEET_ERROR = re.compile(r"#(div/0!|value!|ref!|name\?|num!|null!)")
_NAMING = re.compile(r"(.*[ _])?(id|name|title|object)|对象|名称|姓名|名字|.*[编序学工]号")
_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?)", re.ASCII)


def folded(text: str) -> str:
    """Drop what does not change a cell's meaning: case, outer spaces and full width."""
    if not text.isascii():
        text = normalize("NFKC", text).replace("\ufe0f", "")
    return text.strip().lower()


def as_number(text: str, *, decimal_comma: bool = False) -> float | None:
    """Read a plain decimal number, or return None.

    >>> as_number("１.５"), as_number("1,5", decimal_comma=True), as_number("1,5")
    (1.5, 1.5, None)
    """
    plain = folded(text).replace("−", "-")
    plain = plain.replace(",", ".") if decimal_comma else plain
    return float(plain) if _NUMBER.fullmatch(plain) else None


def yes_or_no(text: str) -> bool | None:
    """Read a cell of a cross table, or return None if it is neither yes nor no.

    >>> [yes_or_no(cell) for cell in ("X", "1.0", "否", "", "?", "2")]
    [True, True, False, False, None, None]
    """
    if (meaning := _MEANINGS.get(folded(text))) is not None:
        return meaning
    # "1,000" and "1.000" may be a thousand, and "01" is a code.
    if re.fullmatch(r"1[.,]000|0\d+", folded(text)):
        return None
    number = as_number(text, decimal_comma=True)
    return bool(number) if number in (0, 1) else None


def is_code(text: str) -> bool:
    """Tell whether digits would not survive as a number: 007, or an identity card's."""
    return text.isdecimal() and (len(text) > 15 or (len(text) > 1 and text[0] == "0"))


def is_missing(text: str) -> bool:
    """Tell whether a cell of a many-valued table has no value."""
    plain = folded(text)
    return plain in _MISSING or bool(_SHEET_ERROR.fullmatch(plain))


def heads_names(header: str) -> bool:
    """Tell whether a header, such as "id" or "姓名", says that its column identifies the rows."""
    return bool(_NAMING.fullmatch(folded(header)))


def cell_text(value: object) -> str:
    """Spell a typed cell, from a sheet or a frame, as a CSV file would hold it."""
    if isinstance(value, str):
        return value
    if isinstance(value, float | np.floating):
        return str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
