"""Timing the jobs and `ask`, each as a whole process."""

import asyncio
import os
import subprocess
import sys
import time

from pipeline.orders import Job, Order
from pipeline.settings import Settings
from tests.standins.process import TOUCHLINE


def _measure(command, variables, stdin=""):
    started = time.perf_counter()
    process = subprocess.Popen(
        command, env=variables, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    with process.stdin, process.stderr:
        process.stdin.write(stdin)
        process.stdin.close()
        errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, f"{command[2:]} failed: {errors[-500:]}"
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


async def time_jobs(variables, folder):
    news = Order(job=Job.NEWS, settings=Settings(touchline_home=variables["TOUCHLINE_HOME"]), patience=30)
    jobs = {
        "first start": ([*TOUCHLINE, "refresh"],),
        "refresh with nothing new": ([*TOUCHLINE, "refresh"],),
        "forecast after team news": ([sys.executable, "-m", "pipeline.worker"], news.model_dump_json()),
        "retrain everything": ([*TOUCHLINE, "refresh", "--retrain"],),
        "export": ([*TOUCHLINE, "export", "--out", str(folder / "forecast.csv")],),
        "backup": ([*TOUCHLINE, "backup", str(folder / "backup.db")],),
    }
    print(f"{'Job':<28}{'seconds':>9}{'CPU s':>9}{'peak MB':>9}")
    for name, (command, *stdin) in jobs.items():
        seconds, cpu, memory = await asyncio.to_thread(_measure, command, variables, *stdin)
        print(f"{name:<28}{seconds:>9.1f}{cpu:>9.1f}{memory:>9.0f}")


async def time_ask(variables, name, options):
    line = " ".join([f"/{name}", *(f"{option}:{value}" for option, value in options.items())])
    return (await asyncio.to_thread(_measure, [*TOUCHLINE, "ask", line], variables))[0]
