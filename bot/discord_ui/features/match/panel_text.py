"""The words of a panel, in Markdown: what happened, the attack to answer, both Abilities, the hand and the prompt."""

from collections.abc import Iterable, Sequence

from bot.discord_ui.features.match.wording import log_line, said, sums
from bot.discord_ui.kit.text import escape
from bot.engine import OTHER, Card, View
from bot.engine import actions as a
from bot.engine.labels import label
from bot.engine.model import grid
from bot.engine.views import AttackView, SideView
from bot.render.duel import words
from bot.render.duel.held import Held, held_cards
from bot.render.duel.text import hand_heading, notes_on
from bot.service.by_hand import effects
from bot.service.decision import damage
from bot.service.match_cards.wording import in_brief
from bot.service.matches.match_view import MatchView
from bot.store.matches.entries import LogLine
from bot.text import clip, counted, length, one_line

_EARLIER = "… (**Log** has the rest.)"
_LONGEST_LINE, _LONGEST_NOTE = 500, 200
_HAVE = ("they have", "you have")
_TWO_LINES = 70  # characters, on a phone
_BESIDE_THE_GRID = 26  # a longer line would wrap on a phone, and break the grid


def notices(match_view: MatchView, notice: str) -> list[str]:
    match = match_view.match
    quoted = [f"> {said(clip(text, 250), match.names)}" for text in (notice, match.frozen, match.trouble) if text]
    return ["-# Practice duel", *quoted] if match.private else quoted


def recap(match_view: MatchView, room: int) -> str:
    """What has happened, as one paragraph. If that is long, routine lines go, and then the player's own last move."""
    every, own = match_view.recap, match_view.own_lines
    for some in (every, [line for line in every if not line.routine], [one for one in every[own:] if not one.routine]):
        every = some or every
        if sum(len(line.text) for line in every) <= (_TWO_LINES if match_view.legal else room):
            break
    lines = [log_line(LogLine(clip(line.text, _LONGEST_LINE), line.undone), match_view.match.names) for line in every]
    kept: list[str] = []
    for line in reversed(lines):
        if (room := room - length(line) - 1) < len(_EARLIER) + 3:
            kept.append(_EARLIER)
            break
        kept.append(line)
    text = " ".join(reversed(kept))
    return f"-# {text}" if len(text) > 2 * _TWO_LINES else text


def new_cards(match_view: MatchView) -> list[str]:
    """What the opponent's cards in the recap and their Pending Attacks do, and their Persona on a first turn."""
    view = match_view.view
    theirs = view.side(OTHER[view.seat or "A"])
    cards: list[Card] = [*match_view.recap_cards]
    cards += [attack.card for attack in theirs.chain if attack.card and attack.status == "pending"]
    if view.turn <= 2:
        cards += [piece.card for piece in theirs.in_play if piece.card and piece.card.kind == "persona"]
    texts = ((card.name, in_brief(card)) for card in dict.fromkeys(cards) if "basic" not in card.traits)
    return [_small(f"{name}: {clip(one_line(text), _LONGEST_NOTE)}") for name, text in texts if text]


def attack_to_answer(match_view: MatchView) -> str:
    """The next Pending Attack against the player beside its grid, then those behind it."""
    view, names = match_view.view, match_view.match.names
    chain = () if view.outcome else view.side(OTHER[view.seat or "A"]).chain
    waiting = [attack for attack in chain if attack.status == "pending"]
    if not waiting:
        return ""
    first, *later = waiting
    facts = [*words.attack_traits(first), *words.attack_limits(first)]
    beside = [
        f"**{escape(clip(words.attack_name(first), _BESIDE_THE_GRID))}**",
        "Damage hidden" if first.damage is None else f"**{first.damage} damage**",
        clip(", ".join(facts) or _squares(first), _BESIDE_THE_GRID),
    ]
    lines = [f"{row} {text}" for row, text in zip(_grid(first), beside, strict=True)]
    more = [one for one in (", ".join(facts), _other_squares(first)) if one and one != beside[2]]
    face_down = sum(piece.card is None for piece in view.side(OTHER[view.seat or "A"]).in_play)
    if (beside_them := face_down - sum(attack.card is None for attack in waiting)) > 0:
        lines.append(f"**With {counted(beside_them, 'face-down card')}**")
    more += [first.damage_sum] * first.modified + notes_on(first)
    lines += [_small(words.fill("; ".join(more), names))] if more else []
    lines += [f"Then {escape(_in_a_line(attack))}" for attack in later]
    return "\n".join(lines + _button_figures(match_view, first))


def _grid(attack: AttackView) -> list[str]:
    marks = ["❓" if attack.grid is None else "❌" if attack.grid >> square & 1 else "⬜" for square in range(9)]
    return ["".join(marks[start : start + 3]) for start in (0, 3, 6)]


def _squares(attack: AttackView) -> str:
    return "" if attack.grid is None else f"to {grid.names(attack.grid)}"


def _other_squares(attack: AttackView) -> str:
    """Nothing for an attack that is named after its square."""
    return "" if words.attack_name(attack).lower().startswith(grid.names(attack.grid or 0)) else _squares(attack)


def _in_a_line(attack: AttackView) -> str:
    facts = [_other_squares(attack), "" if attack.damage is None else f"{attack.damage} damage"]
    facts += [*words.attack_traits(attack), *words.attack_limits(attack)]
    return ", ".join(filter(None, [words.attack_name(attack), *facts]))


