"""The real `kbqas` command, in a folder and an environment of its own."""

import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from tests.support.bot_api import PATIENCE, TOKEN

KBQAS = (str(Path(sysconfig.get_path("scripts"), "kbqas")),)
TRIAL_BOT = (sys.executable, str(Path(__file__).with_name("trial_bot.py")))
ADMIN, EXPERT = 1, 2


class BotProcess:
    """By default the bot is open and unpaced, with one admin and one expert. `settings` may be changed
    between starts."""

    def __init__(self, api, folder, **settings):
        self.api, self.folder = api, folder
        self.db = folder / "kbqas.sqlite3"
        self.settings = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": api.url,
            "KBQAS_DB": self.db,
            "KBQAS_ACCESS": "open",
            "KBQAS_SEND_RATE": 0,
            "KBQAS_ADMINS": ADMIN,
            "KBQAS_EXPERTS": EXPERT,
            **settings,
        }
        self.process = None
        self._log = folder / "output.log"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.kill()

    def start(self, *arguments, command=KBQAS, **settings):
        self.settings.update(settings)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "run", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self.place(),
            )
        return self

    def run(self, *arguments, typed="", patience=PATIENCE, **settings):
        """Another `kbqas` command with the same settings, run to its end."""
        command = [*KBQAS, *map(str, arguments)]
        return subprocess.run(
            command,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=patience,
            **self.place(**settings),
        )

    def kill(self):
        self.process.kill()
        return self.exit_status()

    def stop(self):
        self.process.terminate()
        return self.exit_status()

    def exit_status(self):
        return self.process.wait(PATIENCE)

    @property
    def output(self):
        return self._log.read_text("utf-8")

    def wait_for_output(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.output:
            assert time.monotonic() < deadline, f"never printed {text!r}"
            time.sleep(0.02)
        return self.output

    def place(self, **overrides):
        """The folder and the environment, as arguments for `subprocess`."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("KBQAS_", "TELEGRAM_")) and not name.lower().endswith("_proxy")
        }
        settings = {name: str(value) for name, value in {**self.settings, **overrides}.items()}
        return {"cwd": self.folder, "env": {**inherited, **settings, "PYTHONUTF8": "1"}}
