"""From the graphs that users hold to numbered vertices and edges."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import integer, is_collection, wrong_type
from ._limits import NO_LIMITS
from .errors import InputError


class EdgeList(NamedTuple):
    labels: Sequence[Hashable]
    ends: NDArray[np.int64]


def is_graph_object(value: Any) -> bool:
    """Whether it is NetworkX's or Sage's."""
    return hasattr(value, "is_directed")


def _vertices_and_edges(graph: Any) -> tuple[Iterable[Hashable], Iterable[Any]]:
    if graph.is_directed():
        raise InputError("the graph is directed; give its matrix to lightsout.matrix")
    if hasattr(graph, "nodes"):
        return graph.nodes, graph.edges()
    # Sage's own matrices have the vertices sorted, where they can be.
    try:
        return graph.vertices(sort=True), graph.edge_iterator(labels=False)
    except TypeError:
        return graph.vertices(sort=False), graph.edge_iterator(labels=False)


def _ends_of(edges: Any) -> list[Any]:
    if isinstance(edges, np.ndarray):
        if edges.size > 0 and edges.shape[1:] != (2,):
            raise InputError(f"an array of edges has two columns, not the shape {edges.shape}; "
                             "a matrix goes in `adjacency`")
        edges = edges.tolist()
    if isinstance(edges, dict) or hasattr(edges, "tocoo") or hasattr(edges, "nrows"):
        raise TypeError("this is no list of edges; a matrix goes in `adjacency`, "
                        "and a dictionary through networkx.Graph")
    if hasattr(edges, "reindex"):
        raise TypeError("give a DataFrame of edges as frame.to_numpy(), "
                        "and one of a matrix in `adjacency`")
    if not isinstance(edges, Iterable):
        raise wrong_type("the graph", "a graph, graph6 text or a list of edges", edges)
    ends: list[Any] = []
    for edge in edges:
        if isinstance(edge, (str, bytes)) or not hasattr(edge, "__len__"):
            raise wrong_type("an edge", "a pair of vertices", edge)
        if len(edge) != 2:
            raise InputError(f"an edge has two ends, not {len(edge)}; "
                             "a matrix goes in `adjacency`")
        ends.extend(edge)
    return ends


def edge_list(graph: Any, vertices: Any = None) -> EdgeList:
    """Without `vertices`, those of bare edges are sorted, or else in the order of appearance."""
    if is_graph_object(graph):
        own, graph = _vertices_and_edges(graph)
        vertices = own if vertices is None else vertices
    ends = _ends_of(graph)
    labels: Sequence[Any]
    if vertices is None:
        labels = list(dict.fromkeys(ends))
        try:
            labels = sorted(labels)
        except TypeError:
            pass
    elif isinstance(vertices, np.ndarray):
        if vertices.ndim != 1:
            raise InputError(f"vertices must have one dimension, not {vertices.ndim}")
        labels = vertices.tolist()
    elif is_collection(vertices) and not isinstance(vertices, range):
        labels = list(vertices)
        for label in labels:
            if not isinstance(label, Hashable):
                raise wrong_type("each vertex", "hashable", label)
    else:
        labels = vertices if isinstance(vertices, range) else range(
            integer("vertices", vertices, 0, 2**32 - 2))
        _native.require_bytes(200.0 * len(labels), "the graph", NO_LIMITS)
    numbers = {label: number for number, label in enumerate(labels)}
    if len(numbers) != len(labels):
        raise InputError("a vertex is listed twice")
    try:
        numbered = [numbers[end] for end in ends]
    except KeyError as missing:
        raise InputError(f"an edge ends at {missing}, which is no vertex") from None
    return EdgeList(labels, np.array(numbered, dtype=np.int64).reshape(-1, 2))
