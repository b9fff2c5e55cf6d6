"""Draws the ratios that ratios.py tabulates."""

import json
import math

from matplotlib.axes import Axes

import ratios
from plotting import BadInput, charts
from plotting.charts import BLUE, GREY, ORANGE


def read_times(text: str) -> dict[str, float]:
    try:
        results, _ = json.JSONDecoder().raw_decode(text.lstrip())
    except json.JSONDecodeError as error:
        raise BadInput(f"broken JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise BadInput("JSON too deep or with too long a number") from None
    if "benchmarks" not in results:
        raise BadInput("this JSON is neither a table nor Google Benchmark's results")
    try:
        times = ratios.median_seconds(results)
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise BadInput(f"a benchmark has a missing or wrong field: {error}") from None
    # A benchmark that was skipped or failed has a time of 0.
    return {name: seconds for name, seconds in times.items() if 0 < seconds < math.inf}


def draw(axes: Axes, text: str) -> str:
    times = read_times(text)
    rows = [(row, peer / times[row.ours]) for row, peer in ratios.measured(times)]
    if not rows:
        raise BadInput("no comparison has both of its sides among these benchmarks")
    axes.figure.set_size_inches(9, 1.6 + 0.23 * len(rows))
    axes.set_xscale("log")
    axes.axvline(1, color=GREY, linewidth=0.8)
    marks: dict[str, list[tuple[float, int]]] = {"measured": [], "missed": [], "target": []}
    for place, (row, ratio) in enumerate(rows):
        missed = row.target is not None and ratio < row.target
        marks["missed" if missed else "measured"].append((ratio, place))
        if row.target is not None:
            marks["target"].append((row.target, place))
        axes.plot([1, ratio], [place, place], color=ORANGE if missed else BLUE, alpha=0.35)
        axes.annotate(f"{ratio:.{3 if ratio < 999 else 5}g}×", (1, place), xytext=(6, 0),
                      xycoords=("axes fraction", "data"), textcoords="offset points",
                      va="center", color=ORANGE if missed else "black")
    for label, marker, colour, size in (("measured", "o", BLUE, 5), ("missed", "D", ORANGE, 4.5),
                                        ("target", "|", "black", 9)):
        if marks[label]:
            axes.plot(*zip(*marks[label]), marker, color=colour, markersize=size, label=label)
    axes.set_yticks(range(len(rows)),
                    [f"{row.work}  vs  {row.against}".replace("`", "") for row, _ in rows])
    axes.tick_params(axis="y", length=0, labelsize=8)
    axes.spines["left"].set_visible(False)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.xaxis.set_minor_formatter("")
    axes.set_xlabel("the other side's time over ours; more is better")
    charts.legend(axes)
    return "Benchmark ratios"
