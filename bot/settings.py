"""The host's configuration: environment variables first, then `.env` in the working folder."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from bot.errors import UserError
from bot.text import decode, one_line

_ENV_FILE_LIMIT = 100_000
_MAX_SHARDS = 4096
_LONGEST_SHOWN = 300
_OFF = ("off", "false", "no", "none", "0")
_ON = ("on", "true", "yes", "1")


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Settings:
    data: Path
    token: str = field(default="", repr=False)
    # A proxy's address may hold a password.
    api_base: str | None = field(default=None, repr=False)
    gateway_url: str | None = field(default=None, repr=False)
    model: Path | None = None  # None: the usual download
    use_model: bool = True
    shard_ids: tuple[int, ...] | None = None  # None: all of them
    shard_count: int | None = None  # None: as many as Discord advises
    health: Address | None = None
    metrics: bool = False
    log_level: str = "INFO"
    log_format: str = "text"
    contact: str = ""  # how users reach the host
    privacy_url: str | None = None

    @property
    def database(self) -> Path:
        return self.data / "highlander.db"

    @property
    def cache(self) -> Path:
        """What can be built again, and so is left out of backups."""
        return self.data / "cache"


def load_settings(environ: Mapping[str, str] | None = None, env_file: Path = Path(".env")) -> Settings:
    """A variable that is set, even to nothing, wins over the file; an empty value means the default."""
    merged = {**_read_env_file(env_file), **(os.environ if environ is None else environ)}

    def get(name: str) -> str:
        return merged.get(name, "").strip().strip("\"'“”‘’").strip()

    model = get("HIGHLANDER_MODEL")
    use_model = model.lower() not in _OFF
    shard_ids, shard_count = _shards(get("HIGHLANDER_SHARD_IDS"), get("HIGHLANDER_SHARD_COUNT"))
    policy = get("HIGHLANDER_PRIVACY_URL").replace(" ", "%20")
    levels = ("info", "debug", "warning", "error")
    return Settings(
        data=_folder("HIGHLANDER_DATA", get("HIGHLANDER_DATA")) if get("HIGHLANDER_DATA") else _default_data(),
        token=get("DISCORD_TOKEN").removeprefix("Bot ").strip(),
        api_base=_url("DISCORD_API_BASE", get("DISCORD_API_BASE"), ("https", "http")),
        gateway_url=_url("DISCORD_GATEWAY_URL", get("DISCORD_GATEWAY_URL"), ("wss", "ws")),
        model=_folder("HIGHLANDER_MODEL", model) if model and use_model else None,
        use_model=use_model,
        shard_ids=shard_ids,
        shard_count=shard_count,
        health=_address(get("HIGHLANDER_HEALTH") or "8765"),
        metrics=_choice("HIGHLANDER_METRICS", get("HIGHLANDER_METRICS"), _OFF + _ON, "on or off") in _ON,
        log_level=_choice("HIGHLANDER_LOG_LEVEL", get("HIGHLANDER_LOG_LEVEL"), levels).upper(),
        log_format=_choice("HIGHLANDER_LOG_FORMAT", get("HIGHLANDER_LOG_FORMAT"), ("text", "json")),
        contact=_short("HIGHLANDER_CONTACT", one_line(get("HIGHLANDER_CONTACT"))),
        privacy_url=_url("HIGHLANDER_PRIVACY_URL", _short("HIGHLANDER_PRIVACY_URL", policy), ("https", "http")),
    )


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(_ENV_FILE_LIMIT + 1)
    except (FileNotFoundError, IsADirectoryError):  # `.env` is also a common name for a virtual environment
        return {}
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error
    if len(data) > _ENV_FILE_LIMIT:
        raise UserError(f"{path} is over 100 kB. It should hold only lines such as DISCORD_TOKEN=...")
    try:
        text = decode(data)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error

    from dotenv.parser import parse_stream

    values = {}
    # Only a Windows path has backslashes, and in quotes its \n or \t would be read as an escape.
    for line in parse_stream(io.StringIO(text.replace("\\", "/"))):
        if line.error:
            # The line itself is not shown: it may hold the token.
            number = line.original.line + len(line.original.string) - len(line.original.string.lstrip("\n"))
            raise UserError(f"Line {number} of {path} is not NAME=value. Fix it, or start it with #.")
        if line.key and line.value is not None:
            values[line.key.upper()] = line.value
    return values


def _default_data() -> Path:
    from platformdirs import user_data_path

    return user_data_path("highlander", appauthor=False)


def _folder(name: str, value: str) -> Path:
    try:
        os.fsencode(value)
        return Path(value).expanduser()
    except UnicodeEncodeError as error:
        raise UserError(f"{name} has letters that this locale cannot spell. Set LANG=C.UTF-8.") from error
    except RuntimeError as error:
        raise UserError(f"{name} starts with ~ but that home folder is unknown. Give the full path.") from error


def _choice(name: str, value: str, choices: tuple[str, ...], wording: str = "") -> str:
    """The first choice is the default."""
    if value and value.lower() not in choices:
        raise UserError(f"{name} must be {wording or 'one of ' + ', '.join(choices)}.")
    return value.lower() or choices[0]


def _short(name: str, value: str) -> str:
    if len(value) > _LONGEST_SHOWN:
        raise UserError(f"{name} is shown in /help, so it must be at most {_LONGEST_SHOWN} characters.")
    return value


def _url(name: str, value: str, schemes: tuple[str, str]) -> str | None:
    if not value:
        return None
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UserError(f"{name} must be an address that starts with {schemes[0]}:// or {schemes[1]}://.")
    return value.rstrip("/")


def _number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 6 else None


def _address(value: str) -> Address | None:
    if value.lower() in _OFF and value != "0":  # port 0: any free port
        return None
    host, _, digits = value.rpartition(":")
    port = _number(digits)
    if port is None or port > 65535 or "/" in host:
        raise UserError("HIGHLANDER_HEALTH must be a port, host:port (such as 127.0.0.1:8765) or off.")
    return Address(host.strip("[]") or "127.0.0.1", port)


def _shards(ids: str, count: str) -> tuple[tuple[int, ...] | None, int | None]:
    if not ids and not count:
        return None, None
    total = _number(count)
    if not total or total > _MAX_SHARDS:
        raise UserError(f"HIGHLANDER_SHARD_COUNT must be the number of shards in all processes, 1 to {_MAX_SHARDS}.")
    chosen: set[int] = set()
    for part in ids.replace(",", " ").split():
        start, dash, end = part.partition("-")
        first, last = _number(start), _number(end if dash else start)
        if first is None or last is None or not first <= last < total:
            raise UserError(f"HIGHLANDER_SHARD_IDS must list shards from 0 to {total - 1}, such as 0,1 or 0-3.")
        chosen.update(range(first, last + 1))
    return tuple(sorted(chosen)) or None, total
