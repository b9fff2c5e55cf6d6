#!/usr/bin/env python3
"""Prints the table of ratios for a Google Benchmark JSON file of lightsout_bench."""

import argparse
import json
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any, Iterator, NamedTuple, Optional


class Comparison(NamedTuple):
    work: str
    ours: str
    against: str
    peers: tuple[str, ...]  # the fastest of these counts
    target: Optional[float] = None


def versus_m4ri(work: str, ours: str, n: int, target: Optional[float]) -> Comparison:
    peers = (f"echelon/{n}/m4ri-echelonize", f"echelon/{n}/m4ri-ple")
    return Comparison(work, ours, "M4RI, 1 thread", peers, target)


def paired(work: str, name: str, against: str, target: float) -> Comparison:
    return Comparison(work, name, against, (f"{name}/peer",), target)


COMPARISONS = [
    *(versus_m4ri(f"echelon form, {n:,} square", f"echelon/{n}/threads-1", n, target)
      for n, target in ((64, 1), (256, 1), (1024, 1), (4096, 4), (16384, 4))),
    versus_m4ri("echelon form, 16,384 square, 2 threads", "echelon/16384/threads-2", 16384, 4),
    paired("the same", "threads/16384/speedup", "1 thread", 1.8),
    paired("the same", "threads/16384/limit", "half of two eliminations side by side", 0.9),
    versus_m4ri("graph6, 16,384 vertices, whole process", "graph6/16384/process", 16384, 2),
    Comparison("echelon form, 4,096 square", "echelon/4096/threads-1",
               "plain row additions", ("echelon/4096/plain",)),
    *(Comparison(f"product, {n:,} square", f"product/{n}/threads-1",
                 "M4RI `mzd_mul`", (f"product/{n}/m4ri-mul",), 3) for n in (4096, 16384)),
    Comparison("product, 16,384 square", "product/16384/threads-1",
               "8,192 square", ("product/8192/threads-1",), 1 / 7.3),
    *(Comparison(f"echelon form, {n:,} square, 2 threads", f"echelon/{n}/threads-2",
                 "1 thread", (f"echelon/{n}/threads-1",), 1) for n in (256, 1024, 4096)),
    paired("`nullity --tally`, graphs of 9 vertices", "census/nullity", "`geng` making them", 2),
    paired("`minimal`, the same", "census/minimal", "`geng` making them", 0.5),
    paired("gcd method, n = 10^8", "nullity/gcd-growth", "n = 10^7", 1 / 30),
    paired("`nullity 1..1e6 --rank`", "sieve/rank", "the table without it", 1 / 1.5),
    *(paired(f"distance of {code}", f"distance/{name}", "Qubitserf", 2)
      for code, name in (("a random [100,50] code", "random-100"),
                         ("a random [128,64] code", "random-128"),
                         ("a quasi-cyclic [272,34] code", "quasi-cyclic-272"),
                         ("the [[144,12,12]] code", "bicycle-144"))),
    paired("the same", "distance/bicycle-144/dist-m4ri", "dist-m4ri", 2),
    Comparison("gcd method, n = 100,000", "nullity/100000/gcd",
               "NTL `GCD`", ("nullity/100000/ntl",)),
    Comparison("gcd method, n = 1,000,000", "nullity/1000000/gcd",
               "NTL `GCD`", ("nullity/1000000/ntl",)),
    Comparison("chase method, n = 128", "nullity/128/chase",
               "dense method", ("nullity/128/dense",)),
    Comparison("gcd method, n = 128", "nullity/128/gcd", "chase method", ("nullity/128/chase",)),
    paired("gcd sweep 1..50000, 2 threads", "sweep/gcd", "1 thread", 1.8),
    paired("knight sweep 1..700, 2 threads", "sweep/knight", "1 thread", 1.8),
    paired("`nullity 1..1e8 --primitive`, 2 threads", "sieve/primitive", "`1..1e7`", 1 / 15),
    Comparison("nullity of the `diagonal` torus, n = 100,001",
               "stencil/nullity/diagonal-100001x100001-torus/roots",
               "the plus grid's gcd", ("stencil/nullity/plus-100000x100000-grid/gcd",), 1 / 20),
    Comparison("nullity of the `knight` torus, n = 2,000",
               "stencil/nullity/knight-2000x2000-torus/polynomial",
               "chase method", ("stencil/nullity/knight-2000x2000-torus/chase",)),
    Comparison("solve the `diagonal` grid, n = 2,000",
               "stencil/solve/diagonal-2000x2000-grid/polynomial",
               "chase method", ("stencil/solve/diagonal-2000x2000-grid/chase",)),
    Comparison("solve 100,000×100,000, in memory", "solve/100000/polynomial",
               "`memcpy` of the board", ("solve/100000/memcpy",), 1 / 5),
    Comparison("solve 16,384×16,384, in memory", "solve/16384/polynomial",
               "chasing and M4RI", ("solve/16384/m4ri",), 30),
    Comparison("transform, 2^29 solutions of 39×39", "minimal/39/walsh-1",
               "Gray-code walk", ("minimal/39/gray",), 80),
    paired("the same, 2 threads", "minimal/39/walsh-2", "1 thread", 1.8),
    *(Comparison(f"`minimal {arguments}`, 2 threads", f"minimal/{name}",
                 "that Gray-code walk", ("minimal/39/gray",), target)
      for arguments, name, target in (("1..78", "1..78", 2), ("79", "79/all-on", 1),
                                      ("79 --start random", "79/random", 1 / 3))),
    Comparison("information sets, 39×39 scrambled by 8 presses", "minimal/39/8-presses/sets",
               "the transform", ("minimal/39/8-presses/walsh",)),
    Comparison("narrow search, `king` 5×30", "minimal/5x30/narrow",
               "the transform", ("minimal/5x30/walsh",)),
    Comparison("split, the 20×20 torus", "minimal/20-torus/split",
               "the transform", ("minimal/20-torus/walsh",)),
    Comparison("all distances on 5×5, lit only", "depths/5/sets",
               "a queue and a bitmap", ("depths/5/queue",), 20),
    *(paired(f"`{sweep}`, {way}", f"long/{job}/{name}", against, 1 / most)
      for way, name, against, most in (("with checkpoints", "stored", "`> FILE`, with none", 1.03),
                                       ("2 MPI ranks", "ranks", "2 threads", 1.15))
      for sweep, job in (("nullity 1..1e7", "sieve"), ("minimal 79 --start random", "search"))),
    Comparison("`nullity 1..1e7`, the slowest of 4 shards", "long/sieve/shards",
               "the whole run", ("sieve/1..1e7",), 1 / 0.35),
    Comparison("`nullity 100 --modulus 3`, whole process", "modular/nullity/100/process",
               "FLINT `nmod_mat_rank`", ("modular/nullity/100/flint-rank",), 1000),
    Comparison("`nullity 1..10000 --modulus 3`, 2 threads", "modular/sweep/sieve",
               "a FLINT gcd for each size", ("modular/sweep/gcd",)),
    *(Comparison(f"`{job}`", f"estimate/{job}", "its estimate", (f"estimate/{job}/peer",))
      for job in ("nullity/dense", "nullity/chase", "nullity/gcd", "nullity/polynomial",
                  "nullity/strip", "nullity/mod-3", "minimal/walsh", "minimal/split",
                  "minimal/mod-3", "determinant")),
]

