"""The kinds of table: their columns, and the figure for each."""

import math
from typing import Callable, NamedTuple, Optional, Sequence

import numpy as np
from matplotlib.axes import Axes

from . import BadInput, charts, fields
from .charts import BLUE, GREY, ORANGE
from .table import Array, Readers, Table

SIDES = {"rows": "rows", "cols": "columns", "layers": "layers"}


def sides(table: Table) -> Table:
    return {name: table[name] for name in SIDES if name in table}


def size_of_row(table: Table, row: int) -> str:
    return "×".join(str(side[row]) for side in sides(table).values())


def cells(table: Table) -> Array:
    return np.asarray(math.prod(side.astype(float) for side in sides(table).values()))


def free_sides(table: Table) -> tuple[list[str], str]:
    """The sides that vary independently, and the boards' shape, as in 5×n or m×n×n."""
    free: list[str] = []
    parts: list[object] = []
    for name, side in sides(table).items():
        if side.min() == side.max():
            parts.append(int(side[0]))
            continue
        twin = next((other for other in free if np.array_equal(table[other], side)), name)
        if twin == name:
            free.append(name)
        parts.append(twin)
    letters: dict[object, str] = dict(zip(free, "lmn"[3 - len(free):]))
    return free, "×".join(letters.get(part, str(part)) for part in parts)


def set_size_axis(axes: Axes, table: Table, free: list[str]) -> Array:
    if len(free) == 1:
        return charts.set_x(axes, table[free[0]], "n")
    if free:
        return charts.set_x(axes, cells(table), "cells")
    axes.set_xticks([0], [size_of_row(table, 0)])
    axes.set_xlabel("size")
    return np.zeros(len(table["rows"]))


def draw_by_size(axes: Axes, table: Table, values: Array, label: str) -> str:
    """Returns the boards' shape."""
    free, shape = free_sides(table)
    if len(free) == 2:
        y, x = free
        charts.heat_map(axes, table[x], table[y], values,
                        (f"{SIDES[x]}, n", f"{SIDES[y]}, m", label))
        return shape
    places = set_size_axis(axes, table, free)
    top = max(float(values.max()), 1)
    if axes.get_xscale() != "linear" and top > 100:
        axes.set_yscale("symlog", linthresh=1, linscale=max(0.5, math.log10(top) / 12))
        axes.locator_params("y", numticks=8)
        axes.set_ylim(-0.4, top ** 1.05)
    else:
        charts.whole_ticks(axes.yaxis)
        axes.set_ylim(-0.03 * top, 1.05 * top)
    charts.points(axes, places, values, label)
    # Here the axes alone do not tell which board a point is, or its exact value.
    if len(free) != 1 and len(values) <= 12:
        axes.margins(x=0.1)
        for row, value in enumerate(values):
            note = size_of_row(table, row) if free else f"{value:,}".removesuffix(".0")
            axes.annotate(note, (places[row], value), xytext=(4, 3), textcoords="offset points",
                          fontsize=8)
    axes.set_ylabel(label)
    return shape


def draw_nullity(axes: Axes, table: Table) -> str:
    return f"Nullity of {draw_by_size(axes, table, table['nullity'], 'nullity')} boards"


def lost_bits(states: fields.Count, unreachable: fields.Count) -> Optional[float]:
    """log2(states / reachable), from the exact difference; None if the counts do not agree."""
    if isinstance(states, fields.Powers):
        if states.low is None and unreachable == 0:
            return 0
        if states.low is None and isinstance(unreachable, fields.Powers):
            if unreachable.high == states.high and unreachable.low is not None:
                return states.high - unreachable.low
            if unreachable == (states.high - 1, None):
                return 1
    elif isinstance(unreachable, int) and unreachable < states and states & (states - 1) == 0:
        return math.log2(states) - math.log2(states - unreachable)
    return None


