// A foe as written in her notes, and bringing it on.

import { useState } from "preact/hooks";
import type { Sheet, StatBlock } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Choices, Tag } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { page } from "../../shared/gmPage";
import { scenes, view } from "../../shared/gmView";
import { range, signed } from "../../shared/words";
import { Danger } from "../odds/Danger";
import { HARMS } from "../sheet/ArmsFields";
import { StartFight } from "./StartFight";

export function Numbers({ sheet }: { sheet: Sheet }) {
  const parts = [
    Object.entries(sheet.ratings ?? {})
      .map(([name, rating]) => `${name} ${rating}`)
      .join(", "),
    sheet.hit_threshold != null && `Hit Threshold ${sheet.hit_threshold}`,
    Object.entries(sheet.weapons ?? {})
      .map(([name, damage]) => `${name} ${signed(damage)}`)
      .join(", "),
    sheet.armor && `Armor ${sheet.armor}`,
    Object.entries(sheet.armor_against ?? {})
      .map(([harm, points]) => `Armor ${points} against ${HARMS[harm]}`)
      .join(", "),
    sheet.alertness && `Alertness ${signed(sheet.alertness)}`,
    sheet.stealth && `Stealth ${signed(sheet.stealth)}`,
    sheet.pattern?.length && `Attack Pattern ${sheet.pattern.join(", ")}`,
    sheet.attack_bonus != null && `attacks at ${signed(sheet.attack_bonus)}`,
    (sheet.attacks ?? 1) > 1 && `${sheet.attacks} attacks`,
    sheet.minor && "drops at 0 Health",
  ];
  return (
    <>
      <p class="muted">{parts.filter(Boolean).join(" · ")}</p>
      {sheet.notes && <p class="prose written">{sheet.notes}</p>}
    </>
  );
}

/** How many of this foe her notes call for in its scene. */
function writtenCount({ id, scene }: StatBlock): number {
  const spans = scenes.value.get(scene ?? "")?.notes?.flatMap((block) => block.spans ?? []);
  return spans?.find((span) => span.foe === id && span.count)?.count ?? 1;
}

export function StatBlockCard({ block }: { block: StatBlock }) {
  return (
    <article class="card stack tight">
      <div class="row">
        <span class="grow">
          <Tag>foe</Tag> <b>{block.sheet.name}</b>
        </span>
        <Button onClick={() => open(<BringOn id={block.id} count={writtenCount(block)} />)}>Bring on…</Button>
      </div>
      <Numbers sheet={block.sheet} />
      <Danger written={{ [block.id]: writtenCount(block) }} />
    </article>
  );
}

export function BringOn({ id, count: written }: { id: string; count: number }) {
  const { notes, fight, foes } = view();
  const [known] = useState(foes.map((foe) => foe.id));
  const [count, setCount] = useState(written);
  const sheet = notes.foes.find((block) => block.id === id)?.sheet;
  if (!sheet) return null;
  // A foe that she readies while reading ahead waits in that scene.
  const scene = page.value.at === "scene" ? page.value.id : null;
  const add = (then: () => void) =>
    send({ do: "add_foe", name: sheet.name, stat_block: id, count, scene }, then);
  return (
    <Dialog title={sheet.name}>
      <Numbers sheet={sheet} />
      <Choices
        legend="How many?"
        look="numbers"
        options={[...new Set([...range(1, 6), written])]}
        chosen={count}
        onPick={setCount}
      />
      <Danger written={{ [id]: count }} />
      <Button look="primary big" onClick={() => add(() => open(<StartFight known={known} />))}>
        {fight ? "Bring into the fight…" : "Bring on for a fight…"}
      </Button>
      <Button onClick={() => add(close)}>Have ready, unseen</Button>
    </Dialog>
  );
}
