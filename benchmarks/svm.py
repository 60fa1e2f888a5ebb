"""Time mathcore beside scikit-learn's SVC, on one core, with the objective that each reaches.

    python benchmarks/svm.py [--only fits|grid|table|memory|path]

It prints the tables of docs/mathcore.md, and the grid search's for docs/performance.md.
Times are the processor's. SVC runs with its defaults, in a process that is stopped after a minute.
"""

import argparse
import multiprocessing
import os
import time
import tracemalloc
from functools import partial

import numpy as np
from sklearn import datasets
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import mathcore as mc

PATIENCE = 60


def blobs(n, apart):
    """Two unit Gaussians whose centres are `apart` from each other."""
    y = np.resize([-1, 1], n)
    return np.random.default_rng(0).normal(size=(n, 2)) + np.outer(y, [0.3, 0.4]) * apart, y


def moons(n):
    X, y = datasets.make_moons(n, noise=0.3, random_state=0)
    return X, 2 * y - 1


def load(name):
    return getattr(datasets, f"load_{name}")(return_X_y=True)


def odd_and_even(name):
    """A standardised table as two classes, with a mean x · x of 1."""
    X, y = load(name)
    return mc.Scaling.of(X)(X) / np.sqrt(X.shape[1]), y % 2 * 2 - 1


def timed(run):
    """The median time of the runs that fit in a second (25 at most), and the last result."""
    times = []
    with threadpool_limits(1):
        while sum(times) < 1 and len(times) < 25:
            start = time.process_time()
            result = run()
            times.append(time.process_time() - start)
    return float(np.median(times)), result


def fit_svc(X, y, C, kernel):
    match kernel:
        case mc.GaussianKernel(sigma):
            model = SVC(C=C, gamma=0.5 / sigma**2)
        case mc.PolynomialKernel(degree, offset):
            model = SVC(C=C, kernel="poly", degree=degree, coef0=offset, gamma=1)
        case None:
            model = SVC(C=C, kernel="linear")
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


def compare(name, X, y, C=1, kernel=None):
    if kernel:
        ours, fit = timed(partial(mc.fit_kernel_svm, X, y, kernel, C))
    else:
        ours, fit = timed(partial(mc.fit_svm, X, y, C))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(fit_svc, (*blobs(4, 1), 1, None))  # so that starting up is not on its clock
        try:
            theirs, model = pool.apply_async(fit_svc, (X, y, C, kernel)).get(PATIENCE)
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
    sizes = {0.7: (40, 2_000, 5_000, 20_000), 0.3: (2_000, 5_000), 0.1: (200, 2_000, 5_000)}
    for sigma in sizes:
        for n in sizes[sigma]:
            compare(f"Gaussian, σ = {sigma}", *moons(n), kernel=mc.GaussianKernel(sigma))
    compare("Gaussian, σ = 0.7, C = 1000", *moons(5_000), 1000, mc.GaussianKernel(0.7))
    quadratic, cubic = mc.PolynomialKernel(2), mc.PolynomialKernel(3)
    for n in (200, 2_000):
        compare("Cubic", *moons(n), kernel=cubic)
    kernels = {"Gaussian, σ = 0.7": mc.GaussianKernel(0.7), "Quadratic": quadratic, "Cubic": cubic}
    for table in ("breast_cancer", "digits"):
        for name, kernel in kernels.items():
            compare(f"{name}, `{table}`", *odd_and_even(table), kernel=kernel)
    pixels, digit = load("digits")
    compare("Cubic, `digits` unscaled", pixels, digit % 2 * 2 - 1, kernel=cubic)


def grid():
    """The default grid on five folds. The linear SVM's cells are timed with the rest."""
    heading("Table", "`grid_search`", "`GridSearchCV`", "Speed-up", "Best score", "Its", "Equal")
    tables = {f"`{name}`": load(name) for name in ("wine", "iris", "digits", "breast_cancer")}
    for count in (8, 20):
        tables[f"1,000 rows in {count} classes"] = datasets.make_blobs(
            1000, 12, centers=count, cluster_std=6, random_state=0
        )
    for name, (X, y) in tables.items():
        folds = mc.stratified_folds(y)
        ours, found = timed(partial(mc.grid_search, X, y, folds))
        cells = [
            {"svc__C": found.penalties, "svc__gamma": 0.5 / found.sigmas**2},
            {"svc__C": found.penalties, "svc__kernel": ["linear"]},
        ]
        cv = [(fold.train, fold.test) for fold in folds]
        search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), cells, cv=cv, refit=False)
        theirs, _ = timed(partial(search.fit, X, y))
        scores = [search.cv_results_[f"split{k}_test_score"] for k in range(len(folds))]
        equal = np.isclose(np.vstack([*found.gaussian, found.linear]).T, scores)
        times = show(ours), show(theirs), figure(theirs / ours)
        best = f"{found.score:.2%}", f"{search.best_score_:.2%}"
        row(name, *times, *best, f"{equal.sum()} of {equal.size} scores")


def table():
    heading("Linear, one against one, on 100,000 x 30", "Time", "Peak MB")
    noise = np.random.default_rng(0).normal(size=(100_000, 30))
    for classes in (2, 10):
        y = np.arange(len(noise)) % classes
        for name, X in [("noise", noise), ("overlapping blobs", noise + 2 * np.eye(30)[y])]:
            run = partial(mc.fit_classifier, X, y)
            row(f"{classes} classes of {name}", show(timed(run)[0]), figure(peak_bytes(run) / 1e6))


def peak_bytes(run):
    tracemalloc.start()
    run()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def memory():
    heading("Samples in a linear fit", "Peak bytes a sample")
    for n in (10_000, 100_000, 1_000_000):
        row(f"{n:,}", figure(peak_bytes(partial(mc.fit_svm, *blobs(n, 2), 1)) / n))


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
    parts = {part.__name__: part for part in (fits, grid, table, memory, path)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for part in [parts[only]] if only else parts.values():
        part()
    print(f"\nLoad average: {os.getloadavg()[0]:.2f}")


if __name__ == "__main__":
    main()
