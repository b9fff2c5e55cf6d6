"""How the labels of a pandas object decide which cell each of its values belongs to."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Sequence
from typing import Any

from .errors import InputError

Labels = tuple[Hashable, ...]

_BY_POSITION = "to go by position, give its .to_numpy()"


def is_pandas(value: Any) -> bool:
    """Whether it is a Series or a DataFrame."""
    return hasattr(value, "iloc")


def counts_from_zero(labels: Sequence[Hashable]) -> bool:
    return tuple(labels) == tuple(range(len(labels)))


def own(name: str, value: Any, axis: int) -> Labels:
    """The labels along an axis, as those of new cells."""
    if not value.axes[axis].is_unique:
        raise InputError(f"{name} has a label twice; {_BY_POSITION}")
    return tuple(value.axes[axis])


def dropped(value: Any, axes: Sequence[int] = (0, 1)) -> Any:
    """The same values in the same order, with these axes counted from 0."""
    for axis in axes[:value.ndim] if is_pandas(value) else ():
        value = value.set_axis(range(value.shape[axis]), axis=axis)
    return value


def in_order(name: str, value: Any, axis: int, cells: Sequence[Hashable]) -> Any:
    """A pandas object with that axis in the order of the cells, and counted from 0.

    An axis of 0, 1, 2, ... goes by position, unless those are the labels of the cells.
    """
    index = value.axes[axis]
    if list(index) == list(cells):
        return dropped(value, [axis])
    places = {label: place for place, label in enumerate(index)}
    if not len(index) == len(places) == len(cells) or places.keys() != set(cells):
        if counts_from_zero(index):
            return value
        raise InputError(f"the labels of {name} are not those of the cells, each once; "
                         + _BY_POSITION)
    # pandas gives the same index to a Series of a list and to one of {0: ..., 1: ...}.
    if type(index).__name__ == "RangeIndex" and counts_from_zero(index):
        raise InputError(f"{name} has the default labels 0, 1, 2, ..., and the cells have those in "
                         f"another order; {_BY_POSITION}, and to go by label, give it the index "
                         "list(range(n))")
    return dropped(value.take([places[label] for label in cells], axis=axis), [axis])


def require_rising(name: str, value: Any) -> None:
    """Where there are no labels to match, the order of its own must agree with the positions."""
    if not all(index.is_unique and index.is_monotonic_increasing for index in value.axes):
        raise InputError(f"the labels of {name} do not rise, and there are none to match them to; "
                         f"{_BY_POSITION}, or else sort it")


def require_paired(what: str, lights: Sequence[Hashable], buttons: Sequence[Hashable]) -> None:
    """For what pairs the first light with the first button, and so on."""
    shared = set(lights).intersection(buttons)
    if any(light != button and not shared.isdisjoint((light, button))
           for light, button in itertools.zip_longest(lights, buttons)):
        raise InputError(f"{what} pairs rows with columns, and the matrix has the same label at "
                         f"different places in them; put them in one order, or {_BY_POSITION}")
