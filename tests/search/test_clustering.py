"""The tuned parts of K-Means and the silhouette, against the plain loop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import cluster_quality, kmeans, search
from helpers.search import assigner, cluster_distances, gaps, means, product
from helpers.search.contest import Contest
from tests import plain

hard_inputs = pytest.mark.parametrize("kind", plain.HARD)


@hard_inputs
@pytest.mark.parametrize("columns", [5, 40])
def test_every_assignment_of_a_run_is_the_plain_one(kind, columns, cores, monkeypatch):
    monkeypatch.setattr(assigner, "_is_small", lambda rows, centroids: len(rows) < 4)
    monkeypatch.setattr(assigner, "WORTH_THREADS", 0)
    rows = plain.hard(kind, 500, columns)
    for state in list(kmeans.steps(rows, rows[:6], max_iters=8))[::2]:
        expected = plain.distances(rows, state.centroids).argmin(axis=1)
        assert_array_equal(state.assignments, expected)
    assert_array_equal(search.closest(rows, state.centroids), expected)


@hard_inputs
@pytest.mark.parametrize("holder", [None, 2])
@pytest.mark.parametrize("columns", [1, 300])
def test_a_lead_never_exceeds_the_true_one(kind, holder, columns):
    rows = plain.hard(kind, 200, columns)
    centroids = (rows[:5] + rows[5:10]) / 2
    table = plain.distances(rows, centroids)
    first, second = np.sort(table)[:, :2].T
    for form in product.ladder(rows):
        if (right := form.right(rows)) is not None:
            winners, leads = Contest(form, centroids, holder).decide(right)
            assert (leads <= second - first).all()
            assert_array_equal(winners[leads > 0], table.argmin(axis=1)[leads > 0])


def test_close_centroids_far_from_the_centre_are_scored_against_their_holder():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(3000, 200)) + rng.normal(scale=60, size=(3, 200))[np.arange(3000) % 3]
    assign, update = search.Assigner(search.Cloud(rows)), search.Means(search.Cloud(rows), 6)
    centroids = rows[:6]
    for _ in range(5):
        assignments = assign(centroids)
        assert_array_equal(assignments, plain.distances(rows, centroids).argmin(axis=1))
        centroids = update(assignments)[0]
    assert assign.by_holder


def test_rows_with_a_safe_lead_are_not_looked_at_again():
    rows = np.random.default_rng(0).random((20_000, 2))
    assign = search.Assigner(search.Cloud(rows))
    assign(rows[:8])
    assign(rows[:8] + 1e-3)
    assert 0 < assign.due < 2000


def shuffles(rows, k):
    """Yield assignments in which a tenth of the rows move each time, the outlier among them."""
    rng = np.random.default_rng(0)
    assignments = np.arange(rows) % k
    for _ in range(5):
        yield assignments
        assignments = (
            assignments + ((rng.random(rows) < 0.1) | (np.arange(rows) == rows // 3))
        ) % k


@hard_inputs
def test_means_are_the_true_means_rounded_once_whatever_came_before(kind):
    rows = plain.hard(kind, 300, 2)
    update = search.Means(search.Cloud(rows), 3)
    *_, (centroids, assignments) = ((update(a)[0], a) for a in shuffles(300, 3))
    expected = [[plain.mean(column) for column in rows[assignments == c].T] for c in range(3)]
    assert centroids.tolist() == expected


def test_exact_means_in_many_blocks_equal_a_fresh_update(cores):
    rows = plain.hard("mixed scales", 20_000, 16)
    update = search.Means(search.Cloud(rows), 40)
    *_, (centroids, assignments) = ((update(a)[0], a) for a in shuffles(20_000, 40))
    assert_array_equal(centroids, kmeans.update(rows, assignments, 40))


@hard_inputs
def test_running_means_of_a_large_table_keep_no_trace_of_rows_that_left(kind, monkeypatch):
    monkeypatch.setattr(means, "MOST_EXACT", 0)
    rows = plain.hard(kind, 300, 2)
    update = search.Means(search.Cloud(rows), 3)
    for assignments in shuffles(300, 3):
        for cluster, centroid in enumerate(update(assignments)[0]):
            members = rows[assignments == cluster]
            error = np.abs(centroid - members.mean(axis=0))
            assert (error <= 1e-14 * np.abs(members).mean(axis=0)).all()


@hard_inputs
def test_screened_k_means_plus_plus_makes_a_best_pick_and_keeps_plain_gaps(kind):
    rows, rng = plain.hard(kind, 2000, 40), np.random.default_rng(0)
    weights = rng.integers(4, size=2000).astype(float)
    book = search.Gaps(search.Cloud(rows, weights))
    squared = plain.distances(rows[[book.add_best(np.array([0]))]], rows)[0] ** 2
    assert book.is_large
    for candidates in rng.integers(2000, size=(4, 4)):
        after = np.minimum(squared, plain.distances(rows[candidates], rows) ** 2)
        gains = ((squared - after) * weights).sum(axis=1)
        place = candidates.tolist().index(book.add_best(candidates))
        assert gains[place] >= gains.max() * (1 - 1e-12)
        assert_array_equal(book.squared, squared := after[place])


@pytest.mark.parametrize("size", [50, 100 * gaps.RUN + 7])
def test_rows_are_drawn_as_numpy_would_draw_them(size):
    odds = np.random.default_rng(0).random(size) * (np.arange(size) % 700 < 30)
    expected = np.random.default_rng(1).choice(size, 200, p=odds / odds.sum())
    assert_array_equal(search.draw(odds, np.random.default_rng(1).random(200)), expected)
    assert odds[search.draw(odds, np.array([0, 1 - 2.0**-53]))].all()
    assert search.draw(np.zeros(size), np.array([0.5])) is None


@hard_inputs
@pytest.mark.parametrize("clusters", [3, 120])
def test_the_silhouette_in_tiles_is_the_plain_one(kind, clusters, monkeypatch):
    monkeypatch.setattr(cluster_distances, "SIDE", 70)
    rows = plain.hard(kind, 250, 12)
    codes = np.unique(np.random.default_rng(0).integers(clusters, size=250), return_inverse=True)[1]
    members, sizes = np.eye(codes.max() + 1)[codes], np.bincount(codes)
    totals = plain.distances(rows, rows) @ members
    own, other = search.mean_distances(rows, codes)
    assert_allclose(own, (totals * members).sum(axis=1) / np.maximum(sizes[codes] - 1, 1), 1e-10)
    assert_allclose(other, np.where(members, np.inf, totals / sizes).min(axis=1), 1e-10)
    assert np.isfinite(cluster_quality.silhouette(rows, codes)).all()


def test_shades_keep_the_pixel_count_and_the_mean_colour():
    pixels = np.random.default_rng(0).integers(60, size=(20_000, 3), dtype=np.uint8)
    shades, counts = search.shades(pixels, at_least=300)
    assert 300 <= len(shades) < 1000
    assert counts.sum() == 20_000
    assert_allclose(counts @ shades / 20_000, pixels.mean(axis=0))