def reduce_unreachable(table: Table) -> Table:
    bits = list(map(lost_bits, table["states"], table["unreachable"]))
    if None in bits:
        raise BadInput(f"for {size_of_row(table, bits.index(None))}, states is not a power of 2 "
                       "above unreachable; a spreadsheet may have rounded them")
    return {**sides(table), "bits": np.array(bits, float)}


def draw_unreachable(axes: Axes, table: Table) -> str:
    shape = draw_by_size(axes, table, table["bits"], "log₂(states / reachable states)")
    return f"Unreachable states of {shape} boards"


def check_minimal(table: Table) -> Table:
    presses, bound = table["presses"], table["lower_bound"]
    # A table from Python says false where the command leaves the field empty.
    proven = table["proven"] = np.where(np.isnan(presses) & (table["proven"] == 0), np.nan,
                                        table["proven"])
    for wrong, cause in (
            (np.isnan(presses) != np.isnan(proven), "only one of presses and proven is empty"),
            ((proven == 0) & np.isnan(bound), "an unproven row has no lower_bound"),
            (bound > presses, "lower_bound is above presses"),
            ((proven == 1) & (bound < presses), "a proven row has lower_bound below presses")):
        if wrong.any():
            raise BadInput(f"for {size_of_row(table, int(wrong.argmax()))}, {cause}")
    return table


def check_worst(table: Table) -> Table:
    """Its value is the lower of its two bounds, where a minimum's is the upper."""
    found, bound = table["presses" if "presses" in table else "lights_left"], table["upper_bound"]
    if (wrong := (found > bound) | ((table["proven"] == 1) & (found < bound))).any():
        raise BadInput(f"for {size_of_row(table, int(wrong.argmax()))}, upper_bound does not fit")
    return {**table, "lower_bound": found, "presses": bound}


def draw_minimal(axes: Axes, table: Table) -> str:
    return f"Fewest presses on {draw_bounds(axes, table, 'minimum', 'presses')} boards"


def draw_worst(axes: Axes, table: Table) -> str:
    unit = "lights left" if "lights_left" in table else "presses"
    return f"Worst cases of {draw_bounds(axes, table, 'worst case', unit)} boards"


def draw_bounds(axes: Axes, table: Table, value: str, unit: str) -> str:
    """Returns the boards' shape."""
    # Never a heat map, in which a bound would look like a value.
    free, shape = free_sides(table)
    x, area = set_size_axis(axes, table, free), cells(table)
    upper, lower = table["presses"] / area, table["lower_bound"] / area
    proven, unproven = table["proven"] == 1, table["proven"] == 0
    unsolvable = np.isnan(upper)
    charts.points(axes, x[proven], upper[proven], f"proven {value}")
    if unproven.any():
        at, high, low = x[unproven], upper[unproven], lower[unproven]
        kept = np.union1d(charts.visible(axes, at, high), charts.visible(axes, at, low))
        axes.vlines(at[kept], low[kept], high[kept], color=ORANGE, linewidth=0.8, zorder=1.9)
        for ends, marker, label in ((high, "v", "upper bound"), (low, "^", "lower bound")):
            charts.points(axes, at, ends, label, marker=marker, color=ORANGE, markersize=5,
                          markerfacecolor="white", markeredgewidth=0.9)
    # On the axis and below 0, so that they cannot be read as values.
    floor = -0.04
    charts.points(axes, x[unsolvable], np.full(np.count_nonzero(unsolvable), floor), "unsolvable",
                  marker="x", color=GREY, markersize=4, markeredgewidth=0.9, clip_on=False)
    axes.set_ylim(floor, 1.04 * np.max(upper[~unsolvable], initial=1))
    axes.set_ylabel(f"{unit} per cell")
    if not proven.all():
        charts.legend(axes)
    return shape


def draw_graphs(axes: Axes, table: Table) -> str:
    nullities, counts = np.unique(table["nullity"], return_counts=True)
    charts.log_bars(axes, charts.set_x(axes, nullities, "nullity"), np.log10(counts))
    axes.set_ylabel("graphs")
    total, least, most = counts.sum(), table["vertices"].min(), table["vertices"].max()
    orders = f"{least:,}" if least == most else f"{least:,} to {most:,}"
    return (f"Nullity of {total:,} {'graph' if total == 1 else 'graphs'} "
            f"on {orders} {'vertex' if most == 1 else 'vertices'}")


