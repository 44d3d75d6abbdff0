import threading

import pytest

from bot.discord_ui.kit.controls import rule_button
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import escape
from bot.judge.answer import Answer, AnswerOutcome, EntryResult
from bot.judge.documents.document_store import DocumentStore
from bot.judge.documents.sections import Section
from bot.judge.entries import load_rulebook
from bot.render.ruling import NOT_COVERED
from bot.service.servers import change_settings

pytestmark = pytest.mark.features("rules", "cards")

BOOK = load_rulebook()
PAD = BOOK.get("pending-attack-damage")
MASTER_ONLY = next(entry for entry in BOOK if entry.formats == ("master",))


def body(message):
    return message.embeds[0]["description"]


async def ask_the_judge(user, about, said_by):
    message = await said_by.actor.send(said_by.channel, about)
    return await user._respond(user.actor.context_menu(user.channel, "Ask the judge", message))


async def every_page(user, message):
    pages = [message]
    while "Next" in pages[-1].buttons:
        pages.append(await user.click(pages[-1], "Next"))
    return pages


@pytest.mark.parametrize("query", ["pending attack damage", "PENDING  atack damage", PAD.id])
async def test_a_title_gets_the_ruling_first_and_its_source(sim, query):
    answer = await sim.user("alice").slash("rule", query=query)
    assert not answer.private
    assert body(answer).startswith(escape(PAD.ruling))
    assert "Rules Update 3.03" in answer.text
    assert answer.buttons[:4] == ["Detail", "Example", "Related", "How it changed"]


async def test_a_question_gets_the_point_that_answers_it_first(sim):
    alice, point = sim.user("alice"), PAD.points[2]
    answer = await alice.slash("rule", query=point.asks[1], private=True)
    assert answer.private
    assert body(answer).startswith(escape(point.text))
    back = await alice.click(await alice.click(answer, "Example"), "Ruling")
    assert body(back) == body(answer)
    assert "Not what I asked" in back.buttons


async def test_search_runs_off_the_event_loop_after_deferring(sim, monkeypatch):
    threads, ask = [], sim.bot.judge.ask
    monkeypatch.setattr(sim.bot.judge, "ask", lambda *a, **k: threads.append(threading.get_ident()) or ask(*a, **k))
    assert (await sim.user("alice").slash("rule", query=PAD.title)).deferred
    assert threads and threading.get_ident() not in threads


async def test_buttons_survive_a_restart_and_leave_the_public_answer_alone(sim):
    answer = await sim.user("alice").slash("rule", query=PAD.title)
    await sim.restart()
    bob = sim.user("bob")
    changed = await bob.click(answer, "How it changed")
    assert changed.private
    assert escape(PAD.changes[0].summary) in changed.text
    assert answer.now().text == answer.text
    related = await bob.click(changed, "Related")
    assert related.edited
    other = BOOK.related(PAD)[0]
    assert body(await bob.click(related, other.title)).startswith(escape(other.ruling))


async def test_an_example_discloses_the_reading_that_it_relies_on(sim):
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="prevention-vs-restriction")
    assert "Our reading" not in answer.text
    assert "names only your Hand" in (await alice.click(answer, "Example")).text


async def test_the_longest_entry_pages_with_every_point_whole(sim):
    alice, entry = sim.user("alice"), max(BOOK, key=lambda entry: sum(len(point.text) for point in entry.points))
    pages = await every_page(alice, await alice.click(await alice.slash("rule", query=entry.id), "Detail"))
    assert len(pages) > 1
    assert all(any(escape(point.text) in body(page) for page in pages) for point in entry.points)
    assert body(await alice.click(pages[1], "Previous")) == body(pages[0])


async def test_every_entry_fits_with_its_source_on_the_first_page(sim):
    alice = sim.user("alice")
    for entry in BOOK:
        assert "**Source**" in body(await alice.slash("rule", query=entry.id))


async def test_the_format_is_the_option_or_else_the_servers(sim):
    alice = sim.user("alice")
    assert "not in Type 2" in (await alice.slash("rule", query=MASTER_ONLY.id)).text
    await change_settings(sim.database, sim.server.id, format="master")
    assert "**Format**" not in (await alice.slash("rule", query=MASTER_ONLY.id)).text
    classic = await alice.slash("rule", query=MASTER_ONLY.id, format="classic")
    assert "not in Classic" in (await alice.click(await alice.click(classic, "Example"), "Ruling")).text


