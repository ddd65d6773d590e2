import secrets
from collections import Counter
from itertools import islice

from coreclue.table.dice import system_dice


def test_even_bytes_give_even_faces(monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", lambda _: bytes(range(256)))
    assert Counter(islice(system_dice(), 252 * 4)) == dict.fromkeys(range(1, 7), 42 * 4)


def test_two_tables_roll_differently():
    assert list(islice(system_dice(), 100)) != list(islice(system_dice(), 100))
