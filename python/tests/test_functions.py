import inspect
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
import typing
from fractions import Fraction
from pathlib import Path

import gjcheck
import numpy as np
import pandas
import pytest
import scipy.sparse

ROOT = Path(__file__).parents[2]
MINIMUM, POINTS = ROOT / "examples/minimum.gj", ROOT / "tests/stored/points.csv"
COMMANDS = [name for name in gjcheck.__all__ if inspect.isfunction(getattr(gjcheck, name))]


def command(*words):
    return subprocess.run([sys.executable, "-m", "gjcheck", *map(str, words)], capture_output=True, text=True)


def test_every_command_has_a_function():
    def listed(*words):
        return set(re.findall(r"^  ([a-z]+)  ", command(*words, "-h").stdout, re.M)) - {"help"}

    commands = listed() - {"oavi", "completions"} | {f"oavi_{name}" for name in listed("oavi")}
    assert commands == set(COMMANDS)


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"show"}))
def test_the_flags_the_stubs_and_the_job_agree(name):
    function = getattr(gjcheck, name)
    (options,) = typing.get_args(function.__annotations__["options"])
    parameters = inspect.signature(function).parameters.values()
    required = {p.name: "1" for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    required.update(
        {key: value for key, value in [("algorithm", "ivy"), ("vary", {"n": (1, 2)})] if key in required}
    )
    with pytest.raises(ValueError, match="no keyword `unknown`") as refusal:
        function(**required, unknown=1)
    taken = set(str(refusal.value).split("there are ")[1].split(", ")) - {"targets"}
    assert taken == {*options.__annotations__, *required}
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(*name.split("_"), "-h").stdout, re.M)
    assert {flag.replace("-", "_") for flag in flags} - taken <= {"help", "json", "latex"}


@pytest.mark.parametrize(
    "words, call",
    [
        (
            ["analyze", MINIMUM, "--set", "t=9", "--range=-1..1"],
            lambda: gjcheck.analyze(MINIMUM, set={"t": 9}, range=(-1, 1)),
        ),
        (["prove", MINIMUM, "--at", "t=99"], lambda: gjcheck.prove(MINIMUM, at={"t": np.int64(99)})),
        (["sweep", MINIMUM, "--vary", "t=2..4"], lambda: gjcheck.sweep(MINIMUM, vary={"t": range(2, 5)})),
        (["shatter", "scw", "--n=4", "--m=2", "--k=1"], lambda: gjcheck.shatter("scw", n=4, m=2, k=1)),
        (["amg", "--n=3", "--m=1", "--q=1", "--eps=0.2"], lambda: gjcheck.amg(n=3, m=1, q=1, eps=0.2)),
        (["hunt", "radius-tau", "--seed=3"], lambda: gjcheck.hunt("radius-tau", seed=3)),
        (["show", "projection"], lambda: gjcheck.show("projection")),
        (
            ["oavi", "fit", POINTS, "--label=3"],
            lambda: gjcheck.oavi_fit(pandas.read_csv(POINTS), label="shape"),
        ),
    ],
)
def test_the_same_answer_as_the_command(words, call):
    done, result = command(*words, "--json"), call()
    assert result.to_dict() == json.loads(done.stdout)
    assert result.outcome == {0: "done", 1: "refuted", 3: "undecided"}[done.returncode]


def test_fractions_and_arrays_go_in_and_come_out():
    huge = Fraction(10**5000, 3)
    assert gjcheck.run("param w\ninput x\nreturn w / x", values={"w": huge, "x": 0.1}).result == 10 * huge
    doubled = gjcheck.run("input A[2, 2]\nreturn A + A", values={"A": np.eye(2) / 4}).result
    assert doubled.tolist() == [[Fraction(1, 2), 0], [0, Fraction(1, 2)]]
    assert gjcheck.run("input x\nreturn x / 3", data={"x": np.arange(2)}).results == [0, Fraction(1, 3)]
    assert gjcheck.project([[Fraction(1, 3), Fraction(2, 3)]]).projector[0, 1] == Fraction(2, 5)
    assert gjcheck.bound(parameters=1, degree=10**5000, predicates=1).pdim_upper > 16_000


@pytest.mark.parametrize(
    "form", [np.array, np.asfortranarray, np.ndarray.tolist, scipy.sparse.coo_array, pandas.DataFrame]
)
def test_each_form_of_a_matrix(form):
    assert gjcheck.lra(form(np.array([[0, 3], [4, 0], [0, 0]])), k=1, sketch=np.eye(3)).loss == pytest.approx(
        0.36
    )


def test_tuning_on_arrays():
    x = np.linspace(0, 1, 50)
    tuned = gjcheck.tune(
        "param w\ninput x\ninput y\nreturn (w * x - y)^2", data={"x": x, "y": x / 2}, within={"w": (0, 1)}
    )
    assert float(tuned.best["w"]) == pytest.approx(0.5, abs=1e-3)


def test_a_result_serves_as_a_model_and_as_a_certificate():
    frame = pandas.read_csv(POINTS)
    fitted = pickle.loads(pickle.dumps(gjcheck.oavi_fit(frame, label="shape", sparse=True)))
    assert fitted.ideals[0].terms[0] == "1" and fitted.psi == Fraction(1, 200)
    assert gjcheck.verify(fitted, data=frame).valid
    assert not gjcheck.verify(fitted, data=frame.assign(width=frame.width**2)).valid
    assert gjcheck.oavi_transform(fitted, frame).features.shape[0] == 13
    model = gjcheck.oavi_classify(frame, label="shape", runs=0, psi=0.005, cost=100)
    assert gjcheck.oavi_predict(model, frame).labels == list(frame["shape"])


def test_reports(tmp_path):
    result = gjcheck.analyze(MINIMUM, html=tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text() == result.to_html()
    assert all(
        str(result.pdim_upper) in text for text in (str(result), result._repr_html_(), result.to_latex())
    )
    assert "pdim_upper" in dir(result) and not hasattr(result, "unknown")
    assert "&lt;" in gjcheck.show("choices")._repr_html_()


def test_errors_and_warnings_name_keywords():
    with pytest.raises(ValueError, match=r"program:2:8"):
        gjcheck.analyze("param x\nreturn y > 0")
    with pytest.raises(ValueError, match="`psi` must be at least 0"):
        gjcheck.oavi_fit(np.eye(2), psi=-1)
    with pytest.raises(ValueError, match="`mode`: .* not one of"):
        gjcheck.oavi_fit(np.eye(2), mode="fast")
    for points in (
        [[1.0, np.nan]],
        pandas.DataFrame({"a": [1.0, np.nan, 2.0]}),
        np.ma.masked_equal(np.eye(2), 0),
    ):
        with pytest.raises(ValueError, match="points"):
            gjcheck.oavi_fit(points)
    with pytest.raises(gjcheck.LimitError, match="`max_terms` raises it") as limit:
        gjcheck.oavi_fit(np.eye(9), max_terms=3)
    assert pickle.loads(pickle.dumps(limit.value)).option == "max_terms"
    with pytest.warns(gjcheck.GjcheckWarning, match="constant but for rounding") as warnings:
        gjcheck.oavi_fit([[0.3, 1], [0.1 + 0.2, 5]])
    assert warnings[0].filename == __file__


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    """The timer could not send its signal if the call held the GIL."""
    start = time.monotonic()
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        gjcheck.hunt("projection", seconds=120)
    assert time.monotonic() - start < 60


def test_the_guide_runs(tmp_path):
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/guide/python.md").read_text(), re.S))
    assert "gjcheck.analyze" in code
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
