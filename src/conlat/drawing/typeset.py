"""A diagram as PDF or PNG, through Typst: the shapes of the SVG, with the text set over them."""

import json
import re
from importlib.resources import files
from typing import Any

from conlat.drawing import style
from conlat.drawing.compiler import Failure, compiled
from conlat.drawing.diagram import Diagram
from conlat.drawing.svg import svg
from conlat.errors import ConlatError

_DPI, _MOST_PIXELS, _LONGEST_PNG_SIDE = 300, 25e6, 30_000
_LONGEST_PDF_SIDE = 19_000
"""In pixels: PDF readers stop at 200 inches."""


def _compile(diagram: Diagram, shapes: str, **output: Any) -> bytes:
    # Names reach the template as data, so none of them is ever read as markup.
    picture = {
        "width": diagram.width,
        "height": diagram.height,
        "unit": 0.75 * min(1, _LONGEST_PDF_SIDE / max(diagram.width, diagram.height)),
        "fonts": style.FONTS,
        "colours": style.COLOURS,
        "texts": [line._asdict() for line in diagram.texts()],
    }
    template = files(__package__).joinpath("diagram.typ").read_bytes()
    inputs = {"picture": json.dumps(picture, ensure_ascii=False), "shapes": shapes}
    outcome = compiled(template, sys_inputs=inputs, timestamp=0, **output)
    if isinstance(outcome, Failure):
        raise _explained(outcome)
    return outcome


def _explained(failure: Failure) -> ConlatError:
    missing = dict.fromkeys(re.findall(r'the text `"(.+?)"` could not', failure.diagnostic))
    if not missing:
        return ConlatError(f"the picture could not be typeset: {failure.message}; write SVG")
    some = ", ".join(f"{text} (U+{ord(text[0]):04X})" for text in list(missing)[:5])
    return ConlatError(
        f"no installed font has a glyph for {some}; install one that does (for Chinese, "
        "Noto Sans CJK), or write SVG or HTML, which use the fonts of whoever views them"
    )


def _archival_pdf(diagram: Diagram, shapes: str) -> bytes:
    """Write PDF/A, which forbids the box that stands for a missing glyph."""
    return _compile(diagram, shapes, format="pdf", pdf_standards="a-2b", pdf_tags=False)


def pdf(diagram: Diagram) -> bytes:
    """Write a vector picture, with its fonts embedded."""
    return _archival_pdf(diagram, svg(diagram, with_text=False))


def png(diagram: Diagram) -> bytes:
    """Write a picture of 300 dots to the inch, or fewer if it is very large."""
    _archival_pdf(diagram, '<svg xmlns="http://www.w3.org/2000/svg"/>')
    longest = max(diagram.width, diagram.height)
    zoom = min((_MOST_PIXELS / diagram.width / diagram.height) ** 0.5, _LONGEST_PNG_SIDE / longest)
    ppi = min(_DPI, 96 * zoom) * max(1, longest / _LONGEST_PDF_SIDE)
    return _compile(diagram, svg(diagram, with_text=False), format="png", ppi=ppi)
