"""Discord as an application meets it: it registers commands, and sends what people do, signed.

All that is sent to it, and every answer, is held to the limits in Discord's documentation. With
POLARHACK_TEST_DISCORD_OPENAPI naming Discord's own `openapi.json`, they must also fit that.
"""

import functools
import itertools
import json
import os
import re
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jsonschema import Draft202012Validator

from tests.herald import stand_in
from tests.herald.stand_in import THREAD, TOKEN, WEBHOOK

APP, BOT_TOKEN, CHANNEL = "777777777777777777", "a-bot.of.ours", "444444444444444444"
PRIVATE_KEY = Ed25519PrivateKey.generate()
KEY = PRIVATE_KEY.public_key().public_bytes_raw().hex()
IN_CHANNEL = {"id": CHANNEL, "type": 0}
IN_THREAD = {"id": THREAD, "type": 11, "parent_id": CHANNEL}
PRIVATE = 64

_ids = map(str, itertools.count(10**18))


def signed(interaction, age=0):
    """A request's body and headers."""
    body, timestamp = json.dumps(interaction).encode(), str(int(time.time()) - age)
    signature = PRIVATE_KEY.sign(timestamp.encode() + body).hex()
    return body, {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}


class Discord(stand_in.Discord):
    def __init__(self):
        super().__init__()
        self.commands, self.webhooks, self.may_manage_webhooks = {}, [], True
        # Answers that came after a deferral: the interaction's token, the method and the message.
        self.late = []
        # Posts a body and headers to the application, and gives the response.
        self.post = None

    def send(self, interaction):
        response = self.post(*signed(interaction))
        assert (response.status_code, response.headers["Content-Type"]) == (200, "application/json")
        answer = response.json()
        allowed = {1: [1], 2: [4, 5], 3: [4, 6, 7], 4: [8]}[interaction["type"]]
        assert answer["type"] in allowed
        assert broken_limits(answer.get("data", {}), is_whole=answer["type"] in (4, 7)) == []
        assert misfits("POST", "/interactions/1/token/callback", {}, answer) == []
        if answer["type"] in (4, 5):
            assert answer["data"]["flags"] & PRIVATE
        return answer

    def showing(self, label):
        """The channel's messages that have this button."""
        return [message for message in self.messages if label in buttons(message)]

    @property
    def read(self):
        return self.text.replace("\\", "")

    def _answer(self, request, body):
        address, method = urlsplit(request.path), request.command
        path = address.path.removeprefix("/api/v10")
        self.faults += misfits(method, path, parse_qs(address.query), body)
        if path.startswith("/webhooks/") and method != "DELETE":
            self.faults += broken_limits(body)
        if late := re.fullmatch(rf"/webhooks/{APP}/([^/]+)(/messages/@original)?", path):
            assert bool(late[2]) == (method == "PATCH")
            self.late.append((late[1], method, body))
            return 200, {}, "{}"
        if path.startswith("/webhooks/"):
            return super()._answer(request, body)
        if request.headers["Authorization"] != f"Bot {BOT_TOKEN}":
            return 401, {}, '{"code": 0}'
        status, answer = self._for_the_bot(f"{method} {path}", body)
        return status, {}, json.dumps(answer)

    def _for_the_bot(self, request, body):
        if request == "GET /applications/@me":
            return 200, {"id": APP, "name": "Frost", "verify_key": KEY}
        if request == f"PUT /applications/{APP}/commands":
            self.faults += [fault for command in body for fault in _broken_in_command(command)]
            self.commands = {command["name"]: command for command in body}
            return 200, body
        if not request.endswith(f" /channels/{CHANNEL}/webhooks"):
            return 404, {"code": 10003}
        if not self.may_manage_webhooks:
            return 403, {"code": 50013}
        if request.startswith("GET"):
            return 200, [{"id": "1", "application_id": None, "token": "pasted"}, *self.webhooks]
        self.webhooks.append({"id": WEBHOOK.split("/")[-2], "application_id": APP, "token": TOKEN})
        return 200, self.webhooks[-1]


