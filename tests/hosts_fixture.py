"""What hosts.py and stories.py play with: an X server with a keyboard, and a browser."""

from __future__ import annotations

import functools
import http.client
import http.server
import json
import os
import re
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator, Sequence

import harness
from harness import Argument

PATIENCE_SECONDS = 60


def wait_for(read: Callable[[], str], pattern: str) -> str:
    """The first text from `read` in which `pattern` is found."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not re.search(pattern, text := read()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited for {pattern!r}, but have {text!r}")
        time.sleep(0.02)
    return text


@contextmanager
def started(command: Sequence[Argument], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen([str(word) for word in command], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server() -> Iterator[str]:
    """Gives the name of a new display."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with started(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        yield f":{int(server.stdout.readline())}"


class Window:
    """The one window of a display whose title matches."""

    def __init__(self, display: str, title: str) -> None:
        self.display = display
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        self.xdotool("windowfocus", "--sync", self.id)

    def xdotool(self, *arguments: str) -> str:
        return harness.succeed("xdotool", *arguments, env={"DISPLAY": self.display}).strip()

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def title(self) -> str:
        return self.xdotool("getwindowname", self.id)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def web_server(folder: Path) -> Iterator[str]:
    """Gives the address at which `folder` is served."""
    handler = functools.partial(QuietHandler, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Browser:
    """A WebDriver session. Elements are named by CSS selectors."""

    def __init__(self, port: int, options: dict[str, Any]) -> None:
        self.port, self.path = port, "/session"
        wanted = {"alwaysMatch": {"goog:chromeOptions": options}}
        self.path += "/" + self.call("POST", "", capabilities=wanted)["sessionId"]

    def call(self, method: str, path: str, **body: Any) -> Any:
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=harness.TIMEOUT_SECONDS)
        link.request(method, self.path + path, json.dumps(body) if method == "POST" else None)
        with link.getresponse() as response:
            value = json.load(response)["value"]
        link.close()
        if response.status != 200:
            raise AssertionError(f"{method} {path}: {value['message']}")
        return value

    def element(self, selector: str) -> str:
        (name,) = self.call("POST", "/element", using="css selector", value=selector).values()
        return f"/element/{name}"

    def visit(self, url: str) -> None:
        self.call("POST", "/url", url=url)

    def click(self, selector: str) -> None:
        self.call("POST", self.element(selector) + "/click")

    def fill(self, selector: str, text: str) -> None:
        field = self.element(selector)
        self.call("POST", field + "/clear")
        self.call("POST", field + "/value", text=text)

    def press(self, keys: str) -> None:
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("POST", "/actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def resize(self, width: int, height: int) -> None:
        """The page, which can be narrower than a window."""
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height}
        command = "Emulation.setDeviceMetricsOverride"
        self.call("POST", "/goog/cdp/execute", cmd=command, params=size)

    def text(self, selector: str) -> str:
        return str(self.call("GET", self.element(selector) + "/text"))

    def evaluate(self, script: str, *arguments: Any) -> Any:
        return self.call("POST", "/execute/sync", script=script, args=arguments)


@contextmanager
def chromium(folder: Path) -> Iterator[Browser]:
    """A browser that keeps its profile and temporary files in `folder`."""
    flags = [
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
        "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe",
        "--window-size=960,860", f"--user-data-dir={folder}/profile",
    ]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # it will not start as root otherwise
    env = {**os.environ, "TMPDIR": str(folder)}
    with started(["chromedriver", "--port=0"], env=env, stdout=subprocess.PIPE) as driver:
        assert driver.stdout
        ready = (re.search(r"started successfully on port (\d+)", line) for line in driver.stdout)
        port = int(next(filter(None, ready))[1])
        browser = Browser(port, {"binary": shutil.which("chromium"), "args": flags})
        try:
            yield browser
        finally:
            browser.call("DELETE", "")
