import json
import random
import re

import pytest

from bot.catalog.playable import library
from bot.engine import view
from bot.engine.notation import read_duel, replay
from bot.store import privacy
from bot.store.matches import rows
from bot.terminal.cli import main
from tests.support.matches import agree_to_open, from_challenge, from_position, open_the_record, tap_to_the_end

pytestmark = pytest.mark.features("match", "privacy")


async def finished(sim):
    duel = await from_challenge(sim, phrase="There can be only ONE!", accept={"phrase": "Señor"})
    mover = await duel.mover()
    await mover.slash("exert", purpose="nothing")
    await mover.slash("undo")
    await (duel.bob if mover is duel.alice else duel.alice).click(sim.messages()[-1], "Allow the undo")
    await tap_to_the_end(duel, random.Random(3))
    return duel


def verified(tmp_path, capsys, text, *options):
    (tmp_path / "match.duel").write_text(text, encoding="utf-8")
    code = main(["verify", str(tmp_path / "match.duel"), *options])
    return code, "".join(capsys.readouterr())


async def test_an_open_record_verifies_against_the_posted_commitment_and_tampering_does_not(sim, tmp_path, capsys):
    duel = await finished(sim)
    challenge = sim.messages()[0].text
    assert "“there can be only one” for alice, “senor” for bob" in challenge
    (commitment,) = re.findall("[0-9a-f]{64}", challenge)
    text = await open_the_record(duel)
    assert verified(tmp_path, capsys, text, "--commitment", commitment)[0] == 0
    assert verified(tmp_path, capsys, "\ufeff" + text.replace("\n", "\r\n"))[0] == 0
    assert verified(tmp_path, capsys, text, "--commitment", "0" * 64)[0] == 1
    forgeries = {
        "secret is not": text.replace("# secret: 0", "# secret: 1"),
        "seed does not": text.replace("senor", "senora"),
        "first player": text.replace("\nseed ", "\nfirst B\nseed "),
        "cannot be played": text.replace("A deck: ", "A deck: 9x Head Shot, "),
        "stop before": text.rstrip().rpartition("\n")[0],
    }
    for fault, forged in forgeries.items():
        code, said = verified(tmp_path, capsys, forged)
        assert code == 1 and fault in said
    assert verified(tmp_path, capsys, "A hand: Thrust")[0] == 2
    assert verified(tmp_path, capsys, text.replace("# record: 1", "# record: 3"))[0] == 2


@pytest.mark.parametrize(
    "options",
    [
        {"table": True, "size": 30, "accept": {"size": 25}},
        {"format": "master", "deck": "richie", "accept": {"deck": "luther"}},
    ],
    ids=["table", "master"],
)
async def test_an_export_replays_to_the_same_end(sim, options):
    duel = await from_challenge(sim, **options)
    await tap_to_the_end(duel, random.Random(4))
    steps = list(replay(read_duel(await open_the_record(duel), library())))
    state = await duel.state()
    assert not any(step.refusal for step in steps)
    assert (steps[-1].state.a, steps[-1].state.b, steps[-1].state.outcome) == (state.a, state.b, state.outcome)


@pytest.mark.parametrize(
    "options",
    [{}, {"table": True}, {"format": "master", "deck": "xavier", "accept": {"deck": "amanda"}}],
    ids=["type2", "table", "master"],
)
async def test_a_closed_record_exports_a_position_that_replay_reads(sim, tmp_path, options):
    duel = await from_challenge(sim, **options)
    for _ in range(2):
        state = await duel.state()
        for user, seat in ((duel.alice, "A"), (sim.user("carol"), None)):
            (data,) = (await user.slash("match export")).files.values()
            (tmp_path / "seen.duel").write_bytes(data)
            assert main(["replay", str(tmp_path / "seen.duel")]) == 0
            read = read_duel(data.decode(), library()).opening.state
            assert (read.a.discard, read.b.status.ability) == (state.a.discard, max(0, state.b.status.ability))
            assert sorted(read.a.hand) == sorted(state.a.hand if seat else ["A:Unknown card"] * len(state.a.hand))
            assert read.b.hand == ("B:Unknown card",) * len(state.b.hand) and not read.seed
        await tap_to_the_end(duel, random.Random(4))


