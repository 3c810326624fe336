"""Serves the simulated league on loopback, so that the real feeds can read it."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime

from aiohttp import web
from aiohttp.typedefs import Middleware

from feeds.demo.world import GAME_UPDATING, World


@asynccontextmanager
async def serve_world(
    world: World, now: Callable[[], datetime], middlewares: Sequence[Middleware] = ()
) -> AsyncIterator[str]:
    """Gives the server's address. The API is under /api/ and the archive under /archive/."""

    async def api(request: web.Request) -> web.Response:
        answer = world.api(request.match_info["path"], request.query, now())
        if answer is None:
            raise web.HTTPNotFound
        return web.json_response(answer, status=503 if answer == GAME_UPDATING else 200)

    async def archive(request: web.Request) -> web.Response:
        text = world.archive(request.match_info["season"], request.match_info["file"], now())
        if text is None:
            raise web.HTTPNotFound
        return web.Response(text=text)

    site = web.Application(middlewares=middlewares)
    site.add_routes([web.get("/api/{path:.*}", api), web.get("/archive/data/{season}/{file:.*}", archive)])
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
