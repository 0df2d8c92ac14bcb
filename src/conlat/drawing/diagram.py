"""The one model of a picture, which every renderer draws."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conlat.core.lattice import Lattice
from conlat.drawing import style
from conlat.drawing.text import is_wide

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Label(NamedTuple):
    """Lines of text in a box: a label of a node, or with no node a note of the legend."""

    node: int | None
    colour: str
    """A key of `style.COLOURS`: for a node's label, "intent" or "extent"."""
    lines: tuple[str, ...]
    box: Box
    anchor: str = "start"
    size: float = style.FONT_SIZE
    leader: tuple[float, float] | None = None
    """The end of a dotted line from the node, if the label had to stand off from it."""


class Text(NamedTuple):
    """One line, at the point of its baseline that `anchor` names."""

    x: float
    y: float
    text: str
    anchor: str
    size: float
    colour: str
    is_italic: bool


class Node(NamedTuple):
    x: float
    y: float
    radius: float
    halves: tuple[str, ...]
    """The fields whose half is filled: the upper for "intent", the lower for "extent"."""
    is_lit: bool


@dataclass(frozen=True, eq=False, repr=False)
class Diagram:
    """A lattice, laid out and labelled. A notebook shows it; `conlat.draw` writes it.

    Attributes
    ----------
    positions
        An (x, y) row for each concept, in pixels and with y upward, as ``positions=`` takes them.
    nodes, labels, legend
        What is drawn, in pixels from the top left corner.
    """

    lattice: Lattice
    width: float
    height: float
    nodes: list[Node]
    labels: list[Label]
    legend: list[Label] = field(default_factory=list)

    @property
    def positions(self) -> np.ndarray:
        points = np.array([(node.x, -node.y) for node in self.nodes]).reshape(-1, 2)
        return (points - points.min(axis=0, initial=np.inf)).round(2)

    def edges(self) -> Iterator[tuple[Node, Node, bool]]:
        """Yield each edge's lower and upper end, and whether both are lit."""
        for lower, upper in self.lattice.covers.tolist():
            ends = self.nodes[lower], self.nodes[upper]
            yield *ends, ends[0].is_lit and ends[1].is_lit

    @property
    def edge_width(self) -> float:
        """Thinner for many edges, and thicker for a picture that will be much reduced."""
        covers = len(self.lattice.covers)
        width = 1.1 if covers <= 120 else 0.8 if covers <= 400 else 0.5
        return round(width * min(max(self.width / 1400, 1), 2.5), 2)

    def leaders(self) -> Iterator[tuple[Node, Label, tuple[float, float]]]:
        """Yield each label that has a leader, between the two ends of it."""
        for label in self.labels:
            if label.leader and label.node is not None:
                yield self.nodes[label.node], label, label.leader

    @cached_property
    def has_wide_text(self) -> bool:
        """Whether a label is in Chinese, or in another script that has no italics."""
        return any(map(is_wide, {c for label in self.labels for c in "".join(label.lines)}))

    def is_italic(self, label: Label) -> bool:
        """Italics tell attributes from objects in print without colour."""
        return label.colour == "intent" and not self.has_wide_text

    def texts(self) -> Iterator[Text]:
        """Yield every line of the labels and of the legend."""
        for label in (*self.labels, *self.legend):
            yield from self.lines_of(label)

    def lines_of(self, label: Label) -> Iterator[Text]:
        left, top, right, _ = label.box
        x = {"start": left, "middle": (left + right) / 2, "end": right}[label.anchor]
        for number, line in enumerate(label.lines):
            y = top + (style.BASELINE + number * style.LINE_HEIGHT) * label.size
            yield Text(x, y, line, label.anchor, label.size, label.colour, self.is_italic(label))

    def __repr__(self) -> str:
        return f"<Diagram, {self.width:.0f} x {self.height:.0f} pixels: {self.lattice.title()}>"

    def _repr_svg_(self) -> str:
        from conlat.drawing.svg import svg

        return svg(self)
