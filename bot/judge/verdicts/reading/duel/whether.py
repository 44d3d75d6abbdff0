"""What a clause asks that is answered with yes or no."""

from dataclasses import replace

from bot.judge.verdicts.facts import Ask, NoVerdict, gives_power
from bot.judge.verdicts.reading.duel.forms import Form, spend
from bot.judge.verdicts.reading.patterns import BREAKS, drop, has, tagged
from bot.judge.verdicts.reading.sentences import opens_a_question
from bot.judge.verdicts.reading.tokens import Token

_DEFENSE = "block|dodge|guard|defense|power-block"
_A_CARD = f"attack|square|power-blow|named|kind|{_DEFENSE}"
_MAY = "can legal illegal work"
_HURTS = "who take damage|extra|num|it, take damage, damage hit|who, a damage, hit who too"
_GETS_PAST = "passes, attack|square|power-blow hit whose? square? block|guard|named"

# The first that fits is taken.
_FORMS = (
    Form("exhausts", ". exhaust $, do|be who? exhaust, work as exhaust", "exhaust work", given="endurance-count"),
    Form("answers", "lose whose named", "lose", what="remove"),
    Form("beheads", "keep-head", "behead keep-head can", inverted=True),
    Form("beheads", "behead", "behead can"),
    Form("loses", "survive", "die survive lose", inverted=True),
    Form("loses", "win", "win", what="win"),
    Form("loses", "die, lose $", "die lose", unless="lose it"),
    Form(
        "must", "take the? hit|damage|attack|it", "take hit damage can legal",
        also="can|legal", unless=f"named|{_DEFENSE}", what="defend", inverted=True,
    ),
    Form("sees", "see", "see can legal keep ability", given="hidden"),
    Form("hurts", "counter damage, damage counter", "counter damage", inverted=True),
    Form("hurts", _HURTS, "take damage hit", unless="can"),
    Form("must", "can keep|hold|hand-count", "can keep hold", given="hand-count", what="discard", inverted=True),
    Form("legal", "be|attack hidden", "can legal", unless="stop"),
    Form("answers", "remove", f"remove counter {_MAY}", also="named", what="remove"),
    Form("answers", "counter", f"counter {_MAY}", also="named", what="counter"),
    Form("stops", _GETS_PAST, "passes hit can", inverted=True),
    Form("stops", "stop|work|fix|recall|carry", f"fix recall {_MAY}"),
    Form("stops", "block|guard|named take", _MAY, also="can|do"),
    Form("stops", "vs", _MAY, unless="can|turn"),
    Form("stops", "whose|the block|defense|guard get"),
    Form("stops", "be who legal $", "legal"),
    Form("legal", "can|legal|illegal, have left, who get", f"left min {_MAY}"),
    Form("stops", _DEFENSE, unless="turn|hand|now|exert", given="attack|square"),
    Form("legal", "end"),
)  # fmt: skip


def asked_whether(clause: list[Token], question: list[Token]) -> Ask:
    """The words that only ask are taken out of the clause."""
    if _polarity_is_unclear(clause):
        raise NoVerdict("")
    if has(clause, "must"):
        return _owed(clause, question)
    if has(clause, "give who hidden"):  # "Does that give him a Hidden Attack?" asks what he may do.
        receiver = tagged(clause, "who")[-1]
        receiver.text = ""
        del clause[: clause.index(receiver)]
        return Ask("legal")
    form = next((form for form in _FORMS if form.fits(clause, question)), None)
    if not form:
        return _bare(clause, question)
    if form.what == "win" and not _a_card_gives_power(question):
        raise NoVerdict("")
    if form.topic == "hurts":
        drop(clause, "extra num")
    inverted = form.inverted != has(clause, "illegal")
    return replace(form.read(clause), inverted=inverted)


def _polarity_is_unclear(clause: list[Token]) -> bool:
    """A yes could be taken either way: "can't I block?", "does the Thrust beat my block?"."""
    negative = has(clause, "cannot|not") and not has(clause, "can|legal")
    beats = has(clause, "attack|square stop whose? square? block|guard|dodge") and not has(clause, "stop from|with|vs")
    return negative or beats or has(clause, "who passes")


def _bare(clause: list[Token], question: list[Token]) -> Ask:
    """A move with only a question mark after it asks whether it is legal."""
    cards = [token for token in question if has([token], _A_CARD)]
    queried = question[-1].value == "?" and len(cards) > 1 and has(clause, _A_CARD)
    words = [token for token in clause if token.tag not in BREAKS]
    if opens_a_question(words) or has(clause, "vs") or not (queried or has(question, "turn|in-a-row|then")):
        raise NoVerdict("")
    return Ask("legal")


def _owed(clause: list[Token], question: list[Token]) -> Ask:
    spend(clause, "must")
    if drop(clause, "announce") and has(question, "hidden"):
        return Ask("sees", what="power")
    if has(clause, "exert"):
        if has(question, "power-blow|power-block", "take unexerted|not") or _a_card_gives_power(question):
            drop(clause, "take not? damage", "stop damage")
            return Ask("needs exertion")
        return Form("must", "", "exert", what="exert").read(clause)
    if has(clause, "discard") and not has(question, "hand-count"):
        drop(clause, "discard again|place|extra? block|attack|dodge|card|num?")
        return Ask("needs discard")
    for what, tags in (("discard", "discard"), ("draw", "draw"), ("attack", "attack"), ("defend", _DEFENSE)):
        spends = f"{tags.replace('|', ' ')} ability hand hand-limit max play up"
        if (form := Form("must", tags, spends, unless="again|find|square", what=what)).fits(clause, question):
            return form.read(clause)
    if drop(clause, "find|play? again block|defense|card stop?"):  # "Do I need another block?"
        return Ask("stops", inverted=True)
    raise NoVerdict("")


def _a_card_gives_power(question: list[Token]) -> bool:
    return any(gives_power(card) for token in question if token.title for card in token.title.cards)
