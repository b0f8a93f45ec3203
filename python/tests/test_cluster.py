import os
import pickle
from fractions import Fraction
from functools import partial

import dask.array
import dask.dataframe
import gjcheck
import numpy as np
import pandas
import pytest
from distributed import Client, LocalCluster
from gjcheck.sklearn import OAVI


def sphere(count):
    points = np.random.default_rng(0).normal(size=(count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


def on_a_worker_only(block, home):
    assert os.getpid() != home
    return block


def test_the_ideal_is_that_of_one_machine_and_is_certified(client):
    points = sphere(900)
    spread = dask.array.from_array(points, chunks=((400, 0, 1, 499), (2, 1)))
    spread = spread.map_blocks(partial(on_a_worker_only, home=os.getpid()), meta=np.empty((0, 0)))
    there, here = (OAVI(psi=0.0005, order="pearson", certify=True).fit(given) for given in (spread, points))
    assert there.terms_ == here.terms_
    assert gjcheck.verify(there.certificate_, data=points).valid
    np.testing.assert_allclose(there.transform(spread).compute(), here.transform(points), atol=1e-9)


def test_only_sums_are_gathered(client):
    gathered = []

    def recording(*arguments, **keywords):
        gathered.append(client.get(*arguments, **keywords))
        return gathered[-1]

    points = dask.array.random.default_rng(0).uniform(size=(40_000, 2), chunks=(10_000, 2))
    with dask.config.set(scheduler=recording):
        assert OAVI(psi=0.01).fit(points).terms_ == ["1", "x1", "x2"]
    assert gathered and len(pickle.dumps(gathered)) < points.nbytes / 20


def test_a_data_frame_keeps_its_names(client):
    frame = pandas.DataFrame(sphere(300), columns=["x", "y", "z"])
    there = OAVI(psi=0.0005).fit(dask.dataframe.from_pandas(frame, npartitions=3))
    assert list(there.get_feature_names_out()) == list(OAVI(psi=0.0005).fit(frame).get_feature_names_out())


def test_a_tie_is_decided_exactly_on_the_workers(client):
    spread, variance = dask.array.from_array(np.array([[0.0], [0.25], [1.0]]), chunks=1), Fraction(13, 72)
    assert OAVI(psi=variance).fit(spread).terms_ == ["1"]
    assert OAVI(psi=variance - Fraction(1, 10**40)).fit(spread).terms_ == ["1", "x1"]


def test_bad_points_are_refused(client):
    with pytest.raises(ValueError, match="NaN"):
        OAVI().fit(dask.array.from_array(np.array([[0.0], [np.nan]]), chunks=1))


def dying_once(block, folder):
    """Ends this worker at the tenth block that is asked for, which is in the third pass."""
    with open(folder / "calls", "a") as calls:
        calls.write(".")
    if (folder / "calls").stat().st_size >= 10:
        try:
            (folder / "died").touch(exist_ok=False)
        except FileExistsError:
            return block
        os._exit(1)
    return block


def test_a_worker_is_lost_midway(client, tmp_path):
    points = sphere(2000)
    spread = dask.array.from_array(points, chunks=(500, 3))
    there = OAVI(psi=0.0005).fit(
        spread.map_blocks(partial(dying_once, folder=tmp_path), meta=np.empty((0, 0)))
    )
    assert (tmp_path / "died").exists()
    assert there.model_ == OAVI(psi=0.0005).fit(spread).model_
    assert there.terms_ == OAVI(psi=0.0005).fit(points).terms_
    # The cluster cannot close while it is starting the worker's replacement.
    client.wait_for_workers(2, timeout=120)
