"""Stability and Paradox tests, and the roll that someone below 0 makes to spend."""

from coreclue.model.attempt import Attempt, HoldTogether, Modifier, RiskLoss
from coreclue.model.commands.rolls import StabilityTest
from coreclue.model.commands.standard import ParadoxTest
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find
from coreclue.model.ruleset import Incident, Ruleset, Track
from coreclue.model.state import State
from coreclue.rules import conditions, illness, pools, roll
from coreclue.rules.ability_tests import testers
from coreclue.rules.play import Play, perform


class Loss(roll.RollRule[RiskLoss], purpose=RiskLoss):
    asks = "stability"

    def goes_below_zero(self, state: State) -> bool:
        role = state.ruleset.track_of(self.attempt.ability)
        return bool(role and state.ruleset.tracks[role].strains)

    def settle(self, play: Play) -> None:
        """Takes the loss on a failure. Under the scene cap, a failure costs only what it adds to the scene's worst so far."""
        if self.attempt.success:
            return
        who, loss, ability = self.attempt.who, self.purpose.loss, self.attempt.ability
        steadiness = play.ruleset.track_of(ability) == "stability"
        if steadiness and play.ruleset.switches.stability_scene_cap:
            already = play[who].marks.get("scene_loss", 0)
            play.mark(who, "scene_loss", max(loss, already))
            loss = max(loss - already, 0)
            if loss < self.purpose.loss:
                play.tell(
                    who,
                    f"{play[who].name} has already lost {already} {ability} in this scene. A scene costs no more"
                    f" than its worst shock, so this takes {f'only {loss}' if loss else 'nothing'} more.",
                )
        before = play.pool(who, ability)
        pools.change_pool(play, who, ability, -loss, "loss")
        if steadiness and loss:
            illness.after_loss(play, who, before, self.purpose.mundane)


def _incident(track: Track, command: StabilityTest | ParadoxTest) -> Incident:
    if command.incident is None:
        if command.loss is None:
            raise Refusal(
                "malformed", f"Say how much {track.ability} is at stake, or pick an incident from the table."
            )
        incident = Incident(command.loss)
    elif found := find(command.incident, track.incidents):
        incident = track.incidents[found]
    else:
        raise Refusal(
            "unknown_incident",
            f'The table has no "{command.incident}".{did_you_mean(command.incident, track.incidents)}',
        )
    return incident.but(**command.given("loss", "difficulty"))


def _track(ruleset: Ruleset, role: str | None, name: str) -> Track:
    if role is None or role == "health" or role not in ruleset.tracks:
        raise Refusal("not_in_ruleset", f"This game has no {name} tests.")
    return ruleset.tracks[role]


def _attitudes(play: Play, command: StabilityTest, incident: Incident) -> dict[str, tuple[Modifier, ...]]:
    """By character, what being inured or susceptible does to the Difficulty."""
    if (command.inured or command.susceptible) and not play.by_gm:
        raise Refusal("forbidden", "Only the GM says who is inured or susceptible.")
    inured = {each.id: (Modifier("inured", -1),) for each in play.actors(command.inured)}
    susceptible = {each.id: (Modifier("susceptible", 1),) for each in play.actors(command.susceptible)}
    if both := inured.keys() & susceptible.keys():
        raise Refusal("malformed", f"{play[min(both)].name} is inured or susceptible, and cannot be both.")
    if inured and command.incident and not (incident.mundane or command.mundane):
        play.object("cannot_test", "Nobody is inured to the unnatural.")
    return {**inured, **susceptible}


def risk(
    play: Play,
    who: str,
    ability: str,
    incident: Incident,
    spend: int | None = None,
    harder: tuple[Modifier, ...] = (),
) -> None:
    purpose = RiskLoss(incident.loss, incident.mundane, incident.travel)
    roll.begin(
        play, Attempt(who, ability, purpose, difficulty=incident.difficulty, spend=spend, harder=harder)
    )


@perform.register
def stability_test(command: StabilityTest, play: Play) -> None:
    track = _track(
        play.ruleset,
        play.ruleset.track_of(command.ability) if command.ability else "stability",
        command.ability or "Stability",
    )
    incident = _incident(track, command)
    attitudes = _attitudes(play, command, incident)
    for character, ability in testers(play, command.who, track.ability):
        risk(
            play,
            character.id,
            ability,
            incident.but(mundane=incident.mundane or command.mundane),
            command.spend,
            attitudes.get(character.id, ()),
        )


@perform.register
def paradox_test(command: ParadoxTest, play: Play) -> None:
    """Calls for a Paradox test. Its fee is paid first, and is never given back."""
    track = _track(play.ruleset, "chronal", "Paradox")
    incident = _incident(track, command)
    worse = 2 * command.overlaps + (command.foreign_timeline and not incident.travel)
    incident = incident.but(
        difficulty=incident.difficulty + worse, loss=max(incident.loss + worse - command.generations, 0)
    )
    for character, ability in testers(play, command.who, track.ability):
        if incident.fee and play.ruleset.roles.paradox_fee:
            pools.pay(
                play, character.id, play.ability(character, play.ruleset.roles.paradox_fee), incident.fee
            )
        risk(play, character.id, ability, incident, command.spend)


class Composure(roll.RollRule[HoldTogether], purpose=HoldTogether):
    asks = "hold_together"
    strains = True

    def difficulty(self, state: State) -> int:
        return -state.characters[self.attempt.who].pool(state.ruleset, self.attempt.ability)

    def objection(self, state: State) -> str | None:
        needless = self.difficulty(state) <= 1 and not self.purpose.points
        return super().objection(state) or ("There is nothing to roll for." if needless else None)

    def settle(self, play: Play) -> None:
        """Makes a spend that waited on this roll. Any other has happened already, and failing only colours it."""
        if self.attempt.success and self.purpose.points:
            pools.pay_for_benefit(play, self.attempt.who, self.purpose.ability, self.purpose.points)
        who, strain = self.attempt.who, self.attempt.spend
        if strain and play.ruleset.track_of(self.attempt.ability) == "stability":
            illness.after_loss(play, who, play.pool(who, self.attempt.ability) + strain)


def hold_together(play: Play, who: str, ability: str, points: int) -> bool:
    """Calls for the roll, if one is due, and then sees to the spend itself. False if none is."""
    for track in play.ruleset.tracks.values():
        if (
            track.spend_roll != "none"
            and play.pool(who, track.ability) < -1
            and not conditions.cannot(play.ruleset, play[who])
        ):
            gated = track.spend_roll == "gated"
            if not gated:
                pools.pay_for_benefit(play, who, ability, points)
            roll.advance(
                play,
                Attempt(who, play.ability(play[who], track.ability), HoldTogether(ability, points * gated)),
            )
            return True
    return False
