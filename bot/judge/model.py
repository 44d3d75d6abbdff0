"""The embedding model: finding it, fetching it and running it. `python -m bot.judge.model FOLDER` fetches it."""

import hashlib
import logging
import os
import platform
import sys
import threading
from concurrent.futures import Future
from importlib import import_module
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.errors import UserError

log = logging.getLogger(__name__)

Floats = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# Pinned, because the thresholds were calibrated on these weights.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
WEIGHTS = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
DOWNLOAD_SECONDS = 60.0
_MAX_TOKENS = 160
_HOW_TO_FETCH = "Fetch it with `python -m bot.judge.model FOLDER` and set HIGHLANDER_MODEL to that folder."
# The latest download to each folder. One that is slow goes on, and the next try waits for it.
_downloads: dict[Path | None, Future[Path]] = {}


class ModelUnsupported(UserError):
    """The model's libraries are not installed here, or do not load."""


def require_libraries() -> None:
    """Imports the model's libraries, or raises ModelUnsupported. pyproject.toml says where they are installed."""
    # Unless told before it is imported, onnxruntime reports its use to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    for library in ("onnxruntime", "tokenizers", "huggingface_hub"):
        try:
            import_module(library)
        except ImportError as error:
            cause = "is not installed" if isinstance(error, ModuleNotFoundError) else f"does not load ({error})"
            raise ModelUnsupported(
                f"The search model cannot run on this Python {platform.python_version()} ({sys.platform}, "
                f"{platform.machine()}): {library} {cause}. It needs Python 3.11 to 3.14 (give uv `--python 3.14`) "
                "on Windows, Linux with glibc, or an Arm Mac with macOS 14 or later."
            ) from error


class Embedder:
    """Turns a text into a unit vector of its meaning."""

    def __init__(self, folder: Path) -> None:
        require_libraries()
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        weights = _weights_in(folder)
        if weights is None:
            raise UserError(f"There is no search model in {folder}. {_HOW_TO_FETCH}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        try:
            with weights.open("rb") as file:
                self.fingerprint = hashlib.file_digest(file, "sha256").hexdigest()
            tokenizer = Tokenizer.from_file(folder / TOKENIZER)
            tokenizer.padding = None
            tokenizer.truncation = Truncation(_MAX_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            self.size = len(self.embed("A block stops an attack."))
        except Exception as error:  # Both libraries raise plain Exceptions.
            raise UserError(f"The search model in {folder} is damaged. Delete it. {_HOW_TO_FETCH}") from error

    def embed(self, text: str) -> Floats:
        # One text at a time: a quantized model's vector would depend on the rest of a batch.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    def knows(self, word: str) -> bool:
        """Whether this is a common English word, and so not a typing error."""
        return self._tokenizer.token_to_id(word) is not None


def load_model(folder: Path | None) -> Embedder:
    """The model in the host's folder, or else the hub's, which is downloaded once."""
    return Embedder(folder or fetch_model(None))


def fetch_model(folder: Path | None, seconds: float | None = None) -> Path:
    """The folder that holds the model: `folder`, or the hub client's cache. Downloads only what is not there."""
    require_libraries()
    if found := _on_disk(folder):
        return found
    if folder not in _downloads or _downloads[folder].done():
        _downloads[folder] = _start_download(folder)
    try:
        return _downloads[folder].result(seconds or DOWNLOAD_SECONDS)
    except Exception as error:
        cause = "it took too long" if isinstance(error, TimeoutError) else type(error).__name__
        raise UserError(f"The search model could not be downloaded ({cause}). {_HOW_TO_FETCH}") from error


def _start_download(folder: Path | None) -> Future[Path]:
    log.info("Downloading the search model, 23 MB. This is done once.")
    download: Future[Path] = Future()

    def work() -> None:
        try:
            download.set_result(_download(folder))
        except Exception as error:
            download.set_exception(error)

    # A daemon, so that a download that hangs holds up neither the judge nor the exit.
    threading.Thread(target=work, name="model download", daemon=True).start()
    return download


def check_model(folder: Path | None) -> str:
    """Says that the model works, or raises UserError. Never downloads."""
    require_libraries()
    found = folder or _on_disk(None)
    if found is None:
        raise UserError(f"The search model is not downloaded yet; the first question does that. {_HOW_TO_FETCH}")
    Embedder(found)
    return f"The search model in {found} works."


def _weights_in(folder: Path) -> Path | None:
    if not (folder / TOKENIZER).is_file():
        return None
    names = (WEIGHTS, "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _on_disk(folder: Path | None) -> Path | None:
    if folder is None:
        from huggingface_hub.constants import HF_HUB_CACHE

        # The cache's documented layout. The client's own lookup would load its HTTP library, and slow each start.
        folder = Path(HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}", "snapshots", REVISION)
    return folder if _weights_in(folder) else None


def _download(folder: Path | None) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    # The client would report every retry; the judge reports the failure once.
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    disable_progress_bars()
    hf_hub_download(REPOSITORY, WEIGHTS, revision=REVISION, local_dir=folder)
    return Path(hf_hub_download(REPOSITORY, TOKENIZER, revision=REVISION, local_dir=folder)).parent


if __name__ == "__main__":
    try:
        print(check_model(fetch_model(Path(sys.argv[1]) if sys.argv[1:] else None, seconds=900)))
    except UserError as refusal:
        sys.exit(str(refusal))