async def test_a_close_call_is_settled_in_public_only_by_the_asker(sim, monkeypatch):
    close = Answer(AnswerOutcome.CHOICES, (EntryResult(MASTER_ONLY), EntryResult(PAD, 1)))
    monkeypatch.setattr(sim.bot.judge, "ask", lambda *a, **k: close)
    alice = sim.user("alice")
    choice = await alice.slash("rule", query="when does it hurt")
    assert choice.buttons == [MASTER_ONLY.title, PAD.title, "None of these"]
    assert "Not in this format" in choice.text
    assert (await sim.user("bob").click(choice, PAD.title)).private
    assert choice.now().text == choice.text
    await alice.click(choice, PAD.title)
    assert body(choice.now()).startswith(escape(PAD.points[1].text))


@pytest.mark.parametrize("unsure", [False, True])
async def test_an_answer_has_its_runners_up_under_it_and_a_guess_says_so(sim, monkeypatch, unsure):
    found = Answer(AnswerOutcome.ANSWER, (EntryResult(PAD, 1), EntryResult(MASTER_ONLY)), unsure=unsure)
    monkeypatch.setattr(sim.bot.judge, "ask", lambda *a, **k: found)
    alice = sim.user("alice")
    answer = await alice.slash("rule", query="when does it hurt")
    assert escape(PAD.points[1].text) in body(answer)
    assert [words in answer.text for words in ("Best guess", "not sure", "Not in this format")] == [unsure] * 3
    await alice.click(answer, f"Or: {MASTER_ONLY.title}")
    assert body(answer.now()).startswith(escape(MASTER_ONLY.ruling))


async def test_what_changed_is_answered_and_a_later_import_is_listed(sim):
    alice = sim.user("alice")
    listed = await alice.slash("rule", query="What changed in 3.05?")
    assert body(listed) == body(await alice.slash("changes", version="3.05"))
    one = await alice.slash("rule", query="how did 3.05 change exerting")
    assert body(one).startswith(f"**Amended in 3.05**\n{escape(BOOK.get('hard-exertions').changes[0].summary)}")
    assert "3.05 and 3.03" in (await alice.slash("rule", query="whats new in 3.06")).text
    DocumentStore(sim.settings.data).add("Rules Update 3.06", "post.txt", [Section("Lanterns", "They are lit.")])
    later = await alice.slash("rule", query="whats new in 3.06")
    assert "They are lit." in later.text and "They are lit." in (await alice.select(later, "Lanterns")).text


async def test_what_the_rules_do_not_cover_is_said_so(sim):
    assert NOT_COVERED in (await sim.user("alice").slash("rule", query="best sourdough bread recipe")).text


@pytest.mark.parametrize("name", ["Alan Baines", "Angry Mob", "Master's Attack", "Richie Ryan", "Police", "Dojo"])
async def test_a_cards_name_leads_with_the_card(sim, name):
    alice = sim.user("alice")
    shown = await alice.slash("rule", query=name.lower())
    assert shown.embeds[0]["title"] == f"Card: {name}"
    await sim.restart()
    card = await alice.click(shown, f"Card: {name}")
    assert card.private and card.embeds[0]["title"].startswith(name) and "Master Format cost" in card.text


async def test_a_rules_name_outranks_a_cards(sim):
    alice = sim.user("alice")
    shown = await alice.slash("rule", query="head shot")
    assert shown.embeds[0]["title"] == "Head Shots"
    assert "Master Format cost" in (await alice.click(shown, "Card: Head Shot")).text
    assert not (await alice.slash("rule", query="attacks")).embeds[0]["title"].startswith("Card")


@pytest.mark.parametrize("query", ["@everyone <@1> [x](https://example.org) **", "@" * 500, "???"])
async def test_a_query_stays_text(sim, query):
    answer = await sim.user("alice").slash("rule", query=query)
    assert not answer.pings
    assert "@everyone" not in answer.text
    assert "example.org" not in body(answer)


async def test_it_works_in_direct_messages_and_as_a_user_install(sim):
    alice = sim.user("alice").dm
    answer = await alice.slash("rule", query=PAD.points[2].asks[1])
    assert "no judges here" in (await alice.click(answer, "Not what I asked")).text
    published = sim.bot.tree.get_command("rule").to_dict(sim.bot.tree)
    assert (published["contexts"], published["integration_types"]) == ([0, 1, 2], [0, 1])


async def test_autocomplete_offers_titles_and_keeps_a_question_as_typed(sim):
    alice = sim.user("alice")
    assert len(await alice.autocomplete("rule", "query")) == 25
    assert next(iter((await alice.autocomplete("rule", "query", "pending attack d")).items())) == (PAD.title, PAD.id)
    question = "is pending attack damage ever lost"
    assert next(iter((await alice.autocomplete("rule", "query", question)).values())) == question
    assert await alice.autocomplete("rule", "query", "why " * 40) == {}


