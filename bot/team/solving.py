"""Putting a command's question to the solver, unless it has just been answered."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.app import App
from bot.context import Context
from pipeline.solving import SolverQueue
from strategy.plans import Question

T = TypeVar("T")
_REMEMBERED = 32


async def solve(context: Context, job: Callable[..., T], question: Question, *more: Hashable) -> tuple[T, list[str]]:
    """`job(question, *more, limit)`, and a warning for the card if its time ran out."""
    answers = context.app.shared(_answers)
    # The two times stand for the players and their points, which are too big to compare or to keep.
    asked = repr(replace(question, players={}, xp={week: {} for week in question.xp}))
    key = (context.snapshot.taken_at, context.forecast.made_at, job, asked, more)
    if key in answers:
        return answers[key], []
    queue = context.app.shared(_queue)
    answer, cut_short = await queue.solve(context.user, partial(job, question, *more), context.progress)
    if cut_short:
        return answer, ["The solver reached its time limit, so this is the best that it had found so far."]
    answers[key] = answer
    if len(answers) > _REMEMBERED:
        del answers[next(iter(answers))]
    return answer, []


def _answers(_: App) -> dict[Hashable, Any]:
    return {}


def _queue(app: App) -> SolverQueue:
    queue = SolverQueue()
    app.closing.push_async_callback(queue.close)
    return queue
