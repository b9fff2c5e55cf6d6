"""A table's start and target. The library takes one of each for all rows, and by position."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from . import _constructors, _labels
from ._arguments import modulus_in
from ._modular import ModularPuzzle
from ._puzzle import Puzzle
from .errors import InputError


class TableBoards:
    """Turns those that go by labels into arrays, as each row's own puzzle would."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        given: dict[str, Any] = {name: options.get(name) for name in ("start", "target")}
        self.labelled = {name: value for name, value in given.items()
                         if isinstance(value, (Set, Mapping)) or _labels.is_pandas(value)}
        self._names_vertices = any(isinstance(value, str) and value.lower().startswith("lit:")
                                   for value in given.values())
        self.need_labels = bool(self.labelled) or self._names_vertices
        self._options = options
        self._last_labels: Sequence[Hashable] | None = None
        self._arrays: dict[str, Any] = {}

    def _fit(self, puzzle: Puzzle | ModularPuzzle) -> None:
        for name, value in self.labelled.items():
            array = np.asarray(puzzle.board(value))
            if not np.array_equal(self._arrays.setdefault(name, array), array):
                raise InputError(f"the graphs have their vertices in different orders, so `{name}` "
                                 "is another board in each; make a table for each order")

    def fit_to_graph(self, labels: Sequence[Hashable]) -> None:
        if labels == self._last_labels:
            return
        self._last_labels = labels
        if self._names_vertices and not _labels.counts_from_zero(labels):
            raise InputError("a table numbers each graph's vertices from 0, so 'lit:' needs "
                             "graphs that are labelled so; give a set of labels instead")
        modulus = self._options.get("modulus")
        self._fit(_constructors.graph([], vertices=labels,
                                      modulus=2 if modulus is None else modulus_in(modulus)))

    def by_position(self, texts: Mapping[str, bytes]) -> dict[str, Any]:
        """Call it after all graphs are seen. `texts` are the other options, with the source."""
        if self.labelled and "preset" in texts:
            self._fit(_constructors.preset(self._options["preset"],
                                           modulus=self._options.get("modulus")))
        if self._arrays:
            return self._arrays
        if "graph" in texts or "matrix" in texts:
            for name, value in self.labelled.items():
                if _labels.is_pandas(value) and not _labels.counts_from_zero(value.axes[-1]):
                    raise InputError(f"a table cannot match the labels of {name} with the cells of "
                                     "a file; give an array, or a text such as 'lit:1,2'")
        return self.labelled
