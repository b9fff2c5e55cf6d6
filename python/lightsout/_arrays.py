"""From the arrays that users hold to packed bits, and back."""

from __future__ import annotations

import math
import numbers
import operator
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import wrong_type
from ._limits import NO_LIMITS
from .errors import InputError

Bytes = NDArray[np.uint8]


class Entries(NamedTuple):
    """A sparse matrix. Values at one place add up."""

    shape: tuple[int, int]
    places: NDArray[np.int64]
    values: NDArray[Any]

    def odd_places(self) -> NDArray[np.int64]:
        return np.ascontiguousarray(self.places[self.values % 2 == 1])


def _require_integer_ring(name: str, ring: Any) -> None:
    """Sage's numbers mod 3 would turn into integers, and then count mod 2."""
    if ring.characteristic() != 0 and ring.cardinality() != 2:
        raise InputError(f"{name} is over {ring}, and not over GF(2) or the integers")


def _whole(name: str, value: Any) -> int:
    if hasattr(value, "parent") and hasattr(value.parent(), "characteristic"):
        _require_integer_ring(name, value.parent())
    elif isinstance(value, (numbers.Integral, np.bool_)):
        return int(value)
    elif not isinstance(value, (numbers.Real, Decimal)):
        raise wrong_type(f"each entry of {name}", "a whole number", value)
    elif isinstance(value, float) and 2**53 <= abs(value) < math.inf:
        raise InputError(f"{name} holds {value}, which may have been rounded; use integers")
    try:
        if int(value) == value:
            return int(value)
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{name} holds {value}, which is not a whole number")


def _from_floats(name: str, array: NDArray[Any], binary: bool) -> NDArray[Any]:
    ones = array == 1
    if np.count_nonzero(array) == np.count_nonzero(ones):
        return np.asarray(ones)
    broken = ~np.isfinite(array) | (array != np.floor(array))
    if broken.any():
        raise InputError(f"{name} holds {array[broken][0]}, which is not a whole number")
    if binary:
        raise not_binary(name, array)
    if (largest := np.abs(array).max()) >= 2 / np.finfo(array.dtype).eps:
        raise InputError(f"{name} holds {largest}, which may have been rounded; use integers")
    return np.asarray(array % 2 == 1)


def not_binary(name: str, array: NDArray[Any]) -> InputError:
    array = array.view(np.uint8) if array.dtype == bool else array
    place = np.unravel_index(np.argmax((array != 0) & (array != 1)), array.shape)
    return InputError(f"{name} holds {array[place]} at {list(map(int, place))}, "
                      "and a cell is 0 or 1")


def as_array(name: str, value: Any) -> NDArray[Any]:
    if isinstance(value, np.ndarray):
        if hasattr(value, "mask") and np.ma.is_masked(value):
            raise InputError(f"{name} has masked entries; fill them first")
        # An array of the package galois may be over any field.
        if getattr(type(value), "order", 2) != 2:
            raise InputError(f"{name} is over a field other than GF(2)")
        return np.asarray(value)
    if hasattr(value, "base_ring"):
        _require_integer_ring(name, value.base_ring())
        return np.array(list(value), dtype=object)
    try:
        # NumPy would round a large integer that stands beside a float or a negative one.
        array = np.asarray(value) if hasattr(value, "__array__") else np.array(value, dtype=object)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    if array.ndim == 0:
        raise wrong_type(name, "an array or a list", value)
    return array


def _from_objects(name: str, array: NDArray[Any], binary: bool) -> NDArray[Any]:
    entries = array.ravel().tolist()
    kinds = set(map(type, entries))
    if kinds & {list, tuple, np.ndarray}:
        raise InputError(f"the rows of {name} differ in length")
    if not kinds <= {int, bool}:
        entries = [_whole(name, entry) for entry in entries]
    if not set(entries) <= {0, 1}:
        if binary:
            raise not_binary(name, np.array(entries, dtype=object).reshape(array.shape))
        entries = [entry & 1 for entry in entries]
    return np.frombuffer(bytes(entries), np.uint8).reshape(array.shape)


