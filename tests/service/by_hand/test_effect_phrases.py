import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.effects.phrases import parse_effect, write_from_verb
from bot.engine.effects.table import VERBS
from bot.errors import UserError
from bot.service.by_hand.effect_phrases import everyday_words, read_effect, suggest_effects


def phrases(typed, who="me"):
    return [suggestion.value for suggestion in suggest_effects(typed, who)]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("heal", "heal 1"),
        ("Mill 3", "burn 3"),
        ("prevent 2 damage", "reduce-pending 2"),
        ("prevent 3", "reduce-pending 3"),
        ("Block two points of damage", "reduce-pending 2"),
        ("reduce by 1", "reduce-pending 1"),
        ("prevents up to 4 attack damage", "reduce-pending 4"),
        ("take 2 less damage", "reduce-pending 2"),
        ("prevent damage", "prevent damage"),
        ("extra attack", "extra-attack 1"),
        ("roll a die", "die"),
        ("gain 2 life", "heal 2"),
        ("deal 3 damage", "damage 3"),
        ("+2 damage", "attack-damage +2"),
        ("less damage 2", "attack-damage -2"),
        ("opponent can’t dodge", "restrict dodge"),
        ("destroy all situations", "remove all situation"),
        ("look at their hand", "reveal all"),
        ("unblokable", "unblockable"),
        ("draw 2 cards", "draw 2"),
        ("discard 2 r", "discard 2 random"),
        ("restrict dodge fr", "restrict dodge from hand"),
        ("restrict dodge for 4", "restrict dodge for 4 turn"),
        ("move 1 from hand to b", "move 1 from hand to bottom"),
        ('search 1 "2 Cards Up"', 'search 1 "2 Cards Up"'),
        ("Gains 2 Ability → heal 2 if pr", "heal 2 if prone"),
    ],
)
def test_the_first_suggestion_is_what_was_meant(typed, first):
    assert phrases(typed)[0] == first


@pytest.mark.parametrize("who", ["me", "this"])
def test_every_effect_that_can_be_applied_by_hand_is_found_by_name(who):
    for name, verb in VERBS.items():
        found = {parse_effect(f"{who} {phrase}").verb for phrase in phrases(name.replace("-", " "), who)}
        assert (name in found) == (getattr(verb, "timing", None) != "defense"), name
        for word in verb.words:
            assert any(word in phrase for phrase in phrases(f"{name} {word[:-2]}", who)), word


def test_each_everyday_word_finds_its_effect():
    everyday = [word for words in everyday_words().values() for word in words]
    assert len(everyday) == len(set(everyday))
    for start, words in everyday_words().items():
        for word in words:
            assert start.split()[0] in [phrase.split()[0] for phrase in phrases(word)[:3]], word


def test_a_whole_phrase_is_continued():
    assert {"restrict dodge", "restrict dodge from hand", "restrict dodge for 2 turn"} <= set(phrases("restrict dodge"))


def test_on_an_attack_the_label_says_when_it_lands():
    assert suggest_effects("burn 2", "this")[0].label.startswith("If it hits, the defender Burns 2")
    assert phrases("", "this")[0] == "attack-damage +1"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mill 3", "burn 3"),
        ("Extra Attack", "extra-attack 1"),
        ("damage +2", "attack-damage +2"),
        ("damage 2", "damage 2"),
        ("lose 2", "lose 2"),
        ("remove from play", "remove 1"),
        ("draw 2 cards", "draw 2"),
    ],
)
def test_plain_words_need_not_be_picked(typed, meant):
    assert write_from_verb(read_effect(typed)) == meant


def test_a_guess_is_offered_but_never_applied():
    with pytest.raises(UserError, match="Did you mean: heal 2"):
        read_effect("gain 2 life")


_WORDS = st.sampled_from([*VERBS, "2", "-1", "+3", "for", "if", "from", "to", "hand", "all", '"', "→", "UL", "per"])


@settings(max_examples=60, deadline=None)
@given(st.one_of(st.text(max_size=120), st.lists(_WORDS, max_size=6).map(" ".join)), st.sampled_from(["me", "this"]))
def test_whatever_is_typed_each_suggestion_fits_discord_and_can_be_sent_back(typed, who):
    found = suggest_effects(typed, who)
    assert len(found) <= 25
    for label, value in found:
        assert len(label) <= 100
        assert read_effect(label, who) == read_effect(value, who) == parse_effect(f"{who} {value}")
    try:
        assert read_effect(typed, who).verb in VERBS
    except UserError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("takes two damage", "damage 2"),
        ("Discard THREE cards", "discard 3"),
        ("restrict dodge for two turns", "restrict dodge for 2 turns"),
        ('search one "The One"', 'search 1 "The One"'),
    ],
)
def test_numbers_can_be_spelled_but_a_title_stays(typed, meant):
    assert read_effect(typed) == parse_effect(f"me {meant}") == read_effect(phrases(typed)[0])


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("nullify restrictions", "ignore restriction of opponent"),
        ("ignore a location", "ignore-card 1 location"),
        ("as an additional attack", "additional"),
        ("discard to defend", "defense-cost defense"),
        ("attribute challenge", "challenge strength"),
        ("shuffle discard pile", "reshuffle"),
        ("considered disarmed", "considered-disarmed"),
        ("cannot look at hand", "prevent see-hand"),
        ("extra-special 1 only pl", "extra-special 1 only plot"),
        ("burn 1 per card-h", "burn 1 per card-held"),
        ("cost dodge pay ex", "cost dodge pay exertion"),
        ("draw 1 if opponent att", "draw 1 if opponent attacked"),
    ],
)
def test_the_second_editions_primitives_are_suggested(typed, phrase):
    assert phrase in [suggestion.value for suggestion in suggest_effects(typed)[:3]]
