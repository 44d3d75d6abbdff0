"""Arrays that are slow to compute, kept on disk. A cache that is missing, damaged or read-only only costs time."""

import contextlib
import hashlib
import logging
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.judge.model import Embedder, Floats
from bot.saving import replacing

log = logging.getLogger(__name__)

_FORMAT = 1
_SLOW = 500
_MAX_THREADS = 4


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:32]


def _embedded(texts: dict[bytes, str], embedder: Embedder, threads: int) -> dict[bytes, Floats]:
    """A vector for each text, computed on several threads. Batching would change a quantized model's vectors."""
    pending = iter(list(texts.items()))
    vectors: dict[bytes, Floats] = {}

    def work() -> None:
        for key, text in pending:
            vectors[key] = embedder.embed(text)

    # Not a pool, whose threads would keep a bot that is stopped while indexing from exiting.
    others = [threading.Thread(target=work, name="indexing", daemon=True) for _ in range(threads - 1)]
    for thread in others:
        thread.start()
    try:
        work()
    finally:
        list(pending)  # After Ctrl-C, this leaves the others nothing to do.
        for thread in others:
            thread.join()
    return vectors


class Cache:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._announced = False

    def array(self, name: str, key: str, compute: Callable[[], Floats]) -> Floats:
        """The array stored under this name for this key, or else a new one that replaces it."""
        if stored := self._read(name, key, "array"):
            return stored[0]
        self._announce()
        array = compute()
        self._write(name, key, array=array)
        return array

    def vectors(self, name: str, texts: Sequence[str], embedder: Embedder) -> Floats:
        """A vector for each text. After an edit, only the texts that changed are embedded."""
        keys = [digest([text]).encode() for text in texts]
        stored = self._read(name, embedder.fingerprint, "keys", "vectors")
        known = dict(zip(stored[0].tolist(), stored[1], strict=False)) if stored else {}
        stale = known.keys() != set(keys)
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        slow = len(new) > _SLOW
        if slow:
            self._announce()
        known |= _embedded(new, embedder, min(os.cpu_count() or 1, _MAX_THREADS) if slow else 1)
        vectors = np.array([known[key] for key in keys], dtype=np.float32).reshape(len(texts), embedder.size)
        if stale:
            self._write(name, embedder.fingerprint, keys=np.array(keys, dtype="S32"), vectors=vectors)
        return vectors

    def _announce(self) -> None:
        if not self._announced:
            log.info("Indexing the rules. This is done once, and can take half a minute.")
        self._announced = True

    def _path(self, name: str) -> Path | None:
        return self._folder and self._folder / f"{name}.v{_FORMAT}.npz"

    def _read(self, name: str, key: str, *fields: str) -> list[NDArray[Any]]:
        path = self._path(name)
        # Damage shows in many ways, the archive's checksum among them, and they all mean: compute it again.
        with contextlib.suppress(Exception):
            if path:
                with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                    if str(stored["key"]) == key:
                        return [stored[field] for field in fields]
        return []

    def _write(self, name: str, key: str, **arrays: Any) -> None:
        path = self._path(name)
        if path is None:
            return
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                np.savez(file, key=key, **arrays)
        except OSError as error:
            log.info("Cannot write %s (%s), so the next start will be slow too.", path, error.strerror)
