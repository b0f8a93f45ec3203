"""Reduces Python's values to the few that a job takes. Data becomes what a file would hold.

NumPy is imported only where it is needed, so that the command starts quickly.
"""

from __future__ import annotations

import csv
import io
import json
import numbers
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._result import Result

if TYPE_CHECKING:
    from numpy.typing import NDArray

#: A name for messages, and the bytes.
Content: TypeAlias = tuple[str, bytes]
Given: TypeAlias = "bool | str | os.PathLike[str] | Content | list[Given] | dict[str, Given]"


def call(command: str, keywords: Mapping[str, object], **arguments: object) -> Result:
    return Result(_native.call(command, options({**keywords, **arguments})).render)


def options(keywords: Mapping[str, object]) -> dict[str, Given]:
    """A keyword means the same in every command, so its name says how it is read. `None` is the default."""
    given = ((name, value) for name, value in keywords.items() if value is not None)
    return {name: _READERS[name](name, value) if name in _READERS else option(value) for name, value in given}


def spelt(number: object) -> str:
    """A float is read as the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(number, numbers.Rational):
        # Unlike `str`, `Decimal` takes integers of any length.
        top, bottom = (Decimal(int(part)) for part in (number.numerator, number.denominator))
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"
    return str(number)


def option(value: Any) -> Given:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool | str | os.PathLike):
        return value
    if isinstance(value, Mapping):
        return {spelt(name): option(item) for name, item in value.items()}
    return [option(item) for item in value] if isinstance(value, Iterable) else spelt(value)


def span(name: str, value: Any) -> Given:
    """LOW..HIGH, from a pair or a `range`; or a dictionary of those."""
    if isinstance(value, Mapping):
        return {key: span(name, item) for key, item in value.items()}
    if isinstance(value, range):
        if not value or value.step != 1:
            raise ValueError(f"{name}: a range must have a step of 1, and not be empty")
        value = value[0], value[-1]
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    return "..".join("" if end is None else spelt(end) for end in value) if is_pair else option(value)


def program(name: str, value: Any) -> Given:
    """A string is the program's text, unless it is a single word or one line that ends in `.gj`."""
    is_name = isinstance(value, str) and (re.fullmatch(r"[\w-]+", value) or re.fullmatch(r".*\.gj", value))
    is_text = isinstance(value, str) and not is_name
    return (name, str(value).encode()) if is_text else option(value)


def document(name: str, value: Any) -> Given:
    """JSON: a path, the text, the object, or a result that holds a document of this name."""
    if isinstance(value, Result):
        value = value._document(name)
    if isinstance(value, Mapping):
        value = _json(value)
    is_text = isinstance(value, str) and value.lstrip().startswith("{")
    return (name, value.encode()) if is_text else option(value)


def table(name: str, value: Any) -> Given:
    """A path, an array of any depth, a sparse matrix, a data frame, or rows of numbers."""
    return value if isinstance(value, str | os.PathLike) else (name, _as_file(name, value))


def _is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def _as_file(name: str, value: Any) -> bytes:
    import numpy as np

    if hasattr(value, "to_csv"):
        return _frame_as_csv(value).encode()
    file = io.BytesIO()
    if _is_sparse(value):
        sys.modules["scipy.sparse"].save_npz(file, value.tocsr(), compressed=False)
    elif np.ma.is_masked(value):
        raise ValueError(f"{name}: some entries are masked")
    elif (array := np.asarray(value)).dtype.kind in "OU":
        return _rows_as_csv(name, array).encode()
    else:
        np.save(file, array, allow_pickle=False)
    return file.getvalue()


@contextmanager
def stack(value: Any) -> Iterator[Any]:
    """No file holds several sparse matrices, so a list of them becomes a folder during the call."""
    if not (isinstance(value, list | tuple) and any(map(_is_sparse, value))):
        yield value
        return
    with tempfile.TemporaryDirectory() as folder:
        for number, matrix in enumerate(value):
            Path(folder, f"{number:09}").write_bytes(_as_file("matrices", matrix))
        yield folder


def instances(name: str, value: Any) -> Given:
    """A list with the values of each instance, a mapping from each input to its values, or a table."""
    if isinstance(value, Mapping):
        if len({len(column) for column in value.values()}) > 1:
            raise ValueError(f"{name}: the inputs have different numbers of instances")
        value = [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    if isinstance(value, list | tuple) and all(isinstance(item, Mapping) for item in value):
        return name, "".join(_json(item) + "\n" for item in value).encode()
    return table(name, value)


def _json(value: object) -> str:
    def plain(item: Any) -> object:
        item = item.toarray() if hasattr(item, "toarray") else item
        item = item.to_numpy() if hasattr(item, "to_numpy") else item
        if isinstance(item, Mapping):
            return dict(item)
        return item.tolist() if hasattr(item, "tolist") else spelt(item)

    return json.dumps(value, default=plain)


def _frame_as_csv(frame: Any) -> str:
    """Names such as 0, 1, 2 would be read as a row of data, so only a header with text is kept."""
    names = getattr(frame, "columns", [getattr(frame, "name", None)])
    has_header = any(isinstance(name, str) and not name.strip().isdigit() for name in names)
    return str(frame.to_csv(index=False, header=has_header, na_rep="NaN"))


def _rows_as_csv(name: str, rows: NDArray[Any]) -> str:
    if rows.ndim not in (1, 2):
        raise ValueError(f"{name}: expected a path, or rows of numbers")
    text = io.StringIO()
    csv.writer(text).writerows(map(spelt, row) for row in rows.reshape(len(rows), -1))
    return text.getvalue()


def _start(name: str, value: Any) -> Given:
    """Values for `tune`, and a matrix for `learn`."""
    return document(name, value) if isinstance(value, Mapping | str) else table(name, value)


_READERS: dict[str, Callable[[str, Any], Given]] = {
    **dict.fromkeys(["range", "scale", "vary", "within"], span),
    **dict.fromkeys(["certificate", "model", "values"], document),
    **dict.fromkeys(["matrices", "matrix", "pattern", "points", "right_sketch", "sketch"], table),
    **dict.fromkeys(["data", "test"], instances),
    "program": program,
    "start": _start,
    "targets": lambda name, targets: [program("program", target) for target in targets],
}
