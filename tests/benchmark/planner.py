"""How quick and how near to optimal the planner is on a league's teams: `python -m tests.benchmark.planner LEAGUE`."""

import asyncio
import sys
import time

import numpy as np

from bot.app import open_app
from bot.context import Context
from bot.league.lookup import reader_for
from bot.parsing import answer_line
from bot.startup import catch_up
from bot.team.advice import ask_about
from bot.team.lookup import load_team
from pipeline.settings import load_settings
from strategy.formulation import Formulation
from strategy.planner import PLANNED_WEEKS
from strategy.programme import Limit
from strategy.shortlist import market

_PROOF_GAP = 0.2  # Points.
_NEAR_ENOUGH = 0.002


def shortfall(question, value):
    """At most how far a plan's value is below the best with every player in the game, as a share."""
    bound = Formulation(question, market(question)).programme.solve(Limit(), relaxed=True).objective
    if 1 - value / bound > _NEAR_ENOUGH:
        bound = min(bound, Formulation(question, market(question)).best(Limit(), _PROOF_GAP).value + _PROOF_GAP)
    return 1 - value / bound


async def main(league):
    async with open_app(load_settings()) as app:
        await catch_up(app)
        context = Context(app)
        entries = [member.entry for member in (await reader_for(context).league(league)).members]
        values = {}
        for name in ("transfers", "wildcard", "rate team", "chips"):
            seconds = []
            for entry in entries:
                started = time.perf_counter()
                values[name, entry] = (await answer_line(Context(app), f"/{name} {entry}")).data.get("value")
                seconds.append(time.perf_counter() - started)
            median, p95, most = np.percentile(seconds, [50, 95, 100])
            print(f"/{name}: median {median:.2f} s, 95th percentile {p95:.2f} s, at most {most:.2f} s", flush=True)
        gaps = [
            shortfall(
                ask_about(context, (await load_team(context, entry)).team, PLANNED_WEEKS), values["transfers", entry]
            )
            for entry in entries
        ]
        print(f"Of {len(gaps)} plans, none is more than {max(gaps):.2%} below the unpruned optimum.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
