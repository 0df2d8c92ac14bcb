"""What a straight-line drawing costs. Edge e goes up from node ``lower[e]`` to ``upper[e]``."""

import math
from typing import NamedTuple

import numpy as np

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, raw

EDGE_FIELDS = 7


@kernel
def count_clutter(
    xs: Buffer,
    ys: Buffer,
    lower: Buffer,
    upper: Buffer,
    are_disjoint: Buffer,
    squared_margins: Buffer,
    scratch: Buffer,
    counts: Buffer,
) -> None:
    """Count each drawing's crossings, and its nodes within each of two margins of a foreign edge.

    A drawing is a row of `xs` and `ys`. All is in float32, where products on the grid are exact.
    `scratch` has `EDGE_FIELDS` rows, and a column for each edge.
    """
    edges, inner, outer, zero = len(lower), squared_margins[0], squared_margins[1], np.float32(0)
    x0, y0, x1, y1 = raw(scratch[0]), raw(scratch[1]), raw(scratch[2]), raw(scratch[3])
    dx, dy, squared = raw(scratch[4]), raw(scratch[5]), raw(scratch[6])
    for drawing in range(len(xs)):
        x, y = raw(xs[drawing]), raw(ys[drawing])
        crossings = touches = near = 0
        for edge in range(edges):
            x0[edge], y0[edge] = x[lower[edge]], y[lower[edge]]
            x1[edge], y1[edge] = x[upper[edge]], y[upper[edge]]
            dx[edge], dy[edge] = x1[edge] - x0[edge], y1[edge] - y0[edge]
            squared[edge] = dx[edge] * dx[edge] + dy[edge] * dy[edge]
        for a in range(edges):
            is_apart = raw(are_disjoint[a])
            for b in range(a):
                run, rise = x0[b] - x0[a], y0[b] - y0[a]
                cuts_a = (dx[a] * rise > dy[a] * run) ^ (
                    dx[a] * (y1[b] - y0[a]) > dy[a] * (x1[b] - x0[a])
                )
                cuts_b = (dx[b] * rise < dy[b] * run) ^ (
                    dx[b] * (y1[a] - y0[b]) > dy[b] * (x1[a] - x0[b])
                )
                crossings += cuts_a & cuts_b & (is_apart[b] != 0)
        for node in range(xs.shape[1]):
            for edge in range(edges):
                run, rise = x[node] - x0[edge], y[node] - y0[edge]
                along, across = dx[edge] * run + dy[edge] * rise, dx[edge] * rise - dy[edge] * run
                is_beside = (along > zero) & (along < squared[edge])
                touches += is_beside & (across * across < inner * squared[edge])
                near += is_beside & (across * across < outer * squared[edge])
        counts[0, drawing], counts[1, drawing], counts[2, drawing] = crossings, touches, near


@kernel
def count_pairs(xs: Buffer, ys: Buffer, gap: float, counts: Buffer) -> None:
    """Count each drawing's ordered pairs of nodes that are nearer than `gap`, and that mirror."""
    nodes, least = xs.shape[1], np.float32(gap)
    for drawing in range(len(xs)):
        x, y = raw(xs[drawing]), raw(ys[drawing])
        left, right, crowded, mirrored = x[0], x[0], -nodes, 0
        for node in range(nodes):
            left, right = min(left, x[node]), max(right, x[node])
        for a in range(nodes):
            for b in range(nodes):
                crowded += (abs(x[a] - x[b]) < least) & (abs(y[a] - y[b]) < least)
                mirrored += (x[a] + x[b] == left + right) & (y[a] == y[b])
        counts[0, drawing], counts[1, drawing] = crowded, mirrored


class Tariff(NamedTuple):
    """What each flaw of a place costs, in crossings, and the distances that define the flaws."""

    length: float
    rise: float
    touch: float
    crowd: float
    clearance: float
    gap_across: float
    gap_up: float


class Row(NamedTuple):
    """The places low, low + step, ..., and by how much the price changes at each."""

    low: float
    step: float
    changes: Buffer
    """One more than there are places."""


@inline
def _charge(row: Row, end: float, other_end: float, price: float) -> None:
    """Add a price to the places between two ends."""
    last, scale = len(row.changes) - 1.0, 1 / row.step
    row.changes[int(min(max((min(end, other_end) - row.low) * scale + 1, 0.0), last))] += price
    row.changes[int(min(max((max(end, other_end) - row.low) * scale + 1, 0.0), last))] -= price


@inline
def _charge_edges(
    row: Row, tariff: Tariff, covers: Buffer, x: Buffer, y: Buffer, node: int, anchors: Buffer
) -> None:
    """Charge for the shadow that each foreign edge casts from each anchor, and for touching it."""
    height = lowest = highest = y[node]
    for anchor in anchors:
        lowest, highest = min(lowest, y[anchor]), max(highest, y[anchor])
    for edge in range(len(covers)):
        lower, upper = covers[edge, 0], covers[edge, 1]
        bottom, top = y[lower], y[upper]
        if bottom >= highest or top <= lowest or (lower == node) | (upper == node):
            continue
        slope = (x[upper] - x[lower]) / (top - bottom)
        origin = x[lower] - slope * bottom
        for anchor in anchors:
            rise = height - y[anchor]
            first = min(max((bottom - y[anchor]) / rise, 1e-6), 1.0)
            second = min(max((top - y[anchor]) / rise, 1e-6), 1.0)
            if first != second:
                offset, through = origin + slope * y[anchor] - x[anchor], x[anchor] + slope * rise
                _charge(row, through + offset / first, through + offset / second, 1.0)
        if tariff.touch and bottom < height < top:
            centre, margin = (
                origin + slope * height,
                tariff.clearance * math.sqrt(1 + slope * slope),
            )
            _charge(row, centre - margin, centre + margin, tariff.touch)


@inline
def _charge_nodes(
    row: Row, tariff: Tariff, x: Buffer, y: Buffer, node: int, anchors: Buffer
) -> None:
    """Charge for each node that an edge to an anchor would touch, or that would be too near."""
    for other in range(len(x)):
        for anchor in anchors:
            run, rise = x[other] - x[anchor], y[other] - y[anchor]
            share = rise / (y[node] - y[anchor])
            if 0 < share < 1:
                centre, slope = x[anchor] + run / share, run / rise
                margin = tariff.clearance * math.sqrt(1 + slope * slope) / share
                _charge(row, centre - margin, centre + margin, tariff.touch)
        if other != node and abs(y[other] - y[node]) < tariff.gap_up:
            _charge(row, x[other] - tariff.gap_across, x[other] + tariff.gap_across, tariff.crowd)


@kernel
def price_row(
    row: Row,
    tariff: Tariff,
    covers: Buffer,
    x: Buffer,
    y: Buffer,
    node: int,
    anchors: Buffer,
    costs: Buffer,
) -> None:
    """Price each place for a node whose neighbours are `anchors`. `row.changes` is zeroed."""
    _charge_edges(row, tariff, covers, x, y, node, anchors)
    if tariff.touch:
        _charge_nodes(row, tariff, x, y, node, anchors)
    weights = moment = fixed = charged = 0.0
    for anchor in anchors:
        rise = abs(y[node] - y[anchor])
        weight = tariff.length / rise
        weights, moment = weights + weight, moment + weight * x[anchor]
        fixed += weight * (x[anchor] * x[anchor]) + tariff.rise * rise
    for index in range(len(costs)):
        charged += row.changes[index]
        place = row.low + index * row.step
        costs[index] = charged + (weights * place - 2 * moment) * place + fixed
