"""Rolling a Challenge or a Quick Test: one die at a time, with an Edge or an Extra Problem to buy another."""

from coreclue.model.attempt import Attempt, Challenge, Stakes
from coreclue.model.commands.rolls import Answer
from coreclue.model.effect import OUTCOMES, Card, Outcome, Rule, Trigger
from coreclue.model.errors import Refusal
from coreclue.model.events import Concluded, Remark
from coreclue.model.state import State
from coreclue.model.steps import Choice, Option, Steps
from coreclue.rules import roll
from coreclue.rules.effects import card_actions, hand, running
from coreclue.rules.effects.evaluate import PUSHES
from coreclue.rules.effects.point_actions import shift
from coreclue.rules.one2one import edges
from coreclue.rules.play import Play


def dice_left(attempt: Attempt) -> int:
    assert isinstance(attempt.purpose, Challenge)
    return attempt.purpose.dice + attempt.purpose.edge_dice + attempt.purpose.extra_taken - len(attempt.faces)


def can_take_extra(attempt: Attempt) -> bool:
    """Whether the Extra Problem is on offer: after any die, or at once for a detective who has none."""
    assert isinstance(attempt.purpose, Challenge)
    return (
        bool(attempt.purpose.extra_problem)
        and not attempt.purpose.extra_taken
        and not attempt.verdict
        and bool(attempt.faces or not dice_left(attempt))
    )


def _flag(written: str, outcome: Outcome) -> str:
    return f"{outcome} on {written}"


def outcomes(state: State) -> dict[str, Outcome]:
    """How each Challenge in her notes came out, the last time that it was rolled."""
    ids = (challenge.id for challenge in state.mystery.challenges)
    return {id: outcome for id in ids for outcome in OUTCOMES if _flag(id, outcome) in state.case.flags}


class Rolling(roll.RollRule[Challenge], purpose=Challenge):
    asks = "challenge"

    def objection(self, state: State) -> str | None:
        """Once a die has been rolled, only the detective's death stops the Challenge."""
        return (
            None
            if self.attempt.faces and not state.characters[self.attempt.who].has("dead")
            else super().objection(state)
        )

    def throw(self, play: Play) -> Attempt | None:
        attempt = self.attempt
        while not (attempt.faces and attempt.success) and attempt.verdict != "advance":
            assert isinstance(attempt.purpose, Challenge)
            purpose, can_roll = attempt.purpose, dice_left(attempt) > 0 and not attempt.verdict
            if purpose.accepted or not (
                can_roll or can_take_extra(attempt) or edges.usable(play.state, attempt)
            ):
                # With no die rolled at all, no bonus can save it.
                return attempt if attempt.faces else attempt.but(verdict="setback")
            if not can_roll or (purpose.ask and not purpose.go):
                play.ask("challenge", attempt.who, attempt)
                return None
            attempt = roll.with_die(play, attempt.but(purpose=purpose.but(go=False)))
        return attempt

    def react(self, play: Play) -> bool:
        """Pauses to offer an Edge, if a Problem has turned a better roll into a Setback."""
        attempt = self.attempt
        lowered = attempt.verdict == "setback" and attempt.faces and attempt.total >= self.purpose.hold
        if not (lowered and edges.usable(play.state, attempt)):
            return True
        play.ask("challenge", attempt.who, attempt)
        return False

    def resume(self, play: Play, answer: Answer) -> Attempt:
        attempt, purpose = self.attempt, self.purpose
        if answer.edge:
            holder = play[attempt.who]
            attempt = edges.spend(play, attempt, hand.held_called(holder, answer.edge)[0], answer.option)
            assert isinstance(attempt.purpose, Challenge)
            # Bought after the last die, it is rolled at once.
            return attempt.but(purpose=attempt.purpose.but(go=not dice_left(self.attempt)))
        if answer.extra_problem:
            if not can_take_extra(attempt):
                raise Refusal("wrong_choice", "There is no Extra Problem to take just now.")
            play.say(f"{play[attempt.who].name} takes an Extra Problem for another die.")
            return attempt.but(purpose=purpose.but(extra_taken=True, go=True))
        if answer.roll:
            if dice_left(attempt) < 1 or attempt.verdict:
                raise Refusal("wrong_choice", "There is no die left to roll.")
            return attempt.but(purpose=purpose.but(go=True))
        if answer.accept or answer.extra_problem is False:
            return attempt.but(purpose=purpose.but(accepted=True))
        raise Refusal(
            "wrong_choice", "Roll a die, take an Extra Problem, spend an Edge, or accept the result."
        )

    def settle(self, play: Play) -> None:
        attempt, purpose = self.attempt, self.purpose
        if not purpose.quick:
            play.emit(Concluded(attempt.total, result=attempt.outcome))
            if (
                attempt.outcome == "advance"
                and attempt.faces
                and dice_left(attempt) > 0
                and not attempt.verdict
            ):
                shift(play, attempt.who, PUSHES, 1)
        if purpose.written:
            play.flag(*(_flag(purpose.written, outcome) for outcome in OUTCOMES), raised=False)
            play.flag(_flag(purpose.written, attempt.outcome))
        if purpose.edge:
            running.run(play, purpose.edge)
        stakes = purpose.stakes.get(attempt.outcome, Stakes())
        if stakes.note:
            play.emit(Remark("secret", stakes.note))
        for card in stakes.cards:
            hand.deal(play, attempt.who, card)
        _deal_one_of(play, attempt.who, stakes.one_of, purpose.ask or play.asks)
        if purpose.extra_taken and purpose.extra_problem:
            hand.deal(play, attempt.who, purpose.extra_problem)
        if stakes.next_test:
            card_actions.linger(
                play,
                attempt.who,
                "What just happened",
                Rule(modify=stakes.next_test, until=Trigger(test=("any",))),
            )


def _deal_one_of(play: Play, who: str, choices: tuple[Card, ...], ask: bool) -> None:
    """Asks which card they take. Without `ask`, they take the first."""
    if ask and choices:
        options = tuple(Option(f"Take {card.shown_title}", card=card) for card in choices)
        play.ask("choose", who, Choice(Steps(who, (), "The Challenge"), "Which card do you take?", options))
    elif choices:
        hand.deal(play, who, choices[0])
