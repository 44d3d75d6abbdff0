import numpy as np
import pytest

from bot.judge.ranking.cache import Cache


class Counting:
    size = 2

    def __init__(self, fingerprint="one"):
        self.fingerprint, self.seen = fingerprint, []

    def embed(self, text):
        self.seen.append(text)
        return np.array([len(text), 1], dtype=np.float32)


def embedded(folder, texts, fingerprint="one"):
    model = Counting(fingerprint)
    assert Cache(folder).vectors("test", texts, model).tolist() == [[len(text), 1] for text in texts]
    return model.seen


def test_only_changed_texts_are_embedded_again(tmp_path):
    assert embedded(tmp_path, ["a", "bb"]) == ["a", "bb"]
    assert embedded(tmp_path, ["ccc", "bb"]) == ["ccc"]
    assert embedded(tmp_path, ["bb", "ccc"]) == []
    assert len(list(tmp_path.iterdir())) == 1


def test_another_model_starts_afresh(tmp_path):
    embedded(tmp_path, ["a"])
    assert embedded(tmp_path, ["a"], fingerprint="two") == ["a"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"\0\0\x80?", b"\0\0\x80@")],
    ids=["empty", "cut off", "a flipped bit"],
)
def test_a_damaged_cache_is_rebuilt(tmp_path, damage):
    embedded(tmp_path, ["a"])
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert embedded(tmp_path, ["a"]) == ["a"]
    assert embedded(tmp_path, ["a"]) == []


def test_a_folder_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    assert embedded(tmp_path / "file" / "cache", ["a"]) == ["a"]


def test_an_array_is_kept_until_its_key_changes(tmp_path):
    def value(key, number):
        return Cache(tmp_path).array("test", key, lambda: np.array([number], dtype=np.float32))[0]

    assert [value("old", 1), value("old", 2), value("new", 3)] == [1, 1, 3]


def test_threads_embed_each_of_many_texts_once_and_keep_their_order(tmp_path):
    texts = ["a" * length for length in range(1500)]
    assert sorted(embedded(tmp_path, texts + texts[:9])) == texts
