"""`highlander import rules`: add, list, show and remove the documents that the judge searches."""

import argparse
from pathlib import Path

import msgspec

from bot.errors import UserError
from bot.judge.documents.document_store import Document, DocumentStore
from bot.judge.documents.pdf_process import read_with_limits
from bot.judge.documents.reader import MAX_BYTES, MAX_TITLE
from bot.settings import load_settings
from bot.terminal.files import read_bytes
from bot.text import counted, one_line


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", metavar="FILE", help="a PDF, text, HTML or Markdown file; - reads the input")
    what.add_argument("--list", action="store_true", help="list what has been imported")
    what.add_argument("--show", metavar="NAME", help="print an import's sections")
    what.add_argument("--remove", metavar="NAME", help="remove an import")
    parser.add_argument("--title", help="what to cite FILE as (default: its first heading)")


def run(args: argparse.Namespace) -> int:
    store = DocumentStore(load_settings().data)
    if args.title is not None and args.file is None:
        raise UserError("--title goes with a FILE. To change a title, import the file again with it.")
    if args.list:
        _list(store)
    elif args.show is not None:
        _show(store.read(store.find(args.show)))
    elif args.remove is not None:
        name = store.find(args.remove)
        store.remove(name)
        print(f"Removed {name}.")
    else:
        _add(store, args.file, one_line(args.title or ""))
    return 0


def _add(store: DocumentStore, file: str, title: str) -> None:
    if len(title) > MAX_TITLE:
        raise UserError(f"A title can have {MAX_TITLE} characters. Give a shorter one.")
    data = read_bytes(file, MAX_BYTES)
    try:
        parsed = read_with_limits(data, file)
    except UserError as error:
        raise UserError(f"{'The input' if file == '-' else file} was not imported. {error}") from error
    if name := store.name_with_text(parsed.sections):
        existing = store.read(name)
        if title and title != existing.title:
            store.write(name, msgspec.structs.replace(existing, title=title))
            print(f"Already imported as {name}; its title is now {title}.")
        else:
            print(f"Already imported as {name}; nothing changed.")
        return
    title = title or parsed.title
    namesakes = [name for name, document in store.documents().items() if document.title == title]
    name = store.add(title, one_line(Path(file).name), parsed.sections)
    print(f"Imported {_summary(name, store.read(name))}")
    print(f"Look it over with --show {name}. If it is the wrong file: highlander import rules --remove {name}")
    if blank := parsed.pages_without_text:
        more = ", ..." if len(blank) > 20 else ""
        print(f"Pages with no text, so not searched: {', '.join(map(str, blank[:20]))}{more}.")
    for other in namesakes:
        print(f"{other} has the same title. If this replaces it: highlander import rules --remove {other}")


def _list(store: DocumentStore) -> None:
    if not store.names():
        print("Nothing is imported. Add a rulebook or an update post with: highlander import rules FILE")
    for name in store.names():
        try:
            document = store.read(name)
            print(f"{_summary(name, document)} From {document.file}, {document.imported:%Y-%m-%d}.")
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
