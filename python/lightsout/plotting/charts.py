"""Points, bars and heat maps, in one style."""

import math
from typing import Any

import numpy as np
from matplotlib import colormaps, colors, patches, ticker
from matplotlib.axes import Axes

from . import thinning
from .table import Array

BLUE, ORANGE, GREY, PALE = "#1f5a96", "#d55e00", "#555555", "#dddddd"


def short_number(value: float, _position: object = None) -> str:
    if abs(value) < 10**8:
        return f"{value:,.8g}"
    digits, exponent = f"{value:.5e}".split("e")
    factor = "" if float(digits) == 1 else rf"{float(digits):g}{{\times}}"
    return rf"$\mathdefault{{{factor}10^{{{int(exponent)}}}}}$"


def whole_ticks(axis: Any) -> None:
    axis.set_major_locator(ticker.MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(short_number)


def legend(axes: Axes, **options: Any) -> None:
    """Below the axes, where it can hide no point."""
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=3.6, ncol=4, **options)


def set_x(axes: Axes, values: Array, label: str) -> Array:
    """Chooses the horizontal scale, and returns the values' places on it."""
    low, high = int(values.min()), int(values.max())
    if high >= 1000 * max(low, 1) and np.count_nonzero(values < high / 20) >= len(values) / 2:
        axes.set_xscale("symlog" if low == 0 else "log")
    else:
        whole_ticks(axes.xaxis)
        # Ticks would read alike, and past 2^53 a float cannot tell neighbours apart.
        if high >= 10**8 and (high - low) * 1000 < high:
            values, label = values - values.min(), f"{label} − {low:,}"
    axes.set_xlabel(label)
    return values


def visible(axes: Axes, x: Array, y: Array) -> Array:
    return thinning.visible_points(x, y, axes.xaxis.get_transform().transform,
                                   axes.yaxis.get_transform().transform)


def points(axes: Axes, x: Array, y: Array, label: str, **style: Any) -> None:
    if len(x) == 0:
        return
    kept = visible(axes, x, y)
    size = 4.5 if len(x) <= 200 else 2.8 if len(x) <= 5000 else 1.8
    style = {"marker": "o", "markersize": size, "markeredgewidth": 0, "color": BLUE, **style}
    axes.plot(x[kept], y[kept], linestyle="none", label=label, rasterized=len(kept) > 5000, **style)


def log_bars(axes: Axes, x: Array, log10_counts: Array) -> None:
    """Takes logarithms, as the counts can pass the range of a float."""
    x, heights = x[log10_counts >= 0], log10_counts[log10_counts >= 0]
    top = max(heights.max(initial=0), 1)
    floor = -0.06 * top  # so that a count of 1 shows
    if len(x) and int(x.max()) - int(x.min()) <= 150:
        axes.bar(x, heights - floor, bottom=floor, color=BLUE)
    else:
        kept = visible(axes, x, heights)
        axes.vlines(x[kept], floor, heights[kept], color=BLUE, rasterized=len(kept) > 1000)
    axes.set_ylim(floor, 1.05 * top)
    whole_ticks(axes.yaxis)
    axes.yaxis.set_major_formatter(lambda power, _: rf"$\mathdefault{{10^{{{power:.0f}}}}}$")
    if top <= 8:
        minor = [power + math.log10(k) for power in range(8) for k in range(2, 10)]
        axes.yaxis.set_minor_locator(ticker.FixedLocator(minor))
    axes.grid(False, axis="x")


def map_axis(axis: Any, bins: thinning.Bins, label: str) -> tuple[float, float]:
    """Labels one axis of a heat map, and returns its extent."""
    whole_ticks(axis)
    low, length = int(bins.starts[0]), len(bins.starts)
    if not bins.even:
        places = np.unique(np.linspace(0, length - 1, 6).round().astype(int))
        axis.set_ticks(places, [short_number(int(side)) for side in bins.starts[places]])
        axis.set_label_text(f"{label} (not to scale)")
        return -0.5, length - 0.5
    if low >= 10**8:
        label, low = f"{label} − {low:,}", 0
    axis.set_label_text(label)
    return low - 0.5, low + length * bins.width - 0.5


def heat_map(axes: Axes, x: Array, y: Array, values: Array, labels: tuple[str, str, str]) -> None:
    grid, x_bins, y_bins = thinning.greatest_in_bins(x, y, values)
    x_label, y_label, label = labels
    extent = (*map_axis(axes.xaxis, x_bins, x_label), *map_axis(axes.yaxis, y_bins, y_label))
    top = max(float(np.nanmax(grid)), 1)
    # A few values are near the side and most are small, so a linear scale would be nearly blank.
    norm = (colors.SymLogNorm(1, linscale=math.log10(top) / 10, vmin=0, vmax=top) if top > 20
            else colors.Normalize(0, top))
    # Resampling colours, not values, keeps a 2 from being rounded to 0 beside a 10^18.
    image = axes.imshow(grid, origin="lower", extent=extent, aspect="auto", norm=norm, zorder=3,
                        interpolation="none", interpolation_stage="rgba",
                        cmap=colormaps["magma_r"].with_extremes(bad=PALE))
    axes.grid(False)
    axes.spines[:].set_visible(False)
    axes.figure.set(size_inches=(6.4, 5.4))
    if x_bins.width * y_bins.width > 1:
        label += f", the greatest in each {y_bins.width}×{x_bins.width} block"
    bar = axes.figure.colorbar(image, ax=axes, label=label,
                               format=ticker.FuncFormatter(short_number))
    bar.outline.set_visible(False)
    if top <= 20:
        whole_ticks(bar.ax.yaxis)
    else:
        base = 2 if top <= 128 else 4 if top <= 10**4 else 10 ** math.ceil(math.log10(top) / 7)
        powers = [float(base**k) for k in range(int(math.log(top, base) - 0.3) + 1)]
        bar.set_ticks([0, *powers, top])
        bar.minorticks_off()
    if np.isnan(grid).any():
        legend(axes, handles=[patches.Patch(color=PALE, label="not in the table")])
