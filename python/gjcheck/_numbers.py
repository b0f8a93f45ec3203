"""Exact numbers to and from text. Unlike `str` and `int`, `Decimal` takes integers of any length."""

import numbers
import re
from decimal import Decimal
from fractions import Fraction

#: No interpreter refuses to convert this many digits.
_SAFE_DIGITS = 640
_EXACT = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?:/(\d+))?")


def spelt(number: object) -> str:
    """A float is read as the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(number, numbers.Rational) and not isinstance(number, bool):
        top, bottom = (Decimal(int(part)) for part in (number.numerator, number.denominator))
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"
    return str(number)


def integer(digits: str) -> int:
    return int(digits) if len(digits) <= _SAFE_DIGITS else int(Decimal(digits))


def fraction_or_text(text: str) -> Fraction | str:
    parts = _EXACT.fullmatch(text)
    return Fraction(Decimal(parts[1])) / integer(parts[2] or "1") if parts else text
