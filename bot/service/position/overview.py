"""The whole position on one screen: what is coming, what each card can do or why not, and the Ability to come."""

from bot.engine import actions as a
from bot.engine.labels import label
from bot.service.position import figures, moves
from bot.service.position.card_use import use_of
from bot.service.position.explanation import Explanation, Line, Section
from bot.service.position.known import Known
from bot.service.position.moves import Wanted

_MOST_CARDS = 30  # a position can hold hundreds, and each takes several checks


def overview(known: Known) -> Explanation:
    sections = [Section("Coming at you", figures.coming_lines(known) if known.incoming else [])]
    sections.append(Section("Your attacks", [figures.described(attack) for attack in known.outgoing]))
    if known.view.to_move != known.seat:
        lead = "You are waiting for your opponent."
    else:
        choice = known.view.choice
        lead = choice.prompt if choice else "Defend, or take the hit." if known.incoming else "It is your move."
        if not choice or choice.kind in ("attack", "defense"):
            heading = "If you hold them" if known.view.rules.table else "Your cards"
            sections += [Section(heading, _cards(known)), Section("Other moves", [] if choice else _others(known))]
    sections += [Section("Ability", figures.ability_lines(known)), Section("Not counted", _limits(known))]
    return Explanation(lead, [section for section in sections if section.lines])


def _cards(known: Known) -> list[Line]:
    """Cards with the same answer share a line, and those that can be played come first."""
    held = known.held
    groups: dict[tuple[bool, Line], list[str]] = {}
    for card in held[:_MOST_CARDS]:
        uses = [use_of(known, card, exerted=True)] if card in known.own.exerted else []
        uses += [use_of(known, card)] if not uses or card in known.own.hand else []
        how = next((use.how for use in uses if use.how), None)
        groups.setdefault((how is not None, how or uses[0].why_not[0]), []).append(card.name)
    lines = []
    for (playable, line), names in sorted(groups.items(), key=lambda group: not group[0][0]):
        text = line.text if line.text.startswith(f"{names[0]} ") else f"{', '.join(names)}: {line.text}"
        lines.append(Line(f"{'✓' if playable else '✗'} {text}", line.rule))
    if len(held) > _MOST_CARDS:
        lines.append(Line(f"Ask about the other {len(held) - _MOST_CARDS} by name, with `/rule`."))
    return lines


def _others(known: Known) -> list[Line]:
    lines = []
    if known.own.carried:
        refusal = known.refusal(carry := a.Carry(known.seat))
        name = label(carry, known.view)
        lines.append(Line(f"✗ {name}: {refusal.reason}", refusal.rule) if refusal else Line(f"✓ {name}."))
    for name, wanted in (("Exert", Wanted("exert")), ("End your turn", Wanted("end"))):
        if found := moves.ways(known, wanted):
            lines.append(Line(f"✓ {name}.", moves.rule_of(found[0])))
        else:
            lines += [Line(f"✗ {name}: {line.text}", line.rule) for line in moves.refusals(known, wanted)]
    return lines + [Line(f"✓ {label(action)}.", "triggers") for action in known.legal if isinstance(action, a.Use)]


def _limits(known: Known) -> list[Line]:
    if known.view.rules.table:
        return [Line("I cannot see your hand in table mode, so these are the cards that I know of."), *known.limits()]
    unknown = (
        [Line("Your hand has a card that I do not know. To play it, use `/declare`.")] if known.holds_unknown else []
    )
    return unknown + known.limits(*known.held)
