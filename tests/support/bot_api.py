"""A Bot API on loopback that enforces Telegram's limits and can misbehave on request."""

import itertools
import json
import sys
import threading
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote
from xml.etree import ElementTree

TOKEN = "4242:loopback-secret_token"
BOT = {"id": 4242, "is_bot": True, "first_name": "kbqas", "username": "kbqas_test_bot"}
PATIENCE = 30  # seconds before a wait is a failure
TAGS = {"message", "b", "i", "code", "pre"}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}


@dataclass
class Shown:
    """A message of the bot's, as a person sees it."""

    chat: int
    id: int
    text: str
    buttons: dict  # label -> callback data
    method: str
    request: dict = field(repr=False)
    file: bytes | None = None


def chat_of(chat):
    return {"id": chat, "type": "private" if chat > 0 else "supergroup"}


class BotApi:
    """`faults` holds what the next sends meet: 429, 500, "drop" (no effect and no response), "cut" (an effect
    but no response) or None. `chaos`, if set, draws a fault for any other call. `violations` lists the
    limits that the bot broke."""

    def __init__(self, *, flood_limits=False, send_seconds=0.0):
        self.flood_limits, self.send_seconds = flood_limits, send_seconds
        self.shown = defaultdict(list)  # by chat; an edit is shown again under the same id
        self.notices = {}  # by callback query
        self.menus, self.files, self.refusals = {}, {}, {}  # refusals are by chat
        self.faults, self.chaos = deque(), None
        self.violations, self.calls = [], Counter()
        self.webhook = {}
        self.updates = []  # not yet confirmed
        self.ids = itertools.count(1)
        self.changed = threading.Condition()
        self._sent_at, self._poller = deque(), None
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.api = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def push(self, **content):
        with self.changed:
            self.updates.append(update := {"update_id": next(self.ids), **content})
            self.changed.notify_all()
        return update

    def wait(self, condition, patience=PATIENCE):
        with self.changed:
            found = self.changed.wait_for(condition, patience)
        assert found, f"waited in vain; violations: {self.violations}"
        return found

    def call(self, method, request):
        with self.changed:
            self.calls[method] += 1
            sending = method.startswith(("send", "edit"))
            fault = self.faults.popleft() if sending and self.faults else self.chaos and self.chaos()
        if fault == "drop":
            raise ConnectionAbortedError
        if fault not in (None, "cut"):
            raise Refusal(429, "Too Many Requests", retry_after=1) if fault == 429 else Refusal(fault, "Oops")
        with self.changed:
            try:
                result = self._send(method, request) if sending else getattr(self, f"_{method}")(request)
            finally:
                if method != "getUpdates" or not self.updates:
                    self.changed.notify_all()
        if fault == "cut":
            raise ConnectionAbortedError
        time.sleep(self.send_seconds if sending else 0)
        return result

    def _getMe(self, request):
        return BOT

    def _getUpdates(self, request):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self.updates = [
            update for update in self.updates if update["update_id"] >= int(request.get("offset", 0))
        ]
        self._poller = me = object()
        self.changed.notify_all()
        self.changed.wait_for(
            lambda: self.updates or self._poller is not me, float(request.get("timeout", 0))
        )
        if self._poller is not me:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return self.updates[:100]

    def _setWebhook(self, request):
        self.webhook = request
        return True

    def _deleteWebhook(self, request):
        return self._setWebhook({})

    def _getWebhookInfo(self, request):
        return {
            "url": self.webhook.get("url", ""),
            "has_custom_certificate": False,
            "pending_update_count": 0,
        }

    def _setMyCommands(self, request):
        commands = json.loads(request.get("commands", "[]"))
        self._require(all(0 < len(c["description"]) <= 256 for c in commands), "bad command description")
        scope = json.loads(request.get("scope", "{}"))
        key = scope.get("chat_id") or scope.get("type", "default"), request.get("language_code")
        self.menus[key] = {command["command"]: command["description"] for command in commands}
        return True

    _deleteMyCommands = _setMyCommands

    def _answerCallbackQuery(self, request):
        self._require(len(request.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        self.notices[request["callback_query_id"]] = request.get("text", "")
        return True

    def _getFile(self, request):
        name = request["file_id"]
        if len(self.files[name]) > 20_000_000:
            raise Refusal(400, "Bad Request: file is too big")
        return {"file_id": name, "file_unique_id": name, "file_path": f"documents/{name}"}

    def _send(self, method, request):
        chat = int(request["chat_id"])
        if chat in self.refusals:
            raise self.refusals[chat]
        file = request.get("document") or request.get("photo")
        text = self._plain(request.get("caption" if file else "text", ""), request.get("parse_mode"))
        self._require(file or text.strip(), "message text is empty")
        self._require(len(text.encode("utf-16-le")) // 2 <= (1024 if file else 4096), "message is too long")
        buttons = self._buttons(json.loads(request.get("reply_markup", "{}")).get("inline_keyboard", []))
        message = int(request.get("message_id") or next(self.ids))
        if method == "editMessageText":
            old = next((shown for shown in reversed(self.shown[chat]) if shown.id == message), None)
            if old is None:
                raise Refusal(400, "Bad Request: message to edit not found")
            if (old.text, old.buttons) == (text, buttons):
                raise Refusal(400, "Bad Request: message is not modified")
        if self.flood_limits:
            self._count_against_flood(chat)
        self.shown[chat].append(Shown(chat, message, text, buttons, method, request, file))
        return {
            "message_id": message,
            "date": int(time.time()),
            "chat": chat_of(chat),
            "from": BOT,
            "text": text,
        }

    def _plain(self, text, mode):
        if mode != "HTML":
            return text
        try:
            root = ElementTree.fromstring(f"<message>{text}</message>")
        except ElementTree.ParseError:
            root = ElementTree.Element("broken")
        self._require(all(element.tag in TAGS for element in root.iter()), "can't parse entities")
        return "".join(root.itertext())

    def _buttons(self, rows):
        keys = [key for row in rows for key in row]
        self._require(len(keys) <= 100 and all(len(row) <= 8 for row in rows), "reply markup is too long")
        self._require(
            all(0 < len(key["callback_data"].encode()) <= 64 for key in keys), "BUTTON_DATA_INVALID"
        )
        return {key["text"]: key["callback_data"] for key in keys}

    def _count_against_flood(self, chat):
        now = time.monotonic()
        while self._sent_at and self._sent_at[0][0] < now - 60:
            self._sent_at.popleft()
        this_second = [to for at, to in self._sent_at if at > now - 1]
        group_full = chat < 0 and sum(to == chat for _, to in self._sent_at) >= 20
        if len(this_second) >= 30 or chat in this_second or group_full:
            self.violations.append(f"flood in {chat}")
            raise Refusal(429, "Too Many Requests", retry_after=1)
        self._sent_at.append((now, chat))

    def _require(self, holds, description):
        if not holds:
            self.violations.append(description)
            raise Refusal(400, f"Bad Request: {description}")


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # a killed bot, or a drop on purpose
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self):
        token, _, method = unquote(self.path).removeprefix("/bot").partition("/")
        request = self._request()
        try:
            if token != TOKEN:
                raise Refusal(401, "Unauthorized")
            status, body = 200, {"ok": True, "result": self.server.api.call(method, request)}
        except Refusal as refusal:
            status, body = refusal.status, {key: value for key, value in refusal.body.items() if value != {}}
        self._respond(status, json.dumps(body).encode())

    def do_GET(self):
        file = self.server.api.files.get(unquote(self.path).removeprefix(f"/file/bot{TOKEN}/documents/"))
        self._respond(404 if file is None else 200, file or b"")

    def _request(self):
        size = int(self.headers.get("Content-Length", 0))
        body, kind = self.rfile.read(size), self.headers.get("Content-Type", "")
        if len(body) < size:
            raise ConnectionAbortedError
        if not kind.startswith("multipart"):
            return dict(parse_qsl(body.decode()))
        form = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
        fields = {}
        for part in form.iter_parts():
            name, content = (
                part.get_param("name", header="content-disposition"),
                part.get_payload(decode=True),
            )
            fields[name] = content if part.get_filename() else content.decode()
        return fields

    def _respond(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
