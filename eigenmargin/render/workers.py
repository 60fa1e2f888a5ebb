"""Tasks shared among processes, with a progress bar."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import TypeVar

from threadpoolctl import threadpool_limits
from tqdm import tqdm

Task = TypeVar("Task")
Result = TypeVar("Result")

BAR = "{desc} {percentage:3.0f}% |{bar}| {elapsed} gone, {remaining} to go"


def share_out(
    work: Callable[[Task], Result], efforts: Mapping[Task, int], jobs: int, title: str
) -> Iterator[tuple[Task, Result]]:
    """Results as they come. The largest tasks start first, so that the workers end together."""
    # Forking saves each worker the second that it takes to import Manim; only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(max(min(jobs, len(efforts)), 1), context, initializer=_settle_in)
    try:
        by_effort = sorted(efforts, key=efforts.__getitem__, reverse=True)
        tasks = {pool.submit(work, task): task for task in by_effort}
        with tqdm(desc=title, total=sum(efforts.values()), bar_format=BAR, smoothing=0) as bar:
            for future in as_completed(tasks):
                task = tasks.pop(future)
                yield task, future.result()
                bar.update(efforts[task])
    finally:
        pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
