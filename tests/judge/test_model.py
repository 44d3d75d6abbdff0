import os
import socket
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.errors import UserError
from bot.judge import model
from bot.judge.entries import Rulebook, load_rulebook
from bot.judge.judge import Judge
from bot.terminal.cli import main

FEW = Rulebook(map(load_rulebook().get, ("prone", "exhaustion", "allies", "winning")))
ASK = """
import sys
from bot.judge import model
from bot.judge.entries import Rulebook, load_rulebook
from bot.judge.judge import Judge
model.DOWNLOAD_SECONDS = 1
judge = Judge(None, rulebook=Rulebook(map(load_rulebook().get, ("prone", "allies"))))
print(*(judge.ask("how do i get up when prone").results[0].id for _ in range(2)))
"""


@pytest.fixture
def libraries():
    try:
        model.require_libraries()
    except model.ModelUnsupported as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def real_model():
    try:
        return model.fetch_model(None)
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture
def silent_hub():
    """A hub that takes connections and never replies."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def ask_through(hub, first="", **environment):
    environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "NO_PROXY": "*", "no_proxy": "*"}
    done = subprocess.run(
        [sys.executable, "-c", first + ASK], env=os.environ | environment, capture_output=True, text=True, timeout=120
    )
    assert done.stdout == "prone prone\n"
    return done.stderr


def test_the_real_model_matches_by_meaning(real_model, tmp_path):
    question = "my character stumbled and is lying flat"
    embedder = model.Embedder(real_model)
    asked, fallen, other = map(embedder.embed, (question, "I fell to the floor", "my deck ran out"))
    assert asked @ fallen > asked @ other + 0.1
    for _ in ("cold cache", "warm cache"):
        assert Judge(tmp_path, real_model, rulebook=FEW).ask(question).results[0].id == "prone"
    assert (tmp_path / "entries.v1.npz").exists()
    assert "works" in model.check_model(real_model)


def test_a_model_on_disk_needs_no_network(real_model, silent_hub):
    assert ask_through(silent_hub) == ""
    with pytest.raises(BlockingIOError):
        silent_hub.accept()


def test_a_download_that_hangs_falls_back_and_says_so_once(libraries, silent_hub, tmp_path):
    assert ask_through(silent_hub, HF_HUB_CACHE=str(tmp_path)).count("wording alone") == 1


def test_without_its_libraries_the_model_is_not_downloaded_and_one_line_says_why(silent_hub, tmp_path):
    said = ask_through(silent_hub, "import sys; sys.modules['onnxruntime'] = None", HF_HUB_CACHE=str(tmp_path))
    assert said.count("\n") == 1 and "onnxruntime is not installed" in said and "wording alone" in said
    with pytest.raises(BlockingIOError):
        silent_hub.accept()


def test_doctor_says_why_the_model_cannot_run_and_objects_only_if_the_host_named_one(monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.chdir(tmp_path)
    for setting, status in (("", 0), (str(tmp_path), 1)):
        monkeypatch.setenv("HIGHLANDER_MODEL", setting)
        assert main(["doctor"]) == status
        assert "onnxruntime is not installed" in capsys.readouterr().out


@pytest.mark.parametrize(("files", "cause"), [((), "no search model"), (("model.onnx", "tokenizer.json"), "damaged")])
def test_a_missing_or_damaged_model_falls_back_and_says_so_once(libraries, tmp_path, caplog, files, cause):
    for name in files:
        Path(tmp_path, name).write_text("junk")
    judge = Judge(None, tmp_path, rulebook=FEW)
    assert [judge.ask("how do i get up when prone").results[0].id for _ in range(2)] == ["prone", "prone"]
    assert [cause in message for message in caplog.messages] == [True]
    with pytest.raises(UserError, match=cause):
        model.check_model(tmp_path)


def test_a_question_is_answered_while_the_model_is_still_loading(monkeypatch):
    started, released = threading.Event(), threading.Event()

    def stuck(folder):
        started.set()
        released.wait(60)
        raise UserError("No model.")

    monkeypatch.setattr(model, "load_model", stuck)
    monkeypatch.setattr("bot.judge.judge._LOAD_WAIT_SECONDS", 0.01)
    judge = Judge(None, rulebook=FEW)
    warming = threading.Thread(target=judge.warm)
    warming.start()
    started.wait(60)
    assert judge.ask("how do i get up when prone").results[0].id == "prone"
    assert warming.is_alive()
    released.set()
    warming.join()


def test_a_failed_download_is_tried_again_with_growing_waits_and_holds_up_no_question(real_model, monkeypatch, caplog):
    from bot.discord_ui.runtime import serving

    judge, waits, tries = Judge(None, rulebook=FEW), [], []

    def load(folder):
        tries.append(folder)
        if len(tries) > 1:
            assert not judge._loading.locked()
            assert judge.ask("how do i get up when prone").results[0].id == "prone"
        if len(tries) < 4:
            raise UserError("No model.")
        assert "warm" not in caplog.text
        tries.append(judge._search)
        return model.Embedder(real_model)

    monkeypatch.setattr(model, "load_model", load)
    monkeypatch.setattr(serving, "time", SimpleNamespace(sleep=waits.append))
    with caplog.at_level("INFO"):
        serving._warm_up(SimpleNamespace(judge=judge))
    assert waits == [5, 10, 20]
    assert judge._ready() is not tries[-1]
    assert (caplog.text.count("wording alone"), caplog.messages[-1]) == (1, "The judge is warm")


def test_a_slow_download_is_waited_for_and_not_begun_again(libraries, monkeypatch, tmp_path):
    finished, begun = threading.Event(), []
    monkeypatch.setattr(model, "_download", lambda folder: (begun.append(folder), finished.wait(60), folder)[-1])
    for _ in range(2):
        with pytest.raises(UserError, match="too long"):
            model.fetch_model(tmp_path, 0.01)
    finished.set()
    assert model._downloads[tmp_path].result(60) == tmp_path and begun == [tmp_path]
