"""Describes what a release promises, as lines of text: its Python names, its stored structs and its commands."""

import inspect
import io
import re
from contextlib import redirect_stdout, suppress
from importlib import import_module

import msgspec.inspect

from bot.engine import Action, Deck, Event, View, actions
from bot.terminal.cli import main

PUBLIC_MODULES = ("bot.engine", "bot.engine.notation")


def python_names():
    """Each public name, with its arguments in order if it takes any."""
    found = {}
    for module in map(import_module, PUBLIC_MODULES):
        found |= {f"{module.__name__}.{name}": getattr(module, name) for name in module.__all__}
    for name, value in vars(actions).items():
        if not name.startswith("_") and (
            name in ("ASK", "Action") or getattr(value, "__module__", "") == actions.__name__
        ):
            found[f"{actions.__name__}.{name}"] = value
    effects = import_module("bot.engine.effects")
    found |= {f"bot.engine.effects.{name}": getattr(effects, name) for name in ("Effect", "Condition")}
    found["bot.catalog.playable.library"] = import_module("bot.catalog.playable").library
    return {name: _arguments(value) for name, value in found.items()}


def _arguments(value):
    if not (inspect.isclass(value) or inspect.isroutine(value)):
        return []
    parameters = inspect.signature(value).parameters.values()
    return ["*" * (p.kind is p.KEYWORD_ONLY) + str(p.replace(annotation=p.empty)) for p in parameters]


def stored_types():
    """msgspec's description of each struct that can be stored."""
    found, waiting = {}, list(msgspec.inspect.multi_type_info([Event, Action, View, Deck]))
    while waiting:
        match waiting.pop():
            case msgspec.inspect.StructType() as struct if struct.cls not in found:
                found[struct.cls] = struct
                waiting += [field.type for field in struct.fields]
            case msgspec.inspect.UnionType(types=parts) | msgspec.inspect.TupleType(item_types=parts):
                waiting += parts
            case msgspec.inspect.VarTupleType(item_type=part) | msgspec.inspect.DictType(value_type=part):
                waiting.append(part)
    return list(found.values())


def stored_structs():
    """Each stored struct's fields in order, by its tag or else its name. A default is left out when it is stored."""
    return {
        f"tag {struct.tag}" if struct.tag else struct.cls.__name__: [
            field.encode_name if field.required else f"{field.encode_name}={field.default!r}" for field in struct.fields
        ]
        for struct in stored_types()
    }


def terminal_commands(*words):
    """Each subcommand's usage, as its flags, their choices and its positional arguments."""
    with redirect_stdout(io.StringIO()) as output, suppress(SystemExit):
        main([*words, "--help"])
    text = re.sub(r"\x1b\[[0-9;]*m", "", output.getvalue())
    name = " ".join(["highlander", *words])
    usage = " ".join(text.partition("\n\n")[0].split()).removeprefix(f"usage: {name}")
    # Newer Pythons write an optional argument inside the group of flags that it excludes.
    usage, parts = re.sub(r"(?<=\| )([A-Z]+)", r"[\1]", usage), []
    for flag, value, positional in re.findall(r"(--?[\w-]+)(?: ([A-Z]+|\{.*?\}))?|(\[?[A-Za-z]+)", usage):
        choices = value.strip("{}").split(",") if value.startswith("{") else ["VALUE"] if value else []
        parts += [f"{flag} {choice}" for choice in choices] or [
            flag or ("[ARGUMENT]" if positional[0] == "[" else "ARGUMENT")
        ]
    found = {name: parts}
    if usage.endswith(" ..."):
        for subcommand in re.findall(r"^ {4}(\w+)", text, re.MULTILINE):
            found |= terminal_commands(*words, subcommand)
    return found


def slash_commands(registered, above=""):
    """Each command and option that Discord was given, with its type, its choices and whether it is required."""
    found = {}
    for part in registered:
        name = f"{above} {part['name']}" if above else f"/{part['name']}"
        found[name] = [f"type {part['type']}", "required" if part.get("required") else "optional"]
        found[name] += [f"choice {choice['value']}" for choice in part.get("choices", ())]
        found[name] += [f"{key} {part[key]}" for key in ("autocomplete", "contexts") if part.get(key)]
        found |= slash_commands(part.get("options", ()), name)
    return found
