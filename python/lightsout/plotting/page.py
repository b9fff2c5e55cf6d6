"""From tables to a finished image."""

import io
import re
import warnings
from functools import partial
from typing import Any, Callable, NamedTuple, Optional, Sequence, TextIO, Union

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import BadInput, charts, kinds, provenance, table

STYLE: Any = ["default", {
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


DrawJson = Optional[Callable[[Axes, str], str]]


class Held(NamedTuple):
    """A table that is no file."""
    text: str
    origin: provenance.Provenance


def draw_text(axes: Axes, text: TextIO, question: str, draw_json: DrawJson) -> str:
    def is_known(names: Sequence[str]) -> bool:
        return kinds.kind_of(names) is not None

    first = text.readline(table.BLOCK_CHARACTERS)
    if re.match(r"\s*\[\s*([{\]]|$)", first):
        header = table.json_array(first, text)
        if not is_known(header.names):
            raise BadInput(f"no figure is known for the columns {', '.join(header.names)}")
    elif not first.lstrip().startswith("{"):
        header = table.find_header(first, text, is_known)
    elif (keys := table.json_header(first)) and is_known(keys.names):
        header = keys
    elif draw_json is not None:
        return draw_json(axes, first + text.read())
    else:
        raise BadInput("this JSON is no table, whose every line is a row")
    kind = kinds.kind_of(header.names)
    assert kind is not None
    blocks = table.blocks(text, header, kind.readers(header.names))
    title = kind.draw(axes, table.join(map(kind.prepare, blocks)))
    return kinds.BFILE_TITLES.get(question, title) if header.form == "bfile" else title


def draw_source(axes: Axes, source: Union[str, Held], warn: Callable[[str], None],
                draw_json: DrawJson) -> tuple[str, provenance.Provenance]:
    if isinstance(source, Held):
        return draw_text(axes, io.StringIO(source.text), "", None), source.origin
    try:
        origin = provenance.Provenance() if source == "-" else provenance.read(source, warn)
        try:
            with open(0 if source == "-" else source, "rb") as stream, table.decode(stream) as text:
                return draw_text(axes, text, origin.question, draw_json), origin
        except OSError as error:
            raise BadInput(error.strerror or str(error)) from None
    except BadInput as error:
        error.table = "standard input" if source == "-" else source
        raise


def literal(text: str) -> str:
    """Matplotlib takes what stands between dollar signs for mathematics."""
    return text.replace("$", r"\$")


def draw(sources: Sequence[Union[str, Held]], title: Optional[str], warn: Callable[[str], None],
         draw_json: DrawJson = None) -> Figure:
    """A panel for each table, one under another."""
    with matplotlib.style.context(STYLE):
        figure = Figure()
        # So that a notebook shows it, though pyplot does not know of it.
        vars(figure)["_repr_png_"] = partial(render, figure, "png", dpi=110)
        is_alone = len(sources) == 1
        headings = [] if is_alone or not title else [literal(title)]
        unfinished = False
        for place, source in enumerate(sources, 1):
            axes = figure.add_subplot(len(sources), 1, place)
            own, origin = draw_source(axes, source, warn, draw_json)
            own = origin.qualify(own)
            if not is_alone and isinstance(source, str):
                own += f" ({source})"
            axes.set_title(literal(title if is_alone and title is not None else own), wrap=True)
            unfinished |= origin.unfinished
        width, height = figure.get_size_inches()
        figure.set_size_inches(width, height * len(sources))
        if unfinished:
            figure.suptitle("\n".join([*headings, "UNFINISHED SWEEP: rows are missing"]),
                            color=charts.ORANGE, fontsize=9, fontweight="bold")
        elif headings:
            figure.suptitle(headings[0])
    return figure


def render(figure: Figure, image_format: str, **options: Any) -> bytes:
    image = io.BytesIO()
    # Ticks are made only now, so the style applies here too.
    with matplotlib.style.context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a title's missing letter shows as a box
        figure.savefig(image, format=image_format, **options)
    return image.getvalue()
