"""The league's posts, through a simulated Discord."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from random import Random

import discord
import pytest

from bot.context import Context
from bot.discord.client import Touchline
from bot.discord.poster import Poster
from bot.posts import captains
from feeds.demo.world import GAMEWEEK, YEAR
from game.errors import Problem
from storage.records import Server

KICKOFF = timedelta(hours=4)  # Of five matches, after the deadline.


@dataclass
class Scene:
    env: object
    app: object
    clock: object
    guild: object
    channel: object
    admin: object
    deadline: object
    poster: Poster

    async def at(self, after):
        self.clock.now = self.deadline + after
        await self.app.refresher.poll()
        await self.poster.reconcile()
        await self.poster.settle()
        return [embed.title for embed in self.embeds]

    async def switch(self, **options):
        await self.admin.slash(self.channel, "setup posts", **options)

    async def restart(self):
        self.app._shared.clear()
        await self.app.refresher.load()
        await self.env.restart_bot(Touchline(self.app, shard_count=1))
        self.poster = Poster(self.env.bot)

    @property
    def messages(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def embeds(self):
        return [embed for message in self.messages for embed in message.embeds]


@pytest.fixture
async def scene(discord_env, app, ask, clock, world):
    guild = discord_env.create_guild()
    channel = guild.create_text_channel("fpl")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = guild.add_member(discord_env.create_user("admin"), roles=[admins])
    await admin.slash(channel, "setup channel", channel=channel)
    await ask("/setup league 1", guild=guild.id)
    await admin.slash(channel, "setup posts", preview=False)
    deadline = world.season().calendar.deadline(GAMEWEEK)
    return Scene(discord_env, app, clock, guild, channel, admin, deadline, Poster(discord_env.bot))


async def test_the_defaults_are_quiet_and_each_can_be_switched(ask):
    posts = (await ask("/setup posts")).data["posts"]
    assert {name for name, on in posts.items() if on} == {"preview", "captains", "recap"}
    flipped = {name: not on for name, on in posts.items()}
    assert (await ask("/setup posts " + " ".join(f"{name}:{on}" for name, on in flipped.items()))).data[
        "posts"
    ] == flipped
    assert (await ask("/setup posts role:5")).data["role"] == 5
    assert (await ask("/setup posts ping:off")).data["role"] is None
    with pytest.raises(Problem, match="never pings everyone"):
        await ask("/setup posts role:1")


async def test_a_quiet_week_is_the_captains_and_then_the_recap_once_final(scene, fpl):
    first, recap = (f"Simulated League: gameweek {GAMEWEEK} {name}" for name in ("captains", "recap"))
    assert await scene.at(timedelta(minutes=-30)) == []
    assert await scene.at(timedelta(minutes=30)) == [first]
    assert all(word in scene.embeds[0].description for word in ("captained", "Free Hit", "Transfers"))
    await scene.restart()
    fpl.requests.clear()
    assert await scene.at(timedelta(hours=5)) == await scene.at(timedelta(hours=33)) == [first]
    assert set(fpl.requests) == {"/api/bootstrap-static/", "/api/fixtures/"}
    assert await scene.at(timedelta(hours=47)) == [first, recap]
    await scene.restart()
    assert await scene.at(timedelta(hours=48)) == [first, recap]


async def test_the_captains_wait_for_a_team_that_cannot_be_read(scene, fpl):
    fpl.edits[f"/api/entry/101/event/{GAMEWEEK}/picks/"] = dict.clear
    assert await scene.at(timedelta(minutes=30)) == []
    fpl.edits.clear()
    assert len(await scene.at(timedelta(minutes=31))) == 1
    assert "of 12 captained" in scene.embeds[0].description


async def test_a_page_that_stays_broken_does_not_stop_the_captains_for_good(scene, fpl):
    fpl.edits[f"/api/entry/101/event/{GAMEWEEK}/picks/"] = dict.clear
    assert await scene.at(timedelta(minutes=30)) == await scene.at(timedelta(minutes=89)) == []
    assert len(await scene.at(timedelta(minutes=90))) == 1
    assert "could not be read" in scene.embeds[0].description


async def test_the_last_call_pings_its_role_once(scene, fpl, world):
    role = scene.guild.create_role("FPL", mentionable=True)
    await scene.switch(role=role)
    fpl.flag(world.managers()[101]._week(GAMEWEEK - 1).picks.captain)
    assert await scene.at(timedelta(minutes=-61)) == []
    assert await scene.at(timedelta(minutes=-60)) == await scene.at(timedelta(minutes=-5)) == ["Last call"]
    assert scene.messages[0].content == f"<@&{role.id}>"
    assert "Unknown return date. Owned by" in scene.embeds[0].description


async def test_each_goal_and_card_is_posted_once_and_a_disallowed_goal_is_edited(scene, world):
    await scene.switch(goals=True, captains=False)
    season, dice = world.season(), Random(3)
    for minute in (-1, 2, 6, 20, 33, 46, 50, 58, 70, 80, 95):
        if dice.random() < 0.4:
            await scene.restart()
        titles = await scene.at(KICKOFF + timedelta(minutes=minute))
    words = {"goals_scored": "Goal", "own_goals": "Own goal", "red_cards": "Red card"}
    assert Counter(titles) == Counter(
        f"{words[incident.stat]}{' disallowed' * incident.overturned}: {incident.player.surname}"
        for booking in season.calendar.bookings
        if booking.kickoff == scene.deadline + KICKOFF
        for incident in season.match(booking).incidents
        if incident.stat in words
    )
    assert {title.split(":")[0] for title in titles} == {*words.values(), "Goal disallowed"}
    assert any(manager.name in embed.description for manager in world.managers().values() for embed in scene.embeds)


async def test_a_stale_poll_changes_nothing_and_a_new_assist_edits(scene, fpl, world):
    await scene.switch(goals=True, captains=False)
    await scene.at(KICKOFF + timedelta(minutes=10))
    await scene.at(KICKOFF + timedelta(minutes=40))
    before = [embed.description for embed in scene.embeds]
    old = world.api("fixtures", {}, scene.deadline + KICKOFF + timedelta(minutes=10))
    fpl.edits["/api/fixtures/"] = lambda page: page.__setitem__(slice(None), old)
    await scene.restart()
    await scene.at(KICKOFF + timedelta(minutes=40, seconds=20))
    assert [embed.description for embed in scene.embeds] == before != []
    other = next(iter(scene.app.refresher.snapshot.players.values()))

    def reassign(page):
        for stat in (stat for match in page for stat in match["stats"] if stat["identifier"] == "assists"):
            for side in "ha":
                stat[side] = [{"element": other.element, "value": sum(item["value"] for item in stat[side])}]

    fpl.edits["/api/fixtures/"] = reassign
    await scene.at(KICKOFF + timedelta(minutes=40, seconds=40))
    assert len(scene.embeds) == len(before)
    assert any(f"Assist: {other.name}" in embed.description for embed in scene.embeds)


async def test_old_goals_are_not_dumped_after_downtime_or_on_a_newcomer(scene, app):
    await scene.switch(goals=True, captains=False)
    await scene.at(KICKOFF - timedelta(minutes=1))
    assert await scene.at(KICKOFF + timedelta(minutes=95)) == []
    # Another server keeps the journal going while this one is not listening.
    await scene.switch(goals=False)
    other = scene.env.create_guild()
    await app.records.update_server(other.id, channel=(theirs := other.create_text_channel("fpl")).id)
    await app.records.switch_posts(other.id, {"goals": True, "preview": False})
    for minute in (149, 200, 245):
        await scene.at(KICKOFF + timedelta(minutes=minute))
    await scene.switch(goals=True)
    assert await scene.at(KICKOFF + timedelta(minutes=260)) == []
    assert len(theirs.history()) == 4


async def test_news_and_prices_are_for_the_leagues_players_and_go_out_once(scene, fpl, world):
    await scene.switch(news=True, prices=True)
    squads = {e for m in world.managers().values() for week in (10, 11) for e in m._week(week).picks.elements}
    players = scene.app.refresher.snapshot.players
    owned = next(e for e in world.managers()[101]._week(11).picks.elements if not players[e].flagged)
    unowned = next(element for element in players if element not in squads)

    def change(element):
        def edit(page):
            row = next(row for row in page["elements"] if row["id"] == element)
            row.update(status="d", chance_of_playing_next_round=50, news="Knock", now_cost=row["now_cost"] - 1)

        fpl.edits["/api/bootstrap-static/"] = edit

    start = timedelta(hours=-20)
    assert await scene.at(start) == []
    change(unowned)
    assert await scene.at(start + timedelta(seconds=1)) == []
    change(owned)
    assert await scene.at(start + timedelta(seconds=2)) == ["Team news", "Price changes"]
    assert all(players[owned].name in embed.description for embed in scene.embeds)
    assert "0 rises and 1 fall" in scene.embeds[1].description
    await scene.restart()
    fpl.edits.clear()  # An old copy, and then the new one again.
    await scene.at(start + timedelta(seconds=3))
    change(owned)
    assert len(await scene.at(start + timedelta(seconds=4))) == 2


async def test_a_new_season_asks_once_for_its_league(scene, world, ask):
    summer = world.season(YEAR + 1).calendar.deadline(1) - timedelta(days=20) - scene.deadline
    for days in (0, 1, 64, 65):
        assert await scene.at(summer + timedelta(days=days)) == ["FPL has opened 2031-32"]
    with pytest.raises(Problem, match="was for 2030-31"):
        await ask("/league table", guild=scene.guild.id)


async def test_a_tables_button_outlives_a_restart(scene, ask):
    """simcord cannot wait for a real request, so each table is fetched beforehand."""
    await scene.at(KICKOFF + timedelta(minutes=5))
    await ask("/league table league:1")
    table = await scene.admin.slash(scene.channel, "league table")
    before = table.response.embeds[0].description
    await scene.restart()
    await scene.at(KICKOFF + timedelta(minutes=80))
    await ask("/league table league:1")
    await scene.admin.click(table.response.message, label="Refresh")
    assert scene.embeds[-1].description != before
    assert scene.embeds[-1].title == f"Simulated League: gameweek {GAMEWEEK}"


async def test_servers_that_follow_one_league_share_the_work(app, clock, world):
    clock.now = world.season().calendar.deadline(GAMEWEEK) + timedelta(minutes=30)
    await app.refresher.poll()
    servers = [Server(guild, league=1, league_season=app.refresher.snapshot.season) for guild in range(1, 30)]
    posts = await asyncio.gather(*(captains.KIND.due(Context(app, guild=s.guild), s, {}) for s in servers))
    assert len({id(post.card) for (post,) in posts}) == 1
