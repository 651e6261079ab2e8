import numpy as np
import pytest
from numpy.testing import assert_array_equal

from helpers import cell_index, knn
from tests import plain


@pytest.fixture
def index():
    return cell_index.build([0, 1, 2, 3, 4, 10, 16], 2)  # cells around 2 and 13


def test_one_probe_misses_a_neighbour_across_the_border(index):
    one, two = index.search([7.4]), index.search([7.4], probes=2)
    assert (one.indices.item(), one.work.item()) == (4, 2 + 5)
    assert (two.indices.item(), two.work.item()) == (5, 2 + 7)
    assert repr(index) == "Index(7 rows in 2 cells)"


def test_further_cells_are_opened_only_to_reach_k_rows(index):
    found = index.search([15, 0], 3)
    assert (found.indices.tolist(), found.work.tolist()) == ([[6, 5, 4], [0, 1, 2]], [9, 7])


@pytest.mark.parametrize("kind", ["ordinary", "rounded ties"])
def test_probing_every_cell_is_the_exact_search(kind):
    queries, train = np.split(plain.hard(kind, 500, 3), [60])
    found, exact = (
        cell_index.build(train, 9).search(queries, 5, probes=9),
        knn.neighbors(queries, train, 5),
    )
    assert_array_equal(found.indices, exact.indices)
    assert_array_equal(found.distances, exact.distances)


def test_recall_counts_each_querys_own_neighbours():
    assert cell_index.recall([[1, 2], [3, 4]], [[2, 1], [1, 4]]) == 0.75


def test_too_many_probes_are_refused(index):
    with pytest.raises(ValueError, match="probes=3, but there are only 2 cells"):
        index.search([1], probes=3)
