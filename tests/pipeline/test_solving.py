import asyncio
from functools import partial
from operator import attrgetter

import pytest

from game.errors import Problem
from game.teams import Team
from pipeline import solving
from pipeline.solving import MOST_EACH, SolverQueue
from strategy.planner import best_plans
from strategy.plans import question_for
from tests.standins.discord import Discord
from tests.standins.process import TOUCHLINE, Running, environment

ITS_SECONDS = attrgetter("seconds")


@pytest.fixture
async def queue():
    queue = SolverQueue()
    yield queue
    await queue.close()


@pytest.fixture
def endless(demo_snapshot, demo_forecast, monkeypatch):
    monkeypatch.setattr(solving, "SECONDS_EACH", 600)
    question = question_for(Team(), demo_snapshot, demo_forecast.points, list(demo_forecast.points.weeks))
    return partial(best_plans, question, most=10**6)


def submit(queue, user, job=ITS_SECONDS, progress=lambda text: None):
    return asyncio.create_task(queue.solve(user, job, progress))


async def test_people_take_turns_and_hear_their_place(queue):
    order, heard = [], []

    async def ask(user):
        await queue.solve(user, ITS_SECONDS, heard.append if user == 4 else lambda text: None)
        order.append(user)

    await asyncio.gather(*map(ask, [1, 1, 1, 2, 3, 4]))
    assert order == [1, 2, 3, 4, 1, 1]
    assert "3 ahead" in heard[0]


async def test_the_queue_is_bounded_and_shares_out_its_time(queue):
    users = [0] * (MOST_EACH + 1) + list(range(1, solving.MOST_WAITING - MOST_EACH + 2))
    *answers, last = await asyncio.gather(*(submit(queue, user) for user in users), return_exceptions=True)
    assert "on the way already" in str(answers.pop(MOST_EACH))
    assert "waiting for the solver" in str(last)
    assert (answers[0], answers[-1][0]) == ((10, False), pytest.approx(3, abs=0.1))


async def test_a_solve_stops_when_its_asker_goes(queue, endless):
    job, following = submit(queue, 1, endless), submit(queue, 2)
    await asyncio.sleep(0.1)
    job.cancel()
    assert await following == (300, False)


async def test_a_solver_that_dies_is_replaced(queue):
    with pytest.raises(Problem, match="stopped"):
        await submit(queue, 1, attrgetter("no_such_thing"))
    assert await submit(queue, 1) == (10, False)


async def test_closing_stops_the_solve_and_refuses_the_rest(queue, endless):
    await submit(queue, 1)
    jobs = [submit(queue, 1, endless), submit(queue, 2, endless)]
    await asyncio.sleep(0.1)
    await queue.close()
    assert all(isinstance(outcome, Problem) for outcome in await asyncio.gather(*jobs, return_exceptions=True))


async def test_fifty_people_at_once_are_all_answered_by_the_real_bot(settings, fpl, clock):
    async with Discord(clock).serving() as discord:
        variables = environment(settings.touchline_home, fpl.address, discord.address, clock.now)
        async with await Running.start([*TOUCHLINE, "run"], variables) as bot:
            await bot.ready()
            asking = (discord.command("transfers", user=user, entry="101", weeks=1) for user in range(1, 51))
            answers = await asyncio.gather(*asking)
            assert await bot.stop() == 0
    assert [answer["embeds"][0]["title"] for answer, _ in answers] == ["Transfers for Route One"] * 50
