"""Random sheets and hands, played many times through the rules, against the odds that the GM is shown.

The players here are written apart from the stand-ins of `coreclue.odds`, so that a fault in those shows too.
"""

import random
from collections import Counter
from math import sqrt

import pytest

from coreclue import odds
from coreclue.content.rulesets import load_ruleset
from coreclue.model.commands import decode
from coreclue.model.errors import Refusal
from coreclue.model.events import Concluded, EffectGained
from coreclue.odds import called
from coreclue.odds.fights.danger import danger
from coreclue.rules import conditions
from coreclue.rules.decide import decide
from coreclue.rules.fights import turns
from coreclue.rules.play import Play
from coreclue.views.chances import chances
from tests.sitting import Sitting

WEAPONS = {"Luger": 1, "sword": 1, "knife": -1, "club": 0, "claws": 2}
QUICKSHOCK, ONE_2_ONE = load_ruleset("quickshock"), load_ruleset("one-2-one")


class Replay:
    """The game from one state, with other dice each time."""

    def __init__(self, state, dice):
        self.state, self.dice, self.events = state, dice, []

    def do(self, do, **fields):
        play = Play(self.state, "gm", lambda: self.dice.randint(1, 6))
        decide(play, decode({"do": do} | fields))
        self.state = play.state
        self.events += play.events


def assert_agree(chance, seen, played, trials=0, what=None):
    """Within four standard errors, counting those of a simulated `chance` too."""
    mean = (chance + seen / played) / 2
    error = sqrt(max(mean * (1 - mean), 0) * (1 / played + (1 / trials if trials else 0)))
    assert abs(seen / played - chance) <= 4 * error + 1e-9, (what, chance, seen / played)


def random_table(seed):
    """Every third has a turn order or a pattern that must be simulated, and every third a card to be played out."""
    rng, game = random.Random(seed), Sitting()

    def sheet():
        abilities = {"Health": rng.randint(2, 6), "Athletics": rng.choice([3, 8]), "Stability": 4}
        abilities |= {
            name: rng.randint(1, 7) for name in ("Scuffling", "Shooting", "Weapons") if rng.random() < 0.7
        }
        weapons = rng.sample(sorted(WEAPONS), rng.randint(0, 2))
        return {
            "abilities": abilities,
            "weapons": {
                name: WEAPONS[name] for name in weapons if name != "Luger" or "Shooting" in abilities
            },
            "armor": rng.choice([0, 0, 1, "light"]),
            "armor_against": rng.choice([{}, {}, {"blade": 2}]),
        }

    party = ["Ada", "Bo"]
    foes = ["Ghoul", "Thug"][: rng.randint(1, 2)]
    for name in party:
        pools = rng.choice([{}, {}, {"Health": -1}, {"Stability": -1}])
        game.do("add_character", name=name, pools=pools, **sheet())
    for name in foes:
        ways = [{"attacks": 3 - len(foes) + (seed % 2)}, {"attack_bonus": 1}]
        way = {"pattern": [0, 2, 1], "attacks": 2} if seed % 6 == 1 else rng.choice(ways)
        game.do("add_foe", name=name, minor=rng.random() < 0.3, **sheet(), **way)
    game.do("set_switch", switch="consciousness_every_wound", value=rng.random() < 0.4)
    if seed % 6 == 4:
        game.do("set_switch", switch="initiative", value=rng.choice(["rating", "pool"]))
    cards = (
        ["Jolted", "Limb on Fire", "Pain Eased", "Human Shield"]
        if seed % 3 == 2
        else ["Revolted", "Out of Step"]
    )
    game.do("give_card", who=rng.choice(party), card=rng.choice(cards))
    surprised = rng.choice([[], [], party, foes])
    return game.table.state, {"who": party + foes, "surprised": surprised}


def fight_to_the_end(game, opening, loadouts):
    """Yields what became of everyone."""
    game.do("start_fight", **opening)
    order = game.state.fight.order

    def standing(foe):
        fighters = (game.state.characters[id] for id in order)
        return [each for each in fighters if each.foe == foe and turns.standing(game.state, each)]

    while standing(False) and standing(True) and game.state.fight.round <= 50:
        me = game.state.characters[turns.whose_turn(game.state)]
        armed = loadouts[me.name]
        spend = None if me.pattern else min(armed.spend, me.pools.get(armed.ability, 0))
        try:
            game.do(
                "attack", who=me.name, target=standing(not me.foe)[0].name, weapon=armed.weapon, spend=spend
            )
        except Refusal:
            game.do("next_turn")
        while prompt := next(iter(game.state.prompts.values()), None):
            game.do("answer", who=game.state.characters[prompt.who].name, strain=0)
    yield "party", "wins" if standing(False) and not standing(True) else "does not"
    for each in game.state.characters.values():
        yield each.name, "up" if turns.standing(game.state, each) else "down"
        yield each.name, next((key for key in ("dead", "seriously_wounded", "hurt") if each.has(key)), "well")


@pytest.mark.parametrize("seed", range(6))
def test_the_danger_of_random_sheets_is_what_the_rules_play(seed):
    state, opening = random_table(seed)
    answer = danger(state, state.party, state.foes, decode({"do": "start_fight"} | opening))
    loadouts, dice, played = {each.name: each for each in answer.loadouts}, random.Random(seed), 150
    seen = Counter(
        fate for _ in range(played) for fate in fight_to_the_end(Replay(state, dice), opening, loadouts)
    )
    found = answer.odds
    assert found.exact == (not answer.simulated_for)
    assert_agree(found.party_wins, seen["party", "wins"], played, found.trials)
    for each in found.party + found.foes:
        for fate in ("down", "hurt", "seriously_wounded", "dead"):
            assert_agree(getattr(each, fate), seen[each.name, fate], played, found.trials, (each.name, fate))


