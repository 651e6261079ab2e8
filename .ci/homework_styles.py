"""Model-written right answers to the homework, in other styles and with other rounding."""

import itertools
import math
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def scaled_distances(query, train):
    low, spread = train.min(0), train.max(0) - train.min(0)
    with np.errstate(all="ignore"):
        gaps = abs((train - low) / spread - (query - low) / spread)
    return tuple(np.nan_to_num(gaps, posinf=0).sum(1))


def neighborhood(distances, k):
    return (i for i, mine in enumerate(distances) if sum(d < mine for d in distances) < k)


def cautious_vote(labels, lead):
    counts = pd.Series(labels).value_counts()
    runner_up = counts.iloc[1] if len(counts) > 1 else 0
    return counts.index[0] if counts.iloc[0] >= runner_up + lead else "unsure"


def cautious_knn(queries, train, labels, k, lead):
    nearest = [np.argsort(scaled_distances(query, train))[:k] for query in queries]
    return np.array([cautious_vote(labels[each], lead) for each in nearest], dtype=object)


def deal_folds(labels, n):
    return pd.Series(labels).groupby(labels).cumcount() % n


def held_out_predictions(rows, labels, folds, k):
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(k))
    return cross_val_predict(model, rows, labels, cv=PredefinedSplit(folds))


def wins_and_losses(truth, first, second):
    counts = Counter(zip(first == truth, second == truth, strict=True))
    return [counts[True, False], counts[False, True]]


def luck(wins, losses):
    return binomtest(wins, wins + losses).pvalue if wins + losses else 1


def farthest_first(rows, k):
    picks = [0]
    for _ in range(k - 1):
        gaps = [min(math.dist(row, rows[pick]) for pick in picks) for row in rows]
        picks.append(gaps.index(max(gaps)))
    return picks


def settle(rows, start, tolerance):
    groups = [[] for _ in start]
    for row in rows:
        groups[max(range(len(start)), key=lambda j: (-math.dist(row, start[j]), j))].append(row)
    new = [sum(group) / len(group) if group else start[j] for j, group in enumerate(groups)]
    return new if max(map(math.dist, start, new)) < tolerance else settle(rows, new, tolerance)


def variance_ratio(rows, assignments):
    centres = pd.DataFrame(rows).groupby(assignments).transform("mean").to_numpy()
    between, within = np.square(centres - rows.mean(0)).sum(), np.square(rows - centres).sum()
    k = len(set(assignments))
    return between / within * (len(rows) - k) / (k - 1)


def strength(own, borrowed):
    kept = {}
    for i, j in itertools.combinations(range(len(own)), 2):
        if own[i] == own[j]:
            kept.setdefault(own[i], []).append(bool(borrowed[i] == borrowed[j]))
    return min(Fraction(sum(pairs), len(pairs)) for pairs in kept.values())


def heights_in_cm(cells):
    text = pd.Series(cells, dtype=object).str.replace(",", ".")
    numbers = text.str.extract(r"([\d.]+)")[0].astype(float)
    metric = text.str.contains("cm", flags=re.IGNORECASE).astype(bool)
    return numbers.where(metric, numbers * 2.54).mask(numbers > 7000)


def latest_rows(ids, versions):
    return pd.Series(versions).groupby(ids).idxmax().sort_values()


def found_share(scores, truth, tests):
    shared = pd.Series(truth).groupby(scores).transform("mean").to_numpy()
    return shared[np.argsort(-scores)[:tests]].sum() / sum(truth)
