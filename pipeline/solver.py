"""The solver's own process, which keeps its memory and its work away from the one that serves people.

Jobs and answers cross a private pipe as pickles, each after a line that gives its length.
"""

import os
import pickle
import signal
import sys

from game.errors import Problem
from strategy.programme import Limit


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return b"%d\n" % len(body) + body


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends when it is told to, or when its pipe closes.
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # Whatever HiGHS may print stays out of the answers.
        while length := sys.stdin.buffer.readline():
            job, seconds = pickle.loads(sys.stdin.buffer.read(int(length)))
            limit = Limit(seconds)
            try:
                answers.write(framed((job(limit), limit.reached)))
            except Problem as problem:
                answers.write(framed(problem))
            answers.flush()


if __name__ == "__main__":
    main()
