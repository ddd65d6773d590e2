"""A refusal speaks the game's words, and never a field's name."""

import ast
import re
from pathlib import Path

import coreclue.rules
from coreclue.model.commands import COMMANDS

FIELDS = {field for command in COMMANDS.values() for field in command.__struct_encode_fields__}
IDENTIFIERS = {name for name in (*FIELDS, *COMMANDS) if "_" in name}


def sentences():
    """Every piece of text in the rules that could reach a message: no docstrings, and no single words."""
    for path in Path(coreclue.rules.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and " " in str(node.value) and node not in docstrings:
                yield f"{path.name}:{node.lineno}", str(node.value)


def test_no_rule_quotes_the_name_of_a_field():
    quoting = [
        (place, text)
        for place, text in sentences()
        if FIELDS & set(re.findall(r'["“](\w+)["”]', text)) or IDENTIFIERS & set(re.findall(r"\w+", text))
    ]
    assert quoting == []


def test_an_answer_of_the_wrong_kind_is_told_what_is_asked(game):
    game.add("Ada", Athletics=4)
    game.do("test", who="Ada", ability="Athletics", difficulty=4)
    reply = game.send("answer", who="Ada", accept=True)
    assert reply["message"] == "That is not what Ada is being asked. Answer with points spent on the roll."
