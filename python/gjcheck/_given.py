"""Reduces Python's values to the few that a job takes. Data becomes what a file would hold."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from . import _native, _tables
from ._numbers import spelt
from ._result import Result

#: A name for messages, and the bytes.
Content: TypeAlias = tuple[str, _tables.Parts]
Given: TypeAlias = "bool | str | os.PathLike[str] | Content | list[Given] | dict[str, Given]"


def call(command: str, keywords: Mapping[str, object], **arguments: object) -> Result:
    return Result(_native.call(command, options({**keywords, **arguments})).render)


def options(keywords: Mapping[str, object]) -> dict[str, Given]:
    """A keyword means the same in every command, so its name says how it is read. `None` is the default."""
    given = ((name, value) for name, value in keywords.items() if value is not None)
    return {name: _READERS[name](name, value) if name in _READERS else option(value) for name, value in given}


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
            raise ValueError(f"`{name}`: a range must have a step of 1, and not be empty")
        value = value[0], value[-1]
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    is_pair = is_pair and not any(isinstance(end, str) and "=" in end for end in value)
    return "..".join("" if end is None else spelt(end) for end in value) if is_pair else option(value)


def axes(name: str, value: Any) -> Given:
    """As `span`, but a list, an array or a `range` with gaps gives the values themselves."""
    if not isinstance(value, Mapping):
        return option(value)

    def axis(values: Any) -> Given:
        has_ends = (isinstance(values, range) and values.step == 1) or (
            isinstance(values, tuple) and len(values) == 2
        )
        is_listed = isinstance(values, Iterable) and not isinstance(values, str) and not has_ends
        return ",".join(map(spelt, values)) if is_listed else span(name, values)

    return {key: axis(values) for key, values in value.items()}


def program(name: str, value: Any) -> Given:
    """A string is the program's text, unless it is a single word or one line that ends in `.gj`."""
    is_text = isinstance(value, str) and not re.fullmatch(r"[\w-]+|.*\.gj", value)
    return (name, [value.encode()]) if is_text else option(value)


def document(name: str, value: Any) -> Given:
    """JSON: a path, the text, the object, or a result that holds a document of this name."""
    if isinstance(value, Result):
        value = value._document(name)
    if isinstance(value, Mapping):
        value = _json(value)
    is_text = isinstance(value, str) and value.lstrip().startswith("{")
    return (name, [value.encode()]) if is_text else option(value)


def table(name: str, value: Any) -> Given:
    """A path, an array, a sparse matrix, a data frame, or rows of numbers."""
    return value if isinstance(value, str | os.PathLike) else (name, _tables.as_file(name, value))


def instances(name: str, value: Any) -> Given:
    """A list with the values of each instance, a mapping from each input to its values, or a table."""
    if isinstance(value, Mapping):
        if value and _tables.are_arrays(value):
            return name, _tables.arrays_as_npz(value)
        if not all(hasattr(column, "__len__") for column in value.values()):
            raise ValueError(f"`{name}`: each input needs a list, with a value for each instance")
        if len({len(column) for column in value.values()}) > 1:
            raise ValueError(f"`{name}`: the inputs have different numbers of instances")
        value = [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    if isinstance(value, list | tuple) and all(isinstance(item, Mapping) for item in value):
        return name, ["".join(_json(item) + "\n" for item in value).encode()]
    return table(name, value)


def start(name: str, value: Any) -> Given:
    """Values for `tune`, and a matrix for `learn`. One number serves for all entries of a parameter."""
    if isinstance(value, Mapping):
        arrays = {key: item for key, item in value.items() if isinstance(option(item), list)}
        numbers = [option({key: item}) for key, item in value.items() if key not in arrays]
        return [document(name, arrays), *numbers] if arrays else numbers
    return document(name, value) if isinstance(value, str) else table(name, value)


def _json(value: object) -> str:
    return json.dumps(_plain(value))


def _plain(item: Any) -> object:
    """A number that JSON cannot spell becomes a string, which every reader of values takes."""
    for method in ("toarray", "to_numpy", "tolist"):
        item = getattr(item, method)() if hasattr(item, method) else item
    if isinstance(item, Mapping):
        return {str(key): _plain(value) for key, value in item.items()}
    if isinstance(item, list | tuple | range):
        return [_plain(value) for value in item]
    is_short = isinstance(item, int) and item.bit_length() < 2000
    return item if is_short or item is None or isinstance(item, float) else spelt(item)


_READERS: dict[str, Callable[[str, Any], Given]] = {
    **dict.fromkeys(["range", "scale", "within"], span),
    **dict.fromkeys(["certificate", "model", "values"], document),
    **dict.fromkeys(["matrices", "matrix", "pattern", "points", "right_sketch", "sketch"], table),
    **dict.fromkeys(["data", "test"], instances),
    "program": program,
    "start": start,
    "vary": axes,
    "targets": lambda name, targets: [program("program", target) for target in targets],
}