class Person:
    """Someone in Discord. They can give only the commands and options that were registered."""

    def __init__(self, discord, name, place=IN_CHANNEL):
        self.discord, self.place = discord, place
        self.user = {"id": next(_ids), "username": name}

    def command(self, name, /, **options):
        return self.interaction(2, self._data(name, options))

    def types(self, name, /, **options):
        return Shown(self.discord.send(self.command(name, **options)))

    def is_offered(self, name, option, typed="", /, **options):
        """The suggestions: their values, by their labels."""
        data = self._data(name, options | {option: typed}, focused=option)
        answer = self.discord.send(self.interaction(4, data))
        return {choice["name"]: choice["value"] for choice in answer["data"]["choices"]}

    def press(self, label, message=None):
        """On a reply, or else on the channel's latest message that has it."""
        message = message or self.discord.showing(label)[-1]
        return self.interaction(3, {"custom_id": buttons(message)[label], "component_type": 2})

    def presses(self, label, message=None):
        return Shown(self.discord.send(self.press(label, message)))

    def interaction(self, kind, data):
        number, who = next(_ids), {"member": {"user": self.user}, "channel": self.place}
        return {"id": number, "type": kind, "token": f"token-{number}", "data": data, **who}

    def _data(self, name, options, focused=None):
        known = {option["name"]: option for option in self.discord.commands[name]["options"]}
        assert focused or options.keys() >= {n for n in known if known[n]["required"]}
        assert not focused or known[focused]["autocomplete"]
        given = []
        for option, value in options.items():
            kind, choices = known[option]["type"], known[option].get("choices")
            assert type(value) is {3: str, 4: int, 5: bool}[kind]
            assert not choices or value in [choice["value"] for choice in choices]
            given.append(
                {"name": option, "type": kind, "value": value, "focused": option == focused}
            )
        return {"name": name, "options": given}


class Shown(dict):
    """The message in an answer."""

    def __init__(self, answer):
        super().__init__(answer.get("data", {}))
        self.type, self.text = answer["type"], self.get("content", "").replace("\\", "")
        self.labels = list(buttons(self))


def buttons(message):
    rows = message.get("components", ())
    return {button["label"]: button["custom_id"] for row in rows for button in row["components"]}


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def broken_limits(data, is_whole=True):
    rows, choices = data.get("components", []), data.get("choices", [])
    every = [button for row in rows for button in row["components"]]
    ids = [button["custom_id"] for button in every]
    limits = {
        "content": not is_whole or 0 < _length(data["content"]) <= 2000,
        "pings": not is_whole or data["allowed_mentions"]["parse"] == [],
        "rows": len(rows) <= 5 and all(0 < len(row["components"]) <= 5 for row in rows),
        "labels": all(0 < _length(button["label"]) <= 80 for button in every),
        "ids": len(set(ids)) == len(ids) and all(0 < len(each) <= 100 for each in ids),
        "choices": len(choices) <= 25,
        "choice": all(0 < _length(text) <= 100 for choice in choices for text in choice.values()),
    }
    return [name for name, holds in limits.items() if not holds]


def _broken_in_command(command):
    options = command["options"]
    required = [option["required"] for option in options]
    limits = {
        "names": all(re.fullmatch(r"[-_a-z]{1,32}", each["name"]) for each in (command, *options)),
        "descriptions": all(0 < len(each["description"]) <= 100 for each in (command, *options)),
        "required first": required == sorted(required, reverse=True),
        "choices or suggestions": not any("choices" in o and "autocomplete" in o for o in options),
        "choices": not any(broken_limits(option, is_whole=False) for option in options),
    }
    return [f"/{command['name']}: {name}" for name, holds in limits.items() if not holds]


def misfits(method, path, query, body):
    """How a request differs from Discord's description of its API, if the run was given that."""
    if not (description := _description()):
        return []
    # A fixed part, such as "@me", comes before a parameter that would also match it.
    for template in sorted(description["paths"], key=lambda each: each.count("{")):
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path):
            break
    else:
        return [f"There is no {path}"]
    operation = description["paths"][template][method.lower()]
    unknown = query.keys() - {each["name"] for each in operation.get("parameters", ())}
    if "requestBody" not in operation:
        return [*unknown, *body]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": description["components"]})
    return [*unknown, *(error.message for error in validator.iter_errors(body))]


@functools.cache
def _description():
    def closed(schema):
        """Discord ignores a field that it does not know, which would hide a misspelt one."""
        is_record = schema.get("type") == "object" and "properties" in schema
        return {"additionalProperties": False} | schema if is_record else schema

    path = os.environ.get("POLARHACK_TEST_DISCORD_OPENAPI")
    return path and json.loads(Path(path).read_text("utf-8"), object_hook=closed)
