"""Tasks shared among local processes or a Dask cluster, with a progress bar."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import ExitStack, suppress
from functools import cached_property
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar, cast

from threadpoolctl import ThreadpoolController, threadpool_limits
from tqdm import tqdm

from eigenmargin.notes import log
from eigenmargin.render.keys import installed_version
from scenes.errors import LectureError
from scenes.words.language import Language, language, using

Task = TypeVar("Task")
Result = TypeVar("Result")

BAR = "{desc} {percentage:3.0f}% |{bar}| {elapsed} gone, {remaining} to go"
SYSTEM = sys.platform
MOST_ON_WINDOWS = 60  # processes that one pool can wait for
PATIENCE = 60  # seconds, for a cluster with no workers


class Workers(ExitStack):
    """They start when first needed, and none outlives the `with` block."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        super().__init__()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.jobs, self.scheduler = jobs or cores or 1, scheduler
        if SYSTEM == "win32":
            self.jobs = min(self.jobs, MOST_ON_WINDOWS)
        # At Python's own pace, collecting garbage takes a fifth of the time that imports do.
        self.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(1_000_000)
        # At the end, all that was made meanwhile counts as old, or it would be walked at once.
        self.callback(gc.unfreeze)
        self.callback(gc.freeze)
        self._pool: tuple[Executor, int] | None = None  # and how many workers it has
        self._pool_exits = self.enter_context(ExitStack())

    def share_out(
        self, work: Callable[[Task], Result], efforts: Mapping[Task, int], title: str
    ) -> Iterator[tuple[Task, Result]]:
        """Results as they come. The tasks start at once, in the order given."""
        if not efforts:
            return iter(())
        executor, version, chosen = self._executor(len(efforts)), installed_version(), language()
        tasks = {executor.submit(_do, work, task, version, chosen): task for task in efforts}
        return self._as_they_end(tasks, efforts, title)

    def _as_they_end(
        self, tasks: dict[Future[Result], Task], efforts: Mapping[Task, int], title: str
    ) -> Iterator[tuple[Task, Result]]:
        pace = 0.1 if sys.stderr.isatty() else 10  # seconds between lines of a log
        options = {
            "bar_format": BAR,
            "smoothing": 0,
            "mininterval": pace,
            "miniters": 1,
            "delay": int(len(tasks) <= self.jobs),  # a few tasks may be over in a moment
        }
        try:
            with tqdm(desc=title, total=sum(efforts.values()) or 1, **options) as bar:  # type: ignore[call-overload]
                while tasks:
                    done = wait(tasks, PATIENCE / 12, FIRST_COMPLETED).done
                    if self.scheduler and not done:
                        self._check_cluster()
                    for future in done:
                        task = tasks.pop(future)
                        yield task, self._result(future)
                        bar.update(efforts[task])
        finally:
            for future in tasks:
                future.cancel()

    def _result(self, future: Future[Result]) -> Result:
        if self.scheduler:
            from distributed import KilledWorker

            if future.cancelled():
                raise self._stopped()
            if isinstance(future.exception(), KilledWorker):
                raise BrokenExecutor
        return future.result()

    def _executor(self, tasks: int) -> Executor:
        if self.scheduler:
            return cast(Executor, self._client.get_executor(pure=False))
        # While tasks come singly, as after an edit, each finds what the last imported and typeset.
        size = self.jobs if tasks > 1 else 1
        if not self._pool or self._pool[1] < size:
            self._pool_exits.close()
            self._pool = _start_pool(size, self._pool_exits), size
        return self._pool[0]

    @cached_property
    def _client(self) -> Any:
        try:
            from distributed import Client
        except ImportError:
            raise LectureError(
                '--scheduler needs Dask: pip install "eigenmargin[cluster]".'
            ) from None
        try:
            client = self.enter_context(Client(self.scheduler, timeout=10))
            client.wait_for_workers(1, timeout=PATIENCE)
        except (OSError, ValueError) as error:
            problem = f"There is no Dask scheduler with workers at {self.scheduler}."
            raise LectureError(problem) from error
        if max(client.nthreads().values()) > 1:
            raise LectureError("Manim cannot share a process: start the workers with --nthreads 1.")
        return client

    def _check_cluster(self) -> None:
        """Dask itself would wait for ever, and say nothing."""
        if self._client.status == "running":
            if self._client.nthreads():
                return
            log.info(f"The cluster has no workers left. Waiting {PATIENCE} seconds for one.")
            with suppress(TimeoutError):
                self._client.wait_for_workers(1, timeout=PATIENCE)
                return
        raise self._stopped()

    def _stopped(self) -> ConnectionError:
        return ConnectionError(
            f"the cluster at {self.scheduler} is down. Start it, and run again to resume."
        )


def _start_pool(size: int, exits: ExitStack) -> Executor:
    reader, writer = map(exits.enter_context, multiprocessing.Pipe(duplex=False))
    ends = reader, writer
    if SYSTEM == "linux":
        # Forking saves each worker from importing Manim. Only here is it safe.
        exits.enter_context(threadpool_limits(1))
        pool = ProcessPoolExecutor(size, multiprocessing.get_context("fork"), _settle_in, ends)
    else:
        # Python's own pool would run her script again in every worker.
        from joblib.externals import loky

        pool = loky.ProcessPoolExecutor(size, initializer=_settle_in, initargs=ends)
    exits.enter_context(pool)

    @exits.push
    def abandon_on_failure(failure: object, *_: object) -> None:
        for worker in list(pool._processes.values()) if failure else ():
            worker.terminate()

    return pool


def _do(work: Callable[[Task], Result], task: Task, version: str, chosen: Language) -> Result:
    if version != installed_version():
        raise LectureError("A worker has other versions of eigenmargin or its libraries than ours.")
    gc.collect()  # a scene is a cycle, and the last one still holds its frame and its encoder
    with using(chosen):
        return work(task)


def _settle_in(reader: Connection, writer: Connection) -> None:
    # Setting an inherited limit again would start threads, which spin for a tenth of a second.
    for library in ThreadpoolController().lib_controllers:
        if library.num_threads > 1:
            library.set_num_threads(1)
    gc.set_threshold(100_000)  # below the parent's, since her scenes may leave large cycles
    gc.freeze()  # or every collection would walk through all of Manim
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends us
    writer.close()
    Thread(target=_die_with_parent, args=[reader], daemon=True).start()


def _die_with_parent(reader: Connection) -> None:
    """Nothing is ever sent: the pipe closes when the parent ends, however it does."""
    with suppress(EOFError, OSError):
        reader.recv()
    os._exit(1)
