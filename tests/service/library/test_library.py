import pytest
from msgspec.structs import replace

from bot.catalog.card_filter import CardFilter
from bot.catalog.cards import CardRecord
from bot.errors import UserError
from bot.service.library import saving
from bot.service.library.library import Library, Person
from bot.store import privacy
from bot.store.database import Database
from bot.store.library.writing import MOST_VERSIONS

HERE, THERE = 1, 2
ANN, BOB, JUDGE = Person(11, "Ann"), Person(12, "Bob"), Person(13, "Joe")


def card(title="Cleave", **fields):
    return CardRecord(**{"id": "", "title": title, "set": "", "kind": "attack", "grid": "UL", "damage": 3} | fields)


@pytest.fixture
async def library(tmp_path):
    async with Database.opened(tmp_path / "highlander.db") as database:
        yield Library(database, tmp_path, lambda: 1000.0)


async def approved(library, record, server=HERE):
    draft = await library.save(server, ANN, record)
    await library.submit(server, ANN.id, draft.number)
    return await library.approve(server, JUDGE, draft.number)


async def found_by(library, server, user, title="Cleave"):
    """The damage of the card by each way of finding it."""
    ways = [
        [one.card for one in await library.suggest(server, user.id, title[:3])],
        [one.card for one in (await library.search(server, user.id, CardFilter(words=title))).cards],
        [one.card for one in (await library.named(server, user.id, title))[:1]],
        (await library.catalog_for(server, user.id, [title])).named(title),
    ]
    return [[found.damage for found in way] for way in ways]


async def test_a_draft_is_its_authors_until_it_is_approved_and_then_only_that_servers(library):
    draft = await library.save(HERE, ANN, card())
    assert await found_by(library, HERE, ANN) == [[3]] * 4
    for server, user in (HERE, BOB), (HERE, JUDGE), (THERE, ANN):
        assert await found_by(library, server, user) == [[]] * 4
        assert await library.history(server, user.id, draft.card.id) == []
        with pytest.raises(UserError, match="no such card"):
            await library.get(server, user.id, draft.number, judge=True)
    with pytest.raises(UserError, match="no such card"):
        await library.approve(HERE, JUDGE, draft.number)

    await library.submit(HERE, ANN.id, draft.number)
    assert [(await library.submitted(server)).total for server in (HERE, THERE)] == [1, 0]
    with pytest.raises(UserError, match="no such card"):
        await library.approve(THERE, JUDGE, draft.number)
    await library.approve(HERE, JUDGE, draft.number)
    assert await found_by(library, HERE, BOB) == [[3]] * 4
    assert await found_by(library, THERE, ANN) == await found_by(library, None, ANN) == [[]] * 4
    with pytest.raises(UserError, match="no such card"):
        await library.remove(THERE, JUDGE.id, draft.number, judge=True)


async def test_a_judge_approves_only_the_version_that_they_read(library):
    read = await library.save(HERE, ANN, card())
    await library.submit(HERE, ANN.id, read.number)
    edited = await library.save(HERE, ANN, card(damage=99))
    for number in read.number, edited.number:
        with pytest.raises(UserError, match="edited"):
            await library.approve(HERE, JUDGE, number)
    assert await library.all_approved(HERE) == []


async def test_edits_keep_a_bounded_history_and_the_approved_version(library):
    first = await approved(library, card())
    for damage in range(4, 40):
        last = await library.save(HERE, BOB, card(damage=damage))
    assert await found_by(library, HERE, ANN) == [[3]] * 4
    history = await library.history(HERE, BOB.id, first.card.id)
    assert [one.card.damage for one in history] == [*range(39, 39 - MOST_VERSIONS, -1), 3]
    assert (await library.save(HERE, BOB, card(damage=39))).number == last.number

    await library.submit(HERE, BOB.id, last.number)
    await library.send_back(HERE, JUDGE, last.number, "Too much")
    assert [(one.status, one.note) for one in await library.drafts(HERE, BOB.id)] == [("sent back", "Too much")]
    await library.submit(HERE, BOB.id, last.number)
    await library.approve(HERE, JUDGE, last.number)
    history = await library.history(HERE, ANN.id, first.card.id)
    assert [(one.card.damage, one.author, one.current) for one in history] == [(39, "Bob", True), (3, "Ann", False)]


async def test_renaming_and_removing(library):
    slip = await library.save(HERE, ANN, card("Claeve"))
    draft = await library.save(HERE, ANN, replace(slip.card, title="Cleave"), replaces=slip.number)
    assert await library.drafts(HERE, ANN.id) == [draft]
    done = await approved(library, card())
    with pytest.raises(UserError, match="Only a judge"):
        await library.remove(HERE, ANN.id, done.number)
    await library.remove(HERE, JUDGE.id, done.number, judge=True)
    assert await found_by(library, HERE, ANN) == [[]] * 4


