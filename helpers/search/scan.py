"""Search every training row, a tile at a time, and keep only those that could be among the k.

A tile holds a score for each pair. Its rows are dealt into groups, and one pass finds each
group's minimum. The k-th lowest minimum so far bounds the k-th neighbour, so only the few groups
under that bound are opened. What survives is measured by the plain formula.
"""

from functools import partial

import numpy as np

from helpers.inputs import Indices, Numbers, Rows
from helpers.progress import track
from helpers.search import metrics, product, ranking, threads
from helpers.search.metrics import Metric
from helpers.search.product import Floats
from helpers.search.ranking import Found

TILE = 1 << 20  # scores in a tile, and values in its rows
GROUP = 32
MOST_QUERIES = 1024
WORTH_THREADS = 1 << 21  # pairs times columns


class _Plain:
    """Scores that are the distances themselves."""

    precision: type[np.floating] = np.float64

    def __init__(self, queries: Rows, metric: Metric) -> None:
        self.queries, self.metric = queries, metric

    def score(self, rows: Rows, out: Floats) -> bool:
        for part in threads.blocks(len(self.queries), metrics.IN_CACHE // rows.shape[1]):
            few = self.queries[part]
            fits = len(few) >= 8  # scipy is quickest with the longer side second
            out[:, part] = (
                self.metric.matrix(rows, few) if fits else self.metric.matrix(few, rows).T
            )
        return True

    def limit(self, kth: Floats, which: Indices) -> Floats:
        return kth

    def measure(self, asker: Indices, train: Rows, rows: Indices, scores: Floats) -> Numbers:
        return scores.astype(np.float64, copy=False)


class _Screened(_Plain):
    """Scores from a matrix product: lower bounds on the squared distances."""

    def __init__(self, queries: Rows, metric: Metric, form: product.Product) -> None:
        super().__init__(queries, metric)
        self.form, self.precision = form, form.precision
        self.left = form.left(metric.space(queries))

    def score(self, rows: Rows, out: Floats) -> bool:
        if self.left is None or (right := self.form.right(self.metric.space(rows))) is None:
            return False
        np.matmul(right, self.left.T, out=out)
        return True

    def limit(self, kth: Floats, which: Indices) -> Floats:
        assert self.left is not None
        blur = self.metric.blur(self.queries.shape[1])
        return self.form.highest(kth, self.left[which, -1]) + blur

    def measure(self, asker: Indices, train: Rows, rows: Indices, scores: Floats) -> Numbers:
        return metrics.pairs(self.metric, self.queries, asker, train, rows)


def nearest(queries: Rows, train: Rows, k: int, metric: Metric, rank: Indices | None) -> Found:
    """Share the queries among the cores or, if they are few, the training rows."""
    size, columns = train.shape
    cores = threads.count() if len(queries) * train.size > WORTH_THREADS else 1
    forms = []
    if metric.p == 2 and len(queries) > 3 and size > 4 * k and len(queries) * train.size > 1 << 17:
        forms = product.ladder(metric.space(product.sample_of(train)))
    search = partial(_search, k=k, metric=metric, forms=forms)
    most = min(TILE // min(size, max(8 * k, TILE // MOST_QUERIES)), 2 * TILE // columns, 1 << 14)
    if cores > 1 and len(queries) < min(most, 128 * cores) and size > 256 * k * cores:
        parts = threads.blocks(size, size, cores)
        found = threads.spread(
            lambda part: search(queries, train[part], None if rank is None else rank[part]),
            parts,
            "searching",
        )
        rows = np.hstack([rows + part.start for (rows, _), part in zip(found, parts, strict=True)])
        return ranking.first_of_table(rows, np.hstack([lengths for _, lengths in found]), k, rank)
    indices, lengths = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))

    def fill(part: slice) -> None:
        indices[part], lengths[part] = search(queries[part], train, rank)

    threads.spread(fill, threads.blocks(len(queries), most, cores), "searching")
    return indices, lengths


