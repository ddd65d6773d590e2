"""A whole investigator from a concept: within the rules, good at their calling, and filling their share of the gaps."""

from collections import Counter
from collections.abc import Iterator, Sequence

from coreclue.model.character import Sheet
from coreclue.model.concepts import Concept, Concepts
from coreclue.model.ruleset import Ruleset
from coreclue.rules import building, concepts, group
from coreclue.rules.quickshock import kits

# General points are shared out in proportion to weights, which are about the ratings that they give with 60 points.
_CALLING = (8, 7, 6, 5)
_HARM, _OTHER_TRACK, _DODGE, _FIGHT, _HEALER, _STAPLE, _DABBLE = 8, 6, 6, 4, 4, 3, 2


def suggest(
    ruleset: Ruleset,
    known: Concepts,
    concept: Concept,
    others: Sequence[Sheet],
    kept: tuple[str, ...] = (),
    general_budget: int | None = None,
) -> Sheet:
    """A sheet whose ratings are the points bought. `kept` are the templates that were chosen before."""
    base = _background(ruleset, known, kept)
    calling = (concept.template,) if concept.template else ()
    if kits.holder(ruleset, Sheet("", templates=calling), others):
        calling = ()
    # A template that this table's budgets cannot pay for is left off.
    for templates in dict.fromkeys(((*calling, *base), base, ())):
        build = _Build(ruleset, templates, general_budget)
        kinship = concepts.kinship(ruleset, known, concept)
        # General first, since a cherry can bring an investigative point.
        build.buy("general", _general(build, _weights(build, known, concept, others, kinship)))
        build.buy("investigative", _investigative(build, concept, others, kinship))
        if not build.tally().faults:
            break
    return build.bought()


def _background(ruleset: Ruleset, known: Concepts, kept: tuple[str, ...]) -> tuple[str, ...]:
    """The templates other than their calling: those kept, and those that everyone has, one of each kind."""
    of_kind = {
        ruleset.templates[name].kind: name for name in known.templates_for_all if name in ruleset.templates
    }
    for name in kept:
        if name in ruleset.templates and name not in concepts.offered(ruleset, known):
            of_kind[ruleset.templates[name].kind] = name
    return tuple(of_kind.values())


class _Build:
    """Points being bought. `ratings` has the free ones in."""

    def __init__(self, ruleset: Ruleset, templates: tuple[str, ...], general_budget: int | None) -> None:
        self.ruleset, self._templates, self._general_budget = ruleset, templates, general_budget
        self._bought: Counter[str] = Counter()
        self.ratings = Counter(self._whole().ratings)
        for template in building.templates(ruleset, self.bought()):
            for name, least in template.minimums.items():
                name = ruleset.ability(name).name
                self._add(name, max(least - self.ratings[name], 0))

    def bought(self) -> Sheet:
        return Sheet("", dict(+self._bought), templates=self._templates)

    def _whole(self) -> Sheet:
        return building.with_free_points(self.ruleset, self.bought())

    def _add(self, name: str, points: int) -> None:
        self._bought[name] += points
        self.ratings[name] += points

    def tally(self) -> building.Build:
        return building.tally(
            self.ruleset, self._whole(), group.head_count(self.ruleset), self._general_budget
        )

    def left(self, budget: str) -> int:
        build = self.tally()
        return int(getattr(build, f"{budget}_budget") - getattr(build, budget))

    def buy(self, budget: str, wishes: Iterator[str]) -> None:
        """Buys a point of each wish in turn, while the budget lasts. No point costs more than 1, and some cost less."""
        while (left := self.left(budget)) > 0:
            for _ in range(left):
                if (name := next(wishes, None)) is None:
                    return
                self._add(name, 1)
        self.ratings = Counter(self._whole().ratings)


def _weights(
    build: _Build, known: Concepts, concept: Concept, others: Sequence[Sheet], kinship: dict[str, float]
) -> dict[str, int]:
    ruleset, roles = build.ruleset, build.ruleset.roles
    general = group.ordinary(ruleset, "general")
    liked = [name for name in concept.abilities if name in general]
    wanted = [*zip(liked, _CALLING, strict=False), (roles.dodge, _DODGE)]
    if not set(liked) & set(concepts.in_game(ruleset, (roles.melee, roles.shooting))):
        wanted.append((roles.melee, _FIGHT))
    wanted += [(name, _DODGE) for name in ruleset.one_two_one.nerve]
    wanted += [(name, _STAPLE) for name in known.abilities_for_all]
    for role, track in ruleset.tracks.items():
        if role in ("health", "stability") or track.bands:
            wanted.append((track.ability, _HARM if role in ("health", "stability") else _OTHER_TRACK))
        if track.bands and not any(sheet.rating(ruleset, track.healer) for sheet in others):
            wanted.append((track.healer, _HEALER))
    listed = {ruleset.ability(name).name for name in ruleset.abilities}
    weights: dict[str, int] = {}
    for given, weight in wanted:
        ability = ruleset.ability(given)
        if ability.name in listed and building.budget_of(ability) == "general" and not ability.exotic:
            weights[ability.name] = max(weight, weights.get(ability.name, 0))
    # With points to spare they dabble, first in what nobody else can do. Dice go only so high, and so need more.
    points = build.left("general") * (5 if ruleset.system.dice_ratings else 1)
    spare = (name for name in general if name not in weights and not ruleset.ability(name).never_refreshes)
    for name in sorted(
        spare, key=lambda name: (any(s.rating(ruleset, name) for s in others), -kinship[name])
    ):
        if sum(weights.values()) < points:
            weights[name] = _DABBLE
    return weights


def _general(build: _Build, weights: dict[str, int]) -> Iterator[str]:
    """Each point goes to the ability that is furthest behind its weight, and that the rules let rise."""
    ruleset, ratings = build.ruleset, build.ratings
    skills = {name for name in (*ratings, *weights) if building.is_skill(ruleset.ability(name))}
    while allowed := building.may_rise(ruleset, {name: ratings[name] for name in skills}, weights):
        yield max(allowed, key=lambda name: weights[name] / (ratings[name] + 0.5))


def _investigative(
    build: _Build, concept: Concept, others: Sequence[Sheet], kinship: dict[str, float]
) -> Iterator[str]:
    """Their share of the gaps comes first, so that whoever builds last can afford all that are left."""
    ruleset, ratings = build.ruleset, build.ratings
    every = sorted(group.ordinary(ruleset, "investigative"), key=lambda name: -kinship[name])
    liked = [name for name in concept.abilities if name in every]
    missing = set(group.gaps(ruleset, others))
    gaps = [name for name in dict.fromkeys((*liked, *every)) if name in missing]
    gaps.sort(key=lambda name: not ratings[name])
    share = gaps[: -(-len(gaps) // max(group.head_count(ruleset) - len(others), 1))]
    holders = {name: sum(bool(sheet.rating(ruleset, name)) for sheet in others) for name in every}
    rest = sorted(every, key=holders.__getitem__)
    affordable = sum(not ratings[name] for name in share) <= build.left("investigative")
    steps = [(share, 1), (liked, 1)] if affordable else [(liked[:3], 1), (share, 1)]
    if ruleset.system.investigative_ratings and not ruleset.switches.pushes:
        steps += [(liked, 2), (liked[:2], 3), (share, 2), (liked, 3)]
    steps.append((rest, 1))
    if ruleset.system.investigative_ratings:
        steps += [([*liked, *rest], rating) for rating in range(2, 10)]
    for names, rating in steps:
        for name in names:
            while ratings[name] < rating:
                yield name
