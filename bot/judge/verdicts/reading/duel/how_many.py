"""Which figure a clause asks for."""

from bot.judge.verdicts.facts import Ask, NoVerdict
from bot.judge.verdicts.reading.duel.forms import Form, spend
from bot.judge.verdicts.reading.patterns import BREAKS, drop, has, tagged
from bot.judge.verdicts.reading.sentences import QUESTION_WORDS, opens_a_question
from bot.judge.verdicts.reading.tokens import Token

_FIGURES = "damage|ability|total|draw|burn|discard|size|max|cost"
_COUNTING = "how-many what total can must max left card phase after give next-turn up"
_OF_A_BURN = "burn deck discard lose play"
_OF_AN_EXERTION = "draw flip see find size play plain use min test"
_A_LOSS = (
    "ability who? lose|cost|take, ability named|exhaust cost|take, cost who? how-many? ability, "
    "lose|cost|take ability, how-many who? lose"
)
_NOT_COUNTED = ("how-many hidden|extra|exert|turns|times|copies", "how-many attacks hidden|discard|lose|must")

# The first that fits is taken.
_FORMS = (
    Form("burn", "card|burn|discard", _OF_A_BURN, given="martial"),
    Form("burn", "burn|deck", _OF_A_BURN),
    Form("exertion size", "exert|test|urgent", _OF_AN_EXERTION),
    Form("draw", "draw, how-many card? who? can? recall, how-many card who? can? take", "draw hand recall take"),
    Form("discard", "discard, card lose, how-many card? play $", "discard lose play"),
    Form("hand limit", "hand-limit|hand|hold|keep", "hand-limit hand hold keep"),
    Form("maximum", "max ability", "ability"),
    Form("attacks", "how-many|max|total attacks, attacks total", "play"),
    Form("damage", _A_LOSS, "ability lose cost take"),
    Form("ability", "ability|left|drop, what on|to|now, who|now|play on|to $, what who $", "ability drop play"),
    Form(
        "damage",
        "damage|take|hit|total|lose, how-many|do $, what do, play in, power-blow|attack cost",
        "damage hit lose points cost",
    ),
)


def is_terse_count(words: list[Token]) -> bool:
    """As in "damage?", "total to me?" and "I'm at?"."""
    endings = ("hit for $", "left|who|now on $", "damage take|who $", "max flip|attack $", "ability on phase $")
    return has(words[-1:], _FIGURES) or has(words[:1], "total|max") or has([*words[-3:], Token(".")], *endings)


def asked_figure(clause: list[Token], question: list[Token], effects: tuple[str, ...]) -> Ask | None:
    """None if it asks for no figure. The words that only ask are taken out of the clause."""
    words = [token for token in clause if token.tag not in BREAKS]
    terse = not (tagged(words, *QUESTION_WORDS) or opens_a_question(words) or has(words, "a damage"))
    if not (has(words, "how-many|what") or has(words[:1], "max|min") or (terse and is_terse_count(words))):
        return None
    ask = _of_an_exertion(clause, question) or _of_the_hand(clause, question, effects) or _by_form(clause, question)
    spend(clause, _COUNTING)
    return ask


def _of_an_exertion(clause: list[Token], question: list[Token]) -> Ask | None:
    exerts = has(question, "urgent|test|primal|exert") and not has(
        question, "hand-count|ability-figure|exhaust|martial"
    )
    if not (exerts and has(clause, "card|draw|see|flip|find|size", "min|max exert")):
        return None
    attribute = next((token.value for token in tagged(question, "attribute")), "")
    drop(question, "must >play", "test|attribute")
    spend(clause, f"{_OF_AN_EXERTION} attribute")
    return Ask("exertion size", what=attribute)


def _of_the_hand(clause: list[Token], question: list[Token], effects: tuple[str, ...]) -> Ask | None:
    if has(clause, "draw") and any(effect.startswith("on attack") for effect in effects):
        return Form("drawn", "", "draw").read(clause)
    if has(clause, "start hand") and not has(question, "num|ability-figure|named|who:B"):
        return Form("hand limit", "", "start hand plain ability draw", what="start").read(clause)
    return None


def _by_form(clause: list[Token], question: list[Token]) -> Ask:
    # "What does Hook do?" asks for a card's text.
    vague = has(clause, "what") and not has(clause, _FIGURES, "hit|attribute|take|lose|left|hand-limit|hand")
    if vague and not has(question, "num|square|power-blow|ability-figure|modifier|attack:MC"):
        raise NoVerdict("")
    if has(question, "modifier|damage|attack") and not has(question, "ability|ability-figure|draw|hand-count"):
        spend(clause, "left")  # "How much is left?" is then of the damage.
    words = [Token("attacks") if token.text.lower() in ("attacks", "atks") else token for token in clause]
    form = next((form for form in _FORMS if form.fits(words, question)), None)
    if not form or has(words, *_NOT_COUNTED):
        raise NoVerdict("")
    if form.topic == "damage" and has(question, "ability-figure") and not has(clause, "damage|take|lose|cost"):
        raise NoVerdict("")  # It may as well ask for the Ability that is left.
    if form.topic == "attacks":
        clause.remove(tagged(clause, "attack")[0])
    return form.read(clause)
