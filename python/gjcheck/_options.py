"""The types of the arguments, and the groups of keywords that commands share."""

import os
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypedDict

from ._result import Result

#: Read exactly. A float stands for the decimal that it prints as, and a string may hold a fraction.
Number: TypeAlias = int | float | Fraction | Decimal | str
#: A pair, a `range`, or "LOW..HIGH". Both ends belong to it. Only `within` may leave one open.
Span: TypeAlias = tuple[Number | None, Number | None] | range | str
FilePath: TypeAlias = str | os.PathLike[str]
#: A path, or the program's text.
Program: TypeAlias = FilePath
#: A path, a NumPy array, a SciPy sparse matrix, a data frame, or rows of numbers.
Table: TypeAlias = Any
#: A path, the JSON text, the object that it spells, or a result that holds one.
Document: TypeAlias = FilePath | Mapping[str, Any] | Result
#: "last", a name, or a number from 1.
Column: TypeAlias = str | int
Mode: TypeAlias = Literal["exact", "float"]


class Seeded(TypedDict, total=False):
    seed: int


class Page(TypedDict, total=False):
    html: FilePath


class Latex(TypedDict, total=False):
    latex: bool


class Accuracy(TypedDict, total=False):
    eps: Number
    delta: Number
    range: Span
    samples: int


class Limits(Seeded, total=False):
    max_steps: int
    max_entries: int
    max_bits: int
    max_depth: int
    max_nodes: int
    max_states: int


class Constants(Limits, total=False):
    set: Mapping[str, Number]


class Sizes(TypedDict, total=False):
    n: int
    m: int
    k: int
    d: int
    sparsity: int
    q: int
    pre: int
    post: int
    method: str
    projection: str
