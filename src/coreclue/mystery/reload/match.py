"""Matches a reloaded mystery to the one on the table, so that what was found stays found."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple, TypeVar

from rapidfuzz import fuzz, utils

from coreclue.model.errors import Refusal
from coreclue.model.mystery import Block, Clue, Mystery, Scene, Span, StatBlock
from coreclue.model.value import Value
from coreclue.mystery.ids import Ids
from coreclue.mystery.reload.missing import missing_from, with_missing
from coreclue.mystery.reload.pairing import Pairing

V = TypeVar("V", bound=Value)
# Shorter text than this may stand inside another clue by chance.
_SHORTEST_PART = 15


class Doubt(Value):
    """Something played or found, and what it may have become."""

    kind: Literal["scene", "clue"]
    old_id: str
    old_text: str
    candidate_id: str
    candidate_text: str


class Match(Value):
    mystery: Mystery
    # The id in the new file, to the id that the table keeps, for all that was matched or had to change.
    mapping: dict[str, str]
    doubtful: tuple[Doubt, ...]
    # A clue that was cut out of another, to the id of that other.
    parts: dict[str, str] = {}


class _Paired(NamedTuple):
    """All by the ids in the new file."""

    mapping: dict[str, str]
    doubts: list[Doubt]
    parts: dict[str, str]


def match(old: Mystery, new: Mystery, keep: Collection[str]) -> Match:
    """`new` is as it was loaded; `keep` has the ids of what was played or found."""
    paired, whole = _pair(old, new, keep), with_missing(old)
    if old.missing and any(id not in paired.mapping for id in _ids(new)):
        paired = _with_returned(paired, _pair(whole, new, keep), {*_ids(whole)} - {*_ids(old)})
    mapping = dict(paired.mapping)
    if unmatched := [id for id in _ids(new) if id not in mapping]:
        taken = set(_ids(whole))
        ids = Ids([*taken, *keep, *_ids(new)])
        mapping |= {id: ids.unused(id) for id in unmatched if id in taken}
    aliases = {id: kept for id, kept in mapping.items() if id != kept}
    mystery = _renamed(new, aliases)
    mystery = mystery.but(aliases=aliases, missing=missing_from(mystery, whole, keep))
    asked = tuple(
        doubt.but(candidate_id=aliases.get(doubt.candidate_id, doubt.candidate_id))
        for doubt in paired.doubts
        if doubt.old_id in keep
    )
    return Match(mystery, mapping, asked, {mapping.get(part, part): of for part, of in paired.parts.items()})


def _pair(old: Mystery, new: Mystery, keep: Collection[str]) -> _Paired:
    scenes = _scenes(old, new)
    # Until its scene is settled, a clue is compared as if it were.
    homes = {other: one for one, other in scenes.uncertain.items()} | scenes.pairs
    clues, parts = _clues(old, new, homes, keep)
    doubts = [
        Doubt("scene", one, old.scene_by_id[one].title, other, new.scene_by_id[other].title)
        for one, other in scenes.uncertain.items()
    ] + [
        Doubt("clue", one, old.clue_by_id[one].text, other, new.clue_by_id[other].text)
        for one, other in clues.uncertain.items()
    ]
    return _Paired(scenes.pairs | clues.pairs | _others(old, new, homes), doubts, parts)


def _with_returned(first: _Paired, second: _Paired, missing: Collection[str]) -> _Paired:
    """Adds what has come back to what `first` paired. What was missing never takes the place of what was there."""
    mapping = {new: old for new, old in second.mapping.items() if old in missing} | first.mapping
    parts = {new: old for new, old in second.parts.items() if old in missing} | first.parts
    doubts = first.doubts + [doubt for doubt in second.doubts if doubt.old_id in missing]
    return _Paired(
        mapping,
        [doubt for doubt in doubts if doubt.candidate_id not in mapping],
        {new: old for new, old in parts.items() if new not in mapping},
    )


def rebind(mystery: Mystery, candidate_id: str, old_id: str) -> Mystery:
    """The GM says that the candidate is what had the old id."""
    ids = set(_ids(mystery))
    if candidate_id not in ids or old_id in ids:
        raise Refusal("stale-match", "The notes have changed since that question was asked.")
    in_file = next((id for id, kept in mystery.aliases.items() if kept == candidate_id), candidate_id)
    aliases = {id: kept for id, kept in (mystery.aliases | {in_file: old_id}).items() if id != kept}
    return _renamed(mystery, {candidate_id: old_id}).but(aliases=aliases)


def _ids(m: Mystery) -> list[str]:
    groups = (m.scenes, m.clues, m.handouts, m.foes, m.investigators, m.revelations)
    return [thing.id for group in (*groups, m.challenges, m.sources, m.reactions) for thing in group]


def _key(text: str) -> str:
    """Not `fold`, whose cache of names a long mystery's sentences would flush."""
    return "".join(text.casefold().split())


