"""Every command, event, kind of roll and paused procedure has its handler."""

from typing import get_args

import pytest

from coreclue.model import events
from coreclue.model.attempt import AnyPurpose, Paused, PromptKind, Purpose
from coreclue.model.commands import COMMANDS, Command
from coreclue.model.steps import Procedure
from coreclue.rules import decide, evolve, prompts, roll

# The table handles these itself, since they move through the log.
NOT_RULES = {"undo", "redo"}


@pytest.mark.parametrize("do", sorted(COMMANDS.keys() - NOT_RULES))
def test_a_rule_decides_every_command(do):
    assert decide.perform.dispatch(COMMANDS[do]) is not decide.perform.dispatch(Command)


@pytest.mark.parametrize(
    "event", [each for each in vars(events).values() if events.Event in getattr(each, "__bases__", ())]
)
def test_every_event_can_be_stored_and_applied(event):
    assert event in get_args(events.AnyEvent)
    assert evolve._apply.dispatch(event) is not evolve._apply.dispatch(events.Event)


def test_every_kind_of_roll_can_be_stored_and_has_a_rule():
    assert set(Purpose.__subclasses__()) == set(get_args(AnyPurpose)) == roll._RULES.keys()


def test_every_prompt_can_be_answered():
    assert prompts.CHOICES.keys() == set(get_args(PromptKind))
    for paused in get_args(Paused):
        assert prompts.resume.dispatch(paused) is not prompts.resume.dispatch(Procedure)
