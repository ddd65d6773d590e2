"""The arithmetic of one exchange of a chase. The table and the odds both use it."""

from coreclue.model.chase import ChaseRules


def lead_after(rules: ChaseRules, lead: int, runner: int, pursuer: int) -> int:
    """A runner's Lead after an exchange, from their margin and the best pursuer's. A margin of 0 passes."""
    if runner == pursuer:
        toward = {"runners": 1, "pursuers": -1, "nobody": 0}[rules.ties]
    else:
        toward = 1 if runner > pursuer else -1
    step = rules.narrow if (runner >= 0) == (pursuer >= 0) else rules.clear
    return min(max(lead + toward * step, 0), rules.away)


def is_running(rules: ChaseRules, lead: int) -> bool:
    """Whether a runner with this Lead is neither caught nor away."""
    return 0 < lead < rules.away


def unrolled_margin(opposing: int) -> int:
    """The margin of a foe who never rolls: it fails just when the other side passes."""
    return -1 - opposing
