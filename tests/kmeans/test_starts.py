import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import kmeans
from tests import plain

methods = pytest.mark.parametrize("method", ["k-means++", "random"])


@methods
def test_a_start_is_k_different_rows_that_follow_the_seed(method):
    rows = plain.hard("duplicates", 100, 2)
    first, again, other = (kmeans.initialize(rows, 12, method, seed=seed) for seed in (0, 0, 1))
    assert_array_equal(np.unique(first, axis=0), np.unique(rows, axis=0))
    assert_array_equal(first, again)
    assert not np.array_equal(first, other)


@methods
def test_a_row_of_weight_zero_is_never_picked(method):
    for seed in range(20):
        start = kmeans.initialize([0, 6, 900], 2, method, weights=[1, 1, 0], seed=seed)
        assert sorted(start.flat) == [0, 6]


def test_plus_plus_shows_the_working_of_initialize():
    rows = plain.hard("ordinary", 30, 2)
    picks = kmeans.plus_plus(rows, 4, seed=3)
    chosen = rows[[pick.row for pick in picks]]
    assert_array_equal(chosen, kmeans.initialize(rows, 4, seed=3))
    assert_allclose(picks[0].chances, 1 / 30)
    for done, pick in enumerate(picks[1:], start=1):
        gaps = plain.distances(chosen[:done], rows).min(axis=0) ** 2
        assert_allclose(pick.chances, gaps / gaps.sum())
        after = np.minimum(gaps, plain.distances(rows[pick.drawn], rows) ** 2).sum(axis=1)
        assert pick.row == pick.drawn[after.argmin()]


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match="method='best' is unknown"):
        kmeans.initialize([1, 2], 1, "best")
    with pytest.raises(ValueError, match="use a smaller unit"):
        kmeans.initialize([1e-200, 2e-200], 2)
