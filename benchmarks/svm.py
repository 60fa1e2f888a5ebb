"""Time mathcore beside scikit-learn's SVC, on one core, with the objective that each reaches.

    python benchmarks/svm.py [--only fits|memory|path]

It prints the tables of docs/mathcore.md.
SVC runs with its defaults, in a process that is stopped after a minute.
"""

import argparse
import multiprocessing
import os
import time
import tracemalloc
from functools import partial

import numpy as np
from sklearn.datasets import make_moons
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import mathcore as mc

PATIENCE = 60


def blobs(n, apart):
    """Two unit Gaussians whose centres are `apart` from each other."""
    y = np.resize([-1, 1], n)
    return np.random.default_rng(0).normal(size=(n, 2)) + np.outer(y, [0.3, 0.4]) * apart, y


def moons(n):
    X, y = make_moons(n, noise=0.3, random_state=0)
    return X, 2 * y - 1


def timed(run):
    """The median time of the runs that fit in a second (25 at most), and the last result."""
    times = []
    with threadpool_limits(1):
        while sum(times) < 1 and len(times) < 25:
            start = time.perf_counter()
            result = run()
            times.append(time.perf_counter() - start)
    return float(np.median(times)), result


def fit_svc(X, y, C, sigma):
    model = SVC(C=C, gamma=0.5 / sigma**2) if sigma else SVC(C=C, kernel="linear")
    return timed(partial(model.fit, X, y))


def svc_objective(model, X, y):
    f = model.decision_function(X)
    square = model.dual_coef_[0] @ (f[model.support_] - model.intercept_)
    return square / 2 + model.C * np.maximum(0, 1 - y * f).sum()


def show(seconds):
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"


def figure(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def compare(name, X, y, C=1, sigma=None):
    if sigma:
        ours, fit = timed(partial(mc.fit_kernel_svm, X, y, mc.GaussianKernel(sigma), C))
    else:
        ours, fit = timed(partial(mc.fit_svm, X, y, C))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(fit_svc, (*blobs(4, 1), 1, None))  # so that starting up is not on its clock
        try:
            theirs, model = pool.apply_async(fit_svc, (X, y, C, sigma)).get(PATIENCE)
            times = show(theirs), figure(theirs / ours)
            objective = f"{svc_objective(model, X, y):#.8g}"
        except multiprocessing.TimeoutError:
            times = f"over {PATIENCE} s", f"over {figure(PATIENCE // ours)}"
            objective = "stopped"
    row(name, f"{len(y):,}", show(ours), *times, f"{fit.objective:#.8g}", objective)


def fits():
    heading("Problem", "n", "mathcore", "SVC", "Speed-up", "Our objective", "SVC's")
    for name, apart in [("Linear, overlapping", 2), ("Linear, far apart", 8)]:
        for n in (40, 5_000, 100_000):
            compare(name, *blobs(n, apart))
    for sigma, sizes in {0.7: (40, 5_000, 20_000), 0.3: (5_000,), 0.1: (200, 5_000)}.items():
        for n in sizes:
            compare(f"Gaussian, σ = {sigma}", *moons(n), sigma=sigma)
    compare("Gaussian, σ = 0.7, C = 1000", *moons(5_000), C=1000, sigma=0.7)


def memory():
    heading("Samples in a linear fit", "Peak bytes a sample")
    for n in (10_000, 100_000, 1_000_000):
        X, y = blobs(n, 2)
        tracemalloc.start()
        mc.fit_svm(X, y, 1)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        row(f"{n:,}", figure(peak / n))


def path():
    X, y = blobs(200, 2)
    penalties = np.geomspace(*mc.penalty_range(X, y), 300)
    heading("300 values of C on 200 samples", "Time")
    for name, run in [
        ("`svm_path`", lambda: mc.svm_path(X, y, penalties)),
        ("`fit_svm` for each", lambda: [mc.fit_svm(X, y, C) for C in penalties]),
        ("SVC for each", lambda: [SVC(C=C, kernel="linear").fit(X, y) for C in penalties]),
    ]:
        row(name, show(timed(run)[0]))


def main():
    parts = {part.__name__: part for part in (fits, memory, path)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        part()
    print(f"\nLoad average: {os.getloadavg()[0]:.2f}")


if __name__ == "__main__":
    main()
