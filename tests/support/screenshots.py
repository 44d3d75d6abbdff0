"""Draws the bot's real messages at a phone's width, in pictures and in text only, and prints their heights.

uv run --group screenshots python -m tests.support.screenshots OUT_DIR [NAME...]
"""

import argparse
import asyncio
import tempfile
from importlib.util import find_spec
from pathlib import Path

from simulator.in_process.harness import simulate
from tests.support.scenes import SCENES, stage


async def draw(folder, names):
    from simulator.in_process.phone import phone

    async with phone() as screen:
        for name in names:
            for text_only in (False, True):
                path = folder / f"{name}{'-text' if text_only else ''}.png"
                with tempfile.TemporaryDirectory() as data:
                    async with simulate(Path(data)) as sim:
                        user, message = await stage(sim, SCENES[name], text_only=text_only)
                        height = await screen.draw(sim, user, message, path)
                print(f"{height:5} px  {path}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.screenshots", description=__doc__.splitlines()[0])
    parser.add_argument("folder", metavar="OUT_DIR", type=Path)
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"{', '.join(SCENES)}; all of them by default")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in SCENES]:
        parser.error(f"there is no scene “{unknown[0]}”. The scenes are {', '.join(SCENES)}.")
    if not find_spec("playwright"):
        parser.error("Playwright is not installed. Run this with `uv run --group screenshots`.")
    args.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(draw(args.folder, args.names or SCENES))


if __name__ == "__main__":
    main()
