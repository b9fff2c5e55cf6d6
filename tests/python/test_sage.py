"""Sage is too large to install for a test, so these stand in for the methods of it that we call."""

import math
from dataclasses import dataclass
from fractions import Fraction

import lightsout as lo
import pytest


@dataclass
class Ring:
    prime: int
    size: float

    def characteristic(self):
        return self.prime

    def cardinality(self):
        return self.size


ZZ, GF2, GF3, GF4 = Ring(0, math.inf), Ring(2, 2), Ring(3, 3), Ring(2, 4)


def element(ring, value):
    return type("Element", (Fraction,), {"parent": lambda self: ring})(value)


@dataclass
class Vector:
    ring: Ring
    values: list

    def base_ring(self):
        return self.ring

    def __len__(self):
        return len(self.values)

    def __iter__(self):
        return (element(self.ring, value) for value in self.values)


class Matrix(Vector):
    def nrows(self):
        return len(self.values)

    def ncols(self):
        return len(self.values[0])

    def dict(self):
        return {(row, col): element(self.ring, value) for row, values in enumerate(self.values)
                for col, value in reversed(list(enumerate(values))) if value}


@dataclass
class Graph:
    pairs: list

    def is_directed(self):
        return False

    def vertices(self, sort):
        found = list(dict.fromkeys(end for pair in self.pairs for end in pair))
        return sorted(found) if sort else found

    def edge_iterator(self, labels):
        return iter(self.pairs)


def test_a_graph_has_its_vertices_sorted_where_they_can_be():
    assert lo.graph(Graph([("c", "a"), ("a", "b")])) == lo.graph([("a", "b"), ("a", "c")])
    assert lo.graph(Graph([(1, "a")])).labels == (1, "a")
    assert lo.nullity_table([Graph([(1, 2)])])["nullity"].tolist() == [1]


def test_matrices_and_vectors_are_taken():
    assert lo.matrix(Matrix(ZZ, [[2, 1], [-3, 4]])).determinant() == 11
    assert lo.gf2.solve(Matrix(GF2, [[1, 1], [0, 1]]), Vector(GF2, [1, 0])).tolist() == [1, 0]
    assert lo.grid(2).board(Matrix(GF2, [[0, 1], [0, 0]])).tolist() == [[0, 1], [0, 0]]
    puzzle = lo.matrix(Matrix(GF3, [[2, 1], [0, 1]]), modulus=3)
    assert puzzle.press("off", Vector(GF3, [1, 2])).tolist() == [1, 2]


@pytest.mark.parametrize("modulus", [2, 4, 5])
@pytest.mark.parametrize("value, cause", [
    (Matrix(GF3, [[1, 2]]), "ring of 3"), (Matrix(GF4, [[1, 1]]), "ring of 4"),
    ([[element(GF3, 2)]], "ring of 3"), ([Vector(GF3, [2])], "ring of 3"),
    (Matrix(ZZ, [[Fraction(1, 2)]]), "not a whole number")])
def test_another_ring_is_refused(value, cause, modulus):
    with pytest.raises(lo.InputError, match=cause):
        lo.matrix(value, modulus=modulus)
