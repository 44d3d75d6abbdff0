"""Questions with a definite answer, and questions that must have none."""

import pytest

from tests.support.verdicts import answer, ask

DECIDED = {
    "what covers what": [
        ("Can Upper Left Block stop a middle center attack?", "yes"),
        ("does a lower left attack get past my upper center block", "yes"),
        ("is upper center block useless against an upper right attack", "no"),
        ("his attack covers UL and UR, will upper left block do the job", "no"),
        ("Right Guard is up and he attacks middle left. Am I safe?", "no"),
        ("he went UC then UR. I put upper right block on the first, does it carry to the second", "yes"),
        ("can a block stop Shooting Blade", "no"),
        ("does back away work against shooting blade", "no"),
    ],
    "damage": [
        ("I power blow Thrust and he blocks, how much does he take?", 2),
        ("he power blows lower right and I power block it, how much do I take", 0),
        ("my upper right attack hits with +2 from one card and -1 from another, how much damage", 3),
        ("his armor says attacks do 2 less, to a minimum of 1. my thrust hits, how much does he take", 1),
        ("im amanda and my thrust hits, how much damage does he take", 2),
        ("I'm at 9 and a power blow thrust hits me. what is my ability at the end of the turn", 4),
        ("he attacks with thrust and I forget to block, damage?", 3),
        ("he attacks with thrust and I take it instead of blocking, how much damage", 3),
        ("at 13 and i get street punked. what am i at", 12),
        ("he attacks lower left, I play upper right block. how much damage do I take", 2),
    ],
    "what may follow": [
        ("I blocked with lower right block, can I attack middle right", "no"),
        ("i LL blocked. may i reply with upper center attack", "yes"),
        ("after a lower right block is a thrust off limits for my primary?", "yes"),
        ("as duncan I blocked with lower right block, can I attack middle right", "yes"),
        ("I blocked with right guard. if I drop it can I attack lower right", "no"),
        ("I blocked upper left last turn, can I attack upper left this turn", "yes"),
        ("I used Jump, can I attack upper left", "yes"),
        ("I exerted for a block. can I power blow my thrust this turn", "no"),
        ("I exerted for a block. can I play an event in my attack phase", "yes"),
        ("he played Intimidate, can I attack", "no"),
        ("he played Challenge last turn, can I dodge now", "no"),
        ("may I power block his ordinary attack", "no"),
        ("can I play an event on his turn", "no"),
    ],
    "Hidden Attacks": [
        ("he power blowed last turn, can my upper left attack be hidden", "yes"),
        ("Duncan power blowed me, can I attack face down", "no"),
        ("my block missed his hidden attack, can I play a dodge from my hand", "no"),
        ("my block missed his hidden attack, can I exert for a defense", "yes"),
        ("can Connor look at a hidden attack", "yes"),
    ],
    "Exhaustion and the hand": [
        ("I'm at 11 and I just exhausted. what's my ability after the adjustment", 6),
        ("I have 5 cards left in my Endurance and I exert. Do I exhaust?", "yes"),
        ("I have 6 cards left in my Endurance and I exert. Do I exhaust?", "no"),
        ("7 ability and 12 cards in hand, how many do I discard", 5),
        ("I had 14 ability and 13 cards, then took a 4 dmg power blow. how many do i discard", 3),
    ],
    "the Master Format": [
        ("What is Methos's Intelligence?", 9),
        ("how many agility points does Amanda have", 24),
        ("Silas lands a martial attack, how many cards do I burn", 5),
        ("most cards Luther can flip for a toughness test", 5),
        ("master format, what do 3 thrusts cost in spirit", 2),
        ("is 5/4/5/4/5 legal for a generic immortal", "no"),
    ],
    "decks": [
        ("Can I run 3 Holy Ground?", "no"),
        ("is 6 thrusts legal", "yes"),
        ("can I have 6 thrusts", "yes"),
        ("are 4 thrusts too many?", "no"),
        ("two stalks in xavier, legal?", "no"),
        ("connor with 4 dodge and 4 back away, legal?", "no"),
        ("can richie put one Intimidate in his deck", "yes"),
        ("can I put Intimidate in my Amanda deck", "no"),
        ("how many master cards can duncan have", 6),
    ],
    "cards": [
        ("how many cards does Fortune Teller let me look at", 6),
        ("can Misfortune remove Quality Blade", "yes"),
        ("can Misfortune remove Tessa", "no"),
        ("can Forethought counter Angry Mob", "yes"),
        ("is Carl an ally", "yes"),
        ("can I play Sea Witch: Sinker with only Hook in play", "no"),
        ("vanity is out against my Slan, can I power blow", "no"),
        ("can stamnia be played with my block against a power blow", "yes"),
    ],
}


