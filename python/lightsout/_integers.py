"""The one way from the arrays that users hold to exact integers, for every modulus.

A `modulus` here only says which finite ring, beside the integers, the values may come from.
"""

from __future__ import annotations

import array as standard_array
import math
import numbers
import operator
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _labels, _native
from ._arguments import wrong_type
from ._graphs import is_graph_object
from ._limits import NO_LIMITS
from .errors import InputError

# Of truth values, of integers in the machine's byte order, or of Python's if one needs that.
Exact = NDArray[Any]


class Entries(NamedTuple):
    """The entries of a matrix that are not 0, by rising row and then column."""

    shape: tuple[int, int]
    places: NDArray[np.int64]
    values: Exact
    # Whether a file held an entry of over 63 bits, so that the values are right only mod K.
    is_reduced: bool = False

    @staticmethod
    def summed(shape: tuple[int, int], places: NDArray[np.int64], values: Exact) -> Entries:
        """From any order. Values at one place add up, and truth values do so by "or"."""
        steps = np.diff(places, axis=0)
        if not np.where(steps[:, 0] != 0, steps[:, 0] > 0, steps[:, 1] > 0).all():
            order = np.lexsort((places[:, 1], places[:, 0]))
            places, values = places[order], values[order]
            firsts = np.flatnonzero(np.r_[True, np.diff(places, axis=0).any(axis=1)])
            if len(firsts) < len(places):
                values = (np.logical_or.reduceat(values, firsts) if values.dtype == bool else
                          _narrowed(np.add.reduceat(values.astype(object), firsts)))
                places = places[firsts]
        return Entries(shape, places[values != 0], values[values != 0])


def _require_ring(name: str, characteristic: int, size: Any, modulus: int | None) -> None:
    if not size == characteristic == modulus:
        wanted = "the integers" if modulus is None else f"the integers, or those mod {modulus}"
        raise InputError(f"{name} is over a ring of {size} elements, and not over {wanted}")


def _require_sage_ring(name: str, ring: Any, modulus: int | None) -> None:
    if ring.characteristic() != 0:
        _require_ring(name, ring.characteristic(), ring.cardinality(), modulus)


def _whole(name: str, value: Any, modulus: int | None) -> int:
    if hasattr(value, "parent") and hasattr(value.parent(), "characteristic"):
        _require_sage_ring(name, value.parent(), modulus)
    elif isinstance(value, (list, tuple, np.ndarray)):
        raise InputError(f"the rows of {name} differ in length")
    elif isinstance(value, np.bool_) or hasattr(value, "__index__"):
        return int(value)
    elif not isinstance(value, (numbers.Real, Decimal)):
        raise wrong_type(f"each entry of {name}", "a whole number", value)
    try:
        number = int(value)
    except (ValueError, OverflowError):
        number = None
    if number is None or number != value:
        raise InputError(f"{name} holds {value}, which is not a whole number")
    # A float that cannot be told from its neighbours may stand for any of them.
    one = type(value)(1) if isinstance(value, np.floating) else 1
    if not isinstance(value, Decimal) and (value + one - value != 1 or value - (value - one) != 1):
        raise InputError(f"{name} holds {value}, which may have been rounded; use integers")
    return number


def _narrowed(array: NDArray[np.object_]) -> Exact:
    try:
        return array.astype(np.int64)
    except OverflowError:
        return array


def _from_objects(name: str, array: NDArray[Any], modulus: int | None) -> Exact:
    entries = array.ravel().tolist()
    if not set(map(type, entries)) <= {int, bool}:
        entries = [_whole(name, entry, modulus) for entry in entries]
        array = np.array(entries, object).reshape(array.shape)
    return _narrowed(array)


def _from_floats(name: str, array: NDArray[Any]) -> Exact:
    ones = np.asarray(array == 1)
    if np.count_nonzero(array) == np.count_nonzero(ones):
        return ones
    broken = ~np.isfinite(array) | (array != np.floor(array))
    if _whole(name, array[broken][0] if broken.any() else np.abs(array).max(), None) < 2**63:
        return array.astype(np.int64)
    return _from_objects(name, array, None)


def as_lists(name: str, array: Exact) -> Any:
    """Nested lists of Python's integers."""
    _native.require_bytes(48.0 * array.size, f"converting {name}", NO_LIMITS)
    return (array.astype(np.uint8) if array.dtype == bool else array).tolist()


