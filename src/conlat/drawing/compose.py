"""Makes the diagram of a lattice: layout, then labels, then legend and margins."""

from collections import defaultdict

import numpy as np

from conlat.core.lattice import Lattice
from conlat.drawing import style
from conlat.drawing.diagram import Box, Diagram, Label, Node
from conlat.drawing.labels import FIELDS, LABELS, Caption, Note, captions, legend
from conlat.drawing.layout import is_kept_clear, lay_out
from conlat.drawing.layout.measure import clearance
from conlat.drawing.options import Options, lit_nodes, node_sizes
from conlat.drawing.order import Order
from conlat.drawing.placement import SPOTS, Labeller, Placement, Spot, spots_around
from conlat.drawing.positions import given_positions
from conlat.drawing.text import ems, wrap

_MARGIN, _LEGEND_EMS = 12, 36
_RADIUS, _LEAST_RADIUS, _MOST_RADIUS = 6.0, 3.0, 13.0


def _radii(lattice: Lattice, options: Options) -> np.ndarray:
    if options.node_size is None:
        return np.full(len(lattice), _RADIUS)
    areas = node_sizes(lattice, options.node_size) * (_MOST_RADIUS**2 - _LEAST_RADIUS**2)
    return np.sqrt(_LEAST_RADIUS**2 + areas).round(2)


def _size(lines: tuple[str, ...], font_size: float = style.FONT_SIZE) -> tuple[float, float]:
    return max(map(ems, lines), default=0) * font_size, len(lines) * style.LINE_HEIGHT * font_size


def _unit(order: Order, points: np.ndarray, radius: float) -> float:
    """Choose the pixels to a unit of the grid, so that nodes keep clear of edges."""
    if not is_kept_clear(order):
        return radius + 3
    roomy = np.clip(68 / max(order.size, 1) ** (1 / 3), 16, 28)
    return float(max(roomy, (radius + 3) / max(clearance(points, order.covers), 0.1)))


def _placed(
    lattice: Lattice, order: Order, written: list[Caption], radii: np.ndarray, options: Options
) -> Placement:
    nodes = np.array([caption.node for caption in written], np.intp)
    sizes = np.array([_size(caption.lines) for caption in written]).reshape(-1, 2)
    is_above = np.array([caption.field == FIELDS[0] for caption in written], bool)
    labeller = Labeller(order.covers, radii, nodes, spots_around(sizes, radii[nodes], is_above))
    if options.positions is not None:
        return labeller.fit(given_positions(lattice, options.positions) * (1, -1), [1], patience=0)
    points = lay_out(order, options.layout)
    centres = (points * (1, -1) * _unit(order, points, radii.max(initial=0))).round(2)
    return labeller.fit(centres, [1, 1.25, 1.55, 1.9], patience=5)


def _notes(lattice: Lattice, options: Options) -> list[Note]:
    notes = []
    if options.legend:
        notes = legend(lattice, options.labels)
        if isinstance(options.node_size, str):
            notes.append(Note(f"A node's area grows with its {options.node_size}."))
    if not lattice.complete:
        notes.append(Note(f"Incomplete: stopped by the {lattice.stopped_by}."))
    return notes if len(lattice) else [*notes, Note("No concepts.")]


def _legend(notes: list[Note], top: float) -> list[Label]:
    labels = []
    for text, field in notes:
        lines = wrap(text.split(), _LEGEND_EMS)
        width, height = _size(lines, style.LEGEND_SIZE)
        box = (_MARGIN, top, _MARGIN + width, top + height)
        labels.append(Label(None, field or "note", lines, box, size=style.LEGEND_SIZE))
        top += height + 1
    return labels


def _label(caption: Caption, box: Box, spot: Spot, node: Node) -> Label:
    left, top, right, bottom = box
    nearest = min(max(node.x, left), right), min(max(node.y, top), bottom)
    return Label(*caption, box, spot.anchor, leader=nearest if spot.has_leader else None)


def compose(lattice: Lattice, options: Options) -> Diagram:
    """Lay out and label a lattice."""
    order = Order(len(lattice), lattice.covers)
    radii, is_lit = _radii(lattice, options), lit_nodes(lattice, options.highlight)
    written = captions(lattice, order, options.labels, options.max_names)
    centres, spots, boxes, _ = _placed(lattice, order, written, radii, options)

    corners = np.vstack([centres - radii[:, None], centres + radii[:, None], boxes.reshape(-1, 2)])
    low, high = (corners.min(axis=0), corners.max(axis=0)) if len(corners) else np.zeros((2, 2))
    notes = _legend(_notes(lattice, options), high[1] - low[1] + 2.5 * _MARGIN)
    ends = np.vstack([high - low + _MARGIN, *(note.box[2:] for note in notes)]).max(axis=0)
    width, height = np.ceil(ends + _MARGIN).tolist()
    shift = np.round([(width - low[0] - high[0]) / 2, _MARGIN - low[1]])

    halves: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for node, field, _ in written:
        if LABELS[options.labels][field] == "reduced":
            halves[node] += (field,)
    nodes = [
        Node(x, y, float(radii[node]), halves[node], bool(is_lit[node]))
        for node, (x, y) in enumerate((centres + shift).round(2).tolist())
    ]
    shifted = (boxes + np.tile(shift, 2)).round(2).tolist()
    labels = [
        _label(caption, tuple(box), SPOTS[spot], nodes[caption.node])
        for caption, box, spot in zip(written, shifted, spots, strict=True)
    ]
    return Diagram(lattice, width, height, nodes, labels, notes)
