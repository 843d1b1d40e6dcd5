"""An HTTP server that accepts posts from a local browser extension, and refuses web pages.

Any page can make a browser post to localhost, so three headers that a page cannot forge are
checked. `Origin` names the page. `Host` names the page's own domain if that has been pointed at
this machine (DNS rebinding). And a page may send JSON only after a preflight, which is refused.
"""

import errno
import re
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread, Timer
from typing import Any

from harness.errors import UsageError
from harness.settings.limits import MB
from harness.text import clipped

BODY_LIMIT_BYTES = 8 * MB
"""The largest body that is accepted. A body is read into memory whole."""
REQUEST_SECONDS = 5.0
"""The deadline for a whole request, so that a slow sender cannot hold a connection open.

The extension itself waits only 0.5 s.
"""

_POLL_SECONDS = 0.05
"""How often a server checks for shutdown, which bounds the delay after Ctrl-C."""
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_EXTENSION = re.compile(r"(chrome|moz|safari-web)-extension://[^/]+(/.*)?")


@contextmanager
def serving(
    ports: Sequence[int], receive: Callable[[bytes], None], warn: Callable[[str], None]
) -> Iterator[int]:
    """Serves until the block ends. Yields the port in use, the first free one of `ports`.

    `receive` is called with each body, in a thread of its own, and raises UsageError to refuse it.
    """
    servers = _bind_first(ports, receive, warn)
    with ExitStack() as stack:
        for server in servers:
            stack.enter_context(server)
            Thread(target=server.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
            stack.callback(server.shutdown)
        yield servers[0].port


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64  # A contest comes as a burst of posts.

    def __init__(
        self, host: str, port: int, receive: Callable[[bytes], None], warn: Callable[[str], None]
    ) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.receive = receive
        self.warn = warn
        super().__init__((host, port), _Handler)
        self.port: int = self.server_address[1]


def _bind_first(
    ports: Sequence[int], receive: Callable[[bytes], None], warn: Callable[[str], None]
) -> list[_Server]:
    """Binds the first port that is free on both 127.0.0.1 and ::1, and returns the servers.

    A browser may resolve `localhost` to either address, so both must be ours.
    """
    reason = ""
    for port in ports:
        servers: list[_Server] = []
        try:
            servers.append(_Server("127.0.0.1", port, receive, warn))
            servers.append(_Server("::1", servers[0].port, receive, warn))
        except OSError as error:
            if servers and error.errno != errno.EADDRINUSE:
                return servers  # This machine has no IPv6.
            reason = error.strerror or ""
            for server in servers:
                server.server_close()
        else:
            return servers
    raise UsageError(
        f"cannot listen on port {', '.join(map(str, ports))}: {reason}; give another with --port, "
        "and add it to the extension's custom ports"
    )


class _Refusal(Exception):
    """A rejected request, with the HTTP status to answer it with."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        deadline = Timer(REQUEST_SECONDS, self._hang_up)
        deadline.daemon = True
        deadline.start()
        try:
            with suppress(ConnectionError):  # The extension does not wait for the reply.
                super().handle()
        finally:
            deadline.cancel()

    def do_POST(self) -> None:
        try:
            _check_sender(self.headers)
            self._deliver(self._read_body())
        except _Refusal as refusal:
            self.server.warn(f"refused a request: {refusal}")
            self._reply(refusal.status, f"{refusal}\n")
        else:
            self._reply(HTTPStatus.OK, "")

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing. `do_POST` reports refused posts, and other requests are port scans."""

    def _read_body(self) -> bytes:
        length = self.headers.get("Content-Length", "").strip()
        if not re.fullmatch("[0-9]{1,20}", length):
            raise _Refusal(HTTPStatus.LENGTH_REQUIRED, "it does not state its length")
        if int(length) > BODY_LIMIT_BYTES:
            reason = f"it is larger than {BODY_LIMIT_BYTES // MB} MB"
            raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        body = self.rfile.read(int(length))
        if len(body) < int(length):
            raise _Refusal(HTTPStatus.REQUEST_TIMEOUT, "it was cut short, or came too slowly")
        return body

    def _deliver(self, body: bytes) -> None:
        try:
            self.server.receive(body)
        except UsageError as error:
            raise _Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None
        except OSError as error:
            reason = f"it cannot be stored: {error.strerror}"
            raise _Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, reason) from None

    def _reply(self, status: HTTPStatus, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _hang_up(self) -> None:
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


def _check_sender(headers: Message) -> None:
    """Raises _Refusal if the headers show that a web page may have sent the request."""
    for sender in (*headers.get_all("Origin", ()), *headers.get_all("Referer", ())):
        if not _EXTENSION.fullmatch(sender.strip()):
            raise _Refusal(HTTPStatus.FORBIDDEN, f"a web page sent it ({clipped(sender, 60)})")
    host = ", ".join(headers.get_all("Host", ())).strip()
    if not _LOOPBACK.fullmatch(host):
        raise _Refusal(HTTPStatus.FORBIDDEN, f"it is for {clipped(host, 60)!r}, not for localhost")
    if headers.get_content_type() != "application/json":
        raise _Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "its type is not application/json")
