import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from helpers import kmeans, knn, progress
from helpers.search import threads

SEEDED_WORK = """
import hashlib
import numpy as np
from helpers import cell_index, evaluation, kmeans, knn, palette, prototypes

rng = np.random.default_rng(0)
bitmaps, labels = (rng.random((700, 200)) < 0.2) * 1.0, rng.integers(3, size=700)
wide, pixels = rng.normal(size=(1100, 2000)), rng.integers(256, size=(90, 90, 3))
results = [
    *vars(kmeans.run(bitmaps, 60, restarts=3)).values(),
    *vars(kmeans.run(wide, 4, restarts=1, max_iters=5)).values(),
    *vars(kmeans.run(wide[:, :70], 5, weights=rng.random(1100), restarts=2, max_iters=5)).values(),
    *vars(knn.neighbors(wide[:100], wide[100:], 5)).values(),
    kmeans.mini_batch(bitmaps, 5, batches=5).centroids,
    prototypes.per_class(bitmaps, labels, 20).rows,
    evaluation.cross_validate(bitmaps, labels, [1, 4]),
    cell_index.build(bitmaps, 9).search(bitmaps[:50], 3).indices,
    palette.quantize(pixels, 8).image,
]
print(hashlib.sha256(b"".join(np.asarray(r).tobytes() for r in results)).hexdigest())
"""


def test_seeded_results_are_the_same_bits_on_one_thread_and_on_two():
    settings = [{"OPENBLAS_NUM_THREADS": count} for count in "12"]

    def digest(setting):
        command = [sys.executable, "-c", SEEDED_WORK]
        return subprocess.run(command, env=os.environ | setting, stdout=subprocess.PIPE, check=True)

    assert len({digest(setting).stdout for setting in settings}) == 1


def test_blocks_are_even_and_a_multiple_of_the_parts():
    assert threads.blocks(10, 4) == [slice(0, 3), slice(3, 6), slice(6, 10)]
    assert [len(threads.blocks(*a)) for a in [(10, 4, 2), (1, 4, 2), (0, 4), (3, 0)]] == [
        4,
        1,
        0,
        3,
    ]


def test_results_keep_their_order_when_nested_or_called_from_several_threads(cores):
    def table(_):
        return threads.spread(lambda a: threads.spread(lambda b: a * b, range(5), ""), range(9), "")

    with ThreadPoolExecutor(3) as callers:
        tables = list(callers.map(table, range(6)))
    assert tables == [[[a * b for b in range(5)] for a in range(9)]] * 6


def test_a_limit_on_blas_limits_the_threads():
    with threadpool_limits(1):
        assert set(threads.spread(lambda _: threading.get_ident(), range(50), "")) == {
            threading.get_ident()
        }


class Stubborn:
    """A BLAS that is found, but on which a limit has no effect."""

    def get_num_threads(self):
        return 4

    def set_num_threads(self, _):
        pass


@pytest.mark.parametrize("libraries", [[], [Stubborn()]], ids=["not found", "stubborn"])
def test_threads_take_turns_at_a_blas_that_ignores_limits(monkeypatch, libraries):
    rng = np.random.default_rng(0)
    rows, queries = rng.normal(size=(20_000, 40)), rng.normal(size=(2000, 40))

    def answers():
        near, clusters = (
            knn.neighbors(queries, rows, 3),
            kmeans.run(rows, 40, start=rows[:40], max_iters=3),
        )
        return [near.indices, near.distances, clusters.centroids, clusters.assignments]

    expected, matmul, inside, crowds, callers = answers(), np.matmul, [], [], set()

    def watched(*arguments, **options):
        inside.append(1)
        time.sleep(0.001)  # long enough for another thread to come in, if it may
        crowds.append(len(inside))
        callers.add(threading.get_ident())
        product = matmul(*arguments, **options)
        inside.pop()
        return product

    monkeypatch.setattr(threads, "_blas", lambda: libraries)
    monkeypatch.setattr(os, "cpu_count", lambda: 4)
    monkeypatch.setattr(np, "matmul", watched)
    assert all(map(np.array_equal, answers(), expected))
    assert max(crowds) == 1 < len(callers)


def test_a_failure_reaches_the_caller_and_blas_gets_its_threads_back(cores):
    before = threadpool_info()
    with pytest.raises(ZeroDivisionError):
        threads.spread(lambda item: time.sleep(0.001) or 1 / (item - 7), range(20), "")
    assert threadpool_info() == before
    assert not threads._busy.locked()


def test_an_interrupt_stops_the_workers_in_the_middle_of_an_item(monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: 2)
    caller, started, ended, steps = threading.get_ident(), threading.Event(), threading.Event(), []

    def work(_):
        if threading.get_ident() == caller:
            started.wait(30)
            raise KeyboardInterrupt
        try:
            for step in progress.track(range(3000), "", 3000):
                started.set()
                steps.append(step)
                time.sleep(0.01)
        finally:
            ended.set()

    with pytest.raises(KeyboardInterrupt):
        threads.spread(work, range(10), "")
    assert ended.wait(30)
    assert 0 < len(steps) < 3000
