"""Reads the plain effects in a card's words, such as "-1 to Physical tests". docs/made-up.md lists the phrases.

A sentence is read whole or not at all, so that no rule is run without the exception that came with it.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from coreclue.model.effect import Action, Ban, Condition, Cost, Moment, Names, Rule, Trigger
from coreclue.model.names import find, tidy
from coreclue.model.number_words import IN_WORDS, number_of
from coreclue.model.ruleset import Ruleset

Rules = tuple[Rule, ...]

_LONGEST = 240
_PLAIN = str.maketrans("−–‑’", "---'")
_NUMBER = rf"([1-9]\d?|a|an|{IN_WORDS})"
_TESTS = r"(?:tests?|rolls?|challenges?)"
_DISCARD = Action(simply="discard")
_ENDS: dict[str, Moment] = {
    "scene": "scene end", "session": "session end", "scenario": "scenario end", "case": "scenario end",
    "fight": "fight end", "interval": "interval",
}  # fmt: skip
_MOMENTS: dict[str, Moment] = {
    r"(?:(?:you|anyone) (?:next )?(?:get|gain|find|gather)s? |gaining |finding )?(?:a|the next|your next) core clue": "core clue",
    r"(?:the )?(?:next )?morning|dawn": "morning",
    r"the (?:start of the )?next interval": "interval",
    r"(?:you take|taking) time": "take time",
    r"(?:you win|winning) a fight": "fight won",
}
_BANS: dict[str, Ban] = {
    r"(?:make|use|spend) (.*?) ?push(?:es)?|push()": "pushes",
    rf"make (.*?) ?{_TESTS}": "tests",
    r"spend (.*?) ?(?:points)?": "spends",
    r"refresh (.*?) ?(?:pools?)?": "refreshes",
    r"(?:fight|take part in fights)()": "fights",
}
# Words that qualify what came before them, in a way that a circumstance or a story's event cannot hold.
_QUALIFIER = re.compile(
    r"[;:]|\b(?:unless|but|except|instead|otherwise|then|discard|trade|roll|lose|spend)\b", re.I
)


class Reading(NamedTuple):
    rules: Rules
    continuity: bool
    # The sentences that were not read, as they were written.
    unread: tuple[str, ...]


def read_effects(text: str, ruleset: Ruleset) -> Reading:
    reader, rules, unread, continuity = _Reader(ruleset), list[Rule](), [], False
    for sentence in filter(None, map(tidy, re.split(r"(?<=[.!?])\s+|(?<=[.!?][\"”’)])\s+|\n", text))):
        words = sentence.translate(_PLAIN).rstrip(".!")
        if _match(r"\(?continuity(?: card)?\)?", words):
            continuity = True
        elif len(words) <= _LONGEST and (found := reader.sentence(words)):
            rules += found
        else:
            unread.append(sentence)
    return Reading(tuple(dict.fromkeys(rules)), continuity, tuple(unread))


def groups(ruleset: Ruleset) -> list[str]:
    """The categories of this game's general abilities, which a card may name in place of an ability."""
    abilities = map(ruleset.ability, ruleset.abilities)
    return sorted({each.category for each in abilities if each.category and not each.investigative})


def _match(pattern: str, words: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, words, re.I)


