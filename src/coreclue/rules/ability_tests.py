"""Simple tests, with retries, lucky shots and continuing challenges."""

from coreclue.model.attempt import GM, Attempt, Modifier, Simple
from coreclue.model.character import Character
from coreclue.model.commands.rolls import Answer, Test
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterNoted, PromptClosed, TaskAdvanced
from coreclue.model.names import find, tidy
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State, Task
from coreclue.rules import attendance, catchall, conditions, dedicated, extra_spends, helping, illness, roll
from coreclue.rules.effects import active_rules, aid
from coreclue.rules.effects.happening import Happening
from coreclue.rules.fights import turns
from coreclue.rules.healing import heals
from coreclue.rules.one2one.challenges import quick_test
from coreclue.rules.play import Play, perform

USUAL_TASK = 8
LUCKY_POINTS = 4
LUCKY_SHOT = "lucky shot"
# By track, the condition that its healer treats with a test.
_TREATS = {"health": "unconscious", "stability": "mentally_ill", "chronal": "subsumed"}


class SimpleTest(roll.RollRule[Simple], purpose=Simple):
    def involves(self) -> tuple[str, ...]:
        return (self.attempt.who, self.purpose.patient or self.attempt.who)

    def pool(self) -> str:
        return self.purpose.borrowed or self.attempt.ability

    def least(self) -> int:
        return self.purpose.at_least

    def most(self, state: State) -> int:
        return min(super().most(state), LUCKY_POINTS) if self.purpose.borrowed else super().most(state)

    def objection(self, state: State) -> str | None:
        short = self.most(state) < self.least()
        patient = state.characters[self.purpose.patient or self.attempt.who]
        return (
            super().objection(state)
            or attendance.out_of_reach(state, patient)
            or (
                f"Trying again takes a spend of {self.least()}, which is more than is left."
                if short
                else None
            )
        )

    def must_ask(self, play: Play) -> bool:
        return super().must_ask(play) or any(extra_spends.available(play.state, self.attempt).values())

    def resume(self, play: Play, answer: Answer) -> Attempt:
        chosen = extra_spends.chosen(play, self.attempt.who, self.purpose.extra, answer.extra)
        return self.attempt.but(spend=answer.spend, purpose=self.purpose.but(extra=chosen))

    def throw(self, play: Play) -> Attempt | None:
        self.attempt = extra_spends.pay(play, self.attempt, self.purpose.extra)
        return super().throw(play)

    def after_roll(self, play: Play) -> None:
        if self.purpose.lucky:
            play.flag(LUCKY_SHOT)
        turns.end_if_taken(play, self.attempt)

    def settle(self, play: Play) -> None:
        attempt, tester = self.attempt, play[self.attempt.who]
        tried = {
            attempt.ability,
            _treatment(play.state, attempt.ability, self.purpose.patient) or attempt.ability,
        }
        failed = {key: spend for key, spend in tester.failed.items() if key not in tried}
        failed |= {} if attempt.success else dict.fromkeys(sorted(tried), attempt.spend or 0)
        if failed != tester.failed:
            play.emit(CharacterNoted(tester.id, failed=failed))
        if self.purpose.fail_forward and not attempt.success:
            play.tell(tester.id, f"{tester.name} gets through all the same, but at a price.")
        if (task := play.state.case.tasks.get(self.purpose.task)) and attempt.success:
            play.emit(TaskAdvanced(self.purpose.task, task.but(done=task.done + attempt.total)))
        self._treat(play)

    def _treat(self, play: Play) -> None:
        """Applies a test made for a patient: it may wake them, ease an illness or treat one of their cards."""
        attempt, patient = self.attempt, self.purpose.patient
        if patient is None:
            return
        if attempt.success and heals(play.ruleset, attempt.ability) == "health":
            conditions.lose(play, patient, "unconscious")
        if (
            attempt.success
            and heals(play.ruleset, attempt.ability) == "chronal"
            and play[patient].has("subsumed")
        ):
            conditions.gain(play, patient, "lucid")
        if heals(play.ruleset, attempt.ability) == "stability" and patient != attempt.who:
            illness.treated(play, patient, bool(attempt.success))
        aid.give(
            play,
            Happening(
                "aid",
                who=(patient,),
                ability=attempt.ability,
                healer=attempt.who,
                treats=self.purpose.treating,
                attempt=attempt,
            ),
        )


