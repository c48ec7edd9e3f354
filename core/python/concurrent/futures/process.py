"""Lets `from concurrent.futures import *` work, although there can be no pool of processes."""

from concurrent.futures import BrokenExecutor, Executor


class BrokenProcessPool(BrokenExecutor):
    pass


class ProcessPoolExecutor(Executor):
    def __init__(self, *args: object, **options: object) -> None:
        raise NotImplementedError(
            "ProcessPoolExecutor is not available in Vivarium: use ThreadPoolExecutor"
        )
