"""What a look shows: a card, a pile, the cards in play or the effects in force, as pages of Markdown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from discord import SelectOption

from bot.discord_ui.features.match.card_text import attributes_text, card_text, whose
from bot.discord_ui.features.match.looking import Target, card_option, look_options
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.kit.controls import option
from bot.discord_ui.kit.text import CHOICES, escape
from bot.engine import Seat
from bot.engine.effects.in_force import InForce
from bot.engine.model import grid
from bot.engine.model.cards import UNKNOWN
from bot.engine.model.wording import chosen, listed
from bot.engine.views import AttackView, PieceView, SideView
from bot.render.duel import words
from bot.render.pages import pack, paginate
from bot.service.matches.match_view import MatchView
from bot.service.matches.seen import SeenCard
from bot.service.position.looking import HeldCard, card_key
from bot.text import counted, length

_PAGE = 3000
_MOST_REASONS = 4
_NOT_SEEN = "You cannot see that card now. Pick another, or go back to your move."


class Page(NamedTuple):
    text: str
    cards: Sequence[SelectOption] = ()  # those that it lists, to be read


class Screen(NamedTuple):
    title: str  # plain text
    pages: Sequence[Page]
    rules: Sequence[str] = ()


class _Row(NamedTuple):
    text: str
    card: SelectOption | None = None


def held_screen(match_view: MatchView, held: HeldCard | None) -> Screen:
    if held is None:
        return Screen("No such card", [Page(_NOT_SEEN)])
    card, use = held
    if use is None:
        seat = match_view.view.seat or "A"
        head = ["**It is no longer in your hand.**", *_places(match_view, seat, card.name)]
        return Screen(card.name, _pages(*head, "", card_text(card)))
    match, view = match_view.match, match_view.view
    reasons = [line.text for line in use.why_not[:_MOST_REASONS]] + ([f"It {use.how.text}"] if use.how else [])
    if match.frozen and not view.outcome:
        verdict, reasons = "✗ The match is on hold.", [match.frozen]
    elif use.why_not:
        verdict = "✗ Not yet." if use.how else "✗ You cannot play it now."
    else:
        verdict = "✓ You can play it, if you have it." if view.rules.table else "✓ You can play it."
    head = [f"**{verdict}**", *(said(reason, match.names) for reason in reasons)]
    if use.why_not and card.automation != "automatic" and card.kind != "unknown" and view.to_move == view.seat:
        head.append("-# That is by the rules that I apply. If its text says otherwise, use `/effect`.")
    rules = [line.rule for line in use.why_not or (use.how,) if line and line.rule]
    return Screen(card.name, _pages(*head, "", card_text(card)), list(dict.fromkeys(rules)))


def card_screen(match_view: MatchView, seat: Seat, seen: SeenCard | None) -> Screen:
    if seen is None:
        return Screen("No such card", [Page(_NOT_SEEN)])
    head = [whose(seen, match_view.match.names), *_places(match_view, seat, seen.card.name)]
    return Screen(seen.card.name, _pages(*head, "", card_text(seen.card)))


def pile_screen(match_view: MatchView, target: Target) -> Screen:
    side, player = match_view.view.side(target.seat), words.player(match_view.match.names, target.seat)
    discard = target.kind == "discard"
    pile = side.discard if discard else side.removed
    what = "Discard Pile" if discard else "cards removed from the game"
    title, rules = f"{player}'s {what} ({len(pile)})", ["discard-pile" if discard else "removed-from-game-vs-play"]
    if not pile:
        return Screen(title, [Page("There is no card here.")], rules)
    if discard and side.discard_face_down:
        return Screen(title, [Page("It lies face down, and nobody may look. **Effects in force** says why.")], rules)
    rows, place = [], 1
    for name, run in groupby(reversed(pile)):
        copies = len(list(run))
        card = None if name == UNKNOWN.name else option(name, str(Target("card", target.seat, card_key(name))))
        rows.append(_Row(f"`{place}` {escape(name)}{_times(copies)}", card))
        place += copies
    head = "-# Top card first." if discard else "-# Latest first."
    if match_view.view.rules.table and UNKNOWN.name in pile:
        head += " In table mode I know only the cards that were named to me: the real pile has the rest."
    return Screen(title, [page._replace(text=f"{head}\n{page.text}") for page in _listing(rows)], rules)


def table_screen(match_view: MatchView) -> Screen:
    view, names, lines = match_view.view, match_view.match.names, []
    for seat in words.seating(view):
        side = view.side(seat)
        about = [side.persona, attributes_text(side.attributes), *words.conditions(side)]
        lines += ["", " · ".join([f"**{escape(words.player(names, seat))}**", *map(escape, filter(None, about))])]
        cards = [_attack_line(attack) for attack in side.chain]
        pieces = Counter((_name(piece), _state(piece)) for piece in _beside_the_chain(side))
        cards += [f"{name}{_times(copies)}: {state}" for (name, state), copies in pieces.items()]
        lines += [f"• {said(line, names)}" for line in cards] or ["No card in play."]
    return Screen("Cards in play", _pages(*lines))


def effects_screen(match_view: MatchView, effects: Sequence[InForce], sources: Sequence[tuple[Seat, str]]) -> Screen:
    view, names, rows = match_view.view, match_view.match.names, []
    for seat in words.seating(view):
        heading = f"**On {escape(words.player(names, seat))}**\n"
        groups: dict[tuple[Seat, str, str], Counter[str]] = {}
        for effect in effects:
            if effect.seat == seat:
                groups.setdefault((effect.by, effect.source, effect.ends), Counter())[effect.says] += 1
        for (by, source, ends), said_of in groups.items():
            card = card_option(match_view, by, source) if (by, source) in sources else None
            lines = [f"• {said(_capital(says), names)}{_times(copies)}" for says, copies in said_of.items()]
            origin = f"From {source} ({{{by}}}). " if source else ""
            lines.append(f"-# {said(f'{origin}Ends {ends}.', names)}")
            rows += [_Row(part, card) for part in paginate(heading + "\n".join(lines), _PAGE)]
            heading = ""
    pieces = (piece for side in (view.a, view.b) for piece in side.in_play if not (piece.nullified or piece.lost))
    by_hand = dict.fromkeys(p.card.name for p in pieces if p.card and p.card.automation != "automatic")
    rows = rows or [_Row("No effect is in force.")]
    if by_hand:
        note = f"Text that is applied by hand shows here only once it has been: {', '.join(by_hand)}."
        rows += [_Row(f"-# {part}") for part in paginate(escape(note), _PAGE // 2)]
    return Screen(f"Effects in force, turn {view.turn}", _listing(rows))


def more_screen(match_view: MatchView) -> Screen:
    _, rest = look_options(match_view)
    rows = [_Row(escape(one.label), one) for one in rest]
    return Screen("More cards", _listing(rows or [_Row("Every card is now in the menus below.")]))


def _pages(*lines: str) -> list[Page]:
    return [Page(text) for text in paginate("\n".join(lines), _PAGE)]


def _listing(rows: Sequence[_Row]) -> list[Page]:
    """Pages whose cards fit one menu."""
    pages = pack(rows, _PAGE, lambda row: length(row.text), gap=1, allowed=lambda page: len(_cards(page)) <= CHOICES)
    return [Page("\n".join(row.text for row in page), _cards(page)) for page in pages]


def _cards(rows: Iterable[_Row]) -> list[SelectOption]:
    return list({row.card.value: row.card for row in rows if row.card}.values())


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _times(copies: int) -> str:
    return f" ×{copies}" if copies > 1 else ""


def _places(match_view: MatchView, seat: Seat, name: str) -> list[str]:
    """Where that player's copies of a card can be seen now."""
    side = match_view.view.side(seat)
    lines = [_attack_line(attack) for attack in side.chain if attack.card and attack.card.name == name]
    states = Counter(_state(piece) for piece in _beside_the_chain(side) if _name(piece) == name)
    lines += [f"{_capital(state)}{_times(copies)}" for state, copies in states.items()]
    piles = {"In the Discard Pile": side.discard.count(name), "Removed from the game": side.removed.count(name)}
    lines += [f"{pile}{_times(copies)}" for pile, copies in piles.items() if copies]
    return [f"• {said(line, match_view.match.names)}" for line in lines]