def _button_figures(match_view: MatchView, attack: AttackView) -> list[str]:
    """A menu's options carry their own figures, but a button has no room for one."""
    known, seat = match_view.known, match_view.view.seat or "A"
    pressed = [a.Carry(seat)] + [a.Take(seat)] * (attack.card is not None)
    figures = {one: damage.in_words(known, one) for one in pressed if known and one in match_view.legal}
    telling = {one: figure for one, figure in figures.items() if figure not in ("", f"{attack.damage} damage")}
    return [_small(f"{label(one, match_view.view)}: {figure.lower()}") for one, figure in telling.items()]


def abilities(match_view: MatchView) -> str:
    view, names = match_view.view, match_view.match.names
    theirs, own = map(view.side, words.seating(view))
    both = (
        f"{who} {_ability(side)}" for who, side in (("you", own), (escape(words.player(names, theirs.seat)), theirs))
    )
    counts = f"-# Endurance: you {own.endurance}, they {theirs.endurance}. They hold {theirs.hand}."
    return f"Ability: {' · '.join(both)}\n{counts}"


def _ability(side: SideView) -> str:
    notes = [f"{words.coming(side):+} due"] * bool(words.coming(side)) + words.conditions(side)
    return f"**{side.ability}**/{side.maximum}" + f" ({', '.join(notes)})" * bool(notes)


def in_force(match_view: MatchView) -> list[str]:
    """What else bears on this move, by importance."""
    view, names = match_view.view, match_view.match.names
    side = view.side(view.seat or "A")
    lines = [words.fill(effect, names) for effect in dict.fromkeys(side.effects)]
    if view.just_blocked and view.active == view.seat:
        lines.append(f"Just blocked: {grid.names(view.just_blocked)}")
    lines += [f"Your attack: {_in_a_line(attack)}" for attack in side.chain if attack.status == "pending"]
    lines += sums(view, names, skip=OTHER[side.seat])
    return [] if view.outcome else [_small(clip(line, _LONGEST_NOTE)) for line in lines]


def in_play(match_view: MatchView) -> list[str]:
    view = match_view.view
    both = [words.in_play(view.side(seat), staying=True) for seat in words.seating(view)]
    short = len(", ".join(both[0] + both[1])) <= _TWO_LINES
    listed = [", ".join(cards) if short else counted(len(cards), "card") for cards in both]
    sides = [f"{who} {text}" for who, text, cards in zip(_HAVE, listed, both, strict=True) if cards]
    return [_small(f"In play: {'; '.join(sides)}")] if sides else []


def note(match_view: MatchView) -> str:
    text = match_view.match.note_of(match_view.view.seat)
    return _small(f"Your note: {one_line(text)}") if text else ""


def hand(match_view: MatchView) -> str:
    """The hand by name, for a panel with no picture of it. `▶` marks the cards that can be played now."""
    view = match_view.view
    cards = held_cards(view, match_view.legal)
    lines = []
    if turned := [held for held in cards if held.exerted]:
        heading = "Pick the card that you turned over, if it is one of these" if view.rules.table else "Turned over"
        lines += [f"**{heading}**", *_by_use(turned, waiting=False)]
    held = [held for held in cards if not held.exerted]
    return "\n".join([*lines, f"**{hand_heading(view)}**", *_by_use(held, waiting=not match_view.legal)])


def _by_use(cards: Sequence[Held], *, waiting: bool) -> list[str]:
    playable, others = (_listed(held for held in cards if held.playable == wanted) for wanted in (True, False))
    return [f"▶ {playable}"] * bool(playable) + [others if waiting else f"-# Not now: {others}"] * bool(others)


def _listed(cards: Iterable[Held]) -> str:
    return escape(", ".join(map(_held, cards)))


def _held(held: Held) -> str:
    gridless = held.card.gridless and not held.card.faces
    return held.card.name + f" ×{held.copies}" * (held.copies > 1) + " (needs its grid)" * bool(gridless)


def prompt(match_view: MatchView) -> str:
    view, names = match_view.view, match_view.match.names
    if view.outcome:
        asked = f"{words.headline(view, names)}."
    elif view.to_move != view.seat:
        asked = f"Waiting for {words.headline(view, names)}. You will be pinged."
    elif view.choice:
        asked = view.choice.prompt
    else:
        asked = "Defend, or take the hit." if words.next_attack(view) else "Your move."
    ending = next((action for action in match_view.legal if isinstance(action, a.End)), None)
    if ending and match_view.known:
        asked = f"{asked} {damage.ending_warning(match_view.known, ending)}".strip()
    notes = [said(match_view.caption, names), _declare_note(match_view), _effect_note(view)]
    if match_view.exerted and view.seat and (onward := a.Advance(view.seat)) in match_view.legal:
        notes.append(f"You Exerted in this phase, which limits your hand. For other cards: “{label(onward)}”.")
    if view.rules.table and view.choice and view.choice.kind in ("attack", "defense") and match_view.legal:
        notes.append("Turn the cards over yourself, and pick the one that you found.")
    small = [f"-# {line}" for note in notes for line in note.splitlines()]
    return "\n".join([f"Turn {view.turn} · **{said(clip(asked, 300), names)}**", *small])


def _declare_note(match_view: MatchView) -> str:
    view = match_view.view
    if not (match_view.legal and view.own):
        return ""
    if view.rules.table:
        return "To play a card that is not listed, use `/declare`."
    unknown = any(card.kind == "unknown" for card in view.own.hand + view.own.exerted)
    return "To play a card that the bot does not know, teach it or use `/declare`." if unknown else ""


def _effect_note(view: View) -> str:
    names = effects.left_to_apply(view)
    return f"Yours to apply by hand: {escape(clip(', '.join(names), 120))}. Use `/effect`." if names else ""


def _small(text: str) -> str:
    return f"-# {escape(text)}"
