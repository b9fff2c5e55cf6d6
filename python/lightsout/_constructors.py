"""The ways to make a Puzzle."""

from __future__ import annotations

import os
from typing import Any, SupportsIndex

from . import _arrays, _graphs, _native
from ._arguments import encoded, file_name, integer, word
from ._game import labels_of, layered_bits, pattern_bits
from ._limits import NO_LIMITS
from ._puzzle import Puzzle
from .errors import InputError

LONGEST_SIDE = 2**62


def from_game(game: _native.Game) -> Puzzle:
    return Puzzle(game.puzzle, labels_of(game), game.only, game.target)


def from_named_graph(read: tuple[_native.Puzzle, list[int], list[bytes]]) -> Puzzle:
    puzzle, numbers, names = read
    return Puzzle(puzzle, tuple(numbers) or tuple(map(os.fsdecode, names)) or None)


def grid(rows: SupportsIndex | None = None, cols: SupportsIndex | None = None,
         layers: SupportsIndex = 1, *, rule: str | None = None, topology: str = "grid",
         mask: Any = None, stencil: Any = None) -> Puzzle:
    """A board of cells that are each a light and a button. With one side, it is a square.

    rule: "plus" (the default), "neighbours", "diagonal", "king", "knight", "hex", "row-col" or
        "merlin".
    topology: "grid", "cylinder" or "torus".
    mask: an array, a picture or a file, with 0 at each hole. It implies the size.
    stencil: in place of a rule, a picture with odd sides of what a press in its centre toggles.

    A solid's boards have the shape (layers, rows, cols).

    >>> lo.grid(5, 7, rule="knight", topology="torus")
    <Puzzle: 5x7 torus, knight rule>
    >>> lo.grid(mask="010/111/010", stencil=[[1, 1, 1]])
    <Puzzle: 3x3 grid, a stencil, 5 cells>
    """
    if rule is not None and stencil is not None:
        raise InputError("`stencil` cannot be combined with `rule`")
    holes, mask_layers = (None, None) if mask is None else layered_bits("mask", mask)
    if holes is not None and holes.count() == 0:
        raise InputError("the mask is all holes")
    depth = integer("layers", layers, 1, LONGEST_SIDE)
    if rows is None:
        if holes is None or cols is not None:
            raise TypeError("grid needs the number of rows, or a mask")
        depth = depth if depth > 1 else mask_layers or 1
        rows, cols = holes.rows // depth, holes.cols
    if mask_layers not in (None, depth):
        raise InputError(f"the mask has {mask_layers} layers, and the grid {depth}; "
                         "a solid's shape is (layers, rows, cols)")
    sides = (integer("rows", rows, 1, LONGEST_SIDE),
             integer("cols", rows if cols is None else cols, 1, LONGEST_SIDE), depth)
    return Puzzle(_native.grid(sides, "plus" if rule is None else word("rule", rule),
                               None if stencil is None else pattern_bits("stencil", stencil),
                               word("topology", topology), holes))


def _from_adjacency(adjacency: Any, vertices: Any, rule: str) -> Puzzle:
    if hasattr(adjacency, "reindex"):
        if list(adjacency.index) != list(adjacency.columns):
            raise InputError("the rows and the columns of adjacency differ in their labels")
        vertices = list(adjacency.index) if vertices is None else vertices
    if hasattr(adjacency, "tocoo"):
        puzzle = _sparse_adjacency(adjacency, rule)
    else:
        puzzle = _native.adjacency(pattern_bits("adjacency", adjacency), rule)
    labels = None if vertices is None else tuple(_graphs.edge_list([], vertices).labels)
    if labels is not None and len(labels) != puzzle.lights:
        raise InputError(f"{len(labels)} labels do not fit {puzzle.lights} vertices")
    return Puzzle(puzzle, labels)


def _sparse_adjacency(adjacency: Any, rule: str) -> _native.Puzzle:
    summed = adjacency.tocsr(copy=True)
    summed.sum_duplicates()
    rows, cols = summed.shape
    if rows != cols or (summed != summed.T).nnz > 0:
        raise InputError("an adjacency matrix is square and symmetric; lightsout.matrix takes any")
    other = summed.data[(summed.data != 0) & (summed.data != 1)]
    if len(other) > 0:
        raise InputError(f"adjacency holds {other[0]}, and an entry is 0 or 1")
    entries = _arrays.sparse_entries("adjacency", summed)
    assert entries is not None
    return _native.graph(rows, entries.odd_places(), rule)


def graph(graph: Any = None, *, rule: str = "plus", vertices: Any = None,
          adjacency: Any = None) -> Puzzle:
    """An undirected graph. A press toggles the vertex and its neighbours.

    graph: a NetworkX or Sage graph, a list of edges, graph6 or sparse6 text, or the `pathlib.Path`
        of a file with one graph. A repeated edge counts once, and weights are ignored.
    rule: "plus", or "neighbours" for a press that leaves its own vertex alone.
    vertices: their labels in order, or their number. By default, they are the graph's own, or the
        ends of the edges, sorted.
    adjacency: in place of `graph`, a symmetric matrix of 0 and 1, dense or sparse.

    >>> lo.graph("C~").nullity()
    3
    >>> lo.graph([("b", "c"), ("a", "b")]).labels
    ('a', 'b', 'c')
    """
    rule = word("rule", rule)
    if (graph is None) == (adjacency is None):
        raise TypeError("graph needs a graph or `adjacency`, and not both")
    if adjacency is not None:
        return _from_adjacency(adjacency, vertices, rule)
    if not isinstance(graph, (str, bytes, os.PathLike)):
        labels, ends = _graphs.edge_list(graph, vertices)
        return Puzzle(_native.graph(len(labels), ends, rule), tuple(labels))
    if vertices is not None:
        raise InputError("a text or a file names its own vertices")
    if isinstance(graph, os.PathLike):
        reader = _native.open_graphs(file_name("graph", graph), True, "auto", rule)
    elif isinstance(graph, str) and "." in graph:
        raise InputError(f"{graph!r} is not graph6; give a file as a pathlib.Path")
    else:
        reader = _native.open_graphs(encoded("graph", graph), False, "graph6", rule)
    graphs = reader.read()
    if len(graphs) != 1 or reader.read():
        raise InputError("one graph is needed; lightsout.read_graphs reads any number")
    return from_named_graph(graphs[0])


def matrix(matrix: Any) -> Puzzle:
    """Any linear puzzle, from a matrix with a row for each light and a column for each button.

    It may be an array, lists, a SciPy sparse matrix, a Sage matrix, or the path of a file. Its
    entries are whole numbers, and count mod 2.

    >>> lo.matrix([[1, 1, 0], [0, 1, 1]]).quiet_patterns().tolist()
    [[1, 1, 1]]
    """
    if isinstance(matrix, (str, os.PathLike)):
        game = _native.single_game({"matrix": file_name("matrix", matrix)}, NO_LIMITS)
        return Puzzle(game.puzzle)
    entries = _arrays.sparse_entries("matrix", matrix)
    if entries is not None:
        return Puzzle(_native.sparse_matrix(*entries.shape, entries.odd_places()))
    return Puzzle(_native.dense_matrix(_arrays.matrix_bits("matrix", matrix), None))


def preset(name: str) -> Puzzle:
    """A toy: "classic", "mini", "cube", "orbix", "merlin" or "brain-teaser".

    >>> lo.preset("brain-teaser")
    <Puzzle: 3x3 grid, merlin rule, only lit, with a target>
    """
    return from_game(_native.single_game({"preset": word("name", name).encode()}, NO_LIMITS))
