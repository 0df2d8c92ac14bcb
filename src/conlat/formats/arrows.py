"""Implications as people type them, ``a, b -> c`` on each line, or in conlat's JSON."""

import re

from conlat.errors import ConlatError
from conlat.formats.json_context import parse
from conlat.formats.source import Source

Pair = tuple[list[str], list[str]]

_COMMAS = ",，、"
_QUOTED = r'"(?:[^"]|"")*"'
_NAME = re.compile(rf"\s*({_QUOTED}|[^{_COMMAS}]*?)\s*(?:[{_COMMAS}]|\Z)")
_QUOTED_OR_ARROW = re.compile(rf"{_QUOTED}|(-+>|=+>|→|⇒|－＞)")


def split_names(text: str) -> list[str]:
    """Split names at commas. Braces around them all are dropped; quotes protect a name.

    >>> split_names('{can fly, "small, round"}'), split_names("会飞，会游")
    (['can fly', 'small, round'], ['会飞', '会游'])
    """
    text = text.strip()
    if text == "∅" or text[:1] + text[-1:] == "{}":
        text = text[1:-1]
    return [
        name[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, name) else name
        for name in _NAME.findall(text)
        if name
    ]


def _pair(line: str) -> Pair:
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", line):
        raise ConlatError(f"remove the control character {control[0]!r}")
    arrows = [found for found in _QUOTED_OR_ARROW.finditer(line) if found[1]]
    if len(arrows) != 1:
        raise ConlatError(f"expected one implication such as 'a, b -> c', not {line[:80]!r}")
    premise, conclusion = line[: arrows[0].start()], line[arrows[0].end() :]
    if not conclusion.strip():
        raise ConlatError("nothing follows the arrow; keep each implication on one line")
    return split_names(premise), split_names(conclusion)


def _read_json(source: Source) -> list[Pair]:
    try:
        rules = parse(source)["rules"]
        pairs = [(rule["premise"], rule["conclusion"]) for rule in rules]
        if all(isinstance(side, list) for pair in pairs for side in pair):
            return pairs
    except (LookupError, TypeError):
        pass
    raise source.error('expected {"rules": [{"premise": [...], "conclusion": [...]}, ...]}')


def read(source: Source) -> list[Pair]:
    """Read (premise, conclusion) pairs. Empty lines, and those that start with #, are skipped."""
    if source.format == "json":
        return _read_json(source)
    pairs = []
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        try:
            pairs += [_pair(line)] if line and not line.startswith("#") else []
        except ConlatError as error:
            raise source.error(str(error), number) from None
    return pairs
