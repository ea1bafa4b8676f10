"""A stand-in for Discord's webhook endpoint, on loopback, that enforces its documented limits."""

import json
import re
import threading
import time
from urllib.parse import parse_qs, urlsplit

from tests.loopback import Service

TOKEN = "s3cr3t-" + "t" * 60
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
THREAD = "555555555555555555"


class Discord(Service):
    def __init__(self):
        super().__init__()
        # What the channel shows now, after edits and deletions.
        self.messages, self.pinged, self.requests = [], [], 0
        # With this set, only that many posts are allowed before a 429 and a wait.
        self.allowance, self.wait = None, 0.25
        # What the server's AutoMod and Discord's filter of links refuse.
        self.banned_word = self.banned_link = None
        self.thread_is_locked = self.thread_is_archived = self.cloudflare_blocks = False
        # With this set, a message is posted, and the answer never comes.
        self.falls_silent = False
        self._used, self._closed_until, self._lock = 0, 0, threading.Lock()

    def respond(self, request, body):
        with self._lock:
            answer = self._answer(request, json.loads(body or "{}"))
        return None if self.falls_silent else answer

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    def _answer(self, request, body):
        self.requests += 1
        address = urlsplit(request.path)
        query = parse_qs(address.query)
        if time.monotonic() < self._closed_until:
            self.faults.append("posted before retry_after had passed")
        if self.script:
            return self.script.pop(0)
        if self.cloudflare_blocks:
            return 403, {}, "<html>Sorry, you have been blocked</html>"
        version, hook, token, message_id = re.fullmatch(
            r"/api(?:/v(\d+))?/webhooks/(\d+)/([^/]+)(?:/messages/(\d+))?", address.path
        ).groups()
        if version != "10":
            self.faults.append(f"used version {version}")
        if f"/{hook}/" not in WEBHOOK:
            return _error(404, 10015, "Unknown Webhook")
        if token != TOKEN:
            return _error(401, 50027, "Invalid Webhook Token")
        if self._used == self.allowance:
            self._used, self._closed_until = 0, time.monotonic() + self.wait
            retry_after = self.wait if int(version or 6) >= 8 else self.wait * 1000
            return 429, {}, json.dumps({"retry_after": retry_after, "global": False})
        shown = {(each["id"], str(each["thread"])): each for each in self.messages}
        earlier = shown.get((message_id, str(query.get("thread_id"))))
        if message_id and not earlier:
            return _error(404, 10008, "Unknown Message")
        if request.command == "DELETE":
            self.messages.remove(earlier)
            return 204, {}, ""
        if broken := _broken_limits(request, query, body):
            self.faults += broken
            return 400, {}, '{"code": 50035}'
        self._used += 1
        if refusal := self._refusal(query.get("thread_id"), body["content"].replace("\\", "")):
            return refusal
        self.thread_is_archived &= "thread_id" not in query
        if earlier:
            earlier.update(body)
            return 200, {}, json.dumps({"id": message_id})
        self.messages.append(body | {"id": str(self.requests), "thread": query.get("thread_id")})
        mentioned = re.findall(r"(?<!\\)<@(\d+)>", body["content"])
        self.pinged += [user for user in mentioned if user in body["allowed_mentions"]["users"]]
        return 200, {}, json.dumps({"id": str(self.requests)})

    def _refusal(self, thread, text):
        if thread not in (None, [THREAD]):
            return _error(400, 10003, "Unknown Channel")
        if thread and self.thread_is_locked:
            return _error(403, 160005, "Thread is locked")
        if self.banned_word and self.banned_word in text:
            return _error(400, 200000, "Message was blocked by automatic moderation")
        if self.banned_link and self.banned_link in text:
            return _error(400, 240000, "Message blocked by harmful links filter")
        return None


def _error(status, code, message):
    return status, {}, json.dumps({"message": message, "code": code})


def _broken_limits(request, query, body):
    headers, is_new, name = request.headers, request.command == "POST", body.get("username", "")
    mentions = body.get("allowed_mentions", {})
    limits = {
        "content": 0 < len(body["content"].encode("utf-16-le")) // 2 <= 2000,
        "embeds": "embeds" not in body,
        "parse": mentions.get("parse") == [],
        "users": len(mentions.get("users", [])) <= 100,
        "wait": (query.get("wait") == ["true"]) == is_new,
        "components": "components" not in body or query.get("with_components") == ["true"],
        "username": bool(name) == is_new and not re.search("(?i)discord|clyde|.{81}", name),
        "agent": re.fullmatch(r"DiscordBot \(https://\S+, [\d.]+\)", headers["User-Agent"]),
    }
    return [name for name, holds in limits.items() if not holds]
