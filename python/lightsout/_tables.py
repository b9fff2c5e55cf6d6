"""Tables with a row for each size or graph: in memory, or in files that resume."""

from __future__ import annotations

import contextlib
import importlib
import itertools
import math
import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _graphs, _native
from ._arguments import Path, file_name, is_collection, is_number, items, require_known, word
from ._arrays import count_from
from ._limits import Limits, native_limits
from ._messages import reworded
from ._options import is_size, option_texts, sizes_text, write_graph6
from ._puzzle import Puzzle
from ._results import Result
from ._table_boards import TableBoards
from ._typing import Unpack
from .errors import IncompleteWarning, InputError, LimitError


class TableOptions(Limits, total=False):
    rule: str
    topology: str
    shape: str
    modulus: SupportsIndex
    mask: Any
    stencil: Any
    graph: Path
    matrix: Path
    preset: str
    input_format: str
    echo: bool
    method: str
    check: bool
    where: str | Sequence[str]
    tally: str | Sequence[str]


class NullityOptions(TableOptions, total=False):
    singular: bool
    primitive: bool
    check_sample: SupportsIndex
    seed: SupportsIndex
    rank: bool
    solutions: bool
    start: Any
    target: Any


class MinimalOptions(TableOptions, total=False):
    start: Any
    target: Any
    seed: SupportsIndex
    search: str
    top_row: bool
    count: bool
    by_presses: bool
    quiet_patterns: bool


class UnreachableOptions(TableOptions, total=False):
    only: str
    start: Any
    target: Any


class WorstOptions(TableOptions, total=False):
    closest: bool
    board: bool
    effort: float | str
    only: str
    target: Any


class DepthsOptions(TableOptions, total=False):
    only: str
    target: Any


class ReachOptions(UnreachableOptions, total=False):
    orbits: bool
    list: bool


class SolveOptions(UnreachableOptions, total=False):
    minimal: bool
    closest: bool
    hint: bool


_MOST_COUNT_BITS = 2**24
_OPTIONS = {"nullity": NullityOptions, "minimal": MinimalOptions, "worst": WorstOptions,
            "unreachable": UnreachableOptions, "depths": DepthsOptions, "reach": ReachOptions,
            "solve": SolveOptions, "kernel": TableOptions, "determinant": TableOptions}


@dataclass(eq=False, repr=False)
class Outcome(Result):
    """How a run went. It is true if it is complete.

    complete: whether no row is missing, and none has a bound in place of a value.
    messages: what the command would print on standard error, such as why a size has no row.
    """

    complete: bool
    messages: list[str]

    def __bool__(self) -> bool:
        return self.complete


class Table(dict[str, NDArray[Any]]):
    """NumPy columns, by the names that the command's CSV gives them. pandas.DataFrame takes it.

    Counts of states are Python integers; one of over 2^24 bits stays a text such as "2^a-2^b".
    Where a number is missing, as for an unsolvable size, its column is a masked array. `outcome`
    says whether the table is complete.
    """

    outcome: Outcome
    # For the title of a figure.
    _settings: Mapping[str, str] = {}

    def to_pandas(self) -> Any:
        """A DataFrame in which a column with missing numbers still holds integers.

        >>> lo.unreachable_table([40]).to_pandas()["states"][0] == 2**1600
        True
        """
        pandas = importlib.import_module("pandas")

        def series(column: NDArray[Any]) -> Any:
            if np.ma.isMaskedArray(column):
                return pandas.Series(column.tolist(), dtype="Int64" if column.dtype.kind == "i"
                                     else object)
            return pandas.Series(column, dtype=column.dtype)

        return pandas.DataFrame({name: series(column) for name, column in self.items()})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return list(self) == list(other) and all(
            self[name].tolist() == other[name].tolist() for name in self)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        count = len(next(iter(self.values()), ()))
        rows = range(count) if count <= 20 else [*range(10), None, *range(count - 5, count)]

        def cell(column: NDArray[Any], row: int | None) -> str:
            if row is None:
                return "..."
            value = column[row]
            if isinstance(value, int) and value.bit_length() > 100:
                return f"<{value.bit_length()} bits>"
            return str(value)[:40]

        cells = [[name, *(cell(column, row) for row in rows)] for name, column in self.items()]
        columns = [[text.rjust(max(map(len, column))) for text in column] for column in cells]
        return "\n".join([*map("  ".join, zip(*columns)), f"[{count} row{'s' * (count != 1)}]"])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def _count(text: str) -> int | str:
    bits = sum(int(exponent) * math.log2(int(base))
               for base, exponent in re.findall(r"(?<!\d)(\d+)\^(\d+)", text.partition("-")[0]))
    return text if bits > _MOST_COUNT_BITS else count_from(text)


