"""What a question takes for granted, and what it must not rest on."""

from collections.abc import Iterator

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, preferred
from bot.catalog.errata import second_edition
from bot.judge.verdicts.facts import OTHER, SEATS, Facts, Move, NoVerdict, Seat, Versions

_NEEDS_DAMAGE = ("damage", "hurts", "ability", "loses", "draw", "discard", "hand limit")
_NO_CHANCE = ("legal", "needs exertion", "needs discard", "answers", "attacks", "card kind")


def narrow_versions(facts: Facts, catalog: Catalog) -> None:
    """Leaves of each name the different cards that it may mean to its player."""
    for move in facts.moves:
        move.cards = _versions(move.cards, move.who, facts, catalog)
        move.partners = tuple(_versions(_namesakes(one, catalog), move.who, facts, catalog)[0] for one in move.partners)
        # A card that gives up the duel is not the one that play went on after.
        going_on = tuple(card for card in move.cards if "me forfeit" not in card.effects)
        move.cards = move.cards if move is facts.moves[-1] else going_on or move.cards
    for seat, side in facts.sides.items():
        side.in_play = tuple(_versions(cards, seat, facts, catalog) for cards in side.in_play)
    facts.deck.entries = [(count, _versions(cards, "A", facts, catalog)) for count, cards in facts.deck.entries]


def _namesakes(card: CardRecord, catalog: Catalog) -> Versions:
    return tuple(other for other in catalog.named(card.name) if second_edition(other) == second_edition(card))


def _versions(cards: Versions, seat: Seat, facts: Facts, catalog: Catalog) -> Versions:
    persona = facts.sides[seat].persona
    best = preferred(cards, [persona.name] if persona else [], type_two=False)
    unlisted = persona and persona.name in catalog.personas_without_cards and len({card.owners for card in cards}) > 1
    if persona and unlisted and all(card.owners and persona.name not in card.owners for card in cards):
        raise NoVerdict(f"I do not have the text of {persona.name}'s {cards[0].title}.")
    if not facts.ask.about_a_duel and not facts.ask.about_a_card:
        return best  # Reprints play alike, but may cost differently.
    return tuple({card.reprint_of or card.id: card for card in reversed(best)}.values())[::-1]


def _cards(facts: Facts) -> Iterator[CardRecord]:
    for move in facts.moves:
        yield from (*move.cards, *move.partners)
    for versions in (
        *(cards for side in facts.sides.values() for cards in side.in_play),
        *(v for _, v in facts.deck.entries),
    ):
        yield from versions


def require_known_text(facts: Facts, catalog: Catalog) -> None:
    for card in _cards(facts):
        if second_edition(card):
            raise NoVerdict(f"I work out no verdicts on 2nd Edition cards, such as {card.title}. Go by its text.")
        if card.label != "automatic":
            can = "can apply only some of" if card.label == "partial" else "cannot apply"
            raise NoVerdict(f"I {can} the text of {card.full_name}.")
        if facts.format == "type2" and card.origin == "shipped" and not (card.basic or card.title == "Head Shot"):
            raise NoVerdict(f"My {card.title} is a First Edition card, and a Type 2 one may read differently.")
        if facts.ask.topic not in _NO_CHANCE and any(" if die " in effect for effect in card.effects):
            raise NoVerdict(f"{card.title} rolls a die, so that depends on the roll.")
        if facts.ask.topic not in _NO_CHANCE and any(" toll " in effect for effect in card.effects):
            raise NoVerdict(f"{card.title} gives a choice, so that depends on what is chosen.")
    for move in facts.attacks() if facts.ask.topic in _NEEDS_DAMAGE else ():
        if move.kind and not move.cards and move.amount is None and not facts.defenses_against(move):
            raise NoVerdict(f"That depends on the damage of the {move.kind.title()}. Name it, or give its damage.")
    for move in facts.asked if facts.ask.topic == "legal" else ():
        persona = facts.sides[move.who].persona
        if persona and move.cards and move.cards[0].owners and persona.name not in move.cards[0].owners:
            raise NoVerdict(f"{move.cards[0].title} is another Persona's card, so that depends on the deck rules.")
    for side in facts.sides.values():
        power = catalog.persona_card(side.persona) if side.persona else None
        by_attribute = facts.options and facts.ask.topic in ("burn", "exertion size")
        unknown = not power or power.label != "automatic" or second_edition(power) or facts.format == "type2"
        if side.persona and unknown and not by_attribute:
            raise NoVerdict(f"I do not have the text of {side.persona.name}'s power, which could change that.")


