import pytest

from bot.catalog.catalog import shipped_catalog
from bot.judge.entries import load_rulebook
from bot.service.position.question import read_question
from bot.text import fold

NAMES = {fold(card.title) for card in shipped_catalog() if card.kind != "persona"}


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Can I block this?", {"topic": "can", "move": "block", "present": True}),
        ("cna i blok this one", {"move": "block"}),
        ("can this be dodged", {"move": "dodge"}),
        ("can I block his Thrust with my Upper Left Block", {"against": "thrust", "cards": ("upper left block",)}),
        ("why can't I use my Dodge", {"move": "play", "cards": ("dodge",)}),
        ("why is Thrust greyed out", {"move": "play", "cards": ("thrust",)}),
        ("can I pb to ul now", {"move": "attack", "power": True, "square": "upper left"}),
        ("how much will I take?", {"topic": "damage taken", "move": "take", "needs_attack": False}),
        ("how much will I take if I block", {"topic": "damage taken", "move": "block", "needs_attack": True}),
        ("what happens if I don't block this", {"topic": "damage taken", "move": "take"}),
        ("will this kill me?", {"topic": "damage taken"}),
        ("how much will he take from my Thrust", {"topic": "damage dealt", "cards": ("thrust",)}),
        ("how much Ability will I have left", {"topic": "ability"}),
        ("can I use my Dodge against this attack", {"move": "play", "cards": ("dodge",)}),
        ("can I use Upper Left Block on this Power Blow", {"move": "play", "power": False}),
        ("does my Upper Left Block work here", {"move": "defend", "cards": ("upper left block",)}),
        ("what do I take if I block this", {"topic": "damage taken", "move": "block"}),
        ("can I exert against this Power Blow", {"move": "exert", "purpose": "defense"}),
        ("what are my options", {"topic": "everything"}),
    ],
)
def test_a_question_about_the_position_is_read(text, facts):
    question = read_question(text, NAMES)
    assert {name: getattr(question, name) for name in facts} == facts


@pytest.mark.parametrize(
    "text",
    [
        "could I block a Power Blow",
        "may I attack after a dodge",
        "if I block this can I attack",
        "could I block Thrust with Upper Left Block",
        "how much will I take from a Power Blow",
        "what happens if I end my turn",
        "may I hide a Power Blow",
        "may I Exert to Power Block",
        "can my opponent block this",
        "why would I not block",
        "what is the pending damage",
        "may I play my Event face down",  # no slip for "even"
        "may I stack Cat and Mouse",  # nor for Stalk
        "can I block this with a banana",
        "can I use Upper Left Block against Thrust",
        "can I use Upper Left Block on Thrust",
        "can I use Upper Left Block against Power Blow",
        "can I use Upper Left Block on an attack",
        "what can I play with an attack",
        "can I discard cards",
        "can I play Dodge on the Power Blow",
        "can I exert on this attack",
        "how much will I take blocking",
        "how much will I take if I don't Power Block",
        "?",
    ],
)
def test_a_general_question_or_one_half_understood_is_not(text):
    assert read_question(text, NAMES) is None


def test_no_rules_name_is_taken_for_a_question_about_the_position():
    names = [name for entry in load_rulebook() for name in (entry.id, entry.title, *entry.aliases)]
    asked = [form.format(name) for name in names for form in ("{}", "what is {}", "what does {} do")]
    assert [text for text in asked if read_question(text, NAMES)] == []
