"""A file arrives whole, or the disk stays as it was."""

import errno
import os
import stat
from pathlib import Path

import pytest

from helpers import _files

WINDOWS = os.name == "nt"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_old_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / ("x" * (250 - WINDOWS * len(str(tmp_path))))  # near the longest allowed
    _files.write(path, b"first")
    with pytest.raises(FileExistsError):
        _files.write_all({tmp_path / "other": b"", path: b"second"})
    assert contents(tmp_path) == {path.name: b"first"}
    _files.write(path, b"third", replace=True)
    assert contents(tmp_path) == {path.name: b"third"}


@pytest.mark.parametrize("trouble", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_trouble_with_the_last_file_leaves_all_as_they_were(tmp_path, monkeypatch, trouble):
    def sync(descriptor):
        if os.fstat(descriptor).st_size > 3:
            raise trouble

    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(type(trouble)):
        _files.write_all({tmp_path / "old": b"new", tmp_path / "big": b"large"}, replace=True)
    assert contents(tmp_path) == {"old": b"old"}


def test_an_interrupt_at_the_last_moment_leaves_no_empty_file(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        _files.write(tmp_path / "new", b"whole")
    assert contents(tmp_path) == {}


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        _files.write(tmp_path / "absent" / "table.csv", b"")
    assert raised.value.filename == str(tmp_path / "absent" / "table.csv")


@pytest.mark.skipif(WINDOWS, reason="Windows has no file modes, and keeps links for administrators")
def test_a_link_and_the_permissions_outlast_a_replacement(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    _files.write(link, b"new", replace=True)
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@pytest.mark.skipif(WINDOWS, reason="Windows has no pipes among its files")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(PermissionError):
        _files.write(tmp_path / "pipe", b"new", replace=True)
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.skipif(not WINDOWS, reason="only Windows locks a file that is open")
def test_a_file_that_is_open_stays_as_it_was(tmp_path):
    (tmp_path / "open").write_bytes(b"old")
    with (tmp_path / "open").open("rb"), pytest.raises(PermissionError) as raised:
        _files.write(tmp_path / "open", b"new", replace=True)
    assert raised.value.filename == str(tmp_path / "open")
    assert contents(tmp_path) == {"open": b"old"}


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "locked").touch(mode=0o400)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to anything
    with pytest.raises(PermissionError):
        _files.write(tmp_path / "locked", b"new", replace=True)
    assert contents(tmp_path) == {"locked": b""}
