"""Challenges and Quick Tests: one die at a time, with an Edge or an Extra Problem to buy another."""

from coreclue.model.attempt import Attempt, Challenge, Modifier, Stakes
from coreclue.model.character import Character
from coreclue.model.commands import cards
from coreclue.model.commands.rolls import Answer
from coreclue.model.effect import Outcome, Rule, Trigger
from coreclue.model.errors import Refusal
from coreclue.model.events import Concluded, Remark
from coreclue.model.mystery import WrittenChallenge
from coreclue.model.names import did_you_mean, find
from coreclue.model.state import State
from coreclue.rules import roll
from coreclue.rules.effects import card_actions, hand, running
from coreclue.rules.effects.evaluate import PUSHES
from coreclue.rules.effects.point_actions import shift
from coreclue.rules.one2one import edges
from coreclue.rules.one2one.problems import REACTION_OWED
from coreclue.rules.play import Play, perform

OUTCOMES: tuple[Outcome, ...] = ("advance", "hold", "setback")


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


class Rolling(roll.RollRule[Challenge], purpose=Challenge):
    asks = "challenge"

    def objection(self, state: State) -> str | None:
        """Once a die is down, only the end of the detective stops it."""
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
        """A Setback that a Problem has made of a better roll can still be met with an Edge."""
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
            "wrong_choice", 'Answer a Challenge with "roll", "extra_problem" or "accept" true, or an "edge".'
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
        if purpose.edge:
            running.run(play, purpose.edge)
        stakes = purpose.stakes.get(attempt.outcome, Stakes())
        if stakes.note:
            play.emit(Remark("secret", stakes.note))
        for card in stakes.cards:
            hand.deal(play, attempt.who, card)
        if purpose.extra_taken and purpose.extra_problem:
            hand.deal(play, attempt.who, purpose.extra_problem)
        if stakes.next_test:
            card_actions.linger(
                play,
                attempt.who,
                "What just happened",
                Rule(modify=stakes.next_test, until=Trigger(test=("any",))),
            )


def dice_of(state: State, character: Character, ability: str) -> tuple[str, int]:
    """The ability that they will roll, which may be standing in for one that they lack, and its dice."""
    ruleset = state.ruleset
    stand_in = next(
        (other for name, other in ruleset.one_two_one.stand_ins.items() if ruleset.same(name, ability)), None
    )
    if stand_in and not character.rating(ruleset, ability):
        ability = character.own(ruleset, stand_in) or stand_in
    return ability, character.rating(ruleset, ability)


def quick_test(
    state: State, character: Character, ability: str, difficulty: int, ask: bool = False
) -> Attempt:
    ability, dice = dice_of(state, character, ability)
    return Attempt(
        character.id,
        ability,
        Challenge(difficulty, dice, quick=True, ask=ask),
        difficulty=difficulty,
        spend=0,
    )


def _written(state: State, name: str | None) -> WrittenChallenge:
    known = {key: each for each in state.mystery.challenges for key in (each.name, each.id)}
    if name is None:
        return WrittenChallenge("", "", "")
    if found := find(name, known):
        return known[found]
    raise Refusal(
        "unknown_challenge", f'Your notes have no Challenge called "{name}".{did_you_mean(name, known)}'
    )


def _bands(state: State, command: cards.Challenge, written: WrittenChallenge, dice: int) -> tuple[int, int]:
    advance, hold, table = written.advance, written.hold, state.ruleset.one_two_one.difficulties
    if command.stakes:
        row = find(command.stakes, table)
        if row is None:
            raise Refusal(
                "unknown_stakes",
                f'The difficulty table has no "{command.stakes}".{did_you_mean(command.stakes, table)}',
            )
        advance, hold = table[row][:2] if dice < 2 else table[row][2:]
    advance = advance if command.advance is None else command.advance
    hold = hold if command.hold is None else command.hold
    if advance is None:
        raise Refusal("malformed", 'A Challenge needs its "advance" number.')
    if advance < 1 or (hold is not None and not 0 <= hold <= advance):
        raise Refusal(
            "malformed",
            f"Advance {advance} and Hold {hold} do not make bands: the Advance is 1 or more, and the Hold below it.",
        )
    return advance, advance if hold is None else hold


def set_up(play: Play, command: cards.Challenge) -> Attempt:
    state, detective = play.state, play.named(command.who)
    if detective.foe:
        raise Refusal("malformed", "Only the detective rolls.")
    written = _written(state, command.written)
    if not (command.ability or written.ability):
        raise Refusal("malformed", 'A Challenge needs its "ability".')
    ability, dice = dice_of(state, detective, play.ability(detective, command.ability or written.ability))
    if objection := roll.never_rolled(state.ruleset, ability):
        raise Refusal("cannot_test", objection)
    advance, hold = _bands(state, command, written, dice)
    stakes = {}
    for outcome in OUTCOMES:
        titles = (command.gains[outcome],) if outcome in command.gains else written.gains.get(outcome, ())
        dealt = tuple(hand.card_called(state.deck, title) for title in titles)
        stakes[outcome] = Stakes(dealt, command.next_test.get(outcome, 0), written.outcomes.get(outcome, ""))
    extra = command.extra_problem or written.extra_problem
    problem = hand.card_called(state.deck, extra, "problem") if extra else None
    if problem and problem.deck != "problem":
        raise Refusal("malformed", f"{problem.title} is not a Problem.")
    purpose = Challenge(hold, dice, stakes, problem, also_edges=written.edges, ask=command.ask)
    return Attempt(
        detective.id,
        ability,
        purpose,
        difficulty=advance,
        spend=0,
        bonuses=(Modifier("circumstances", command.modifier),),
    )


@perform.register
def challenge(command: cards.Challenge, play: Play) -> None:
    attempt = set_up(play, command)
    detective, written = play[attempt.who], _written(play.state, command.written)
    play.emit(
        Remark("secret", f"{attempt.ability} Challenge for {detective.name}: Advance {attempt.difficulty}.")
    )
    if any(reaction.challenge == written.id for reaction in play.state.mystery.reactions if written.id):
        play.flag(REACTION_OWED, raised=False)
    if command.edge:
        attempt = edges.spend(play, attempt, hand.held_called(detective, command.edge)[0], None)
    roll.begin(play, attempt)
