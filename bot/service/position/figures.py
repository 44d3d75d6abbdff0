"""Damage, Ability and the hand's size. A figure that rests on a choice comes from playing that choice."""

from collections.abc import Sequence

from bot.engine import OTHER, Action
from bot.engine import actions as a
from bot.engine.mechanics.ability import adjusted
from bot.engine.mechanics.damage import blocked_damage
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.phases.turn import draw_allowed, room
from bot.engine.views import AttackView
from bot.render.duel import words
from bot.service.decision.damage import attack_damage
from bot.service.position import moves
from bot.service.position.explanation import Explanation, Line, explained
from bot.service.position.known import Known
from bot.service.position.moves import Wanted
from bot.service.position.question import DEFENSES
from bot.text import counted

_MOST_ATTACKS = 4
_DIE = "a die decides"
_AT_ZERO = Line("You lose if your Attack Phase begins at Ability 0.", "winning")


def described(attack: AttackView) -> Line:
    traits = words.attack_traits(attack)
    name = words.attack_name(attack) + (f" ({', '.join(traits)})" if traits else "")
    notes = "".join(f" {note[:1].upper()}{note[1:]}." for note in attack.notes)
    if attack.grid is None:
        return Line(f"{name}: I cannot know its square or its damage.{notes}", "hidden-attacks")
    damage = f"{attack.damage} damage" + (f": {attack.damage_sum}" if attack.modified else "")
    rule = "head-shot" if attack.head_shot else "power-blow" if attack.power else "attack-damage"
    return Line(f"{name}, to {grid.names(attack.grid)}, for {damage}.{notes}", rule)


def damage_taken(known: Known, wanted: Wanted) -> Explanation:
    """`wanted` is the way of meeting the next attack that the lead is to suppose."""
    if not known.incoming:
        due = attack_damage(known.state, known.seat)
        lead = f"{due}, already pending." if due else "0 from attacks."
        return explained(lead, Line("No attack is waiting for you to meet it."), *ability_lines(known), *known.limits())
    first, take = known.incoming[0], a.Take(known.seat)
    if first.card is None:
        lead = "I cannot know. The attack is Hidden."
    elif wanted.move in DEFENSES:
        lead = _lead_if_defended(known, wanted)
    elif take in known.legal:
        lead = f"{cost_of(known, take)}, if you take the hit."
    else:
        lead = "Your head, if it hits." if first.head_shot else f"{first.damage}, if it hits as it now stands."
    return explained(lead[0].upper() + lead[1:], *coming_lines(known), *known.limits())


def _lead_if_defended(known: Known, wanted: Wanted) -> str:
    before, found = _defenses(known, wanted)
    plain = [one for one in found if wanted.power or not one.power] or found
    costs = {cost_of(before, one) for one in plain if wanted.power or not getattr(one, "with_cards", ())}
    if not costs:
        return "I have no figure, as I know of no such defense for you now."
    return f"{costs.pop()}." if len(costs) == 1 else "It depends on the defense."


def _defenses(known: Known, wanted: Wanted) -> tuple[Known, list[a.Defend | a.Carry]]:
    """The defenses that fit and need no Test, and the position from which they are played."""
    found = moves.ways(known, wanted)
    if not found and (opened := moves.first_step(known, wanted)):
        known, found = known.after(opened[0]), opened[1]
    return known, [one for one in found if isinstance(one, a.Defend | a.Carry) and not one.primal]


def cost_of(known: Known, action: Action) -> str:
    """What a legal defense lets through, or taking the hit costs, such as "2 damage". Not for a Hidden Attack."""
    if getattr(action, "primal", 0):  # its Test turns over cards that nobody has seen
        return "a Test decides"
    return _cost(known, known.after(action))


def coming_lines(known: Known) -> list[Line]:
    """The Pending Attacks, and what each way of meeting the first would cost."""
    lines = [described(attack) for attack in known.incoming]
    take = a.Take(known.seat)
    if take in known.legal and known.incoming[0].card:
        lines.append(supposing(known, take))
        lines += [] if _ability(known.after(take)) else [_AT_ZERO]
    lines += defended(*_defenses(known, Wanted("defend")))
    if len(known.incoming) > 1 and (end := _after_every_hit(known)):
        lines.append(_outcome("If you take them all", known, end, "pending-attack-damage"))
    return lines