def _likeness(one: str, other: str) -> float:
    one, other = utils.default_process(one[:600]), utils.default_process(other[:600])
    # Any two sentences share about a third of their letters, which must count for nothing.
    sort, subset = fuzz.token_sort_ratio(one, other), fuzz.token_set_ratio(one, other)
    return max(0.0, (max(fuzz.ratio(one, other), (sort + subset) / 2) - 35) / 0.65) if one and other else 0


def _scenes(old: Mystery, new: Mystery) -> Pairing[Scene]:
    pairing = Pairing(old.scenes, new.scenes)
    pairing.by(lambda scene: _key(scene.name))
    pairing.by(lambda scene: _key(scene.title))
    if not (pairing.old and pairing.new):
        return pairing
    # By identity, because an old scene and a new one may have the same id.
    words = {id(scene): text for m in (old, new) for scene, text in zip(m.scenes, _contents(m), strict=True)}
    around = {
        id(scene): near for m in (old, new) for scene, near in zip(m.scenes, _neighbours(m), strict=True)
    }

    def score(one: Scene, other: Scene) -> float:
        if one.name and other.name:
            return 0
        title, contents = _likeness(one.title, other.title), _likeness(words[id(one)], words[id(other)])
        placed = bool(around[id(one)]) and around[id(one)] == around[id(other)] and one.types == other.types
        written = words[id(one)] or words[id(other)]
        # In a bare outline, a scene's place in it is all that there is to go on.
        best = max(contents, (title + contents) / 2 + 10) if written else title
        return max(best + 15 * placed, title * 0.6, 50 * placed)

    pairing.by(lambda scene: (_key(scene.title), words[id(scene)]), in_order=True)
    pairing.by(lambda scene: (_key(scene.title), scene.file))
    pairing.by(lambda scene: len(words[id(scene)]) > 20 and words[id(scene)])
    if len(pairing.old) == len(pairing.new) == 1:
        # With no rival, the same type in the same place needs only a family likeness.
        (one,), (other,) = pairing.old.values(), pairing.new.values()
        placed = one.types == other.types and _between(old, one) == _between(new, other)
        if placed and not (one.name and other.name) and _likeness(words[id(one)], words[id(other)]) >= 50:
            pairing.by(lambda _: True)
    pairing.by_likeness(score, lambda scene: scene.file)
    return pairing


def _between(mystery: Mystery, scene: Scene) -> tuple[str, str]:
    titles = ["", *(_key(each.title) for each in mystery.scenes), ""]
    at = mystery.scenes.index(scene)
    return titles[at], titles[at + 2]


def _contents(mystery: Mystery) -> list[str]:
    clues: dict[str, list[str]] = {}
    for clue in mystery.clues:
        clues.setdefault(clue.scene, []).append(clue.text)
    return [
        " ".join(
            sorted(clues.get(scene.id, []))
            + [span.text for block in scene.notes for span in block.spans if not span.clue]
        )
        for scene in mystery.scenes
    ]


def _neighbours(mystery: Mystery) -> list[set[tuple[str, str]]]:
    around: dict[str, set[tuple[str, str]]] = {scene.id: set() for scene in mystery.scenes}
    for scene in mystery.scenes:
        for target in scene.leads_to:
            around[scene.id].add(("out", _key(mystery.scene_by_id[target].title)))
            around[target].add(("in", _key(scene.title)))
    return list(around.values())


