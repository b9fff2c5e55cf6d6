"""Reduces millions of rows to what a figure can show, without losing an outlier."""

from typing import Callable, Iterator, NamedTuple

import numpy as np

from .table import Array

# Cells across each axis: for points, smaller than a marker; for a heat map, larger than a pixel.
POINT_CELLS = 1500
MAP_CELLS = 600

Scale = Callable[[Array], Array]


def slices(length: int) -> Iterator[slice]:
    """Work on slices keeps numpy's temporary arrays small."""
    step = 1 << 18
    return (slice(start, start + step) for start in range(0, length, step))


def point_cells(values: Array, scale: Scale) -> Callable[[slice], Array]:
    low, high = scale(np.array([values.min(), values.max()], float))
    factor = (POINT_CELLS - 1) / ((high - low) or 1)
    return lambda part: np.asarray((scale(values[part].astype(float)) - low) * factor, np.intp)


def visible_points(x: Array, y: Array, x_scale: Scale, y_scale: Scale) -> Array:
    """The indices of one point in each occupied cell of a fine grid, and of the extremes."""
    if len(x) <= 10 * POINT_CELLS:
        return np.arange(len(x))
    x_cells, y_cells = point_cells(x, x_scale), point_cells(y, y_scale)
    chosen = np.full((POINT_CELLS, POINT_CELLS), -1)
    for part in slices(len(x)):
        chosen[x_cells(part), y_cells(part)] = np.arange(*part.indices(len(x)))
    return np.union1d(chosen[chosen >= 0], [x.argmin(), x.argmax(), y.argmin(), y.argmax()])


class Bins(NamedTuple):
    """One axis of a heat map."""
    starts: Array  # the least side in each bin
    width: int  # how many sides share a bin
    even: bool  # false if only the sides that occur have a place

    def place(self, sides: Array) -> Array:
        return np.searchsorted(self.starts, sides, "right") - 1


def bins(sides: Array) -> Bins:
    present = np.unique(np.concatenate([np.unique(sides[part]) for part in slices(len(sides))]))
    low, span = int(present[0]), int(present[-1]) - int(present[0]) + 1
    if span <= max(100, 10 * len(present)):
        width = -(-span // MAP_CELLS)
        return Bins(low + np.arange(0, span, width), width, True)
    width = -(-len(present) // MAP_CELLS)
    return Bins(present[::width], width, False)


def greatest_in_bins(x: Array, y: Array, values: Array) -> tuple[Array, Bins, Bins]:
    """A grid of the greatest value in each bin, and NaN where no row falls."""
    x_bins, y_bins = bins(x), bins(y)
    grid = np.full((len(y_bins.starts), len(x_bins.starts)), -1.0)
    for part in slices(len(x)):
        np.maximum.at(grid, (y_bins.place(y[part]), x_bins.place(x[part])), values[part])
    return np.where(grid < 0, np.nan, grid), x_bins, y_bins
