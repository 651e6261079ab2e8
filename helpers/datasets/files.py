"""Open what the user gave (a path, an upload or a file object), within the size limits."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_PIXELS = 100_000_000
MAX_CELLS = 100_000_000

PathOrUpload = Any  # a path, a binary file, a FileUpload widget, its .value, or one entry of that


@dataclass(frozen=True)
class File:
    """The name and bytes of a user's file, and its path if it came from the disk."""

    name: str
    content: bytes = field(repr=False)
    path: Path | None = None


def load(given: PathOrUpload) -> File:
    """Read a path, an upload or a binary file object; refuse one that is empty or too large."""
    if isinstance(given, str | os.PathLike):
        file = _from_disk(Path(given).expanduser())
    elif hasattr(given, "read"):
        file = _from_stream(given)
    else:
        file = _from_upload(getattr(given, "value", given))
    if not file.content:
        raise ValueError(f"{file.name} is empty (0 bytes). Save or download it again.")
    return file


def _from_disk(path: Path) -> File:
    if path.is_dir():
        raise ValueError(f"{path} is a folder, but a file was expected. Name a file inside it.")
    if not path.exists():
        raise FileNotFoundError(
            f"There is no file {path}. Check the spelling; a relative path starts from "
            f"{Path.cwd()}. A file on the web must be downloaded first."
        )
    _check_size(path.name, path.stat().st_size)
    with path.open("rb") as stream:
        return File(path.name, _from_stream(stream).content, path.resolve())


def _from_stream(stream: Any) -> File:
    name = Path(str(getattr(stream, "name", "upload"))).name
    content = b"" if isinstance(stream, io.TextIOBase) else stream.read(MAX_FILE_BYTES + 1)
    if isinstance(stream, io.TextIOBase):
        raise ValueError(f'{name} is open as text. Pass its path, or open it with mode "rb".')
    _check_size(name, len(content))
    return File(name, content)


def _from_upload(value: Any) -> File:
    entries = [value] if isinstance(value, Mapping) else value
    if not isinstance(entries, list | tuple) or not all(
        isinstance(entry, Mapping) and "content" in entry for entry in entries
    ):
        raise ValueError(
            f"A {type(value).__name__} was given, but a path, an upload or a binary file was "
            "expected."
        )
    if not entries:
        raise ValueError("Nothing has been uploaded yet. Choose a file, then run this again.")
    if len(entries) > 1:
        raise ValueError(f"{len(entries)} files were uploaded. Pass one: upload.value[0].")
    name = str(entries[0].get("name", "upload")).replace("\\", "/").rpartition("/")[2]
    _check_size(name, len(entries[0]["content"]))
    return File(name, bytes(entries[0]["content"]))


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValueError(
            f"{name} is larger than the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB. Use a part of it."
        )


@contextmanager
def open_zip(file: File) -> Iterator[zipfile.ZipFile]:
    """Open a zip in memory, refusing one that is damaged or would unpack beyond the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            if unpacked > MAX_UNPACKED_BYTES:
                raise ValueError(
                    f"{file.name} would unpack to {unpacked / 1e6:,.0f} MB, beyond the limit of "
                    f"{MAX_UNPACKED_BYTES / 1e6:,.0f} MB. Use a part of it."
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(
            f"{file.name} cannot be unpacked: it is cut short, damaged, locked with a password "
            "or not a zip file. Save or download it again."
        ) from error


def decode(file: File) -> str:
    """Turn a file's bytes into text, whatever their encoding."""
    import chardet

    encoding = chardet.detect(file.content)["encoding"]
    if encoding is None:
        raise ValueError(f"{file.name} holds binary data, but text was expected.")
    return file.content.decode(encoding)
