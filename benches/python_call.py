"""Times calls from Python beside the command, on the same work. It needs the package and pandas.

    python3 benches/python_call.py [GJCHECK]

The command reads a file that is already written. The best of five runs counts.
"""

import json
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import gjcheck
import numpy as np
import pandas


def compare(name: str, call: Callable[[], gjcheck.Result], *words: object) -> None:
    command = [*map(str, words), "--json"]
    ours = min(timeit.repeat(lambda: call().to_dict(), number=1, repeat=5))
    theirs = min(timeit.repeat(lambda: json.loads(subprocess.check_output(command)), number=1, repeat=5))
    print(f"{name}: {1000 * ours:.1f} ms from Python, {1000 * theirs:.1f} ms for the command")


def main(binary: str = "target/release/gjcheck") -> None:
    program = Path(__file__).parents[1] / "examples/minimum.gj"
    compare("analyze", lambda: gjcheck.analyze(program), binary, "analyze", program)
    compare("scw", lambda: gjcheck.scw(n=8, m=3, k=2), binary, "scw", "--n=8", "--m=3", "--k=2")

    points = np.random.default_rng(0).normal(size=(2_000_000, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    frame = pandas.DataFrame(points[:200_000], columns=["x", "y", "z"])
    with tempfile.TemporaryDirectory() as folder:
        npy, csv = Path(folder, "points.npy"), Path(folder, "points.csv")
        np.save(npy, points)
        frame.to_csv(csv, index=False)
        fit = binary, "oavi", "fit", "--psi=0.0005"
        compare("2M points, by path", lambda: gjcheck.oavi_fit(npy, psi=0.0005), *fit, npy)
        compare("2M points, as an array", lambda: gjcheck.oavi_fit(points, psi=0.0005), *fit, npy)
        compare("200,000 points, as a frame", lambda: gjcheck.oavi_fit(frame, psi=0.0005), *fit, csv)


if __name__ == "__main__":
    main(*sys.argv[1:])
