"""What the engine says to a question about a duel."""

from bot.catalog.catalog import Catalog
from bot.engine import SEATS
from bot.judge.verdicts.deciding import counts, harm, moves
from bot.judge.verdicts.deciding.opening import CARD_TEXT
from bot.judge.verdicts.deciding.position import Position
from bot.judge.verdicts.facts import Facts
from bot.judge.verdicts.verdict import Finding
from bot.judge.verdicts.wording import WHO

_DECIDERS = moves.DECIDERS | harm.DECIDERS | counts.DECIDERS


def decide_duel(facts: Facts, catalog: Catalog) -> Finding:
    position = Position(facts, catalog)
    finding = _DECIDERS[facts.ask.topic](position)
    reasons = (*(misfit.reason for misfit in position.misfits), *finding.reasons)
    if position.refusal and facts.ask.who == "B" and finding.reasons == (position.refusal.reason,):
        reasons = (f"Your opponent would be told: “{position.refusal.reason}”",)
    return finding._replace(
        reasons=tuple(map(_in_words, reasons)),
        position="\n".join(position.lines) if position.has_moves else "",
    )


def _in_words(reason: str) -> str:
    for seat in SEATS:
        reason = reason.replace(f"{{{seat}}}", WHO[seat].lower()).replace(f"{CARD_TEXT} {seat}", CARD_TEXT.lower())
    return reason[:1].upper() + reason[1:]
