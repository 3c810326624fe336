"""The real command tree, driven through a simulated Discord."""

import asyncio

import discord
import pytest

from bot.command import all_commands
from bot.discord import replies
from bot.discord.client import COMMANDS_A_MINUTE, Touchline
from game.errors import Problem


@pytest.fixture
def room(discord_env):
    guild = discord_env.create_guild()
    return guild.create_text_channel("fpl"), guild.add_member(discord_env.create_user("member"))


def star(app):
    return max(app.refresher.snapshot.players.values(), key=lambda player: player.price)


@pytest.mark.parametrize("name", ["topscorers", "captain", "picks", "deadline"])
async def test_public_commands_answer_with_a_labelled_card(room, name):
    channel, member = room
    result = await member.slash(channel, name)
    (embed,) = result.response.embeds
    assert not result.ephemeral
    assert "Simulated data from <t:" in embed.description.splitlines()[-1]


async def test_options_reach_the_command(room, app):
    channel, member = room
    snapshot = app.refresher.snapshot
    club = snapshot.clubs[star(app).club]
    result = await member.slash(channel, "picks", position="GKP", club=club.name.upper())
    named = [p for p in snapshot.players.values() if f"{p.name} " in result.response.embeds[0].description]
    assert named
    assert {(player.club, player.position.name) for player in named} == {(club.code, "GKP")}


async def test_an_autocompleted_player_is_rated_with_a_picture(room, app):
    channel, member = room
    choices = await member.autocomplete(channel, "rate player", "player", star(app).name[:-1].lower())
    result = await member.slash(channel, "rate player", player=choices[0]["value"])
    assert star(app).name in result.response.embeds[0].title
    assert (await result.response.attachments[0].read()).startswith(b"\x89PNG")


async def test_a_failure_is_private_and_inert(room):
    channel, member = room
    result = await member.slash(channel, "rate player", player="@everyone [x](http://x)")
    assert result.ephemeral
    assert "No player" in result.response.content
    assert "@everyone" not in result.response.content
    assert "[x](" not in result.response.content


@pytest.mark.parametrize("failure", [Problem("FPL is away."), KeyError("secret detail")])
async def test_a_slow_failure_is_private_too(room, monkeypatch, failure):
    async def slow(context):
        await asyncio.sleep(0.05)
        raise failure

    channel, member = room
    monkeypatch.setattr(replies, "_QUICK_SECONDS", 0.001)
    monkeypatch.setitem(vars(all_commands()["deadline"]), "handler", slow)
    result = await member.slash(channel, "deadline")
    (message,) = result.followups
    assert message.ephemeral
    assert "secret detail" not in message.content
    assert not [seen for seen in channel.history() if not seen.flags.ephemeral]


async def test_setup_needs_manage_server_even_if_discord_lets_it_through(ask):
    with pytest.raises(Problem, match="Manage Server"):
        await ask("/setup channel", manages_server=False)


async def test_setup_is_hidden_from_members_and_direct_messages(room, discord_env):
    channel, member = room
    assert "setup status" not in member.available_commands(channel)
    assert "captain" in member.available_commands(channel)
    assert "setup status" not in discord_env.create_user("alone").available_commands()


async def test_a_flood_from_one_user_is_refused(room, discord_env):
    channel, member = room
    for _ in range(COMMANDS_A_MINUTE):
        discord_env.bot.cooldowns.update_rate_limit(type("Asked", (), {"user": member}))
    assert "Try again in" in (await member.slash(channel, "deadline")).response.content
    other = discord_env.guild.add_member(discord_env.create_user("other"))
    assert (await other.slash(channel, "deadline")).response.embeds


async def test_commands_are_synced_only_when_they_change(discord_env, app):
    await discord_env.restart_bot(Touchline(app, shard_count=1))
    assert sum(request.method == "PUT" for request in discord_env.http_requests) == 1


async def test_commands_that_something_else_removed_are_put_back(discord_env, app, room):
    discord_env.bot.tree.clear_commands(guild=None)
    await discord_env.bot.tree.sync()
    await discord_env.restart_bot(Touchline(app, shard_count=1))
    channel, member = room
    assert "captain" in member.available_commands(channel)


async def test_definitions_keep_to_discords_limits(discord_env):
    def check(definition):
        assert len(definition["name"]) <= 32
        assert 1 <= len(definition["description"]) <= 100, definition["name"]
        assert len(definition.get("options", [])) <= 25
        for option in definition.get("options", []):
            check(option)

    for command in discord_env.bot.tree.get_commands():
        check(command.to_dict(discord_env.bot.tree))
    # discord.py cuts a longer description without a word.
    assert all(len(p.option.description) <= 100 for c in all_commands().values() for p in c.parameters.values())
    assert discord_env.bot.intents == discord.Intents(guilds=True)