def _with_exact_rows(name: str, value: Any, modulus: int | None) -> Any:
    """NumPy would drop the precision, the ring, the mask and the labels of an array in a list."""
    if not isinstance(value, (list, tuple)):
        is_array = (getattr(value, "ndim", 0) > 0 or isinstance(value, standard_array.array)
                    or hasattr(value, "base_ring") and hasattr(value, "__len__"))
        return as_lists(name, exact(name, value, modulus)) if is_array else value
    if set(map(type, value)) <= {int, bool, float}:
        return value
    return [_with_exact_rows(name, item, modulus) for item in value]


def _as_array(name: str, value: Any, modulus: int | None, limits: _native.Limits) -> NDArray[Any]:
    if isinstance(value, np.ndarray):
        if hasattr(value, "mask") and np.ma.is_masked(value):
            raise InputError(f"{name} has masked entries; fill them first")
        # An array of the package galois may be over any field.
        if hasattr(field := type(value), "characteristic"):
            _require_ring(name, field.characteristic, getattr(field, "order"), modulus)
        return np.asarray(value)
    if isinstance(value, (list, tuple)):
        # NumPy would round a large integer that stands beside a float or a negative one.
        return np.array(_with_exact_rows(name, value, modulus), object)
    if _labels.is_pandas(value):
        _labels.require_rising(name, value)
        if value.ndim == 1 or len(set(value.dtypes)) < 2:
            return np.asarray(value)
        # So would pandas, with columns of several types.
        return np.array([exact(name, column, modulus).tolist() for _, column in value.items()],
                        object).T
    if hasattr(value, "reindex") or is_graph_object(value):
        raise wrong_type(name, "an array, or a set if it holds labels", value)
    if hasattr(value, "tocoo") and len(value.shape) != 2:
        return np.asarray(value.toarray())
    if (sparse := entries(name, value, modulus)) is not None:
        _native.require_bytes(8.0 * math.prod(sparse.shape), f"converting {name}", limits)
        array = np.zeros(sparse.shape, sparse.values.dtype)
        array[sparse.places[:, 0], sparse.places[:, 1]] = sparse.values
        return array
    if hasattr(value, "base_ring"):
        _require_sage_ring(name, value.base_ring(), modulus)
        return np.array(list(value), object)
    is_typed = hasattr(value, "__array__") or isinstance(value, (standard_array.array, memoryview))
    return np.asarray(value) if is_typed else np.array(value, object)


def exact(name: str, value: Any, modulus: int | None, limits: _native.Limits = NO_LIMITS) -> Exact:
    """An array of the same integers. Labels must rise, so match any others first."""
    array: NDArray[Any] = value
    if type(value) is not np.ndarray:
        try:
            array = _as_array(name, value, modulus, limits)
        except InputError:
            raise
        except ValueError:
            raise InputError(f"the rows of {name} differ in length") from None
    if array.ndim == 0:
        raise wrong_type(name, "an array or a list", value)
    kind = array.dtype.kind
    if kind in "biu" and array.dtype.isnative:
        return array
    if kind not in "iufO":
        raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
    # An array with strides of zero may be far larger than the memory.
    _native.require_bytes(array.size * (array.itemsize + 8.0), f"converting {name}", limits)
    if kind == "O":
        return _from_objects(name, array, modulus)
    if kind == "f":
        return _from_floats(name, array)
    return np.asarray(array, array.dtype.newbyteorder("="))


def entries(name: str, value: Any, modulus: int | None) -> Entries | None:
    """Those of a SciPy sparse matrix or of a Sage matrix; None for anything else."""
    if isinstance(value, (np.ndarray, list)) or _labels.is_pandas(value):
        return None
    if hasattr(value, "tocoo") and len(value.shape) == 2:
        listed = value.tocoo()
        values = exact(name, listed.data, modulus)
        if listed.dtype != bool and values.dtype == bool:
            values = values.view(np.uint8)
        return Entries.summed(listed.shape,
                              np.stack([listed.row, listed.col], axis=1).astype(np.int64), values)
    if hasattr(value, "base_ring") and hasattr(value, "nrows"):
        _require_sage_ring(name, value.base_ring(), modulus)
        found = value.dict()
        return Entries.summed((operator.index(value.nrows()), operator.index(value.ncols())),
                              np.array(list(found), np.int64).reshape(-1, 2),
                              exact(name, list(found.values()), modulus))
    return None