def defended(known: Known, found: Sequence[Action]) -> list[Line]:
    """What is left of the next attack after each kind of defense. Cards that differ in that get a line each."""
    outcomes: dict[tuple[str, str, str], list[str]] = {}
    hidden = known.incoming[0].card is None
    for action in found:
        if not isinstance(action, a.Defend | a.Carry) or action.primal:
            continue
        dodges = moves.defending_faces(known, action)[0].kind == "dodge"
        power = not dodges and moves.is_power_block(known, action)
        kind = "dodge" if dodges else "Power Block" if power else "block"
        rule = "dodges" if dodges else "power-block" if known.incoming[0].power else "defense-phase"
        # The menus offer a defense with every card that could go with it, and those only add a choice to the figure.
        if power or not getattr(action, "with_cards", ()):
            key = kind, _outcome("", known, known.after(action), "").text, rule
            outcomes.setdefault(key, []).append(" and ".join(moves.cards_of(known, action)))
    lines = []
    for (kind, result, rule), names in outcomes.items():
        alone = sum(other == kind for other, _, _ in outcomes) == 1
        which = "" if alone else f" with {' or '.join(dict.fromkeys(names))}"
        guess = ", it fits, and no face-down text changes that" if hidden else ""
        lines.append(Line(f"If you {kind}{which}{guess}{result}", rule))
    return lines


def supposing(known: Known, take: Action) -> Line:
    if known.incoming[0].card is None:
        return described(known.incoming[0])
    return _outcome("If you take the hit", known, known.after(take), "attack-resolution")


def _after_every_hit(known: Known) -> Known | None:
    """None where a Hidden Attack, or a choice on the way, leaves it open."""
    take = a.Take(known.seat)
    while known.incoming and not known.view.outcome:
        if take not in known.legal or known.incoming[0].card is None:
            return None
        known = known.after(take)
    return known


def _cost(before: Known, after: Known) -> str:
    if after.rolled:
        return _DIE
    if outcome := after.view.outcome:
        return "you win" if outcome.winner == before.seat else "you lose the duel"
    if after.view.choice and len(after.incoming) == len(before.incoming):
        return "a choice comes first, so I cannot say"
    return f"{attack_damage(after.state, after.seat) - attack_damage(before.state, before.seat)} damage"


def _outcome(supposed: str, before: Known, after: Known, rule: str) -> Line:
    text = f"{supposed}: {_cost(before, after)}"
    if text.endswith("damage"):
        text += f", leaving Ability {_ability(after)}"
        text += ", before the choice that follows" if after.view.choice else ""
    return Line(text + ".", rule)


def _ability(known: Known) -> int:
    """After the next Ability Adjustment Phase. In the Draw/Discard Phase, this turn's is past."""
    adjusted_already = known.view.active == known.seat and known.view.phase == "draw"
    return known.side.ability if adjusted_already else adjusted(known.state, known.seat, known.player.lasting)


def ability_lines(known: Known) -> list[Line]:
    now, later, rule = known.side.ability, _ability(known), "ability-adjustment-phase"
    terms = " ".join(f"{change:+} ({cause})" for change, cause in known.side.adjustments)
    uncounted = ", not counting the attacks still to meet" if known.incoming else ""
    if not terms and now == later:
        lines = [Line(f"Your Ability is {now}, and nothing is due to change it{uncounted}.", rule)]
    else:
        text = f"Your Ability is {now}. It will be {later} at the end of your turn{uncounted}"
        lines = [Line(f"{text}: {terms}." if terms else f"{text}.", rule)]
    if not now or not later:
        lines.append(_AT_ZERO)
    return lines


def ability(known: Known) -> Explanation:
    lead = f"{_ability(known)}, " + ("before the attacks still to meet." if known.incoming else "as things stand.")
    return explained(lead, *ability_lines(known), *coming_lines(known) if known.incoming else (), *known.limits())