def _clues(
    old: Mystery, new: Mystery, scenes: Mapping[str, str], keep: Collection[str]
) -> tuple[Pairing[Clue], dict[str, str]]:
    def score(one: Clue, other: Clue) -> float:
        text = _likeness(one.text, other.text)
        same_place = one.scene == other.scene
        same_way = same_place and one.abilities == other.abilities and one.core == other.core
        same_end = same_way and one.leads_to and one.leads_to == other.leads_to
        points = text + (15 if same_way else 0 if same_place else -10) + 10 * bool(same_end)
        # Two names that differ say that she means two clues; it is still worth asking.
        return min(max(points, 50 * same_way), 60 if one.name and other.name else 200)

    def placed(clue: Clue) -> Clue:
        scene, leads_to = scenes.get(clue.scene, f"new {clue.scene}"), tuple(map(scenes.get, clue.leads_to))
        return _with(clue, scene=scene, leads_to=leads_to)

    pairing = Pairing(old.clues, map(placed, new.clues))
    pairing.by(lambda clue: _key(clue.name))
    pairing.by(lambda clue: (clue.scene, _key(clue.text), clue.abilities), in_order=True)
    pairing.by(lambda clue: clue.text and (clue.scene, _key(clue.text)))
    pairing.by(lambda clue: (_key(clue.text), clue.abilities))
    pairing.by(lambda clue: _key(clue.text))
    parts = _split(pairing)
    _join(pairing, keep)
    pairing.by_likeness(score, lambda clue: clue.scene)
    return pairing, parts


def _split(pairing: Pairing[Clue]) -> dict[str, str]:
    """Pairs an old clue that now reads as several with the chief of them, and gives the others, each with its id."""
    in_scene, parts = _by_scene(pairing.new.values()), dict[str, str]()
    for whole in list(pairing.old.values()):
        inside = [clue for clue in _parts_of(whole, in_scene) if clue.id in pairing.new]
        # One that is nearly as long is a rewording, which is judged by likeness.
        if len(inside) > 1 or (inside and len(whole.text) - len(inside[0].text) > 2 * _SHORTEST_PART):
            chief = max(inside, key=lambda clue: (clue.core == whole.core, clue.cost == whole.cost))
            pairing.pair(whole.id, chief.id)
            parts |= {pairing.new.pop(clue.id).id: whole.id for clue in inside if clue is not chief}
    return parts


def _join(pairing: Pairing[Clue], keep: Collection[str]) -> None:
    """Pairs a new clue that holds several old ones with one of them: a found one, if there is any."""
    in_scene = _by_scene(pairing.old.values())
    for whole in list(pairing.new.values()):
        inside = [clue for clue in _parts_of(whole, in_scene) if clue.id in pairing.old]
        if len(inside) > 1:
            pairing.pair(max(inside, key=lambda clue: clue.id in keep).id, whole.id)


def _by_scene(clues: Iterable[Clue]) -> dict[str, list[Clue]]:
    in_scene: dict[str, list[Clue]] = {}
    for clue in clues:
        in_scene.setdefault(clue.scene, []).append(clue)
    return in_scene


def _parts_of(whole: Clue, in_scene: Mapping[str, list[Clue]]) -> list[Clue]:
    """The clues of the same scene whose words stand within this one's."""
    text = utils.default_process(whole.text)
    return [
        clue
        for clue in in_scene.get(whole.scene, [])[:200]
        if _SHORTEST_PART <= len(clue.text) < len(whole.text)
        and fuzz.partial_ratio(utils.default_process(clue.text), text, score_cutoff=88)
    ]


