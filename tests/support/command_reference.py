"""docs/commands.md, from the code: `python -m tests.support.command_reference` writes it."""

import argparse
import asyncio
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands

from bot.discord_ui.runtime.client import Highlander
from bot.settings import Settings
from bot.terminal.cli import COMMANDS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"


async def slash_commands():
    """The bot's commands, loaded with no connection to Discord."""
    with TemporaryDirectory() as folder:
        # On a shard other than 0, the bot does not register its commands.
        bot = Highlander(Settings(data=Path(folder), use_model=False, shard_count=2, shard_ids=(1,)))
        await bot.setup_hook()
        await bot.database.close()
    return sorted(
        (command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)),
        key=lambda command: command.qualified_name,
    ), [command.name for command in bot.tree.get_commands() if isinstance(command, app_commands.ContextMenu)]


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _slash_row(command):
    options = (f"`{p.display_name}`{'' if p.required else ' (optional)'}: {p.description}" for p in command.parameters)
    return _row(f"`/{command.qualified_name}`", command.description, "<br>".join(options))


def _terminal_rows(name, parser, summary):
    options = []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for choice in action._choices_actions:
                yield from _terminal_rows(f"{name} {choice.dest}", action.choices[choice.dest], choice.help)
            return
        value = "|".join(action.choices) if action.choices else action.metavar or action.dest.upper()
        if action.dest != "help":
            written = " ".join([*action.option_strings[-1:], *([value] if action.nargs != 0 else [])])
            options.append(f"`{written}`" + (f": {action.help % vars(action)}" if action.help else ""))
    yield _row(f"`highlander {name}`", summary[0].upper() + summary[1:], "<br>".join(options))


async def page():
    commands, menus = await slash_commands()
    head = [_row("Command", "What it does", "Options"), "|---|---|---|"]
    lines = ["# Commands", "", "Generated from the code by `uv run python -m tests.support.command_reference`.", ""]
    lines += ["## In Discord", "", *head, *map(_slash_row, commands), ""]
    lines += [*(f"On any message: **Apps > {name}**." for name in menus), ""]
    lines += ["In a server's chat: `@bot [[Head Shot]]` shows [a card or a rule](playing.md#cards-and-rules-in-chat)."]
    lines += ["", "## In the terminal", "", *head]
    for name, summary in COMMANDS.items():
        parser = argparse.ArgumentParser()
        import_module(f"bot.terminal.commands.{name.replace(' ', '_')}").configure(parser)
        lines += _terminal_rows(name, parser, summary)
    return "\n".join(
        [
            *lines,
            "",
            "`highlander --version` prints the version. Bad input exits 2, with a message on standard error.",
            "",
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(page()), encoding="utf-8")
