#!/usr/bin/env python3
"""Counts the singular squares by decade, from the tables of primitive ones.

A square is singular exactly when its period is a multiple of a primitive square's period.
"""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path


def singular_counts(table: Path, period_excess: int, decades: int) -> Iterator[int]:
    """The singular sides up to each power of ten. A side's period is side + period_excess."""
    with table.open(newline="") as rows:
        periods = [int(row["rows"]) + period_excess for row in csv.DictReader(rows)]
    count, first = 0, 1
    for decade in range(1, decades + 1):
        while first <= 10 ** decade:
            flags = bytearray(min(10 ** 6, 10 ** decade + 1 - first))
            for period in periods:
                start = -(first + period_excess) % period
                flags[start::period] = b"\1" * len(range(start, len(flags), period))
            count += flags.count(1)
            first += len(flags)
        yield count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grid", type=Path)
    parser.add_argument("torus", type=Path)
    parser.add_argument("decades", type=int, help="both tables are complete to 10^DECADES")
    arguments = parser.parse_args()
    grid = singular_counts(arguments.grid, 1, arguments.decades)
    torus = singular_counts(arguments.torus, 0, arguments.decades)
    print("up_to,grid_singular,grid_share,torus_singular,torus_share")
    for decade, counts in enumerate(zip(grid, torus), 1):
        end = 10 ** decade
        print(end, *(f"{count},{count / end:.{decade}f}" for count in counts), sep=",")


if __name__ == "__main__":
    main()
