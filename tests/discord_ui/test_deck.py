import discord
import pytest

from bot.service import decks as service
from bot.store import privacy
from tests.support.decks import basics

pytestmark = pytest.mark.features("deck", "rules")

LIST = f"Rush\nPersona: Richie Ryan\n{basics(3)}4 Back Away\n2 Luck\n"


async def imported(user, text=LIST, **options):
    return await user.slash("deck import", file=("mine.txt", text.encode()), **options)


async def test_a_deck_is_private_and_follows_its_owner_across_servers_and_restarts(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    saved = await imported(alice)
    assert saved.private and "Saved as Rush" in saved.text and "Classic: legal" in saved.text
    await sim.restart()
    for place in (alice.dm, alice.at(sim.add_server("other").channels["general"])):
        assert "4 Back Away" in (await place.slash("deck show", deck="rush")).text
    assert "Rush: Richie Ryan, 51 cards" in (await alice.slash("deck list")).text
    assert "AGI" in (await alice.click(saved, "Master Format")).text
    assert not [sent for sent in bob.seen if "Rush" in sent.text and sent.channel_id == bob.channel.id]
    assert "Rush" not in await bob.autocomplete("deck show", "deck")
    assert "no deck called" in (await bob.slash("deck export", deck="Rush")).text


async def test_no_component_id_reaches_anothers_deck(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    hers = await imported(alice, LIST + "1 Police")
    his = await bob.slash("deck show", deck="Amanda starter (classic)")
    for control in hers.controls:
        values = [control["options"][0]["value"]] if "options" in control else None
        assert "no such deck" in (await bob.forge(his, control["custom_id"], values)).text
    assert "names 2 cards" in (await alice.slash("deck show", deck="Rush")).text


async def test_pasted_text_and_did_you_mean(sim):
    alice = sim.user("alice")
    form = await alice.slash("deck import", name="Pasted")
    asked = await alice.submit(form, {"Deck list": LIST.replace("Back Away", "Back Awy") + "2 Police"})
    assert asked.private and "Did you mean Back Away" in asked.text and "Classic: not ready, 2" in asked.text
    second = await alice.select(asked, "Back Away")
    assert "Classic: not ready, 1 question to answer before a duel" in second.text
    settled = await alice.select(second, "Police: Counter")
    assert "2 Police: Counter" in settled.text and "Classic: legal" in settled.text
    menu = next(control for control in asked.controls if "options" in control)
    assert "has changed" in (await alice.forge(asked, menu["custom_id"], [menu["options"][0]["value"]])).text


async def test_add_and_remove(sim):
    alice = sim.user("alice")
    await imported(alice)
    assert next(iter(await alice.autocomplete("deck add", "card", "dodg", deck="Rush"))) == "Dodge"
    assert "Added 2 Master's Block" in (await alice.slash("deck add", deck="Rush", card="masters block", count=2)).text
    assert "Did you mean Trip" in (await alice.slash("deck add", deck="Rush", card="Tripp")).text
    assert "Say which" in (await alice.slash("deck add", deck="Rush", card="Holy Ground")).text
    assert list(await alice.autocomplete("deck remove", "card", "luc", deck="Rush")) == ["Luck"]
    assert "Removed 2 Luck" in (await alice.slash("deck remove", deck="Rush", card="TS-143", count=5)).text
    assert "has no" in (await alice.slash("deck remove", deck="Rush", card="Luck")).text
    changed = await alice.slash("deck add", deck="Rush", card="Generic Immortal 5 4 5 4 4")
    assert "Generic Immortal 5 4 5 4 4, 51 cards" in changed.text


async def test_changing_a_starter_makes_a_copy(sim):
    alice = sim.user("alice")
    assert "My Amanda" in (await alice.slash("deck add", deck="Amanda starter (master)", card="Feint")).text
    assert "Feint" not in (await alice.slash("deck show", deck="Amanda starter (master)")).text
    assert "Master Format: legal" in (await alice.slash("deck check", deck="Amanda starter (master)")).text
    assert "cannot be deleted" in (await alice.slash("deck delete", deck="Amanda starter (master)")).text


async def test_a_deck_is_replaced_only_by_name_and_nothing_is_lost(sim):
    alice = sim.user("alice")
    await imported(alice)
    assert "Saved as Rush 2" in (await imported(alice)).text
    assert b"4\tBack Away" in (await imported(alice, "1 Thrust", name="Rush")).files["rush.txt"]
    gone = await alice.slash("deck delete", deck="Rush 2")
    assert "no deck called" in (await alice.slash("deck show", deck="Rush 2")).text
    assert "Classic: legal" in (await imported(alice, gone.files["rush-2.txt"].decode())).text


async def test_a_refused_file_leaves_the_deck_and_a_big_one_is_never_fetched(sim, monkeypatch):
    alice = sim.user("alice")
    await imported(alice)
    before = (await alice.slash("deck export", deck="Rush", type="dek")).files
    refused = await imported(alice, "9999 Thrust", name="Rush")
    assert refused.private and "1,000 cards" in refused.text
    monkeypatch.delattr(discord.Attachment, "read")
    assert "over 1 MB" in (await imported(alice, " " * 1_000_001, name="Rush")).text
    assert (await alice.slash("deck export", deck="Rush", type="dek")).files == before


async def test_long_fault_lists_page_and_markup_stays_text(sim):
    alice = sim.user("alice")
    await imported(alice, "".join(f"1 @everyone **odd{n}**x\n" for n in range(110)), name="@here `x`")
    page = await alice.slash("deck check", deck="@here `x`", format="classic")
    texts = [page.text]
    while "Next" in [control.get("label") for control in page.controls if not control.get("disabled")]:
        page = await alice.click(page, "Next")
        texts.append(page.text)
    whole = "".join(texts)
    assert len(texts) > 2 and all(f"odd{n}" in whole for n in range(110))
    assert "@everyone" not in whole and "@here" not in whole


async def test_decks_are_capped(sim, monkeypatch):
    monkeypatch.setattr(service, "MAX_DECKS", 1)
    alice = sim.user("alice")
    await imported(alice)
    assert "which is the most" in (await imported(alice)).text
    assert "Replaced" in (await imported(alice, name="Rush")).text


async def test_decks_are_exported_and_forgotten_with_their_owner(sim):
    alice, bob = sim.user("alice"), sim.user("bob")
    await imported(alice, "2 Thrust")
    await imported(bob)
    held = await sim.database.read(privacy.export_user, alice.id)
    assert held["decks"] == [{"name": "mine", "entries": [{"count": 2, "name": "Thrust"}]}]
    await sim.database.write(privacy.forget_user, alice.id)
    assert "None yet" in (await alice.slash("deck list")).text
    assert "Rush" in (await bob.slash("deck list")).text


async def test_a_faults_entry_opens_from_the_check(sim):
    alice = sim.user("alice")
    await imported(alice, "2 Thrust")
    report = await alice.slash("deck check", deck="mine")
    assert "Type 2: not legal" in report.text
    entry = await alice.click(report, "Constructing a Deck")
    assert entry.private and "50" in entry.text


async def test_a_deck_that_an_erratum_makes_illegal_is_kept_whole_and_can_be_mended(sim):
    alice = sim.user("alice")
    await imported(alice, LIST + "3 Dodge")
    await sim.restart()
    shown = (await alice.slash("deck show", deck="Rush")).text
    assert "4 Back Away" in shown and "3 Dodge" in shown and "Classic: not legal" in shown
    fault = (await alice.slash("deck check", deck="Rush", format="classic")).text
    assert "Remove 1 of Back Away or Dodge" in fault and "page 36" in fault
    assert "Classic: legal" in (await alice.slash("deck remove", deck="Rush", card="Dodge", count=1)).text
