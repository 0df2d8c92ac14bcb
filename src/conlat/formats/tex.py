"""Users' text in TeX."""

from conlat.core.display import printable

_SPELLED = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}",
    # A row that opens with these would be read as an argument of the \\ before it.
    "[": "{[}", "]": "{]}", "*": "{*}",
    "≤": r"\ensuremath{\leq}", "≥": r"\ensuremath{\geq}", "≠": r"\ensuremath{\neq}",
    "¬": r"\ensuremath{\neg}", "×": r"\ensuremath{\times}", "∅": r"\ensuremath{\emptyset}",
    "→": r"\ensuremath{\rightarrow}",
}  # fmt: skip
_ESCAPES = str.maketrans(_SPELLED | {char: "\\" + char for char in "&%$#_{}"})


def escape(text: str) -> str:
    r"""Make TeX print a text as it is.

    >>> print(escape("R&D 50% a_b"))
    R\&D 50\% a\_b
    """
    return printable(text).translate(_ESCAPES).replace("--", "-{}-")
