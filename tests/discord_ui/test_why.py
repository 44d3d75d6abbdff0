"""Questions about one's own match, typed or by the panel's Why?."""

import pytest

from tests.support.matches import from_challenge, from_position

HANDS = "A hand: Thrust, Lower Left Attack\nB hand: Upper Left Block, Dodge, Thrust, Lower Right Attack\n"
OWN_VIEW = "From your own view"


async def attacked(sim, card="Thrust", position=HANDS, **how):
    duel = await from_position(sim, position)
    await duel.alice.slash("attack", card=card, **how)
    await duel.alice.slash("end")
    assert (await duel.state()).pending_against("B")
    return duel


def lead(answer):
    assert answer.private and OWN_VIEW in answer.text and "Share" not in answer.buttons
    return answer.embeds[0]["title"]


async def ask(user, query, **options):
    return await user.slash("rule", query=query, **options)


async def test_can_i_block_this(sim):
    duel = await attacked(sim)
    answer = await ask(duel.bob, "can I block this?")
    assert lead(answer) == "Yes."
    assert "I read this as: Can you block Thrust now?" in answer.text and "Upper Left Block" in answer.text
    assert (await duel.bob.click(answer, "Defense Phase")).embeds[0]["title"] == "Defense Phase"


async def test_a_no_gives_the_engines_reason(sim):
    duel = await attacked(sim, "Lower Left Attack")
    answer = await ask(duel.bob, "can I block this?")
    assert lead(answer) == "No, not from your hand."
    assert "Upper Left Block does not cover lower left." in answer.text
    assert "Every Pending Attack must be resolved first." in (await ask(duel.bob, "why can't I attack?")).text
    assert "It is not your turn." in (await ask(duel.alice, "why can't I attack?")).text


async def test_the_figure_is_what_the_player_then_loses(sim):
    duel = await attacked(sim, "Lower Left Attack", HANDS.replace("Dodge", "Lower Left Block"), power=True)
    assert lead(await ask(duel.bob, "how much will I take?")) == "4 damage, if you take the hit."
    assert lead(await ask(duel.bob, "how much will I take if I power block")) == "0 damage."
    answer = await ask(duel.bob, "how much will I take if I block")
    assert lead(answer) == "2 damage." and "If you block: 2 damage, leaving Ability 13." in answer.text
    await duel.bob.slash("defend", card="Lower Left Block")
    assert lead(await ask(duel.bob, "how much will I take?")) == "2, already pending."
    await duel.bob.slash("end")
    assert (await duel.state()).b.status.ability == 13


@pytest.mark.parametrize(("ability", "warned"), [(2, True), (3, False)])
async def test_a_hit_that_leaves_no_ability_comes_with_a_warning(sim, ability, warned):
    duel = await attacked(sim, "Lower Left Attack", f"{HANDS}B ability: {ability}")
    assert ("You lose if" in (await ask(duel.bob, "will this kill me?")).text) == warned


async def test_a_hidden_attack_stays_hidden(sim):
    duel = await attacked(sim, power=True)
    await duel.bob.slash("take")
    await duel.bob.slash("attack", card="Lower Right Attack", hidden=True)
    await duel.bob.slash("end")
    answer = await ask(duel.alice, "how much will I take?")
    assert lead(answer) == "I cannot know. The attack is Hidden."
    why = await duel.alice.click(await duel.panel(duel.alice), "Why?")
    assert "Hidden Attack" in why.text and "lower right" not in (answer.text + why.text).lower()


async def test_it_is_private_even_when_asked_for_in_public(sim):
    duel = await attacked(sim)
    before = [message.id for message in sim.messages()]
    await ask(duel.bob, "can I block this?", private=False)
    assert lead(sim.messages(viewer=duel.bob)[-1]) == "Yes."
    assert [message.id for message in sim.messages()] == before
    assert not any("Upper Left Block" in sent.text for sent in duel.alice.seen)


async def test_whether_the_channel_sees_an_answer_does_not_show_who_holds_a_card(sim):
    duel = await attacked(sim)
    before = len(sim.messages())
    for card in ("Lower Right Attack", "Holy Ground"):
        await ask(duel.bob, f"may I play {card}", private=False)
    assert len(sim.messages()) == before


@pytest.mark.parametrize(
    "query",
    ["could I block a Power Blow", "what is the pending attack damage", "may I play Holy Ground",
     "can I block his Lower Left Attack", "Power Blow"],
)  # fmt: skip
async def test_a_general_or_supposed_question_goes_to_the_judge(sim, query):
    duel = await attacked(sim)
    answer, outsiders = await ask(duel.bob, query), await ask(sim.user("carol"), query, private=True)
    assert OWN_VIEW not in answer.text and answer.embeds == outsiders.embeds


async def test_a_supposed_defense_with_no_attack_to_meet_goes_to_the_judge(sim):
    duel = await from_position(sim, HANDS)
    assert OWN_VIEW not in (await ask(duel.alice, "how much will I take if I block")).text


async def test_the_general_rule_is_one_tap_away(sim):
    duel = await attacked(sim)
    general = await duel.bob.click(await ask(duel.bob, "can I power block this"), "I meant the general rule")
    assert general.private and OWN_VIEW not in general.text and "Power Block" in general.text


async def test_only_a_player_on_the_matchs_server_is_answered_from_it(sim):
    duel = await attacked(sim)
    elsewhere = duel.bob.at(sim.add_server("Paris").channels["general"])
    for asker in (sim.user("carol"), elsewhere, duel.bob.dm):
        assert OWN_VIEW not in (await ask(asker, "can I block this?")).text


async def test_in_another_channel_the_question_must_point_at_the_only_match(sim):
    duel = await attacked(sim)
    bob = duel.bob.at(sim.add_channel("lounge"))
    assert lead(await ask(bob, "can I block this?")) == "Yes."
    assert OWN_VIEW not in (await ask(bob, "am I allowed to block")).text
    await from_position(sim, HANDS, channel=sim.add_channel("second"))
    assert "You are in several matches" in (await ask(bob, "can I block this?")).text
    assert lead(await ask(duel.bob, "can I block this?")) == "Yes."


async def test_why_explains_every_card_and_works_after_a_restart(sim):
    duel = await attacked(sim, "Lower Left Attack")
    panel = await duel.panel(duel.bob)
    await sim.restart()
    why = await duel.bob.click(panel, "Why?")
    assert lead(why) == "Defend, or take the hit." and not why.edited
    for line in ("✓ Dodge: can stop this attack.", "✗ Upper Left Block does not cover lower left.", "Ability 13"):
        assert line in why.text


async def test_why_is_refused_to_a_spectator_and_after_the_duel(sim):
    duel = await attacked(sim)
    forged = await sim.user("carol").forge(duel.boards[-1], f"match:why:{duel.id}")
    assert forged.private and not forged.embeds and "Dodge" not in forged.text
    panel = await duel.panel(duel.alice)
    await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
    assert (await duel.state()).outcome
    assert "over" in (await duel.alice.click(panel, "Why?")).content


async def test_at_the_table_it_says_that_it_cannot_see_the_hand(sim):
    duel = await from_challenge(sim, table=True)
    mover = await duel.mover()
    why = await mover.click(await duel.panel(mover), "Why?")
    assert lead(why) and "I cannot see your hand in table mode" in why.text


async def test_a_practice_duel_is_explained_too(sim):
    alice = sim.user("alice")
    why = await alice.click(await alice.slash("practice"), "Why?")
    assert lead(why) and "your practice duel" in why.text
    assert "your practice duel" in (await ask(alice, "why can't I attack?")).text