def _beside_the_chain(side: SideView) -> list[PieceView]:
    """The cards in play, less those that are attacks of the Attack Chain."""
    pieces = list(side.in_play)
    for attack in side.chain:
        # A player who may look at a Hidden Attack still has it face down on the table.
        faces = (attack.card, None) if attack.hidden else (attack.card,)
        same = (piece for face in faces for piece in pieces if piece.card == face and not piece.stays)
        if attack.status != "removed" and (piece := next(same, None)):
            pieces.remove(piece)
    return pieces


def _name(piece: PieceView) -> str:
    return piece.card.name if piece.card else "Face-down card"


def _state(piece: PieceView) -> str:
    place = "in play" if piece.stays else "in the Combat Area until the Sweep"
    captured = f"holds {counted(piece.captured, 'Captured card')}"
    notes = {
        f"out of play ({piece.lost})" if piece.lost else place: True,
        "nullified": piece.nullified,
        counted(piece.markers, "counter"): piece.markers,
        f"{captured} ({listed(piece.captured_names) if piece.captured_names else 'face down'})": piece.captured,
    }
    return ", ".join(chosen(notes))


def _attack_line(attack: AttackView) -> str:
    facts = [words.attack_result(attack), *words.attack_traits(attack)]
    if attack.grid is not None:
        facts.append(f"to {grid.names(attack.grid)}")
    if attack.damage is not None and attack.status == "pending":
        facts.append(f"{attack.damage} damage" + (f" ({attack.damage_sum})" if attack.modified else ""))
    facts += attack.notes if attack.status == "pending" else ()
    return f"Attack {attack.number}, {words.attack_name(attack)}: {'; '.join(facts)}"