async def test_a_card_cannot_take_the_id_of_another(library):
    head_shot = (await library.host_catalog()).named("Head Shot")[0]
    assert (await library.save(HERE, ANN, card(id=head_shot.id, set=head_shot.set))).card.id != head_shot.id
    assert (await library.save(HERE, ANN, replace(head_shot, gems=()))).card.id == head_shot.id


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "!?"}, {"title": "x" * 81}, {"damage": 100}, {"limit": -1}, {"grid": "XX"}, {"gems": ("ruby",)},
        {"effects": ("me fly",)}, {"effects": ("me draw 1",) * 13}, {"traits": ("shiny",)}, {"lasts": "ever"},
        {"lasts": "2 years"}, {"kind": "spell"}, {"printed_text": "x" * 1501}, {"erratum": "x" * 20000},
    ],
)  # fmt: skip
async def test_a_bad_card_is_refused(library, fields):
    with pytest.raises(UserError):
        await library.save(HERE, ANN, card(**fields))
    assert await library.drafts(HERE, ANN.id) == []


async def test_a_search_agrees_with_the_filter_and_pages(library):
    cards = [
        card(f"Cut {n:02}", damage=n % 3, grid="UL" if n % 2 else "LR", owners=("Methos",) * (n < 5)) for n in range(30)
    ]
    cards.append(card("Rest", kind="event", grid="", damage=None, effects=("me draw 2",), printed_text="Breathe."))
    await library.apply_import(HERE, JUDGE, cards, approve=True)
    kept = [one.card for one in await library.all_approved(HERE)]
    filters = {"kind": "event", "owner": "methos", "square": "LR", "damage": 0, "verb": "draw", "words": "brea"}
    for (field, value), total in zip(filters.items(), (1, 5, 15, 10, 1, 1), strict=True):
        wanted = CardFilter(**{field: value})
        page = await library.search(HERE, BOB.id, wanted, 0, 100)
        assert ([one.card for one in page.cards], page.total) == (list(filter(wanted.matches, kept)), total)
    page = await library.search(HERE, BOB.id, CardFilter(), 29, 5)
    assert ([one.card.title for one in page.cards], page.total) == (["Cut 29", "Rest"], 31)


async def test_an_import_is_previewed_and_is_all_or_nothing(library, monkeypatch):
    await library.apply_import(HERE, JUDGE, [card("One"), card("Two")], approve=True)
    cards = [card("One"), card("Two", damage=4), card("Three")]
    preview = await library.preview_import(HERE, ANN.id, cards, approve=False)
    assert list(map(len, preview)) == [1, 1, 1] and await library.drafts(HERE, ANN.id) == []
    with pytest.raises(UserError, match="“Four”"):
        await library.apply_import(HERE, ANN, [*cards, card("Four", damage=100)], approve=False)
    assert await library.apply_import(HERE, ANN, cards, approve=False, submit=True) == preview
    assert [one.card.title for one in (await library.submitted(HERE)).cards] == ["Three", "Two"]

    monkeypatch.setattr(saving, "MOST_APPROVED", 2)
    monkeypatch.setattr(saving, "MOST_DRAFTS", 2)
    with pytest.raises(UserError, match="2 approved cards"):
        await library.apply_import(HERE, JUDGE, cards, approve=True)
    with pytest.raises(UserError, match="2 approved cards"):
        await library.approve(HERE, JUDGE, (await library.submitted(HERE)).cards[0].number)
    with pytest.raises(UserError, match="2 drafts"):
        await library.save(HERE, ANN, card("Five"))
    assert [one.card.damage for one in await library.all_approved(HERE)] == [3, 3]


async def test_an_approved_card_outlives_its_author_but_not_its_server(library):
    await library.save(HERE, ANN, card(damage=1))
    await approved(library, card())
    await approved(library, card(), THERE)
    await library.save(HERE, ANN, card("Secret"))
    exported = (await library.database.read(privacy.export_user, ANN.id))["library"]["written"]
    assert [one["status"] for one in exported] == ["earlier version", "approved", "approved", "draft"]
    assert len((await library.database.read(privacy.export_user, JUDGE.id))["library"]["approved"]) == 2

    for user in ANN, JUDGE:
        await library.database.write(privacy.forget_user, user.id)
        assert (await library.database.read(privacy.export_user, user.id))["library"] == {"written": [], "approved": []}
    (kept,) = await library.history(HERE, ANN.id, "library/generic/cleave")
    assert (kept.card.damage, kept.author_id, kept.author, kept.judge) == (3, None, "", "")
    assert await library.drafts(HERE, ANN.id) == []

    await library.database.write(privacy.forget_server, HERE)
    assert [len(await library.all_approved(server)) for server in (HERE, THERE)] == [0, 1]
    assert await library.history(HERE, ANN.id, kept.card.id) == []
