"""Serving a built site to this computer alone."""

import os
import re
from functools import partial
from html import unescape
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

PORT = 8000


class Server(ThreadingHTTPServer):
    """A browser keeps answers by the site's address, so each course has a path of its own."""

    allow_reuse_address = os.name != "nt"  # where it would let two servers share the port

    def __init__(self, folder: Path, port: int = PORT) -> None:
        if not (front := folder / "index.html").is_file():
            raise ValueError(f"There is no site in {folder}. `course handouts` builds one.")
        if not 0 <= port < 2**16:
            raise ValueError(f"A port is a number up to 65535, and not {port}.")
        title = re.search(r"<title>(.*?)</title>", front.read_text(encoding="utf-8"), re.DOTALL)
        words = re.findall(r"[^\W_]+", unescape(title[1]).lower() if title else "")
        self.folder, self.prefix = folder.resolve(), f"/{quote('-'.join(words) or 'course')}/"
        try:
            super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(self.folder)))
        except OSError as error:
            raise ValueError(
                f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
            ) from None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{self.prefix}"

    def handle_error(self, *_: Any) -> None:
        """A browser often hangs up in the middle of a file."""


class _Handler(SimpleHTTPRequestHandler):
    server: Server
    # The system's own table may be wrong about these, and a browser insists on them.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}
    extensions_map |= {".txt": "text/plain; charset=utf-8"}

    def send_head(self) -> Any:
        if self.path in ("/", self.server.prefix[:-1]):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.server.prefix)
            return self.end_headers()
        is_ours = self.path.startswith(self.server.prefix)
        self.path = self.path[len(self.server.prefix) - 1 :]
        if not is_ours or re.search(r"[/\\]\.|\0", unquote(self.path.partition("?")[0])):
            return self.send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a rebuild shows at once
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass
