"""Fits an ideal to a Dask array. The workers sum products of terms over their blocks and send the sums."""

from __future__ import annotations

from typing import Any

from . import _given, _native
from ._result import Result
from ._tables import plain_floats


def is_spread(points: object) -> bool:
    return hasattr(points, "__dask_graph__")


def in_row_blocks(points: Any) -> Any:
    """The points as a Dask array whose blocks hold whole rows."""
    points = points.to_dask_array() if hasattr(points, "to_dask_array") else points
    if points.ndim != 2 or points.dtype.kind not in "biuf":
        raise ValueError(f"expected a 2D array of real numbers, not a {points.ndim}D array of {points.dtype}")
    return points if points.numblocks[1] == 1 else points.rechunk({1: -1})


def fit(points: Any, options: dict[str, Any]) -> Result:
    """Each question is one pass over the blocks. If a worker is lost, Dask computes its blocks again."""
    import dask

    blocks = in_row_blocks(points).to_delayed().ravel()

    def ask(question: str) -> list[str]:
        shared = dask.delayed(question)
        return list(dask.compute(*(dask.delayed(_answer)(block, shared) for block in blocks)))

    return Result(_native.fit_blocks(ask, _given.options(options)).render)


def _answer(block: Any, question: str) -> str:
    return _native.answer_for_block(plain_floats(block), question)
