"""One rule for the numbers in an array, whatever takes it."""

import array
import os
import pathlib
import pickle

import lightsout as lo
import numpy as np
import pandas
import pytest
import scipy.io
import scipy.sparse

ROWS = [[2, 1], [-3, 4]]


@pytest.mark.parametrize("modulus", [2, 3])
def test_a_determinant_is_that_of_the_integers(modulus):
    scipy.io.mmwrite("matrix.mtx", scipy.sparse.coo_matrix(ROWS))
    pathlib.Path("matrix.txt").write_text("2 1\n-3 4\n")
    reading, writing = os.pipe()
    with open(reading) as pipe:
        with open(writing, "w") as other_end:
            other_end.write(pathlib.Path("matrix.mtx").read_text())
        twice = scipy.sparse.coo_matrix(([1, 1, 1, -3, 4], ([0, 0, 0, 1, 1], [0, 1, 0, 0, 1])))
        for form in (ROWS, np.array(ROWS, np.float32), pandas.DataFrame(ROWS), twice, "matrix.mtx",
                     scipy.sparse.csc_matrix(ROWS), "matrix.txt", f"/dev/fd/{pipe.fileno()}"):
            puzzle = lo.matrix(form, modulus=modulus)
            for same in (puzzle, puzzle.replace(target="on"), pickle.loads(pickle.dumps(puzzle))):
                assert same.determinant(check=True) == 11
            assert puzzle == lo.matrix(ROWS, modulus=modulus)
            assert puzzle != lo.matrix(np.array(ROWS) % modulus, modulus=modulus)


def test_a_puzzle_does_not_follow_its_array():
    rows = np.array(ROWS)
    puzzle = lo.matrix(rows)
    rows[0, 0] = 100
    assert puzzle.determinant() == 11


@pytest.mark.parametrize("modulus", [2, 3])
def test_an_entry_too_large_for_a_determinant_still_plays(modulus):
    pathlib.Path("wide.mtx").write_text(
        f"%%MatrixMarket matrix coordinate integer general\n1 1 1\n1 1 {6**24 * 3 + 1}\n")
    for form in ([[6**30 + 1]], np.array([[6**24 * 3 + 1]], np.uint64), "wide.mtx"):
        puzzle = lo.matrix(form, modulus=modulus)
        assert puzzle.matrix().tolist() == [[1]]
        with pytest.raises(lo.InputError, match="63 bits"):
            puzzle.determinant()


def test_entries_at_one_place_add_up_without_overflow():
    twice = scipy.sparse.coo_matrix((np.array([100, 100], np.int8), ([0, 0], [0, 0])))
    assert lo.matrix(twice).determinant() == lo.determinant(twice) == 200
    ones = scipy.sparse.coo_matrix(([1.0, 1.0], ([0, 0], [0, 0])))
    assert lo.matrix(ones).determinant() == 2


def forms_of(number):
    """Matrices whose first entry is that float32."""
    row = np.array([number, 0], np.float32)
    matrix = np.array([row, [0, 1]], np.float32)
    return [matrix, [[row[0], 0], [0, 1]], [row, [0, 1]], [array.array("f", row), [0, 1]],
            scipy.sparse.csr_matrix(matrix), pandas.DataFrame({0: row, 1: [0, 1]})]


K = 2**31
TAKERS = {
    "determinant": lo.determinant,
    "mod 2": lambda matrix: lo.matrix(matrix).determinant(),
    "mod K": lambda matrix: lo.matrix(matrix, modulus=K).matrix().tolist(),
    "board": lambda matrix: lo.grid(2, modulus=K).board(matrix).tolist(),
    "boards": lambda matrix: lo.matrix(np.eye(2), modulus=K).solve_many(matrix),
    "gf2": lo.gf2.rank,
    "table": lambda matrix: lo.minimal_table([2], modulus=K, stencil=[[1]], start=matrix),
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_a_float_counts_only_where_it_cannot_have_been_rounded(take):
    for matrix in forms_of(2**24 - 1):
        assert take(matrix) == take([[2**24 - 1, 0], [0, 1]])
    for matrix in forms_of(2**24 + 1):
        with pytest.raises(lo.InputError, match="may have been rounded"):
            take(matrix)
    for number in (np.float16(2049), -2.0**53, np.float64(1e300)):
        with pytest.raises(lo.InputError, match="may have been rounded"):
            take([[number, 0], [0, 1]])
    for number in (0.5, np.nan, np.inf):
        with pytest.raises(lo.InputError, match="not a whole number"):
            take(np.array([[number, 0], [0, 1]]))


def test_a_large_integer_beside_floats_stays_exact():
    frame = pandas.DataFrame({0: [2**60 + 1, 0], 1: [0.0, 1.0]})
    assert lo.determinant(frame) == lo.determinant([[2**60 + 1, 0.0], [0, 1]]) == 2**60 + 1