TIMES_ALONE = {
    **{f"sieve/{sizes}": f"`nullity {sizes} -o FILE`, 2 threads"
       for sizes in ("1..1e6", "1..1e7", "1..2000x1..2000", "10^18")},
    "stencil/nullity/knight-64x1000000000000000000-grid/strip": "nullity of `knight` 64×10^18",
    "minimal/159/8-presses": "the proof for 159×159, scrambled by 8 presses",
    "modular/solve/1000/mod-3": "`solve`, a 1,000×1,000 board mod 3, file to file",
    "modular/solve/1000/mod-6": "the same mod 6",
    "modular/depths": "`depths --preset lights-out-2000`",
    "command/long-strip": "`nullity 199x10^41`",
    "command/knight-2000": "`nullity 2000 --rule knight`",
    "command/solid-100": "`nullity 100x100x100`",
    "solve/million/process": "`solve --minimal`, a million 5×5 boards, CSV to CSV, 1 thread",
    "minimal/9020/random": "`minimal 9020 --start random`",
    "depths/5x6/process": "`depths 5x6 --only lit`",
}

SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


def median_seconds(results: Any) -> dict[str, float]:
    """The median over the repetitions of each benchmark; of pairs, the one of median ratio."""
    times = defaultdict(list)
    pairs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for run in results["benchmarks"]:
        if run["run_type"] == "iteration":
            name = run["run_name"].removesuffix("/manual_time")
            times[name].append(run["real_time"] * SECONDS_PER_UNIT[run["time_unit"]])
            if run.get("peer_seconds"):
                pairs[name].append((times[name][-1], run["peer_seconds"]))
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    for name, both in pairs.items():
        both.sort(key=lambda pair: pair[0] / pair[1])
        medians[name], medians[f"{name}/peer"] = both[len(both) // 2]
    return medians


def describe(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def measured(times: dict[str, float]) -> Iterator[tuple[Comparison, float]]:
    """Each comparison of which both sides were run, with the other side's time."""
    for row in COMPARISONS:
        if all(name in times for name in (row.ours, *row.peers)):
            yield row, min(times[name] for name in row.peers)


def table(times: dict[str, float]) -> list[str]:
    lines = ["| Work | Time | Against | Its time | Ratio | Target |", "|---" * 6 + "|"]
    for row, peer in measured(times):
        ratio = peer / times[row.ours]
        target = ""
        if row.target is not None:
            target = f"{row.target:.3g}×" + ("" if ratio >= row.target else ", missed")
        lines.append(f"| {row.work} | {describe(times[row.ours])} | {row.against} "
                     f"| {describe(peer)} | {ratio:.{3 if ratio < 999 else 5}g}× | {target} |")
    lines += [f"| {work} | {describe(times[name])} | | | | |"
              for name, work in TIMES_ALONE.items() if name in times]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    results = json.loads(parser.parse_args().results.read_text())
    print("\n".join(table(median_seconds(results))))


if __name__ == "__main__":
    main()
