"""Which foes each scene's notes set against the party, in a game whose fights go turn by turn."""

from collections import defaultdict
from collections.abc import Iterator

from coreclue.model.character import Sheet
from coreclue.model.mystery import Mystery, Scene, StatBlock
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.in_context import InContext, cue, links_in
from coreclue.odds.fights.matchup import can_fight, has_health


class WrittenFight(Value):
    scene: Scene
    foes: tuple[tuple[StatBlock, int], ...]
    file: str
    line: int


def written_fights(mystery: Mystery, ruleset: Ruleset) -> Iterator[WrittenFight]:
    """A scene's own stat blocks that can fight, any foe that it gives a number, and any that it says attacks."""
    fighters = {block.id: block for block in mystery.foes if is_fighter(ruleset, block.sheet)}
    blocks: dict[str | None, list[StatBlock]] = defaultdict(list)
    for block in fighters.values():
        blocks[block.scene].append(block)
    for scene in mystery.scenes if fighters else ():
        counts: dict[str, int] = {}
        lines = []
        links = [link for link in links_in(scene) if link.span.foe in fighters]
        for link in sorted(links, key=lambda link: not link.span.count):
            block = fighters[link.span.foe or ""]
            if block.id not in counts and (link.span.count or _joins_in(link, block, scene)):
                counts[block.id] = link.span.count or 1
                lines.append((scene.file, link.block.line))
        for block in blocks[scene.id]:
            counts.setdefault(block.id, 1)
            lines.append((block.file, block.line))
        if counts:
            yield WrittenFight(scene, tuple((fighters[id], count) for id, count in counts.items()), *lines[0])


def _joins_in(link: InContext, block: StatBlock, scene: Scene) -> bool:
    """Whether a foe that is only named here, with its stat block elsewhere, is more than talked about."""
    if block.scene == scene.id or link.span.clue or cue("reported").search(link.sentence):
        return False
    climax = "conclusion" in scene.types
    if not block.scene:
        return climax or bool(cue("fighting").search(link.sentence))
    return (climax or "reaction" in scene.types) and bool(cue("fighting").search(link.sentence))


def is_fighter(ruleset: Ruleset, sheet: Sheet) -> bool:
    roles = ruleset.roles
    powers = (weapon.ability for weapon in ruleset.weapons.values() if weapon.ability)
    trained = any(sheet.rating(ruleset, each) for each in (roles.melee, roles.shooting, roles.armed, *powers))
    armed = trained or bool(sheet.weapons) or sheet.attack_bonus is not None
    return armed and has_health(ruleset, sheet) and can_fight(ruleset, sheet)
