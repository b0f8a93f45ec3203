"""Exact numbers to and from text. Unlike `str` and `int`, `Decimal` takes integers of any length."""

import numbers
from decimal import Decimal

#: No interpreter refuses to convert this many digits.
_SAFE_DIGITS = 640


def spelt(number: object) -> str:
    """A float is read as the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(number, numbers.Rational) and not isinstance(number, bool):
        top, bottom = (Decimal(int(part)) for part in (number.numerator, number.denominator))
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"
    return str(number)


def integer(digits: str) -> int:
    return int(digits) if len(digits) <= _SAFE_DIGITS else int(Decimal(digits))