def _search(
    queries: Rows,
    train: Rows,
    rank: Indices | None,
    k: int,
    metric: Metric,
    forms: list[product.Product],
) -> Found:
    """Try float32, then float64, then the plain formula, until one can tell the rows apart."""
    allowance = len(queries) * (4 * k + 32 + len(train) // 32)
    for form in forms:
        if found := _sweep(_Screened(queries, metric, form), train, k, rank, allowance):
            return found
    found = _sweep(_Plain(queries, metric), train, k, rank, np.inf)
    assert found is not None
    return found


def _sweep(
    scorer: _Plain, train: Rows, k: int, rank: Indices | None, allowance: float
) -> Found | None:
    """Go through the tiles. Give up on overflow, or if too many pairs need the plain formula."""
    width, columns = scorer.queries.shape
    most = min(
        TILE // max(width, columns),
        (TILE << 8) // (width * columns) * (8 if allowance < np.inf else 1),
    )
    tiles = threads.blocks(len(train), max(most, 8 * k))
    height = -(-len(train) // len(tiles))
    group = max(1, min(GROUP, height // (4 * k), int((len(train) / k) ** 0.5) // 2))
    scores = np.empty((-(-height // group) * group, width), scorer.precision)
    shortlist = _Shortlist(scorer, train, k, rank)
    for tile in track(tiles, "searching", len(tiles)):
        filled = tile.stop - tile.start
        if not scorer.score(train[tile], scores[:filled]):
            return None
        scores[filled:] = np.inf
        shortlist.add(scores.reshape(group, -1, width), tile.start)
        if shortlist.size > TILE // 2 + 8 * k * width or tile is tiles[-1]:
            allowance -= shortlist.prune()
            if allowance < 0:
                return None
            shortlist.settle()
    _, rows, lengths = shortlist.settled
    return rows.reshape(width, k), lengths.reshape(width, k)


class _Shortlist:
    """The (query, training row) pairs that are still in the running."""

    def __init__(self, scorer: _Plain, train: Rows, k: int, rank: Indices | None) -> None:
        self.scorer, self.train, self.k, self.rank = scorer, train, k, rank
        self.lowest = np.full((len(scorer.queries), k), np.inf, scorer.precision)
        self.limits = np.full(len(scorer.queries), np.inf, scorer.precision)
        self.waiting: list[tuple[Indices, Indices, Floats]] = []
        self.size = 0
        self.settled = (np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))

    def add(self, scores: Floats, first_row: int) -> None:
        """Take in a tile, shaped (members, groups, queries)."""
        members, groups, width = scores.shape
        minima = scores.min(axis=0)
        live = np.flatnonzero(minima.min(axis=0) <= self.limits)
        merged = np.concatenate([self.lowest[live], minima.T[live]], axis=1)
        merged.partition(self.k - 1)
        self.lowest[live] = merged[:, : self.k]
        self.limits[live] = self.scorer.limit(merged[:, self.k - 1], live)
        opened = np.flatnonzero(minima <= self.limits)
        group, asker = np.divmod(opened, width)
        inside = scores.reshape(members, -1).take(opened, axis=1)
        kept = np.flatnonzero(inside <= self.limits[asker])
        member, which = np.divmod(kept, max(len(opened), 1))
        rows = first_row + member * groups + group[which]
        self.waiting.append((asker[which], rows, inside.take(kept)))
        self.size += len(kept)

    def prune(self) -> int:
        """Drop the pairs that later tiles have beaten, and count the rest."""
        asker, rows, scores = map(np.concatenate, zip(*self.waiting, strict=True))
        kept = np.flatnonzero(scores <= self.limits[asker])
        self.waiting = [(asker[kept], rows[kept], scores[kept])]
        return len(kept)

    def settle(self) -> None:
        """Measure the pruned pairs by the plain formula, and keep each query's first k."""
        asker, rows, scores = self.waiting.pop()
        measured = (asker, rows, self.scorer.measure(asker, self.train, rows, scores))
        asker, rows, lengths = map(np.concatenate, zip(self.settled, measured, strict=True))
        kept = ranking.first_of_list(asker, rows, lengths, self.k, self.rank)
        self.settled, self.size = (asker[kept], rows[kept], lengths[kept]), 0
