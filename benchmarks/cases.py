"""The rows of the table: the work, the peers' ways of doing it, and the ratio to reach."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace as Data
from typing import Any

import checks
import peers
import workloads

from helpers import cluster_quality, distance, evaluation, kmeans, knn, palette, prototypes, scaling

Work = Callable[[Data], Any]


@dataclass
class Peer:
    library: str
    settings: list[Work]  # the quickest counts
    check: Callable[[Data, Any, Any], checks.Verdict]
    target: float = 1


@dataclass
class Case:
    name: str
    data: Callable[[int], Data]  # from a seed
    ours: Work
    peers: list[Peer]


def _title(call: str, kind: str, rows: int, columns: int, *notes: object) -> str:
    return ", ".join([f"{call} {kind} {rows:,} x {columns:,}", *map(str, notes)])


def classify(
    kind: str, *shape: int, k: int = 3, target: float = 1, faiss: bool = False, **options: Any
) -> Case:
    theirs, check = (
        partial(peers.classify, k=k, **options),
        partial(checks.same_labels, k=k, **options),
    )
    settings: list[Work] = [partial(theirs, n_jobs=-1)]
    if shape[0] * shape[2] < 2e7 and shape[1] < 16:
        settings += [theirs, partial(theirs, algorithm="brute")]
    elif 6 <= shape[1] < 16:
        settings += [partial(theirs, algorithm="brute")]
    rivals = [Peer("scikit-learn", settings, check, target)]
    rivals += [Peer("faiss", [partial(peers.faiss_classify, k=k)], check)] * faiss
    return Case(
        _title("classify", kind, *shape[:2], f"{shape[2]:,} queries", f"k={k}", *options.values()),
        partial(workloads.labelled, kind, *shape),
        lambda data: knn.classify(data.Q, data.X, data.y, k, **options),
        rivals,
    )


def one_by_one(kind: str, *shape: int) -> Case:
    settings = [peers.classify_one_by_one, partial(peers.classify_one_by_one, algorithm="brute")]
    return Case(
        _title("classify", kind, *shape[:2], f"{shape[2]} queries one at a time"),
        partial(workloads.labelled, kind, *shape),
        lambda data: [knn.classify(query, data.X, data.y)[0] for query in data.Q],
        [Peer("scikit-learn", settings[: 1 + (shape[1] < 16)], partial(checks.same_labels, k=3))],
    )


def neighbors(kind: str, *shape: int, k: int) -> Case:
    return Case(
        _title("neighbors", kind, *shape[:2], f"{shape[2]:,} queries", f"k={k}"),
        partial(workloads.labelled, kind, *shape),
        lambda data: knn.neighbors(data.Q, data.X, k).distances,
        [Peer("scikit-learn", [partial(peers.neighbors, k=k, n_jobs=-1)], checks.same_numbers)],
    )


def pairwise(metric: str, kind: str, *shape: int) -> Case:
    return Case(
        _title("pairwise", kind, *shape[:2], f"against {shape[2]:,}", metric),
        partial(workloads.labelled, kind, *shape),
        lambda data: distance.pairwise(data.Q, data.X, metric)[::50],
        [Peer("scipy", [partial(peers.pairwise, metric=metric)], checks.same_numbers)],
    )


def cross_validate(kind: str, *shape: int, target: float = 1) -> Case:
    ks = range(1, 26)
    settings: list[Work] = [partial(peers.grid_search, ks=ks, n_jobs=n) for n in (None, -1)]
    return Case(
        _title("cross_validate", kind, *shape, "k=1 to 25"),
        partial(workloads.labelled, kind, *shape, 1),
        lambda data: evaluation.cross_validate(data.X, data.y, ks, ties="lowest").mean(axis=1),
        [Peer("scikit-learn", settings, partial(checks.same_numbers, within=0.02), target)],
    )


def on_groups(call: str, shape: tuple[str, int, int, int], ours: Work, *rivals: Peer) -> Case:
    name = _title(call, *shape[:3], f"K={shape[3]}")
    return Case(name, partial(workloads.unlabelled, *shape), ours, list(rivals))


def _ending(result: kmeans.Clustering) -> tuple[float, int]:
    return result.inertia, result.iterations


def from_start(*shape: Any, target: float = 1, faiss: bool = False) -> Case:
    settings: list[Work] = [
        partial(peers.kmeans_from_start, algorithm=algorithm) for algorithm in ("lloyd", "elkan")
    ]
    check = partial(checks.same_inertia, within=1e-3)
    return on_groups(
        "run from a start",
        shape,
        lambda data: _ending(kmeans.run(data.X, shape[3], start=data.start)),
        Peer("scikit-learn", settings, check, target),
        *[Peer("faiss", [peers.faiss_kmeans], check, target)] * faiss,
    )


def defaults(*shape: Any, target: float = 1) -> Case:
    theirs, check = (
        partial(peers.kmeans, k=shape[3], n_init=10),
        partial(checks.same_inertia, within=0.01),
    )
    return on_groups(
        "run with defaults",
        shape,
        lambda data: _ending(kmeans.run(data.X, shape[3])),
        Peer("scikit-learn", [theirs, partial(theirs, algorithm="elkan")], check, target),
    )


def quantize(width: int, height: int, k: int = 16, target: float = 1) -> Case:
    def ours(data: Data) -> tuple[Any, Any]:
        result = palette.quantize(data.image, k)
        return result.colors, result.indices

    rival = Peer("scikit-learn", [partial(peers.quantize, k=k)], checks.as_good_picture, target)
    name = f"quantize photo {width:,} x {height:,}, K={k}"
    return Case(name, partial(workloads.photo, width, height), ours, [rival])


def scale(method: str, scaler: str, *shape: Any) -> Case:
    return Case(
        _title(method, *shape),
        partial(workloads.labelled, *shape, 1),
        lambda data: getattr(scaling, method)(data.X).apply(data.X)[::100],
        [Peer("scikit-learn", [partial(peers.scale, scaler=scaler)], checks.same_numbers)],
    )


def silhouette(*shape: Any) -> Case:
    rival = Peer("scikit-learn", [peers.silhouette], checks.same_numbers)
    return on_groups("silhouette", shape, lambda d: cluster_quality.silhouette(d.X, d.y), rival)


def start_python(modules: str, data: Data) -> int:
    return subprocess.run([sys.executable, "-c", modules], check=True).returncode


DIGITS = ("digits", 4000, 1024)

TARGETS = [
    classify(*DIGITS, 1000, target=2, faiss=True),
    classify("overlapping", 60_000, 784, 2000, target=2, faiss=True),
    classify("overlapping", 100_000, 32, 5000, target=2, faiss=True),
    classify("overlapping", 200_000, 3, 100_000, target=2),
    from_start("overlapping", 200_000, 16, 32, target=2, faiss=True),
    from_start("overlapping", 60_000, 784, 10, target=2, faiss=True),
    defaults("overlapping", 50_000, 16, 20, target=2),
    quantize(600, 400, target=4),
    quantize(4000, 3000, target=4),
    cross_validate(*DIGITS, target=20),
]

OTHER_DATA = [
    classify("separate", 60_000, 784, 2000, target=2, faiss=True),
    classify("uniform", 100_000, 32, 5000, target=2, faiss=True),
    classify("uniform", 200_000, 3, 100_000, target=2),
    from_start("separate", 200_000, 16, 32, target=2, faiss=True),
    from_start("uniform", 200_000, 16, 32, target=2, faiss=True),
    from_start("separate", 60_000, 784, 10, target=2, faiss=True),
    from_start("binary", 60_000, 784, 10, target=2, faiss=True),
    defaults("separate", 50_000, 16, 20, target=2),
]

WIDE = [
    classify("overlapping", 300, 2, 100),
    classify("overlapping", 300, 2, 5000, k=25),
    classify("uniform", 50_000, 8, 5000),
    classify("overlapping", 50_000, 12, 2000),
    classify("binary", 50_000, 24, 2000),
    classify("repeated", 100_000, 3, 10_000),
    classify("repeated", 50_000, 64, 2000),
    classify("unscaled", 50_000, 20, 2000),
    classify("overlapping", 2000, 10_000, 500),
    classify("overlapping", 200, 64, 100_000),
    classify("overlapping", 200_000, 64, 20),
    classify("overlapping", 20_000, 64, 2000, k=15, weights="distance"),
    classify("overlapping", 20_000, 64, 2000, k=500),
    classify(*DIGITS, 1000, metric="cosine"),
    classify(*DIGITS, 200, metric="manhattan"),
    classify("overlapping", 20_000, 32, 1000, metric="chebyshev"),
    classify("overlapping", 50_000, 3, 20_000, metric="manhattan"),
    classify("overlapping", 5000, 16, 500, metric="minkowski", p=3),
    one_by_one("overlapping", 1000, 3, 100),
    one_by_one("overlapping", 100_000, 3, 100),
    one_by_one(*DIGITS, 50),
    neighbors(*DIGITS, 1000, k=100),
    neighbors("overlapping", 10_000, 256, 1000, k=1000),
    neighbors("overlapping", 50_000, 3, 5000, k=200),
    pairwise("euclidean", "overlapping", 300, 2, 300),
    pairwise("euclidean", "overlapping", 4000, 3, 4000),
    pairwise("euclidean", "overlapping", 2000, 256, 1000),
    pairwise("cosine", "overlapping", 4000, 3, 4000),
    pairwise("cosine", "overlapping", 2000, 256, 1000),
    cross_validate("overlapping", 1000, 3),
    scale("min_max", "MinMaxScaler", "overlapping", 1_000_000, 4),
    scale("min_max", "MinMaxScaler", *DIGITS),
    scale("standard", "StandardScaler", "overlapping", 1_000_000, 4),
    scale("standard", "StandardScaler", *DIGITS),
    defaults("overlapping", 300, 2, 3),
    defaults("uniform", 300, 2, 9),
    defaults("overlapping", 5000, 4, 8),
    defaults(*DIGITS, 10),
    from_start("uniform", 100_000, 2, 8),
    from_start("overlapping", 30_000, 32, 500),
    from_start("unscaled", 50_000, 20, 10),
    quantize(600, 400, k=64),
    on_groups(
        "assign",
        ("overlapping", 200_000, 16, 32),
        lambda data: kmeans.assign(data.X, data.start),
        Peer("scipy", [peers.assign], checks.same_numbers),
    ),
    on_groups(
        "initialize",
        ("overlapping", 50_000, 32, 100),
        lambda data: kmeans.initialize(data.X, 100),
        Peer(
            "scikit-learn",
            [partial(peers.plus_plus, k=100)],
            partial(checks.as_good_centroids, within=0.03),
        ),
    ),
    on_groups(
        "mini_batch",
        ("overlapping", 200_000, 16, 32),
        lambda data: _ending(kmeans.mini_batch(data.X, 32)),
        Peer(
            "scikit-learn",
            [partial(peers.mini_batch, k=32)],
            partial(checks.same_inertia, within=0.05),
        ),
    ),
    on_groups(
        "per_class",
        (*DIGITS, 10),
        lambda data: prototypes.per_class(data.X, data.y, 10).rows,
        Peer(
            "scikit-learn",
            [partial(peers.prototypes, count=10)],
            partial(checks.as_good_centroids, within=0.02),
        ),
    ),
    silhouette("overlapping", 300, 2, 3),
    silhouette("overlapping", 10_000, 16, 20),
    silhouette(*DIGITS, 10),
    on_groups(
        "agreement",
        ("overlapping", 1_000_000, 2, 20),
        lambda data: cluster_quality.agreement(data.y, data.X[:, 0] > 0),
        Peer("scikit-learn", [peers.agreement], checks.same_numbers),
    ),
    Case(
        "import, and a first answer, in a new Python",
        lambda seed: Data(),
        partial(start_python, "from helpers import knn, kmeans; knn.classify(1, [0], [0], 1)"),
        [
            Peer(
                "scikit-learn",
                [partial(start_python, "import sklearn.neighbors, sklearn.cluster")],
                checks.same_numbers,
            )
        ],
    ),
]

GROUPS = {"targets": TARGETS, "other-data": OTHER_DATA, "wide": WIDE}
BY_NAME = {case.name: case for group in GROUPS.values() for case in group}
