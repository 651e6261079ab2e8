"""Draw the table that each assignment hands out."""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers.paths import DATA

BODY = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
CHECK_UP = ["height", "waist", "pressure", "sugar", "lead", "age"]


def penguins(seed: int) -> pd.DataFrame:
    """Draw 300 of the 333 birds whose measurements and sex are all known."""
    birds = pd.read_csv(DATA / "penguins.csv").dropna()[[*BODY, "species", "sex"]]
    return birds.sample(300, random_state=np.random.default_rng(seed))


def people(seed: int) -> pd.DataFrame:
    """Draw 60 people and then 1,000 more. In both lots, half are women and half have an odd id."""
    random = np.random.default_rng(seed)
    table = pd.read_csv(DATA / "health.csv")[[*CHECK_UP, "sex", "id"]].dropna()
    table = table[table["height"] < 7777].sample(frac=1, random_state=random)
    turn = table.groupby(["sex", table["id"] % 2]).cumcount()
    lots = table[turn < 15], table[(turn >= 15) & (turn < 265)]
    return pd.concat([lot.sample(frac=1, random_state=random) for lot in lots])


def records(seed: int) -> pd.DataFrame:
    """Draw 4,500 people with their real gaps and codes, and add the faults of a merged file."""
    random = np.random.default_rng(seed)
    table = pd.read_csv(DATA / "health.csv").sample(4500, random_state=random)
    table.insert(1, "version", 1)
    twice = table.iloc[:600]  # half were copied, and half entered before the waist was measured
    table = pd.concat([table, twice.iloc[:300], twice.iloc[300:].assign(waist=np.nan)])
    table.iloc[300:600, 1] = 2
    table["height"] = [typed_height(inches, random.random()) for inches in table["height"]]
    shouted = random.random(len(table)) < 0.1
    table["marital"] = table["marital"].mask(shouted, table["marital"].str.upper())
    table["pressure"] = table["pressure"].fillna(0)
    return table.sample(frac=1, random_state=random)


def typed_height(inches: float, chance: float) -> str:
    """Write a height in one of the ways that a clerk might, picked by a number from 0 to 1."""
    if np.isnan(inches):
        return ""
    if chance < 0.6 or inches >= 7777:
        return f"{inches:.0f}"
    text = f"{inches * 2.54:.1f} cm"
    return text if chance < 0.8 else text.replace(".", ",") if chance < 0.9 else text.upper()


TABLES = {
    Path("1_knn/penguins.csv"): penguins,
    Path("2_evaluation/people.csv"): people,
    Path("3_kmeans/penguins.csv"): penguins,
    Path("4_project/records.csv"): records,
}
