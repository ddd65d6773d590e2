// "Previously…", at the start of a game night.
import { useState } from "preact/hooks";
import type { RecapView } from "../../generated/types";
import { table } from "../../shared/api";
import { Button } from "../../shared/controls";
import { recall, store } from "../../shared/stored";

// A recap that was dismissed at the end of one evening shows again on the next.
const PUT_AWAY_FOR = 8 * 3600 * 1000;

export function Recap({ recap }: { recap: RecapView | null }) {
  const name = `recap:${table}:${recap?.session}`;
  const [putAway, setPutAway] = useState("");
  if (!recap || Date.now() - Number(recall(name)) < PUT_AWAY_FOR || (putAway === name && !recall(name)))
    return null;
  const dismiss = () => {
    store(name, String(Date.now()));
    setPutAway(name);
  };
  return (
    <section class="card lit stack tight" aria-label="Previously">
      <div class="row spread">
        <h2 class="eyebrow">Previously…</h2>
        <Button onClick={dismiss}>Play on</Button>
      </div>
      {recap.lines.map((line, place) => (
        <p class="prose" key={place}>
          {line}
        </p>
      ))}
    </section>
  );
}
