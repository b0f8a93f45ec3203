"""Exact runs, numeric generalisation bounds and checkable certificates for learned algorithms.

There is a function for each command of `gjcheck`. Its keywords are the command's flags, with `_` for `-`, and
`gjcheck COMMAND --help` describes them. It returns a `Result`. Bad input raises `ValueError`, and a limit
raises `LimitError`. The estimators are in `gjcheck.sklearn`.
"""

from ._errors import GjcheckWarning, LimitError
from ._ideals import oavi_classify, oavi_fit, oavi_laws, oavi_predict, oavi_transform
from ._matrices import amg, butterfly, fewshot, learn, lra, multisketch, project, scw
from ._native import VERSION as __version__
from ._programs import analyze, bound, hunt, prove, run, shatter, show, sweep, tune, verify
from ._result import Record, Result

__all__ = [
    "GjcheckWarning", "LimitError", "Record", "Result", "__version__",
    "analyze", "bound", "hunt", "prove", "run", "shatter", "show", "sweep", "tune", "verify",
    "amg", "butterfly", "fewshot", "learn", "lra", "multisketch", "project", "scw",
    "oavi_classify", "oavi_fit", "oavi_laws", "oavi_predict", "oavi_transform",
]  # fmt: skip
