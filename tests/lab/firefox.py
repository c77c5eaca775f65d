"""Debian's Firefox, driven through Marionette. Playwright drives only its own builds."""

import json
import socket
import subprocess
from contextlib import contextmanager

from tests.lab.sandbox import wait_until

PLAIN_HOST = "reports.test"  # Loopback, under a name that the browser does not trust as it does localhost.
CONTROL = "\ue009"

_MARIONETTE = ("127.0.0.1", 2828)
_PREFERENCES = {
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.localDomains": PLAIN_HOST,
    "network.manage-offline-status": False,
}


@contextmanager
def firefox(sandbox):
    """It runs in the sandbox, which has no route out."""
    profile = sandbox.folder / "firefox"
    profile.mkdir()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--profile", profile]
    process = sandbox.spawn(command, {"HOME": str(profile)}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        with sandbox.network():
            connections = []
            wait_until(lambda: connections.append(socket.create_connection(_MARIONETTE)) or True, "Firefox")
        with connections[0] as connection, connection.makefile("rwb") as stream:
            yield Firefox(stream)
    finally:
        process.kill()
        process.wait()


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self.send("NewSession")

    def send(self, command, **parameters):
        """One WebDriver command."""
        message = json.dumps([0, 1, "WebDriver:" + command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _kind, _number, error, result = self._receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result

    def value(self, expression):
        return self.send("ExecuteScript", script="return " + expression, args=[])["value"]

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((each) => each.textContent)")

    def click(self, selector):
        self.send("ElementClick", id=self._find(selector))

    def click_at(self, x, y):
        moves = [{"type": "pointerMove", "x": x, "y": y}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def type(self, selector, keys):
        self.send("ElementSendKeys", id=self._find(selector), text=keys)

    def _find(self, selector):
        (reference,) = self.send("FindElement", using="css selector", value=selector)["value"].values()
        return reference

    def _receive(self):
        length = b""
        while not length.endswith(b":"):
            byte = self._stream.read(1)
            if not byte:
                raise ConnectionError("Firefox has ended.")
            length += byte
        return json.loads(self._stream.read(int(length[:-1])))
