"""A transformer and a classifier on approximate vanishing ideals."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _cluster, _native
from .._ideals import oavi_classify, oavi_fit
from .._options import Number, Span
from .._tables import plain_floats

Floats = NDArray[np.float64]


class _Model:
    """A parsed model, which is pickled as the text of its file."""

    def __init__(self, text: str, width: int) -> None:
        self.text, self.width, self._parsed = text, width, _native.Model(text)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Model, (self.text, self.width)

    def apply(self, points: ArrayLike, scores: bool = False) -> Floats:
        rows = plain_floats(points)
        return np.frombuffer(self._parsed.apply(rows, scores)).reshape(len(rows), self.width)


class _OnPoints(BaseEstimator):
    """Takes a sparse matrix too. Scaling moves its zeros, so it is filled in."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _points(self, X: Any, reset: bool) -> Floats:
        return _dense(validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=reset))


def _dense(points: Any) -> Floats:
    return np.asarray(points.toarray() if hasattr(points, "toarray") else points)


class OAVI(TransformerMixin, _OnPoints):
    """Maps a point x to |g(x)|, for the generators g of the training points' approximate vanishing ideal.

    The parameters are the keywords of `gjcheck.oavi_fit`. A Dask array is fitted where it lies, and is
    transformed lazily.

    Parameters
    ----------
    psi : the largest mean square of a generator.
    tau : the largest l1 norm of a generator, its leading 1 included.
    scale : the range of each feature that maps to [0, 1]: "minmax", "none" or "LOW..HIGH".
    order : the order of the features, "natural" or "pearson".
    mode : "float" or "exact". Both give the same terms and leading terms.
    sparse : whether to prefer generators with few terms.
    up_to_degree : the degree after which to stop.
    max_degree, max_terms, max_work : limits, past which `fit` raises `gjcheck.LimitError`.
    certify : whether to keep `certificate_`.

    Attributes
    ----------
    terms_ : the terms O that lead no generator, such as "x1^2*x3". x1 is the first feature, scaled.
    leading_terms_ : the leading term of each generator, in the order of the output columns.
    generators_ : for each of them, the exact coefficient of each term.
    model_ : the text of the model file, for `gjcheck oavi transform`.
    certificate_ : with `certify`, the text that `gjcheck.verify` checks against the points.
    """

    def __init__(
        self,
        psi: Number = 0.005,
        *,
        tau: Number = 1000,
        scale: Span = "minmax",
        order: Literal["natural", "pearson"] = "natural",
        mode: Literal["float", "exact"] = "float",
        sparse: bool = False,
        up_to_degree: int | None = None,
        max_degree: int | None = None,
        max_terms: int | None = None,
        max_work: int | None = None,
        certify: bool = False,
    ) -> None:
        self.psi = psi
        self.tau = tau
        self.scale = scale
        self.order = order
        self.mode = mode
        self.sparse = sparse
        self.up_to_degree = up_to_degree
        self.max_degree = max_degree
        self.max_terms = max_terms
        self.max_work = max_work
        self.certify = certify

    def fit(self, X: Any, y: object = None) -> Self:
        """Fits one ideal to all rows. `y` is ignored."""
        options = {name: value for name, value in self.get_params().items() if name != "certify"}
        if _cluster.is_spread(X):
            result = _cluster.fit(self._spread(X, reset=True), options)
        else:
            result = oavi_fit(self._points(X, reset=True), **options)
        self.certificate_ = result._document("certificate") if self.certify else None
        self.model_ = result._document("model")
        (ideal,) = json.loads(self.model_)["ideals"]
        self.terms_: list[str] = ideal["terms"]
        self.leading_terms_: list[str] = [generator["leading"] for generator in ideal["generators"]]
        self._model = _Model(self.model_, len(self.leading_terms_))
        return self

    @property
    def generators_(self) -> list[dict[str, Fraction]]:
        """Made on demand, since a large ideal has millions of coefficients."""
        check_is_fitted(self)
        generators = []
        for stored in json.loads(self.model_)["ideals"][0]["generators"]:
            others = zip(self.terms_, stored["coefficients"], strict=False)
            generators.append(
                {stored["leading"]: Fraction(1)} | {t: Fraction(c) for t, c in others if c != "0"}
            )
        return generators

    def transform(self, X: Any) -> Any:
        """The size of each generator at each row."""
        return self._sizes(X)

    def score_samples(self, X: Any) -> Any:
        """Minus the root mean square of the generators at each row. Lower is more abnormal."""
        sizes = self._sizes(X)
        return -np.sqrt((sizes**2).sum(axis=1) / max(sizes.shape[1], 1))

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """A name such as `g(width*height)` for each generator, after its leading term."""
        check_is_fitted(self)
        names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        if input_features is None and not hasattr(self, "feature_names_in_"):
            names = [f"x{number}" for number in range(1, len(names) + 1)]
        leading = (
            re.sub(r"x(\d+)", lambda x: str(names[int(x[1]) - 1]), term) for term in self.leading_terms_
        )
        return np.array([f"g({term})" for term in leading], dtype=object)

    def _sizes(self, X: Any) -> Any:
        check_is_fitted(self)
        if not _cluster.is_spread(X):
            return self._model.apply(self._points(X, reset=False))
        points, width = self._spread(X, reset=False), self._model.width
        return points.map_blocks(
            self._model.apply, chunks=(points.chunks[0], (width,)), meta=np.empty((0, 0))
        )

    def _spread(self, X: Any, reset: bool) -> Any:
        """Checks the columns on a stand-in, so that no point is fetched."""
        points = _cluster.in_row_blocks(X)
        stand_in = X._meta if hasattr(X, "columns") else np.empty((0, points.shape[1]))
        validate_data(self, stand_in, reset=reset, skip_check_array=True)
        return points


