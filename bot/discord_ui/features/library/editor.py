"""The private message in which a card is taught. Its ids name the saved draft, so any copy of it works."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from discord import ButtonStyle
from discord.ui import Button

from bot.catalog.cards import CardRecord
from bot.discord_ui.features.library.card_text import (
    Rows,
    bullets,
    described,
    name_of,
    printed,
    send,
    status_of,
    teacher_of,
)
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button, menu, option
from bot.discord_ui.kit.deferring import add_footnote
from bot.discord_ui.kit.text import CHOICE, CHOICES, clip, escape
from bot.engine.effects.phrases import parse_condition, parse_effect, write_effect
from bot.engine.effects.table import verb_of
from bot.engine.model.effect import Effect
from bot.errors import UserError
from bot.service.by_hand.shape import HYBRID_SORTS, in_words
from bot.service.teaching import kinds, options, preview
from bot.service.teaching.details import NO_GEMS
from bot.service.teaching.drafts import Draft
from bot.service.teaching.lines import Line, lines_of, with_lines
from bot.service.teaching.options import Options
from bot.service.teaching.text_reading import effects_like, offered, read_all
from bot.service.threads import in_thread
from bot.vocabulary import GEMS, SQUARES

DECK = r"(?P<deck>[0-9]{1,18}|[a-z0-9]{1,12}\.[a-z]{1,16})"
STEP = rf"(?P<number>[0-9]{{1,15}}):(?:{DECK},(?P<place>[0-9]{{1,4}}))?:(?P<step>[a-z]{{1,12}}):(?P<detail>.*)"
NEED = "need"  # in place of a line's number

_NAME = "Card: "
_LONGEST_ID = 100
_MOST_MENUS = 4
_CHANGES = {
    "kind": "Its kind", "grid": "Its grid and damage", "gems": "Its gems", "rename": "Its title",
    "need": "Add what must hold to play it", "traits": "Add how it is played, or how long it stays",
    "word": "Whether the bot applies all of its text",
}  # fmt: skip


@dataclass(frozen=True)
class Editor:
    interaction: Interaction
    draft: Draft
    deck: str = ""  # the key of the deck that is being taught
    place: int = 0  # of this card in that deck

    @classmethod
    async def of(cls, interaction: Interaction, fields: re.Match[str]) -> Self:
        """A card that is not saved yet has the number 0, and its name in the message's footer."""
        teacher, number = teacher_of(interaction), int(fields["number"])
        embeds = interaction.message.embeds if interaction.message else []
        footer = (embeds[0].footer.text if embeds else None) or ""
        if not number and not footer.startswith(_NAME):
            raise UserError("I can no longer see which card this is. Run `/library add` again.")
        draft = await (teacher.reopen(number) if number else teacher.start(footer.removeprefix(_NAME)))
        return cls(interaction, draft, fields["deck"] or "", int(fields["place"] or 0))

    @property
    def card(self) -> CardRecord:
        return self.draft.card

    async def saved(self, card: CardRecord) -> Self:
        old, new = self.draft, await teacher_of(self.interaction).change(self.draft, card)
        if old.card.id not in ("", new.card.id) and await teacher_of(self.interaction).has(old.card.id):
            add_footnote(self.interaction, "With another title or subtitle this is a new card. The old one stays.")
        return replace(self, draft=new)

    def id(self, step: str, detail: object = "", prefix: str = "teach") -> str:
        return f"{prefix}:{self.draft.number}:{self.deck and f'{self.deck},{self.place}'}:{step}:{detail}"

    def button(
        self, label: str, step: str, detail: object = "", style: ButtonStyle = ButtonStyle.secondary
    ) -> Button[Any]:
        return button(label, self.id(step, detail), style)

    async def show(self, body: str, rows: Rows, said: str = "") -> None:
        footer = "" if self.draft.saved else _NAME + self.draft.name
        await send(self.interaction, name_of(self.card), body, rows, footer=footer, said=said)

    async def ask_next(self, said: str = "") -> None:
        """Asks for the first thing that the card lacks, or shows it whole."""
        if self.card.kind == "unknown":
            await self.ask_kind(said)
        elif self.card.lacks_grid or (self.card.hybrid and not self.card.hybrid_grid):
            await self.ask_grid(second=not self.card.lacks_grid, said=said)
        elif self.draft.completes and self.card.gems is None and not self.card.pre_game:
            await self.ask_gems(said)
        else:
            await self.show_card(said)

    async def ask_kind(self, said: str = "") -> None:
        buttons = [self.button(name.title(), "setkind", code) for code, name in kinds.KINDS.items()]
        buttons += self._skip() if self.card.kind == "unknown" else [self._back()]
        rows: Rows = [list(buttons[start : start + 5]) for start in range(0, len(buttons), 5)]
        await self.show("What kind of card is it?\n-# Each tap is saved, as a draft that only you see.", rows, said)

    async def ask_grid(self, *, second: bool = False, said: str = "") -> None:
        card, half = self.card, "half" if second else "tap"
        part = kinds.part_of(card, second=second)
        squares = [
            self.button(f"■ {name}", half, n, ButtonStyle.primary)
            if part.grid >> n & 1
            else self.button(f"□ {name}", half, n)
            for n, name in enumerate(SQUARES)
        ]
        rows: Rows = [list(squares[start : start + 3]) for start in (0, 3, 6)]
        # The rulebook gives a shipped card's damage.
        figures = {"Damage −": "less", "Damage +": "more"} if part.is_attack and not self.draft.completes else {}
        if figures and part.may_be_power:
            figures["Allow Power Blow" if part.power is None else "No Power Blow"] = "power"
        rows.append([self.button(label, half, step) for label, step in ({"All nine": "all"} | figures).items()])
        done = self.button("Done", "gridded", style=ButtonStyle.success)
        done.disabled = not part.grid
        hybrid = kinds.may_be_hybrid(card) and card.grid and not self.draft.completes
        rows.append([done, *([self.button("Second grid…", "hybrid")] if hybrid else [])])
        rows[-1] += ([] if self.draft.completes else [self.button("Other kind", "kind")]) + self._skip()
        known = f"{escape(card.summary)}\n\nI know its text, but not its grid. " if self.draft.completes else ""
        await self.show(f"{in_words((part,))}\n\n{known}Tap each square that its grid marks, then Done.", rows, said)

    async def ask_second_kind(self) -> None:
        buttons = [self.button(kinds.KINDS[code].title(), "sethybrid", code) for code in HYBRID_SORTS]
        rows: Rows = [list(buttons[:3]), list(buttons[3:]), [self.button("It has one grid", "sethybrid")]]
        await self.show("What else can it be played as?", rows)

    async def ask_gems(self, said: str = "") -> None:
        buttons = [self.button(f"+ {gem.title()}", "gem", gem) for gem in GEMS]
        ending = "Done" if self.card.gems is not None else "I don't know"
        rows: Rows = [list(buttons[:3]), list(buttons[3:])]
        rows.append([self.button("No gems", "gem", NO_GEMS), self.button("Start over", "gem")])
        rows[-1].append(self.button(ending, "card", style=ButtonStyle.success))
        await self.show(f"Gems: {preview.gem_words(self.card)}.\n\nTap each gem on the card.", rows, said)

    async def show_card(self, said: str = "") -> None:
        card, draft = self.card, self.draft
        reading = await in_thread(offered, card)
        body, first = described(card), [self.button("Try it", "try"), self.button("Add an effect", "words")]
        if reading.lines:
            read = bullets(with_lines(card, reading.lines), reading.lines)
            unread = [f"• *Not read:* {escape(clip(sentence, 100))}" for sentence in reading.unread[:8]]
            body = "\n".join([*printed(card), "", "**Is this what it does?**", *read, *unread])
            ending = [self.button("Yes, and that is all", "read", "whole", ButtonStyle.success)][: not reading.unread]
            ending += [self.button("Yes, and there is more", "read"), self.button("No, leave it by hand", "rest")]
        elif draft.needs_word:
            body += "\n\nI could not read its text. Add its effects, or leave it by hand." if reading.unread else ""
            ending = self._word_buttons()
        else:
            ending = self._closing_buttons()
        if draft.saved:
            body += f"\n-# {escape(status_of(draft.saved))}"
        if not draft.is_own:
            body += "\n-# A change makes a draft of your own. Others keep this version until a judge approves yours."
        if card.kind == "persona" and card.gems is None:
            first.append(self.button("Give its ratings", "gems"))
        lines = {str(n): preview.sentence(card, line) for n, line in enumerate(lines_of(card))}
        changes = {step: label for step, label in _CHANGES.items() if step != "grid" or kinds.part_of(card).is_gridded}
        rows: Rows = [[*ending, *([] if draft.is_ready else self._skip())]]
        rows.append([*first, self.button("Text and details", "details")])
        rows += self._menus("line", "", "Change or remove a line…", lines)[:2]
        await self.show(body, rows + self._menus("change", "", "Change something else…", changes), said)

    async def ask_word(self) -> None:
        body = f"{described(self.card)}\n\nIs that all that the card does?"
        await self.show(body, [[*self._word_buttons(), self._back()]])

    async def show_line(self, number: int) -> None:
        line = self.line(number)
        rows: Rows = []
        last = [self.button("Done", "card", style=ButtonStyle.success), self.button("Remove", "drop", number)]
        if line.part == "need":
            variants = options.variants(parse_condition(line.phrase))
            rows += self._menus("variant", number, "The opposite, or about the opponent…", variants)
        elif line.part == "effect":
            effect = parse_effect(line.phrase)
            rows += self._menus("effect", f"{number},who", "Whom it lands on…", options.targets(self.card, effect))
            rows += self._menus("effect", f"{number},on", "When it happens…", options.times(self.card, effect))[:1]
            rows += self._menus("effect", f"{number},for", "How long it lasts…", options.durations(effect))[:1]
            rows += self._menus("aspect", number, "More about it…", options.aspects(effect))
            last.append(self.button("Only if…", "conditions", number))
            if verb_of(effect).numeric:
                last += [self.button("−1", "effect", f"{number},less"), self.button("+1", "effect", f"{number},more")]
        await self.show(f"{bullets(self.card, [line])[0]}\n-# {escape(line.phrase)}", [*rows, list(last)])

    async def ask_aspect(self, number: int, field: str) -> None:
        effect = self.effect(number)
        hint = f"{options.aspects(effect).get(field, 'Which')}…"
        rows = self._menus("effect", f"{number},{field}", hint, options.aspect_values(effect, field))
        typing = [self.button("Type a title", "argument", f"{number},={field}")][: options.takes_a_title(effect, field)]
        await self.show(bullets(self.card, [self.line(number)])[0], [*rows, [*typing, self._back()]])

    async def offer_effects(self, typed: str) -> None:
        effects = await in_thread(effects_like, self.card, typed)
        found = {f"effect {write_effect(effect)}": preview.effect_label(self.card, effect) for effect in effects}
        # The likeliest are a tap each.
        best = [(label, value) for value, label in found.items() if len(self.id("add", value)) <= _LONGEST_ID][:3]
        several = await in_thread(read_all, self.card, typed)
        together = ";".join(f"{line.part} {line.phrase}" for line in several)
        if len(several) > 1 and len(self.id("add", together)) <= _LONGEST_ID:
            body = "\n".join([f"> {escape(typed)}", *bullets(with_lines(self.card, several), several)])
            add = self.button("Add these", "add", together, ButtonStyle.primary)
            await self.show(body, [[add, self.button("Other words", "words"), self._back()]])
            return
        rows: Rows = [[self.button(label, "add", value, ButtonStyle.primary)] for label, value in best if typed]
        rows += self._menus("add", "", "Another effect…" if typed else "An effect…", found)[:1]
        body = "Pick what it does. You can then change whom it lands on, when, and on what condition."
        if not found:
            body = "I know no effect like that. Try a few words, such as “draw 2”, or leave this text by hand."
        body = f"> {escape(typed)}\n{body}" if typed else body
        await self.show(body, [*rows, [self.button("Other words", "words"), self._back()]])

    async def ask_condition(self, target: str) -> None:
        """`target` is the number of an effect's line, or NEED."""
        rows = self._menus("test", target, "Only if…", options.conditions(need=target == NEED))[: _MOST_MENUS - 1]
        body, last = "It can be played only if…\n-# “They” is its player. Its line can then", [self._back()]
        if target != NEED:
            body = "The effect happens only if…\n-# “They” is the player whom it lands on. Come back here to"
            last.append(self.button("No condition", "condition", f"{target},{options.ALWAYS}"))
            if condition := self.effect(number_in(target)).condition:
                variants = options.variants(condition)
                rows = self._menus("condition", target, "The opposite, or about the opponent…", variants) + rows
        await self.show(f"{body} make it the opposite, or about their opponent.", [*rows, list(last)])

    async def ask_argument(self, target: str, test: str) -> None:
        rows = self._menus("condition", target, "Which?", options.arguments(test))
        typing = self.button("Type a title or a name", "argument", f"{target},{test}")
        await self.show(f"Only if: {options.conditions(need=target == NEED)[test]}", [*rows, [typing, self._back()]])

    async def ask_trait(self) -> None:
        found = options.line_options(self.card, options.rules_of_play(self.card))
        await self.show("What holds for this card?", [*self._menus("add", "", "Pick one…", found), [self._back()]])

    def line(self, number: int) -> Line:
        if not 0 <= number < len(lines := lines_of(self.card)):
            raise UserError("The card has no such line. Open it again with `/library edit`.")
        return lines[number]

    def effect(self, number: int) -> Effect:
        if (line := self.line(number)).part != "effect":
            raise UserError("That line is no effect. Open the card again with `/library edit`.")
        return parse_effect(line.phrase)

    def _word_buttons(self) -> list[Button[Any]]:
        if lines_of(self.card):
            whole, rest = "That is all it does", "The rest is by hand"
        else:
            whole, rest = "It has no effects", "Leave it by hand"
        style = ButtonStyle.success if lines_of(self.card) or not self.card.printed_text else ButtonStyle.secondary
        return [self.button(whole, "whole", style=style), self.button(rest, "rest")]

    def _closing_buttons(self) -> list[Button[Any]]:
        if self.deck:
            return [self.button("Next card", "next", style=ButtonStyle.success)][: self.draft.is_ready]
        waiting = self.draft.saved is not None and self.draft.saved.status in ("draft", "sent back")
        return [self.button("Submit to the judges", "submit", style=ButtonStyle.success)] if waiting else []

    def _skip(self) -> list[Button[Any]]:
        return [self.button("Skip this card", "next")] if self.deck else []

    def _back(self) -> Button[Any]:
        return self.button("Back", "card")

    def _menus(self, step: str, detail: object, hint: str, choices: Options) -> Rows:
        fitting = [option(label, value) for value, label in choices.items() if len(value) <= CHOICE]
        pages = [fitting[start : start + CHOICES] for start in range(0, len(fitting), CHOICES)][:_MOST_MENUS]
        return [
            [menu(self.id(step, f"{detail};{n}"), f"{hint} ({n + 1} of {len(pages)})" if pages[1:] else hint, page)]
            for n, page in enumerate(pages)
        ]


def number_in(text: str) -> int:
    """A line's number from a control, or one that no line has."""
    return int(text) if re.fullmatch("[0-9]{1,3}", text) else -1
