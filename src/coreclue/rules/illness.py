"""Mental illness: falling ill, masking it, and the long cure. Its name is the GM's secret."""

from coreclue.model.events import CharacterNoted, Remark
from coreclue.rules import conditions
from coreclue.rules.effects import hand
from coreclue.rules.play import Play

CURE_TAKES = 3
LUCIDITY_COST = 2


def after_loss(play: Play, who: str, before: int, mundane: bool | None = None) -> None:
    """Names their illness if Stability has just fallen that far. With no cause given, it is that of their last loss."""
    mundane = "mundane" in play[who].marks if mundane is None else mundane
    play.mark(who, "mundane", 1 if mundane else None)
    conditions.lose(play, who, "suppressed")
    track, ruleset, patient = play.ruleset.tracks["stability"], play.ruleset, play[who]
    line = track.bands.get("mentally_ill")
    if line is None or not play.pool(who, track.ability) <= line < before or patient.foe:
        return
    card = play.state.deck.card(ruleset.mundane_illness) if mundane and ruleset.mundane_illness else None
    if card:
        hand.deal(play, who, card)
        name = card.title
    elif ruleset.illnesses:
        # Her die, not the player's.
        name = ruleset.illnesses[(play.roll("")[0] - 1) % len(ruleset.illnesses)]
    else:
        return
    relapsed = tuple(f"{cured} (incurable)" for cured in patient.cured)
    play.emit(CharacterNoted(who, illnesses=(*patient.illnesses, name, *relapsed), cured=()))
    play.emit(Remark("secret", f"{patient.name}’s illness: {', '.join((name, *relapsed))}."))


def treated(play: Play, who: str, success: bool) -> None:
    """Applies a test on the mentally ill: toward the cure before a case's first scene, and to mask the symptoms after."""
    patient = play[who]
    if not patient.has("mentally_ill"):
        return
    if play.state.case.entered and not play.state.case.ended:
        if success:
            conditions.gain(play, who, "suppressed")
    elif not success or f"therapy {who}" not in play.state.case.flags:
        play.flag(f"therapy {who}")
        play.mark(who, "cure", patient.marks.get("cure", 0) + 1 if success else None)


def end_of_case(play: Play, who: str, flags: tuple[str, ...]) -> None:
    """Counts the case toward a cure, which takes three in a row, each opened by a success and kept above 0."""
    patient = play[who]
    steady = "unsteady" not in patient.marks and f"therapy {who}" in flags
    play.mark(who, "unsteady", None)
    if not steady:
        play.mark(who, "cure", None)
    elif patient.marks.get("cure", 0) >= CURE_TAKES:
        lasting = tuple(name for name in patient.illnesses if name.endswith("(incurable)"))
        play.emit(
            CharacterNoted(
                who, illnesses=lasting, cured=tuple(name for name in patient.illnesses if name not in lasting)
            )
        )
        play.mark(who, "cure", None)
        for effect, card in patient.hand:
            if card.title == play.ruleset.mundane_illness:
                hand.discard(play, who, effect, intercepted=False)
        if not lasting:
            conditions.lose(play, who, "mentally_ill")
