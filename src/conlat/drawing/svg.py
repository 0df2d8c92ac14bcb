"""A diagram as SVG."""

from collections.abc import Iterator
from html import escape

from conlat.drawing import style
from conlat.drawing.diagram import Diagram, Node, Text
from conlat.drawing.style import COLOURS


def _edges(diagram: Diagram) -> Iterator[str]:
    yield f'<g class="edges" stroke="{COLOURS["edge"]}" stroke-width="{diagram.edge_width}">'
    lit = f' stroke="{COLOURS["lit"]}" stroke-width="{style.LIT_EDGE}"'
    for low, high, is_lit in diagram.edges():
        yield f'<line x1="{low.x}" y1="{low.y}" x2="{high.x}" y2="{high.y}"{lit * is_lit}/>'
    yield "</g>"


def _backings(diagram: Diagram) -> Iterator[str]:
    yield f'<g class="backings" fill="{COLOURS["paper"]}" fill-opacity="{style.BACKING_OPACITY}">'
    for left, top, right, bottom in (label.box for label in diagram.labels):
        size = f'width="{right - left:.2f}" height="{bottom - top:.2f}"'
        yield f'<rect x="{left}" y="{top}" {size} rx="4"/>'
    yield "</g>"


def _leaders(diagram: Diagram) -> Iterator[str]:
    for node, label, (x, y) in diagram.leaders():
        dots = f'stroke="{COLOURS[label.colour]}" stroke-dasharray="{style.LEADER_DASHES}"'
        yield f'<path d="M{node.x} {node.y}L{x} {y}" {dots}/>'


def _node(node: Node) -> Iterator[str]:
    x, y, radius = node.x, node.y, node.radius
    lit = f' stroke="{COLOURS["lit"]}" stroke-width="{style.LIT_EDGE}" fill="{COLOURS["glow"]}"'
    yield f'<circle cx="{x}" cy="{y}" r="{radius}"{lit * node.is_lit}/>'
    inner = round(radius - (style.LIT_EDGE if node.is_lit else style.OUTLINE) / 2, 2)
    for field in node.halves:
        arc = f"a{inner} {inner} 0 0 {int(field == 'intent')} {2 * inner} 0z"
        yield f'<path d="M{x - inner:.2f} {y}{arc}" fill="{COLOURS[field]}" stroke="none"/>'


def _nodes(diagram: Diagram) -> Iterator[str]:
    outline = f'stroke="{COLOURS["ink"]}" stroke-width="{style.OUTLINE}"'
    yield f'<g class="nodes" fill="{COLOURS["paper"]}" {outline}>'
    yield from ("".join(_node(node)) for node in diagram.nodes)
    yield "</g>"


def _text(line: Text) -> str:
    place = f'x="{line.x:.2f}" y="{line.y:.2f}" text-anchor="{line.anchor}"'
    look = f'font-size="{line.size}" fill="{COLOURS[line.colour]}"'
    italic = ' font-style="italic"' * line.is_italic
    return f"<text {place} {look}{italic}>{escape(line.text, quote=False)}</text>"


def _labels(diagram: Diagram) -> Iterator[str]:
    for label in (*diagram.labels, *diagram.legend):
        lines = "".join(map(_text, diagram.lines_of(label)))
        whole = escape(" ".join(label.lines))
        yield f'<g aria-label="{whole}">{lines}</g>' if len(label.lines) > 1 else lines


def svg(diagram: Diagram, *, with_text: bool = True) -> str:
    """Write a diagram. Its text stays text, which the viewer sets in a font of its own."""
    width, height = f"{diagram.width:.0f}", f"{diagram.height:.0f}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{style.FONT_FAMILY}">',
        f"<title>{escape(diagram.lattice.title())}</title>",
        f'<rect width="{width}" height="{height}" fill="{COLOURS["paper"]}"/>',
        *_edges(diagram),
        *_backings(diagram),
        *_leaders(diagram),
        *_nodes(diagram),
        '<g class="labels tex2jax_ignore mathjax_ignore">',
        *(_labels(diagram) if with_text else ()),
        "</g></svg>\n",
    ]
    return "\n".join(lines)
