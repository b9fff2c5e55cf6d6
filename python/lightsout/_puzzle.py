"""A puzzle, and the questions about it."""

from __future__ import annotations

import json
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, SupportsIndex

import numpy as np

from . import _matrices, _native
from ._arguments import LARGEST, Path, encoded, file_name, flag, integer, items, word, wrong_type
from ._arrays import count_from
from ._board import Board, unpack_board
from ._counting import Counting
from ._game import pattern_bits
from ._limits import NO_LIMITS, Limits, native_limits, seconds
from ._messages import reworded
from ._results import (Answer, Answers, Closest, Explanation, Farthest, Reach, StateClasses, States,
                       Steps, Verdict, WorstCase)
from ._typing import Unpack
from .errors import InputError


class _Solving(NamedTuple):
    method: str
    check: bool
    minimal: bool
    search: str | None
    symmetry: bool
    all: bool = False
    limit: SupportsIndex | None = None
    steps: bool = False
    closest: bool = False


class Puzzle(Counting):
    """Buttons that toggle lights, with a target and perhaps a restriction on the presses.

    It comes from `grid`, `graph`, `matrix` or `preset`, and never changes. The methods share these
    arguments, beside the `Limits`:

    board: in any form that `Puzzle.board` takes.
    only, target: for this call, as in `replace`.
    method: "auto", "dense", "chase", "gcd", "sieve" or "formula". No nullity depends on it.
    check: whether a second method confirms the result. A difference raises CheckError.
    """

    # The last solver that was used, since the next board will mostly want the same.
    _prepared: Mapping[object, _native.Solver] = {}

    def nullity(self, *, method: str = "auto", check: bool = False,
                **limits: Unpack[Limits]) -> int:
        """The dimension of the quiet patterns: the sets of presses that change no light.

        >>> lo.grid(5).nullity(), lo.grid(2**62).nullity()
        (2, 2305843007247297676)
        """
        return self._play.puzzle.nullity(word("method", method), flag("check", check),
                                         native_limits(limits))

    def determinant(self, *, method: str = "auto", check: bool = False,
                    **limits: Unpack[Limits]) -> int:
        """That over the integers. Every board is solvable mod K exactly when K is coprime to it.

        >>> lo.grid(6).determinant(), lo.matrix([[2, 1], [-3, 4]]).determinant()
        (2197, 11)
        """
        self._require_paired("a determinant")
        puzzle = (_native.IntegerPuzzle(self._puzzle) if self._amounts is None else
                  _native.integer_matrix(*_matrices.triples(_matrices.as_entries(self._amounts),
                                                            None)))
        return _matrices.determinant(puzzle, method, check, native_limits(limits))

    def quiet_patterns(self, *, method: str = "auto", check: bool = False,
                       **limits: Unpack[Limits]) -> Board:
        """A basis of the quiet patterns, in reduced echelon form.

        >>> lo.grid(5).quiet_patterns().shape
        (2, 5, 5)
        """
        return self._buttons.boards(self._puzzle.quiet_patterns(
            word("method", method), flag("check", check), native_limits(limits)))

    def _solver(self, how: tuple[Any, ...], only: str | None, target: Any,
                limits: _native.Limits) -> _native.Solver:
        # Without a time limit, a proof that would take years is refused while preparing.
        key = (how, only, limits.time_limit is None)
        is_kept = target is None
        try:
            if is_kept:
                return self._prepared[key]
        except KeyError:
            pass
        except TypeError:
            is_kept = False
        asked = _Solving(*how)
        if asked.limit is not None and not asked.all:
            raise InputError("`limit` needs all=True")
        solver = _native.solver(
            self._under(only, target), word("method", asked.method), flag("check", asked.check),
            flag("minimal", asked.minimal) or asked.search is not None,
            "auto" if asked.search is None else word("search", asked.search),
            flag("symmetry", asked.symmetry), flag("all", asked.all),
            None if asked.limit is None else integer("limit", asked.limit, 1, 10**9),
            flag("steps", asked.steps), flag("closest", asked.closest), limits)
        if is_kept:
            self._prepared = {key: solver}
        return solver

    def _labels_of(self, buttons: list[int] | None) -> list[Hashable] | None:
        return None if buttons is None else [self._buttons.labels[button] for button in buttons]

    def solve(self, board: Any = "opposite", *, minimal: bool = False, all: bool = False,
              limit: SupportsIndex | None = None, steps: bool = False, closest: bool = False,
              only: str | None = None, target: Any = None, method: str = "auto",
              check: bool = False, search: str | None = None, symmetry: bool = True,
              checkpoint: Path | None = None, **limits: Unpack[Limits]) -> Answer:
        """Solves a board, or proves that it cannot be solved.

        minimal: search until the fewest presses are proven. Otherwise that is done up to nullity 20
            and 10,000 cells, and other boards get a moment. `Answer.proven` tells, either way.
        all, limit: list every shortest solution, or at most `limit` (by default, a million).
        steps: add the two passes of solving by hand.
        closest: give an unsolvable board the presses that leave the fewest lights wrong.
        search, symmetry: the engine ("gray", "walsh", "split", "sets", "states" or "narrow"), and
            whether it uses symmetries.
        checkpoint: a file that keeps a long search, so that the same call goes on from there.

        >>> lo.grid(5).solve("on")
        Answer(solvable=True, nullity=2, presses=15, proven=True, lower_bound=15, \
solution=<5x5 array>)
        >>> lo.grid(5).solve({(0, 0)})
        Answer(solvable=False, nullity=2, witness=<5x5 array>)
        >>> lo.grid(2).solve("11/10", only="lit").sequence
        [(0, 0)]
        """
        allowed = native_limits(limits) if limits else NO_LIMITS
        aimed = self if target is None else self.replace(target=target)
        start = aimed._start(board, allowed)
        how = (method, check, minimal, search, symmetry, all, limit, steps, closest)
        solver = aimed._solver(how, only, None, allowed)
        if checkpoint is None:
            found = solver.solve(start, allowed)
        else:
            played = aimed.replace(only=only)
            name = (f"{played._in_words()} (digest {played._digest()}) "
                    f"with search={search}, all={all}, limit={limit}")
            path = file_name("checkpoint", checkpoint)
            found = solver.solve_resumably(start, path, name, allowed)

        solvable, nullity, presses, lower_bound, proven, complete = found.summary
        if solvable:
            answer = Answer(True, nullity, presses, proven, lower_bound,
                            self._buttons.board(found.first), None, self._labels_of(found.sequence))
        else:
            answer = Answer(False, nullity, witness=self._lights.board_if_any(found.witness))
        if closest and (nearest := found.closest):
            answer.presses, answer.proven, answer.lower_bound = presses, proven, lower_bound
            answer.solution = self._buttons.board(found.first)
            left, least = nearest.lights_left, nearest.lower_bound
            answer.closest = Closest(left, left == least, least, self._lights.board(nearest.wrong))
        if all and solvable:
            answer.solutions = self._buttons.boards(found.all(self._game))
            answer.complete = complete
        if steps and (passes := found.steps):
            answer.steps = Steps(self._buttons.board(passes.first),
                                 unpack_board(passes.leftover, self.shape[-1:]),
                                 self._buttons.board_if_any(passes.second))
        return answer

    def solve_many(self, boards: Any, *, minimal: bool = False, only: str | None = None,
                   target: Any = None, method: str = "auto", check: bool = False,
                   search: str | None = None, symmetry: bool = True,
                   **limits: Unpack[Limits]) -> Answers:
        """Solves an array or a list of boards, with one elimination and on all threads.

        >>> classic = lo.grid(5)
        >>> classic.solve_many(classic.generate(3, presses=7)).presses
        array([7, 7, 7])
        """
        allowed = native_limits(limits)
        starts, count = self._lights.stacked_bits("boards", boards, allowed)
        solver = self._solver((method, check, minimal, search, symmetry), only, target, allowed)
        found = solver.solve_many(starts, count, allowed)
        presses = found.take_presses().view(np.int64)
        lower_bounds = found.take_lower_bounds().view(np.int64)
        solvable = presses >= 0
        is_free = (only or self.only) == "any"
        return Answers(solvable, solver.nullity, presses, solvable & (presses == lower_bounds),
                       lower_bounds, self._buttons.boards(found.solutions),
                       self._lights.boards(found.witnesses),
                       None if is_free else list(map(self._labels_of, found.sequences)))

    def hint(self, board: Any = "opposite", *, only: str | None = None,
             **limits: Unpack[Limits]) -> Hashable | None:
        """The label of one press of a shortest solution; None at the target, or with no solution.

        Where no solution is proven the shortest, it raises LimitError.

        >>> lo.grid(3).hint("010/111/010")
        (1, 1)
        """
        allowed = native_limits(limits)
        solver = self._solver(("auto", False, True, None, True), only, None, allowed)
        button = solver.hint(self._start(board, allowed), allowed)
        return None if button is None else self._buttons.labels[button]

    def top_row(self, **limits: Unpack[Limits]) -> Board | None:
        """The top row of presses that change every light, or None if no presses do.

        The other rows follow by chasing. On the plus grid no board is stored, so a side may be in
        the millions.

        >>> lo.grid(3).top_row()
        Board([1, 0, 1], dtype=uint8)
        """
        if self.only != "any" or not _native.can_chase(self._puzzle):
            raise InputError("top_row needs free play, on a puzzle that can be chased")
        row = _native.top_row(self._game, native_limits(limits))
        if row is not None:
            return unpack_board(row, self.shape[-1:])
        solution = self.solve(**limits).solution
        return None if solution is None else solution[0].view(Board)

    def press(self, board: Any, buttons: Any) -> Board:
        """The board after these buttons are pressed once each, whatever the restriction.

        >>> lo.grid(3).press("off", {(1, 1)}).tolist()
        [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
        """
        return self._lights.board(_native.press(self._game, self._start(board, NO_LIMITS),
                                                self._buttons.bits("buttons", buttons)))

    def _rest_of(self, answer: Answer) -> _native.Stated:
        bounded = answer.closest or answer
        lights_left = wrong = listed = first = leftover = second = None
        if answer.closest is not None:
            lights_left = answer.closest.lights_left
            wrong = self._lights.bits("wrong", answer.closest.wrong)
        if answer.solutions is not None:
            listed, _ = self._buttons.stacked_bits("solutions", answer.solutions)
        if (steps := answer.steps) is not None:
            first = self._buttons.bits("first", steps.first)
            leftover = pattern_bits("leftover", steps.leftover)
            second = None if steps.second is None else self._buttons.bits("second", steps.second)
        return _native.stated(self._game, bounded.lower_bound, bounded.proven, lights_left, wrong,
                              listed, first, leftover, second)

    def verify(self, board: Any, solution: Any = None, *, sequence: Any = None,
               witness: Any = None, presses: SupportsIndex | None = None, only: str | None = None,
               target: Any = None, rest: _native.Stated | None = None,
               **limits: Unpack[Limits]) -> Verdict:
        """Replays a solution, a sequence of labels or all of an Answer, or checks a witness.

        It shares no code with the solvers, and does not check that nothing is shorter or closer.

        rest: whatever else an answer in a file says, as `read_claims` gives it.

        >>> lo.grid(3).verify("on", "101/010/101")
        Verdict(accepted=True, reason='the target is reached in 5 presses')
        """
        if isinstance(solution, Answer):
            if any(claim is not None for claim in (sequence, witness, presses, rest)):
                raise InputError("an Answer brings its own sequence, witness and presses")
            if not solution.solvable and solution.witness is None:
                return Verdict(False, "the answer rests on a search, and has no witness to check")
            sequence, presses, rest = solution.sequence, solution.presses, self._rest_of(solution)
            solution, witness = solution.solution, solution.witness
        elif rest is None:
            if (witness is None) == (solution is None and sequence is None):
                raise InputError("verify takes a solution or a sequence, or else a witness")
        elif not isinstance(rest, _native.Stated):
            raise wrong_type("rest", "what read_claims gave", rest)
        allowed = native_limits(limits)
        game = self._under(only, target)
        if isinstance(sequence, str):
            sequence = _native.places(game, encoded("sequence", sequence))
        elif sequence is not None:
            sequence = [self._buttons.place(label) for label in
                        items("sequence", "a list of labels, or a text", sequence)]
        accepted, reason = _native.verify(
            game, (self if target is None else self.replace(target=target))._start(board, allowed),
            None if solution is None else self._buttons.bits("solution", solution, allowed),
            sequence, None if presses is None else integer("presses", presses),
            None if witness is None else self._lights.bits("witness", witness, allowed), rest,
            allowed)
        return Verdict(accepted, reworded(reason))

    def generate(self, count: SupportsIndex | None = None, *, seed: SupportsIndex = 1,
                 presses: SupportsIndex | None = None, only: str | None = None, target: Any = None,
                 **limits: Unpack[Limits]) -> Board:
        """An array of `count` random boards that can be solved, or with no count one board.

        A seed gives the same boards at every call, on every machine. With `presses`, each board's
        shortest solution has exactly that many. Boards may repeat; those of `pack` do not.

        >>> lo.grid(5).generate(10, seed=7).shape
        (10, 5, 5)
        """
        bits = _native.generate(
            self._under(only, target), 1 if count is None else integer("count", count),
            integer("seed", seed), None if presses is None else integer("presses", presses),
            native_limits(limits))
        return self._lights.board(bits) if count is None else self._lights.boards(bits)

    def pack(self, count: SupportsIndex | None = None, *, seed: SupportsIndex = 1,
             presses: SupportsIndex | range | None = None, unique: bool = False,
             symmetry: str = "none", only: str | None = None, **limits: Unpack[Limits]) -> Board:
        """An array of different boards, the easiest first. `solve_many` gives their solutions.

        count: by default, one for each number of presses. If there are fewer such boards, a
            LimitError says how many.
        presses: the fewest presses of each board, or a range over which they are spread evenly.
        unique: only boards that have one shortest solution.
        symmetry: "left-right", "top-bottom", "both", "half-turn", "quarter-turn", "diagonal" or
            "full".

        >>> classic = lo.grid(5)
        >>> classic.solve_many(classic.pack(presses=range(3, 7), unique=True)).presses
        array([3, 4, 5, 6])
        """
        if isinstance(presses, range) and (presses.step != 1 or not presses):
            raise InputError("`presses` is a number, or a range of consecutive ones")
        ends: Any = (presses[0], presses[-1]) if isinstance(presses, range) else (presses, presses)
        return self._lights.boards(_native.pack(
            self._under(only, None), None if count is None else integer("count", count),
            integer("seed", seed),
            None if presses is None else (integer("presses", ends[0]), integer("presses", ends[1])),
            flag("unique", unique), word("symmetry", symmetry), native_limits(limits)))

    def depths(self, *, only: str | None = None, target: Any = None, check: bool = False,
               **limits: Unpack[Limits]) -> list[int]:
        """How many states need 0, 1, 2, ... presses to reach the target.

        >>> lo.grid(2).depths()
        [1, 4, 6, 4, 1]
        """
        return list(map(count_from, _native.depths(self._under(only, target), flag("check", check),
                                                   native_limits(limits))))

    def farthest(self, *, limit: SupportsIndex = 10, only: str | None = None, target: Any = None,
                 check: bool = False, **limits: Unpack[Limits]) -> Farthest:
        """The states that need the most presses, by a search of all. At most `limit` are listed.

        >>> lo.grid(4).farthest(limit=2)
        Farthest(count=32, boards=<2x4x4 array>, presses=7)
        """
        presses, (count, bits) = _native.farthest(
            self._under(only, target), integer("limit", limit, 1), flag("check", check),
            native_limits(limits))
        return Farthest(count, self._lights.boards(bits), presses)

    def worst_case(self, *, closest: bool = False, board: bool = True,
                   effort: float | str | None = None, only: str | None = None, target: Any = None,
                   method: str = "auto", check: bool = False,
                   **limits: Unpack[Limits]) -> WorstCase:
        """The most presses that a solvable board needs, with such a board and an upper bound.

        closest: ask instead for the most lights that a board must leave wrong.
        board: whether to make the board, which a huge puzzle may not have room for.
        effort: settle for bounds after this many seconds of work, which are counted and so the
            same on every machine. By default it is two minutes, or all of `time_limit`.

        >>> lo.grid(5).worst_case()
        WorstCase(nullity=2, presses=15, upper_bound=15, proven=True, start=<5x5 array>)
        """
        nullity, found, bound, start = _native.worst_case(
            self._under(only, target), word("method", method), flag("check", check),
            flag("closest", closest), flag("board", board),
            None if effort is None else seconds("effort", effort), native_limits(limits))
        return WorstCase(nullity, None if closest else found, found if closest else None, bound,
                         found == bound, self._lights.board(start) if board else None)

    def count_unreachable(self, board: Any = "opposite", *, only: str | None = None,
                          check: bool = False, **limits: Unpack[Limits]) -> int:
        """How many states play cannot reach from a board. Under free play, all give the same.

        >>> lo.grid(5).count_unreachable() == 2**25 - 2**23
        True
        """
        allowed = native_limits(limits)
        if self.replace(only=only).only == "any":
            if not (isinstance(board, str) and board == "opposite"):
                self._start(board, allowed)
            return count_from(_native.count_unreachable_freely(self._puzzle, flag("check", check),
                                                               allowed))
        return count_from(_native.count_unreachable(
            self._under(only, None), self._start(board, allowed), flag("check", check), allowed))

    def unreachable(self, board: Any = "opposite", *, limit: SupportsIndex | None = 10,
                    only: str | None = None, check: bool = False,
                    **limits: Unpack[Limits]) -> Board:
        """At most `limit` states that play cannot reach from a board; with None, all of them.

        >>> lo.grid(1, 2).unreachable().tolist()
        [[[0, 1]], [[1, 0]]]
        """
        allowed = native_limits(limits)
        return self._lights.boards(_native.unreachable_states(
            self._under(only, None), self._start(board, allowed),
            LARGEST if limit is None else integer("limit", limit), flag("check", check), allowed))

    def state_classes(self, *, check: bool = False, **limits: Unpack[Limits]) -> StateClasses:
        """The parity checks that tell which states reach which, under free play.

        >>> lo.grid(5).state_classes().checks.shape
        (2, 5, 5)
        """
        checks, representatives, alone = _native.classes(self._game, flag("check", check),
                                                         native_limits(limits))
        return StateClasses(self._lights.boards(checks), self._lights.boards(representatives),
                            self._lights.board(alone))

    def reach(self, *, limit: SupportsIndex = 10, only: str | None = None, target: Any = None,
              **limits: Unpack[Limits]) -> Reach:
        """Who reaches whom under a restriction. At most `limit` states of each kind are listed.

        >>> lo.preset("brain-teaser").reach().solvable
        511
        """
        states, solvable, worst, *kinds = _native.reach(
            self._under(only, target), integer("limit", limit), native_limits(limits))
        return Reach(states, solvable, worst,
                     *(States(count, self._lights.boards(bits)) for count, bits in kinds))

    def explain(self, *, only: str | None = None, **limits: Unpack[Limits]) -> Explanation:
        """How to solve the puzzle by hand.

        >>> lo.grid(5).explain().data["table"][0]
        {'leftover': '00111', 'top_row': '00010'}
        """
        text, data = _native.explain(self._under(only, None), native_limits(limits))
        return Explanation(text.decode(errors="replace"), json.loads(data))
