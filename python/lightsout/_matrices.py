"""Matrices of integers, dense or sparse, and the forms in which the library takes them."""

from __future__ import annotations

import contextlib
import os
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._game import picture_text, text_bytes
from ._integers import Entries, Exact, entries, exact
from ._limits import NO_LIMITS
from .errors import InputError

Matrix = Union[Exact, Entries]
# The rows, the columns, and a row, a column and a value for each entry.
Triples = tuple[int, int, NDArray[np.int64]]


def in_memory(name: str, value: Any, modulus: int | None,
              limits: _native.Limits = NO_LIMITS) -> Matrix:
    """From an array, lists, a DataFrame, a sparse or a Sage matrix."""
    if (sparse := entries(name, value, modulus)) is not None:
        return sparse
    array = exact(name, value, modulus, limits)
    if array.ndim != 2:
        raise InputError(f"{name} must have two dimensions, not {array.ndim}")
    return array


def entries_of(puzzle: _native.Puzzle) -> Entries:
    listed = puzzle.effects().reshape(-1, 3)
    return Entries.summed((puzzle.lights, puzzle.buttons), listed[:, :2], listed[:, 2])


def _from_text(name: str, text: bytes, modulus: int | None) -> Entries:
    try:
        return entries_of(_native.read_integers(name, text, None))
    except InputError:
        # An entry of over 63 bits has only a residue. A pipe cannot be read again for that.
        if modulus is not None and (os.path.isfile(text) or not os.path.exists(text)):
            with contextlib.suppress(InputError):
                reduced = entries_of(_native.read_integers(name, text, modulus))
                return reduced._replace(is_reduced=True)
        raise


def in_any_form(name: str, value: Any, modulus: int | None) -> Entries:
    """The same, or from a text or a file."""
    if isinstance(value := picture_text(value), (str, os.PathLike)):
        return _from_text(name, text_bytes(name, value), modulus)
    return as_entries(in_memory(name, value, modulus))


def as_entries(matrix: Matrix) -> Entries:
    if isinstance(matrix, Entries):
        return matrix
    _native.require_bytes(float(matrix.size), "the matrix", NO_LIMITS)
    _native.require_bytes(64.0 * np.count_nonzero(matrix), "the matrix", NO_LIMITS)
    return Entries((len(matrix), matrix.shape[1]), np.argwhere(matrix), matrix[matrix != 0])


def same(a: Matrix | None, b: Matrix | None) -> bool:
    if a is None or b is None:
        return a is b
    a, b = as_entries(a), as_entries(b)
    return ((a.shape, a.is_reduced) == (b.shape, b.is_reduced)
            and np.array_equal(a.places, b.places) and a.values.tolist() == b.values.tolist())


def odd_places(matrix: Entries) -> NDArray[np.int64]:
    return np.ascontiguousarray(matrix.places[matrix.values % 2 == 1])


def bits(name: str, matrix: Matrix, limits: _native.Limits) -> _native.Bits:
    """Mod 2."""
    if isinstance(matrix, Entries):
        return _native.from_places(*matrix.shape, odd_places(matrix), limits)
    return _arrays.parities(name, matrix, limits)[0]


def is_exact(matrix: Entries) -> bool:
    """Whether the library can hold each entry in full."""
    return not matrix.is_reduced and (len(matrix.values) == 0 or (
        -2**63 < int(matrix.values.min()) and int(matrix.values.max()) < 2**63))


def triples(matrix: Entries, modulus: int | None) -> Triples:
    """If an entry has over 63 bits, all are reduced, which takes a modulus."""
    values = matrix.values
    if not is_exact(matrix):
        if modulus is None:
            raise InputError("a determinant takes integers of at most 63 bits")
        values = values.astype(object) % modulus
    return *matrix.shape, np.ascontiguousarray(
        np.column_stack([matrix.places, values.astype(np.int64)]), np.int64)
