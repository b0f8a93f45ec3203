"""A job's result: its JSON object with Python's numbers, and its reports."""

from __future__ import annotations

import html
import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from ._numbers import fraction_or_text, integer

_FORMS = ("json", "status", "text", "html", "latex", "model", "certificate", "matrices")
#: Under these keys a string that spells a fraction is a number. Elsewhere it may be a label or a formula.
_EXACT_KEYS = frozenset(
    """best best_piece bound case coefficients cost counterexample delta eps fixed high instances
    irrational_optimum least_psi_tried left loss loss_interval low margin mse mse_lower optimal_loss
    points projector proxy_error proxy_loss psi range result results right
    start tau thresholds values""".split()
)
#: A list under an exact key is a vector or a matrix, except under these.
_LIST_KEYS = frozenset({"best_piece", "between", "loss_interval", "range", "results"})
_FLOAT_MATRIX_KEYS = frozenset({"features", "scores"})


class Record(dict[str, Any]):
    """A dictionary whose keys can also be read as attributes, unless they name a method, as `values` does."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(key) from None


class Result:
    """What a command found. Each key of its JSON object is an attribute, and also an index.

    Exact numbers are `Fraction`s, matrices are NumPy arrays, and inner objects are `Record`s.
    `str(result)` is the command's report, and a notebook shows its page.
    """

    def __init__(self, render: Callable[[str], str | None]) -> None:
        self._render = render

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`. In it, exact numbers are strings."""
        parsed: dict[str, Any] = json.loads(self._document("json"), parse_int=integer)
        return parsed

    def to_html(self) -> str:
        """The page that `html=` would write."""
        return self._document("html")

    def to_latex(self) -> str:
        """The document that the command prints with `--latex`."""
        return self._document("latex")

    @property
    def outcome(self) -> str:
        """`done`, `refuted` or `undecided`, where the command exits with 0, 1 or 3."""
        return self._document("status")

    def __getattr__(self, key: str) -> Any:
        if not key.startswith("_"):
            if key in self._unread:
                return self[key]
            if key in self._learned:
                return _learned_matrix(key, self._learned[key])
        raise AttributeError(f"the result has no key {key!r}")

    def __getitem__(self, key: str) -> Any:
        if key not in self._read:
            self._read[key] = _converted(self._unread[key], key, is_exact=False)
        return self._read[key]

    def __contains__(self, key: str) -> bool:
        return key in self._unread

    def __iter__(self) -> Iterator[str]:
        return iter(self._unread)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._unread, *self._learned]

    def __repr__(self) -> str:
        return self._document("text").rstrip()

    def _repr_html_(self) -> str:
        """A frame keeps the page's styles away from the notebook."""
        page = self._render("html")
        if page is None:
            return f"<pre>{html.escape(repr(self))}</pre>"
        style = "width:100%;height:36em;border:0;resize:vertical"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, ({form: self._render(form) for form in _FORMS}.get,)

    def _document(self, form: str) -> str:
        text = self._render(form)
        if text is None:
            raise ValueError(f"this result has no {form}")
        return text

    @cached_property
    def _unread(self) -> dict[str, Any]:
        return self.to_dict()

    @cached_property
    def _read(self) -> dict[str, Any]:
        return {}

    @cached_property
    def _learned(self) -> dict[str, Any]:
        """The matrices that `learn` trained, which its JSON object leaves to a file."""
        stored: dict[str, Any] = json.loads(self._render("matrices") or "{}")
        return stored


def _learned_matrix(name: str, stored: dict[str, Any] | None) -> Any:
    import numpy as np

    if stored is None:
        return None
    rows, columns, values = np.array(stored["entries"], dtype=float).reshape(-1, 3).T
    places = rows.astype(int), columns.astype(int)
    if name == "prolongation":
        import scipy.sparse

        return scipy.sparse.csr_array((values, places), shape=stored["shape"])
    dense = np.zeros(stored["shape"])
    dense[places] = values
    return dense


def _converted(value: Any, key: str, is_exact: bool) -> Any:
    is_exact = is_exact or key in _EXACT_KEYS
    if isinstance(value, dict):
        return Record({name: _converted(item, name, is_exact) for name, item in value.items()})
    if isinstance(value, list):
        first = value
        while isinstance(first, list) and first:
            first = first[0]
        is_array = (is_exact or key in _FLOAT_MATRIX_KEYS) and key not in _LIST_KEYS
        is_enclosure = isinstance(first, dict) and first.keys() == {"low", "high"} and key in ("result", "")
        is_array = is_array and (is_enclosure or not isinstance(first, dict))
        if not (is_array and isinstance(first, float)):
            value = [_converted(item, "", is_exact) for item in value]
        return _array(value) if is_array else value
    return fraction_or_text(value) if is_exact and isinstance(value, str) else value


def _array(rows: list[Any]) -> Any:
    import numpy as np

    try:
        return np.array(rows)
    except ValueError:  # The results of a program may differ in shape.
        return rows
