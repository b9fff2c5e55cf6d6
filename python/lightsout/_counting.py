"""The part of Puzzle that counts solutions and orbits."""

from __future__ import annotations

from typing import Any

from . import _native
from ._arguments import flag
from ._arrays import count_from
from ._description import Description
from ._limits import Limits, native_limits
from ._results import Orbit, ShortestCount, SolutionCount
from ._typing import Unpack


class Counting(Description):
    def count_solutions(self, board: Any = "opposite", *, check: bool = False,
                        **limits: Unpack[Limits]) -> SolutionCount:
        """How many solutions a board has, and how many up to its symmetries. It takes no search.

        >>> lo.grid(4).count_solutions("on")
        SolutionCount(nullity=4, solutions=16, classes=5)
        """
        allowed = native_limits(limits)
        nullity, solutions, classes = _native.count_solutions(
            self._game, self._start(board, allowed), flag("check", check), allowed)
        return SolutionCount(nullity, count_from(solutions), count_from(classes))

    def count_by_presses(self, board: Any = "opposite", *, check: bool = False,
                         **limits: Unpack[Limits]) -> dict[int, int]:
        """How many solutions have each number of presses. The target's are the quiet patterns.

        >>> lo.grid(5).count_by_presses("off")
        {0: 1, 12: 2, 16: 1}
        """
        allowed = native_limits(limits)
        counts = _native.count_by_presses(self._game, self._start(board, allowed),
                                          flag("check", check), allowed)
        return {presses: count for presses, count in enumerate(counts) if count}

    def count_shortest(self, board: Any = "opposite", *, check: bool = False,
                       **limits: Unpack[Limits]) -> ShortestCount | None:
        """Counts a board's shortest solutions; None if it has no solution.

        >>> lo.grid(5).count_shortest("on")
        ShortestCount(presses=15, solutions=4, classes=1)
        """
        allowed = native_limits(limits)
        found = _native.count_shortest(self._game, self._start(board, allowed),
                                       flag("check", check), allowed)
        return found and ShortestCount(*found)

    def count_lightest_patterns(self, *, check: bool = False,
                                **limits: Unpack[Limits]) -> ShortestCount | None:
        """Counts the quiet patterns with the fewest presses, above 0; None if the nullity is 0.

        >>> lo.grid(5).count_lightest_patterns()
        ShortestCount(presses=12, solutions=2, classes=1)
        """
        found = _native.count_lightest_patterns(self._puzzle, flag("check", check),
                                                native_limits(limits))
        return found and ShortestCount(*found)

    def orbits(self, *, only: str | None = None, check: bool = False,
               **limits: Unpack[Limits]) -> list[Orbit]:
        """The orbits of all the states, in the order of their fewest lights.

        >>> path = lo.graph([(0, 1), (1, 2)], rule="neighbours")
        >>> [(orbit.states, orbit.lights_left) for orbit in path.orbits(only="lit")]
        [(1, 0), (4, 1), (3, 1)]
        """
        return self._orbits(None, only, check, native_limits(limits))

    def orbit(self, board: Any = "opposite", *, only: str | None = None, check: bool = False,
              **limits: Unpack[Limits]) -> Orbit:
        """The orbit of one board, with the fewest lights that play can leave from it.

        >>> lo.grid(3).orbit("on", only="lit").lights_left
        0
        """
        allowed = native_limits(limits)
        return self._orbits(self._start(board, allowed), only, check, allowed)[0]

    def _orbits(self, start: _native.Bits | None, only: str | None, check: bool,
                limits: _native.Limits) -> list[Orbit]:
        board = self._lights.board
        return [Orbit(number, states, lights, board(state), left, board(closest))
                for number, states, lights, state, left, closest in _native.orbits(
                    self._under(only, None), start, flag("check", check), limits)]
