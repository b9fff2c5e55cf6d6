"""From keywords to the texts that name a source of games, as the command's options do."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from typing import IO, Any

import numpy as np

from . import _constructors, _graphs, _native
from ._arguments import encoded, file_name, flag, integer, is_collection, modulus_in, wrong_type
from ._game import pattern_bits, picture_text, text_bytes
from ._integers import as_lists, exact
from ._limits import seconds
from .errors import InputError, LimitError

_MOST_RANGES = 10**7


def _flag(name: str, value: Any) -> bytes | None:
    return b"" if flag(name, value) else None


def _number(name: str, value: Any) -> bytes:
    return b"%d" % integer(name, value)


def _modulus(name: str, value: Any) -> bytes:
    return b"%d" % modulus_in(value)


def _time(name: str, value: Any) -> bytes:
    return b"%.9f" % min(seconds(name, value), 1e15)


def _list(name: str, value: Any) -> bytes:
    items = value if isinstance(value, (list, tuple)) else [value]
    return b",".join(encoded(name, item) for item in items)


def _picture(name: str, value: Any) -> bytes:
    if isinstance(value, (Set, Mapping)):
        raise TypeError(f"here {name} is an array or a text, such as 'lit:r1c1,r2c3'")
    if isinstance(value := picture_text(value), (str, os.PathLike)):
        return text_bytes(name, value)
    return pattern_bits(name, value).text().encode()


# Any other option is a text already.
_KINDS: dict[Callable[[str, Any], bytes | None], str] = {
    _flag: "check singular primitive top_row echo resume overwrite board closest rank solutions "
           "count by_presses quiet_patterns orbits list minimal hint net numbered",
    _number: "seed check_sample offset",
    _modulus: "modulus",
    _time: "effort checkpoint_every",
    _list: "where tally",
    _picture: "mask stencil start target",
    file_name: "graph matrix output",
}
_WRITERS = {name: writer for writer, names in _KINDS.items() for name in names.split()}


def _numbers_text(name: str, value: Any, modulus: int | None) -> Any:
    """An array as the text of its rows; anything else as it is."""
    value = picture_text(value)
    if value is None or isinstance(value, (str, os.PathLike, Set, Mapping)):
        return value
    array = exact(name, value, modulus)
    if array.size == 0:
        raise InputError(f"{name} is empty")
    return str(as_lists(name, array if array.ndim == 2 else array.reshape(-1, array.shape[-1])))


def option_texts(options: Mapping[str, Any], takes_integers: bool = False) -> dict[str, bytes]:
    """If it `takes_integers`, a stencil or a board may hold more than 0 and 1."""
    if takes_integers:
        options = {name: _numbers_text(name, value, options.get("modulus"))
                   if name in ("stencil", "start", "target") else value
                   for name, value in options.items()}
    texts = ((name, _WRITERS.get(name, encoded)(name, value))
             for name, value in options.items() if value is not None)
    return {name.replace("_", "-"): text for name, text in texts if text is not None}


def _side(value: Any) -> int:
    return integer("a size", value, 1, 2**62)


def _side_text(value: Any) -> str:
    """The library knows which tables take a side past 2^62."""
    is_long = isinstance(value, int) and 2**62 < value < 10**1000
    return str(value if is_long else _side(value))


def is_size(value: Any) -> bool:
    """Graph6 never starts with a digit, and a list of edges holds pairs."""
    if isinstance(value, str):
        return value[:1].isdigit()
    if isinstance(value, np.ndarray):
        return value.ndim < 2
    if isinstance(value, (tuple, list)):
        return len(value) > 0 and not hasattr(value[0], "__len__")
    return not isinstance(value, (bytes, Iterable)) and not _graphs.is_graph_object(value)


def _ranges(sizes: Iterable[Any]) -> Iterator[str]:
    """Consecutive squares are joined, since a range is sieved as a whole."""
    first = last = 0
    for size in sizes:
        side = None if is_collection(size) else _side(size)
        if first and side != last + 1:
            yield f"{first}..{last}"
            first = 0
        if side is not None:
            first, last = first or side, side
        elif isinstance(size, str):
            yield size
        elif not is_size(size) or len(size) > 3:
            raise wrong_type("each item of a list of sizes", "one to three sides", size)
        else:
            yield "x".join(map(_side_text, size))
    if first:
        yield f"{first}..{last}"


def sizes_text(sizes: Any) -> bytes:
    """From "1..50x1..50", one side, or any number of sides and tuples of sides."""
    if isinstance(sizes, range) and not sizes:
        raise InputError(f"{sizes} holds no size")
    if isinstance(sizes, range) and sizes.step > 0:
        sizes = f"{_side(sizes[0])}..{_side(sizes[-1])}:{min(sizes.step, 2**62)}"
    if isinstance(sizes, str):
        return encoded("sizes", sizes)
    ranges = _ranges(sizes if is_collection(sizes) else [sizes])
    texts = list(itertools.islice(ranges, _MOST_RANGES + 1))
    if len(texts) > _MOST_RANGES:
        raise LimitError("a table takes at most 10^7 sizes that are not consecutive")
    return encoded("sizes", ",".join(texts))


def write_graph6(graphs: Iterable[Any], file: IO[bytes],
                 see_labels: Callable[[Sequence[Hashable]], None] | None) -> None:
    """Graph6 has no labels, so those of each graph are shown to `see_labels`."""
    for graph in graphs:
        if isinstance(graph, (str, bytes)):
            line = encoded("a graph", graph).strip()
            if len(line.splitlines()) != 1:
                raise InputError("the text of a graph is one line of graph6 or sparse6")
            if see_labels is not None:
                see_labels(_constructors.graph(line).labels)
        elif is_size(graph):
            raise wrong_type("each item of a list of graphs", "a graph", graph)
        else:
            labels, ends = _graphs.edge_list(graph)
            if see_labels is not None:
                see_labels(labels)
            line = _native.graph6(len(labels), ends)
        file.write(line + b"\n")
    file.flush()