def _column(column: _native.Column) -> NDArray[Any]:
    values: NDArray[Any] = column.take_numbers().view(np.uint64)
    if column.kind == "bool":
        values = values.astype(bool)
    elif column.kind != "number":
        texts = column.texts
        values = np.array(list(map(_count, texts)) if column.kind == "count" else texts, object)
    elif values.max(initial=0) < np.uint64(2**63):
        values = values.view(np.int64)
    missing = column.take_missing()
    if len(missing) == 0:
        return values
    # pandas turns a column with gaps into floats, unless it is one of objects.
    if column.kind == "number" and int(values.max(initial=0)) >= 2**53:
        values = values.astype(object)
    mask = np.zeros(len(values) + len(missing), bool)
    mask[missing] = True
    full = np.zeros(len(mask), values.dtype)
    full[~mask] = values
    # In pandas, a missing truth value would become NaN, which is true.
    return full.astype(bool) if column.name == "proven" else np.ma.masked_array(full, mask)


def _summary(found: _native.Outcome) -> str:
    messages = found.messages()
    return "; ".join(map(reworded, messages[:3])) + ("; ..." if len(messages) > 3 else "")


def _outcome(found: _native.Outcome, depth: int) -> Outcome:
    outcome = Outcome(found.complete, list(map(reworded, found.messages())))
    if not outcome.complete:
        warnings.warn(f"the table is not complete: {_summary(found)}", IncompleteWarning,
                      stacklevel=depth)
    return outcome


def _refuse_ambiguous(source: Any) -> None:
    if isinstance(source, bytes) or type(source).__name__.endswith(("EdgeView", "EdgesView")):
        raise TypeError("the source holds sizes or graphs; put one graph in a list")
    if isinstance(source, tuple) and len(source) in (2, 3) and all(
            is_number(side, "__index__") for side in source):
        raise InputError(f"{source} may be one size or several; write [{source}] or {list(source)}")


@contextlib.contextmanager
def _request(question: str, source: Any, options: Mapping[str, Any]
             ) -> Iterator[tuple[dict[str, bytes], _native.Limits]]:
    """The options as texts, and the limits. Graphs in memory go to a file that lasts as long."""
    if word("question", question) not in _OPTIONS:
        raise InputError(f"unknown question {question!r}; choose from {', '.join(_OPTIONS)}")
    require_known(options, _OPTIONS[question].__annotations__)
    limits = {name: options[name] for name in options if name in Limits.__annotations__}
    takes_integers = question == "determinant" or _native.is_modular(
        option_texts({name: options.get(name) for name in ("modulus", "preset")}))
    boards = TableBoards(options)
    texts = option_texts({name: options[name] for name in options
                          if name not in limits and name not in boards.labelled}, takes_integers)
    allowed = native_limits(limits)
    _refuse_ambiguous(source)
    if _graphs.is_graph_object(source):
        source = [source]
    are_graphs = isinstance(source, os.PathLike)
    if is_collection(source) and not isinstance(source, (str, range)):
        rest = iter(source)
        first = list(itertools.islice(rest, 1))
        are_graphs = not (first and is_size(first[0]))
        if first and isinstance(first[0], Puzzle):
            raise TypeError("a table takes graphs, or the Path of their file, and not puzzles")
        source = itertools.chain(first, rest)
    if are_graphs and "graph" in texts:
        raise InputError("`graph` takes the place of the source")
    with contextlib.ExitStack() as stack:
        if isinstance(source, os.PathLike):
            texts["graph"] = file_name("source", source)
        elif are_graphs:
            file = stack.enter_context(tempfile.NamedTemporaryFile(prefix="graphs-", suffix=".g6"))
            write_graph6(source, file, boards.fit_to_graph if boards.need_labels else None)
            texts.update({"graph": os.fsencode(file.name), "input-format": b"graph6"})
        elif source is not None:
            texts["sizes"] = sizes_text(source)
        texts.update(option_texts({**boards.by_position(texts), "modulus": options.get("modulus")},
                                  takes_integers))
        yield texts, allowed


