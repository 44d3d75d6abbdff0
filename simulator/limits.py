"""Discord's limits on what a bot sends. Set DISCORD_OPENAPI to Discord's OpenAPI file to check against that too."""

import json
import os
import re
from functools import cache
from pathlib import Path

NONCE_SECONDS = 120  # Discord says only "a few minutes"
UPLOAD_BYTES = 10 * 1024 * 1024
_COMPONENTS_V2 = 1 << 15
_ROW, _BUTTON, _TEXT_INPUT, _LABEL = 1, 2, 4, 18


def violations(method, path, body, files=None):
    """Every limit that one request breaks, in words. `files` maps names to bytes."""
    found = []
    if path.endswith("/callback"):
        check = {4: _message, 7: _message, 8: _choices, 9: _modal}.get(body["type"])
        found += check(body.get("data") or {}) if check else []
    elif path.endswith("/commands") and method == "PUT":
        found += _size("commands", body, 100)
        for command in body:
            found += _command(command)
            found += _over(f"characters in /{command['name']}", _command_characters(command), 8000)
    elif path.endswith("/threads"):
        found += _size("thread name", body.get("name"), 100, least=1)
    elif isinstance(body, dict) and ("/messages" in path or path.startswith("/webhooks/")):
        found += _message(body)
    if method == "POST" and (path.endswith("/messages") or (path.endswith("/callback") and body["type"] == 4)):
        message = body.get("data", body)
        if not (files or (message.get("content") or "").strip() or message.get("embeds") or message.get("components")):
            found.append("an empty message")
    found += _size("files", files, 10)
    found += _over("bytes uploaded", sum(map(len, (files or {}).values())), UPLOAD_BYTES)
    if body is not None and (spec := os.environ.get("DISCORD_OPENAPI")):
        found += _against_openapi(spec, method, path, body)
    return found


def walk(components):
    for component in components or ():
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def readable(payload):
    """A message's content and embeds as one text."""
    parts = [payload.get("content")]
    for embed in payload.get("embeds") or ():
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        parts += [text for field in embed.get("fields", ()) for text in (field["name"], field["value"])]
        parts.append(embed.get("footer", {}).get("text"))
    parts += [part.get("content") for part in walk(payload.get("components"))]
    return "\n".join(filter(None, parts))


def _over(what, count, most):
    return [f"{what}: {count}, over {most}"] if count > most else []


def _size(what, value, most, least=0):
    return _over(what, len(value or ""), most) or ([f"{what}: empty"] if len(value or "") < least else [])


def _message(body):
    yield from _size("content", body.get("content"), 2000)
    yield from _size("nonce", str(body.get("nonce") or ""), 25)
    embeds = body.get("embeds") or []
    yield from _size("embeds", embeds, 10)
    texts = [text for embed in embeds for text in _embed_texts(embed)]
    for text in texts:
        yield from _size(*text)
    yield from _over("characters in embeds", sum(len(text[1] or "") for text in texts), 6000)
    for embed in embeds:
        yield from _size("embed fields", embed.get("fields"), 25)
    for attachment in body.get("attachments") or ():
        yield from _size("alt text", attachment.get("description"), 1024)
    components = body.get("components") or []
    if (body.get("flags") or 0) & _COMPONENTS_V2:
        yield from _size("components", list(walk(components)), 40)
        yield from _size("displayed text", "".join(part.get("content", "") for part in walk(components)), 4000)
    else:
        yield from _size("rows", components, 5)
    yield from _components(components)


def _embed_texts(embed):
    yield "embed title", embed.get("title"), 256
    yield "embed description", embed.get("description"), 4096
    yield "embed footer", embed.get("footer", {}).get("text"), 2048
    yield "embed author", embed.get("author", {}).get("name"), 256
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256, 1
        yield "field value", field["value"], 1024, 1


