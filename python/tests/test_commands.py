"""Each command has a function that takes its flags and gives its answer."""

import inspect
import json
import re
import subprocess
import sysconfig
from fractions import Fraction
from pathlib import Path

import gjcheck
import numpy as np
import pandas
import pytest

ROOT = Path(__file__).parents[2]
MINIMUM, POINTS = ROOT / "examples/minimum.gj", ROOT / "tests/stored/points.csv"
KNAPSACK, ITEMS = ROOT / "examples/knapsack_price.gj", ROOT / "examples/knapsack.jsonl"
IDEAL, CLASSIFIER = ROOT / "tests/stored/ideal-v1.json", ROOT / "tests/stored/classifier-v1.json"
FUNCTIONS = [name for name in gjcheck.__all__ if inspect.isfunction(getattr(gjcheck, name))]
STACK = np.random.default_rng(0).normal(size=(10, 4, 3))


def command(*words):
    """Runs the script that the wheel installed."""
    script = Path(sysconfig.get_path("scripts"), "gjcheck")
    return subprocess.run([script, *map(str, words)], capture_output=True, text=True)


def test_every_command_has_a_function():
    def listed(*words):
        return set(re.findall(r"^  ([a-z]+)  ", command(*words, "-h").stdout, re.M)) - {"help"}

    commands = listed() - {"oavi", "completions"} | {f"oavi_{name}" for name in listed("oavi")}
    assert commands == set(FUNCTIONS)


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"show"}))
def test_the_flags_the_annotations_and_the_job_agree(name):
    function = getattr(gjcheck, name)
    parameters = [p for p in inspect.signature(function).parameters.values() if p.kind != p.VAR_POSITIONAL]
    special = {"algorithm": "ivy", "vary": {"n": (1, 2)}}
    required = {p.name: special.get(p.name, "1") for p in parameters if p.default is p.empty}
    with pytest.raises(ValueError, match="no keyword `unknown`") as refusal:
        function(**required, unknown=1)
    taken = set(str(refusal.value).split("there are ")[1].split(", ")) - {"targets"}
    assert taken == {p.name for p in parameters}
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(*name.split("_"), "-h").stdout, re.M)
    assert {flag.replace("-", "_") for flag in flags} - taken == {"help", "json"}


def frame():
    return pandas.read_csv(POINTS)


SAME = {
    f"analyze {MINIMUM} --set t=9 --range=-1..1 --explain --latex": lambda: gjcheck.analyze(
        MINIMUM, set={"t": 9}, range=(-1, 1), explain=True, latex=True
    ),
    "bound --parameters=3 --degree=2 --predicates=7 --one-sided --delta=1/3": lambda: gjcheck.bound(
        parameters=3, degree=2, predicates=7, one_sided=True, delta=Fraction(1, 3)
    ),
    f"prove {MINIMUM} --at t=99": lambda: gjcheck.prove(MINIMUM, at={"t": np.int64(99)}),
    "prove amg": lambda: gjcheck.prove("amg"),
    "run half.gj --data stack.npy": lambda: gjcheck.run("half.gj", data=STACK),
    f"tune {KNAPSACK} --data {ITEMS} --maximize --within price=0..2 --start price=1 --seed=2": lambda: (
        gjcheck.tune(
            KNAPSACK, data=ITEMS, maximize=True, within={"price": (0, 2)}, start={"price": 1}, seed=2
        )
    ),
    "show projection": lambda: gjcheck.show("projection"),
    f"sweep {MINIMUM} --vary t=2..4": lambda: gjcheck.sweep(MINIMUM, vary={"t": range(2, 5)}),
    "sweep amg --n=3 --m=1 --vary q=1,3": lambda: gjcheck.sweep("amg", n=3, m=1, vary={"q": [1, 3]}),
    "shatter scw --n=4 --m=2 --k=1": lambda: gjcheck.shatter("scw", n=4, m=2, k=1),
    "scw --n=3 --m=2 --k=1 --instances=2": lambda: gjcheck.scw(n=3, m=2, k=1, instances=2),
    "butterfly --n=2 --m=1 --k=1 --instances=2": lambda: gjcheck.butterfly(n=2, m=1, k=1, instances=2),
    "multisketch --n=2 --d=2 --m=1 --k=1": lambda: gjcheck.multisketch(n=2, d=2, m=1, k=1),
    "fewshot --n=3 --m=2 --k=1 --instances=2": lambda: gjcheck.fewshot(n=3, m=2, k=1, instances=2),
    "amg --n=3 --m=1 --q=1 --eps=0.2": lambda: gjcheck.amg(n=3, m=1, q=1, eps=0.2),
    "project matrix.npy --mode=float": lambda: gjcheck.project(STACK[0], mode="float"),
    "lra stack.npy --k=1 --m=2 --seed=5": lambda: gjcheck.lra(STACK, k=1, m=2, seed=5),
    "learn stack.npy --algorithm=ivy --m=2 --k=1 --epochs=2": lambda: gjcheck.learn(
        STACK, algorithm="ivy", m=2, k=1, epochs=2
    ),
    f"oavi fit {POINTS} --label=3 --mode=exact": lambda: gjcheck.oavi_fit(
        frame(), label="shape", mode="exact"
    ),
    f"oavi laws {POINTS} --label=3": lambda: gjcheck.oavi_laws(frame(), label=3),
    f"oavi classify {POINTS} --label=3 --runs=2 --psi=0.1 --psi=0.01": lambda: gjcheck.oavi_classify(
        frame(), label="last", runs=2, psi=[0.1, 0.01]
    ),
    f"oavi transform {CLASSIFIER} {POINTS}": lambda: gjcheck.oavi_transform(CLASSIFIER, frame()),
    f"oavi predict {CLASSIFIER} {POINTS}": lambda: gjcheck.oavi_predict(CLASSIFIER.read_text(), frame()),
    f"verify {IDEAL} --data {POINTS}": lambda: gjcheck.verify(json.loads(IDEAL.read_text()), data=frame()),
    "hunt radius-tau --seed=3": lambda: gjcheck.hunt("radius-tau", seed=3),
}


@pytest.mark.parametrize("line", SAME, ids=lambda line: line.replace(str(ROOT), "."))
def test_the_same_answer_as_the_command(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("stack.npy", STACK)
    np.save("matrix.npy", STACK[0])
    Path("half.gj").write_text("input A[4, 3]\nreturn A / 2")
    words = [word.replace("ROOT", str(ROOT)) for word in line.replace(str(ROOT), "ROOT").split()]
    done, result = command(*words, "--json"), SAME[line]()
    assert result.to_dict() == json.loads(done.stdout)
    assert result.outcome == {0: "done", 1: "refuted", 3: "undecided"}[done.returncode]
    assert [
        text for key in result for text in strings_in(result[key]) if re.fullmatch(r"-?\d+/\d+", text)
    ] == []
    assert result._repr_html_().startswith(("<iframe", "<pre>"))


def strings_in(value):
    if isinstance(value, dict | list | np.ndarray):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


def test_each_function_is_compared_with_its_command():
    assert {"_".join(line.split()[: 1 + line.startswith("oavi")]) for line in SAME} == set(FUNCTIONS)


def test_the_script_reports_bad_input():
    done = command("analyze", "missing.gj")
    assert done.returncode == 2 and "missing.gj" in done.stderr