@pytest.mark.parametrize(("question", "wanted"), [case for cases in DECIDED.values() for case in cases])
def test_the_verdict(question, wanted):
    assert answer(question) == wanted


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("can Whirling Mist stop a thrust", "I do not know “Whirling Mist”"),
        ("Does High Parry cover an Upper Left Attack?", "I do not know “High Parry”"),
        ("I halved his thrust, how much do I take", "I do not know “halved”"),
        ("can I thrust while Nexus is in play", "Nexus is not in my card lists"),
        ("can I thrust while Labyrinth is in play", "no verdicts on 2nd Edition cards"),
        ("I played Distract, can I thrust", "only some of the text of Distract"),
        ("as Kronos I blocked upper left, can I attack upper left", "Kronos's power"),
        ("I have Upper Guard out, can I attack upper left?", "no such Guard"),
        ("how much will I take if I block with upper left block", "what the attack is"),
        ("he played Mugging, how much do I take", "rolls a die"),
        ("in a 2v2 game can I block a thrust", "only two-player duels"),
        ("in type 2 can I thrust after Back Away", "First Edition card"),
        ("how many master cards can Slan have", "I do not know the limit"),
        ("he has a situation in play, can I thrust", "the text of that Situation"),
        ("I power blow a thrust and I power blow upper left, how much damage", "only one Power Blow"),
    ],
)
def test_no_verdict_says_why(question, reason):
    verdict = ask(question)
    assert not verdict.decided and reason in " ".join(verdict.finding.reasons)


@pytest.mark.parametrize(
    "question", ["explain power blows to me", "can I power blow", "when do I draw", "hello", "?", "3"]
)
def test_a_question_about_a_rule_is_left_to_the_entries(question):
    assert ask(question) is None


@pytest.mark.parametrize(
    ("question", "label", "results"),
    [
        (
            "I blocked, can I attack middle right",
            "Your defense",
            {"Upper Left Block": "yes", "Lower Right Block": "no"},
        ),
        ("a power blow hits me, how much do I take", "Your opponent's attack", {"Thrust": 5, "Lower Left Attack": 4}),
        ("I have 9 cards in hand, how many can I draw", "Your Ability", {"15": 6, "9": 0}),
        ("I dodged, can I attack", "Your defense", {"Back Away": "no", "Jump": "yes"}),
        (
            "he played Seduce and attacked, can I block",
            "Which Seduce",
            {"Seduce (Amanda)": "no", "Seduce (Nefertiri)": "yes"},
        ),
        ("my martial attack hits, how many cards does he burn", "Your Strength", {"3": 3, "8": 8}),
    ],
)
def test_a_missing_fact_is_asked_for_and_decides(question, label, results):
    verdict = ask(question)
    assert not verdict.decided and verdict.missing.label == label
    fact = verdict.missing
    assert {value: answer(question, {fact.key: fact.values.index(value)}) for value in results} == results


def test_a_fact_that_cannot_change_the_answer_is_not_asked_for():
    verdict = ask("he power blows and I block, how much do I take")
    assert (verdict.finding.number, verdict.missing) == (2, None)


def test_few_outcomes_are_all_given():
    reasons = ask("a power blow hits me, how much do I take").finding.reasons
    assert len(reasons) == 2 and "You take 5 damage: Thrust." in reasons


def test_a_stated_fact_can_be_changed():
    question = "I power blow Thrust and he blocks, how much does he take?"
    facts = {fact.label: fact for fact in ask(question).changeable}
    block, persona = facts["Your opponent: Exert for a Power Block"], facts["Your opponent's Persona"]
    assert (facts["Your attack"].value, block.value) == ("Thrust", "No")
    assert answer(question, {block.key: block.values.index("Yes")}) == 0
    assert answer(question, {persona.key: persona.values.index("Amanda")}) == 3


def test_the_reading_names_each_fact():
    verdict = ask("im luther at 12, he power blowed a thrust and i played lower left block. what am i at")
    assert verdict.read_as == (
        "You: Luther, Ability 12. Your opponent attacks with Thrust, as a Power Blow. "
        "You defend with Lower Left Block. To decide: your Ability at the end of the turn."
    )
