"""What an author is offered is the engine's whole vocabulary, and each pick makes a card that the engine takes."""

from typing import get_args

from bot.catalog.catalog import shipped_catalog
from bot.engine.effects.phrases import parse_effect
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.model.cards import Trait
from bot.engine.model.durations import DURATIONS
from bot.engine.model.effect import Effect, Trigger, Who
from bot.service.teaching import options, preview
from bot.service.teaching.lines import lines_of
from tests.support.teaching import blank

MENU = 25
CARDS = [blank(kind, lasts="2 turns") for kind in "abu"]
EFFECTS = [parse_effect(phrase) for phrase in ("me draw 1", "me unblockable")]


def offered(picker):
    return {value for card in CARDS for effect in EFFECTS for value in picker(card, effect)}


def test_every_target_time_duration_condition_and_trait_is_offered_and_fits_its_menus():
    assert offered(options.targets) == set(preview.WHO) == set(get_args(Who))
    assert offered(options.times) == set(get_args(Trigger)) and len(get_args(Trigger)) <= MENU
    durations = options.durations(EFFECTS[1])
    assert {value.split()[1] for value in durations} == set(DURATIONS) and len(durations) <= MENU
    assert options.conditions(need=True).keys() | options.conditions(need=False).keys() == set(CONDITIONS)
    assert len(CONDITIONS) <= 3 * MENU
    traits = {line.phrase for line in options.rules_of_play(blank("e"))}
    assert set(get_args(Trait)) - traits == {
        "basic",
        "plot",
        "signature",
        "declared",
        "ally",
        "dirty-trick",
        "martial-arts",
    }


def test_every_field_of_an_effect_can_be_tapped_but_for_two_that_are_typed():
    effects = {parse_effect(phrase) for card in shipped_catalog() for phrase in card.effects}
    by_verb = {effect.verb: effect for effect in sorted(effects, key=repr)}.values()
    aspects = {field for effect in by_verb for field in options.aspects(effect)}
    own_menus = {"verb", "who", "on", "condition", "span", "unit"}
    assert set(Effect.__struct_fields__) - aspects - own_menus == {"squares", "low"}


def test_a_pick_changes_only_its_own_field():
    effect = parse_effect("opponent discard 2 attack")
    for field in options.aspects(effect):
        for value in options.aspect_values(effect, field):
            new = parse_effect(options.changed(effect, field, value).phrase)
            assert {name for name in Effect.__struct_fields__ if getattr(new, name) != getattr(effect, name)} <= {field}


def test_every_shipped_line_has_a_sentence_and_none_is_said_never_to_happen():
    for card in shipped_catalog():
        for line in lines_of(card):
            assert preview.sentence(card, line).endswith(".") and not preview.warning(card, line), card.name


def test_an_attacks_own_text_is_told_apart_from_what_its_hit_does():
    told = [preview.effect_sentence(CARDS[0], parse_effect(f"this {text}")) for text in ("ignore cost", "burn 1")]
    assert told[0].startswith("The attack ignores") and "succeeds, the defender Burns" in told[1]
