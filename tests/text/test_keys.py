import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from segmentanomaly.text.keys import KeyIndex

# Small keys crowd into one bucket, and the largest is the index's own end mark.
KEYS = st.integers(0, 30) | st.integers(0, 2**32 - 1) | st.just(2**32 - 1)


@given(st.sets(KEYS), st.lists(KEYS))
def test_the_index_agrees_with_a_list(known, others):
    table = sorted(known)
    asked = others + table

    places = KeyIndex(np.array(table, np.uint32)).places(np.array(asked, np.uint32))

    assert places.tolist() == [table.index(key) if key in known else len(table) for key in asked]
