"""A folder of outputs. One command holds it at a time, and changes all of its files or none.

New files are first written whole in `.linclass/draft`. Renaming that to `ready` commits them, and
they are then moved into place, by the next command if this one is stopped.
"""

import errno
import hashlib
import json
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ..names import first_few

PRIVATE, KEPT = ".linclass", "kept"
MANIFEST, VERSION = "written.json", 1
MAX_NAMED = 9  # of the files that are moved aside


class Folder:
    def __init__(self, path: Path) -> None:
        self.path, self._private = path, path / PRIVATE
        self._lock = FileLock(self._private / "lock")

    def __enter__(self) -> Self:
        self._made = [each for each in (self.path, *self.path.parents) if not each.exists()]
        try:
            self._private.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another command, which is using {self.path}.", file=sys.stderr)
            self._lock.acquire()
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EROFS):  # Such a folder can still be read.
                raise ValueError(f"Cannot use the folder {self.path}: {error.strerror}.") from None
        if (self._private / "ready").exists():
            self._move_in()
        return self

    def __exit__(self, *error: object) -> None:
        self._lock.release()
        if self._made and [*self.path.iterdir()] == [self._private]:
            shutil.rmtree(self._private, ignore_errors=True)
            with suppress(OSError):
                for each in self._made:
                    each.rmdir()

    @property
    def written(self) -> dict[str, str]:
        """The checksum of each file as we wrote it."""
        return _manifest(self._private)

    def is_changed(self, name: str) -> bool:
        """Whether there is such a file, which is not as we left it."""
        path = self.path / name
        return path.is_file() and _checksum(path.read_bytes()) != self.written.get(name)

    def existing(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if (self.path / name).exists()]

    def refuse_to_replace(self, names: Iterable[str], advice: str = "") -> None:
        if found := ", ".join(self.existing(names)):
            refusal = f"{self.path} already holds {found}. Give another --out, or add --overwrite."
            raise ValueError(f"{refusal} {advice}".strip())

    def require_writable(self, names: Collection[str]) -> None:
        """A spreadsheet locks the file that it has open."""
        for folder in {self._private, *((self.path / name).parent for name in names)}:
            if not self._lock.is_locked or (folder.exists() and not os.access(folder, os.W_OK)):
                raise ValueError(f"Cannot write in {self.path}: Permission denied.")
        for name in self.existing(names):
            try:
                (self.path / name).open("rb+").close()
            except OSError as error:
                raise ValueError(
                    f"Cannot write {self.path / name}: {error.strerror}. "
                    "If a spreadsheet has it open, close it."
                ) from None

    def replace(self, files: Mapping[str, bytes], stale: Iterable[str] = ()) -> None:
        """Write these files, and take away the stale ones."""
        self.require_writable(files)
        checksums = {name: _checksum(content) for name, content in files.items()}
        listed = self.written | dict.fromkeys(stale, "") | checksums
        manifest = json.dumps({"version": VERSION, "files": listed}, indent=1).encode()
        draft = self._private / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            for name, content in files.items():
                _write_whole(draft / "files" / name, content)
                (self.path / name).parent.mkdir(exist_ok=True)
            _write_whole(draft / MANIFEST, manifest)
            draft.rename(self._private / "ready")
        except OSError as error:
            problem = f"Cannot write in {self.path}: {error.strerror}. Nothing was replaced."
            raise ValueError(problem) from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        try:
            self._move_in()
        except KeyboardInterrupt:  # It is too late to go back, and only renaming is left.
            self._move_in()

    def _move_in(self) -> None:
        """This may be repeated. A file that is not as we wrote it is moved aside, never deleted."""
        ready = self._private / "ready"
        listed = _manifest(ready, with_stale=True)
        ours = {*self.written.values(), *listed.values()}
        stale = [name for name, checksum in listed.items() if not checksum]
        fresh = [name for name in listed if (ready / "files" / name).exists()]
        others = [
            name
            for name in self.existing(stale + fresh)
            if _checksum((self.path / name).read_bytes()) not in ours
        ]
        if others:
            self._move_aside(others)
        for name in stale:
            (self.path / name).unlink(missing_ok=True)
        for name in fresh:
            (ready / "files" / name).replace(self.path / name)
        if listed:
            (ready / MANIFEST).replace(self._private / MANIFEST)
        shutil.rmtree(ready, ignore_errors=True)

    def _move_aside(self, names: list[str]) -> None:
        kept = next(p for k in count(1) if not (p := self.path / KEPT / str(k)).exists())
        for name in names:
            (kept / name).parent.mkdir(parents=True, exist_ok=True)
        for name in names:
            (self.path / name).rename(kept / name)
        shown = first_few(names, MAX_NAMED)
        print(f"Moved to {kept}, in case you changed them: {shown}.", file=sys.stderr)


def _write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _manifest(folder: Path, with_stale: bool = False) -> dict[str, str]:
    """Without one that can be read, no file counts as ours, so none is deleted."""
    try:
        listed = json.loads((folder / MANIFEST).read_bytes())["files"]
    except (FileNotFoundError, ValueError, KeyError):
        return {}
    return {name: checksum for name, checksum in listed.items() if checksum or with_stale}


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
