"""Fights by brute force: every die and every spend, with no ladder and no matrix."""

from collections import Counter
from functools import cache

FATES = ("hurt", "seriously_wounded", "dead", "down", "points_spent")
DIE = range(1, 7)


def small_fight(rng, sizes=((1, 1), (2, 1), (1, 2), (2, 2))):
    def fighter(foe):
        minor = foe and rng.random() < 0.5
        return {
            "health": rng.randint(1 if minor else -2, 5),
            "pool": rng.randint(0, 4),
            "spend": rng.randint(0, 3),
            "hit_threshold": rng.randint(2, 5),
            "damage": rng.choice([-2, -1, 0, 1, 2, 7]),
            "armor": rng.choice([0, 0, 1, 2]),
            "minor": minor,
        }

    party, foes = rng.choice(sizes)
    return {"party": [fighter(False) for _ in range(party)], "foes": [fighter(True) for _ in range(foes)]}


def blows(attacker, target, health, bonus):
    """(Health, standing) after one attack, and its chance."""
    ends = Counter()
    for die in DIE:
        for damage in DIE:
            for consciousness in DIE:
                hit = die + bonus >= target["hit_threshold"]
                left = health - hit * max(damage + attacker["damage"] - target["armor"], 0)
                fainted = left < 0 <= health and consciousness < -left
                ends[left, left > 0 if target["minor"] else left > -6 and not fainted] += 1
    return [(end, count / 216) for end, count in ends.items()]


class Brute:
    """A state holds (Health, standing, pool) for everyone, the party first."""

    def __init__(self, fight):
        self.everyone, self.ours = fight["party"] + fight["foes"], len(fight["party"])
        self.sides = (range(self.ours), range(self.ours, len(self.everyone)))
        self.start = tuple((each["health"], True, each["pool"]) for each in self.everyone)
        self.blows = cache(lambda who, whom, *rest: blows(self.everyone[who], self.everyone[whom], *rest))

    def beaten(self, state):
        return [not any(state[each][1] for each in side) for side in self.sides]

    def choices(self, who, state):
        spend, pool = self.everyone[who]["spend"], state[who][2]
        return range(pool + 1) if spend == "best" else [min(spend, pool)]

    def attack(self, who, state, spend):
        (health, _, pool), after = state[who], list(state)
        whom = next(enemy for enemy in self.sides[who < self.ours] if state[enemy][1])
        after[who] = (health, True, pool - spend)
        for end, chance in self.blows(who, whom, state[whom][0], spend - (health <= 0)):
            after[whom] = (*end, state[whom][2])
            yield tuple(after), chance

    def best_chance(self, rounds):
        attack, over = cache(lambda *blow: list(self.attack(*blow))), cache(self.beaten)

        @cache
        def worth(turn, state):
            who, beaten = turn % len(state), over(state)
            if any(beaten) or turn == rounds * len(state):
                return float(beaten[1])
            if not state[who][1]:
                return worth(turn + 1, state)
            return (max if who < self.ours else min)(
                sum(chance * worth(turn + 1, after) for after, chance in attack(who, state, spend))
                for spend in self.choices(who, state)
            )

        return worth(0, self.start)

    def figures(self):
        """With steady spends: "wins", "clean", "rounds", and each (fighter's index, fate)."""
        totals, states = Counter(), {self.start: 1.0}
        while sum(states.values()) > 1e-13:
            totals["rounds"] += sum(states.values())
            for who in range(len(self.everyone)):
                after = Counter({state: chance for state, chance in states.items() if not state[who][1]})
                for state in states.keys() - after.keys():
                    (spend,) = self.choices(who, state)
                    totals[who, "points_spent"] += spend * states[state]
                    for new, share in self.attack(who, state, spend):
                        after[new] += states[state] * share
                for state in [state for state in after if any(self.beaten(state))]:
                    self.count(totals, state, after.pop(state))
                states = after
        return totals

    def count(self, totals, state, chance):
        won = self.beaten(state)[1]
        totals["wins"] += chance * won
        totals["clean"] += chance * (won and all(standing for _, standing, _ in state[: self.ours]))
        for who, (health, standing, _) in enumerate(state):
            totals[who, "down"] += chance * (not standing)
            if health <= 0 and not self.everyone[who]["minor"]:
                totals[who, "dead" if health <= -12 else "seriously_wounded" if health <= -6 else "hurt"] += (
                    chance
                )
