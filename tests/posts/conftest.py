import pandas as pd
import pytest


@pytest.fixture(scope="module")
def forum(examples):
    """Three threads on cooking. Post 6 sells a laptop."""
    return pd.read_csv(examples / "forum.csv")
