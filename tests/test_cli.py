"""`cfguide copy` never overwrites."""

import pytest

from cfguide.cli import NOTEBOOKS, main
from cfguide.lab import FIRST_CHAPTER


def test_a_second_copy_keeps_edits_and_restores_what_is_missing(tmp_path, capsys):
    folder = tmp_path / "my cöurse" / "week 1"
    main(["copy", str(folder)])
    assert "Kept" not in capsys.readouterr().out
    assert (folder / "data" / "class_survey.csv").exists()
    edited, deleted = folder / FIRST_CHAPTER, folder / "02_minkowski.ipynb"
    edited.write_bytes(b"my notes")
    deleted.unlink()
    main(["copy", str(folder)])
    assert edited.read_bytes() == b"my notes"
    assert deleted.read_bytes() == (NOTEBOOKS / deleted.name).read_bytes()
    report = capsys.readouterr().out
    assert "Copied 1 file " in report and FIRST_CHAPTER in report and deleted.name not in report


@pytest.mark.parametrize("command", ["copy", "lab"])
def test_a_folder_that_cannot_be_written_gets_a_clear_message(tmp_path, command):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="cannot write to .*Choose another folder"):
        main([command, str(tmp_path / "file" / "inside")])


def test_a_failure_removes_only_the_file_that_was_being_made(tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError(5, "Input/output error")

    edited = tmp_path / FIRST_CHAPTER
    edited.write_bytes(b"my notes")
    for step in ("open", "write_bytes"):
        with monkeypatch.context() as patch, pytest.raises(SystemExit, match="cannot write"):
            patch.setattr(type(tmp_path), step, fail)
            main(["copy", str(tmp_path)])
        assert list(tmp_path.iterdir()) == [edited] and edited.read_bytes() == b"my notes"
