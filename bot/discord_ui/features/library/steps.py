"""What each tap and each form does to the card that is being taught."""

import asyncio
import re
from weakref import WeakValueDictionary

from bot.discord_ui.features.library import forms
from bot.discord_ui.features.library.card_text import teacher_of, trial_text
from bot.discord_ui.features.library.deck_round import teach_after
from bot.discord_ui.features.library.editor import NEED, STEP, Editor, number_in
from bot.discord_ui.features.library.teach_button import TEACH_TITLE
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, picked_one
from bot.discord_ui.kit.lasting_forms import filled_in
from bot.discord_ui.kit.replies import defer
from bot.errors import UserError
from bot.service.teaching import details, kinds, options, preview
from bot.service.teaching.lines import Line, finished, is_finished, lines_of, with_line_changed, with_lines
from bot.service.teaching.text_reading import offered
from bot.service.threads import in_thread
from bot.text import one_line

FORM = re.compile(f"{forms.PREFIX}:{STEP}")

# These go by what the message showed, so they are not done once the card has changed.
_AS_SHOWN = (
    "read",
    "whole",
    "submit",
    "line",
    "effect",
    "aspect",
    "variant",
    "drop",
    "conditions",
    "test",
    "condition",
    "argument",
)
_CHANGED = "The card had changed since that message, so nothing was done. This is how it stands."
_UNKNOWN = "That control is not one of this card's. Open it again with `/library edit`."
# Quick taps on a grid overlap, and each must start from the one before it.
_taps: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class TeachTitleButton(Control, template=f"{TEACH_TITLE}(?P<title>.+)"):
    async def use(self, interaction: Interaction) -> None:
        # The message that has the button stays as it is.
        await defer(interaction, private=True)
        await Editor(interaction, await teacher_of(interaction).start(self.fields["title"])).ask_next()


class TeachingControl(Control, template=f"teach:{STEP}"):
    async def use(self, interaction: Interaction) -> None:
        async with _taps.setdefault(interaction.user.id, asyncio.Lock()):
            if editor := await _editor(interaction, self.fields):
                # A menu's id ends with its page.
                step, chosen = self.fields["step"], picked_one(interaction)
                detail = self.fields["detail"].rpartition(";")[0] if chosen else self.fields["detail"]
                await _do(editor, chosen if step == "change" else step, detail, chosen)


async def submit_form(interaction: Interaction, fields: re.Match[str]) -> None:
    values = filled_in(interaction)
    typed = one_line("".join(values.get(forms.TYPED, ())))
    async with _taps.setdefault(interaction.user.id, asyncio.Lock()):
        if not (editor := await _editor(interaction, fields)):
            return
        match fields["step"]:
            case "details":
                await _save_details(editor, forms.details_in(values))
            case "words":
                await editor.offer_effects(typed)
            case "ratings":
                await (await editor.saved(details.with_ratings(editor.card, typed))).show_card()
            case "rename":
                await (await editor.saved(details.with_title(editor.card, typed))).show_card()
            case _:
                target, _, test = fields["detail"].partition(",")
                if test.startswith("="):
                    await _change_effect(editor, target, test[1:], typed)
                else:
                    await _set_condition(editor, target, options.typed_condition(test, typed))


async def _editor(interaction: Interaction, fields: re.Match[str]) -> Editor | None:
    editor = await Editor.of(interaction, fields)
    if fields["step"] in _AS_SHOWN and editor.draft.number != int(fields["number"]):
        await editor.show_card(_CHANGED)
        return None
    return editor


async def _do(editor: Editor, step: str, detail: str, chosen: str) -> None:
    if not (
        await _shape_step(editor, step, detail)
        or await _line_step(editor, step, detail, chosen)
        or await _card_step(editor, step, detail)
    ):
        raise UserError(_UNKNOWN)


async def _shape_step(editor: Editor, step: str, detail: str) -> bool:
    card = editor.card
    match step:
        case "kind":
            await editor.ask_kind()
        case "setkind":
            editor = await editor.saved(kinds.with_kind(card, detail))
            await (editor.ask_grid() if kinds.part_of(editor.card).is_gridded else _after_shape(editor))
        case "grid":
            await editor.ask_grid()
        case "tap" | "half":
            editor = await editor.saved(kinds.tapped(card, detail, second=step == "half"))
            await editor.ask_grid(second=step == "half" and editor.card.hybrid is not None)
        case "hybrid":
            await editor.ask_second_kind()
        case "sethybrid":
            editor = await editor.saved(kinds.with_second_kind(card, detail))
            await editor.ask_grid(second=editor.card.hybrid is not None)
        case "gridded":
            await _after_shape(editor)
        case "gems":
            await (forms.ask_ratings(editor) if card.kind == "persona" else editor.ask_gems())
        case "gem":
            await (await editor.saved(details.with_gem(card, detail))).ask_gems()
        case _:
            return False
    return True


