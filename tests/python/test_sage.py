"""Left out unless Sage is installed: sage -python -m pytest tests/python/test_sage.py"""

import warnings

import lightsout as lo
import pytest

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    sage = pytest.importorskip("sage.all")

# Sage leaves the pipes of its own subprocesses open.
pytestmark = pytest.mark.filterwarnings("ignore")


def test_sages_numbers_are_taken():
    five = sage.Integer(5)
    assert lo.grid(five).solve(time_limit=sage.RR(2.5), threads=sage.Integer(1)).presses == 15
    assert lo.nullity_table(sage.srange(4, 6))["nullity"].tolist() == [4, 2]
    assert lo.nullity_table([(five, five)], check=sage.Integer(1))["nullity"].tolist() == [2]
    assert lo.grid(2).board({(sage.Integer(0), sage.Integer(1))}).tolist() == [[0, 1], [0, 0]]
    assert lo.grid(1, 2).board([[sage.GF(2)(1), sage.QQ(0)]]).tolist() == [[1, 0]]


def test_sages_graphs_keep_their_labels_and_order():
    for graph in (sage.graphs.PetersenGraph(), sage.graphs.Grid2dGraph(4, 4),
                  sage.graphs.CubeGraph(3)):
        puzzle = lo.graph(graph)
        matrix = graph.adjacency_matrix().change_ring(sage.GF(2)) + 1
        assert puzzle.labels == tuple(graph.vertices(sort=True))
        assert sage.matrix(sage.GF(2), puzzle.matrix()) == matrix
        assert puzzle.nullity() == matrix.nullity()
        assert lo.graph(adjacency=graph.adjacency_matrix()) == lo.matrix(matrix)
    assert lo.graph(sage.Graph([(1, "a")])).nullity() == 1
    assert lo.nullity_table(sage.graphs(4))["nullity"].tolist() == [
        (graph.adjacency_matrix().change_ring(sage.GF(2)) + 1).nullity() for graph in sage.graphs(4)
    ]


@pytest.mark.parametrize("ring", ["GF(2)", "ZZ", "Zmod(2)"])
@pytest.mark.parametrize("sparse", [False, True])
def test_sages_matrices_and_vectors_are_taken(ring, sparse, random):
    ring = sage.sage_eval(ring)
    a = sage.matrix(ring, random.integers(-3, 4, (30, 40)).tolist(), sparse=sparse)
    binary = a.change_ring(sage.GF(2))
    assert lo.gf2.rank(a) == binary.rank()
    kernel = binary.right_kernel().echelonized_basis_matrix()
    assert sage.matrix(sage.GF(2), lo.gf2.kernel(a).tolist()) == kernel
    b = binary.column(3)
    assert binary * sage.vector(sage.GF(2), lo.gf2.solve(a, b)) == b
    assert lo.matrix(a).solve(b).solvable
    assert lo.grid(3).solve(sage.ones_matrix(ring, 3, sparse=sparse)).presses == 5
    assert lo.gf2.kernel(sage.matrix(ring, 0, 3)).shape == (3, 3)


def test_what_is_not_over_gf2_is_refused():
    for value in (sage.matrix(sage.GF(3), [[1, 2]]), sage.matrix(sage.GF(4), [[1, 1]]),
                  [[sage.GF(3)(2)]], sage.matrix([[sage.QQ(1) / 2]]), [[sage.RR(0.5)]]):
        with pytest.raises(ValueError, match="over|whole"):
            lo.gf2.rank(value)
    with pytest.raises(ValueError, match="holds 2"):
        lo.grid(1).solve(sage.matrix([[2]]))
