"""The real worker. If the file named on the command line holds a fault, its next retrain suffers it."""

import math
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

from pipeline import publishing, worker

FAULT = Path(sys.argv[1])
train, make_forecast = publishing.train, publishing.make_forecast


def nonsense(*arguments):
    forecast = make_forecast(*arguments)
    for players in forecast.points.weeks.values():
        players.update({element: replace(week, xp=math.nan) for element, week in players.items()})
    forecast.scorers.update({element: replace(goals, projected=1e6) for element, goals in forecast.scorers.items()})
    return forecast


def faulty_train(*arguments):
    if FAULT.exists():
        fault = FAULT.read_text()
        FAULT.unlink()
        if fault == "dies":
            os.kill(os.getpid(), signal.SIGKILL)
        publishing.make_forecast = nonsense
    return train(*arguments)


if __name__ == "__main__":
    publishing.train = faulty_train
    worker.main()