def _treatment(state: State, ability: str, patient: str | None) -> str | None:
    """The key in `Character.failed` for treating this patient's condition in this scene, if that is what the test is."""
    here = state.case.here
    condition = _TREATS.get(heals(state.ruleset, ability) or "")
    # Outside a scene, a test for the mentally ill is therapy, which has its own limit.
    if not (patient and condition and state.characters[patient].has(condition)) or (
        condition == "mentally_ill" and not here
    ):
        return None
    return f"{ability} for {patient} in {state.case.id} {' '.join(here)}"


def untestable(ruleset: Ruleset, character: Character, ability: str) -> str | None:
    if objection := roll.never_rolled(ruleset, ability):
        return f"{objection} Give the clue, or spend from it."
    rated = character.rating(ruleset, ability) or character.pool(ruleset, ability)
    if (
        not rated
        and not character.foe
        and (not ruleset.switches.test_unrated or ruleset.ability(ability).needs_rating)
    ):
        return f"{character.name} has no {ability}, and in this game an ability rated 0 cannot be tested."
    return None


def testers(play: Play, who: str | tuple[str, ...], ability: str) -> list[tuple[Character, str]]:
    """Those called on, each with their name for the ability. In a group, anyone who cannot roll just fails."""
    called, able = attendance.called(play, play.actors(who)), []
    if not called:
        raise Refusal("malformed", "Say who makes the test.")
    owner = next((character for character in called if character.own(play.ruleset, ability)), called[0])
    ability = play.ability(owner, ability, falls_back=False)
    objections = []
    for character in called:
        own = play.ruleset.answering(character, ability) or catchall.covering(
            play.ruleset, character, ability
        )
        objection = untestable(play.ruleset, character, own)
        if len(called) == 1 or play.force:
            play.object("cannot_test", objection)
        elif (
            objection := objection
            or conditions.cannot(play.ruleset, character)
            or active_rules.objection(play.state, character, "tests", own, f"test {own}")
        ):
            objections.append(objection)
            play.tell(character.id, f"{character.name} cannot roll {own}.")
            continue
        able.append((character, own))
    if not able:
        play.object("cannot_test", objections[0])
    return able


@perform.register
def test(command: Test, play: Play) -> None:
    called = _lucky(play, command) if command.lucky else testers(play, command.who, command.ability)
    if len(called) > 1 and (command.assist or command.piggyback):
        raise Refusal("malformed", "A test with assistants or followers has one leader.")
    if command.lucky and (command.assist or command.piggyback):
        play.object("cannot_test", "A lucky shot is made alone: nobody assists it or piggybacks on it.")
    # A player who rolls unprompted leaves the Difficulty for the GM to give afterwards.
    usual = roll.USUAL_DIFFICULTY if play.by_gm else None
    patient, treats = aid.aimed_at(play, command.patient, command.card)
    purpose = Simple(patient.id if patient else None, treats, lucky=command.lucky)
    for leader, ability in called:
        written = aid.difficulty_of(play.state, patient, ability, purpose.treating) if patient else None
        difficulty = next((each for each in (command.difficulty, written, usual) if each is not None), None)
        if difficulty is None:
            _forget_unjudged(play, leader.id)
        helpers = helping.helpers_in(play, command, leader, ability)
        if command.lucky and play.asks and not play.force:
            helpers = helping.voters(play.state, leader)
        particular = _particulars(play, command, leader, ability, purpose)
        attempt = Attempt(
            leader.id,
            ability,
            particular,
            difficulty=difficulty,
            helpers=helpers,
            harder=_against(play, command, ability),
        )
        if play.ruleset.system.dice_ratings and difficulty is not None:
            attempt = quick_test(play.state, leader, ability, difficulty, command.ask)
        takes_turn = len(called) == 1 and turns.is_their_action(play.state, leader.id, ability)
        # The GM can still call on them to dodge or resist something when it is not their turn.
        if takes_turn or not play.by_gm:
            play.object("cannot_act", turns.lost_turn(play.state, leader))
        dedicated.pledge(play, leader.id, ability, command.draw)
        roll.begin(play, attempt.but(spend=command.spend, trivial=command.trivial, takes_turn=takes_turn))


