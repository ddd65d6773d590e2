"""One run of the case: from scene to scene, until a Conclusion or a dead end."""

from coreclue.model.commands.cards import PlayReaction
from coreclue.model.commands.fights import EndFight
from coreclue.model.commands.story import EnterScene, LeaveScene, PassTime
from coreclue.model.events import Concluded, EffectGained
from coreclue.model.mystery import Clue, Scene
from coreclue.mystery.check.reach import open_leads
from coreclue.mystery.check.trail import UNBIDDEN, Trail
from coreclue.odds.stand_ins import LAVISH
from coreclue.rehearsal import beats, script
from coreclue.rehearsal.care import take_care
from coreclue.rehearsal.plan import Plan
from coreclue.rehearsal.stage import Stage
from coreclue.rehearsal.tally import Ending, Tally, levels
from coreclue.rules import reactions

# After each scene, the chance that the GM brings on an Antagonist Reaction, or another scene that no lead points to.
INTERRUPTION = 0.25
# A lead that they have just found is this many times as tempting as an older one.
FRESH_LEAD = 3

_HARM_CARDS = ("injury", "shock", "problem")
_FIGHTS = (script.FightBeat, script.QuickFightBeat, script.ChallengeBeat)


def play_runs(plan: Plan, seed: int, numbers: range) -> Tally:
    """Each run depends on the plan, the seed and its own number, and on nothing else."""
    mystery, tally = plan.state.mystery, Tally()
    moved = plan.state.case.moved.items()
    trail = Trail(mystery, {clue: to if to in mystery.scene_by_id else "" for clue, to in moved})
    for number in numbers:
        _Run(Stage(plan, seed, number, tally), trail).play()
    return tally


