"""The forms in which a card's words are typed."""

from typing import Any

from discord import CheckboxGroupOption, RadioGroupOption, TextStyle
from discord.ui import CheckboxGroup, Label, RadioGroup, TextInput

from bot.catalog.cards import CardRecord
from bot.discord_ui.features.library.editor import Editor
from bot.discord_ui.kit.lasting_forms import lasting_form
from bot.discord_ui.kit.replies import open_form
from bot.engine.effects.phrases import LONGEST_PHRASE
from bot.engine.model.cards import LONGEST_NAME
from bot.service.library.cards import LONGEST_TEXT, MOST_OWNERS
from bot.service.teaching.details import NO_GEMS, RATINGS, Details, details_of, marks_for
from bot.vocabulary import GEMS

PREFIX = "taught"
TYPED = "typed"

_NO_LIMIT = "none"
_LIMITS = "123456"


async def ask_details(editor: Editor) -> None:
    old = details_of(editor.card)
    limits = [RadioGroupOption(label=n, default=n == old.limit) for n in dict.fromkeys((*_LIMITS, old.limit)) if n]
    limits.append(RadioGroupOption(label="No limit", value=_NO_LIMIT))
    fields: list[Label[Any]] = [
        Label(
            text="Printed text",
            description="I read the effects from it. Leave it empty if the card has none.",
            component=TextInput(
                custom_id="text", style=TextStyle.paragraph, default=old.text, max_length=LONGEST_TEXT, required=False
            ),
        ),
        Label(
            text="Subtitle",
            description="Its Persona or weapon, if any. Put / between two.",
            component=TextInput(
                custom_id="subtitle", default=old.subtitle, max_length=(LONGEST_NAME + 3) * (MOST_OWNERS + 1),
                required=False,
            ),
        ),
        Label(text="Limit", component=RadioGroup(custom_id="limit", options=limits, required=False)),
        _gems(editor.card, old),
        Label(text="Marks", component=_boxes("marks", marks_for(editor.card), old.marks)),
    ]  # fmt: skip
    await open_form(editor.interaction, lasting_form(editor.card.name, editor.id("details", "", PREFIX), *fields))


def details_in(values: dict[str, list[str]]) -> Details:
    text, subtitle, limit, ratings = ("".join(values.get(name, ())) for name in ("text", "subtitle", "limit", TYPED))
    limit = "" if limit == _NO_LIMIT else limit
    return Details(text, subtitle, limit, values.get("gems", []), values.get("marks", []), ratings)


async def ask_ratings(editor: Editor) -> None:
    field = _gems(editor.card, details_of(editor.card))
    await open_form(editor.interaction, lasting_form(editor.card.name, editor.id("ratings", "", PREFIX), field))


async def ask_words(editor: Editor) -> None:
    hint = "In a few plain words, such as: opponent discards 2. Draw a card. Empty shows common effects."
    await _ask(editor, "words", "", "What happens?", hint, TextInput(max_length=LONGEST_PHRASE, required=False))


async def ask_title(editor: Editor) -> None:
    await _ask(editor, "rename", "", "Title", None, TextInput(default=editor.card.title, max_length=LONGEST_NAME))


async def ask_argument(editor: Editor, detail: str) -> None:
    hint = "A card's title, a Persona's name, a kind of card or a number."
    await _ask(editor, "argument", detail, "Which?", hint, TextInput(max_length=LONGEST_NAME))


async def _ask(editor: Editor, step: str, detail: str, label: str, hint: str | None, box: TextInput[Any]) -> None:
    box.custom_id = TYPED
    field: Label[Any] = Label(text=label, description=hint, component=box)
    await open_form(editor.interaction, lasting_form(editor.card.name, editor.id(step, detail, PREFIX), field))


def _boxes(custom_id: str, labels: dict[str, str], ticked: list[str]) -> CheckboxGroup[Any]:
    boxes = [CheckboxGroupOption(label=label, value=value, default=value in ticked) for value, label in labels.items()]
    return CheckboxGroup(custom_id=custom_id, options=boxes, required=False, min_values=0, max_values=len(boxes))


def _gems(card: CardRecord, old: Details) -> Label[Any]:
    if card.kind == "persona":
        box: TextInput[Any] = TextInput(custom_id=TYPED, default=old.ratings, max_length=40, required=False)
        return Label(text="Ratings", description=f"Six numbers from its back: {RATINGS}.", component=box)
    boxes = _boxes("gems", {gem: gem.title() for gem in GEMS} | {NO_GEMS: "No gems"}, old.gems)
    return Label(text="Gems", description="Only a foil weapon's bonus." if card.weapon else None, component=boxes)
