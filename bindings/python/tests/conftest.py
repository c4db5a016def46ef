import os
from pathlib import Path

import numpy as np
import pytest

CHECKOUT = Path(__file__).resolve().parents[3]


@pytest.fixture
def data():
    folder = CHECKOUT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("left out: needs the recordings in ../shared")
    return folder


@pytest.fixture
def command():
    return os.environ["TACIT"]


@pytest.fixture
def simulated():
    """Three seconds at 100 Hz: a look left, a look right, a blink, and a look right again."""
    t_ms = np.arange(300) * 10.0
    x = np.where(t_ms < 1000, 400.0, 1500.0)
    x[200:215] = np.nan
    return {"t_ms": t_ms, "x": x, "y": np.full(300, 540.0)}


@pytest.fixture
def simulated_file(simulated, tmp_path):
    path = tmp_path / "gaze.csv"
    np.savetxt(path, np.c_[*simulated.values()], "%g", ",", header="t_ms,x,y", comments="")
    return path
