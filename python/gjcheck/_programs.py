"""The commands on .gj programs and on certificates."""

from collections.abc import Iterable, Mapping
from typing import Literal, Unpack

from ._given import call
from ._options import (
    Accuracy,
    Constants,
    Document,
    FilePath,
    Latex,
    Limits,
    Mode,
    Number,
    Page,
    Program,
    Seeded,
    Sizes,
    Span,
    Table,
)
from ._result import Result
from ._signatures import command


class AnalyzeOptions(Constants, Accuracy, Page, Latex, total=False):
    accept_likely: bool
    explain: bool
    certificate: FilePath
    dot: FilePath


@command
def analyze(program: Program, **options: Unpack[AnalyzeOptions]) -> Result:
    """Bounds a program's pseudo-dimension at its present sizes, which `set={"n": 8}` changes.

    The result has `pdim_upper`, `samples` and the verdict on each of the program's `claims`.
    """
    return call("analyze", options, program=program)


class ProveOptions(Constants, Accuracy, Page, Latex, total=False):
    at: Mapping[str, Number]
    certificate: FilePath


@command
def prove(program: Program, **options: Unpack[ProveOptions]) -> Result:
    """Proves a bound for all sizes of a program, or of an algorithm such as "scw".

    The result has its `order`. `at={"n": 1024}` also evaluates the theorem at those sizes.
    """
    return call("prove", options, program=program)


class BoundOptions(Seeded, Accuracy, Latex, total=False):
    polynomial: bool
    one_sided: bool


@command
def bound(*, parameters: int, degree: int, predicates: int, **options: Unpack[BoundOptions]) -> Result:
    """Turns counts that you derived yourself into `pdim_upper` and `samples`."""
    return call("bound", options, parameters=parameters, degree=degree, predicates=predicates)


class RunOptions(Constants, total=False):
    values: Document
    data: Table
    mode: Mode


@command
def run(program: Program, **options: Unpack[RunOptions]) -> Result:
    """Runs a program on `values`, a number or an array for each name, and gives its `result`.

    With `data`, which is read as in `tune`, it gives `results` for many instances.
    """
    return call("run", options, program=program)


def show(name: str | None = None) -> Result:
    """Lists the .gj library, or gives the `source` of one of its files."""
    return call("show", {}, name=name)


class SweepOptions(Constants, Accuracy, Sizes, Page, total=False):
    accept_likely: bool
    source: str
    max_sizes: int


@command
def sweep(
    program: Program, *, vary: Mapping[str, Span | Iterable[int]], **options: Unpack[SweepOptions]
) -> Result:
    """Analyses a program, or an algorithm such as "scw", at several sizes, and gives `rows`.

    `vary={"n": (2, 8)}` takes each n from 2 to 8, and `vary={"n": [2, 8]}` only those two.
    """
    return call("sweep", options, program=program, vary=vary)


class ShatterOptions(Constants, Sizes, total=False):
    size: int
    effort: int
    certificate: FilePath
    eps: Number


@command
def shatter(program: Program, **options: Unpack[ShatterOptions]) -> Result:
    """Gives a lower bound, `shattered`, from a set that a program or an algorithm such as "scw" shatters."""
    return call("shatter", options, program=program)


class TuneOptions(Constants, Accuracy, Page, total=False):
    test: Table
    values: Document
    method: Literal["exact", "gradient", "search"]
    passes: int
    max_pieces: int
    maximize: bool
    within: Mapping[str, Span]
    start: Document
    out: FilePath


@command
def tune(program: Program, *, data: Table, **options: Unpack[TuneOptions]) -> Result:
    """Finds the `best` parameters on data, and bounds their expected loss by `expected_loss_upper`.

    `data` is a path, a list with the values of each instance, a dictionary with an array for each input, or a
    table with a column for each scalar input.
    """
    return call("tune", options, program=program, data=data)


class VerifyOptions(Limits, total=False):
    data: Table


@command
def verify(certificate: Document, **options: Unpack[VerifyOptions]) -> Result:
    """Checks a certificate, and says whether it is `valid`. That of an ideal needs its points as `data`."""
    return call("verify", options, certificate=certificate)


class HuntOptions(Constants, total=False):
    cases: int
    seconds: Number
    list: bool


@command
def hunt(*targets: Program, **options: Unpack[HuntOptions]) -> Result:
    """Searches for counterexamples to built-in statements, by name, or to programs that must be true."""
    return call("hunt", options, targets=targets or None)