class _Reader:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.groups = {
            "General",
            "Investigative",
            *(each.category for each in ruleset.catalogue if each.category),
        }

    def sentence(self, words: str) -> Rules:
        """One clause, or two that are joined."""
        if found := self.clause(words):
            return found
        for joint in re.finditer(r";\s|,? and |,? then |, ", words):
            if first := self.clause(words[: joint.start()]):
                rest, until = words[joint.end() :], first[-1].until
                if until and _match(r"(?:(?:and )?then )?discard(?: (?:it|this|this card))?", rest):
                    return (*first, Rule(on=until, do=(_DISCARD,)))
                if second := self.clause(rest):
                    return (*first, *second)
        return ()

    def clause(self, words: str) -> Rules:
        kinds: tuple[Callable[[str], Rules], ...] = (
            self.lasting,
            self.limited,
            self.paid,
            self.spent,
            self.happening,
        )
        return next((found for kind in kinds if (found := kind(words))), ())

    def filters(self, words: str) -> Names | None:
        """The abilities and categories that these words list. None if any is unknown, and () for all of them."""
        words = re.sub(
            r"^(?:(?:all|any|your|an?|one|every|of)\b ?)+|general/|(?<=\w) abilit(?:y|ies)$",
            "",
            words.strip(),
            flags=re.I,
        )
        if whole := self.ruleset.known(words):
            return (whole.name,)
        names = []
        for part in filter(None, re.split(r",? (?:and|or) |, ?|/", words)):
            bare = re.sub(r"^non-", "", part, flags=re.I)
            known = self.ruleset.known(bare)
            if not (name := find(bare, self.groups) or (known and known.name)):
                return None
            names.append(name if bare == part else f"not {name}")
        return tuple(names)

    def pool(self, words: str) -> str | None:
        known = self.ruleset.known(
            re.sub(r"^points? (?:of|from) (?:your )?| points?$", "", words, flags=re.I)
        )
        return "Pushes" if _match("push(?:es)?", words) else known.name if known else None

    def lasting(self, words: str) -> Rules:
        """A modifier or a ban."""
        size = r"(?:(?:you )?(?:take|gain|get|suffer|have) )?(?:an? )?([+-] ?[1-9])(?: penalty| bonus)? (?:to|on) "
        if found := _match(rf"{size}(?:your |all )?tolls", words):
            return (Rule(toll=int(found[1].replace(" ", ""))),)
        if found := _match(rf"{size}(?:(?:your|the) (next) ?(?:{_NUMBER} )?)?(.*?) ?({_TESTS})?", words):
            if (of := self.filters(found[4])) is None or not (of or found[5]):
                return ()
            until = Trigger(test=of or ("any",), times=number_of(found[3] or "1")) if found[2] else None
            challenge = (found[5] or "").lower().startswith("chal")
            return (Rule(modify=int(found[1].replace(" ", "")), of=of, until=until, challenge=challenge),)
        if _match(r"(?:this card is )?non-?lethal", words):
            return (Rule(nonlethal=True),)
        if banned := _match(r"(?:you )?(?:cannot|can't|can not|may not) (.+)", words):
            for pattern, ban in _BANS.items():
                if (found := _match(pattern, banned[1])) and (of := self.filters(found[1] or "")) is not None:
                    return (Rule(forbid=(ban,), of=of),)
        return ()

    def limited(self, words: str) -> Rules:
        """A lasting effect with an end or a circumstance, before it or after."""
        joints = r"(until|while|if|when|for)"
        after, before = _match(rf"(.+?),? {joints} (.+)", words), _match(rf"{joints} (.+?), (.+)", words)
        for effect, joint, limit in filter(
            None, (after and after.group(1, 2, 3), before and before.group(3, 1, 2))
        ):
            if not (rules := self.lasting(effect)) or rules[0].until:
                continue
            joint, trigger = joint.lower(), self.trigger(limit.replace("the rest of", "the end of"))
            if joint in ("until", "for"):
                if trigger and trigger.at == "take time":
                    return (*rules, Rule(on=trigger, do=(_DISCARD,)))
                trigger = trigger or (self.story(limit) if joint == "until" else None)
                return (rules[0].but(until=trigger),) if trigger else ()
            if not trigger and self.story(limit):
                return (rules[0].but(when=Condition(fact=limit)),)
        return ()

    def paid(self, words: str) -> Rules:
        """A way out that costs points."""
        found = _match(
            rf"(?:you (?:may|can) )?(?:spend|pay) {_NUMBER} (.+) to discard(?: it| this| this card)?", words
        )
        found = found or _match(
            rf"discard(?: it| this| this card)? by (?:spending|paying) {_NUMBER} (.+)", words
        )
        if not (found and (pool := self.pool(found[2]))):
            return ()
        return (Rule(on=Trigger(at="choice"), cost=(Cost(number_of(found[1]), (pool,)),), do=(_DISCARD,)),)

    def spent(self, words: str) -> Rules:
        """What an Edge is spent for."""
        spend = (
            r"(?:you (?:may|can) )?spend(?: it| this| this card| this edge)? (?:for|to (?:gain|get|roll|add))"
        )
        if _match(rf"{spend} an? (?:extra |additional )?push", words):
            return (Rule(on=Trigger(at="choice"), do=(Action(regain=1, pools=("Pushes",)), _DISCARD)),)
        found = _match(
            rf"{spend} (?:an (?:extra|additional) die|(?:a )?\+([1-9])(?: bonus)?) (?:on|to|in) (.*?) ?({_TESTS})",
            words,
        )
        if not found or (of := self.filters(found[2])) is None or not self.ruleset.system.dice_ratings:
            return ()
        gain = Action(bonus=int(found[1])) if found[1] else Action(simply="extra die")
        return (
            Rule(on=Trigger(spend=of or ("any",), challenge=found[3].lower().startswith("chal")), do=(gain,)),
        )

    def deed(self, words: str) -> Action | None:
        if _match(r"(?:you (?:may|can) )?(?:discard|counter)(?: it| this| this card)?", words):
            return _DISCARD
        found = _match(rf"(?:you )?(?:immediately )?(lose|regain) {_NUMBER} (.+)", words)
        if not (found and (pool := self.pool(found[3]))):
            return None
        return Action(pools=(pool,)).but(**{found[1].lower(): number_of(found[2])})

    def happening(self, words: str) -> Rules:
        """A deed, at once or when something happens."""
        if (now := self.deed(words)) and now is not _DISCARD:
            return (Rule(on=Trigger(at="gained"), do=(now,)),)
        joints = r"(when|whenever|each time|if|once|after|at|on|by|with|as)"
        after, before = _match(rf"(.+?) {joints} (.+)", words), _match(rf"{joints} (.+), (.+)", words)
        for what, joint, when in filter(
            None, (after and after.group(1, 2, 3), before and before.group(3, 1, 2))
        ):
            told = joint.lower() in ("when", "whenever", "each time", "if", "once")
            trigger = self.trigger(when) or (self.story(when) if told else None)
            if trigger and (deed := self.deed(what)):
                return (Rule(on=trigger, do=(deed,)),)
        return ()

    def story(self, words: str) -> Trigger | None:
        return None if _QUALIFIER.search(words) else Trigger(story=words)

    def trigger(self, words: str) -> Trigger | None:
        ends = "|".join(_ENDS)
        if found := _match(rf"(?:the )?end of (?:the |this )?({ends})|(?:the |this )({ends}) ends", words):
            return Trigger(at=_ENDS[(found[1] or found[2]).lower()])
        if moment := next((moment for pattern, moment in _MOMENTS.items() if _match(pattern, words)), None):
            return Trigger(at=moment)
        if found := _match(rf"{_NUMBER} (interval|minute|hour|day)s?(?: pass(?:es)?)?", words):
            return Trigger().but(**{f"{found[2].lower()}s": number_of(found[1])})
        return self.aid(words) or self.test(words)

    def aid(self, words: str) -> Trigger | None:
        """Someone else's test or spend. Unless it says so, only a healer's ability is taken to be someone else's."""
        given = r"((?:the )?recipient of |you receive )?(?:an? )?"
        found = _match(
            rf"{given}(?:successful )?(?:difficulty ([1-9]) |([1-9])-point )?(.+?) (success|test|spend|push)",
            words,
        )
        if not (found and (ability := self.ruleset.known(found[4]))):
            return None
        if not (
            found[1]
            or any(self.ruleset.same(each.healer, ability.name) for each in self.ruleset.tracks.values())
        ):
            return None
        aid, kind = Trigger(aid=(ability.name,)), found[5].lower()
        if kind == "spend":
            return aid.but(points=int(found[3] or 1))
        return aid.but(pushed=True) if kind == "push" else aid.but(difficulty=int(found[2] or 4))

    def test(self, words: str) -> Trigger | None:
        results: dict[str, Literal["success", "failure"] | None] = {
            rf"(?:any|an?|your next)\b ?(.*?) ?success|you (?:next )?(?:pass|succeed (?:at|on|in)) (.*?) ?{_TESTS}": "success",
            rf"(?:any|an?|your next)\b ?(.*?) ?failure|you (?:next )?fail (.*?) ?{_TESTS}": "failure",
            rf"your next ?(.*?) ?{_TESTS}|you (?:next )?make (.*?) ?{_TESTS}": None,
        }
        for pattern, result in results.items():
            if (found := _match(pattern, words)) and (
                of := self.filters(found[1] or found[2] or "")
            ) is not None:
                return Trigger(test=of or ("any",), result=result)
        return None
