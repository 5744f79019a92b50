"""Running big jobs: compiled when that pays, on every core, with a progress bar."""

import functools
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

TRIVIAL_STEPS = 2_000  # calls this small never count, so small tables never load the compiler
PATIENCE = 1_000_000  # plain Python does this many steps in the time numba takes to start


class Loop:
    """A plain Python loop that numba compiles once enough work has been asked of it.

    Call it as `loop(steps)(arguments)`, where `steps` estimates the work in this call.
    """

    steps_so_far = 0
    lock = threading.Lock()

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.compiled: Callable[..., Any] | None = None

    def __call__(self, steps: int) -> Callable[..., Any]:
        with Loop.lock:
            if self.compiled is None and steps > TRIVIAL_STEPS:
                Loop.steps_so_far += steps
                if Loop.steps_so_far > PATIENCE:
                    self.compiled = _compile(self.function)
        return self.compiled or self.function


def _compile(function: Callable[..., Any]) -> Callable[..., Any]:
    import numba

    jit: Any = functools.partial(numba.njit, function, nogil=True)
    try:
        compiled: Callable[..., Any] = jit(cache=True)
    except RuntimeError:  # a read-only install with no writable home has nowhere to cache
        compiled = jit()
    return compiled


def run_all(
    work: Callable[[Job], Result], jobs: Sequence[Job], unit: str, parallel: bool = True
) -> list[Result]:
    """`[work(job) for job in jobs]`, with a progress bar if it takes over two seconds."""
    if len(jobs) <= 1:
        return [work(job) for job in jobs]
    from concurrent.futures import ThreadPoolExecutor

    from tqdm import tqdm

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        results = pool.map(work, jobs) if parallel else map(work, jobs)
        return list(tqdm(results, total=len(jobs), unit=f" {unit}", delay=2, leave=False))
    finally:
        pool.shutdown(cancel_futures=True)  # an interrupt drops the jobs not yet started
