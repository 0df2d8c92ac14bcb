"""Reads a formula from text, and points at the place where one goes wrong."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from conlat.core.display import printable, text_width
from conlat.core.names import Names
from conlat.errors import ConlatError
from conlat.theories.classical.formula import MAX_DEPTH, TOO_DEEP, Formula, Literal, joined

# A Chinese keyboard types the full-width signs. Inside a name, "!" and "~" are plain characters.
_SIGNS = r"\s&|()∧∨¬（）＆｜"
_KEYWORD = rf"""(?i:and|or|not)(?![^{_SIGNS}!！~"'“‘])"""
_WORD = rf"(?!{_KEYWORD})[^{_SIGNS}]+"
# No operator stands before it, so a bracket after a word is part of the name: "age (years)>=30".
_ASIDE = rf"\s*[(（][^&|()∧∨（）＆｜]*[)）](?:{_WORD})?"
_NAME = rf"""(?![!！~"'“‘]){_WORD}(?:\s+(?![!！](?!=)){_WORD}|{_ASIDE})*"""
_GRAMMAR = rf"""
?any: all (_OR all)*
?all: term (_AND term)*
?term: NAME | QUOTED | NOT term -> negation | OPEN any _CLOSE -> group
_OR: /\|\|?|∨|｜|(?={_KEYWORD})(?i:or)/
_AND: /&&?|∧|＆|(?={_KEYWORD})(?i:and)/
NOT: /[!！~¬]|(?={_KEYWORD})(?i:not)/
OPEN: /[(（]/
_CLOSE: /[)）]/
QUOTED: /"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’/
NAME: /{_NAME}/
%ignore /\s+/
"""
_SHOWN = 36
"""Characters shown on each side of a fault."""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="any", parser="lalr", lexer="basic")


def parse(text: str, attributes: Names | None = None) -> Formula:
    """Read a formula, and check its names if `attributes` are given.

    >>> parse("can fly and not (age>=30 ∨ 会游泳)")
    Formula('"can fly" & !age>=30 & !会游泳')
    """
    if attributes is not None and text in attributes:
        return Literal(text)
    return _Reader(text, attributes).read()


class _Reader:
    def __init__(self, text: str, attributes: Names | None) -> None:
        self.text, self.attributes = text, attributes

    def read(self) -> Formula:
        try:
            return self._convert(_parser().parse(self.text), 0)
        except UnexpectedCharacters as error:
            raise self._fault("this quote is never closed", error.pos_in_stream) from None
        except UnexpectedToken as error:
            raise self._unexpected(error.token, error.expected) from None

    def _unexpected(self, token: Token, expected: set[str]) -> ConlatError:
        is_end = token.type == "$END"
        if "NAME" in expected:
            cause = "expected an attribute's name"
        elif is_end:
            cause = "expected a closing bracket"
        elif token.type == "_CLOSE":
            cause = "this bracket was never opened"
        else:
            cause = "expected & (and) or | (or)"
        return self._fault(cause, len(self.text) if is_end else token.start_pos)

    def _convert(self, node: Tree[Token] | Token, depth: int) -> Formula:
        if isinstance(node, Token):
            return self._literal(node)
        if node.data in ("any", "all"):
            terms = [self._convert(child, depth) for child in node.children]
            return joined(terms, is_all=node.data == "all")
        sign, inner = node.children
        if depth == MAX_DEPTH and isinstance(sign, Token):
            raise self._fault(TOO_DEEP, sign.start_pos)
        formula = self._convert(inner, depth + 1)
        return ~formula if node.data == "negation" else formula

    def _literal(self, token: Token) -> Formula:
        name = str(token)
        if token.type == "QUOTED":
            name = name[1:-1].replace(2 * name[0], name[0])
        if self.attributes is not None:
            try:
                self.attributes.index(name)
            except ConlatError as error:
                raise self._fault(str(error), token.start_pos) from None
        return Literal(name)

    def _fault(self, cause: str, position: int | None) -> ConlatError:
        at = position or 0
        before = "..." * (at > _SHOWN) + printable(self.text[max(at - _SHOWN, 0) : at])
        after = printable(self.text[at : at + _SHOWN]) + "..." * (len(self.text) > at + _SHOWN)
        lines = [f"where, at character {at + 1}: {cause}", f"    {before}{after}"]
        return ConlatError(
            "\n".join([*lines, " " * (4 + text_width(before)) + "^", *self._hint(at)])
        )

    def _hint(self, at: int) -> list[str]:
        """Point out an attribute around a fault whose name the grammar cuts apart."""
        for name in self.attributes or ():
            around = self.text[max(at - len(name), 0) : at + len(name)]
            if name.strip() and name in around and not re.fullmatch(_NAME, name):
                return [f"To name the attribute {name!r}, put it in quotes."]
        return []
