"""A long call lets other threads run, and stops on Ctrl-C."""

import multiprocessing
import os
import signal
import threading
import time
from pathlib import Path

import gjcheck
import numpy as np
import psutil
import pytest
from gjcheck.sklearn import OAVI

EXAMPLES = Path(__file__).parents[2] / "examples"
NOISE = np.random.default_rng(0).uniform(size=(3000, 30))
LABELLED = np.column_stack([NOISE, np.arange(3000) % 2])
GROUPED = np.column_stack([NOISE[:, :7], np.arange(3000) % 60])
STACK = NOISE.reshape(100, 30, 30)
LOOP = "param w\ninput x\nlet s = 0\nfor i in 0..1000000000000 { s = 1 - s }\nreturn w * x > s"
UNLIMITED = {"max_steps": 10**18}
#: Only a guard against a hang. Each of these calls would take far longer.
PATIENCE = 30

ENDLESS = {
    "analyze": lambda: gjcheck.analyze(LOOP, **UNLIMITED),
    "run": lambda: gjcheck.run(LOOP, values={"w": 1, "x": 1}, **UNLIMITED),
    "tune": lambda: gjcheck.tune(LOOP, data={"x": np.arange(20)}, **UNLIMITED),
    "shatter": lambda: gjcheck.shatter(LOOP, effort=10**9, **UNLIMITED),
    "sweep": lambda: gjcheck.sweep("const n = 1\n" + LOOP, vary={"n": (1, 900)}, **UNLIMITED),
    "scw": lambda: gjcheck.scw(n=4, m=2, k=1, instances=10**5),
    "hunt": lambda: gjcheck.hunt("projection", seconds=3600),
    "project": lambda: gjcheck.project(NOISE.reshape(225, 400), mode="exact", max_work=10**9),
    "lra": lambda: gjcheck.lra(NOISE.reshape(300, 300), k=20, m=80, mode="exact", max_work=10**9),
    "learn": lambda: gjcheck.learn(STACK, algorithm="ivy", m=9, k=3, epochs=10**6, rate=1e-7, max_work=10**9),
    "oavi_fit": lambda: gjcheck.oavi_fit(NOISE, psi=0, mode="exact", max_work=10**9),
    "oavi_laws": lambda: gjcheck.oavi_laws(GROUPED, label="last", up_to_degree=5, min_score=2),
    "oavi_classify": lambda: gjcheck.oavi_classify(LABELLED, label="last", runs=10**6),
    "OAVI": lambda: OAVI(psi=0, mode="exact", max_work=10**9).fit(NOISE),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_the_call_and_its_threads(name):
    """The timer could not send its signal if the call held the GIL."""
    process, deadline = psutil.Process(), time.monotonic() + PATIENCE
    threads_before = {thread.id for thread in process.threads()}
    timer = threading.Timer(0.4, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        try:
            ENDLESS[name]()
        finally:
            timer.cancel()
    while {thread.id for thread in process.threads()} - threads_before and time.monotonic() < deadline:
        time.sleep(0.01)
    assert time.monotonic() < deadline


def features_as_text():
    return str(gjcheck.oavi_transform(gjcheck.oavi_fit(NOISE[:, :2]), NOISE[:, :2]))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_call_too():
    here = features_as_text()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(features_as_text).get(PATIENCE) == here
