"""The `quintain` command."""

import argparse
import asyncio
import gc
import importlib.metadata
import importlib.util
import logging
import os
import sys
from pathlib import Path

from bot import logs, settings, tuning
from bot.demo.fights import SCENES
from db.errors import CannotOpen


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="quintain", description="A Discord bot that runs tabletop combat. With no command, it runs the bot."
    )
    parser.add_argument("--version", action="version", version=importlib.metadata.version("quintain"))
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="try the real bot on a simulated Discord, with no token or network")
    demo.add_argument("--browser", action="store_true", help="play in a clickable page on this machine")
    demo.add_argument("--game", type=str.lower, choices=SCENES, help="which game to play")
    demo.add_argument("--post", action="store_true", help="play by post, with deadlines of seconds instead of days")
    demo.add_argument("--port", type=int, help="the page's port (default: any free one)")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot is running")
    backup.add_argument("file", type=Path, help="where to write the copy; it must not exist yet")
    move = commands.add_parser("move", help="copy the SQLite database into an empty PostgreSQL one")
    move.add_argument("url", help="such as postgresql://user:password@host/database")
    commands.add_parser("doctor", help="test the token, the application, the database and the font")
    erase = commands.add_parser("erase", help="save a copy of one user's data for them, then erase it for good")
    erase.add_argument("user", type=int, metavar="USER_ID", help="their Discord user id")
    erase.add_argument("--to", type=Path, default=Path(), metavar="FOLDER", help="where the copy goes (default: here)")
    return parser


def main() -> int:
    gc.set_threshold(*tuning.COLLECTION_THRESHOLDS)  # before the rest is loaded, which then takes a fifth less time
    try:
        _run(_parser().parse_args())
    except (settings.BadSettings, CannotOpen) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print()
    except BrokenPipeError:  # the demo was piped into something like head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # or Python would walk all of it again as it exits
    return 0


def _run(arguments: argparse.Namespace) -> None:
    if arguments.command == "demo":
        _demo(arguments.browser, arguments.port, arguments.game, arguments.post)
        return
    given = settings.load()
    logs.set_up(given)
    from bot.doctor import examine
    from bot.erase import erase_user
    from bot.serve import serve
    from db import transfer

    if arguments.command == "backup":
        transfer.backup(given.database_url, arguments.file)
        print(f"Backed up to {arguments.file}")
    elif arguments.command == "move":
        counts = asyncio.run(transfer.move(given.database_url, arguments.url))
        print(
            f"Copied {counts['encounter']} fights and {counts['sheet']} sheets. Now set DATABASE_URL to that address."
        )
    elif arguments.command == "doctor":
        logging.getLogger("discord").setLevel(logging.ERROR)
        if not asyncio.run(examine(given)):
            raise settings.BadSettings("\nMend each FAULT, and run this again.")
    elif arguments.command == "erase":
        copies = asyncio.run(erase_user(given.database_url, arguments.user, arguments.to))
        done = f"Erased. Send them their copy, then delete it: {', '.join(map(str, copies))}"
        print(done if copies else "Nothing is stored for that user.")
    else:
        asyncio.run(serve(given))


def _demo(browser: bool, port: int | None, game: str | None, post: bool) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise settings.BadSettings('The demo needs the demo extra. In Quintain\'s folder, run: pip install ".[demo]"')
    from bot.demo.browser import run as run_in_browser
    from bot.demo.terminal import run as run_in_terminal

    logs.set_up(settings.Settings(log_level="WARNING"))
    asyncio.run(run_in_browser(port, game, post) if browser else run_in_terminal(game, post))
