import json
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On matrices this small, BLAS threads only get in each other's way."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def reference():
    return json.loads((ROOT / "tests/data/reference.json").read_text())


@pytest.fixture(scope="session")
def example():
    """Loads a built-in table as (X, y); y is None if it has no labels."""

    def load(name):
        table = np.loadtxt(ROOT / f"scenes/lesson/examples/{name}.csv", delimiter=",", skiprows=1)
        return table[:, :2], table[:, 2].astype(int) if table.shape[1] > 2 else None

    return load