def draw_depths(axes: Axes, table: Table) -> str:
    presses, counts = table["presses"], table["states"]
    distances, repeats = np.unique(presses, return_counts=True)
    if repeats.max() > 1:
        raise BadInput(f"two rows have presses = {distances[repeats.argmax()]}")
    if counts.max() < 0:
        raise BadInput("every count of states is 0")
    charts.log_bars(axes, charts.set_x(axes, presses, "presses"), counts)
    axes.set_ylabel("states")
    return f"Distances from the target, up to {presses[counts >= 0].max():,}"


def draw_sequence(axes: Axes, table: Table) -> str:
    terms = table["a(n)"]
    x = charts.set_x(axes, table["n"], "n")
    if all(isinstance(term, int) and term < 2**63 for term in terms):
        charts.whole_ticks(axes.yaxis)
        charts.points(axes, x, terms.astype(float), "a(n)")
        axes.set_ylabel("a(n)")
    else:
        charts.points(axes, x, np.array([fields.log10(term) for term in terms]), "a(n)")
        axes.set_ylabel("log₁₀ a(n), or −1 for 0")
    return "The sequence a(n)"


def draw_shares(axes: Axes, table: Table) -> str:
    order = table["up_to"].argsort()
    x = charts.set_x(axes, table["up_to"][order], "N")
    for name, colour, marker in (("grid", BLUE, "o"), ("torus", ORANGE, "s")):
        shares = table[f"{name}_share"][order]
        axes.plot(x, shares, color=colour, marker=marker, markersize=4, linewidth=1.2,
                  label=f"{name}, {shares[-1]:.2%} at the last N")
    axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.set_ylabel("singular share of n ≤ N")
    charts.legend(axes)
    return "Share of n×n boards that are singular"


class Kind(NamedTuple):
    columns: Readers
    draw: Callable[[Axes, Table], str]  # returns the title
    prepare: Callable[[Table], Table] = lambda block: block  # for each block, as it is read

    def readers(self, names: Sequence[str]) -> Readers:
        solid = "rows" in self.columns and "layers" in names
        return {**self.columns, "layers": fields.side} if solid else self.columns


SIZE: Readers = {"rows": fields.side, "cols": fields.side}

# The first that fits counts: a table of minima has nullities too.
KINDS = [
    Kind({**SIZE, "presses": fields.whole_or_nan, "lower_bound": fields.whole_or_nan,
          "proven": fields.truth_or_nan}, draw_minimal, check_minimal),
    *(Kind({**SIZE, value: fields.whole, "upper_bound": fields.whole,
            "proven": fields.truth_or_nan}, draw_worst, check_worst)
      for value in ("presses", "lights_left")),
    Kind({**SIZE, "states": fields.count, "unreachable": fields.count},
         draw_unreachable, reduce_unreachable),
    Kind({**SIZE, "nullity": fields.whole}, draw_nullity),
    Kind({"vertices": fields.whole, "nullity": fields.whole}, draw_graphs),
    Kind({"presses": fields.whole, "states": fields.log10_count}, draw_depths),
    Kind({"up_to": fields.side, "grid_share": fields.share, "torus_share": fields.share},
         draw_shares),
    Kind({"n": fields.whole, "a(n)": fields.count}, draw_sequence),
]

# By the question that a provenance names.
BFILE_TITLES = {"nullity": "Nullity of boards", "minimal": "Fewest presses on boards",
                "unreachable": "Unreachable states of boards", "worst": "Worst cases of boards"}


def kind_of(names: Sequence[str]) -> Optional[Kind]:
    if {"rows", "cols", "presses"} <= set(names) and "upper_bound" not in names:
        return KINDS[0]  # so that a missing column is named, and nullity is not drawn instead
    return next((kind for kind in KINDS if set(kind.columns) <= set(names)), None)
