"""What stand-ins do between scenes: first aid, a steadying word, and getting rid of cards."""

from collections.abc import Iterator

from coreclue.model.character import Character, Effect
from coreclue.model.commands import Command, cards
from coreclue.model.commands.fights import Heal
from coreclue.model.commands.rolls import Spend, Test
from coreclue.rehearsal.stage import Stage
from coreclue.rules import attendance, healing
from coreclue.rules.effects import active_rules, offers
from coreclue.rules.effects.evaluate import Evaluator

_UNWANTED = ("injury", "shock", "problem", "affliction")


def take_care(stage: Stage) -> None:
    for role, track in stage.state.ruleset.tracks.items():
        if track.heals and track.bands and track.healer:
            present = attendance.present(stage.state)
            for patient in sorted(present, key=lambda each: each.pool(stage.state.ruleset, track.ability)):
                _heal(stage, role, stage.game[patient.id])
    for holder in attendance.present(stage.state):
        for effect, card in holder.hand:
            if card.deck in _UNWANTED and (held := stage.game[holder.id].effect(effect.id)):
                _treat(stage, stage.game[holder.id], held)


def _heal(stage: Stage, role: str, patient: Character) -> None:
    """The lavish mend any loss, and the thrifty only one of three quarters or more."""
    state, ruleset, track = stage.state, stage.state.ruleset, stage.state.ruleset.tracks[role]
    if (
        patient.pool(ruleset, track.ability)
        >= patient.rating(ruleset, track.ability) * stage.style.generosity
    ):
        return
    offered = [(each, healing.worth_spending(state, role, each, patient)) for each in stage.able()]
    if offered := [(each, gains) for each, gains in offered if gains]:
        healer, gains = max(
            offered, key=lambda each: (max(each[1].values()), each[0].pool(ruleset, track.healer))
        )
        if stage.tries(Heal(healer.name, patient.name, track.healer, max(gains))):
            stage.spotlight(healer, "care")


def _treat(stage: Stage, holder: Character, effect: Effect) -> None:
    """One try at one way of being rid of the card. Anyone who is a card from the end is willing."""
    assert effect.card
    state, deck = stage.state, effect.card.deck
    desperate = (
        deck in ("injury", "shock")
        and active_rules.burden(state, holder, deck) >= active_rules.final_at(state) - 1
    )
    if deck == "affliction" or desperate or stage.is_willing():
        for helper, command in _remedies(stage, holder, effect):
            if stage.tries(command):
                if helper:
                    stage.spotlight(helper, "care")
                return


def _remedies(stage: Stage, holder: Character, effect: Effect) -> Iterator[tuple[Character | None, Command]]:
    """Each command that might do it, with the ally who sends it."""
    assert effect.card
    state, ruleset, rules = stage.state, stage.state.ruleset, effect.card.rules
    own = list(enumerate(offers.offers(state, holder, effect), 1))
    for option, offer in sorted(own, key=lambda each: not each[1].story):
        rule = rules[offer.place]
        # Whatever ends a passing affliction, such as fresh air, is taken to have happened by the scene's end.
        possible = effect.card.deck == "affliction" or not (offer.story or (rule.when and rule.when.fact))
        if possible and not offer.objection and rule.gets_rid_of_card():
            yield None, cards.UseCard(holder.name, effect.id, option)
    for cure in offers.cures(state, holder, effect):
        skilled = [
            (each, ability)
            for each in stage.able()
            for ability, rating in each.ratings.items()
            if rating and (cure.own or each.id != holder.id) and ruleset.among(ability, cure.aid)
        ]
        for helper, ability in sorted(skilled, key=lambda each: -each[0].pool(ruleset, each[1]))[:2]:
            if cure.pushed:
                yield helper, cards.Push(helper.name, ability, patient=holder.name, card=effect.id)
            elif cure.points is not None:
                points = Evaluator(state, holder, effect).amount(cure.points)
                yield helper, Spend(helper.name, ability, points, holder.name, effect.id)
            else:
                yield helper, Test(helper.name, ability, patient=holder.name, card=effect.id)
    if ruleset.system.solo and effect.card.deck == "problem":
        yield None, cards.TakeTime(holder.name, effect.id)