class OAVIClassifier(ClassifierMixin, _OnPoints):
    """Fits an ideal to each class, and a linear classifier with an l1 penalty to the sizes of all generators.

    Parameters
    ----------
    psi : the largest mean square of a generator. Several values are cross-validated, and None
        cross-validates those that `gjcheck oavi classify` tries.
    C : the weight of the loss against the penalty. Several values are cross-validated.
    tau : the largest l1 norm of a generator, its leading 1 included.
    class_weight : a weight for each class, or "balanced" for weights that make the classes equal.
    max_degree, max_terms, max_work, max_entries : limits, past which `fit` raises `gjcheck.LimitError`.
    seed : the seed of the folds.

    Attributes
    ----------
    classes_ : the labels, in order.
    psi_, C_ : the values that were used.
    n_generators_ : how many generators the ideals have in all.
    """

    def __init__(
        self,
        psi: Number | Sequence[Number] | None = 0.005,
        *,
        C: Number | Sequence[Number] = 1.0,
        tau: Number = 1000,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        max_degree: int | None = None,
        max_terms: int | None = None,
        max_work: int | None = None,
        max_entries: int | None = None,
        seed: int = 0,
    ) -> None:
        self.psi = psi
        self.C = C
        self.tau = tau
        self.class_weight = class_weight
        self.max_degree = max_degree
        self.max_terms = max_terms
        self.max_work = max_work
        self.max_entries = max_entries
        self.seed = seed

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Trains on all rows."""
        points, labels = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        check_classification_targets(labels)
        classes, numbers = np.unique(labels, return_inverse=True)
        if len(classes) < 2:
            raise ValueError("y has only one class, and it takes two to classify")
        options = self.get_params()
        options["cost"] = options.pop("C")
        options["class_weight"] = dict(
            enumerate(compute_class_weight(self.class_weight, classes=classes, y=labels))
        )
        table = np.column_stack([_dense(points), numbers])
        result = oavi_classify(table, label="last", runs=0, **options)
        self.classes_ = classes
        self.psi_, self.C_ = float(result.model.psi), float(result.model.cost)
        self.n_generators_: int = result.model.generators
        self._model = _Model(result._document("model"), len(classes))
        return self

    def decision_function(self, X: Any) -> Floats:
        """Each class's score at each row. For two classes it is the score of the second alone."""
        scores = self._scores(X)
        return scores[:, 1] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Any:
        """The class with the highest score at each row."""
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    def _scores(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self._model.apply(self._points(X, reset=False), scores=True)
