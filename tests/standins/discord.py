"""A stand-in for Discord's REST API and gateway on loopback, for the real process to talk to."""

import asyncio
import itertools
import json
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from aiohttp import WSMsgType, web
from discord import Permissions
from discord.utils import time_snowflake

TOKEN = "stand-in.token.never-logged"
BOT = {"id": "900", "username": "Touchline", "discriminator": "0", "avatar": None, "bot": True}
NONCE_LIFE = timedelta(minutes=2)
GLOBAL_LIMIT = 50
BODY = web.RequestKey("body", object)


def reply(body, status=200, **headers):
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    headers |= {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def too_many(seconds, everywhere=False):
    return reply({"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}, 429)


def key_of(message):
    url = message["embeds"][0].get("url") or ""
    return parse_qs(urlsplit(url).fragment).get("post", [None])[0]


def channel_of(guild):
    return guild + 1


class Discord:
    def __init__(self, clock, guilds=1):
        self.clock = clock
        self.guilds = [(1000 + number) << 22 for number in range(guilds)]
        self.messages = defaultdict(list)  # By channel, oldest first.
        self.logins = 0
        self.logins_left = 1000
        self.rate_limited = 0
        self.requests = 0
        self.fault = None  # An async function of (request, handler) that handles a channel's requests in its place.
        self.connected = asyncio.Event()
        self.address = ""
        self._socket = None
        self._commands = {}
        self._waiting = {}
        self._recent = deque(maxlen=GLOBAL_LIMIT)
        self._serial = itertools.count(1)

    @asynccontextmanager
    async def serving(self):
        site = web.Application(middlewares=[self._guard], client_max_size=10 * 2**20)
        site.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/gateway/bot", self._gateway_address),
                web.route("*", "/api/applications/{application}/commands", self._sync),
                web.post("/api/users/@me/channels", self._open_direct),
                web.get("/api/channels/{channel}/messages", self._history),
                web.post("/api/channels/{channel}/messages", self._send),
                web.patch("/api/channels/{channel}/messages/{message}", self._edit),
                web.post("/api/interactions/{interaction}/{token}/callback", self._callback),
                web.route("*", "/api/webhooks/{application}/{token}{rest:.*}", self._follow_up),
            ]
        )
        runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def posts(self, guild):
        return [message for message in self.messages[channel_of(guild)] if key_of(message)]

    async def command(self, name, guild=None, user=7, focused=None, **options):
        """Use a slash command, or its autocomplete. Gives the answer, and the seconds until the acknowledgement."""
        guild, token = guild or self.guilds[0], str(next(self._serial))
        top, _, sub = name.partition(" ")
        definition = self._commands[top]
        leaf = next(option for option in definition["options"] if option["name"] == sub) if sub else definition
        types = {option["name"]: option["type"] for option in leaf["options"]}
        values = [{"name": k, "type": types[k], "value": v, "focused": k == focused} for k, v in options.items()]
        answer = self._waiting[token] = (asyncio.Future(), asyncio.Future())
        started = time.perf_counter()
        await self.dispatch(
            "INTERACTION_CREATE",
            {
                "id": str(self._snowflake()),
                "application_id": BOT["id"],
                "type": 4 if focused else 2,
                "token": token,
                "version": 1,
                "guild_id": str(guild),
                "channel": {"id": str(channel_of(guild)), "type": 0, "name": "fpl", "position": 0},
                "member": self._member(self._user(user)) | {"permissions": str(Permissions.all().value)},
                "attachment_size_limit": 10 * 2**20,
                "data": {
                    "id": definition["id"],
                    "name": top,
                    "type": 1,
                    "options": [{"name": sub, "type": 1, "options": values}] if sub else values,
                },
            },
        )
        try:
            acknowledged = await answer[0] - started
            return await answer[1], acknowledged
        finally:
            del self._waiting[token]

    async def dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._serial), "d": data})

    @web.middleware
    async def _guard(self, request, handler):
        if request.path.startswith(("/gateway", "/api/interactions", "/api/webhooks")):
            return await handler(request)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        self.requests += 1
        now = time.monotonic()
        if len(self._recent) == GLOBAL_LIMIT and now - self._recent[0] < 1:
            self.rate_limited += 1
            return too_many(1 - (now - self._recent[0]), everywhere=True)
        self._recent.append(now)
        request[BODY] = await _body(request)  # Read first, so that it can still be acted on if the sender dies.
        if self.fault and request.path.startswith("/api/channels"):
            return await self.fault(request, handler)
        return await handler(request)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type == WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2:
                self._socket, self.logins, self.logins_left = socket, self.logins + 1, self.logins_left - 1
                await self._welcome()
                self.connected.set()
        if self._socket is socket:
            self.connected.clear()
        return socket

    async def _welcome(self):
        ready = {
            "user": BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.guilds],
            "session_id": "session",
            "resume_gateway_url": self._socket_address(),
            "shard": [0, 1],
            "application": {"id": BOT["id"], "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild in self.guilds:
            everyone = {"id": str(guild), "name": "@everyone", "permissions": str(Permissions.all_channel().value)}
            channels = [
                {"id": str(channel_of(guild) + place), "type": 0, "name": "fpl", "position": place}
                for place in range(15)
            ]
            await self.dispatch(
                "GUILD_CREATE",
                {
                    "id": str(guild),
                    "name": "Simulated server",
                    "unavailable": False,
                    "owner_id": "7",
                    "member_count": 30,
                    "roles": [everyone | {"colors": {"primary_color": 0}}],
                    "members": [self._member(BOT)],
                    "channels": channels,
                },
            )

    async def _me(self, request):
        return reply(BOT)

    async def _application(self, request):
        about = {"name": "Touchline", "description": "", "icon": None, "verify_key": "", "owner": self._user(7)}
        return reply({"id": BOT["id"], "bot_public": True, "bot_require_code_grant": False, **about})

    async def _gateway_address(self, request):
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 3_600_000, "max_concurrency": 1}
        return reply({"url": self._socket_address(), "shards": 1, "session_start_limit": limit})

    async def _sync(self, request):
        if request.method == "PUT":
            self._commands = {c["name"]: c | {"id": "1", "application_id": BOT["id"]} for c in request[BODY]}
        return reply(list(self._commands.values()))

    async def _open_direct(self, request):
        user = request[BODY]["recipient_id"]
        return reply({"id": str(user), "type": 1, "recipients": [self._user(user)]})

    async def _history(self, request):
        before = int(request.query.get("before", 2**63))
        older = [m for m in self.messages[int(request.match_info["channel"])] if int(m["id"]) < before]
        return reply(older[::-1][: int(request.query["limit"])])

    async def _send(self, request):
        body, channel = request[BODY], int(request.match_info["channel"])
        for message in self.messages[channel]:
            recent = self.clock() - datetime.fromisoformat(message["sent_at"]) < NONCE_LIFE
            if recent and body.get("enforce_nonce") and message["nonce"] == body["nonce"]:
                return reply(message)
        self.messages[channel].append(message := self._message(channel, body))
        return reply(message)

    async def _edit(self, request):
        for message in self.messages[int(request.match_info["channel"])]:
            if message["id"] == request.match_info["message"]:
                message["embeds"] = request[BODY]["embeds"]
                return reply(message)
        return reply({"message": "Unknown Message", "code": 10008}, 404)

    async def _callback(self, request):
        body = await _body(request)
        if waiting := self._waiting.get(request.match_info["token"]):
            waiting[0].set_result(time.perf_counter())
            if body["type"] != 5:  # Deferred.
                waiting[1].set_result(body["data"])
        return reply({"interaction": {"id": request.match_info["interaction"], "type": 2}})

    async def _follow_up(self, request):
        body, waiting = await _body(request) or {}, self._waiting.get(request.match_info["token"])
        progress = any(sign in (body.get("content") or "") for sign in "…%")
        if waiting and not waiting[1].done() and not progress:
            waiting[1].set_result(body)
        return reply(self._message(0, body))

    def _message(self, channel, body):
        return {
            "id": str(self._snowflake()),
            "channel_id": str(channel),
            "author": BOT,
            "type": 0,
            "content": body.get("content") or "",
            "embeds": body.get("embeds", []),
            "nonce": body.get("nonce"),
            "sent_at": self.clock().isoformat(),  # By the simulated clock. Discord has no such field.
            "edited_timestamp": None,
            "attachments": [],
        }

    def _snowflake(self):
        return time_snowflake(datetime.now(UTC)) + next(self._serial) % 2**22

    def _socket_address(self):
        return self.address.replace("http", "ws") + "/gateway"

    def _user(self, number):
        return {"id": str(number), "username": "member", "discriminator": "0", "avatar": None}

    def _member(self, user):
        return {"user": user, "roles": [], "flags": 0, "joined_at": None}


async def _body(request):
    if request.content_type.startswith("multipart"):
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else None
