"""Times `gjcheck oavi classify` on scikit-learn's digits, beside degree-2 features with LinearSVC.

    python3 benches/digits.py [GJCHECK [RUNS]]

Each side trains on RUNS stratified 60/40 splits, on every core. Each is timed twice: with its
settings cross-validated in three folds, over the same three values of C, and with fixed settings.
gjcheck is timed as a whole process, and the baselines without Python's start-up.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from joblib import parallel_config
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures
from sklearn.svm import LinearSVC


def ours(gjcheck: str, file: Path, runs: int, *flags: str) -> float:
    """The test error in percent."""
    words = [gjcheck, "oavi", "classify", str(file), "--label", "last", "--runs", str(runs), "--json"]
    return float(json.loads(subprocess.check_output([*words, *flags]))["test_error_percent"])


def theirs(classifier: object, runs: int) -> float:
    """LinearSVC releases the GIL, and the time of threads counts as this process's."""
    points, labels = load_digits(return_X_y=True)
    pipeline = make_pipeline(MinMaxScaler(), PolynomialFeatures(2), classifier)
    splits = StratifiedShuffleSplit(runs, train_size=0.6, random_state=0)
    with parallel_config("threading"):
        return float(100 * (1 - cross_val_score(pipeline, points, labels, cv=splits, n_jobs=-1).mean()))


def measure(name: str, work: Callable[[], float]) -> None:
    start, used = time.perf_counter(), sum(os.times()[:4])
    error = work()
    seconds, processor = time.perf_counter() - start, sum(os.times()[:4]) - used
    print(f"{name}: {seconds:.1f} s, {processor:.1f} s of CPU, {error:.2f}% wrong", flush=True)


def main(gjcheck: str = "target/release/gjcheck", runs: str = "10") -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "digits.csv")
        np.savetxt(file, np.column_stack(load_digits(return_X_y=True)), fmt="%d", delimiter=",")
        measure("gjcheck, psi and C cross-validated", partial(ours, gjcheck, file, int(runs)))
        measure(
            "gjcheck, psi = 0.05, C = 1", partial(ours, gjcheck, file, int(runs), "--psi=0.05", "--cost=1")
        )
    search = GridSearchCV(LinearSVC(), {"C": [0.1, 1, 10]}, cv=3)
    measure("LinearSVC, C cross-validated", partial(theirs, search, int(runs)))
    measure("LinearSVC, C = 1", partial(theirs, LinearSVC(), int(runs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