def _components(components):
    ids = [part["custom_id"] for part in walk(components) if "custom_id" in part]
    if len(ids) != len(set(ids)):
        yield f"a custom_id is used twice: {ids}"
    for custom_id in ids:
        yield from _size("custom_id", custom_id, 100, least=1)
    for part in walk(components):
        kind = part["type"]
        if kind == _ROW:
            buttons = all(child["type"] == _BUTTON for child in part["components"])
            yield from _size("components in a row", part["components"], 5 if buttons else 1, least=1)
        yield from _size("label", part.get("label"), 80 if kind == _BUTTON else 45)
        if kind == _BUTTON and not ((part.get("label") or "").strip() or part.get("emoji")):
            yield "a button with no label"
        yield from _size("placeholder", part.get("placeholder"), 100 if kind == _TEXT_INPUT else 150)
        if kind == _TEXT_INPUT:
            yield from _size("text input", part.get("value"), 4000)
            yield from _over("max_length", part.get("max_length") or 0, 4000)
        if kind == _LABEL:
            yield from _size("label description", part.get("description"), 100)
        if "options" in part or kind == 3:
            yield from _options(part.get("options", []), part.get("max_values", 1))


def _options(options, max_values):
    yield from _size("options", options, 25, least=1)
    yield from _over("max_values", max_values, len(options))
    if len({option["value"] for option in options}) != len(options):
        yield "an option's value is used twice"
    for option in options:
        yield from _size("option label", option["label"], 100, least=1)
        yield from _size("option value", option["value"], 100, least=1)
        yield from _size("option description", option.get("description"), 100)


def _choices(body):
    yield from _size("choices", body.get("choices"), 25)
    for choice in body.get("choices") or ():
        yield from _size("choice name", choice["name"], 100, least=1)
        yield from _size("choice value", str(choice["value"]), 100)


def _modal(body):
    yield from _size("modal title", body["title"], 45, least=1)
    yield from _size("modal custom_id", body["custom_id"], 100, least=1)
    yield from _size("modal components", body["components"], 5, least=1)
    yield from _components(body["components"])


def _command(command):
    name, options = command["name"], command.get("options") or []
    yield from _size(f"name {name}", name, 32, least=1)
    if "description" in command:
        yield from _size(f"description of {name}", command["description"], 100, least=1)
    yield from _size(f"options of {name}", options, 25)
    yield from _choices(command)
    if command.get("choices") and command.get("autocomplete"):
        yield f"{name} has both choices and autocomplete"
    if command.get("dm_permission") is False and command.get("contexts") != [0]:
        yield f"{name} is kept out of direct messages only by dm_permission, which is deprecated"
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"in {name} a required option follows an optional one"
    for option in options:
        yield from _command(option)


def _command_characters(part):
    own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_command_characters, [*part.get("options", ()), *part.get("choices", ())]))


@cache
def _openapi(spec):
    return json.loads(Path(spec).read_text(encoding="utf-8"))


def _against_openapi(spec, method, path, body):
    import jsonschema

    document = _openapi(spec)
    routes = [route for route in document["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path)]
    operation = document["paths"][min(routes, key=lambda route: route.count("{"))][method.lower()] if routes else {}
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    if schema is None:
        return [f"OpenAPI has no JSON body for {method} {path}"]
    validator = jsonschema.Draft202012Validator({**schema, "components": document["components"]})
    error = jsonschema.exceptions.best_match(validator.iter_errors(_as_specified(body)))
    return [f"OpenAPI: {error.json_path}: {error.message[:300]}"] if error else []


def _as_specified(value, key=None):
    """discord.py sends some ids as numbers, which Discord accepts although its specification says strings."""
    if isinstance(value, list):
        return [_as_specified(item, key) for item in value]
    if isinstance(value, dict):
        return {name: _as_specified(item, f"{key}.{name}") for name, item in value.items()}
    is_id = key and key.endswith((".users", ".roles", "attachments.id", "_id"))
    return str(value) if is_id and isinstance(value, int) else value
