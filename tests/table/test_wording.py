"""What the screens say, in the table's own words."""

from coreclue.model.commands import COMMANDS
from coreclue.model.commands.labels import ANYWHERE, BY_COMMAND
from coreclue.views import forms
from coreclue.views.builder import Draft, draft_view
from tests.sitting import Sitting


def test_every_label_belongs_to_a_field_and_none_is_repeated_in_a_form():
    every = [forms.form(do) for do in COMMANDS]
    fields = {(form.do, field.name) for form in every for field in form.fields}
    assert {(do, name) for do, labels in BY_COMMAND.items() for name in labels} <= fields
    assert set(ANYWHERE) <= {name for _, name in fields}
    for form in every:
        assert len({field.label for field in form.fields}) == len(form.fields), form.do


def test_a_new_name_is_announced_unless_it_is_a_hidden_foes(game):
    game.add("Ada")
    game.add_foe("Pell")
    game.do("edit_character", who="Ada", name="Adah")
    game.do("edit_character", who="Pell", name="The Surveyor")
    assert game.view("Adah")["log"][0] == "Ada is now called Adah."
    assert game.view()["log"][0]["text"] == "Pell is now called The Surveyor."


def test_the_stabilized_hear_how_long_hospital_takes_and_the_dead_only_that_they_are_dead(game):
    game.add("Ada")
    game.add("Bo", Medic=4)
    game.do("damage", who="Ada", points=15)
    assert "Ada is Hurt." not in game.view("Ada")["log"]
    game.do("heal", who="Bo", target="Ada", ability="Medic", points=2)
    assert "Ada needs 7 days in hospital." in game.view("Ada")["log"]
    assert not game.view("Ada")["gone"]
    game.do("damage", who="Ada", points=15)
    assert game.view("Ada")["log"][0] == "Ada is Dead."
    assert game.view("Ada")["gone"]


def test_the_builder_does_not_count_on_the_dead(game):
    game.add("Ada", Law=1)
    game.do("damage", who="Ada", points=30)
    assert draft_view(game.table.state, {game["Ada"].id}, 0, Draft()).holders["Law"] == []


def test_a_lucky_shot_says_which_pool_pays():
    game = Sitting("space-opera")
    game.add("Ada", Athletics=6)
    game.do("test", "Ada", who="Ada", ability="Piloting", lucky=True)
    assert game.view("Ada")["prompts"][0]["heading"] == "The lucky shot, paid from Athletics"


def test_a_pool_changed_by_hand_is_lost_or_gained(game):
    game.add("Ada", Athletics=8)
    for by in (-6, 1):
        game.do("adjust", who="Ada", ability="Athletics", by=by)
    assert game.view("Ada")["log"][:2] == ["Ada gains 1 Athletics, now 3.", "Ada loses 6 Athletics, now 2."]
