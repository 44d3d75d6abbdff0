"""The Markdown that an event's messages share."""

from collections.abc import Iterable

from bot.discord_ui.kit.text import escape
from bot.engine import FORMATS
from bot.service.clocks.limits import duration_text
from bot.service.servers import CLOCKS
from bot.service.tournaments.deck_rules import VARIANTS
from bot.service.tournaments.decks import WHEN_REVEALED
from bot.service.tournaments.overview import Overview
from bot.service.tournaments.settings import SYSTEMS
from bot.service.tournaments.wording import fill, round_name
from bot.store.tournaments.records import Tournament
from bot.store.tournaments.settings import Settings
from bot.text import clip, counted, length

_LONGEST_BANS = 250
_LONGEST_TROUBLE = 300


def title(tournament: Tournament) -> str:
    return f"**{escape(tournament.name)}**"


def names_of(overview: Overview) -> dict[str, str]:
    """By the key that the standings and brackets use."""
    return {str(one.number): one.name for one in overview.field.entrants}


def when(moment: float) -> str:
    return f"<t:{int(moment)}:f> (<t:{int(moment)}:R>)"


def stage(tournament: Tournament) -> str:
    """A few plain words for how far it has come."""
    if tournament.status != "running":
        return {"signup": "Sign-up", "over": "Final result", "cancelled": "Cancelled"}[tournament.status]
    if tournament.settings.system == "ladder":
        return "The season so far"
    return round_name(tournament, tournament.round).capitalize()


def some_of(names: Iterable[str], limit: int) -> str:
    """As many of the names as fit, escaped, and the number of the rest."""
    every, kept = list(names), list[str]()
    for name in map(escape, every):
        limit -= length(name) + 2
        if limit < len(" and 999 more"):
            break
        kept.append(name)
    rest = len(every) - len(kept)
    return ", ".join(kept) + (f"{' and ' * bool(kept)}{rest} more" if rest else "")


def has_late_entry(settings: Settings) -> bool:
    return settings.late_entry and settings.system in ("swiss", "ladder")


def terms(tournament: Tournament, *, named: bool = True) -> list[str]:
    """What a player agrees to by joining. Without `named` it holds no text from any user."""
    settings, rules = tournament.settings, tournament.settings.rules
    system = SYSTEMS[settings.system]
    if rounds := tournament.rounds or settings.rounds:
        system += f", {counted(rounds, 'round')}"
    if settings.cut:
        system += f", then the top {settings.cut}"
    play = [system, FORMATS[rules.format].title]
    if FORMATS[rules.format].options:
        play.append(", ".join(option.title() for option in rules.options) or "no optional rules")
    play += ["best of three"] * (settings.best_of == 3) + ["table mode"] * rules.table
    time = [f"{duration_text(settings.round_length)} a {'match' if settings.system == 'ladder' else 'round'}"]
    time += [f"a season of {duration_text(settings.season_length)}"] * (settings.system == "ladder")
    time.append(CLOCKS.get(settings.clock, settings.clock).lower())
    decks = [next(name for key, name in VARIANTS.items() if key == settings.variant)]
    decks += ["approved cards only"] * settings.approved_only
    if tournament.revealed:
        decks.append("decks are public")
    else:
        decks.append(f"decks are secret {WHEN_REVEALED[settings.reveal if tournament.is_open else 'never']}")
    if tournament.is_open and has_late_entry(settings) and (tournament.revealed or settings.reveal == "start"):
        decks.append("no new players" if tournament.revealed else "no new players after that")
    lines = [" · ".join(parts) for parts in (play, time, decks)]
    if settings.banned:
        lines.append(f"Banned: {some_of(settings.banned, _LONGEST_BANS) if named else len(settings.banned)}")
    return lines


def troubles(overview: Overview) -> list[str]:
    tournament = overview.tournament
    texts = [tournament.trouble, tournament.thread_trouble and f"A match has no thread: {tournament.thread_trouble}"]
    return [
        f"**Held up.** {clip(fill(text, tournament, overview.field.entrants, escape), _LONGEST_TROUBLE)}"
        for text in texts
        if text
    ]
