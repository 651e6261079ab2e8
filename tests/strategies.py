"""Small tables for property tests. Whole numbers make ties common and shifts exact."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)

shapes = st.tuples(st.integers(4, 25), st.integers(1, 4))
tables = arrays(np.int64, shapes, elements=st.integers(0, 9), fill=st.nothing())
seeds = st.integers(0, 999)
