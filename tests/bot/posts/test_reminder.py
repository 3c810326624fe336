"""The reminder, through a simulated Discord."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.context import Context
from bot.discord.poster import Poster
from bot.posts.reminder import things_to_fix
from bot.team.lookup import load_team
from feeds.demo.world import GAMEWEEK
from game.records import Status
from game.stated import Stated
from pipeline.refresher import Refresher


def change_player(app, element, **changes):
    snapshot = app.refresher.snapshot
    players = snapshot.players | {element: replace(snapshot.players[element], **changes)}
    app.refresher.snapshot = replace(snapshot, players=players, taken_at=app.clock())


@pytest.fixture
async def managed(app):
    """A team with nothing to fix."""
    managed = await load_team(Context(app), 101)
    for element in managed.team.paid:
        change_player(app, element, status=Status.AVAILABLE)
    assert not things_to_fix(Context(app), managed)
    return managed


@pytest.fixture
async def user(discord_env, app, clock, managed, monkeypatch):
    monkeypatch.setattr(Refresher, "is_current", True)
    monkeypatch.setattr(Refresher, "has_asked_lately", True)
    guild = discord_env.create_guild()
    user, channel = discord_env.create_user("member"), guild.create_text_channel("fpl")
    member = guild.add_member(user)
    await member.slash(channel, "link", entry="101")
    await member.slash(channel, "remind", hours=2)
    clock.now = app.refresher.snapshot.gameweeks[GAMEWEEK].deadline - timedelta(hours=2)
    return user


@pytest.fixture
def tick(discord_env, user):
    poster = Poster(discord_env.bot)

    async def tick():
        await poster.reconcile()
        await poster.settle()
        return user.dm_channel.history()

    return tick


async def test_one_message_and_only_when_there_is_something_to_fix(app, clock, managed, tick):
    assert not await tick()
    change_player(app, managed.last_picks.captain, status=Status.DOUBTFUL, news="Knock")
    clock.advance(minutes=-1)
    assert not await tick()
    for _ in range(3):
        clock.advance(minutes=10)
        (message,) = await tick()
    assert "your captain: Knock" in message.embeds[0].description
    assert "FPL hides" in message.embeds[0].description


async def test_closed_direct_messages_are_not_tried_again_and_again(discord_env, app, clock, managed, tick, caplog):
    change_player(app, managed.last_picks.captain, status=Status.INJURED)
    discord_env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    assert [await tick(), await tick()] == [[], []]
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]
    clock.advance(hours=1)
    assert len(await tick()) == 1


async def test_off_means_off(app, ask, user, managed, tick):
    change_player(app, managed.last_picks.captain, status=Status.INJURED)
    await ask("/remind off", user=user.id)
    assert not await tick()


@pytest.mark.parametrize("down", [False, True])
async def test_fpl_is_not_asked_on_every_tick(app, fpl, clock, tick, down):
    await app.cache.put({}, ["teams/"])
    if down:
        fpl.go_down(200)
    fpl.requests.clear()
    for _ in range(8):
        clock.advance(seconds=15)
        assert not await tick()
    assert fpl.requests.count("/api/entry/101/") == 1


async def test_what_counts_as_something_to_fix(app, managed):
    picks, snapshot = managed.last_picks, app.refresher.snapshot

    def found(team=managed):
        return [line[0].text + line[1] for line in things_to_fix(Context(app), team)]

    change_player(app, picks.elements[-1], status=Status.INJURED)
    assert found() == []
    assert "wasted" in found(replace(managed, team=replace(managed.team, free_transfers=5)))[0]
    keeper = snapshot.players[picks.elements[0]]
    change_player(app, keeper.element, status=Status.SUSPENDED, news="")
    assert found() == [f"{keeper.name}: Suspended"]
    other = next(p for p in snapshot.players.values() if p.position == 1 and not p.flagged and p not in managed.squad)
    assert found(replace(managed, stated=Stated(GAMEWEEK, (keeper.element,), (other.element,)))) == []
    playing = tuple(match for match in snapshot.fixtures if keeper.club not in (match.home, match.away))
    app.refresher.snapshot = replace(snapshot, fixtures=playing)
    assert f"{keeper.name}: No match this gameweek" in found()
    app.refresher.snapshot = snapshot
    week = app.refresher.forecast.points.weeks[GAMEWEEK]
    week[picks.captain] = replace(week[picks.captain], p_start=0.4)
    assert "your captain: Only 40% likely to start" in found()[0]
