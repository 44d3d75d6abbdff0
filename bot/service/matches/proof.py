"""An exported match: duel notation under comments that prove its seed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine import SEATS, Action, Seat
from bot.engine.model.formats import RULES_VERSION
from bot.engine.notation import Library, read_duel, replay, write_match
from bot.engine.notation.duel import Duel
from bot.errors import UserError
from bot.render.duel.words import fill
from bot.service import versions
from bot.service.matches import fairness
from bot.store.matches.rows import Deal, Match
from bot.text import one_line

# The second is for an event's match, so that a release that knows no events asks for an upgrade.
_VERSION, _EVENT_VERSION = "1", "2"
_NEEDED = ("commitment", "secret", "a added", "b added")
_HEADER = re.compile(r"(?im)^[ \t]*#[ \t]*(record|commitment|secret|[AB] added|result) ?:(.*)$")


class Verdict(NamedTuple):
    fault: str  # empty if the deal is proved and, unless there is a `difference`, every move too
    commitment: str
    words: tuple[str, str]
    moves: int
    winner: Seat | None
    version: str = RULES_VERSION  # that the file says it began under, which nothing proves
    difference: str = ""  # what today's rules judge differently, in a file of an earlier version
    checked: int = 0  # how many of the moves are legal today, up to the first that is not
    first: Seat | None = None  # who went first, if an event chose that and the commitment covers it


def write(match: Match, deal: Deal, actions: Iterable[Action], verdicts: Iterable[str] = ()) -> str:
    """`verdicts` are the log's lines for those that judges gave."""
    header = {
        "record": _EVENT_VERSION if deal.first else _VERSION, "match": match.id, "A": match.a_name, "B": match.b_name,
        "commitment": match.commitment, "secret": deal.secret, "A added": deal.words[0], "B added": deal.words[1],
    }  # fmt: skip
    if match.status == "over":
        header["result"] = _result(match.winner)
    if match.friendly:
        header["friendly"] = "unrated"
    comments = "".join(f"# {key}: {' '.join(str(value).split())}\n" for key, value in header.items())
    comments += "".join(f"# {one_line(fill(verdict, match.names))}\n" for verdict in verdicts)
    seed = fairness.seed(deal.secret, deal.words)
    return comments + write_match(match.rules, (deal.decks[0], deal.decks[1]), seed, deal.first, actions)


def verify(text: str, library: Library, posted: str | None = None) -> Verdict:
    """`posted` is the commitment that the players saw. Raises UserError if the text is no export."""
    header = {key.lower(): value.strip() for key, value in _HEADER.findall(text)}
    if missing := [key for key in _NEEDED if key not in header]:
        raise UserError(
            f"The file has no “# {missing[0]}:” line. Use `/match export` after both players have opened the record."
        )
    if header.get("record", _VERSION) not in (_VERSION, _EVENT_VERSION):
        raise UserError("The file was exported by a newer highlander. Upgrade, and try again.")
    duel, words = read_duel(text, library), (header["a added"], header["b added"])
    commitment, state, fault = header["commitment"].lower(), duel.opening.state, ""
    sets_first = any(re.match(r"first\b", line.strip(), re.IGNORECASE) for line in text.split("\n"))
    # None for an ordinary match's commitment, and otherwise the seat that it names.
    committed = {fairness.commitment(header["secret"], seat): seat for seat in (None, *SEATS)}
    first = committed.get(commitment)
    if posted is not None and posted.strip("` ").lower() != commitment:
        fault = "The file's commitment is not the one that you gave."
    elif commitment not in committed:
        fault = "The secret is not the one that the commitment was made from."
    elif state.seed != fairness.seed(header["secret"], words):
        fault = "The seed does not follow from the secret and what the players added."
    elif (sets_first and not first) or not duel.opening.events:
        fault = "The file sets the position or the first player, which the seed alone should decide."
    elif first and not (sets_first and state.turn.seat == first):
        fault = f"The commitment says that {first} goes first, and the file does not."
    version = versions.played_under(text, duel, exported=True)
    verdict = Verdict(fault, commitment, words, len(duel.moves), None, version, first=first)
    return verdict if fault else _with_moves(verdict, duel, header.get("result"))


def _with_moves(verdict: Verdict, duel: Duel, result: str | None) -> Verdict:
    """Plays the moves by today's rules. `result` is the one that the file records, if any."""
    checked, state, version = 0, duel.opening.state, verdict.version
    line, refused = duel.moves[-1][0] if duel.moves else 0, None
    for step in replay(duel):
        if refused := step.refusal:
            line = step.line
            break
        checked, state = checked + 1, step.state
    verdict = verdict._replace(checked=checked, winner=state.outcome.winner if state.outcome else None)
    if refused:
        fault, today = f"Line {line} cannot be played after that shuffle: {refused.reason}", f"Today: {refused.reason}"
    elif not state.outcome:
        fault, today = "The moves stop before the duel ends.", "Today the duel has not ended there."
    elif result not in (None, _result(verdict.winner)):
        fault, today = "The moves lead to another result than the file gives.", f"Today: {_result(verdict.winner)}."
    else:
        return verdict
    if version == RULES_VERSION:
        return verdict._replace(fault=fault)
    if versions.is_later(version):
        raise UserError(
            f"The deal is proved, but the moves are from rules version {version}, and this is {RULES_VERSION}."
            " Upgrade, and try again."
        )
    subject = f"Line {line}" if refused else f"The end, after line {line}," if line else "The end"
    return verdict._replace(difference=f"{versions.judged_differently(subject, version)} {today}")


def _result(winner: Seat | None) -> str:
    return f"{winner} wins" if winner else "a draw"
