"""`highlander doctor`: check an installation without changing it or contacting Discord."""

import argparse

from bot.errors import UserError
from bot.service.checkup import CHECKS, Advice
from bot.settings import load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 1 if anything needs fixing. Safe while the bot is serving."


def run(args: argparse.Namespace) -> int:
    try:
        settings = load_settings()
    except UserError as error:
        print(f"PROBLEM  Settings: {error}")
        return 1
    healthy = True
    for name, check in CHECKS.items():
        try:
            verdict, line = "ok", check(settings)
        except Advice as advice:
            verdict, line = "note", str(advice)
        except UserError as error:
            verdict, line = "PROBLEM", str(error)
        except OSError as error:
            verdict, line = "PROBLEM", f"Cannot use {error.filename or settings.data}: {error.strerror}."
        healthy &= verdict != "PROBLEM"
        print(f"{verdict:8} {name}: {line}", flush=True)
    return 0 if healthy else 1
