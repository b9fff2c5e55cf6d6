"""Times the Python package beside the command and M4RI. Usage: python_package.py COMMAND"""

import ctypes
import ctypes.util
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import lightsout as lo
import numpy as np
from numpy.typing import NDArray

REPETITIONS = 11
Timed = Callable[[], float]


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def timed(work: Callable[[], object]) -> Timed:
    return partial(seconds_of, work)


def compare(name: str, ours: Timed, peer: str, *theirs: Timed) -> None:
    """The sides take turns, and the peer's fastest way counts."""
    rounds = [[side() for side in (ours, *theirs)] for _ in range(REPETITIONS)]
    own, *others = map(statistics.median, zip(*rounds))
    other = min(others)
    print(f"| {name} | {own * 1e3:.4g} ms | {peer} | {other * 1e3:.4g} ms | {other / own:.2f}× |")


def m4ri_ranks(matrix: NDArray[np.uint8]) -> list[Timed]:
    """Each routine's time, on a matrix that is in M4RI's form already."""
    m4ri = ctypes.CDLL(ctypes.util.find_library("m4ri"))
    for name in ("mzd_from_str", "mzd_copy", "mzp_init"):
        getattr(m4ri, name).restype = ctypes.c_void_p
    pointer = ctypes.c_void_p
    original = pointer(m4ri.mzd_from_str(*matrix.shape, (matrix + ord("0")).tobytes()))
    rows, cols = (pointer(m4ri.mzp_init(side)) for side in matrix.shape)
    expected = lo.gf2.rank(matrix)

    def run(routine: Callable[[ctypes.c_void_p], int]) -> float:
        copy = pointer(m4ri.mzd_copy(None, original))
        start = time.perf_counter()
        rank = routine(copy)
        seconds = time.perf_counter() - start
        m4ri.mzd_free(copy)
        if rank != expected:
            sys.exit("M4RI finds another rank")
        return seconds

    return [partial(run, lambda copy: m4ri.mzd_echelonize_m4ri(copy, 0, 0)),
            partial(run, lambda copy: m4ri.mzd_ple(copy, rows, cols, 0))]


def main(program: str, folder: Path) -> None:
    def command(*words: str | Path) -> Timed:
        return timed(lambda: subprocess.check_call([program, *words], stdout=subprocess.DEVNULL))

    print("| Work | Time | Against | Its time | Ratio |\n|---|---|---|---|---|")
    compare("`nullity_table` to 10^6", timed(lambda: lo.nullity_table(range(1, 10**6 + 1))),
            "the command", command("nullity", "1..1e6"))

    boards = lo.grid(5).generate(10**6)
    lo.write_boards(folder / "boards.txt", lo.grid(5), boards)
    compare("`solve_many`, a million 5×5 boards", timed(lambda: lo.grid(5).solve_many(boards)),
            "the command", command("solve", folder / "boards.txt", "--format", "csv"))

    matrix = np.random.default_rng(1).integers(0, 2, (4096, 4096), np.uint8)
    for array, threads in ((matrix, 1), (matrix, 2), (matrix.astype(np.int64), 1)):
        compare(f"`gf2.rank`, 4,096 square, from `{array.dtype}`, `threads={threads}`",
                timed(partial(lo.gf2.rank, array, threads=threads)), "M4RI, 1 thread",
                *m4ri_ranks(matrix))
    packed = lo.gf2.Matrix(matrix)
    compare("`gf2.rank`, 4,096 square, from a `Matrix`, `threads=1`",
            timed(partial(lo.gf2.rank, packed, threads=1)), "M4RI, 1 thread", *m4ri_ranks(matrix))
    compare("packing that array", timed(partial(lo.gf2.Matrix, matrix)),
            "NumPy's `max` of it", timed(matrix.max))

    puzzle = lo.grid(5)
    small: dict[str, Callable[[], object]] = {
        "`nullity` of 5×5": puzzle.nullity, "`solve` on 5×5": partial(puzzle.solve, boards[0]),
        "`gf2.rank`, 8 square": partial(lo.gf2.rank, matrix[:8, :8])}
    for name, call in small.items():
        seconds = statistics.median(timeit.repeat(call, number=10_000, repeat=REPETITIONS)) / 10_000
        print(f"| {name} | {seconds * 1e6:.2g} µs | | | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
