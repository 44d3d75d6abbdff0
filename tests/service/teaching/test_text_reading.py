"""What is read from a card's printed text, and what is left alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.effects.phrases import write_effect
from bot.service.teaching.text_reading import effects_like, read_text
from tests.support.teaching import blank

READ = [
    ("e", "Deal 3 damage to your opponent.", ["opponent damage 3"]),
    ("e", "Gain 2 Ability and draw two cards.", ["me heal 2", "me draw 2"]),
    ("e", "Your opponent loses 2 Ability.", ["opponent lose 2"]),
    ("e", "Your opponent loses their next attack.", ["opponent lose-attack 1"]),
    ("e", "Play only if you are Disarmed. Recover your weapon.", ["disarmed", "me rearm"]),
    ("e", "Remove a Situation from play.", ["either remove 1 situation"]),
    ("e", "Remove all of your opponent's Objects from play.", ["opponent remove all object"]),
    ("e", "You may make an additional attack this turn.", ["me extra-attack 1"]),
    ("e", "Play in conjunction with an attack. That attack does +2 damage.", ["with-attack", "this attack-damage +2"]),
    ("e", "Your next attack cannot be blocked.", ["me unblockable for 1 attack"]),
    ("e", "Discard the top 3 cards of your opponent's Endurance.", ["opponent burn 3"]),
    ("e", "If you are Prone, stand up.", ["me stand if prone"]),
    ("e", "Your opponent cannot draw for 2 turns.", ["opponent prevent draw for 2 turn"]),
    ("e", "If you are Prone, your opponent discards a card.", ["opponent discard 1 if opponent prone"]),
    ("e", "If your opponent is Prone, deal 2 damage.", ["opponent damage 2 if prone"]),
    ("e", "Play only if your opponent is Disarmed.", ["opponent disarmed"]),
    ("x", "Play in conjunction with an Event. Draw a card.", ["with event", "me draw 1"]),
    ("e", "Prevent 2 damage.", ["me reduce-pending 2"]),
    ("e", "Look at your opponent's hand.", ["opponent reveal all"]),
    ("a", "This attack does -1 damage.", ["this attack-damage -1"]),
    ("a", "If this attack hits, your opponent discards 2 cards at random.", ["on hit opponent discard 2 random"]),
    ("a", "This attack does one damage.", ["this set-damage 1"]),
    ("a", "If it hits, your next attack cannot be dodged.", ["on hit me undodgeable for 1 next"]),
    ("b", "If this block is successful, draw a card.", ["on defend me draw 1"]),
    ("u", "Your opponent may not dodge.", ["while opponent restrict dodge"]),
    ("u", "At the start of your turn, gain 1 Ability.", ["on turn me heal 1"]),
    ("o", "Discard this card to gain 3 Ability.", ["on spend me heal 3"]),
    ("P", "Your attacks do +1 damage.", ["while me attack-damage +1"]),
    ("W", "Once per turn, you may draw a card.", ["on use me draw 1"]),
]
# Each is close to an effect that means something else.
NOT_READ = [
    ("e", "Do not draw a card."),
    ("e", "Draw a card for each Crystal that you own."),
    ("e", "Your opponent takes 2 damage unless they dance."),
    ("e", "Your opponent may discard a card."),
    ("e", "If you are Prone, both players discard a card."),
    ("e", "If you are not Prone, draw a card."),
    ("e", "If your opponent holds a dodge, draw a card."),
    ("e", "This attack cannot be dodged."),
    ("e", "One a turn."),
    ("e", "Disarm."),
    ("a", "This attack cannot be a Power Blow."),
    ("u", "Your hand size is 5."),
    ("e", "Draw a card and swap seats."),
    ("e", "Your opponent cannot play Events or Objects that they drew."),
    ("u", "Once per turn, your opponent discards a card."),
    ("u", "At the start of your turn, your opponent takes 1 damage."),
    ("u", "At the start of their turn, draw a card."),
]


@pytest.mark.parametrize(("kind", "text", "phrases"), READ)
def test_a_plain_sentence_is_read(kind, text, phrases):
    reading = read_text(blank(kind, printed_text=text))
    assert ([line.phrase for line in reading.lines], reading.unread) == (phrases, [])


@pytest.mark.parametrize(("kind", "text"), NOT_READ)
def test_a_sentence_is_not_read_in_part(kind, text):
    assert read_text(blank(kind, printed_text=text)) == ([], [text])


@pytest.mark.parametrize(
    ("kind", "typed", "first"),
    [
        ("e", "opponent discards 2", "opponent discard 2"),
        ("e", "heal 2 if I am behind", "me heal 2 if behind"),
        ("e", "heal 2 if it rains", "me heal 2"),
        ("a", "can't be blocked", "this unblockable"),
        ("u", "on turn both burn 1 if prone", "on turn both burn 1 if prone"),
    ],
)
def test_the_likeliest_effect_comes_first(kind, typed, first):
    assert write_effect(effects_like(blank(kind), typed)[0]) == first


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([word for _, text, _ in READ for word in text.split()] + ['"', "→", "999"]), max_size=9),
    st.sampled_from("eauP"),
)
def test_any_words_are_read_or_left(words, kind):
    card = blank(kind, printed_text=" ".join(words))
    reading = read_text(card)
    assert len(set(reading.lines)) == len(reading.lines)
    assert all(write_effect(effect) for effect in effects_like(card, card.printed_text))
