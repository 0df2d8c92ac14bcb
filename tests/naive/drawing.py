"""The geometry of a drawing, pair by pair."""

import math
from itertools import combinations


def _turn(a, b, c):
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return 0 if abs(area) < 1e-9 else math.copysign(1, area)


def crossings(points, covers):
    segments = [(points[lower], points[upper]) for lower, upper in covers]
    return sum(
        _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
        for (a, b), (c, d) in combinations(segments, 2)
    )


def distance_to_segment(point, start, end):
    point, start, end = (complex(*one[:2]) for one in (point, start, end))
    share = min(max(((point - start) / (end - start)).real, 0), 1)
    return abs(start + share * (end - start) - point)


def nodes_on_edges(diagram):
    nodes = diagram.nodes
    return [
        (number, lower, upper)
        for lower, upper in diagram.lattice.covers.tolist()
        for number, node in enumerate(nodes)
        if number not in (lower, upper)
        and distance_to_segment(node, nodes[lower], nodes[upper]) <= node.radius + 1
    ]


def overlapping(boxes):
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


def covered_nodes(diagram):
    return [
        (node, box)
        for box in (label.box for label in (*diagram.labels, *diagram.legend))
        for node in diagram.nodes
        if math.hypot(
            max(box[0] - node.x, node.x - box[2], 0), max(box[1] - node.y, node.y - box[3], 0)
        )
        < node.radius
    ]
