#!/usr/bin/env python3
"""Counts the singular squares by decade, from the tables of primitive ones.

A square is singular exactly when its period is a multiple of a primitive square's period.
"""

import argparse
import csv
from pathlib import Path


def singular_sides(table: Path, period_excess: int, most: int) -> bytearray:
    """A flag for each side up to `most`, whose period is side + period_excess."""
    flags = bytearray(most + 1)
    with table.open(newline="") as rows:
        for row in csv.DictReader(rows):
            side = int(row["rows"])
            period = side + period_excess
            flags[side::period] = b"\1" * len(range(side, most + 1, period))
    return flags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grid", type=Path)
    parser.add_argument("torus", type=Path)
    parser.add_argument("decades", type=int, help="both tables are complete to 10^DECADES")
    arguments = parser.parse_args()
    most = 10 ** arguments.decades
    grid = singular_sides(arguments.grid, 1, most)
    torus = singular_sides(arguments.torus, 0, most)
    print("up_to,grid_singular,grid_share,torus_singular,torus_share")
    for decade in range(1, arguments.decades + 1):
        end = 10 ** decade
        counts = [flags.count(1, 1, end + 1) for flags in (grid, torus)]
        print(end, *(f"{count},{count / end:.{decade}f}" for count in counts), sep=",")


if __name__ == "__main__":
    main()
