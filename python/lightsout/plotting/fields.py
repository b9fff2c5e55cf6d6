"""Reads one field of a table. A ValueError finishes the sentence "COLUMN is 'TEXT', which ..."."""

import math
import re
from decimal import Decimal
from typing import NamedTuple, Optional, Union

NUMBER = re.compile(r"\+?\d+(\.\d*)?(e[+-]?\d{1,4})?", re.ASCII | re.IGNORECASE)
POWERS = re.compile(r"2\^(\d{1,60})(?:-2\^(\d{1,60}))?", re.ASCII)
TRUTHS = {"true": 1.0, "yes": 1.0, "1": 1.0, "false": 0.0, "no": 0.0, "0": 0.0}
EMPTY = ("", "na", "nan")  # as R and numpy write an empty field
# Far above the 1,000 digits that are written in full, so a larger power never meets such a count.
LARGEST_EXPANDED = 4096


class Powers(NamedTuple):
    """2^high - 2^low, too large to be written out."""
    high: int
    low: Optional[int]


Count = Union[int, Powers]


def natural(text: str) -> int:
    if len(text) < 600 and text.isdecimal():
        return int(text)
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        raise ValueError("may hold a decimal mark or a thousands mark; write plain digits")
    if not NUMBER.fullmatch(text) or (value := Decimal(text)) != value.to_integral_value():
        raise ValueError("is not a whole number of 0 or more")
    # Spreadsheets turn to exponents at 12 digits, and drop digits when they do.
    if value >= 10**11 and not text.isdecimal():
        raise ValueError("may have been rounded; write all its digits")
    return int(value)


def whole(text: str) -> int:
    if (value := natural(text)) >= 2**63:
        raise ValueError("is not below 2^63")
    return value


def side(text: str) -> int:
    if (value := whole(text)) == 0:
        raise ValueError("is not a side of 1 or more")
    return value


def whole_or_nan(text: str) -> float:
    return math.nan if text.lower() in EMPTY else float(whole(text))


def truth_or_nan(text: str) -> float:
    if text.lower() in EMPTY:
        return math.nan
    if text.lower() not in TRUTHS:
        raise ValueError("is neither true nor false")
    return TRUTHS[text.lower()]


def share(text: str) -> float:
    digits = text.removesuffix("%").rstrip()
    value = float(digits) / (1 if digits == text else 100) if NUMBER.fullmatch(digits) else math.inf
    if value > 1:
        raise ValueError("is not a share from 0 to 1")
    return value


def count(text: str) -> Count:
    if not (match := POWERS.fullmatch(text)):
        return natural(text)
    high, low = int(match[1]), int(match[2]) if match[2] else None
    if low is not None and low > high:
        raise ValueError("is negative")
    if high > LARGEST_EXPANDED:
        return Powers(high, low)
    return (1 << high) - (0 if low is None else 1 << low)


def log10_count(text: str) -> float:
    """Binomial counts soon pass the range of a float."""
    value = natural(text)
    return math.log10(value) if value else -math.inf


def log10(value: Count) -> float:
    """With -1 for zero, so that it can be drawn."""
    if isinstance(value, int):
        return math.log10(value) if value else -1
    if value.low == value.high:
        return -1
    lost = 0 if value.low is None else math.log10(1 - 2.0 ** max(value.low - value.high, -99))
    return value.high * math.log10(2) + lost