def _others(old: Mystery, new: Mystery, scenes: Mapping[str, str]) -> dict[str, str]:
    handouts = Pairing(old.handouts, [h.but(scene=scenes.get(h.scene, "")) for h in new.handouts])
    handouts.by(lambda handout: (handout.scene, handout.title, handout.text, handout.image), in_order=True)
    handouts.by(lambda handout: (handout.text, handout.image))
    handouts.by(lambda handout: handout.title != "Picture" and (handout.scene, _key(handout.title)))
    handouts.by_likeness(lambda one, other: _likeness(one.text, other.text), lambda handout: handout.scene)
    revelations = Pairing(old.revelations, new.revelations)
    revelations.by(lambda revelation: _key(revelation.text), in_order=True)
    revelations.by_likeness(lambda one, other: _likeness(one.text, other.text), lambda r: r.file)
    challenges = Pairing(old.challenges, [c.but(scene=scenes.get(c.scene, "")) for c in new.challenges])
    challenges.by(lambda challenge: (challenge.scene, _key(challenge.name)), in_order=True)
    challenges.by(lambda challenge: _key(challenge.name))
    challenges.by(lambda challenge: (challenge.scene, *challenge.outcomes.values()))
    reactions = Pairing(old.reactions, new.reactions)
    reactions.by(lambda reaction: (_key(reaction.trigger), _key(reaction.text)), in_order=True)
    reactions.by(lambda reaction: _key(reaction.text))
    reactions.by(lambda reaction: _key(reaction.trigger))
    pairs = handouts.pairs | revelations.pairs | challenges.pairs | reactions.pairs
    for before, after in (
        (old.foes, new.foes),
        (old.investigators, new.investigators),
        (old.sources, new.sources),
    ):
        people = Pairing(before, [block.but(scene=scenes.get(block.scene or "")) for block in after])
        people.by(lambda block: (block.scene, _key(block.sheet.name)), in_order=True)
        people.by(lambda block: _key(block.sheet.name), in_order=True)
        people.by(lambda block: bool(block.sheet.ratings) and (block.scene, *block.sheet.ratings.items()))
        pairs |= people.pairs
    return pairs


def _with(value: V, **fields: object) -> V:
    """The same object if nothing differs: copies of a long mystery keep the garbage collector busy."""
    return value if all(getattr(value, key) == new for key, new in fields.items()) else value.but(**fields)


def _renamed(mystery: Mystery, names: Mapping[str, str]) -> Mystery:
    if not names:
        return mystery

    def one(id: str) -> str:
        return names.get(id, id)

    def many(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(one, ids))

    def spans(runs: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple(
            _with(s, foe=s.foe and one(s.foe), scene=s.scene and one(s.scene), clue=s.clue and one(s.clue))
            for s in runs
        )

    def blocks(notes: tuple[Block, ...]) -> tuple[Block, ...]:
        return tuple(
            _with(b, item=one(b.item), spans=spans(b.spans), cells=tuple(map(spans, b.cells))) for b in notes
        )

    def people(sheets: tuple[StatBlock, ...]) -> tuple[StatBlock, ...]:
        return tuple(block.but(id=one(block.id), scene=block.scene and one(block.scene)) for block in sheets)

    def clue(c: Clue) -> Clue:
        links = {"leads_to": many(c.leads_to), "needs": many(c.needs), "reveals": many(c.reveals)}
        return _with(c, id=one(c.id), scene=one(c.scene), spans=spans(c.spans), **links)

    return mystery.but(
        background=blocks(mystery.background),
        scenes=tuple(
            _with(s, id=one(s.id), leads_to=many(s.leads_to), notes=blocks(s.notes)) for s in mystery.scenes
        ),
        clues=tuple(map(clue, mystery.clues)),
        handouts=tuple(h.but(id=one(h.id), scene=one(h.scene)) for h in mystery.handouts),
        foes=people(mystery.foes),
        investigators=people(mystery.investigators),
        sources=people(mystery.sources),
        challenges=tuple(c.but(id=one(c.id), scene=one(c.scene)) for c in mystery.challenges),
        reactions=tuple(r.but(id=one(r.id), challenge=one(r.challenge)) for r in mystery.reactions),
        revelations=tuple(r.but(id=one(r.id)) for r in mystery.revelations),
        people=tuple(person.but(scenes=many(person.scenes)) for person in mystery.people),
        loose_ends=tuple(
            e.but(scene=one(e.scene), clue=one(e.clue), guess=one(e.guess)) for e in mystery.loose_ends
        ),
    )
