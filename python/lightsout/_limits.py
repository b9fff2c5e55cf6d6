"""The keywords that every long call takes."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._arguments import flag, integer, is_number, require_known, word, wrong_type
from .errors import InputError

# For `**limits: Unpack[Limits]`.
if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    Unpack = Any


class Limits(TypedDict, total=False):
    """What a call may use. No result depends on these, unless a limit is met.

    threads: by default, all cores.
    memory: in bytes, or as "2G"; by default, what is free. A larger job raises LimitError.
    time_limit: in seconds, or as "1.5h". A search then returns its best so far, and any other
        work raises TimedOut. Where a call takes many boards or sizes, it is for each.
    progress: True for a line on standard error, or a function. That is called about twenty times
        a second with the share done, which is None while it is not known, and 1.0 at the end.
    """

    threads: int | None
    memory: int | str | None
    time_limit: float | str | None
    progress: bool | Callable[[float | None], object] | None


NO_LIMITS = _native.Limits(0, 0, None, None)


def _progress_line() -> Callable[[float | None], None]:
    start = drawn = time.monotonic()

    def draw(share: float | None) -> None:
        nonlocal drawn
        now = time.monotonic()
        if now - drawn >= 0.25 or share == 1:
            drawn = now
            done = "at work for" if share is None else f"{share:6.1%} in"
            print(f"\r{done} {now - start:.0f} s".ljust(24), end="\n" if share == 1 else "",
                  file=sys.stderr, flush=True)

    return draw


def seconds(name: str, value: Any) -> float:
    if isinstance(value, str):
        return _native.parse_seconds(word(name, value))
    if not is_number(value, "__float__"):
        raise wrong_type(name, "a number of seconds", value)
    if not value > 0:
        raise InputError(f"{name} must be positive, not {value}")
    return math.inf if value > 1e18 else float(value)


def native_limits(given: Mapping[str, Any]) -> _native.Limits:
    if not given:
        return NO_LIMITS
    require_known(given, Limits.__annotations__)
    threads, memory, time_limit, progress = map(given.get, Limits.__annotations__)
    if isinstance(memory, str):
        memory = _native.parse_bytes(word("memory", memory))
    if time_limit is not None:
        time_limit = seconds("time_limit", time_limit)
    if progress is not None and not callable(progress):
        progress = _progress_line() if flag("progress", progress) else None
    return _native.Limits(0 if threads is None else integer("threads", threads, 1, 1024),
                          0 if memory is None else integer("memory", memory, 1),
                          None if time_limit == math.inf else time_limit, progress)
