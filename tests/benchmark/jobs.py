"""Timing the jobs and `ask`, each as a whole process."""

import asyncio
import subprocess
import sys

from pipeline.orders import Job, Order
from pipeline.settings import Settings
from tests.standins.process import TOUCHLINE

# A child's peak memory starts at its parent's, so a small process stands between this one and each job.
_METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def _measure(command, variables, stdin=""):
    """Seconds, CPU seconds and peak megabytes."""
    metered = [sys.executable, "-c", _METER, *command]
    done = subprocess.run(metered, env=variables, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [float(figure) for figure in done.stdout.split()]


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