def titles(ruleset, *decks):
    return sorted(key for key, card in ruleset.deck.cards.items() if card.deck in decks)


def deal(game, rng, who, cards, count):
    for card in rng.sample(cards, count):
        game.send("give_card", who=who, card=card)
        for prompt in list(game.table.state.prompts):
            game.send("cancel_prompt", prompt=prompt)


@pytest.mark.parametrize("seed", range(6))
def test_a_quickshock_fight_with_cards_in_hand_is_what_the_rules_play(seed):
    rng, game = random.Random(seed), Sitting(QUICKSHOCK)
    for name in ("Ada", "Bo", "Cy"):
        game.add(name, Health=rng.randint(1, 2), Fighting=rng.randint(1, 4), Athletics=1, Composure=4)
        deal(game, rng, name, titles(QUICKSHOCK, "injury"), rng.randint(1, 2))
        deal(game, rng, name, titles(QUICKSHOCK, "shock"), 1)
    mild = sorted(name for name, foe in QUICKSHOCK.deck.foes.items() if foe.escape <= 4)
    state, asked = game.table.state, {"objective": "escape", "foe": rng.choice(mild)}
    found = called.quick_fight_odds(state, decode({"do": "quick_fight"} | asked), 1)
    seen, played = Counter(), 150
    for _ in range(played):
        replay = Replay(state, rng)
        replay.do("quick_fight", **asked)
        for who in list(replay.state.quick.turns):
            try:
                replay.do("answer", who=state.characters[who].name, spend=1)
            except Refusal:
                replay.do("answer", who=state.characters[who].name, spend=0)
        fight = replay.state.quick
        seen["victory"] += fight.victory
        for who, turn in fight.turns.items():
            gained = [
                e.effect.card.title
                for e in replay.events
                if isinstance(e, EffectGained) and e.who == who and e.effect.card
            ]
            final = any(
                prompt.kind == "final" and prompt.who == who for prompt in replay.state.prompts.values()
            )
            seen[who, "major"] += turn.margin < -1
            seen[who, "minor"] += turn.margin == -1 or (turn.margin >= 0 and fight.minor.title in gained)
            seen[who, "end"] += final or conditions.gone(QUICKSHOCK, replay.state.characters[who])
    assert_agree(found.victory, seen["victory"], played, found.trials)
    for who, fate in found.fates.items():
        for part, chance in fate._asdict().items():
            assert_agree(chance, seen[who, part], played, found.trials, (who, part))


@pytest.mark.parametrize("seed", range(6))
def test_a_challenge_with_cards_in_hand_is_what_the_rules_play(seed):
    rng, game = random.Random(seed), Sitting(ONE_2_ONE)
    ability = rng.choice(["Athletics", "Cool", "Fighting"])
    game.do("add_character", name="Nora", abilities={ability: rng.randint(1, 2)})
    biting = [
        key
        for key in titles(ONE_2_ONE, "problem")
        if any(rule.modify or (rule.on and rule.on.test) for rule in ONE_2_ONE.deck.cards[key].rules)
    ]
    deal(game, rng, "Nora", biting, 2)
    advance = rng.randint(5, 9)
    asked = {
        "who": "Nora",
        "ability": ability,
        "advance": advance,
        "hold": advance - 3,
        "extra_problem": "Burned",
    }
    state, played = game.table.state, 150
    for extra_dice in (0, 1):
        found, trials = called.challenge_odds(state, decode({"do": "challenge"} | asked), extra_dice)
        seen = Counter()
        for _ in range(played):
            replay = Replay(state, rng)
            replay.do("challenge", **asked)
            while any(prompt.kind == "challenge" for prompt in replay.state.prompts.values()):
                replay.do("answer", who="Nora", extra_problem=bool(extra_dice))
            seen.update(event.result for event in replay.events if isinstance(event, Concluded))
        for outcome in ("advance", "hold", "setback"):
            assert_agree(found.get(outcome, 0), seen[outcome], played, trials, (extra_dice, outcome))


def test_with_no_cards_the_tables_chances_are_those_of_the_formulas():
    game = Sitting(ONE_2_ONE)
    game.do("add_character", name="Nora", abilities={"Cool": 2})
    asked = {
        "do": "challenge",
        "who": "Nora",
        "ability": "Cool",
        "advance": 9,
        "hold": 4,
        "extra_problem": "Burned",
    }
    shown, known = chances(game.table.state, decode(asked)), odds.challenge(dice=2, advance=9, hold=4)
    assert shown.trials == 0
    for row, way in zip(
        shown.rows, (known.plain, known.with_edge, known.with_extra_problem, known.with_both), strict=True
    ):
        assert row.chances == pytest.approx([way.advance, way.hold, way.setback])

    game = Sitting(QUICKSHOCK)
    for name in ("Ada", "Bo", "Cy", "Di"):
        game.add(name, Fighting=5)
    shown = chances(game.table.state, decode({"do": "quick_fight", "objective": "kill", "difficulty": 5}))
    known = [odds.quick_fight(difficulty=5, party=[{"spend": spend}] * 4).victory for spend in range(4)]
    assert (shown.trials, [row.chances[0] for row in shown.rows]) == (0, pytest.approx(known))
