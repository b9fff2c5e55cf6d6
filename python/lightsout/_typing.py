"""The names that `typing` gained in Python 3.11."""

import sys
from typing import TYPE_CHECKING, Any

if sys.version_info >= (3, 11):
    from typing import Self, Unpack
elif TYPE_CHECKING:
    from typing_extensions import Self, Unpack
else:
    Self = Unpack = Any

__all__ = ["Self", "Unpack"]