def require_a_position(facts: Facts) -> None:
    """A question with nothing particular in it is about a rule, which an entry answers better than a position."""
    sides = facts.sides.values()
    stated = any(s.persona or s.states or s.in_play or s.effects or s.lacks or s.attacks is not None for s in sides)
    stated = stated or any(
        side.ability is not None or side.hand is not None or side.endurance or side.no_spare for side in sides
    )
    told = [move for move in facts.moves if not move.implied]
    stated = stated or any(side.granted for side in sides) or any(move.outcome == "removed" for move in told)
    if not (
        stated
        or len(told) > 1
        or facts.ask.topic in ("exertion size", "must")
        or any(_is_particular(move, facts) for move in told)
    ):
        raise NoVerdict("")


def _is_particular(move: Move, facts: Facts) -> bool:
    if facts.ask.topic != "legal":
        return bool(
            move.identified
            or move.boosted
            or move.hidden
            or move.action == "effect"
            or move.martial
            or move.primal
            or move.search
        )
    ways = (move.hidden, move.boosted, move.martial, move.primal, move.search, move.as_if, move.off_turn, move.phase)
    kinds = (move.identified, move.kind, move.partners)
    return sum(map(bool, ways)) + any(kinds) > 1 or bool(move.off_turn)


def grant(facts: Facts, catalog: Catalog) -> None:
    """Adds what the moves need and the question does not speak of, such as the earlier parts of a Plot."""
    for move in list(facts.moves):
        persona = facts.sides[move.who].persona
        card = catalog.persona_card(persona) if persona and move.action == "use" and not move.cards else None
        if card and not any(effect.startswith(f"on use me {move.text}") for effect in card.effects):
            if move.asked:
                raise NoVerdict(f"{card.name}'s power does not do that.")
            facts.moves.remove(move)  # A power that is always on takes no move.
        for need in (need for card in move.cards[:1] for need in card.needs):
            _meet_need(need, move, facts, catalog)
    for seat in SEATS:
        side, foe = facts.sides[seat], facts.sides[OTHER[seat]]
        if side.persona:  # A card that is played against a Persona is that player's opponent's.
            against = tuple(one for one in side.in_play if f'facing "{side.persona.name}"' in one[0].needs)
            side.in_play, foe.in_play = tuple(one for one in side.in_play if one not in against), foe.in_play + against
    for seat in SEATS:
        nemesis = any(need.startswith("facing ") for cards in facts.sides[seat].in_play for need in cards[0].needs)
        if nemesis and facts.ask.who == seat and not facts.sides[seat].persona and facts.ask.topic == "legal":
            raise NoVerdict("I cannot tell whom that Nemesis is played against.")
    for seat in SEATS:
        side = facts.sides[seat]
        hidden = [move for move in facts.attacks(seat) if move.hidden]
        alone = len(facts.moves) == 1 and not any(
            one.lacks or one.persona or one.in_play for one in facts.sides.values()
        )
        taken_for_granted = "hidden" in side.granted or (hidden and (alone or not any(move.asked for move in hidden)))
        earned = any(one.boosted or one.primal for one in facts.attacks(OTHER[seat]))
        if taken_for_granted and not (earned and any(move.asked for move in hidden)):
            side.effects += ("while me may-hide",)
        for versions in side.in_play:
            for need in versions[0].needs:
                if need.startswith("facing "):
                    _meet_need(need, Move(seat, "play", versions), facts, catalog)


def _meet_need(need: str, move: Move, facts: Facts, catalog: Catalog) -> None:
    test, _, what = need.replace('"', "").partition(" ")
    side, foe = facts.sides[move.who], facts.sides[OTHER[move.who]]
    if test == "has":
        played = [card for one in facts.moves if one is not move and one.who == move.who for card in one.cards]
        told = [*(versions[0] for versions in side.in_play), *played]
        granted = {card.name for card in told if card.name in side.granted}
        of_the_plot = [card for card in told if card.title == move.cards[0].title and card.name not in granted]
        if what not in [card.name for card in told] and not (move.asked and (of_the_plot or what in side.lacks)):
            side.in_play += (catalog.named(what)[:1],)
            side.granted += (what,)
    elif test == "facing" and not foe.persona:
        foe.persona = catalog.persona(what)
    elif test == "disarmed" and not side.states:
        side.states = ("disarmed",)
    elif test == "pending" and not facts.attacks(OTHER[move.who]) and "attack" not in side.lacks:
        attack = Move(OTHER[move.who], "attack", kind="ranged attack" if what == "ranged" else "", squares=("UL",))
        facts.moves.insert(0, attack)
    elif test == "missed" and not facts.attacks(move.who):
        raise NoVerdict("That depends on whether the last attack missed.")
