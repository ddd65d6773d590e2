"""Committing spends to a QuickShock fight, and each fighter's roll. No die is rolled until all have committed."""

from coreclue.model.attempt import Attempt, FightRoll, Modifier, Prompt
from coreclue.model.commands.rolls import Answer
from coreclue.model.errors import Refusal
from coreclue.model.events import QuickFightChanged
from coreclue.model.state import QuickFight, State, Turn
from coreclue.model.steps import Commitment
from coreclue.rules import attendance, conditions, pools, prompts, roll
from coreclue.rules.effects import active_rules
from coreclue.rules.evolve import without
from coreclue.rules.play import Play
from coreclue.rules.quickshock.opposition import can_fight


def current(play: Play) -> QuickFight:
    assert play.state.quick
    return play.state.quick


def change_turn(play: Play, who: str, **changes: object) -> None:
    fight = current(play)
    play.emit(QuickFightChanged(fight.but(turns=fight.turns | {who: fight.turns[who].but(**changes)})))


def supports(state: State, turn: Turn) -> bool:
    """Whether this turn is a support action."""
    return not state.ruleset.same(turn.ability, state.ruleset.roles.melee)


def open_fight(play: Play, fight: QuickFight) -> None:
    if play.state.quick and not play.state.quick.over:
        raise Refusal("fight_going_on", "A fight is waiting for its spends. Answer them, or end it first.")
    overruled = tuple(who for who in fight.turns if play.force and attendance.is_away(play[who]))
    play.emit(QuickFightChanged(fight.but(overruled=overruled)))
    play.say(f"A fight begins. The objective: {fight.objective}.")


def commit(play: Play, who: str, spend: int, ability: str | None = None, helps: str | None = None) -> None:
    fighter, fight = play[who], current(play)
    own = play.ability(fighter, ability) if ability else fight.turns[who].ability
    turn = fight.turns[who].but(ability=own, spend=spend, helps=play.named(helps).id if helps else "")
    if who in fight.overruled:
        fighter = fighter.but(marks=without(fighter.marks, "away"))
    if not supports(play.state, turn):
        play.object("cannot_act", can_fight(play.state, fighter))
    elif play.ruleset.ability(own).investigative or turn.side:
        raise Refusal("cannot_test", f"{own} cannot be a support action here.")
    else:
        play.object(
            "cannot_act",
            attendance.absence(play.state, fighter)
            or conditions.cannot(play.ruleset, fighter)
            or active_rules.objection(play.state, fighter, "tests", own, f"test {own}"),
        )
    if turn.helps and (turn.helps == who or turn.helps not in fight.turns):
        raise Refusal("not_in_fight", "A support action is for someone else who is in the fight.")
    pools.check_funds(play, who, own, spend)
    play.emit(QuickFightChanged(fight.but(turns=fight.turns | {who: turn})))


def ask_the_rest(play: Play) -> None:
    for who, turn in current(play).turns.items():
        if turn.spend is None:
            play.ask("fight", who, Commitment())


@prompts.resume.register
def _(_: Commitment, play: Play, prompt: Prompt, answer: Answer) -> None:
    if answer.spend is None and answer.accept is False:
        play.say(f"{play[prompt.who].name} stays out of the fight.")
        return
    commit(play, prompt.who, answer.spend or 0, answer.ability, answer.patient)
    if play.faces:
        change_turn(play, prompt.who, face=play.faces.pop(0))
    play.say(f"{play[prompt.who].name} is ready.")


@prompts.overtaken.register
def _(_: Commitment, state: State, prompt: Prompt) -> bool:
    fight, fighter = state.quick, state.characters[prompt.who]
    if not fight or fight.over or fighter.id not in fight.turns or conditions.gone(state.ruleset, fighter):
        return True
    if attendance.is_away(fighter) and fighter.id not in fight.overruled:
        return True
    # Between investigators there is no support action to turn to, and no staying out.
    return bool(fight.turns[fighter.id].side and can_fight(state, fighter))


def all_in(play: Play) -> bool:
    """Whether every spend is in. First drops from the fight whoever has stayed out, died or gone away."""
    fight = play.state.quick
    if fight is None or fight.over:
        return False
    choosing = {prompt.who for prompt in play.state.prompts.values() if prompt.kind == "fight"}
    for who, turn in fight.turns.items():
        left = conditions.gone(play.ruleset, play[who]) or (
            attendance.is_away(play[who]) and who not in fight.overruled
        )
        if left or (turn.spend is None and who not in choosing):
            play.emit(QuickFightChanged(current(play).but(turns=without(current(play).turns, who))))
    return not choosing


class Fighting(roll.RollRule[FightRoll], purpose=FightRoll):
    def throw(self, play: Play) -> Attempt | None:
        attempt = super().throw(play)
        if attempt and self.purpose.best_of_two:
            return attempt.but(die=max(attempt.die or 0, roll.land(play, attempt)[0]))
        return attempt

    def settle(self, play: Play) -> None:
        change_turn(play, self.attempt.who, margin=self.attempt.margin)


def take_turn(
    play: Play, who: str, harder: int = 0, bonuses: tuple[Modifier, ...] = (), best_of_two: bool = False
) -> int:
    """Rolls for one fighter and returns the margin. If their pool has shrunk, they spend what they can."""
    turn = current(play).turns[who]
    spend = turn.spend or 0
    if not play.force:
        spend = min(spend, max(play.pool(who, turn.ability), 0))
        if active_rules.spend_ban(play.state, play[who], turn.ability, spend):
            spend = 0
    own = () if supports(play.state, turn) else turn.bonuses
    attempt = Attempt(
        who, turn.ability, FightRoll(best_of_two), difficulty=turn.difficulty + harder, spend=spend
    )
    roll.advance(play, attempt.but(bonuses=own + bonuses, given_face=turn.face))
    return current(play).turns[who].margin or 0