def _table(question: str, source: Any, options: Mapping[str, Any]) -> Table:
    with _request(question, source, options) as (texts, limits):
        found = _native.tabulate(question, texts, limits)
    if "tally" in texts and not found.complete:
        raise LimitError("the tally would leave rows out: " + _summary(found))
    table = Table((column.name, _column(column)) for column in found.take_columns())
    table._settings = {name: os.fsdecode(text) for name, text in texts.items()}
    table.outcome = _outcome(found, depth=4)
    return table


def nullity_table(source: Any = None, **options: Unpack[NullityOptions]) -> Table:
    """The nullity of each size or graph.

    The source is a text such as "1..50x1..50" or "n x (n+1) for n = 1..50"; a range or any iterable
    of sides, and of tuples of sides; an iterable of graphs, as `graph` takes them; or the
    `pathlib.Path` of a file of graphs.

    Every table takes the `Limits`, and these:

    rule, topology, shape, mask, stencil, modulus: as in `grid`.
    graph, matrix, preset: in place of a source, a file of graphs, a file with a matrix, or a toy.
    input_format: that of the file of graphs, where it cannot be told.
    echo: add each graph's text, as the column graph6.
    method, check: as in `Puzzle`.
    where: conditions that a row must meet, such as "nullity>0".
    tally: columns. The table then has those, and the count of the rows with each choice of values.
        If a row meets a limit, the counts would be too low, so LimitError is raised.

    This one also takes:

    singular: keep only the rows whose nullity is not 0.
    primitive: keep only the singular squares that no smaller one accounts for.
    check_sample, seed: how many sizes a second method confirms, and the seed that picks them.
    rank: add the columns lights, buttons and rank.
    solutions, start, target: add how many solutions a board has, and how many up to symmetry.

    >>> lo.nullity_table(range(1, 10), singular=True)
    rows  cols  nullity
       4     4        4
       5     5        2
       9     9        8
    [3 rows]
    >>> lo.nullity_table(["C~", [(0, 1)]])["nullity"]
    array([3, 1])
    >>> lo.nullity_table("1..9", where="nullity>0", tally="nullity")["count"]
    array([1, 1, 1])
    """
    return _table("nullity", source, options)


def minimal_table(source: Any = None, **options: Unpack[MinimalOptions]) -> Table:
    """The fewest presses for each size or graph; by default, from all on to all off.

    Beside what every table takes (see `nullity_table`):

    start, target: boards; the start may also be "random", drawn from `seed`.
    search: as in `Puzzle.solve`.
    top_row: add the column top_row, from which the solution follows by chasing.
    count: add how many solutions are shortest, and how many up to symmetry.
    by_presses: give a row for each number of presses instead, with how many solutions have it.
    quiet_patterns: ask about the quiet patterns, and not about a board's solutions.

    >>> lo.minimal_table("1..5")["presses"]
    array([ 1,  4,  5,  4, 15])
    """
    return _table("minimal", source, options)


def unreachable_table(source: Any = None, **options: Unpack[UnreachableOptions]) -> Table:
    """For each size or graph, how many states cannot be reached.

    Beside what every table takes (see `nullity_table`):

    only, start, target: the restriction, and under one the board that play starts from.

    >>> lo.unreachable_table([3, 4])["unreachable"].tolist()
    [0, 61440]
    """
    return _table("unreachable", source, options)


def worst_table(source: Any = None, **options: Unpack[WorstOptions]) -> Table:
    """For each size or graph, the most presses that a solvable board needs.

    Beside what every table takes (see `nullity_table`):

    closest, effort, only, target: as in `Puzzle.worst_case`.
    board: add the hardest board as text, in the column start.

    >>> lo.worst_table("1..5")["presses"]
    array([ 1,  4,  9,  7, 15])
    """
    return _table("worst", source, options)


def depths_table(source: Any = None, **options: Unpack[DepthsOptions]) -> Table:
    """For each size or graph, a row for each number of presses, with the states that need it.

    It takes `only` and `target`, beside what every table takes (see `nullity_table`).

    >>> lo.depths_table(["A_", "Bw"], only="lit")["states"].tolist()
    [1, 1, 1, 1]
    """
    return _table("depths", source, options)