def integers(name: str, value: Any, binary: bool,
             limits: _native.Limits = NO_LIMITS) -> NDArray[Any]:
    """An array that `pack` takes, with the same parities. If `binary`, no 2 is turned into a 0."""
    array = value if type(value) is np.ndarray else as_array(name, value)
    kind = array.dtype.kind
    if kind in "biu" and array.dtype.isnative:
        return array
    if kind not in "iufO":
        raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
    # An array with strides of zero may be far larger than the memory.
    _native.require_bytes(array.size * (array.itemsize + 8.0), f"converting {name}", limits)
    if kind == "O":
        return _from_objects(name, array, binary)
    if kind == "f":
        return _from_floats(name, array, binary)
    return array.astype(array.dtype.newbyteorder("="))


def entries_of(name: str, value: Any) -> Entries | None:
    """Those of a SciPy sparse matrix or of a Sage matrix; None for anything else."""
    if hasattr(value, "tocoo"):
        if len(value.shape) != 2:
            raise InputError(f"{name} must have two dimensions, not {len(value.shape)}")
        listed = value.tocoo()
        places = np.stack([listed.row, listed.col], axis=1).astype(np.int64)
        if listed.dtype == bool:
            # SciPy adds truth values by "or".
            places = np.unique(places[listed.data], axis=0)
            return Entries(listed.shape, places, np.ones(len(places), np.uint8))
        return Entries(listed.shape, places, np.asarray(listed.data))
    if hasattr(value, "base_ring") and hasattr(value, "nrows"):
        _require_integer_ring(name, value.base_ring())
        found = value.dict()
        values = np.array([_whole(name, entry) for entry in found.values()], dtype=object)
        return Entries((operator.index(value.nrows()), operator.index(value.ncols())),
                       np.array(list(found), dtype=np.int64).reshape(-1, 2), values)
    return None


def sparse_entries(name: str, value: Any) -> Entries | None:
    """The same, with values that are small integers of the same parities."""
    entries = None if isinstance(value, (np.ndarray, list)) else entries_of(name, value)
    if entries is None:
        return None
    return entries._replace(values=integers(name, entries.values, False).astype(np.uint8))


def dense(name: str, value: Any) -> Any:
    """A sparse matrix as an array with the same values; anything else as it is."""
    entries = None if isinstance(value, (np.ndarray, list)) else entries_of(name, value)
    if entries is None:
        return value
    _native.require_bytes(8.0 * math.prod(entries.shape), f"converting {name}", NO_LIMITS)
    kind = np.int64 if entries.values.dtype.kind in "iu" else entries.values.dtype
    array = np.zeros(entries.shape, kind)
    np.add.at(array, (entries.places[:, 0], entries.places[:, 1]), entries.values.astype(kind))
    return array


def pack(name: str, array: NDArray[Any], binary: bool,
         limits: _native.Limits = NO_LIMITS) -> _native.Bits:
    """From what `integers` gave. All dimensions but the last become rows."""
    rows = array
    if array.ndim != 2:
        if not array.flags.c_contiguous:
            _native.require_bytes(array.nbytes, f"converting {name}", limits)
        rows = array.reshape(math.prod(array.shape[:-1]), array.shape[-1])
    bits, is_binary = _native.pack(rows, limits)
    if not is_binary and (binary or array.dtype == bool):
        raise not_binary(name, array)
    return bits


def matrix_bits(name: str, value: Any, limits: _native.Limits = NO_LIMITS) -> _native.Bits:
    """A matrix of whole numbers, mod 2."""
    entries = sparse_entries(name, value)
    if entries is not None:
        return _native.from_places(*entries.shape, entries.odd_places(), limits)
    array = integers(name, value, False, limits)
    if array.ndim != 2:
        raise InputError(f"{name} must have two dimensions, not {array.ndim}")
    return pack(name, array, False, limits)


def unpack(bits: _native.Bits, limits: _native.Limits = NO_LIMITS) -> Bytes:
    _native.require_bytes(float(bits.rows * bits.cols), "the array of the result", limits)
    array = np.empty((bits.rows, bits.cols), np.uint8)
    bits.unpack(array)
    return array


def count_from(text: str) -> int:
    """From digits, or from products of powers, as in "2^a-c" or "6^a-2^b*3^c"."""
    def factor(part: str) -> int:
        base, _, exponent = part.partition("^")
        if not exponent:
            # `int` refuses a text of over 4,300 digits.
            return int(Decimal(base or 0))
        _native.require_bytes(int(exponent) * math.log2(int(base)) / 2, f"the number {text}",
                              NO_LIMITS)
        return 1 << int(exponent) if base == "2" else int(int(base) ** int(exponent))

    first, *others = (math.prod(map(factor, term.split("*"))) for term in text.split("-"))
    return first - sum(others)