def lucky_shot_objection(state: State) -> tuple[str, str] | None:
    """Why the group cannot take its lucky shot now, as a refusal's code and message."""
    if not state.ruleset.switches.lucky_shots:
        return "not_in_ruleset", "This game has no lucky shots."
    waiting = (each.paused.purpose for each in state.prompts.values() if isinstance(each.paused, Attempt))
    if LUCKY_SHOT in state.case.flags or any(isinstance(each, Simple) and each.lucky for each in waiting):
        return "used_up", "The group has had its lucky shot this case."
    return None


def lacks(ruleset: Ruleset, character: Character, ability: str) -> bool:
    """Whether it is a general ability that they have no rating in, and that could be tried without one."""
    known = ruleset.ability(ability)
    return not (known.investigative or known.needs_rating or character.rating(ruleset, ability))


def retry_spend(character: Character, ability: str) -> int:
    """The least that trying again takes if their last test of it failed; otherwise 0."""
    return character.failed.get(ability, -1) + 1


def _lucky(play: Play, command: Test) -> list[tuple[Character, str]]:
    """The one who takes the lucky shot: once a case, for the whole group, someone tries an ability that they lack."""
    called = play.actors(command.who)
    if len(called) != 1:
        raise Refusal("malformed", "A lucky shot is one character’s.")
    ability = play.ability(called[0], command.ability)
    if objection := lucky_shot_objection(play.state):
        play.object(*objection)
    if not lacks(play.ruleset, called[0], ability):
        play.object(
            "cannot_test", f"A lucky shot is for a general ability that they lack, and {ability} will not do."
        )
    return [(called[0], ability)]


def _particulars(play: Play, command: Test, leader: Character, ability: str, purpose: Simple) -> Simple:
    ruleset = play.ruleset
    if (command.task or command.fail_forward) and not play.by_gm:
        raise Refusal("forbidden", "Only the GM sets a continuing challenge, or lets a failure through.")
    task = find(command.task, play.state.case.tasks) or tidy(command.task) if command.task else ""
    if task and (command.total or task not in play.state.case.tasks):
        earlier = play.state.case.tasks.get(task)
        done = earlier.done if earlier and earlier.done < earlier.total else 0
        play.emit(TaskAdvanced(task, Task(command.total or USUAL_TASK, done)))
    lendable = filter(ruleset.is_everyday, leader.ratings)
    borrowed = max(lendable, key=leader.pools.__getitem__, default="") if command.lucky else ""
    at_least = leader.failed.get(ability, 0) + 1 if command.retry else 0
    treated_before = (
        0 if play.force else retry_spend(leader, _treatment(play.state, ability, purpose.patient) or "")
    )
    at_least = max(at_least, treated_before, aid.least_spend(play, leader, ability, purpose))
    extra = extra_spends.allowed(play, leader, ability, command.extra)
    return purpose.but(
        fail_forward=command.fail_forward, task=task, borrowed=borrowed, at_least=at_least, extra=extra
    )


def _against(play: Play, command: Test, ability: str) -> tuple[Modifier, ...]:
    if not command.against:
        return ()
    foe, spotting = play.named(command.against), play.ruleset.roles.spotting
    amount = foe.stealth if spotting and play.ruleset.among(ability, spotting) else foe.alertness
    return (Modifier(f"for {foe.name}", amount, GM),) if amount else ()


def _forget_unjudged(play: Play, who: str) -> None:
    """Closes their earlier rolls that await a Difficulty. The GM often just says whether one worked."""
    for prompt in list(play.state.prompts.values()):
        if prompt.kind == "difficulty" and prompt.who == who:
            play.emit(PromptClosed(prompt.id))
