"""Users' text in TeX, and the fonts that set it."""

import logging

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
_LATIN_FONTS = r"""\ifdefined\Umathchar\else\usepackage[T1]{fontenc}\fi
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}"""


def fonts(is_chinese: bool) -> str:
    """Return the lines of a preamble that load fonts, and say if they need another engine."""
    if not is_chinese:
        return _LATIN_FONTS
    logging.getLogger("conlat").warning(
        "The names need the ctex package; compile with xelatex or lualatex."
    )
    return r"\usepackage{ctex}"


def escape(text: str) -> str:
    r"""Make TeX print a text as it is.

    >>> print(escape("R&D 50% a_b"))
    R\&D 50\% a\_b
    """
    return printable(text).translate(_ESCAPES).replace("--", "-{}-")
