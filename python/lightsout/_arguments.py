"""Checks on single values, so that the extension module gets only what it can take."""

from __future__ import annotations

import operator
import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any, SupportsIndex, Union

from .errors import InputError

Path = Union[str, "os.PathLike[str]"]
LARGEST = 2**64 - 1


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def is_number(value: Any, conversion: str) -> bool:
    """Arrays and truth values have the conversions too."""
    dimensions: int = getattr(value, "ndim", 0)
    return hasattr(value, conversion) and dimensions == 0 and not isinstance(value, bool)


def is_collection(value: Any) -> bool:
    """Whether it yields items. An array of no dimensions and a sparse matrix only claim to."""
    return (isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0
            and not hasattr(value, "tocoo"))


def items(name: str, wanted: str, value: Any) -> Iterable[Any]:
    if not is_collection(value):
        raise wrong_type(name, wanted, value)
    found: Iterable[Any] = value
    return found


def integer(name: str, value: SupportsIndex, least: int = 0, most: int = LARGEST) -> int:
    if not is_number(value, "__index__"):
        raise wrong_type(name, "an integer", value)
    number = operator.index(value)
    if not least <= number <= most:
        shown = number if number.bit_length() < 200 else f"a number of {number.bit_length()} bits"
        raise InputError(f"{name} must be from {least} to {most}, not {shown}")
    return number


def modulus_in(value: SupportsIndex) -> int:
    return integer("modulus", value, 2, 2**32 - 1)


def word(name: str, value: str) -> str:
    """The name of a rule, a method or the like. The library knows which there are."""
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value if value.isascii() else ascii(value)[1:-1]


def flag(name: str, value: Any) -> bool:
    if value is True or value is False:
        return value
    if getattr(value, "ndim", 0) != 0 or value not in (0, 1):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def encoded(name: str, value: Path | bytes) -> bytes:
    """A path or a text."""
    if not isinstance(value, (str, bytes, os.PathLike)):
        raise wrong_type(name, "a string or a path", value)
    try:
        text = os.fsencode(value)
    except UnicodeEncodeError:
        raise InputError(f"{name} holds a character that cannot be encoded") from None
    if b"\0" in text:
        raise InputError(f"{name} holds a null character")
    return text


def file_name(name: str, value: Path) -> bytes:
    """The same, but never taken for a word such as "on" or "-"."""
    path = encoded(name, value)
    if not path:
        raise InputError(f"{name} is empty")
    is_word = path.lower() in (b"-", b"on", b"off", b"random") or path.lower().startswith(b"lit:")
    return os.path.join(b".", path) if is_word else path


def require_known(given: Mapping[str, object], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}")