async def test_ask_the_judge_answers_a_message(sim):
    alice, bob, point = sim.user("alice"), sim.user("bob"), PAD.points[2]
    answer = await ask_the_judge(bob, f"{bob.mention}\n{point.asks[1]}", alice)
    assert body(answer).startswith(escape(point.text))
    assert not answer.private and not answer.pings
    refusal = await ask_the_judge(bob, "word " * 150, alice)
    assert refusal.private and "500 characters" in refusal.text


async def test_imported_text_is_quoted_beside_ours_and_found_by_itself(sim):
    alice, shelf = sim.user("alice"), DocumentStore(sim.settings.data)
    assert "Official wording" not in (await alice.slash("rule", query=PAD.title)).buttons
    sections = [
        Section(PAD.title, f"Officially: {PAD.ruling}", "Glossary", 12),
        Section("Lighthouse Lanterns", "A lighthouse lantern is lit at dusk by the keeper.", "Glossary", 13),
    ]
    name = shelf.add("Rulebook 3.05", "book.pdf", sections)
    answer = await alice.slash("rule", query=PAD.title)
    official = await alice.click(answer, "Official wording")
    assert "Officially:" in official.text and "Rulebook 3.05, Glossary, page 12" in official.text
    found = await alice.slash("rule", query="when is the lighthouse lantern lit")
    assert "Official text: Lighthouse Lanterns" in found.text and "page 13" in found.text
    assert "Where a later update differs" in found.text
    shelf.remove(name)
    assert "no longer there" in (await alice.click(answer, "Official wording")).text


async def test_a_rule_button_opens_its_entry_privately(sim):
    channel = sim.bot.get_partial_messageable(sim.channel.id)
    with sim.env._bot_scope():
        sim.bot.spawn(channel.send("Refused.", view=view_of(rule_button(PAD.id))))
    await sim.restart()
    alice, refusal = sim.user("alice"), sim.messages()[-1]
    opened = await alice.click(refusal, "Why?")
    assert opened.private and body(opened).startswith(escape(PAD.ruling))
    assert "removed or replaced" in (await alice.forge(refusal, "rule:open:no-such-entry")).text
    assert escape(PAD.ruling) in (await alice.forge(refusal, f"rule:turn:ruling:99::99:{PAD.id}")).text


@pytest.mark.parametrize(("typed", "version"), [("", None), ("v3.05", "3.05"), ("3.03", "3.03")])
async def test_changes_lists_every_change(sim, typed, version):
    alice = sim.user("alice")
    pages = await every_page(alice, await alice.slash("changes", **({"version": typed} if typed else {})))
    text, expected = "\n".join(map(body, pages)), BOOK.changes(version)
    assert all(escape(change.summary) in text for _, change in expected)
    assert text.count(": added in ") + text.count(": amended in ") == len(expected)


async def test_an_unknown_version_names_the_known_ones(sim):
    assert "3.05 and 3.03" in (await sim.user("alice").slash("changes", version="9")).text


async def test_browsing_reaches_every_entry(sim):
    alice = sim.user("alice")
    front = await alice.slash("rules")
    assert front.options == list(BOOK.chapters())
    for chapter, entries in BOOK.chapters().items():
        pages = await every_page(alice, await alice.select(front, chapter))
        assert all(any(escape(entry.ruling) in body(page) for page in pages) for entry in entries)
    opened = await alice.select(pages[0], entries[0].title, menu="entries")
    assert body(opened).startswith(escape(entries[0].ruling))


async def test_a_later_update_is_on_the_first_screen_and_another_formats_text_is_not(sim):
    alice, store = sim.user("alice"), DocumentStore(sim.settings.data)
    store.add("Rules Update 3.06", "post.txt", [Section(PAD.title, "It is now doubled.")])
    store.add("Type One Rule Book", "one.pdf", [Section("Lanterns", "A lighthouse lantern is lit at dusk.")])
    answer = await alice.slash("rule", query=PAD.title)
    back = await alice.click(await alice.click(answer, "Example"), "Ruling")
    assert all("Later update 3.06" in shown.text and "now doubled" in shown.text for shown in (answer, back))
    question = "when is the lighthouse lantern lit"
    assert "at dusk" not in (await alice.slash("rule", query=question, format="type2")).text
    assert "Type One text" in (await alice.slash("rule", query=question, format="classic")).text
