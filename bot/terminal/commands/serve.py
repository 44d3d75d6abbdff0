"""`highlander serve`: run the Discord bot until it is told to stop."""

import argparse
import sys

from bot.settings import load_settings

NO_TOKEN = """\
highlander needs a Discord bot token, and DISCORD_TOKEN is not set.
Get one at https://discord.com/developers/applications: New Application, then Bot, then Reset Token.
Save it as DISCORD_TOKEN=your-token in a file named .env in this folder, and run `highlander serve` again."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or .env: DISCORD_TOKEN, HIGHLANDER_DATA. See docs/hosting.md."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        print(NO_TOKEN, file=sys.stderr)
        return 2

    from bot.discord_ui.runtime.serving import serve
    from bot.store.integrity import refuse_emptied
    from bot.terminal.logs import start_logging

    refuse_emptied(settings.database)  # before Discord is asked anything
    start_logging(settings)
    serve(settings, invite=lambda link: print(f"Invite the bot to a server: {link}", flush=True))
    return 0
