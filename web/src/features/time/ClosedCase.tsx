// What ending the case did for each investigator, and the way on to the next one.
import "./time.css";
import type { AftermathView } from "../../generated/types";
import { Button, Tag } from "../../shared/controls";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { counted } from "../../shared/words";

function Aftermath({ name, gone, earned, unspent, short, lasting }: AftermathView) {
  const award = earned
    ? `Earned ${counted(earned, "Improvement point")}`
    : "Played no session, so earned nothing";
  return (
    <li class="card stack tight" aria-label={`${name}, after the case`}>
      <div class="row">
        <b>{name}</b>
        {lasting.map((label, at) => (
          <Tag key={at} look="bad">
            {label}
          </Tag>
        ))}
      </div>
      <p class="muted">
        {gone ? "Their story is over." : `${award}${unspent === earned ? "" : `; ${unspent} to spend`}.`}
        {!gone && short.length > 0 && ` Not refilled: ${short.join(", ")}.`}
      </p>
    </li>
  );
}

export function ClosedCase() {
  const { case: progress, ending, prompts, rules } = view();
  const living = ending.aftermath.filter(({ gone }) => !gone);
  const full = living.length > 0 && living.every(({ short }) => !short.length) && !rules.system.dice_ratings;
  return (
    <>
      <div class="row">
        <h2 class="title grow">The case is closed</h2>
        <Button look="primary" onClick={() => go({ at: "home" })}>
          Load the next mystery…
        </Button>
      </div>
      <p class="prose">
        They played {counted(progress.entered.length, "scene")} and found{" "}
        {counted(Object.keys(progress.found).length, "clue")}. {full && "Their pools are full again. "}
        {prompts.length > 0 && "The table is waiting on a last choice or test."}
      </p>
      <ul class="aftermath">
        {ending.aftermath.map((each) => (
          <Aftermath key={each.name} {...each} />
        ))}
      </ul>
    </>
  );
}
