"""Chases with a Lead. Everyone seals a spend, all roll, and each runner's Lead moves against the best pursuer."""

from coreclue.model.attempt import Attempt, ChaseRoll, Prompt
from coreclue.model.character import Character
from coreclue.model.chase import DECK_FOE, Chase, Entrant
from coreclue.model.commands.chases import ChangeChase, EndChase, StartChase
from coreclue.model.commands.rolls import Answer
from coreclue.model.deck import Foe
from coreclue.model.errors import Refusal
from coreclue.model.events import ChaseChanged, PromptClosed, Won
from coreclue.model.names import find, listed
from coreclue.model.state import State
from coreclue.model.steps import ChaseSpend
from coreclue.rules import attendance, catchall, conditions, dedicated, hazards, lead, pools, prompts, roll
from coreclue.rules.effects import active_rules
from coreclue.rules.evolve import without
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import opposition


def _current(play: Play) -> Chase:
    if play.state.chase is None:
        raise Refusal("no_chase", "No chase is going on.")
    return play.state.chase


def _change(play: Play, **changes: object) -> None:
    play.emit(ChaseChanged(_current(play).but(**changes)))


def _change_entrant(play: Play, who: str, **changes: object) -> None:
    entrants = _current(play).entrants
    _change(play, entrants=entrants | {who: entrants[who].but(**changes)})


def runner_name(state: State, who: str) -> str:
    """A runner's name as players may hear it. They never hear a deck foe's."""
    runner = state.characters.get(who)
    return runner.name if runner and not runner.hidden else "The quarry"


def difficulty(chase: Chase) -> int:
    return chase.hazard.difficulty if chase.hazard else chase.difficulty


def attempt_of(chase: Chase, who: str) -> Attempt:
    """Their roll in this exchange, before its spend."""
    entrant = chase.entrants[who]
    return Attempt(who, entrant.ability, ChaseRoll(), difficulty=difficulty(chase), given_face=entrant.face)


def _side(play: Play, names: str | tuple[str, ...]) -> tuple[list[Character], Foe | None]:
    """The characters on one side who take part, or else the foe of the deck that is named."""
    names = (names,) if isinstance(names, str) else names
    if not names:
        raise Refusal("too_few", "A chase needs someone running and someone after them.")
    foes = opposition.foes(play.state)
    on_a_sheet = find(names[0], (each.name for each in play.state.characters.values()))
    if len(names) == 1 and not on_a_sheet and (name := find(names[0], foes)):
        return [], foes[name]
    return attendance.called(play, play.actors(names)), None


def _called_for(play: Play, characters: list[Character], name: str) -> str:
    owner = next((each for each in characters if each.own(play.ruleset, name)), characters[0])
    ability = play.ability(owner, name)
    if objection := roll.never_rolled(play.ruleset, ability):
        raise Refusal("cannot_test", f"{objection} Choose a general ability for the chase.")
    return ability


def ability_rolled(state: State, character: Character, called: str, runs: bool) -> str:
    """Their own name for the ability. A runner on foot uses the fleeing ability while it has more points."""
    ruleset = state.ruleset
    own = character.own(ruleset, called) or catchall.covering(ruleset, character, called)
    on_foot = runs and ruleset.roles.fleeing and ruleset.same(called, ruleset.roles.dodge)
    fleeing = character.own(ruleset, ruleset.roles.fleeing) if on_foot else None

    def points(name: str) -> int:
        return character.pool(ruleset, name) + sum(
            each.count for each in dedicated.pools_for(state, character.id, name)
        )

    return max(own, fleeing or own, key=points)


def _cannot_go_on(state: State, character: Character, ability: str) -> str | None:
    return (
        attendance.absence(state, character)
        or conditions.cannot(state.ruleset, character)
        or active_rules.objection(state, character, "tests", ability, f"test {ability}")
    )