def damage_dealt(known: Known, wanted: Wanted) -> Explanation:
    names = {card.name for card in wanted.cards}
    played = [one for one in known.outgoing if one.card and (not names or names == {one.card.name})]
    found = [one for one in moves.ways(known, wanted) if isinstance(one, a.Attack) and not one.primal]
    if played and not (names and found):
        hits = "it hits" if len(played) == 1 else "they hit"
        lead = f"{' and '.join(str(one.damage) for one in played)}, if {hits}."
        lines = [line for attack in played for line in (described(attack), *_blocked(known, attack))]
        return explained(lead, *lines, *_reductions(known), *known.limits())
    if not found:
        return _printed(known, wanted)
    # Hiding it, or its source, changes no figure. Cards that go with it do, but only those asked about are shown.
    plain = [one for one in found if set(one.with_cards) <= names] or found
    chosen = list({(one.card, one.face, one.power, one.with_cards): one for one in reversed(plain)}.values())[::-1]
    lines, figures = [], []
    for action in chosen[: _MOST_ATTACKS * 2]:
        after = known.after(action)
        attack = after.side.chain[len(known.side.chain)]
        figures.append(_DIE if after.rolled else str(attack.damage))
        name = " with ".join(moves.cards_of(known, action))
        lines += [Line(f"{name}: {_DIE}.")] if after.rolled else [described(attack), *_blocked(after, attack)]
    lead = f"{figures[0].capitalize()}, if it hits." if names else "It depends on the attack."
    return explained(lead, *lines, *_reductions(known), *known.limits(*wanted.cards))


def _printed(known: Known, wanted: Wanted) -> Explanation:
    barrier = moves.barrier(known, wanted)
    lines = [barrier] if barrier else moves.refusals(known, wanted)
    for card in wanted.cards:
        for face in card.attacks[:1]:
            power = "" if face.power is None else f", and {face.power} as a Power Blow"
            lines.append(Line(f"{card.name} prints {face.damage} damage{power}, before any effect.", "attack-damage"))
    return explained("I have no figure, as you cannot make that attack now.", *lines, *known.limits(*wanted.cards))


def _blocked(known: Known, attack: AttackView) -> list[Line]:
    if not attack.power or attack.kind == "ranged attack" or "unblockable" in attack.verbs:
        return []
    foe, strike = PlayerContext(known.state, OTHER[known.seat]), known.player.own.chain[attack.number - 1]
    block, power_block = (blocked_damage(foe, strike, power)[0] for power in (False, True))
    return [Line(f"A block lets {block} of that through, and a Power Block {power_block}.", "power-block")]


def _reductions(known: Known) -> list[Line]:
    foe = PlayerContext(known.state, OTHER[known.seat])
    prevents = any(clause.effect.what == "damage" for clause in foe.found("preventions"))
    if prevents or foe.found("damage reduction"):
        return [Line("An effect on your opponent reduces or prevents damage. That is not counted here.")]
    return []


def hand_size(known: Known) -> Explanation:
    choice, rule = known.view.choice, "draw-discard-phase"
    if choice and choice.gives_up:
        lead = f"Discard {choice.left} now." if choice.kind == "cards" else "A question is open."
        return explained(lead, Line(choice.prompt, rule if known.view.phase == "draw" else ""))
    if known.view.active != known.seat:
        held = f"You hold {known.side.hand}, and your hand limit is {known.side.hand_limit}."
        return explained("None now. You draw or discard at the end of your own turn.", Line(held, rule))
    lines = [Line(_hand_sum(known), rule)]
    if known.incoming:
        lead = "It depends on the attacks still to meet."
        lines.append(Line(f"If they cost you no Ability and no card: {_hand_change(known)}."))
        if (end := _after_every_hit(known)) and not (end.rolled or end.view.outcome or end.view.choice):
            lines.append(Line(f"If you take every hit: {_hand_change(end)}."))
    else:
        lead = f"{_hand_change(known).capitalize()}, with your hand as it is."
    if refusal := known.player.prevention("refill"):
        lines.append(Line(refusal.reason, refusal.rule))
    return explained(lead, *lines, *ability_lines(known), *known.limits())


def _hand_sum(known: Known) -> str:
    held = known.side.hand
    return f"You hold {counted(held, 'card')}. Your hand limit at the turn's end is {held + room(known.player)}."


def _hand_change(known: Known) -> str:
    if (space := room(known.player)) < 0:
        return f"discard {-space}"
    most = draw_allowed(known.player)
    return f"draw up to {most}, and discard none" if most else "draw none, and discard none"
