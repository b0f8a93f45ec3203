"""Turns arrays, sparse matrices and data frames into what a file would hold.

NumPy is imported only where it is needed, so that the command starts quickly.
"""

from __future__ import annotations

import io
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._numbers import spelt

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: The bytes of a file, in pieces, so that an array's own memory can be one of them.
Parts: TypeAlias = list[bytes | memoryview]

_NUMBER = re.compile(r"\s*[-+]?[.,]?\d[\d.,/]*([eE][-+]?\d+)?\s*")


def as_file(name: str, table: Any) -> Parts:
    """`name` is that of the keyword, for messages."""
    import numpy as np

    if hasattr(table, "to_frame") or hasattr(table, "columns"):
        return [_frame_as_csv(table.to_frame() if hasattr(table, "to_frame") else table)]
    if _is_sparse(table):
        file = io.BytesIO()
        sys.modules["scipy.sparse"].save_npz(file, table.tocsr(), compressed=False)
        return [file.getvalue()]
    if np.ma.is_masked(table):
        raise ValueError(f"{name}: some entries are masked")
    try:
        array = np.asarray(table)
    except ValueError:
        raise ValueError(f"{name}: its rows or matrices differ in size") from None
    if array.dtype.kind in "biuf":
        return _array_as_npy(array)
    if array.dtype.kind in "OU" and array.ndim in (1, 2):
        columns = array.T.tolist() if array.ndim == 2 else [array.tolist()]
        return [_native.frame_as_csv(None, [[spelt(cell) for cell in column] for column in columns])]
    raise ValueError(f"{name}: expected a path, an array of real numbers, or a data frame")


def plain_floats(numbers: Any) -> NDArray[np.float64]:
    """In row order, and aligned, which an array that came over a network need not be."""
    import numpy as np

    return np.require(numbers, np.float64, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])


def are_arrays(columns: Mapping[str, Any]) -> bool:
    """Whether each is a plain NumPy array of real numbers."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and all(
        type(column) is numpy.ndarray and column.dtype.kind in "biuf" for column in columns.values()
    )


def arrays_as_npz(arrays: Mapping[str, NDArray[Any]]) -> Parts:
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            archive.writestr(f"{name}.npy", b"".join(_array_as_npy(array)))
    return [file.getvalue()]


@contextmanager
def stack(matrices: Any) -> Iterator[Any]:
    """No file holds several sparse matrices, so a list of them becomes a folder during the call."""
    if not (isinstance(matrices, list | tuple) and any(map(_is_sparse, matrices))):
        yield matrices
        return
    with tempfile.TemporaryDirectory() as folder:
        for number, matrix in enumerate(matrices):
            Path(folder, f"{number:09}").write_bytes(b"".join(as_file("matrices", matrix)))
        yield folder


def _is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def _array_as_npy(array: NDArray[Any]) -> Parts:
    import numpy as np

    header, layout = io.BytesIO(), np.lib.format.header_data_from_array_1_0(array)
    np.lib.format.write_array_header_1_0(header, layout)
    entries = array.ravel("F" if layout["fortran_order"] else "C")
    return [header.getvalue(), entries.view(np.uint8).data]


def _frame_as_csv(frame: Any) -> bytes:
    columns = [column for _, column in frame.items()] if hasattr(frame, "items") else frame.get_columns()
    header = _header([str(name) for name in frame.columns])
    return _native.frame_as_csv(header, [_cells(column) for column in columns])


def _header(names: list[str]) -> list[str] | None:
    """Names such as 0 or 1.5 would be read as a row of data. Beside other names they become `column_0`."""
    if all(map(_NUMBER.fullmatch, names)):
        return None
    return [f"column_{name}" if _NUMBER.fullmatch(name) else name for name in names]


def _cells(column: Any) -> NDArray[Any] | list[str]:
    """A missing value is spelt out, since an empty row would be skipped."""
    import numpy as np

    cells: NDArray[Any] = column.to_numpy()
    if cells.dtype.kind in "iu" and np.abs(cells.astype(float)).max(initial=0) < 2**53:
        return cells.astype(float)
    if cells.dtype == np.float64:
        return plain_floats(cells)
    if cells.dtype.kind != "O":
        return [str(cell) for cell in cells]
    return ["NaN" if word in ("<NA>", "") else word for word in map(spelt, cells)]