@perform.register
def start_chase(command: StartChase, play: Play) -> None:
    rules = play.ruleset.chase
    if play.ruleset.system.dice_ratings:
        raise Refusal("not_in_ruleset", "This game has no points to spend. Run the chase as a Challenge.")
    if play.state.chase and not play.state.chase.over:
        raise Refusal("chase_going_on", "A chase is going on already. Play it out, or end it.")
    (runners, quarry), (pursuers, hunter) = _side(play, command.runners), _side(play, command.pursuers)
    everyone, foe, start = [*runners, *pursuers], quarry or hunter, command.lead or rules.lead
    if not everyone:
        raise Refusal("too_few", "Neither of those foes rolls. Put an investigator on one side.")
    if both := [each.name for each in runners if each in pursuers]:
        raise Refusal("malformed", f"{listed(both)} cannot both run and pursue. Choose a side.")
    if not lead.is_running(rules, start):
        raise Refusal("malformed", f"A runner gets away at {rules.away}, so start with a smaller Lead.")
    ability, entrants = _called_for(play, everyone, command.ability), {}
    for each in everyone:
        objection = _cannot_go_on(play.state, each, ability)
        play.object("cannot_act", objection)
        entrants[each.id] = Entrant(ability, forced=bool(objection))
    play.reveal(*entrants)
    usual = quarry.other if quarry else hunter.escape if hunter else rules.difficulty
    leads = dict.fromkeys([each.id for each in runners] or [DECK_FOE], start)
    needed = usual if command.difficulty is None else command.difficulty
    play.emit(ChaseChanged(Chase(entrants, leads, needed, foe=foe.name if foe else "")))
    ahead = listed([each.name for each in runners]) or "the quarry"
    behind = f", ahead of {listed([each.name for each in pursuers])}" if pursuers else ""
    play.say(f"A chase begins: {ahead} with a Lead of {start}{behind}.")
    _ask(play, *entrants)


def _ask(play: Play, *ids: str) -> None:
    """Asks each for a spend, afresh. Even an empty pool is asked, since a chase is told a beat at a time."""
    for prompt in _waiting(play.state):
        if prompt.who in ids:
            play.emit(PromptClosed(prompt.id))
    for who in ids:
        chase = _current(play)
        ability = ability_rolled(play.state, play[who], chase.entrants[who].called, who in chase.leads)
        _change_entrant(play, who, ability=ability, spend=None, face=None)
        dedicated.pledge(play, who, ability, {})
        play.ask("chase", who, ChaseSpend())


def _waiting(state: State) -> list[Prompt]:
    return [prompt for prompt in state.prompts.values() if prompt.kind == "chase"]


@prompts.resume.register
def _(_: ChaseSpend, play: Play, prompt: Prompt, answer: Answer) -> None:
    who = prompt.who
    if answer.accept is False:
        play.say(f"{play[who].name} gives up the chase.")
        _drop(play, who, caught=True)
        return
    pools.check_funds(play, who, _current(play).entrants[who].ability, answer.spend or 0)
    _change_entrant(play, who, spend=answer.spend or 0, face=play.roll(who)[0] if play.has_die(who) else None)
    play.tell(who, f"{play[who].name} has chosen a spend.")


@prompts.overtaken.register
def _(_: ChaseSpend, state: State, prompt: Prompt) -> bool:
    return not (state.chase and prompt.who in state.chase.entrants)


class Exchange(roll.RollRule[ChaseRoll], purpose=ChaseRoll):
    def settle(self, play: Play) -> None:
        """Records their margin. A card's verdict puts it on the right side of 0."""
        margin = self.attempt.margin
        _change_entrant(
            play, self.attempt.who, margin=max(margin, 0) if self.attempt.success else min(margin, -1)
        )


def keep_going(play: Play) -> None:
    """Drops whoever cannot go on, and plays the exchange once every spend is in."""
    if play.state.chase is None or play.state.chase.over or _ends_now(play) or _waiting(play.state):
        return
    _play_exchange(play)
    if not _ends_now(play):
        _ask(play, *_current(play).entrants)


def _play_exchange(play: Play) -> None:
    for who, entrant in _current(play).entrants.items():
        attempt = attempt_of(_current(play), who)
        # Points may have gone, or a card may have banned the spend, since it was sealed.
        spend = min(entrant.spend or 0, roll.rule_for(attempt).most(play.state))
        banned = active_rules.spend_ban(play.state, play[who], entrant.ability, spend)
        roll.advance(play, attempt.but(spend=0 if banned else spend))
    chase, rules = _current(play), play.ruleset.chase
    margins = {who: entrant.margin or 0 for who, entrant in chase.entrants.items()}
    best = max((margin for who, margin in margins.items() if who not in chase.leads), default=None)
    leads = {}
    for who in _running(play.state, chase):
        own = margins.get(who, lead.unrolled_margin(best or 0))
        leads[who] = lead.lead_after(
            rules, chase.leads[who], own, lead.unrolled_margin(own) if best is None else best
        )
    _change(play, exchange=chase.exchange + 1, hazard=None)
    _set_leads(play, leads)
    for who, margin in margins.items():
        if chase.hazard and margin < 0:
            hazards.befall(play, chase.hazard, who, miss=-margin)


