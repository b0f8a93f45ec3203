"""Times `gjcheck oavi classify` on scikit-learn's digits, beside degree-2 features with LinearSVC.

    python3 benches/digits.py [GJCHECK [RUNS]]

Each side trains on RUNS stratified 60/40 splits, on every core. gjcheck cross-validates psi and C. The
baseline is timed twice: with the same three values of C cross-validated in three folds, and with C = 1.
"""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures
from sklearn.svm import LinearSVC


def ours(gjcheck: str, runs: int) -> tuple[float, float]:
    """Seconds, and the test error in percent."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "digits.csv")
        np.savetxt(file, np.column_stack(load_digits(return_X_y=True)), fmt="%d", delimiter=",")
        start = time.perf_counter()
        words = [gjcheck, "oavi", "classify", str(file), "--label", "last", "--runs", str(runs), "--json"]
        report = json.loads(subprocess.check_output(words))
        return time.perf_counter() - start, report["test_error_percent"]


def theirs(classifier: object, runs: int) -> tuple[float, float]:
    points, labels = load_digits(return_X_y=True)
    pipeline = make_pipeline(MinMaxScaler(), PolynomialFeatures(2), classifier)
    splits = StratifiedShuffleSplit(runs, train_size=0.6, random_state=0)
    start = time.perf_counter()
    accuracy = cross_val_score(pipeline, points, labels, cv=splits, n_jobs=-1).mean()
    return time.perf_counter() - start, 100 * (1 - accuracy)


def main(gjcheck: str = "target/release/gjcheck", runs: str = "10") -> None:
    warnings.simplefilter("ignore")
    seconds, error = ours(gjcheck, int(runs))
    print(f"gjcheck: {seconds:.1f} s, {error:.2f}% wrong")
    baselines = {
        "C cross-validated": GridSearchCV(LinearSVC(), {"C": [0.1, 1, 10]}, cv=3),
        "C = 1": LinearSVC(),
    }
    for name, classifier in baselines.items():
        other, error = theirs(classifier, int(runs))
        print(f"LinearSVC, {name}: {other:.1f} s, {error:.2f}% wrong, {other / seconds:.2f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
