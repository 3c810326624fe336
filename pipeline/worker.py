"""The worker process. It reads an order on standard input, and explains a failure on standard output."""

import asyncio
import gc
import os
import sys

from filelock import FileLock

from game.errors import Problem
from pipeline.orders import Order
from pipeline.publishing import publish


def main() -> None:
    order = Order.model_validate_json(sys.stdin.read())
    if hasattr(os, "nice"):
        os.nice(5)  # Answering people comes first.
    gc.freeze()  # The libraries just imported need no sweeping while history is read.
    try:
        with FileLock(order.settings.touchline_home / "worker.lock"):
            asyncio.run(publish(order))
    except Problem as problem:
        print(problem)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    main()
