import { useState } from "preact/hooks";
import { send } from "../../shared/api";
import { Button, Check, Choices, Field, Form } from "../../shared/controls";
import { close, Dialog, open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { SetDate } from "../story/TimelinePage";
import { RefreshPools } from "./RefreshPools";

const WAITS = [
  { label: "10 minutes", minutes: 10 },
  { label: "30 minutes", minutes: 30 },
  { label: "1 hour", hours: 1 },
  { label: "3 hours", hours: 3 },
  { label: "8 hours", hours: 8 },
  { label: "1 day", days: 1 },
  { label: "1 week", days: 7 },
];

const inUnits = (minutes: number) => ({
  days: Math.floor(minutes / 1440),
  hours: Math.floor(minutes / 60) % 24,
  minutes: minutes % 60,
});

export function PassTime() {
  const [strenuous, setStrenuous] = useState(false);
  const [typed, setTyped] = useState({ days: "", hours: "", minutes: "" });
  const { system, health } = view().rules;
  // Where harm is cards, rest brings nothing back.
  const rested = system.turn_based_fights && health[0];
  const stays = view().party.flatMap(({ sheet: { name, moves } }) =>
    moves.hospital_minutes ? { label: `${name}: ${moves.hospital}`, minutes: moves.hospital_minutes } : [],
  );
  const pass = (wait: { days?: number; hours?: number; minutes?: number }) =>
    send({ do: "pass_time", ...wait, strenuous }, close);
  return (
    <Dialog title="Pass time" eyebrow={view().clock}>
      <Choices
        legend="How long?"
        options={WAITS}
        show={({ label }) => label}
        onPick={({ label: _, ...wait }) => pass(wait)}
      />
      {stays.length > 0 && (
        <Choices
          legend="Or until someone leaves hospital"
          options={stays}
          show={({ label }) => label}
          onPick={({ minutes }) => pass(inUnits(minutes))}
        />
      )}
      {rested && (
        <Check label={`They get no rest, so no ${rested} comes back`} on={strenuous} set={setStrenuous} />
      )}
      <Form
        submit="Pass that long"
        onSubmit={() =>
          pass({ days: Number(typed.days), hours: Number(typed.hours), minutes: Number(typed.minutes) })
        }
      >
        <div class="row">
          {(["days", "hours", "minutes"] as const).map((unit) => (
            <Field
              key={unit}
              label={unit}
              type="number"
              value={typed[unit]}
              onInput={(value) => setTyped({ ...typed, [unit]: value })}
            />
          ))}
        </div>
      </Form>
      <Button look="quiet accent" onClick={() => open(<RefreshPools />)}>
        Refresh pools with no time passing…
      </Button>
      <Button look="quiet accent" onClick={() => open(<SetDate />)}>
        Set the date…
      </Button>
    </Dialog>
  );
}
