import pandas as pd
import pytest


@pytest.fixture(scope="session")
def comments(examples):
    """Every twentieth label is flipped."""
    return pd.read_csv(examples / "comments.csv")
