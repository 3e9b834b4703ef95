"""Chromium, Firefox and WebKit behind one small WebDriver client. `.ci/browsers` installs them.

Firefox takes WebDriver's commands over its own protocol, Marionette, and so needs no driver.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

import psutil

from ..browser import CHROMIUM_NAMES, QUIET
from ..conftest import need_program

PATIENCE = 120  # seconds, for a busy machine
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "Control": "\ue009"}
KEYS |= {"Shift": "\ue008", "PageDown": "\ue00f", "End": "\ue010", "Right": "\ue014"}
# Each command's name in Marionette, and its path over HTTP.
COMMANDS = {
    "Navigate": "url",
    "Back": "back",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}
FIREFOX_SETTINGS = {"marionette.port": 0, "network.dns.disabled": True}


class DriverError(Exception):
    pass


def eventually(attempt, what):
    """The first true result. Until a program has started or a page has loaded, it may fail."""
    deadline, trouble = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (OSError, DriverError) as error:
            trouble = error
        time.sleep(0.05)
    raise TimeoutError(f"Waited in vain for {what}") from trouble


class Window:
    def __init__(self, send):
        self._send = send

    def go(self, address):
        self._send("Navigate", {"url": address})

    def back(self):
        self._send("Back", {})

    def resize(self, width, height):
        """A browser has a least width, of up to 500 pixels."""
        self._send("SetWindowRect", {"width": width, "height": height})
        self.wait(f"Math.abs(innerWidth - {width}) <= 120")

    def value(self, expression):
        """Of some JavaScript, in which `$` finds an element."""
        script = f"const $ = (css) => document.querySelector(css); return {expression}"
        return self._send("ExecuteScript", {"script": script, "args": []})

    def wait(self, condition):
        eventually(lambda: self.value(f"Boolean({condition})"), condition)

    def press(self, *keys):
        """Hold these keys down together."""
        self._keys(_strokes([KEYS.get(key, key) for key in keys]))

    def type(self, text):
        self._keys([stroke for letter in text for stroke in _strokes([letter])])

    def click(self, css):
        """With the mouse, in the middle of the element's first line."""
        element = f"$({json.dumps(css)})"
        self.value(f"{element}.scrollIntoView({{ block: 'center' }})")
        box = self.value(f"{element}.getClientRects()[0].toJSON()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self._send("PerformActions", {"actions": [mouse | {"actions": steps}]})

    def _keys(self, strokes):
        self._send("PerformActions", {"actions": [{"type": "key", "id": "k", "actions": strokes}]})


def _strokes(keys):
    down = [{"type": "keyDown", "value": key} for key in keys]
    return down + [{"type": "keyUp", "value": key} for key in reversed(keys)]


@contextmanager
def window_of(name, home):
    """A window of "chromium", "firefox" or "webkit", which keeps its files in `home`."""
    start = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[name]
    with ExitStack() as stack:
        log = stack.enter_context(open(home / "log", "w"))

        def launch(command, settings=(), **options):
            environment = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
            environment |= {"HOME": str(home), **dict(settings)}
            options = {"stdout": log, "stderr": log, "env": environment} | options
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(_end, process)
            return process

        yield Window(start(launch, home, stack))


def _end(process):
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.terminate()


def _chromium(launch, home, stack):
    flags = [*QUIET, "--headless", f"--user-data-dir={home / 'profile'}"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    options = {"binary": need_program(*CHROMIUM_NAMES), "args": flags}
    launch([need_program("chromedriver"), f"--port={(port := _free_port())}"])
    return _over_http(port, {"goog:chromeOptions": options})


def _webkit(launch, home, stack):
    driver, screen = need_program("WebKitWebDriver"), need_program("Xvfb")
    screen = launch(
        [screen, "-displayfd", "1", "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE
    )
    settings = {"DISPLAY": f":{int(screen.stdout.readline())}", "NO_AT_BRIDGE": "1"}
    settings |= {"GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    launch([driver, f"--port={(port := _free_port())}"], settings)
    return _over_http(port, {})


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _over_http(port, capabilities):
    def request(method, path, body=None):
        connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        try:
            connection.request(method, path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    eventually(lambda: request("GET", "/status"), "the driver")
    wanted = {"alwaysMatch": capabilities | {"timeouts": {"script": 1000 * PATIENCE}}}
    session = request("POST", "/session", {"capabilities": wanted})["sessionId"]
    return lambda name, body: request("POST", f"/session/{session}/{COMMANDS[name]}", body)


def _firefox(launch, home, stack):
    lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_SETTINGS.items())
    (home / "user.js").write_text("".join(lines))
    program = need_program("firefox-esr", "firefox")
    launch([program, "--headless", "--marionette", "--no-remote", "--profile", home])
    port = eventually((home / "MarionetteActivePort").read_text, "Firefox")
    link = stack.enter_context(socket.create_connection(("127.0.0.1", int(port)), PATIENCE))
    incoming = stack.enter_context(link.makefile("rb"))

    def receive():  # a message is its length, a colon, and JSON
        length = b""
        while (digit := incoming.read(1)).isdigit():
            length += digit
        return json.loads(incoming.read(int(length)))

    def send(name, body):
        message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
        link.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        if error:
            raise DriverError(error)
        return (result or {}).get("value")

    receive()
    send("NewSession", {"timeouts": {"script": 1000 * PATIENCE}})
    return send
