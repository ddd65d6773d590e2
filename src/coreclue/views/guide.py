"""What a newcomer is told about this game: what each ability is for, and a tip for the first time that each thing happens."""

from typing import Literal

from coreclue.model.character import Character
from coreclue.model.reuse import CHARACTERS, reused
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules.effects import active_rules
from coreclue.views.base import View

Topic = Literal["clue", "spend", "test", "wound", "shock", "card"]


class GuideView(View):
    # The same topic has another tip in another kind of game.
    game: str
    # What the two halves of the sheet are for.
    finding: str
    rolling: str
    # By this sheet's name for each ability: what it is for, and when its points come back.
    abilities: dict[str, str]
    tips: dict[Topic, str]
    # The topics that have come up for this player. A phone shows each one's tip once.
    met: list[Topic]


def guide_view(state: State, me: Character) -> GuideView:
    ruleset = state.ruleset
    return GuideView(
        game=ruleset.game,
        finding=f"No roll: say what you do. {'A Push buys' if ruleset.switches.pushes else 'Points buy'} extras.",
        rolling="Roll that many dice, one at a time."
        if ruleset.system.dice_ratings
        else "One die, plus the points that you spend.",
        abilities=_abilities(ruleset, me.ratings),
        tips={
            "clue": "Finding a clue never takes a roll, and the ones that you need are free. Say what you do"
            " with an ability; what the GM shares is kept under Case.",
            "spend": _spend_tip(ruleset),
            "test": _test_tip(ruleset),
            "card": _card_tip(state),
            **_harm_tips(ruleset),
        },
        met=_met(state, me),
    )


@reused(CHARACTERS)
def _abilities(ruleset: Ruleset, ratings: dict[str, int]) -> dict[str, str]:
    return {
        name: f"{ruleset.ability(name).description} {comes_back(ruleset, name)}".strip() for name in ratings
    }


def comes_back(ruleset: Ruleset, name: str) -> str:
    ability = ruleset.ability(name)
    if ruleset.system.dice_ratings or (ability.investigative and ruleset.switches.pushes):
        return ""
    role = ruleset.track_of(name)
    if ability.never_refreshes or (role and not ruleset.tracks[role].refills):
        return "Its points never come back."
    if any(ruleset.same(name, daily) for daily in ruleset.roles.daily_refresh):
        return "Its points come back a day after you last spend any."
    sooner = ruleset.is_everyday(name) and (
        ", or sooner with a Stitch" * bool(ruleset.switches.stitches)
        or ", or sooner with a time-out" * ruleset.switches.time_outs
    )
    return f"Its points come back when the case ends{sooner or ''}."


def _spend_tip(ruleset: Ruleset) -> str:
    if not ruleset.switches.pushes:
        return (
            "Investigative points buy something extra, such as a favour or a telling detail."
            " They come back when the case ends, and with none left you still find clues."
        )
    back = (
        "You earn one by winning a Challenge with a die to spare"
        if ruleset.system.dice_ratings
        else f"Pushes come back with each {'session' if ruleset.switches.pushes_each_session else 'case'}"
    )
    return (
        "A Push buys something extra with any investigative ability, such as a favour or a telling detail."
        f" {back}, and with none left you still find clues."
    )


def _test_tip(ruleset: Ruleset) -> str:
    if ruleset.system.dice_ratings:
        return (
            "Roll your dice one at a time, adding them up, until you reach the number or run out."
            " Reaching it is an Advance; short of it you Hold, or suffer a Setback."
        )
    return (
        "Spend points first, then add them to one die to reach a Difficulty, usually about 4."
        " They are gone for now, pass or fail."
    )


def _card_tip(state: State) -> str:
    system = state.ruleset.system
    if system.harm_cards:
        final = active_rules.final_at(state)
        return (
            "Harm comes as cards: under Cards, each says what it does and how to be rid of it."
            f" Holding {final} Injuries, or {final} Shocks, ends your story."
        )
    if system.solo:
        return (
            "An Edge helps you, and a Problem dogs you until you Counter it."
            " Under Cards, each says what it does and how it leaves your hand."
        )
    return "A card is a perk, a piece of gear or an affliction with a rule of its own. Read and use it under Cards."


_HARMS: dict[Topic, str] = {"wound": "health", "shock": "stability"}


def _harm_tips(ruleset: Ruleset) -> dict[Topic, str]:
    """Where harm is cards, the tracks have no bands, and the card's tip says it all."""
    tips = {}
    for topic, role in _HARMS.items():
        if (track := ruleset.tracks.get(role)) and track.bands:
            key, line = max(track.bands.items(), key=lambda band: band[1])
            healer = (
                f"{ruleset.ability(track.healer).name} restores some" if track.healer else "Time restores it"
            )
            tips[topic] = (
                f"Losing {ruleset.ability(track.ability).name} does not hamper you until it falls to {line}, when"
                f" you are {ruleset.conditions[key].label}, and it gets worse below that. {healer}."
            )
    return tips


def _met(state: State, me: Character) -> list[Topic]:
    """Spends and tests are left out: their tips show in the dialog where one is first made."""
    ruleset, case = state.ruleset, state.case
    met: dict[Topic, bool] = {
        "clue": any(found.who == me.id and not found.pending for found in case.found.values())
        or any(item.kind == "clue" and item.to in (None, me.id) for item in case.board.values()),
        "card": bool(me.hand),
    }
    for topic, role in _HARMS.items():
        if track := ruleset.tracks.get(role):
            met[topic] = bool(track.bands) and me.pool(ruleset, track.ability) < me.rating(
                ruleset, track.ability
            )
    return [topic for topic in met if met[topic]]
