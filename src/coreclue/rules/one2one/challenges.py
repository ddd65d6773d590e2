"""Setting up Challenges and Quick Tests: the dice, the bands, and what each outcome deals."""

from coreclue.model.attempt import Attempt, Challenge, Modifier, Stakes
from coreclue.model.character import Character
from coreclue.model.commands import cards
from coreclue.model.effect import OUTCOMES, Card, Outcome, show_blanks
from coreclue.model.errors import Refusal
from coreclue.model.events import Remark
from coreclue.model.mystery import WrittenChallenge
from coreclue.model.names import did_you_mean, find, look_up
from coreclue.model.ruleset import Ruleset, Trauma
from coreclue.model.state import State
from coreclue.rules import reactions, roll
from coreclue.rules.effects import hand
from coreclue.rules.one2one import edges
from coreclue.rules.play import Play, perform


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


def kept_challenges(ruleset: Ruleset) -> list[WrittenChallenge]:
    """The game's own Challenges, in the shape of those in her notes."""
    return [
        WrittenChallenge(name, "", name, it.ability, it.advance, it.hold, it.outcomes).but(
            gains={outcome: (show_blanks(title),) for outcome, title in it.gains.items()},
            extra_problem=show_blanks(it.extra_problem),
        )
        for name, it in ruleset.challenges.items()
    ]


def _written(state: State, name: str | None) -> WrittenChallenge:
    every = (*kept_challenges(state.ruleset), *state.mystery.challenges)
    known = {key: each for each in every for key in (each.name, each.id)}
    if name is None:
        return WrittenChallenge("", "", "")
    if found := find(name, known):
        return known[found]
    raise Refusal(
        "unknown_challenge", f'Your notes have no Challenge called "{name}".{did_you_mean(name, known)}'
    )


def check_bands(advance: int, hold: int | None) -> None:
    if advance < 1 or (hold is not None and not 0 <= hold <= advance):
        raise Refusal(
            "malformed",
            f"Advance {advance} and Hold {hold} do not make bands: the Advance is 1 or more, and the Hold below it.",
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
        raise Refusal("malformed", "Say what the Challenge needs for an Advance.")
    check_bands(advance, hold)
    return advance, advance if hold is None else hold


def _marked(card: Card, trauma: Trauma) -> Card:
    """A Problem with the tags and Continuity that the incident adds. Other cards are unchanged."""
    if card.deck != "problem":
        return card
    tags = tuple(dict.fromkeys((*card.tags, *trauma.tags)))
    return card.but(tags=tags, continuity=card.continuity or trauma.continuity)


def _stakes(
    state: State, command: cards.Challenge, written: WrittenChallenge, outcome: Outcome, trauma: Trauma
) -> Stakes:
    changed = outcome in command.gains
    titles = (command.gains[outcome],) if changed else written.gains.get(outcome, ())
    choices = () if changed else written.choices.get(outcome, ())
    named = {title: _marked(hand.card_called(state.deck, title), trauma) for title in titles}
    return Stakes(
        tuple(card for title, card in named.items() if title not in choices),
        command.next_test.get(outcome, 0),
        written.outcomes.get(outcome, ""),
        tuple(card for title, card in named.items() if title in choices),
    )


def set_up(play: Play, command: cards.Challenge) -> Attempt:
    state, detective = play.state, play.named(command.who)
    if detective.foe:
        raise Refusal("malformed", "Only the detective rolls.")
    written = _written(state, command.written)
    if not (command.ability or written.ability):
        raise Refusal("malformed", "Say which ability the Challenge tests.")
    ability, dice = dice_of(state, detective, play.ability(detective, command.ability or written.ability))
    magic = state.ruleset.one_two_one.resists_spells
    if command.spell and magic and detective.rating(state.ruleset, magic) > dice:
        ability, dice = dice_of(state, detective, play.ability(detective, magic))
    incidents = state.ruleset.one_two_one.incidents
    trauma = look_up(command.incident, incidents, "incident") if command.incident else Trauma()
    if objection := roll.never_rolled(state.ruleset, ability):
        raise Refusal("cannot_test", objection)
    advance, hold = _bands(state, command, written, dice)
    stakes = {outcome: _stakes(state, command, written, outcome, trauma) for outcome in OUTCOMES}
    extra = command.extra_problem or written.extra_problem
    problem = _marked(hand.card_called(state.deck, extra, "problem"), trauma) if extra else None
    if problem and problem.deck != "problem":
        raise Refusal("malformed", f"{problem.shown_title} is not a Problem.")
    purpose = Challenge(
        hold, dice, stakes, problem, also_edges=written.edges, ask=command.ask, written=written.id
    )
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
    for row in play.state.mystery.reactions:
        if written.id and row.challenge == written.id:
            reactions.note_played(play, row)
    if command.edge:
        attempt = edges.spend(play, attempt, hand.held_called(detective, command.edge)[0], None)
    roll.begin(play, attempt)
