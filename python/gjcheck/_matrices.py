"""The commands on sketching algorithms and on matrices."""

from typing import Literal, Unpack

from ._given import call, stack
from ._options import Accuracy, FilePath, Limits, Mode, Number, Page, Seeded, Sizes, Table
from ._result import Result


class AlgorithmOptions(Limits, Sizes, Accuracy, Page, total=False):
    source: str
    instances: int
    certificate: FilePath


def scw(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a sparse m x n sketch for rank k. The result has `fat_upper` and `samples`."""
    return call("scw", options)


def butterfly(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a butterfly sketch, as `scw` does for a sparse one."""
    return call("butterfly", options)


def multisketch(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a left and a right sketch for n x d matrices."""
    return call("multisketch", options)


def fewshot(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a sketch by the few-shot loss."""
    return call("fewshot", options)


def amg(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of an n x m prolongation for q cycles of algebraic multigrid."""
    return call("amg", options)


class MatrixLimits(Seeded, total=False):
    max_work: int
    max_entries: int


class ProjectOptions(MatrixLimits, total=False):
    projection: str
    mode: Mode


def project(matrix: Table, **options: Unpack[ProjectOptions]) -> Result:
    """Gives a matrix's `rank`, and the `projector` on its row space."""
    return call("project", options, matrix=matrix)


class LraOptions(MatrixLimits, total=False):
    sketch: Table
    m: int
    right_sketch: Table
    q: int
    mode: Mode
    optimal: bool
    out: FilePath


def lra(matrix: Table, *, k: int, **options: Unpack[LraOptions]) -> Result:
    """Gives the `loss` of a rank-k approximation from a `sketch`, or from a random one of `m` rows.

    `matrix` may also be a stack of matrices, as in `learn`.
    """
    with stack(matrix) as matrices:
        return call("lra", options, matrix=matrices, k=k)


class LearnOptions(MatrixLimits, Accuracy, Page, total=False):
    m: int
    k: int
    sparsity: int
    q: int
    pre: int
    post: int
    safeguard: bool
    pattern: Table
    start: Table
    epochs: int
    rate: Number
    out: FilePath


Learner = Literal["ivy", "butterfly", "multisketch", "fewshot", "amg"]


def learn(matrices: Table, *, algorithm: Learner, **options: Unpack[LearnOptions]) -> Result:
    """Trains a sketch or a prolongation, writes it to `out`, and bounds its loss by `expected_loss_upper`.

    `matrices` is a 3-D array, a list of dense or sparse matrices, or the path of a file or a folder.
    """
    with stack(matrices) as given:
        return call("learn", options, matrices=given, algorithm=algorithm)
