"""A diagram as TikZ."""

from collections.abc import Iterator

from conlat.drawing import style
from conlat.drawing.diagram import Diagram, Text
from conlat.formats.tex import escape, fonts

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_LONGEST_SIDE = 14_000
"""In points: TeX's lengths end at 16,383."""

# Where TikZ is loaded already, this is being \input, and only the picture counts.
_DOCUMENT = r"""% Compile this file by itself, or \input it in a document that loads tikz.
\ifdefined\tikzpicture\def\conlatend{{}}\else
\documentclass{{article}}
\usepackage[papersize={{{width:.0f}bp,{height:.0f}bp}},margin=1bp]{{geometry}}
{fonts}
\usepackage{{tikz}}
\pagestyle{{empty}}
\def\conlatend{{\end{{document}}}}
\begin{{document}}
\fi
\noindent{{\setbox0\hbox{{%
{picture}}}%
\ifdim\wd0>\linewidth\resizebox{{\linewidth}}{{!}}{{\box0}}\else\box0\fi}}\conlatend
"""


def _unit(diagram: Diagram) -> float:
    """Return the points to a pixel."""
    return round(min(0.75, _LONGEST_SIDE / max(diagram.width, diagram.height)), 4)


def _font(size: float) -> str:
    return rf"\sffamily\fontsize{{{size:.3g}}}{{{size:.3g}}}\selectfont"


def _styles(diagram: Diagram) -> Iterator[str]:
    unit = _unit(diagram)
    yield f"x={unit}bp, y=-{unit}bp"
    yield f"cover/.style={{draw=conlatedge, line width={diagram.edge_width * unit:.2f}bp}}"
    yield f"concept/.style={{draw=conlatink, line width={style.OUTLINE * unit:.2f}bp}}"
    yield f"lit/.style={{draw=conlatlit, line width={style.LIT_EDGE * unit:.2f}bp}}"
    yield "leader/.style={densely dotted}"
    yield f"backing/.style={{fill=conlatpaper, fill opacity={style.BACKING_OPACITY}}}"
    yield f"words/.style={{inner sep=0pt, outer sep=0pt, font={_font(style.FONT_SIZE * unit)}}}"
    yield f"legend/.style={{words, font={_font(style.LEGEND_SIZE * unit)}}}"


def _text(line: Text, unit: float) -> str:
    kind = "words" if line.size == style.FONT_SIZE else "legend"
    text = rf"\textsl{{{escape(line.text)}}}" if line.is_italic else escape(line.text)
    options = f"{kind}, text=conlat{line.colour}, anchor={_ANCHORS[line.anchor]}"
    return rf"\node[{options}] at {_point(line.x, line.y, unit)} {{{text}}};"


def _point(x: float, y: float, unit: float) -> str:
    """Write a point in pixels, unless that number is itself too large for TeX."""
    return f"({x:.1f}, {y:.1f})" if max(x, y) < 16_000 else f"({x * unit:.1f}bp, {-y * unit:.1f}bp)"


def _commands(diagram: Diagram) -> Iterator[str]:
    unit = _unit(diagram)
    yield rf"\useasboundingbox (0, 0) rectangle {_point(diagram.width, diagram.height, unit)};"
    for number, node in enumerate(diagram.nodes):
        yield rf"\coordinate (c{number}) at {_point(node.x, node.y, unit)};"
    for (lower, upper), (*_, is_lit) in zip(diagram.lattice.covers, diagram.edges(), strict=True):
        yield rf"\draw[{'lit' if is_lit else 'cover'}] (c{lower}) -- (c{upper});"
    for box in (label.box for label in diagram.labels):
        yield rf"\fill[backing] {_point(*box[:2], unit)} rectangle {_point(*box[2:], unit)};"
    for _, label, end in diagram.leaders():
        yield rf"\draw[leader, conlat{label.colour}] (c{label.node}) -- {_point(*end, unit)};"
    for number, node in enumerate(diagram.nodes):
        radius = f"{node.radius * unit:.2f}bp"
        disc = f"(c{number}) circle ({radius});"
        yield rf"\fill[conlat{'glow' if node.is_lit else 'paper'}] {disc}"
        for field in node.halves:
            arc = f"arc (0:{180 if field == 'intent' else -180}:{radius})"
            yield rf"\fill[conlat{field}] (c{number}) ++({radius}, 0bp) {arc};"
        yield rf"\draw[{'lit' if node.is_lit else 'concept'}] {disc}"
    yield from (_text(line, unit) for line in diagram.texts())


def tikz(diagram: Diagram) -> str:
    """Write a ``tikzpicture``. The coordinate ``cI`` is concept I, for drawing on."""
    colours = (
        rf"\definecolor{{conlat{name}}}{{HTML}}{{{value[1:].upper()}}}"
        for name, value in style.COLOURS.items()
    )
    opening = "\\begin{tikzpicture}[\n  " + ",\n  ".join(_styles(diagram)) + "]"
    return "\n".join([opening, *colours, *_commands(diagram), "\\end{tikzpicture}%\n"])


def tex(diagram: Diagram) -> str:
    """Write a file that compiles to a page of the picture's size, and can also be input."""
    unit = _unit(diagram)
    width, height = diagram.width * unit + 4, diagram.height * unit + 4
    preamble = fonts(diagram.has_wide_text)
    return _DOCUMENT.format(width=width, height=height, fonts=preamble, picture=tikz(diagram))