def reach_table(source: Any = None, **options: Unpack[ReachOptions]) -> Table:
    """For each size or graph, the counts of `Puzzle.reach`.

    Beside what every table takes (see `nullity_table`):

    only, target: the restriction, and the board that play must reach.
    orbits: give the number of orbits instead, and the lights that the worst state must leave.
    list, start: with that, give a row for each orbit, or for that of one board.

    >>> lo.reach_table(["Bg"], rule="neighbours", only="lit", orbits=True)
    graph  vertices  orbits  lights_left
        1         3       3            1
    [1 row]
    """
    return _table("reach", source, options)


def solve_table(source: Any = None, **options: Unpack[SolveOptions]) -> Table:
    """For each size or graph, a solution as text; by default, from all on to all off.

    Beside what every table takes (see `nullity_table`):

    only, start, target, minimal, closest: as in `Puzzle.solve`.
    hint: add one press of a shortest solution.

    >>> lo.solve_table(["Bg"])["solution"].tolist()
    ['010']
    """
    return _table("solve", source, options)


def kernel_table(source: Any = None, **options: Unpack[TableOptions]) -> Table:
    """For each size or graph, a row for each quiet pattern of a basis, as text.

    >>> lo.kernel_table(["Bw"])["buttons"].tolist()
    ['101', '011']
    """
    return _table("kernel", source, options)


def determinant_table(source: Any = None, **options: Unpack[TableOptions]) -> Table:
    """For each size or graph, the determinant over the integers; with a modulus, its residue.

    >>> lo.determinant_table("1..4")["determinant"].tolist()
    [1, -3, -7, 0]
    """
    return _table("determinant", source, options)


def sweep(question: str, source: Any = None, *, output: Path, resume: bool = False,
          overwrite: bool = False, shard: str | None = None, format: str | None = None,
          column: str | None = None, offset: SupportsIndex | None = None,
          checkpoint_every: float | str = 1, **options: Any) -> Outcome:
    """Writes a table to a file, with its provenance, saving its work as it goes.

    question: as "nullity" for `nullity_table`, and so on. It takes that table's options.
    resume, overwrite: go on with an unfinished file, or replace it. Without either it is refused.
        The command and this function finish each other's files. `resume` also extends a finished
        table, if the new sizes start with its own.
    shard: as "2/8", do only that part, for `merge` to join.
    format: "csv", "json", "bfile", "graph6" or "text"; by default, as the file's extension says.
    column, offset: write a b-file of that column; and one whose lines count from that number.

    >>> lo.sweep("nullity", "4..5", output="table.csv", resume=True)
    Outcome(complete=True, messages=[])
    >>> import pathlib
    >>> print(pathlib.Path("table.csv").read_text(), end="")
    rows,cols,nullity
    4,4,4
    5,5,2
    """
    where = option_texts(dict(resume=resume, overwrite=overwrite, shard=shard, format=format,
                              column=column, offset=offset, checkpoint_every=checkpoint_every))
    where["output"] = file_name("output", output)
    with _request(question, source, options) as (texts, limits):
        call = f"lightsout.sweep({question!r}, ...)".encode()
        return _outcome(_native.sweep(question, {**texts, **where, "call": call}, limits), depth=3)


def merge(shards: Iterable[Path], *, output: Path, overwrite: bool = False,
          **limits: Unpack[Limits]) -> Outcome:
    """Joins the files that the shards of a sweep wrote into the table of one run.

    >>> for part in (1, 2):
    ...     _ = lo.sweep("nullity", "1..100", output=f"{part}.shard", shard=f"{part}/2")
    >>> lo.merge(["1.shard", "2.shard"], output="merged.csv").complete
    True
    """
    if isinstance(shards, (str, bytes, os.PathLike)):
        shards = [shards]
    paths = [file_name("a shard", shard) for shard in items("shards", "paths", shards)]
    if not paths:
        raise InputError("there is no shard to merge")
    where = {**option_texts({"overwrite": overwrite}), "output": file_name("output", output),
             "call": b"lightsout.merge(...)"}
    return _outcome(_native.merge(paths, where, native_limits(limits)), depth=3)
