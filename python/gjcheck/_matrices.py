"""The commands on sketching algorithms and on matrices."""

from typing import Literal, Unpack

from ._given import call
from ._options import Accuracy, FilePath, Latex, Limits, Mode, Number, Page, Seeded, Sizes, Table
from ._result import Result
from ._signatures import command
from ._tables import stack


class AlgorithmOptions(Limits, Sizes, Accuracy, Page, Latex, total=False):
    source: str
    instances: int
    certificate: FilePath


@command
def scw(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a sparse m x n sketch for rank k. The result has `fat_upper` and `samples`."""
    return call("scw", options)


@command
def butterfly(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a butterfly sketch, as `scw` does for a sparse one."""
    return call("butterfly", options)


@command
def multisketch(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a left and a right sketch for n x d matrices."""
    return call("multisketch", options)


@command
def fewshot(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of a sketch by the few-shot loss."""
    return call("fewshot", options)


@command
def amg(**options: Unpack[AlgorithmOptions]) -> Result:
    """Bounds the learning of an n x m prolongation for q cycles of algebraic multigrid."""
    return call("amg", options)


class MatrixLimits(Seeded, total=False):
    max_work: int
    max_entries: int


class ProjectOptions(MatrixLimits, total=False):
    projection: str
    mode: Mode


@command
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


@command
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


@command
def learn(matrices: Table, *, algorithm: Learner, **options: Unpack[LearnOptions]) -> Result:
    """Trains a `sketch` (and a `right_sketch`) or a `prolongation`, and bounds its `expected_loss_upper`.

    The sketches are NumPy arrays, and the prolongation is a SciPy sparse array.
    `matrices` is a 3-D array, a list of dense or sparse matrices, or the path of a file or a folder.
    """
    with stack(matrices) as given:
        return call("learn", options, matrices=given, algorithm=algorithm)
