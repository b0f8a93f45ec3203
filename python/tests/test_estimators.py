import pickle

import numpy as np
import pandas
import pytest
import scipy.sparse
from gjcheck.sklearn import OAVI, LearnedSketch, OAVIClassifier
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator


def ring(radius, count=60):
    angles = np.arange(count)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


@pytest.mark.parametrize("estimator", [OAVI(), OAVIClassifier()], ids=repr)
def test_scikit_learn_accepts(estimator):
    check_estimator(estimator)


def test_names_and_anomalies():
    frame = pandas.DataFrame(ring(1), columns=["x2", "height"])
    ideal = OAVI(psi=0.0005, up_to_degree=2).set_output(transform="pandas").fit(frame)
    assert ideal.terms_ == ["1", "x1", "x2", "x1^2", "x1*x2"]
    assert ideal.generators_[0]["x1^2"] == pytest.approx(1, abs=0.01)
    assert list(ideal.transform(frame).columns) == ["g(height^2)"]
    assert ideal.score_samples(frame).min() > -1e-9 > -0.1 > ideal.score_samples(frame / 2).max()
    assert OAVI(up_to_degree=1).fit_transform(ring(1)).shape == (60, 0)


def test_a_classifier_chooses_among_values_and_keeps_the_labels():
    points, labels = np.vstack([ring(1), ring(2), ring(3)]), np.repeat(["c", "a", "b"], 60)
    model = pickle.loads(pickle.dumps(OAVIClassifier(psi=[0.5, 0.0001], C=[100]).fit(points, labels)))
    assert model.psi_ == 0.0001 and list(model.predict(points)) == list(labels)
    assert model.decision_function(points).shape == (180, 3)


def test_balanced_weights_favour_the_rare_class():
    points, labels = np.array([[0.0]] * 10 + [[1.0]] * 40), [1] * 4 + [0] * 46
    assert [
        OAVIClassifier(class_weight=w).fit(points, labels).predict([[0]])[0] for w in (None, "balanced")
    ] == [0, 1]


@pytest.mark.parametrize("algorithm", ["ivy", "multisketch"])
def test_a_learned_sketch(algorithm):
    random = np.random.default_rng(0)
    stack = random.normal(size=(8, 2)) @ random.normal(size=(20, 2, 6)) + random.normal(0, 0.1, (20, 8, 6))
    sketch = pickle.loads(pickle.dumps(LearnedSketch(3, 2, algorithm=algorithm, epochs=3).fit(stack)))
    np.testing.assert_allclose(sketch.transform(stack), sketch.sketch_ @ stack)
    assert -sketch.expected_loss_upper_ <= sketch.score(stack) < 0
    sparse = [scipy.sparse.csr_array(matrix) for matrix in stack]
    assert clone(sketch).fit(sparse).score(sparse) == pytest.approx(sketch.score(stack), rel=1e-3)
