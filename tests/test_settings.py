"""A teacher's TOML file is read as they saved it, or refused by name."""

import datetime
import tomllib

import pytest

from linclass_course.settings import checked, read_toml

KINDS = {"title": str, "points": (int, float), "date": datetime.date, "names": list[str]}


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"version = 1\r\n"])
def test_a_file_as_editors_save_it(tmp_path, start):
    (tmp_path / "a.toml").write_bytes(start + 'title = """Più\r\ndue"""\r\n'.encode())
    assert read_toml(tmp_path / "a.toml") == {"title": "Più\ndue"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a = 1\ntitle = SVM\n", "not valid TOML.*line 2"),
        ('a = 1\ntitle = "Più"'.encode("cp1252"), "not UTF-8.*line 2"),
        (b"version = 2", "version 2"),
        (b"#" * 1_000_001, "limit of 1 MB"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (None, "No such file"),
    ],
    ids=["syntax", "encoding", "version", "size", "depth", "missing"],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, content, message):
    if content:
        (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(ValueError, match=f"a.toml.*{message}"):
        read_toml(tmp_path / "a.toml")


def test_a_right_table_is_returned():
    table = {"points": 2.5, "date": datetime.date(2027, 3, 1), "names": ["a"]}
    assert checked(table, KINDS, "here") == table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('Titel = "a"', "there is no key 'Titel'. Did you mean 'title'?"),
        ("room = 1", "there is no key 'room'. Use title, points, date, names."),
        ("points = true", "points must be a whole number or a decimal number, not True."),
        ('date = "1/3"', "date must be a date such as 2027-03-15, without quotes, not '1/3'."),
        ('names = ["a", 1]', "names must be a list of texts in quotes, not ['a', 1]."),
    ],
)
def test_a_wrong_entry_is_named(line, message):
    with pytest.raises(ValueError) as error:
        checked(tomllib.loads(line), KINDS, "here")
    assert str(error.value) == f"here: {message}"
