"""The scheduled post, through a simulated Discord."""

from dataclasses import dataclass
from datetime import timedelta

import discord
import pytest

from bot.context import TERMINAL
from bot.discord.client import Touchline
from bot.discord.poster import Poster
from feeds.demo.calendar import MOVED_DEADLINE
from feeds.demo.world import GAMEWEEK
from pipeline.refresher import Refresher
from storage.backup import back_up, restore


@dataclass
class Scene:
    env: object
    app: object
    guild: object
    channel: object
    admin: object
    poster: Poster

    async def tick(self):
        await self.app.refresher.poll()
        await self.poster.reconcile()
        await self.poster.settle()
        return self.posts

    async def restart(self):
        await self.env.restart_bot(Touchline(self.app, shard_count=1))
        self.poster = Poster(self.env.bot)

    @property
    def posts(self):
        embeds = [
            embed for message in self.channel.history() if not message.flags.ephemeral for embed in message.embeds
        ]
        return [embed for embed in embeds if "preview" in embed.title]

    def deadline(self, gameweek=GAMEWEEK):
        return self.app.refresher.snapshot.gameweeks[gameweek].deadline


@pytest.fixture
async def scene(discord_env, app, monkeypatch):
    """A server that has chosen a channel. Forecasting again is slow, so here the one forecast counts as current."""
    monkeypatch.setattr(Refresher, "is_current", True)
    guild = discord_env.create_guild()
    channel = guild.create_text_channel("fpl")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = guild.add_member(discord_env.create_user("admin"), roles=[admins])
    assert (await admin.slash(channel, "setup channel", channel=channel)).ephemeral
    return Scene(discord_env, app, guild, channel, admin, Poster(discord_env.bot))


async def test_one_post_a_gameweek_across_a_deadline_and_restarts(scene, clock):
    clock.now = scene.deadline() - timedelta(hours=24, minutes=1)
    assert await scene.tick() == []
    clock.advance(minutes=1)
    (post,) = await scene.tick()
    assert f"<t:{scene.deadline().timestamp():.0f}:F>" in post.description
    assert all(part in post.description for part in ("Captain picks", "Top scorers", "Team news"))
    await scene.restart()
    for _ in range(3):
        clock.advance(hours=10)
        assert len(await scene.tick()) == 1
    clock.advance(days=5, hours=12)
    await scene.restart()
    assert [post.title for post in await scene.tick()] == [f"Gameweek {n} preview" for n in (GAMEWEEK, GAMEWEEK + 1)]


async def test_it_catches_up_before_the_deadline_but_never_after(scene, clock):
    clock.now = scene.deadline() - timedelta(minutes=1)
    await scene.app.refresher.poll()
    clock.advance(minutes=1)
    await scene.poster.reconcile()
    await scene.poster.settle()
    assert scene.posts == []
    clock.now = scene.deadline() - timedelta(minutes=1)
    assert len(await scene.tick()) == 1


async def test_it_follows_a_moved_deadline(scene, clock):
    planned = scene.deadline(MOVED_DEADLINE)
    clock.now = planned - timedelta(hours=40)
    (post,) = await scene.tick()
    assert scene.deadline(MOVED_DEADLINE) < planned
    assert f"<t:{scene.deadline(MOVED_DEADLINE).timestamp():.0f}:F>" in post.description


async def test_a_deadline_that_moves_after_the_post_edits_it(scene, clock):
    await scene.admin.slash(scene.channel, "setup channel", hours=120)
    clock.now = scene.deadline(MOVED_DEADLINE) - timedelta(hours=100)
    assert "has moved" not in (await scene.tick())[0].description
    clock.advance(hours=50)
    (post,) = await scene.tick()
    assert "The deadline has moved" in post.description


async def test_a_flagged_pick_edits_the_post_once(scene, fpl, ask):
    captain = (await ask("/captain")).data["players"][0]
    await scene.tick()
    fpl.flag(captain["element"])
    await scene.tick()
    (post,) = await scene.tick()
    assert f"**Changed since this was posted**\n**{captain['name']}**: Hamstring injury" in post.description
    assert not post.description.startswith(f"Captain **{captain['name']}**")
    assert sum(request.method == "PATCH" for request in scene.env.http_requests) == 1


async def test_it_waits_for_the_latest_news_until_the_last_minutes(scene, clock, monkeypatch):
    monkeypatch.setattr(Refresher, "is_current", False)
    assert await scene.tick() == []
    clock.now = scene.deadline() - timedelta(minutes=10)
    assert len(await scene.tick()) == 1