async def _after_shape(editor: Editor) -> None:
    """A new card goes straight on to its form."""
    card = editor.card
    new = not (editor.draft.completes or is_finished(card) or card.printed_text or card.gems is not None or card.limit)
    await (forms.ask_details(editor) if new and not card.lacks_grid else editor.ask_next())


async def _line_step(editor: Editor, step: str, detail: str, chosen: str) -> bool:
    target, _, part = detail.partition(",")
    match step:
        case "words":
            await forms.ask_words(editor)
        case "traits":
            await editor.ask_trait()
        case "add":
            lines = map(options.read_line, (chosen or detail).split(";"))
            await (await editor.saved(with_lines(editor.card, lines))).show_card()
        case "line":
            await editor.show_line(number_in(chosen))
        case "effect":
            await _change_effect(editor, target, part, chosen)
        case "aspect":
            await editor.ask_aspect(number_in(target), chosen)
        case "variant":
            await _change_line(editor, target, options.read_line(f"need {chosen}"))
        case "drop":
            await (await editor.saved(with_line_changed(editor.card, editor.line(number_in(target)), None))).show_card()
        case "need" | "conditions":
            await editor.ask_condition(target or NEED)
        case "test" if chosen in options.conditions(need=target == NEED):
            whole = options.is_whole(chosen)
            await (_set_condition(editor, target, chosen) if whole else editor.ask_argument(target, chosen))
        case "condition":
            await _set_condition(editor, target, chosen or part)
        case "argument":
            await forms.ask_argument(editor, detail)
        case _:
            return False
    return True


async def _set_condition(editor: Editor, target: str, phrase: str) -> None:
    if target == NEED:
        await (await editor.saved(with_lines(editor.card, [options.read_line(f"need {phrase}")]))).show_card()
    else:
        await _change_effect(editor, target, "if", phrase)


async def _change_effect(editor: Editor, target: str, part: str, value: str) -> None:
    await _change_line(editor, target, options.changed(editor.effect(number_in(target)), part, value))


async def _change_line(editor: Editor, target: str, new: Line) -> None:
    old = editor.line(number_in(target))
    if new != old and new in lines_of(editor.card):
        raise UserError("The card has that line already, so nothing was changed.")
    editor = await editor.saved(with_line_changed(editor.card, old, new))
    await editor.show_line(lines_of(editor.card).index(new))


async def _card_step(editor: Editor, step: str, detail: str) -> bool:
    interaction, card = editor.interaction, editor.card
    match step:
        case "card":
            await (editor.ask_kind() if card.kind == "unknown" else editor.show_card())
        case "details":
            await forms.ask_details(editor)
        case "rename":
            await forms.ask_title(editor)
        case "try":
            tried = with_lines(card, await _offered_lines(editor))
            await editor.show(await trial_text(interaction, tried), [[editor.button("Back", "card")]])
        case "read":
            editor = await editor.saved(with_lines(card, await _offered_lines(editor)))
            await (_finish(editor, whole=True) if detail else editor.show_card())
        case "word":
            await editor.ask_word()
        case "whole" | "rest":
            await _finish(editor, whole=step == "whole")
        case "next" if editor.deck:
            await teach_after(interaction, editor.deck, editor.place)
        case "submit":
            draft = await teacher_of(interaction).submit(editor.draft)
            said = "Submitted. A judge finds it with /library review, and /library list shows you the answer."
            await Editor(interaction, draft).show_card(said)
        case _:
            return False
    return True


async def _offered_lines(editor: Editor) -> list[Line]:
    return (await in_thread(offered, editor.card)).lines


async def _finish(editor: Editor, *, whole: bool) -> None:
    if any(preview.warning(editor.card, line) for line in lines_of(editor.card)):
        raise UserError("An effect that is marked ⚠️ would never happen. Change or remove its line first.")
    editor = await editor.saved(finished(editor.card, whole=whole))
    if editor.deck and editor.draft.is_ready:
        await teach_after(editor.interaction, editor.deck, editor.place, f"Saved {editor.card.name}.")
    else:
        await (editor.show_card() if editor.draft.is_ready else editor.ask_next())


async def _save_details(editor: Editor, given: details.Details) -> None:
    """The subtitle and the ratings are saved apart, so that a fault in one loses nothing else that was typed."""
    catalog = await teacher_of(editor.interaction).catalog(editor.card.title, *details.subtitle_names(given.subtitle))
    editor, faults = await editor.saved(details.with_details(editor.card, given)), []
    try:
        editor = await editor.saved(details.with_subtitle_of(editor.card, given, catalog))
    except UserError as error:
        faults.append(f"The subtitle was not changed. {error}")
    try:
        editor = await editor.saved(details.with_ratings(editor.card, given.ratings))
    except UserError as error:
        faults.append(f"The ratings were not changed. {error}")
    await editor.show_card(" ".join(faults))
