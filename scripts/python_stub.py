#!/usr/bin/env python3
"""Prints python/lightsout/_questions.pyi, from the table functions of the installed package."""

import inspect
import textwrap

import lightsout._questions as questions

HEAD = """\
# Written by scripts/python_stub.py from the descriptions in core/lightsout/requests/.
from collections.abc import Sequence
from typing import Any, SupportsIndex

from ._limits import Limits, Unpack
from ._tables import Table
"""


def wrapped(start: str, items: list[str], end: str) -> str:
    """Lines break only between the items."""
    text = ", ".join(item.replace(" ", "\0") for item in items) + end.replace(" ", "\0")
    return textwrap.fill(text, 100, initial_indent=start, subsequent_indent=" " * 8,
                         break_long_words=False, break_on_hyphens=False).replace("\0", " ")


def declaration(name: str) -> str:
    function = getattr(questions, name)
    source, *keywords, limits = inspect.signature(function).parameters.values()
    first, *others = (f"{p.name}: {p.annotation} = {p.default}" for p in (source, *keywords))
    items = [first, "*", *others, f"**{limits.name}: {limits.annotation}"]
    return f"def {name}(\n" + wrapped(" " * 8, items, ") -> Table: ...")


if __name__ == "__main__":
    print(HEAD)
    print(wrapped("__all__ = [", [f'"{name}"' for name in questions.__all__], "]"), end="\n\n")
    print("\n".join(map(declaration, questions.__all__)))
