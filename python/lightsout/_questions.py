"""A function, such as `nullity_table`, for each of the library's questions that has a table.

scripts/python_stub.py writes the stub beside this file.
"""

from ._requests import TABLES
from ._tables import table_function

_FUNCTIONS = {function.__name__: function for function in map(table_function, TABLES)}
globals().update(_FUNCTIONS)
__all__ = sorted(_FUNCTIONS)
