"""Figures of tables."""

from __future__ import annotations

import csv
import io
import os
import warnings
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from ._arguments import encoded, wrong_type
from ._tables import Table
from .errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _as_csv(table: Any) -> str:
    if not hasattr(table, "keys"):
        raise wrong_type("a table", "a Table, a DataFrame or a path", table)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.keys())
    columns = [table[name].tolist() if hasattr(table[name], "tolist") else table[name]
               for name in table.keys()]
    # `str` refuses an integer of over 4,300 digits.
    writer.writerows([Decimal(value) if isinstance(value, int) else value for value in row]
                     for row in zip(*columns, strict=True))
    return text.getvalue()


def plot(*tables: Any, title: str | None = None) -> Figure:
    """A Matplotlib figure with a panel for each table, which it knows by its columns.

    A table is a Table, a DataFrame, or the path of a CSV file, a JSON file or a b-file.

    >>> figure = lo.plot(lo.nullity_table("1..100", rule="knight", topology="torus"))
    >>> figure.axes[0].get_title("left")
    'Nullity of n×n tori, knight rule'
    """
    from .plotting import BadInput, page, provenance

    if not tables:
        raise TypeError("plot needs a table")
    if title is not None and not isinstance(title, str):
        raise wrong_type("title", "a string", title)

    def held(table: Any) -> page.Held:
        is_own = isinstance(table, Table) and hasattr(table, "outcome")
        origin = (provenance.Provenance("", table._settings, unfinished=not table.outcome)
                  if is_own else provenance.Provenance())
        return page.Held(_as_csv(table), origin)

    sources = [os.fsdecode(encoded("a table", table)) if isinstance(table, (str, os.PathLike))
               else held(table) for table in tables]
    try:
        return page.draw(sources, title, warnings.warn)
    except BadInput as error:
        raise InputError(error.in_full()) from None