class _Run:
    def __init__(self, stage: Stage, trail: Trail) -> None:
        self.stage, self.trail, self.tally, self.party = stage, trail, stage.tally, stage.plan.party
        self.style = stage.style
        led_to = {id for scene in trail.scenes.values() for id in scene.leads_to}
        self.unbidden = [
            id
            for id, scene in trail.scenes.items()
            if id not in led_to and (UNBIDDEN - {"denouement"}).intersection(scene.types)
        ]
        self.played: list[str] = []
        self.older_leads: list[str] = []
        self.down: set[str] = set()

    def play(self) -> None:
        tally, stage = self.tally, self.stage
        ending = self._play_scenes()
        tally.endings[self.style.name, "costly" if ending == "clean" and self.down else ending] += 1
        tally.someone_down[self.style.name] += bool(self.down)
        tally.down.update(self.down)
        tally.overlooked.update(who for who in self.party if who not in stage.in_the_spotlight)
        tally.found.update(id for id in stage.state.case.found if id in self.trail.clues)
        tally.totals["commands"] += stage.game.commands

    def _play_scenes(self) -> Ending:
        here = [id for id in self.stage.state.case.here if id in self.trail.scenes]
        # Of several open scenes, a Conclusion is the one that matters.
        going_on = next((id for id in here if id in self.trail.ends), here[-1] if here else None)
        if going_on is None:
            self._finish_what_is_under_way()
        while id := going_on or self._next_scene():
            won = self._play_scene(self.trail.scenes[id], begun=bool(going_on))
            going_on = None
            if id in self.trail.ends:
                return "clean" if won else "beaten"
            if not self._move_on():
                return "beaten"
        self.tally.stuck_at["".join(self.played[-1:])] += 1
        return "stuck"

    def _play_scene(self, scene: Scene, begun: bool) -> bool:
        """False if they lost one of its fights. In a scene that has `begun`, the written tests count as made."""
        stage, climax = self.stage, scene.id in self.trail.ends
        if not begun:
            stage.do(EnterScene(scene.id))
        if climax:
            # There is nothing left to save for.
            stage.style = LAVISH
            self.tally.totals["finales"] += 1
            self.tally.totals["down before finale"] += bool(self.down)
            for who in self.party:
                self.tally.at_finale.update(
                    {(who, name): n for name, n in levels(stage.state, stage.game[who]).items()}
                )
        before = self._track_points()
        written, won = list(stage.plan.script.beats.get(scene.id, ())), True
        if avoided := scene.title in stage.plan.avoided:
            written = [beat for beat in written if not script.is_fight(beat)]
        if begun:
            outcome = self._finish_what_is_under_way(climax and not avoided)
            written = [beat for beat in written if climax and outcome is None and isinstance(beat, _FIGHTS)]
            won = outcome is not False
        steps: list[script.Beat | Clue] = [*written, *self._clues_in(scene.id)]
        for step in sorted(steps, key=lambda each: (each.line, isinstance(each, _FIGHTS))):
            if isinstance(step, Clue):
                beats.take_clue(stage, step, at_any_price=False)
            elif not stage.able():
                won &= not isinstance(step, _FIGHTS)
            elif not step.chancy or stage.chance.random() < 0.5:
                won &= beats.play_beat(stage, step)
        for clue in self._clues_in(scene.id):
            # What it needs may have come later in the scene.
            if clue.needs and not (clue.cost or clue.test):
                beats.take_clue(stage, clue, at_any_price=False)
        self._record(scene.id, before)
        return won

    def _finish_what_is_under_way(self, climax: bool = False) -> bool | None:
        """Answers what is waiting, and ends any fight. Returns whether they won it, or None if there is none."""
        stage = self.stage
        stage.answer()
        state = stage.state
        results = [each for each in stage.game.events if isinstance(each, Concluded)]
        if state.quick:
            stage.tries(EndFight())
        if results:
            return bool(results[-1].victory) or results[-1].result == "advance"
        fighting = state.fight.order if state.fight else ()
        foes = [
            foe
            for foe in state.foes
            if foe.id in fighting or (climax and not fighting and foe.scene in state.case.here)
        ]
        return beats.fight(stage, foes) if foes or fighting else None

    def _clues_in(self, scene: str) -> list[Clue]:
        return [clue for clue in self.trail.held.get(scene, ()) if clue.id not in self.stage.state.case.found]

    def _track_points(self) -> list[int]:
        ruleset = self.stage.state.ruleset
        tracks = [track.ability for track in ruleset.tracks.values() if track.bands]
        return [self.stage.game[who].pool(ruleset, track) for who in self.party for track in tracks]

    def _record(self, scene: str, before: list[int]) -> None:
        tally, stage = self.tally, self.stage
        self.played.append(scene)
        tally.visits[scene] += 1
        tally.places[scene] += len(self.played)
        fallen, cards = self._news()
        tally.down_in[scene] += bool(fallen)
        lost = sum(max(was - now, 0) for was, now in zip(before, self._track_points(), strict=True))
        tally.harm[scene] += lost if before else cards
        for who in self.party:
            tally.left.update({(scene, name): n for name, n in levels(stage.state, stage.game[who]).items()})

    def _news(self) -> tuple[set[str], int]:
        """Who has gone down since this was last asked, and how many harmful cards were dealt."""
        game, conditions = self.stage.game, self.stage.state.ruleset.conditions
        gained = [each for each in game.events if isinstance(each, EffectGained) and each.who in self.party]
        game.events.clear()
        fallen = {
            each.who
            for each in gained
            if (held := conditions.get(each.effect.key))
            and not held.absent
            and ({"act", "fight"} & set(held.forbids) or each.effect.key == "doomed")
        }
        self.down |= fallen
        dealt = (each.effect for each in gained if not (each.effect.replaced or each.effect.lingering))
        return fallen, sum(bool(each.card and each.card.deck in _HARM_CARDS) for each in dealt)

    def _move_on(self) -> bool:
        """Closes the scene, tends the hurt and lets an hour go by. False if nobody is left to carry on."""
        stage = self.stage
        for id in stage.state.case.here:
            stage.do(LeaveScene(id))
        take_care(stage)
        took_time = reactions.TOOK_TIME in stage.state.case.flags
        stage.do(PassTime(hours=1))
        rows = [row for row in stage.state.mystery.reactions if not reactions.is_played(stage.state, row)]
        if rows and (took_time or stage.chance.random() < INTERRUPTION):
            row = stage.chance.choice(rows)
            stage.do(PlayReaction(row.id))
            if row.challenge and stage.state.ruleset.system.dice_ratings:
                beats.challenge(stage, row.challenge)
        self._news()
        return bool(stage.able())

    def _leads(self) -> list[str]:
        trail, case = self.trail, self.stage.state.case
        if trail.linked:
            found = [id for id, each in case.found.items() if id in trail.clues and not each.pending]
            ids = [id for id in open_leads(trail, case.entered, found) if id not in case.entered]
            # A table that skipped the Introduction goes back to it only for want of anything else.
            ids += trail.starts if not ids or set(trail.starts) & set(case.entered) else []
        else:
            # With no links, the notes' own order is all that there is to go by.
            ids = [id for id in trail.scenes if id not in self.unbidden and id not in case.entered][:1]
        fresh = (id for id in dict.fromkeys(ids) if id not in case.entered)
        return [id for id in fresh if id in trail.ends or "denouement" not in trail.scenes[id].types]

    def _next_scene(self) -> str | None:
        stage = self.stage
        entered = stage.state.case.entered
        waiting = [id for id in self.unbidden if id not in entered]
        if entered and waiting and stage.chance.random() < INTERRUPTION:
            return stage.chance.choice(waiting)
        while not (leads := self._leads()):
            if not self._try_harder():
                return stage.chance.choice(waiting) if waiting else None
        weights = [1 if id in self.older_leads else FRESH_LEAD for id in leads]
        self.older_leads = leads
        return stage.chance.choices(leads, weights)[0]

    def _try_harder(self) -> bool:
        """With no lead left, they wait for a result, go back for a clue, or are handed a floating one."""
        stage, state = self.stage, self.stage.state
        if due := [timer.due for timer in state.timers.values() if timer.kind == "result"]:
            return stage.do(PassTime(minutes=max(min(due) - state.clock, 1)))
        missed = [clue for id in state.case.entered for clue in self._clues_in(id)]
        missed += [clue for clue in self.trail.floating if clue.id not in state.case.found]
        # A failed test is not rolled again.
        useful = [
            each
            for each in missed
            if not each.test and (each.core or each.leads_to or each.id in self.trail.needed_by)
        ]
        found = any(beats.take_clue(stage, clue, at_any_price=True) for clue in useful)
        return found or any(beats.hand_over(stage, clue) for clue in useful)
