"""Progress bars, on standard error."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich import progress
from rich.console import Console

T = TypeVar("T")


def track(steps: Sequence[T], description: str, *, quiet: bool = False) -> Iterable[T]:
    if quiet or not steps:
        return steps
    return progress.track(steps, f"{description:<24}", console=Console(stderr=True))
