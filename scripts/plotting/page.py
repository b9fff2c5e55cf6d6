"""From a file's name to a finished image."""

import io
import json
import warnings
from pathlib import Path
from typing import Callable, Optional, TextIO

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import BadInput, benchmarks, charts, kinds, table

STYLE = ["default", {
    "figure.figsize": (6.4, 3.8), "figure.constrained_layout.use": True, "savefig.dpi": 200,
    "figure.constrained_layout.w_pad": 0.1, "figure.constrained_layout.h_pad": 0.08,
    "font.size": 9, "axes.titlesize": 11, "axes.titlelocation": "left", "axes.titlepad": 9,
    "axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": charts.GREY,
    "axes.grid": True, "axes.axisbelow": True, "axes.xmargin": 0.02, "grid.color": "#ebebeb",
    "xtick.color": charts.GREY, "ytick.color": charts.GREY,
    "xtick.labelcolor": "black", "ytick.labelcolor": "black",
    "legend.frameon": False, "legend.handletextpad": 0.4,
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
}]


def is_unfinished(name: str, warn: Callable[[str], None]) -> bool:
    path = Path(name + ".meta.json")
    try:
        record = json.loads(path.read_bytes())
    except FileNotFoundError:
        return False
    except (OSError, ValueError, RecursionError):
        warn(f"warning: cannot read {path}, so the table may be unfinished")
        return False
    if (isinstance(record, dict) and record.get("format") == "lightsout-provenance"
            and record.get("complete") is False):
        warn(f"warning: {path} says that the sweep is unfinished; the figure is marked so")
        return True
    return False


def draw_text(axes: Axes, text: TextIO) -> str:
    first = text.readline(table.BLOCK_CHARACTERS)
    if first.lstrip().startswith("{"):
        return benchmarks.draw(axes, first + text.read())
    header = table.find_header(first, text, lambda names: kinds.kind_of(names) is not None)
    kind = kinds.kind_of(header.names)
    assert kind is not None
    blocks = table.blocks(text, header, kind.readers(header.names))
    return kind.draw(axes, table.join(map(kind.prepare, blocks)))


def draw(name: str, title: Optional[str], warn: Callable[[str], None]) -> Figure:
    with matplotlib.style.context(STYLE):
        figure = Figure()
        axes = figure.add_subplot()
        try:
            with open(0 if name == "-" else name, "rb") as stream, table.decode(stream) as text:
                own_title = draw_text(axes, text)
        except OSError as error:
            raise BadInput(error.strerror or str(error)) from None
        axes.set_title(own_title if title is None else title.replace("$", r"\$"), wrap=True)
        if name != "-" and is_unfinished(name, warn):
            figure.suptitle("UNFINISHED SWEEP: rows are missing", color=charts.ORANGE,
                            fontsize=9, fontweight="bold")
    return figure


def render(figure: Figure, image_format: str) -> bytes:
    image = io.BytesIO()
    # Ticks are made only now, so the style applies here too.
    with matplotlib.style.context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a title's missing letter shows as a box
        figure.savefig(image, format=image_format)
    return image.getvalue()