@pytest.mark.parametrize("restart", [True, False])
async def test_an_older_ledger_does_not_repeat_the_post(scene, tmp_path, restart):
    home = scene.app.settings.touchline_home
    back_up(home, tmp_path / "old.db")
    await scene.tick()
    await restore(home, tmp_path / "old.db")
    assert await scene.app.records.sent(scene.guild.id) == {}
    if restart:
        await scene.restart()
    assert len(await scene.tick()) == 1
    assert len(await scene.app.records.sent(scene.guild.id)) == 1


async def test_a_restore_in_the_middle_of_a_round_does_not_repeat_the_post(scene, tmp_path, monkeypatch):
    async def restore_first(audience):
        await restore(home, tmp_path / "old.db")
        return await read_ledger(audience)

    home, read_ledger = scene.app.settings.touchline_home, scene.app.records.sent
    back_up(home, tmp_path / "old.db")
    await scene.tick()
    monkeypatch.setattr(scene.app.records, "sent", restore_first)
    assert len(await scene.tick()) == 1


async def test_a_new_channel_does_not_repeat_the_post(scene):
    await scene.tick()
    scene.channel = scene.guild.create_text_channel("elsewhere")
    await scene.admin.slash(scene.channel, "setup channel", channel=scene.channel)
    assert await scene.tick() == []


async def test_status_names_the_next_post(scene):
    async def status():
        return (await scene.admin.slash(scene.channel, "setup status")).response.embeds[0].description

    assert f"gameweek {GAMEWEEK} post, 24 hours before its deadline: it is due now" in await status()
    await scene.tick()
    assert f"<t:{(scene.deadline(GAMEWEEK + 1) - timedelta(hours=24)).timestamp():.0f}:F>" in await status()


async def test_a_channel_that_cannot_be_used_is_refused_with_the_reason(scene):
    closed = {scene.guild.me: discord.PermissionOverwrite(embed_links=False)}
    channel = scene.guild.create_text_channel("plain", overwrites=closed)
    result = await scene.admin.slash(scene.channel, "setup channel", channel=channel)
    assert "needs Embed Links in #plain" in result.response.content
    assert (await scene.app.records.server(scene.guild.id)).channel == scene.channel.id


async def test_a_lost_channel_pauses_posts_and_tells_the_admin_once(scene):
    await scene.env.bot.get_channel(scene.channel.id).delete()
    await scene.env.settle()
    scene.channel = scene.guild.create_text_channel("new")
    await scene.tick()
    await scene.restart()
    await scene.tick()
    (message,) = scene.admin.user.dm_channel.history()
    assert "channel is gone" in message.embeds[0].description
    await scene.admin.slash(scene.channel, "setup channel", channel=scene.channel)
    assert len(await scene.tick()) == 1


async def test_a_refusal_is_not_hammered_and_ends_by_itself(scene, clock):
    scene.env.inject_error("POST", f"/channels/{scene.channel.id}/messages", status=403, code=50013, times=1)
    assert await scene.tick() == await scene.tick() == []
    assert "refused" in (await scene.app.records.server(scene.guild.id)).paused
    clock.advance(hours=1)
    assert len(await scene.tick()) == 1
    assert (await scene.app.records.server(scene.guild.id)).paused == ""


async def test_reminders_set_in_a_terminal_are_not_sent_to_discord(scene, ask, fpl):
    await ask("/link 101", user=TERMINAL)
    await ask("/remind hours:48", user=TERMINAL)
    fpl.flag((await ask("/captain", user=TERMINAL)).data["players"][0]["element"])
    await scene.tick()
    assert not [request for request in scene.env.http_requests if request.path.endswith("/users/@me/channels")]


async def test_leaving_a_server_erases_it(scene):
    await scene.tick()
    await scene.env.bot.get_guild(scene.guild.id).leave()
    await scene.env.settle()
    assert await scene.app.records.servers() == []
    assert await scene.app.records.sent(scene.guild.id) == {}


async def test_a_server_that_is_erased_and_set_up_again_does_not_repeat_the_post(scene):
    await scene.tick()
    await scene.app.records.erase_server(scene.guild.id)
    await scene.tick()
    await scene.admin.slash(scene.channel, "setup channel")
    assert len(await scene.tick()) == 1


async def test_a_server_left_while_offline_is_erased_at_the_next_start(scene):
    await scene.app.records.update_server(12345, channel=6)
    await scene.restart()
    assert [server.guild for server in await scene.app.records.servers()] == [scene.guild.id]
