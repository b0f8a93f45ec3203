"""What goes into a function, and what comes out."""

import pickle
from fractions import Fraction
from pathlib import Path

import gjcheck
import numpy as np
import pandas
import pytest
import scipy.sparse

ROOT = Path(__file__).parents[2]
MINIMUM, POINTS = ROOT / "examples/minimum.gj", ROOT / "tests/stored/points.csv"


def test_fractions_and_arrays_go_in_and_come_out():
    huge = Fraction(10**5000, 3)
    assert gjcheck.run("param w\ninput x\nreturn w / x", values={"w": huge, "x": 0.1}).result == 10 * huge
    assert gjcheck.run("input x\nreturn x + 1", values={"x": 10**5000}).result == 10**5000 + 1
    doubled = gjcheck.run("input A[2, 2]\nreturn A + A", values={"A": np.eye(2) / 4}).result
    assert doubled.tolist() == [[Fraction(1, 2), 0], [0, Fraction(1, 2)]]
    assert gjcheck.project([[Fraction(1, 3), Fraction(2, 3)]]).projector[0, 1] == Fraction(2, 5)
    assert gjcheck.bound(parameters=1, degree=10**5000, predicates=1).pdim_upper > 16_000


def test_an_irrational_result_lies_between_fractions():
    roots = gjcheck.run("input v[2]\nreturn sqrt(v)", values={"v": [2, 4]}).result.ravel()
    assert isinstance(roots[0].low, Fraction) and roots[0].low ** 2 < 2 < roots[0].high ** 2 and roots[1] == 2


@pytest.mark.parametrize(
    "data",
    [
        {"x": np.arange(2)},
        {"x": [0, Fraction(1)]},
        {"x": pandas.Series([0, 1])},
        [{"x": 0}, {"x": np.float32(1)}],
        pandas.DataFrame({"x": [0, 1]}),
        np.array([0.0, 1.0]),
    ],
)
def test_each_form_of_instances(data):
    assert gjcheck.run("input x\nreturn x / 3", data=data).results == [0, Fraction(1, 3)]


@pytest.mark.parametrize(
    "form",
    [
        np.array,
        np.asfortranarray,
        np.ndarray.tolist,
        scipy.sparse.coo_array,
        scipy.sparse.csc_matrix,
        pandas.DataFrame,
        lambda matrix: matrix.astype(">f4"),
        lambda matrix: np.repeat(matrix, 2, axis=1)[:, ::2],
        lambda matrix: matrix * Fraction(1, 7),
        lambda matrix: pandas.DataFrame(matrix, columns=[400.5, "b"]).convert_dtypes(),
    ],
)
def test_each_form_of_a_matrix(form):
    matrix = form(np.array([[1, 2], [2, 1], [0, 0]]))
    assert gjcheck.lra(matrix, k=1, sketch=np.eye(3)).loss == pytest.approx(0.1)


@pytest.mark.filterwarnings("ignore:.*constant but for rounding")
def test_a_frame_is_read_as_its_csv_file(tmp_path):
    random = np.random.default_rng(0)
    labels = ['# a, "b"', "c;d", "é f"]
    columns = {
        "long": random.normal(size=5000) * 1e-7,
        "short; or not": random.normal(size=5000).round(2).astype("f4"),
        "large": random.integers(9, size=5000) + 2**60,
        "small": random.integers(9, size=5000, dtype="u1"),
        "kind": pandas.Categorical(random.choice(labels, 5000)),
    }
    frame, options = pandas.DataFrame(columns), {"label": "kind", "mode": "exact", "psi": 0.5}
    frame.to_csv(tmp_path / "frame.csv", index=False)
    fitted = gjcheck.oavi_fit(frame, **options)
    assert fitted.to_dict() == gjcheck.oavi_fit(tmp_path / "frame.csv", **options).to_dict()
    assert {ideal.label for ideal in fitted.ideals} == set(labels)


def test_tuning_on_arrays():
    x = np.random.default_rng(0).uniform(size=(50, 2))
    program = "param w[2]\nparam b\ninput x[2]\ninput y\nreturn (w[0] * x[0] + w[1] * x[1] + b - y)^2"
    tuned = gjcheck.tune(
        program, data={"x": x, "y": x[:, 0] / 2}, start={"w": np.ones(2), "b": Fraction(1, 3)}
    )
    assert tuned.start.w.tolist() == [1, 1] and tuned.start.b == Fraction(1, 3)
    np.testing.assert_allclose(tuned.best.w.astype(float), [0.5, 0], atol=0.01)
    assert gjcheck.run(program, values={**tuned.best, "x": [1, 1], "y": 0.5}).result < 1e-3


