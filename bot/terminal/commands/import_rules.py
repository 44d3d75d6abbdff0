"""`highlander import rules`: add, list, show and remove the documents that the judge searches."""

import argparse
import sys
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from bot.errors import UserError
from bot.judge.documents.document_store import FORMAT, FORMAT_CHOICES, Document, DocumentStore
from bot.judge.documents.pdf_process import read_with_limits
from bot.judge.documents.reader import MAX_BYTES, MAX_TITLE
from bot.settings import load_settings
from bot.terminal.files import read_bytes
from bot.text import counted, one_line
from bot.vocabulary import FORMATS


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", metavar="FILE", help="a PDF, text, HTML or Markdown file; - reads the input")
    what.add_argument("--list", action="store_true", help="list what has been imported")
    what.add_argument("--show", metavar="NAME", help="print an import's sections")
    what.add_argument("--remove", metavar="NAME", help="remove an import")
    parser.add_argument("--title", help="what to cite FILE as (default: its first heading)")
    parser.add_argument(
        "--format",
        action="append",
        choices=list(FORMAT_CHOICES),
        type=str.lower,
        help="what FILE is for; may be repeated (default: ask, or go by its title)",
    )


def run(args: argparse.Namespace) -> int:
    store = DocumentStore(load_settings().data)
    for flag, value in (("title", args.title), ("format", args.format)):
        if value is not None and args.file is None:
            raise UserError(f"--{flag} goes with a FILE. To change a {flag}, import the file again with it.")
    if args.list:
        _list(store)
    elif args.show is not None:
        _show(store.read(store.find(args.show)))
    elif args.remove is not None:
        name = store.find(args.remove)
        store.remove(name)
        print(f"Removed {name}.")
    else:
        _add(store, args.file, one_line(args.title or ""), _formats(args.format or []))
    return 0


def _add(store: DocumentStore, file: str, title: str, formats: tuple[str, ...]) -> None:
    if len(title) > MAX_TITLE:
        raise UserError(f"A title can have {MAX_TITLE} characters. Give a shorter one.")
    data = read_bytes(file, MAX_BYTES)
    try:
        parsed = read_with_limits(data, file)
    except UserError as error:
        raise UserError(f"{'The input' if file == '-' else file} was not imported. {error}") from error
    if name := store.name_with_text(parsed.sections):
        _change(store, name, title, formats)
        return
    title, file_name = title or parsed.title, one_line(Path(file).name)
    if not formats and file != "-" and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        formats = _ask(Document(FORMAT, title, file_name, datetime.now(UTC), parsed.sections, (), parsed.title))
    namesakes = [name for name, document in store.documents().items() if document.title == title]
    name = store.add(title, file_name, parsed.sections, formats, parsed.title)
    document = store.read(name)
    print(f"Imported {_summary(name, document)}")
    hint = f"Look it over with --show {name}. If it is the wrong file: highlander import rules --remove {name}"
    print(f"{_scope(document)} {hint}")
    if blank := parsed.pages_without_text:
        more = ", ..." if len(blank) > 20 else ""
        print(f"Pages with no text, so not searched: {', '.join(map(str, blank[:20]))}{more}.")
    for other in namesakes:
        print(f"{other} has the same title. If this replaces it: highlander import rules --remove {other}")


def _change(store: DocumentStore, name: str, title: str, formats: tuple[str, ...]) -> None:
    old = store.read(name)
    new = msgspec.structs.replace(old, title=title or old.title, formats=formats or old.formats)
    if new == old:
        print(f"Already imported as {name}; nothing changed.")
        return
    store.write(name, msgspec.structs.replace(new, own_title=old.own_title or old.title))
    print(f"Already imported as {name}; its title is {'now' if new.title != old.title else 'still'} {new.title}.")
    if new.formats != old.formats:
        print(_scope(new))


def _formats(choices: list[str]) -> tuple[str, ...]:
    return tuple(format for format in FORMATS if any(format in FORMAT_CHOICES[choice] for choice in choices))


def _ask(document: Document) -> tuple[str, ...]:
    """The formats that the host types. The end of the input leaves them to the document's title."""
    default = next((choice for choice, formats in FORMAT_CHOICES.items() if formats == document.applies_in), "all")
    print(f"Which formats is {document.title} for? Type Two's rules and their updates hold in all of them.")
    while True:
        try:
            typed = input(f"{', '.join(FORMAT_CHOICES)} [{default}]: ").lower().replace(",", " ").split()
        except EOFError:
            return ()
        if FORMAT_CHOICES.keys() >= set(typed):
            return _formats(typed or [default])
        print("Type one or more of these words.")


def _scope(document: Document) -> str:
    formats = document.applies_in
    where = "every format" if len(formats) in (0, len(FORMATS)) else f"{' and '.join(formats)} only"
    if document.formats:
        return f"It is quoted in {where}."
    why = "Going by its title," if formats else "No format was given, so"
    return f"{why} it is quoted in {where}. To change that, import the file with --format."


def _list(store: DocumentStore) -> None:
    if not store.names():
        print("Nothing is imported. Add a rulebook or an update post with: highlander import rules FILE")
    for name in store.names():
        try:
            document = store.read(name)
            print(f"{_summary(name, document)} From {document.file}, {document.imported:%Y-%m-%d}. {_scope(document)}")
        except UserError as error:
            print(error)


def _show(document: Document) -> None:
    print(document.title)
    for section in document.sections:
        under = f"{section.under} > " if section.under else ""
        page = f" (page {section.page})" if section.page else ""
        print(f"\n== {under}{section.heading}{page}\n{section.text}")


def _summary(name: str, document: Document) -> str:
    return f"{name}: {document.title}, {counted(len(document.sections), 'section')}."
