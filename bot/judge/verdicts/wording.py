"""The facts in a sentence or two, so that the asker can see how the question was read."""

from collections.abc import Iterator

from bot.judge.verdicts.facts import SEATS, Facts, Move, Seat
from bot.judge.verdicts.gridded import name_of
from bot.text import counted
from bot.vocabulary import FORMATS

WHO: dict[Seat, str] = {"A": "You", "B": "Your opponent"}
WHOSE: dict[Seat, str] = {"A": "Your", "B": "Your opponent's"}

_ASKS = {
    "stops": "whether the attack is stopped",
    "works": "whether that mends it",
    "answers": "whether it can {what} that card",
    "needs exertion": "whether that takes an Exertion",
    "needs discard": "whether that costs a card",
    "must": "whether {who} must {what}",
    "hurts": "whether there is any damage to {who}",
    "beheads": "whether it takes {whose} head",
    "loses": "whether that loses {who} the duel",
    "exhausts": "whether that Exhausts {who}",
    "sees": "what may be known of the Hidden Attack",
    "damage": "the damage to {who}",
    "ability": "{whose} Ability at the end of the turn",
    "maximum": "{whose} maximum Ability",
    "draw": "the cards that {who} may draw at the end of the turn",
    "drawn": "the cards that this draws",
    "discard": "the cards that {who} must discard at the end of the turn",
    "hand limit": "{whose} hand limit",
    "burn": "the cards that leave {whose} Endurance",
    "attacks": "{whose} attacks this turn",
    "exertion size": "the most cards that it turns over",
    "deck": "whether a deck may be built so",
    "copies": "the most copies",
    "master cards": "the most Master cards",
    "points": "the {what} points to spend",
    "points left": "the {what} points that are left",
    "cost": "the {what} points that this costs",
    "cards short": "the cards still to add",
    "pre-game cards": "the most Pre-Game cards",
    "attribute": "that Persona's {what}",
    "card figure": "the figure in the card's text",
    "card kind": "whether the card is of the kind {what}",
}
_SIMPLE = {
    "drop": "drop* the Guard",
    "skip": "skip* the Primary Attack",
    "exert": "make* a Hard Exertion",
    "end": "end* the turn",
}


def says(seat: Seat, phrase: str) -> str:
    """The phrase with its subject. A star marks the verb, which takes an s after "Your opponent"."""
    ending = "s" if seat == "B" else ""
    return f"{WHO[seat]} {phrase.replace('have*', 'has' if ending else 'have').replace('*', ending)}"


def read_as(facts: Facts) -> str:
    parts = [FORMATS[facts.format].title] if facts.format != "classic" else []
    parts += [*(part for seat in SEATS for part in _side(seat, facts)), *_deck(facts)]
    legal = facts.ask.topic == "legal"
    parts += [says(move.who, _move(move)) for move in facts.moves if not (move.implied or (legal and move.asked))]
    told = "".join(f"{part}. " for part in parts)
    return f"{told}To decide: {_ask(facts)}."


def _ask(facts: Facts) -> str:
    ask = facts.ask
    if ask.topic == "legal":
        moves = ", then ".join(_move(move).replace("*", "") for move in facts.asked)
        return f"whether {WHO[ask.who].lower()} may {moves}{', on any square' if ask.everywhere else ''}"
    what = ask.what if ask.about_a_duel else ask.what.title()
    words = _ASKS[ask.topic].format(who=WHO[ask.who].lower(), whose=WHOSE[ask.who].lower(), what=what)
    return " ".join(words.split())


def _side(seat: Seat, facts: Facts) -> Iterator[str]:
    side = facts.sides[seat]
    known = [side.persona.name] if side.persona else []
    known += [f"{name.title()} {value}" for name, value in side.attributes.items()]
    known += [f"Ability {side.ability}"] if side.ability is not None else []
    known += [f"{counted(side.hand, 'card')} in hand"] if side.hand is not None else []
    known += [f"{counted(side.endurance, 'card')} in the Endurance"] if side.endurance is not None else []
    known += [*side.states, *(f"{versions[0].name} in play" for versions in side.in_play)]
    known += [counted(side.attacks, "attack")] if side.attacks is not None else []
    known += [effect.removeprefix("while me ").replace("-damage", " damage") for effect in side.effects]
    if known:
        yield f"{WHO[seat]}: {', '.join(known)}"


def _deck(facts: Facts) -> Iterator[str]:
    deck = facts.deck
    counts = facts.ask.topic not in ("copies", "card figure", "card kind")
    held = [f"{count} {versions[0].title}" if counts else versions[0].title for count, versions in deck.entries]
    held += [f"no {card.title}" for card in deck.without]
    figures = ((deck.size, "card"), (deck.pre_game, "Pre-Game card"), (deck.master_cards, "Master card"))
    held += [counted(count, noun) for count, noun in figures if count is not None]
    if held:
        several = any(len({card.name for card in cards}) > 1 for _, cards in deck.entries)
        versions = (", in any versions" if deck.spread else ", all of one version") if several else ""
        yield f"{'The card' if facts.ask.about_a_card else 'A deck with'} {', '.join(held)}{versions}"


def _move(move: Move) -> str:
    if move.action == "effect":
        if move.text.startswith("me heal"):
            return f"gain* {move.text.split()[-1]}"
        return f"take* {move.amount}" if move.amount else "Exhaust*" if move.text == "exhaust" else "Soft Exert*"
    if move.action == "draw":
        return f"draw* {move.amount or 'cards'}"
    if move.search and move.outcome == "missed":
        return f"Exert* for {name_of(move)}, in vain"
    card = "the Persona's power" if move.action == "use" and not move.cards else name_of(move)
    verbs = {"attack": "attack* with", "defend": "defend* with", "guard": "put* up", "play": "play*", "use": "use*"}
    if not move.cards and card.startswith(("a ", "an ")):
        verbs |= {"attack": "make*", "defend": "play*"}
    if move.action == "defend" and not move.against:
        return f"have* {card} up"
    ways = {
        "Hidden": move.hidden,
        "as a Power Blow" if move.action == "attack" else "as a Power Block": move.power,
        "as a Martial Attack": move.martial,
        "Primal" + ("" if move.icons is None else f" with {counted(move.icons, 'icon')}"): move.primal,
        **{f"with {partner.title}": True for partner in move.partners},
        "from an Exertion": move.search,
        "as if from an Exertion": move.as_if,
        "with no Exertion": move.exerts is False,
        "already in play": move.carried,
        "as an additional attack": move.additional,
        "on a square just blocked": move.blocked_square,
        "which hits": move.outcome in ("hit", "removed") and move.action == "attack",
        "which misses": move.outcome == "missed" and move.action == "defend",
        "last turn": move.last_turn,
        "in the opponent's turn": move.off_turn,
        f"in the {move.phase.title()} Phase": bool(move.phase),
    }
    return ", ".join([_SIMPLE.get(move.action) or f"{verbs[move.action]} {card}", *(way for way in ways if ways[way])])