def test_what_is_learned_is_what_is_written(tmp_path):
    stack = np.random.default_rng(0).normal(size=(10, 4, 3))
    learned = gjcheck.learn(stack, algorithm="multisketch", m=2, k=1, epochs=2, out=tmp_path / "s.npy")
    np.testing.assert_array_equal(learned.sketch, np.load(tmp_path / "s.npy"))
    np.testing.assert_array_equal(learned.right_sketch, np.load(tmp_path / "s.right.npy"))
    line = scipy.sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(6, 6))
    systems = [line + scipy.sparse.eye_array(6) * shift for shift in np.linspace(0, 0.1, 10)]
    learned = gjcheck.learn(systems, algorithm="amg", m=2, q=1, epochs=2, out=tmp_path / "p.npy")
    np.testing.assert_array_equal(learned.prolongation.toarray(), np.load(tmp_path / "p.npy"))


def test_a_result_serves_as_a_model_and_as_a_certificate():
    frame = pandas.read_csv(POINTS)
    fitted = pickle.loads(pickle.dumps(gjcheck.oavi_fit(frame, label="shape", sparse=True)))
    assert fitted.ideals[0].terms[0] == "1" and fitted.psi == Fraction(1, 200)
    assert gjcheck.verify(fitted, data=frame).valid
    assert gjcheck.verify(fitted, data=frame.assign(width=frame.width**2)).outcome == "refuted"
    assert gjcheck.oavi_transform(fitted, frame).features.shape[0] == 13
    model = gjcheck.oavi_classify(frame, label="shape", runs=0, psi=0.005, cost=100)
    assert gjcheck.oavi_predict(model, frame).labels == list(frame["shape"])


def test_reports(tmp_path):
    result = gjcheck.analyze(
        MINIMUM, set={"t": 4}, html=tmp_path / "page.html", certificate=tmp_path / "bound.json"
    )
    assert (tmp_path / "page.html").read_text() == result.to_html()
    assert gjcheck.verify(tmp_path / "bound.json").valid
    for text in (str(result), result._repr_html_(), result.to_latex()):
        assert str(result.pdim_upper) in text
    assert "pdim_upper" in dir(result) and not hasattr(result, "unknown")
    assert "&lt;" in gjcheck.show("choices")._repr_html_()


def test_errors_and_warnings_name_keywords():
    with pytest.raises(ValueError, match=r"program:2:8"):
        gjcheck.analyze("param x\nreturn y > 0")
    with pytest.raises(ValueError, match="`psi` must be at least 0"):
        gjcheck.oavi_fit(np.eye(2), psi=-1)
    with pytest.raises(ValueError, match="`mode`: .* not one of"):
        gjcheck.oavi_fit(np.eye(2), mode="fast")
    with pytest.raises(gjcheck.LimitError, match="`max_terms` raises it") as limit:
        gjcheck.oavi_fit(np.eye(9), max_terms=3)
    assert pickle.loads(pickle.dumps(limit.value)).option == "max_terms"
    with pytest.warns(gjcheck.GjcheckWarning, match="constant but for rounding") as warnings:
        gjcheck.oavi_fit([[0.3, 1], [0.1 + 0.2, 5]])
    assert warnings[0].filename == __file__


@pytest.mark.parametrize(
    "points",
    [
        [[1.0, np.nan]],
        [[1, 2], [3]],
        [[None, None], [1, 2], [3, 4]],
        np.empty((0, 2)),
        np.eye(2) * 1j,
        np.ma.masked_equal(np.eye(2), 0),
        pandas.DataFrame({"a": [1.0, np.nan, 2.0]}),
        pandas.DataFrame({"a": [np.nan, 1.0, 2.0], "b": [np.nan, 1.0, 2.0]}),
        pandas.DataFrame({"a": [1, None, 2]}).convert_dtypes(),
        pandas.DataFrame(),
        object(),
    ],
)
def test_bad_points_are_refused(points):
    with pytest.raises(ValueError, match="points"):
        gjcheck.oavi_fit(points)
