"""Who is asking: the machine's owner, or one of the visitors of a shared server."""

import os
import re
import secrets
from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goanalysis.model.errors import InputError
from goanalysis.model.links import LOOPBACK

COOKIE = "goanalysis"
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
PROXY_HEADER = re.compile(r"forwarded|via|x-forwarded-.*|x-real-ip|cf-connecting-ip", re.IGNORECASE)


def public_url() -> str:
    return os.environ.get("GOANALYSIS_PUBLIC_URL", "")


def is_shared(headers: Mapping[str, str], address: str | None, port: int) -> bool:
    """Whether anybody but the owner may be behind a request to a server at this address.

    A proxy that adds no header still shows: the browser's origin is not the server's own.
    """
    origin = urlsplit(headers.get("origin", ""))
    direct = origin.hostname in LOOPBACK and (origin.port or 80) == port
    proxied = any(PROXY_HEADER.fullmatch(name) for name in headers)
    return address not in LOOPBACK or bool(public_url()) or proxied or not direct


def token() -> str | None:
    """The current visitor's token, or None for the owner."""
    headers = st.context.headers
    server = st.get_option("server.address"), st.get_option("server.port")
    # Only a test harness runs a page without a request.
    if not headers or not is_shared(headers, *server):
        return None
    found = st.context.cookies.get(COOKIE, "")
    if not TOKEN.fullmatch(found):
        raise InputError(
            "This server is shared, and knows your workspace by a cookie. "
            "Allow cookies for this site and reload."
        )
    return found


class Doorman:
    """Gives each browser a token in a cookie, which no link or report can carry away."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if scope["type"] == "websocket" and _is_foreign(request):
            # Streamlit refuses it too, but first asks the internet for this machine's address.
            return await send({"type": "websocket.close", "code": 1008})

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "text/html" in headers.get("content-type", ""):
                    headers.append("set-cookie", _cookie(request))
                    headers["cache-control"] = "no-store"
            await send(message)

        await self.app(scope, receive, with_cookie)


def _cookie(request: HTTPConnection) -> str:
    known = request.cookies.get(COOKIE, "")
    value = known if TOKEN.fullmatch(known) else secrets.token_urlsafe(32)
    secure = "; Secure" if request.headers.get("x-forwarded-proto") == "https" else ""
    return f"{COOKIE}={value}; Max-Age={400 * 86400}; Path=/; HttpOnly; SameSite=Lax{secure}"


def _is_foreign(request: HTTPConnection) -> bool:
    origin = urlsplit(request.headers.get("origin", "http://localhost"))
    own = origin.hostname in (*LOOPBACK, urlsplit(public_url()).hostname)
    return not own and origin.netloc != request.headers.get("host")
