"""Keeping the serving process quick and small over months."""

import asyncio
import ctypes
import gc
import platform
import sys
from concurrent.futures import ThreadPoolExecutor

_M_ARENA_MAX = -8  # From glibc's malloc.h.


def tune_process() -> None:
    # After each read or write, the event loop waits a switch interval for every busy thread. So keep both small.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2))
    sys.setswitchinterval(0.0005)
    gc.set_threshold(100_000)  # Loading a forecast makes about this many objects, none of them garbage.
    if _has_glibc():  # It would keep a heap for each thread, each as large as that thread's largest simulation.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def return_free_memory() -> None:
    gc.collect()  # About 25 ms. With the threshold so high, Python would hardly ever do a full one itself.
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def _has_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"
