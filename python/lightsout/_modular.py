"""A puzzle whose lights have more than two states, and the questions about it."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np

from . import _matrices, _native
from ._arguments import LARGEST, Path, encoded, file_name, flag, integer, word
from ._arrays import count_from
from ._board import Board
from ._integers import Entries
from ._limits import NO_LIMITS, Limits, native_limits, seconds
from ._messages import reworded
from ._puzzle import Puzzle
from ._residues import Integers, ModularBoard, ResidueCells, Residues
from ._results import Answer, Answers, Explanation, Farthest, Verdict, WorstCase, captioned
from ._typing import Unpack
from .errors import InputError


@dataclass(eq=False, repr=False)
class ModularAnswer(Answer):
    """An Answer mod K.

    solution: how often to press each button; `presses` is its sum.
    witness: a weight for each light. No press changes the weighted sum, and yet it must change.
    """

    def _repr_html_(self) -> str:
        if self.witness is None:
            return super()._repr_html_()
        return captioned("Unsolvable: with these weights, no press changes the lights' sum, but "
                         "that sum must change.", self.witness)


class ModularPuzzle:
    """Lights with `modulus` states, to which a press adds.

    It comes from `grid`, `graph`, `matrix` or `preset` with a modulus above 2, and never changes.
    Its methods are those of `Puzzle` that take free play, and share its arguments. A board is an
    array of integers from 0 to the modulus less 1.
    """

    def __init__(self, frame: Puzzle, modulus: int, amounts: Entries | None = None,
                 target: Residues | None = None) -> None:
        if not isinstance(frame, Puzzle):
            raise TypeError("a ModularPuzzle comes from lightsout.grid, graph, matrix or preset")
        if frame.only != "any":
            raise InputError(f"only={frame.only!r} needs lights of two states, "
                             f"and these have {modulus}")
        self._frame, self._modulus, self._amounts, self._target = frame, modulus, amounts, target
        if amounts is None:
            self._puzzle = _native.IntegerPuzzle(frame._puzzle)
        elif frame._puzzle.sides is None:
            self._puzzle = _native.integer_matrix(*_matrices.triples(amounts, modulus))
        else:
            self._puzzle = _native.integer_stencil(frame._puzzle,
                                                   *_matrices.triples(amounts, modulus))
        # The last solver that was used, since the next board will mostly want the same.
        self._prepared: dict[object, _native.ModularSolver] = {}

    @cached_property
    def _game(self) -> _native.ModularGame:
        return _native.modular_game(self._puzzle, self._frame._game, self._modulus, self._target)

    @cached_property
    def _lights(self) -> ResidueCells:
        return ResidueCells(self._game, self._frame._lights, self._modulus, are_buttons=False)

    @cached_property
    def _buttons(self) -> ResidueCells:
        return ResidueCells(self._game, self._frame._buttons, self._modulus, are_buttons=True)

    @property
    def modulus(self) -> int:
        """How many states a light has."""
        return self._modulus

    @property
    def shape(self) -> tuple[int, ...]:
        """That of a board: (rows, cols), (layers, rows, cols), or (lights,) off a grid."""
        return self._frame.shape

    @property
    def lights(self) -> int:
        """How many lights there are."""
        return self._frame.lights

    @property
    def buttons(self) -> int:
        """How many buttons there are."""
        return self._frame.buttons

    @property
    def labels(self) -> tuple[Hashable, ...]:
        """What each light is called, in order."""
        return self._frame.labels

    @property
    def button_labels(self) -> tuple[Hashable, ...]:
        """What each button is called. Only in a matrix may that differ from `labels`."""
        return self._frame.button_labels

    @property
    def mask(self) -> Board | None:
        """Zero at each hole, if the puzzle has any."""
        return self._frame.mask

    @property
    def target(self) -> ModularBoard:
        """The board that play must reach."""
        return self._lights.board(self._frame.target if self._target is None else self._target)

    def replace(self, *, target: Any = None) -> ModularPuzzle:
        """The same puzzle with another target.

        >>> lo.grid(3, modulus=4).replace(target="on")
        <ModularPuzzle: 3x3 grid, plus rule, with a target, mod 4>
        """
        if target is None:
            return self
        cells = self._lights.flat("target", target)
        return ModularPuzzle(self._frame.replace(target="off"), self._modulus, self._amounts,
                             cells if cells.any() else None)

    def _start(self, board: Any, limits: _native.Limits = NO_LIMITS) -> Residues:
        if type(board) is str and board == "opposite":
            return self._game.default_start(limits)
        return self._lights.flat("board", board, limits)

    def board(self, cells: Any) -> ModularBoard:
        """A board of this puzzle, from any of the forms that the other methods take.

        Those are an array or lists; a dictionary or a Series from labels to states, or a set of the
        labels that are 1; "on" for 1 everywhere, "off", "opposite" for the target plus 1, or rows
        such as "012/210"; and the path of a file.

        >>> lo.grid(1, 3, modulus=5).board({(0, 2): 4})
        ModularBoard([[0, 0, 4]])
        """
        return self._lights.board(self._start(cells))

    def read_boards(self, path: Path, *, key: str | None = None) -> ModularBoard:
        """All the boards in a file of text, CSV or JSON. `key` names their field.

        >>> toy = lo.preset("lights-out-2000")
        >>> toy.write_boards("levels.csv", toy.generate(3))
        >>> toy.read_boards("levels.csv").shape
        (3, 5, 5)
        """
        name = "" if key is None else word("key", key)
        return self._lights.boards(self._game.read_boards(file_name("path", path), name))

    def write_boards(self, path: Path, boards: Any, *, format: str | None = None) -> None:
        """Writes boards as "text", "csv", "json" or "png"; by default, as the extension says.

        >>> toy = lo.preset("alien-tiles")
        >>> toy.write_boards("sheet.png", toy.generate(4))
        """
        options = {"output": file_name("path", path)}
        if format is not None:
            options["format"] = encoded("format", format)
        if getattr(boards, "shape", None) == self.shape:
            boards = [boards]
        cells, count = self._lights.stacked("boards", boards)
        if count == 0:
            raise InputError("there is no board to write")
        self._game.save_boards(cells, options)

    def matrix(self, **limits: Unpack[Limits]) -> Integers:
        """The matrix with a row for each light, and what each button adds to it, mod K.

        >>> lo.grid(1, 2, topology="cylinder", modulus=3).matrix().tolist()
        [[1, 2], [2, 1]]
        """
        allowed = native_limits(limits)
        _native.require_bytes(32.0 * self.lights * self.buttons, "the matrix", allowed)
        matrix = np.zeros((self.lights, self.buttons), np.int64)
        lights, buttons, amounts = self._puzzle.triples().reshape(-1, 3).T
        np.add.at(matrix, (lights, buttons), amounts % self._modulus)
        return matrix % self._modulus

    def determinant(self, *, method: str = "auto", check: bool = False,
                    **limits: Unpack[Limits]) -> int:
        """That over the integers. Every board is solvable exactly when K is coprime to it.

        >>> lo.grid(3, modulus=7).determinant()
        -7
        """
        self._frame._require_paired("a determinant")
        if self._amounts is not None:
            _matrices.require_exact(self._amounts)
        return _matrices.determinant(self._puzzle, method, check, native_limits(limits))

    def nullity(self, *, method: str = "auto", check: bool = False,
                **limits: Unpack[Limits]) -> int:
        """The fewest quiet patterns of which all are sums. Mod a prime, that is their dimension.

        >>> lo.grid(5, modulus=3).nullity()
        3
        """
        return self._puzzle.nullity(self._modulus, word("method", method), flag("check", check),
                                    native_limits(limits))[0]

    def count_quiet_patterns(self, *, method: str = "auto", check: bool = False,
                             **limits: Unpack[Limits]) -> int:
        """How many ways to press change no light; so also how many solutions a solvable board has.

        >>> lo.grid(5, modulus=6).count_quiet_patterns() == 2**2 * 3**3
        True
        """
        return count_from(self._puzzle.nullity(self._modulus, word("method", method),
                                               flag("check", check), native_limits(limits))[1])

    def quiet_patterns(self, *, method: str = "auto", check: bool = False,
                       **limits: Unpack[Limits]) -> ModularBoard:
        """As many generators as the nullity. Mod a prime, they are in reduced echelon form.

        >>> lo.grid(2, modulus=3).quiet_patterns().tolist()
        [[[1, 1], [1, 1]]]
        """
        return self._buttons.boards(self._game.quiet_patterns(
            word("method", method), flag("check", check), native_limits(limits)))

    def invariants(self, **limits: Unpack[Limits]) -> ModularBoard:
        """Weights for the lights. Two states reach each other when they agree in every such sum.

        >>> lo.grid(5, modulus=3).invariants().shape
        (3, 5, 5)
        """
        return self._lights.boards(self._game.invariants(native_limits(limits)))

    def _solver(self, method: str, check: bool, minimal: bool, all: bool,
                limit: SupportsIndex | None, limits: _native.Limits) -> _native.ModularSolver:
        if limit is not None and not all:
            raise InputError("`limit` needs all=True")
        how = (word("method", method), flag("check", check), flag("minimal", minimal),
               flag("all", all), None if limit is None else integer("limit", limit, 1, 10**9))
        solver = self._prepared.get(how) or _native.modular_solver(self._game, *how, limits)
        self._prepared = {how: solver}
        return solver

    def solve(self, board: Any = "opposite", *, minimal: bool = False, all: bool = False,
              limit: SupportsIndex | None = None, target: Any = None, method: str = "auto",
              check: bool = False, **limits: Unpack[Limits]) -> ModularAnswer:
        """Solves a board, or proves that it cannot be solved.

        minimal: search until the fewest presses are proven. Otherwise the search gets a moment.
            `Answer.proven` tells, either way.
        all, limit: list every shortest solution, or at most `limit` (by default, a million).

        >>> lo.grid(3, modulus=3).solve("on").solution.tolist()
        [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
        >>> lo.grid(2, modulus=3).solve("10/00")
        ModularAnswer(solvable=False, nullity=1, witness=<2x2 array>)
        """
        played, allowed = self.replace(target=target), native_limits(limits)
        start = played._start(board, allowed)
        solver = played._solver(method, check, minimal, all, limit, allowed)
        summary, solutions, witness = solver.solve_all(start, 1, allowed)
        presses, lower_bound, complete = summary.tolist()
        if presses < 0:
            return ModularAnswer(False, solver.nullity, witness=self._lights.board(witness))
        first = self._buttons.board(solutions[:math.prod(self._buttons.shape)])
        answer = ModularAnswer(True, solver.nullity, presses, presses == lower_bound, lower_bound,
                               first)
        if all:
            answer.solutions, answer.complete = self._buttons.boards(solutions), bool(complete)
        return answer

    def solve_many(self, boards: Any, *, minimal: bool = False, target: Any = None,
                   method: str = "auto", check: bool = False, **limits: Unpack[Limits]) -> Answers:
        """Solves an array or a list of boards, with one elimination and on all threads.

        >>> toy = lo.preset("lights-out-2000")
        >>> toy.solve_many(toy.generate(3, presses=9)).presses
        array([9, 9, 9])
        """
        allowed = native_limits(limits)
        starts, count = self._lights.stacked("boards", boards)
        solver = self.replace(target=target)._solver(method, check, minimal, False, None, allowed)
        summary, found, proofs = solver.solve_all(starts, count, allowed)
        presses, lower_bounds, _ = summary.view(np.int64).reshape(count, 3).T.copy()
        solvable = presses >= 0

        def spread(cells: ResidueCells, flat: Residues, where: Any) -> ModularBoard:
            stack = cells.boards(np.zeros((count, *cells.shape), np.uint8))
            stack[where] = cells.boards(flat)
            return stack

        return Answers(solvable, solver.nullity, presses, solvable & (presses == lower_bounds),
                       lower_bounds, spread(self._buttons, found, solvable),
                       spread(self._lights, proofs, ~solvable), None)

    def press(self, board: Any, buttons: Any) -> ModularBoard:
        """The board after each button is pressed so many times.

        >>> lo.grid(1, 3, modulus=3).press("on", [[2, 0, 0]]).tolist()
        [[0, 0, 1]]
        """
        return self._lights.board(self._game.press(self._start(board),
                                                   self._buttons.flat("buttons", buttons)))

    def verify(self, board: Any, solution: Any = None, *, witness: Any = None,
               presses: SupportsIndex | None = None, target: Any = None) -> Verdict:
        """Replays a solution or an Answer, or checks a witness.

        It shares no code with the solvers, and does not check that a solution is the shortest.

        >>> lo.grid(1, 2, modulus=3).verify("on", "11")
        Verdict(accepted=True, reason='the target is reached in 2 presses')
        """
        answer = solution if isinstance(solution, Answer) else Answer(True, 0)
        if isinstance(solution, Answer):
            if witness is not None or presses is not None:
                raise InputError("an Answer brings its own witness and presses")
            solution, witness, presses = solution.solution, solution.witness, solution.presses
        if (witness is None) == (solution is None):
            raise InputError("verify takes a solution, or else a witness")
        played = self.replace(target=target)
        claim = (self._buttons.flat("solution", solution) if witness is None
                 else self._lights.flat("witness", witness))
        accepted, reason = played._game.verify(
            played._start(board), claim, witness is not None,
            None if presses is None else integer("presses", presses), answer.lower_bound,
            answer.proven,
            self._buttons.stacked("solutions", [] if answer.solutions is None
                                  else answer.solutions)[0])
        return Verdict(accepted, reworded(reason))

    def generate(self, count: SupportsIndex | None = None, *, seed: SupportsIndex = 1,
                 presses: SupportsIndex | None = None, target: Any = None,
                 **limits: Unpack[Limits]) -> ModularBoard:
        """An array of `count` random boards that can be solved, or with no count one board.

        With `presses`, each board's shortest solution has exactly that many.

        >>> lo.grid(5, modulus=6).generate(10, seed=7).shape
        (10, 5, 5)
        """
        cells = self.replace(target=target)._game.generate(
            1 if count is None else integer("count", count), integer("seed", seed),
            None if presses is None else integer("presses", presses), native_limits(limits))
        return self._lights.board(cells) if count is None else self._lights.boards(cells)

    def depths(self, *, check: bool = False, **limits: Unpack[Limits]) -> list[int]:
        """How many states need 0, 1, 2, ... presses to reach the target.

        >>> lo.grid(2, modulus=3).depths()
        [1, 4, 10, 12]
        """
        counts, _ = self._game.depths(0, flag("check", check), native_limits(limits))
        return list(map(count_from, counts))

    def farthest(self, *, limit: SupportsIndex = 10, target: Any = None, check: bool = False,
                 **limits: Unpack[Limits]) -> Farthest:
        """The states that need the most presses. At most `limit` are listed.

        >>> lo.grid(2, modulus=3).farthest(limit=1)
        Farthest(count=12, boards=<1x2x2 array>, presses=3)
        """
        counts, cells = self.replace(target=target)._game.depths(
            integer("limit", limit, 1), flag("check", check), native_limits(limits))
        return Farthest(count_from(counts[-1]), self._lights.boards(cells), len(counts) - 1)

    def worst_case(self, *, effort: float | str | None = None, target: Any = None,
                   method: str = "auto", check: bool = False,
                   **limits: Unpack[Limits]) -> WorstCase:
        """The most presses that a solvable board needs, with such a board and an upper bound.

        effort: settle for bounds where the exact count would take more than this many seconds.

        >>> lo.grid(3, modulus=3).worst_case()
        WorstCase(nullity=0, presses=18, upper_bound=18, proven=True, start=<3x3 array>)
        """
        nullity, found, bound, start = self.replace(target=target)._game.worst_case(
            None if effort is None else seconds("effort", effort), word("method", method),
            flag("check", check), native_limits(limits))
        return WorstCase(nullity, found, None, bound, found == bound, self._lights.board(start))

    def count_unreachable(self, *, check: bool = False, **limits: Unpack[Limits]) -> int:
        """How many states play cannot reach. Every start gives the same.

        >>> lo.grid(5, modulus=3).count_unreachable() == 3**25 - 3**22
        True
        """
        return count_from(self._puzzle.count_unreachable(self._modulus, flag("check", check),
                                                         native_limits(limits)))

    def unreachable(self, board: Any = "opposite", *, limit: SupportsIndex | None = 10,
                    **limits: Unpack[Limits]) -> ModularBoard:
        """At most `limit` states that play cannot reach from a board; with None, all of them.

        >>> len(lo.grid(1, 2, modulus=3).unreachable(limit=None))
        6
        """
        allowed = native_limits(limits)
        most = LARGEST if limit is None else integer("limit", limit)
        start = self._start(board, allowed)
        return self._lights.boards(self._game.unreachable(start, most, allowed))

    def explain(self, **limits: Unpack[Limits]) -> Explanation:
        """How to solve the puzzle by hand.

        >>> len(lo.preset("lights-out-2000").explain().data["moves"])
        2
        """
        text, data = self._game.explain(native_limits(limits))
        return Explanation(text, json.loads(data))

    def _key(self) -> tuple[object, ...]:
        return self._frame, self._modulus, None if self._target is None else self._target.tobytes()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ModularPuzzle):
            return NotImplemented
        return self._key() == other._key() and _matrices.same(self._amounts, other._amounts)

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return ModularPuzzle, (self._frame, self._modulus, self._amounts, self._target)

    def __repr__(self) -> str:
        target = "" if self._target is None else ", with a target"
        return f"<ModularPuzzle: {self._frame._in_words()}{target}, mod {self._modulus}>"
