"""The people of benchmarks.features. Each step of an admin waits for one of the texts that it expects."""

import os
import pty
import subprocess
import threading
import time
import tty

from tests.support.process import ADMIN, KBQAS
from tests.support.telegram_user import User, button

PATIENCE = 600  # seconds
STUDENT = 10


class TelegramAdmin:
    def __init__(self, api):
        self._user = User(api, ADMIN)
        self._last = None

    def say(self, text, *expected):
        self._user.send(text)
        return self._read(expected)

    def reply(self, text, *expected):
        self._user.send(text, reply_to=self._last)
        self._read(expected)

    def press(self, label, *expected):
        self._user.push_tap(self._last, button(self._last, label))
        self._read(expected)

    def upload(self, path, *expected, **fields):
        self._user.send(document=self._user.document(path.name, path.read_bytes()), **fields)
        self._read(expected)

    def _read(self, expected):
        """Notices and reports of progress may come first."""
        while True:
            self._last = self._user.read(PATIENCE)
            shown = "\n".join([self._last.text, *self._last.buttons])
            if any(text in shown for text in expected):
                return shown


class TerminalAdmin:
    """At `kbqas chat`, through a pseudo-terminal, so that a prompt marks the end of each response."""

    def __init__(self, bot):
        self._keyboard, terminal = pty.openpty()
        tty.setraw(terminal)
        self._chat = subprocess.Popen([*KBQAS, "chat"], stdin=terminal, stdout=subprocess.PIPE, **bot.place())
        os.close(terminal)
        self._lines = self._read()

    def say(self, text, *expected):
        os.write(self._keyboard, f"{text}\n".encode())
        self._lines = self._read()
        assert any(each in line for each in expected for line in self._lines), (text, self._lines)

    def reply(self, text, *expected):
        self.say(f"> {text}", *expected)

    def press(self, label, *expected):
        numbered = (line.strip("[ ").split("] ", 1) for line in self._lines if line.startswith("  ["))
        self.say(next(number for number, text in numbered if label in text), *expected)

    def upload(self, path, *expected):
        self.say(f"@{path}", *expected)

    def close(self):
        os.write(self._keyboard, b"/quit\n")
        self._chat.communicate()
        os.close(self._keyboard)

    def _read(self):
        output = b""
        while not output.endswith("\n» ".encode()):
            output += (more := self._chat.stdout.read1())
            assert more, "kbqas chat has ended"
        return output.decode().splitlines()


class Bystander(threading.Thread):
    """A student who asks ten times a second, to show whom a feature holds up."""

    def __init__(self, api):
        super().__init__(daemon=True)
        self._user = User(api, STUDENT)
        self._leaving = threading.Event()
        self._asking = threading.Lock()
        self._waits = []  # (start, end)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._leaving.set()
        self.join()

    def run(self):
        while not self._leaving.wait(0.1):
            self._ask()

    def longest_wait_since(self, moment):
        self._ask()  # which also meets what the feature has left for the next question to do
        return max(end - start for start, end in self._waits if end > moment)

    def _ask(self):
        with self._asking:
            started = time.perf_counter()
            self._user.send("Hiệu trưởng là ai?")
            self._user.read(PATIENCE)
            self._waits.append((started, time.perf_counter()))
