"""Files are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

NAME_LENGTH = 100
"""So much of a name goes into its draft's, which must fit the file system's limit too."""


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only when it is complete.

    This is for files of our own, such as the cache. A user's file goes through `output.writing`.
    """
    draft = path.with_name(f".{path.name[:NAME_LENGTH]}.{os.urandom(4).hex()}.part")
    try:
        draft.touch(0o666 if mode is None else 0o600, exist_ok=False)
        with draft.open("wb") as file:
            yield file
        if mode is not None:
            draft.chmod(mode)
        draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = path
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
