"""A diagram in Graphviz's DOT language, with every node and label pinned to its place."""

from collections.abc import Iterator

from conlat.drawing import style
from conlat.drawing.diagram import Diagram, Label, Node
from conlat.drawing.style import COLOURS

_POINTS, _INCHES = 0.75, 1 / 96
_LINE_ENDS = {"start": r"\l", "middle": r"\n", "end": r"\r"}


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def _position(diagram: Diagram, x: float, y: float) -> str:
    return f'pos="{x * _POINTS:.2f},{(diagram.height - y) * _POINTS:.2f}!"'


def _node(node: Node) -> str:
    blank = "glow" if node.is_lit else "paper"
    upper, lower = (COLOURS[f if f in node.halves else blank] for f in ("intent", "extent"))
    lit = f', color="{COLOURS["lit"]}", penwidth={style.LIT_EDGE * _POINTS:.2f}' * node.is_lit
    return f'width={2 * node.radius * _INCHES:.3f}, fillcolor="{upper};0.5:{lower}"{lit}'


def _label(diagram: Diagram, label: Label) -> str:
    left, top, right, bottom = label.box
    text = "".join(_escaped(line) + _LINE_ENDS[label.anchor] for line in label.lines)
    return (
        f'label="{text}", {_position(diagram, (left + right) / 2, (top + bottom) / 2)}, '
        f"width={(right - left) * _INCHES:.3f}, fontsize={label.size * _POINTS}, "
        f'fontcolor="{COLOURS[label.colour]}"'
        + ', fontname="Helvetica-Oblique"'
        * diagram.is_italic(label)
    )


def _leaders(diagram: Diagram) -> Iterator[str]:
    """Draw leaders in xdot operations, so that the graph's only edges are covers."""
    for node, label, end in diagram.leaders():
        points = (
            f"{x * _POINTS:.2f} {(diagram.height - y) * _POINTS:.2f}" for x, y in (node[:2], end)
        )
        yield f"c 7 -{COLOURS[label.colour]} L 2 {' '.join(points)}"


def _statements(diagram: Diagram) -> Iterator[str]:
    # The engine "nop" is `neato -n`: it takes positions as they are, in points.
    yield "graph [layout=nop, outputorder=edgesfirst, rankdir=BT, pad=0.15]"
    if leaders := " ".join(_leaders(diagram)):
        yield f'graph [notranslate=true, _background="S 6 -dotted {leaders}"]'
    yield (
        'node [shape=circle, label="", fixedsize=true, style=filled, gradientangle=270, '
        f'color="{COLOURS["ink"]}"]'
    )
    yield f'edge [dir=none, color="{COLOURS["edge"]}", penwidth={diagram.edge_width * _POINTS:.2f}]'
    for number, node in enumerate(diagram.nodes):
        yield f"c{number} [{_position(diagram, node.x, node.y)}, {_node(node)}]"
    lit = f' [color="{COLOURS["lit"]}", penwidth={style.LIT_EDGE * _POINTS:.2f}]'
    for (lower, upper), (*_, is_lit) in zip(diagram.lattice.covers, diagram.edges(), strict=True):
        yield f"c{lower} -> c{upper}{lit * is_lit}"
    yield (
        'node [shape=plaintext, fixedsize=false, height=0, margin=0, fontname="Helvetica", '
        f'fillcolor="{COLOURS["paper"]}{round(255 * style.BACKING_OPACITY):x}"]'
    )
    for label in diagram.labels:
        yield f"c{label.node}_{label.colour} [{_label(diagram, label)}]"
    for number, note in enumerate(diagram.legend):
        yield f"legend{number} [{_label(diagram, note)}]"


def dot(diagram: Diagram) -> str:
    """Write a graph with a node ``cI`` for concept I, and an edge from each lower cover."""
    return "digraph lattice {\n" + "".join(f"  {line};\n" for line in _statements(diagram)) + "}\n"
