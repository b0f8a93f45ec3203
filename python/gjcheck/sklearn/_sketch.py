"""A sketch that is trained on matrices of one shape."""

from __future__ import annotations

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .._matrices import learn, lra


class LearnedSketch(TransformerMixin, BaseEstimator):
    """Learns an m x n sketch S for the rank-k approximation of n x d matrices, and maps each matrix A to SA.

    A sample is a whole matrix: X is a 3-D array, or a list of dense or sparse matrices. The parameters are
    the keywords of `gjcheck.learn`, which holds a part of X out to bound the expected loss.

    Parameters
    ----------
    m : the rows of the sketch.
    k : the rank of the approximation.
    algorithm : "ivy", "butterfly", "multisketch" or "fewshot".
    sparsity : the weights in each column of the sketch.
    safeguard : whether to stack a random sketch of m more rows under the learned one.
    pattern : where the weights stand: "chosen", "random", "adjacent", or the non-zeros of a matrix.
    epochs, rate : the most passes over the training matrices, and the step size.
    seed : the seed of every random choice.

    Attributes
    ----------
    sketch_ : S.
    right_sketch_ : for "multisketch" the d x m sketch, and else None.
    expected_loss_upper_ : a bound on the expected loss that holds with probability 0.95.
    result_ : all that `gjcheck.learn` reports.
    """

    def __init__(
        self,
        m: int = 4,
        k: int = 2,
        *,
        algorithm: Literal["ivy", "butterfly", "multisketch", "fewshot"] = "ivy",
        sparsity: int | None = None,
        safeguard: bool = False,
        pattern: Any = None,
        epochs: int | None = None,
        rate: float | None = None,
        seed: int = 0,
    ) -> None:
        self.m = m
        self.k = k
        self.algorithm = algorithm
        self.sparsity = sparsity
        self.safeguard = safeguard
        self.pattern = pattern
        self.epochs = epochs
        self.rate = rate
        self.seed = seed

    def fit(self, X: Any, y: object = None) -> Self:
        """Trains the sketch. `y` is ignored."""
        if str(self.algorithm) == "amg":
            raise ValueError("amg learns a prolongation, and no sketch; use gjcheck.learn")
        self.result_ = learn(X, **self.get_params())
        self.sketch_: NDArray[np.float64] = self.result_.sketch
        self.right_sketch_: NDArray[np.float64] | None = self.result_.right_sketch
        self.expected_loss_upper_: float = self.result_.expected_loss_upper
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """SA for each matrix A, as a 3-D array."""
        check_is_fitted(self)
        rows = self.sketch_.shape[1]
        if any(len(np.shape(matrix)) != 2 or np.shape(matrix)[0] != rows for matrix in X):
            raise ValueError(f"X must be a stack of matrices with {rows} rows")
        return np.stack([self.sketch_ @ matrix for matrix in X])

    def score(self, X: Any, y: object = None) -> float:
        """Minus the mean share of a matrix's squared norm that its approximation misses."""
        check_is_fitted(self)
        return -float(lra(X, k=self.k, sketch=self.sketch_, right_sketch=self.right_sketch_).loss)