def _running(state: State, chase: Chase) -> list[str]:
    return [who for who, gap in chase.leads.items() if lead.is_running(state.ruleset.chase, gap)]


def _set_leads(play: Play, leads: dict[str, int]) -> None:
    """Moves these Leads, and takes out of the chase whoever is then caught or away."""
    chase, rules = _current(play), play.ruleset.chase
    done = [who for who, gap in leads.items() if not lead.is_running(rules, gap)]
    _change(
        play,
        leads=chase.leads | leads,
        moved={who: gap - chase.leads[who] for who, gap in leads.items()},
        entrants={who: entrant for who, entrant in chase.entrants.items() if who not in done},
    )
    for who, gap in leads.items():
        ending = " gets away." if gap else " is caught."
        play.say(runner_name(play.state, who) + (ending if who in done else f"’s Lead is {gap}."))


def _drop(play: Play, who: str, caught: bool) -> None:
    """Takes someone out of the chase. A runner is caught, or else was never there."""
    chase = _current(play)
    if caught and who in chase.leads:
        _set_leads(play, {who: 0})
    else:
        _change(play, entrants=without(chase.entrants, who), leads=without(chase.leads, who))


def _ends_now(play: Play) -> bool:
    """Drops whoever cannot go on, and ends the chase if that leaves one side empty."""
    for who, entrant in _current(play).entrants.items():
        if who not in play.state.characters:
            _drop(play, who, caught=False)
        elif not entrant.forced and _cannot_go_on(play.state, play[who], entrant.ability):
            play.tell(who, f"{play[who].name} is out of the chase.")
            _drop(play, who, caught=not attendance.absence(play.state, play[who]))
    chase = _current(play)
    pursuers = [who for who in chase.entrants if who not in chase.leads]
    pursued = pursuers or (chase.foe and DECK_FOE not in chase.leads)
    if (running := _running(play.state, chase)) and not pursued:
        _set_leads(play, dict.fromkeys(running, play.ruleset.chase.away))
    over = not (running and pursued)
    if over:
        _change(play, over=True, entrants={}, hazard=None)
        _name_winner(play, pursuers)
    prompts.sweep(play)
    return over


def _name_winner(play: Play, pursuers: list[str]) -> None:
    """Gives the reply its outcome: the first runner who got away, or else the first pursuer."""
    leads = _current(play).leads
    away = [who for who, gap in leads.items() if gap]
    winners = [who for who in (away or pursuers) if who in play.state.characters and not play[who].hidden]
    if leads and winners:
        play.emit(Won(winners[0], (), told=False))


@perform.register
def change_chase(command: ChangeChase, play: Play) -> None:
    chase, named = _current(play), [each.id for each in play.actors(command.who)]
    if chase.over:
        raise Refusal("no_chase", "The chase is over. Undo its last exchange, or start another.")
    if not command.given("ability", "lead", "difficulty", "hazard"):
        raise Refusal("malformed", "Say what changes: the ability, the Lead, the Difficulty or a hazard.")
    if outside := [play[who].name for who in named if who not in chase.entrants]:
        raise Refusal("not_in_chase", f"The chase is going on without {listed(outside)}.")
    if command.hazard:
        danger = hazards.hazard_called(play.state.deck, command.hazard)
        _change(play, hazard=danger.but(**command.given("difficulty")))
        play.say(f"Ahead in the chase: {danger.name}.")
    elif command.difficulty is not None:
        hazard = chase.hazard and chase.hazard.but(difficulty=command.difficulty)
        _change(play, **({"hazard": hazard} if hazard else {"difficulty": command.difficulty}))
    changed = named or list(chase.entrants)
    if command.ability:
        ability = _called_for(play, [play[who] for who in changed], command.ability)
        for who in changed:
            _change_entrant(play, who, called=ability)
        whose = f" for {listed([play[who].name for who in named])}" if named else ""
        play.say(f"The chase turns to {ability}{whose}.")
    if command.hazard or command.ability:
        # What they had sealed was chosen for another roll.
        _ask(play, *(chase.entrants if command.hazard else changed))
    if command.lead is not None:
        runners = [who for who in _running(play.state, chase) if who in named or not named]
        if not runners:
            raise Refusal("malformed", "Only a runner has a Lead. Name one of them.")
        _set_leads(play, dict.fromkeys(runners, min(command.lead, play.ruleset.chase.away)))


@perform.register
def end_chase(command: EndChase, play: Play) -> None:
    if not _current(play).over:
        play.say("The chase is called off.")
    play.emit(ChaseChanged(None))
