"""Which concepts suit a game, in that game's own abilities."""

from collections.abc import Iterable

from coreclue.model.concepts import Concept, Concepts
from coreclue.model.reuse import reused
from coreclue.model.ruleset import Ruleset, Template
from coreclue.rules import group

_CALLINGS = ("occupation", "package", "kit")
# A game with this many choices is offered no more.
_ENOUGH = 5
_FEWEST_ABILITIES = 3
_MOST_ABILITIES = {"investigative": 7, "general": 4}


def in_game(ruleset: Ruleset, names: Iterable[str]) -> tuple[str, ...]:
    """Those of these abilities that are ordinary ones of this game, under its names for them."""
    listed = {*group.ordinary(ruleset, "investigative"), *group.ordinary(ruleset, "general")}
    spelt = (ruleset.ability(name).name for name in names)
    return tuple(dict.fromkeys(name for name in spelt if name in listed))


@reused(64)
def offered(ruleset: Ruleset, known: Concepts) -> dict[str, Concept]:
    """The game's own occupations, packages and kits; if they are few, the common concepts; if still few, one for each category."""
    common = {
        name: each.but(abilities=in_game(ruleset, each.abilities)) for name, each in known.concepts.items()
    }
    choices = {
        name: _from_template(ruleset, name, template, common)
        for name, template in ruleset.templates.items()
        if template.kind in _CALLINGS and name not in known.templates_for_all
    }
    if len(choices) < _ENOUGH:
        choices |= {
            name: each.but(abilities=_most_typical(ruleset, each.abilities))
            for name, each in common.items()
            if name not in choices and _suits(ruleset, known.concepts[name])
        }
    if len(choices) < _ENOUGH:
        choices = _by_category(ruleset) | choices
    return choices


def _suits(ruleset: Ruleset, concept: Concept) -> bool:
    if not concept.abilities:
        return not ruleset.system.solo
    count = sum(ruleset.ability(name).investigative for name in in_game(ruleset, concept.abilities))
    return count >= _FEWEST_ABILITIES and bool(not concept.needs or in_game(ruleset, concept.needs))


def _most_typical(ruleset: Ruleset, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        name
        for kind, most in _MOST_ABILITIES.items()
        for name in [each for each in names if ruleset.ability(each).kind == kind][:most]
    )


def _from_template(ruleset: Ruleset, name: str, template: Template, common: dict[str, Concept]) -> Concept:
    """Its own abilities, filled out from the common concept that is most like it."""
    cheap = (
        each for each in ruleset.abilities if template.half_price and ruleset.among(each, template.half_price)
    )
    needed = sorted(template.minimums, key=lambda each: -template.minimums[each])
    own = in_game(ruleset, (*needed, *cheap))

    def likeness(concept: Concept) -> float:
        return sum(1 + 1 / (place + 1) for place, each in enumerate(concept.abilities) if each in own)

    like = common.get(name) or max(common.values(), key=likeness)
    more = like.abilities if likeness(like) else ()
    ordered = dict.fromkeys((*in_game(ruleset, needed), *(each for each in more if each in own), *own, *more))
    return Concept(template.description, _most_typical(ruleset, tuple(ordered)), template=name)


def _by_category(ruleset: Ruleset) -> dict[str, Concept]:
    grouped: dict[str, list[str]] = {}
    for name in group.ordinary(ruleset, "investigative"):
        grouped.setdefault(ruleset.ability(name).category, []).append(name)
    return {
        f"{category} expert": Concept(
            f"You lean on {category} abilities.", _most_typical(ruleset, tuple(names))
        )
        for category, names in grouped.items()
        if category
    } or {"Investigator": Concept("A little of everything.")}


def kinship(ruleset: Ruleset, known: Concepts, concept: Concept) -> dict[str, float]:
    """For each ordinary ability, how well it goes with the concept: by the company that it keeps, then by category."""
    liked = set(concept.abilities)
    categories = [ruleset.ability(name).category for name in liked]
    scores = {
        name: categories.count(ruleset.ability(name).category) / 10 + 100 * (name in liked)
        for name in in_game(ruleset, ruleset.abilities)
    }
    for other in _related(ruleset, known):
        for name in other:
            scores[name] += len(liked & other) ** 2 / len(other)
    return scores


@reused(64)
def _related(ruleset: Ruleset, known: Concepts) -> list[set[str]]:
    return [set(in_game(ruleset, each.abilities)) for each in known.concepts.values()]
