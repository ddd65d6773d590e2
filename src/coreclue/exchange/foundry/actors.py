"""Reads a player character or a foe, in any of the shapes that INVESTIGATOR has saved them in."""

import re

from coreclue.exchange.foundry import items
from coreclue.exchange.foundry.documents import Node, as_text
from coreclue.exchange.foundry.rich_text import read_notes
from coreclue.exchange.import_result import ImportResult
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.item import Item, with_item
from coreclue.model.names import find, fold
from coreclue.rules.fights.arms import hit_threshold
from coreclue.rules.fights.defenses import figure_names
from coreclue.statblocks.named_lists import with_list

_OLD_NOTES = ("occupationalBenefits", "pillarsOfSanity", "sourcesOfStability", "background")
_STATS = ("hitthreshold", "armor", "alertness", "stealth")


class Actor:
    def __init__(self, node: Node, settings: Node, result: ImportResult) -> None:
        self.node, self.data, self.settings, self.result = node, node.payload, settings, result
        self.foe = node.type == "npc"
        self.items = node.children("items")
        self.sheet = Sheet(node.name)
        self.pushes: int | None = None
        # Lines that its player may read, and lines for the GM alone.
        self.open: list[str] = []
        self.secret: list[str] = []

    def read(self) -> None:
        if not self.items:
            self.result.warn(
                self.node.place,
                "this actor has no abilities. A compendium export leaves them out: use Export Data on the actor.",
            )
        self._details()
        for item in sorted(self.items, key=lambda item: item.type not in items.ABILITY_TYPES):
            self._item(item)
        self._stats()
        self._notes()
        sheet = self.sheet.but(description="\n".join(self.open), notes="\n".join(self.secret))
        self.result.add(sheet, self.foe, self.node.place, self.pushes)

    def _keep(self, label: str, value: object, secret: bool = False) -> None:
        """Adds a note to the description or, if it is `secret`, to the GM's notes. Its secret blocks always go there."""
        notes = read_notes(value, self.node.place)
        for lines, text in ((self.secret if secret else self.open, notes.open), (self.secret, notes.secret)):
            if text:
                lines.append(f"{label}: {text}" if label else text)

    def _item(self, item: Node) -> None:
        if not item.name:
            raise BadInput(f"{item.place}: this item has no name.")
        if item.type in items.ABILITY_TYPES:
            self._ability(item)
        elif item.type == "weapon":
            self._weapon(item)
        elif item.type == "card":
            self._card(item)
        elif item.type in ("equipment", "mwitem"):
            self._equipment(item)
        elif item.type != "personaldetail":
            self.result.warn(
                item.place,
                f'Coreclue has no items of type "{item.text("type")}"; its name is in the GM notes.',
            )
            self.secret.append(item.name)

    def _equipment(self, item: Node) -> None:
        """Adds a possession. A foe's notes on it stay with the GM, since it may be handed over."""
        notes = read_notes(item.payload.get("notes"), item.place)
        new = Item(item.name, notes="" if self.foe else notes.open)
        self.sheet = self.sheet.but(items=with_item(self.sheet.items, new))
        self.secret += [f"{item.name}: {text}" for text in (notes.open * self.foe, notes.secret) if text]

    def _ability(self, item: Node) -> None:
        data, sheet = item.payload, self.sheet
        rating, pool = data.number("rating") or 0, data.number("pool")
        pool = rating if pool is None else pool
        if data.flag("isPushPool"):
            self.pushes = max(0, pool)
            return
        if not rating and not pool:
            return
        name = self._ability_name(item)
        if twin := find(name, sheet.ratings | sheet.pools):
            self.result.warn(
                item.place, f"{twin} is here twice; the second ({pool} of {rating}) is in the GM notes."
            )
            self.secret.append(f"{item.name}: {pool} of {rating}")
            return
        within = tuple(filter(None, (as_text(each, item.place) for each in data.items("specialities"))))
        self.sheet = sheet.but(
            ratings=sheet.ratings | ({name: rating} if rating else {}),
            pools=sheet.pools | ({name: pool} if pool != rating else {}),
            specialities=sheet.specialities | ({name: within} if within else {}),
        )
        self._keep(name, data.get("notes"), self.foe)
        for unlock in data.children("unlocks"):
            if (unlock.number("rating") or 0) <= rating:
                self._keep(name, unlock.text("description"), self.foe)
        for each in data.children("situationalModifiers"):
            self._keep(name, f"{each.number('modifier') or 0:+} {each.text('situation')}", self.foe)
        if data.flag("boost"):
            self._keep(name, "boosted", self.foe)
        if self.foe and (bonus := data.number("combatBonus")) and not sheet.attack_bonus:
            self.secret.append(f"{name}: {bonus:+} to attack")
            self.result.warn(
                item.place, f"its {bonus:+} to attack is only in the GM notes, so add it yourself."
            )

    def _ability_name(self, item: Node) -> str:
        """The sheet's name for an ability. A translated Health, known by its resource, becomes Health so that wounds count."""
        rules = self.result.ruleset
        track = rules.tracks.get(item.payload.text("resourceId").lower())
        if track and not rules.known(item.name):
            self.result.warn(item.place, f"this is read as {track.ability}.")
            return track.ability
        items.learn_ability(item, self.result)
        return self.result.spelling(item.name)

    def _weapon(self, item: Node) -> None:
        rules, sheet, name = self.result.ruleset, self.sheet, item.name
        arm, ability = items.read_weapon(item, rules), item.payload.text("ability")
        damage = arm.damage + self._bonus("damageBonus", self.data, *self._ability_items(ability))
        if (twin := find(name, sheet.weapons)) and sheet.weapons[twin] != damage:
            name = f"{name} ({damage:+})"
        name = find(name, sheet.weapons) or name
        # Foundry gives a new weapon Scuffling, so on a gun that is more likely an oversight than a choice.
        unchosen = arm.gun and rules.same(ability, rules.roles.melee)
        used = rules.roles.shooting if unchosen or (arm.gun and not ability) else ability
        self.sheet = sheet.but(
            weapons=sheet.weapons | {name: damage},
            weapon_abilities=sheet.weapon_abilities | ({name: self.result.spelling(used)} if used else {}),
        )
        if unchosen:
            self.result.warn(item.place, f"this looks like a gun but uses {ability}. Here it uses {used}.")
        elif ability and not find(ability, sheet.ratings):
            self.result.warn(item.place, f"this uses {ability}, in which {sheet.name} has no rating.")
        if arm.by_range:
            self.result.warn(
                item.place, f"its damage is read as {damage:+}; Foundry also has {arm.by_range}."
            )
            self._keep(name, arm.by_range, self.foe)
        self._keep(name, item.payload.get("notes"), self.foe)

    def _ability_items(self, ability: str) -> list[Node]:
        named = (
            item
            for item in self.items
            if item.type in items.ABILITY_TYPES and fold(item.name) == fold(ability)
        )
        return [item.payload for item in named][:1]

    def _bonus(self, key: str, *holders: Node) -> int:
        """The sum of a foe's bonuses of one kind, which count unless the world's settings turn them off."""
        bonus = sum(holder.number(key) or 0 for holder in holders) if self.foe else 0
        counts = self.settings.flag("useNpcCombatBonuses", True)
        what = f"its {'damage' if key == 'damageBonus' else 'attack'} bonus of {bonus:+}"
        if bonus and not counts:
            self.result.warn(
                self.node.place, f"{what} is left out, since the world’s settings turn such bonuses off."
            )
        elif bonus and not self.settings.has("useNpcCombatBonuses"):
            fix = "If your world does not use such bonuses, import its settings file too."
            self.result.warn(self.node.place, f"{what} is counted. {fix}")
        return bonus if counts else 0

    def _card(self, item: Node) -> None:
        active, (text, secret) = item.payload.flag("active", True), items.card_text(item)
        if active:
            key = items.learn_card(item, self.settings, self.result)
            self.sheet = self.sheet.but(starting_cards=(*self.sheet.starting_cards, key))
        else:
            self.result.warn(item.place, "this card is kept as text, since it is not active.")
            (self.secret if self.foe else self.open).append(f"Card, {item.name}: {text}".strip(": "))
        if secret:
            self.secret.append(f"{item.name}: {secret}")

    def _stat(self, key: str) -> int | None:
        """A figure from `stats`; else from the older field beside it, which is stale once `stats` exists; else the default."""
        stats, world = self.data.child("stats"), self.settings.child("npcStats" if self.foe else "pcStats")
        old = self.data.number(key) if key == "hitThreshold" or not self.data.has("stats") else None
        found = (stats.number(key), old, world.child(key).number("default"))
        return next((number for number in found if number is not None), None)

    def _stats(self) -> None:
        threshold = self._stat("hitThreshold")
        threshold = 3 if threshold is None else threshold
        self.sheet = self.sheet.but(
            hit_threshold=None if threshold == hit_threshold(self.result.ruleset, self.sheet) else threshold,
            # Some worlds write armor as the change to damage.
            armor=abs(self._stat("armor") or 0),
            alertness=self._stat("alertness") or 0,
            stealth=self._stat("stealth") or 0,
        )
        if bonus := self._bonus("combatBonus", self.data):
            self.sheet = self.sheet.but(attack_bonus=bonus)
        world = self.settings.child("npcStats" if self.foe else "pcStats")
        for key in dict.fromkeys(["stabilityloss", *self.data.child("stats").fields]):
            if key not in _STATS and (number := self._stat(key)):
                label = world.child(key).name or ("Stability Loss" if key == "stabilityloss" else key)
                self._other_stat(label, number)

    def _details(self) -> None:
        labels = [each.name for each in self.settings.children("personalDetails")]
        if not self.settings.has("personalDetails"):
            labels = self._labels("shortNotes") or ["Drive"]
        slots: dict[int, list[str]] = {}
        for item in (item for item in self.items if item.type == "personaldetail"):
            slots.setdefault(item.payload.number("slotIndex") or 0, []).append(item.name)
        # Old values linger after items have replaced them.
        old = [self.data.text("occupation"), *(self.data.items("shortNotes") or [self.data.text("drive")])]
        for slot, value in enumerate(old, -1):
            if text := as_text(value, self.node.place):
                slots.setdefault(slot, [text])
        named = dict(enumerate([self.settings.text("occupationLabel") or "Occupation", *labels], -1))
        for slot, values in sorted(slots.items()):
            label, text = named.get(slot, ""), ", ".join(values)
            if fold(label) == "drive":
                notes = read_notes(text, self.node.place)
                self.sheet = self.sheet.but(drive=notes.open)
                self._keep(label, notes.secret, True)
            elif slot != -1 or text != (self.settings.text("genericOccupation") or "Investigator"):
                self._keep(label, text, self.foe)
        for item in (item for item in self.items if item.type == "personaldetail"):
            self._keep(item.name, item.payload.get("notes"), self.foe)

    def _labels(self, key: str) -> list[str]:
        return [as_text(each, self.settings.place) for each in self.settings.items(key)]

    def _long_note(self, label: str, value: object) -> None:
        """Keeps a note, as a list on the sheet if the game has one by this name."""
        notes = read_notes(value, self.node.place)
        if listed := with_list(self.sheet, label, notes.open, self.result.ruleset):
            self.sheet = listed
            self.secret += [f"{label}: {notes.secret}"] if notes.secret else []
        else:
            self._keep(label, value)

    def _other_stat(self, label: str, number: int) -> None:
        sheet = self.sheet
        if figure := find(label, figure_names(self.result.ruleset)):
            self.sheet = sheet.but(defenses=sheet.defenses | {figure: number})
        elif counter := self.result.own_counter(label):
            self.sheet = sheet.but(counters=sheet.counters | {counter: number})
        else:
            self._keep(label, str(number), self.foe)

    def _notes(self) -> None:
        data = self.data
        for key in _OLD_NOTES:
            self._long_note(re.sub("(?=[A-Z])", " ", key).title().replace(" Of ", " of "), data.get(key))
        # Without the world's settings, a long note is known only by its place.
        usual = {each.foundry_note: name for name, each in self.result.ruleset.lists.items()}
        named: dict[int | None, str] = (
            dict(enumerate(self._labels("longNotes"))) if self.settings.has("longNotes") else usual
        )
        for place, value in enumerate(data.items("longNotes")):
            self._long_note(named.get(place, ""), value)
        hidden = dict(enumerate(self._labels("mwHiddenShortNotes")))
        for place, value in enumerate(data.items("hiddenShortNotes")):
            self._keep(hidden.get(place, ""), value, True)
        # Before foes had GM notes, their one field held the secrets too.
        self._keep("", data.get("notes"), self.foe and not data.has("gmNotes"))
        self._keep("", data.get("gmNotes"), True)
