"""The `oavi` commands, on approximate vanishing ideals."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Unpack

from ._given import call
from ._options import Column, Document, FilePath, Latex, Mode, Number, Page, Seeded, Span, Table
from ._result import Result
from ._signatures import command


class Columns(Seeded, total=False):
    label: Column
    drop: Column | Sequence[Column]


class Fitting(Columns, total=False):
    tau: Number
    delta: Number
    out: FilePath
    max_degree: int
    max_terms: int
    max_work: int


class FitOptions(Fitting, Page, Latex, total=False):
    psi: Number
    scale: Span
    mode: Mode
    oracle: Literal["auto", "cg", "pcg", "bpcg", "agd"]
    order: Literal["natural", "pearson"]
    sparse: bool
    up_to_degree: int
    full: bool
    certificate: FilePath


@command
def oavi_fit(points: Table, **options: Unpack[FitOptions]) -> Result:
    """Fits an approximate vanishing ideal to the rows, or one to each `label`, in `ideals`.

    The result serves as a model for `oavi_transform`, and as a certificate for `verify`.
    """
    return call("oavi_fit", options, points=points)


class LawsOptions(Columns, Page, total=False):
    up_to_degree: int
    min_score: Number


@command
def oavi_laws(points: Table, **options: Unpack[LawsOptions]) -> Result:
    """Finds the short polynomial `laws` that the columns obey, best first and in their own units."""
    return call("oavi_laws", options, points=points)


class ClassifyOptions(Fitting, total=False):
    test: Table
    runs: int
    psi: Number | Sequence[Number]
    cost: Number | Sequence[Number]
    class_weight: Mapping[Any, Number]
    max_entries: int


@command
def oavi_classify(points: Table, **options: Unpack[ClassifyOptions]) -> Result:
    """Trains a classifier for the column `label`, and gives `test_error_percent` and `expected_loss_upper`.

    With `test`, `out` or `runs=0` it trains on all rows, and the result serves as a model for `oavi_predict`.
    """
    return call("oavi_classify", options, points=points)


class TransformOptions(Seeded, total=False):
    out: FilePath
    max_entries: int


@command
def oavi_transform(model: Document, points: Table, **options: Unpack[TransformOptions]) -> Result:
    """Gives `features`, the size of each generator of a model at each row."""
    return call("oavi_transform", options, model=model, points=points)


class PredictOptions(Seeded, total=False):
    out: FilePath
    scores: bool


@command
def oavi_predict(model: Document, points: Table, **options: Unpack[PredictOptions]) -> Result:
    """Gives the `labels` of the rows, and the `scores` of the `classes` at each."""
    return call("oavi_predict", options, model=model, points=points)