async def test_the_seed_and_the_other_hand_stay_secret_until_the_end_and_both_consents(sim):
    duel, carol = await from_challenge(sim), sim.user("carol")
    secrets = [(await sim.database.read(rows.load_deal, duel.id)).secret, (await duel.state()).seed]

    async def look():
        for user in (duel.alice, duel.bob, carol):
            for command in ("match export", "privacy export"):
                await user.slash(command)
        everything = repr(sim.sent)
        holders = re.findall(r"(\w+) holds", (await duel.alice.slash("match replay")).text)
        return [secret in everything for secret in secrets], holders

    assert "once the duel is over" in (await duel.bob.forge(duel.boards[0], f"match:share:{duel.id}")).text
    assert await look() == ([False, False], ["alice"])
    await duel.bob.click(await duel.bob.slash("match concede"), "Concede")
    warning = await duel.alice.click(await duel.alice.slash("match export"), "Open the record")
    assert warning.private and "anyone in this channel" in warning.text and not (await duel.match()).shared_by
    await duel.alice.double_click(warning, "Yes, open it")
    assert [message.pings for message in sim.messages() if "would like to open" in message.text] == [(duel.bob.id,)]
    assert await look() == ([False, False], ["alice"])
    await agree_to_open(duel.bob, sim.messages()[-1])
    assert await look() == ([True, True], ["alice", "bob"])


async def test_the_replay_steps_through_each_board_to_the_last(sim):
    duel = await from_challenge(sim)
    await tap_to_the_end(duel, random.Random(5))
    step, titles = await sim.user("carol").click(duel.boards[-1], "Replay"), []
    while True:
        assert step.private and "holds" not in step.text and "You draw" not in step.text
        titles.append(re.search(r"\*\*Turn.*?\*\*", step.text)[0])
        if "Next" not in step.buttons:
            break
        step = await sim.user("carol").click(step, "Next")
    assert titles == [re.search(r"\*\*Turn.*?\*\*", board.text)[0] for board in duel.boards]


async def test_deleting_my_data_keeps_my_opponents_record_without_me(sim):
    duel = await from_challenge(sim, accept={"phrase": "my home address"})
    await duel.bob.at(sim.add_channel("other")).slash("match challenge")
    with pytest.raises(Exception, match=f"waiting in match {duel.id}"):
        await sim.database.write(privacy.forget_user, duel.bob.id)
    sim.leave(duel.bob)
    await duel.bob.dm.click(await duel.bob.dm.slash("match concede", number=duel.id), "Concede")
    (data,) = (await duel.bob.dm.slash("privacy export")).files.values()
    mine = json.loads(data)["data"]["matches"]["matches"][-1]
    assert mine["added_to_seed"] == "my home address" and sum("You draw" in line for line in mine["log"]) == 1

    await sim.database.write(privacy.forget_user, duel.bob.id)
    async with sim.database.reading() as connection:
        dump = "\n".join(connection._direct.iterdump())
    assert str(duel.bob.id) not in dump and "bob" not in dump
    assert await sim.database.read(rows.load_deal, duel.id) is None
    assert "Deleted player concedes. alice wins." in (await duel.alice.slash("match log")).text
    assert "stays closed" in (await duel.alice.click(duel.boards[-1], "Open the record")).text
    await sim.database.write(privacy.forget_user, duel.alice.id)
    assert await sim.database.read(rows.started_ids) == []


async def test_a_servers_matches_go_with_it(sim):
    await from_position(sim, "A hand: Thrust")
    kept = await from_position(sim, "A hand: Thrust", channel=sim.add_server("Paris").channels["general"])
    await sim.database.write(privacy.forget_server, sim.server.id)
    assert await sim.database.read(rows.started_ids) == [kept.id]
    assert view(await kept.state(), None).a.hand == 1
