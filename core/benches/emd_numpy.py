"""The circular earth mover's distance in batched NumPy, as a peer for the signature benchmark."""

import time

import numpy as np

HISTOGRAMS = 1000
BINS = 20


def seconds_for_all_pairs() -> float:
    """CPU time for every pair, a row at a time so that the batch stays in cache."""
    sums = np.random.default_rng(1).dirichlet(np.ones(BINS), HISTOGRAMS).cumsum(axis=1)
    start = time.process_time()
    for row in sums:
        flows = sums - row
        np.abs(flows - np.median(flows, axis=1, keepdims=True)).sum(axis=1)
    return time.process_time() - start


if __name__ == "__main__":
    rate = HISTOGRAMS**2 / min(seconds_for_all_pairs() for _ in range(3))
    print(f"peer, circular EMD in NumPy {np.__version__}: {rate / 1e6:.1f} million a second")
