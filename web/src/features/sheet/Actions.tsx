// What a character can do besides using an ability or a card. The table says which are open just now.
import { useState } from "preact/hooks";
import type { SheetView } from "../../generated/types";
import { send } from "../../shared/api";
import { Choices, Field, Form, Select, Ticks } from "../../shared/controls";
import { counted, range, signed } from "../../shared/words";
import { ActionButtons } from "../cards/Hand";

interface Props {
  sheet: SheetView;
}

/** The actions that matter just now, such as improving or spending a Stitch. */
export function Actions({ sheet }: Props) {
  const { moves, name: who } = sheet;
  const rating = (name: string) => sheet.abilities.find((each) => each.listed_as === name)?.rating ?? 0;
  const { growth = [], taps = [], ticks = {}, stitches, stitch_taps = [] } = moves;
  return (
    <>
      {moves.hospital && <p class="muted">Convalescing: {moves.hospital} until they are discharged.</p>}
      {taps.length > 0 && (
        <div class="row">
          <ActionButtons taps={taps} />
        </div>
      )}
      {growth.map(({ heading, abilities }) => (
        <details class="card lit" key={heading.replace(/\d+/, "")}>
          <summary>{heading}</summary>
          <div class="stack">
            {["Raise", "Learn"].map((legend) => (
              <Choices
                key={legend}
                legend={legend}
                options={abilities.filter((name) => rating(name) > 0 === (legend === "Raise"))}
                show={(name) => `${name} ${rating(name) || ""}${" ✓".repeat(ticks[name] ?? 0)}`}
                onPick={(ability) => send({ do: "improve", who, ability })}
              />
            ))}
          </div>
        </details>
      ))}
      {stitches != null && (
        <details class="card">
          <summary>{stitches === 1 ? "1 Stitch" : `${stitches} Stitches`}</summary>
          <div class="stack tight">
            <ActionButtons taps={stitch_taps} />
          </div>
        </details>
      )}
    </>
  );
}

/** The actions that are always available and seldom used, folded away. */
export function RareActions({ sheet, boosts = false }: Props & { boosts?: boolean }) {
  const { time_out = [], stores = [], unrated = [], lucky } = sheet.moves;
  return (
    <div>
      {time_out.length > 0 && <TimeOut sheet={sheet} />}
      {stores.length > 0 && <Assign sheet={sheet} />}
      {unrated.length > 0 && <Unrated sheet={sheet} lucky={lucky === true} />}
      {!!sheet.moves.movable && <MovePoints sheet={sheet} />}
      <AddModifier sheet={sheet} boosts={boosts} />
    </div>
  );
}

function TimeOut({ sheet: { moves, name: who } }: Props) {
  const [abilities, setAbilities] = useState<string[]>([]);
  return (
    <details>
      <summary>Take a time-out</summary>
      <Form
        submit="Refresh them"
        onSubmit={() => send({ do: "time_out", who, abilities }, () => setAbilities([]))}
      >
        <Ticks
          legend={`Up to ${moves.time_out_pools} pools`}
          options={moves.time_out ?? []}
          ticked={abilities}
          set={setAbilities}
        />
      </Form>
    </details>
  );
}

function Assign({ sheet: { moves, name: who, abilities } }: Props) {
  const { stores = [] } = moves;
  const [picked, setPicked] = useState("");
  const [name, setName] = useState("");
  const [points, setPoints] = useState(1);
  const ability = stores.includes(picked) ? picked : (stores[0] ?? "");
  const pool = abilities.find((each) => each.name === ability)?.pool ?? 0;
  return (
    <details>
      <summary>Name a contact or cover</summary>
      <Form
        submit="Put the points in"
        onSubmit={() => send({ do: "assign", who, ability, name, points }, () => setName(""))}
      >
        <Choices legend="From" options={stores} chosen={ability} onPick={setPicked} />
        <Field label="Their name" value={name} onInput={setName} required />
        <Choices legend="Points" look="numbers" options={range(1, pool)} chosen={points} onPick={setPoints} />
      </Form>
    </details>
  );
}

function MovePoints({ sheet: { moves, name: who, abilities } }: Props) {
  const [picked, setFrom] = useState("");
  const [to, setTo] = useState("");
  const known = abilities.filter((each) => each.investigative && each.rating > 0);
  const from = known.some(({ name }) => name === picked) ? picked : "";
  return (
    <details>
      <summary>Memories of another life: {counted(moves.movable ?? 0, "point")} to move</summary>
      <Form submit="Move one point" onSubmit={() => send({ do: "move_point", who, from, to })}>
        <Select
          label="From"
          value={from}
          none="Choose"
          options={known.map(({ name, rating }) => [name, `${name} ${rating}`])}
          onPick={setFrom}
          required
        />
        <Select label="To" value={to} none="Choose" options={moves.move_to ?? []} onPick={setTo} required />
      </Form>
    </details>
  );
}

function Unrated({ sheet: { moves, name: who }, lucky }: Props & { lucky: boolean }) {
  const [shot, setShot] = useState(false);
  return (
    <details>
      <summary>Try an ability with no rating</summary>
      <div class="stack">
        {lucky && (
          <Choices
            legend="How"
            options={[false, true]}
            chosen={shot}
            onPick={setShot}
            show={(on) => (on ? "The group’s one lucky shot" : "Just the die")}
          />
        )}
        <Choices
          legend="Which ability?"
          options={moves.unrated ?? []}
          onPick={(ability) => send({ do: "test", who, ability, lucky: lucky && shot })}
        />
      </div>
    </details>
  );
}

function AddModifier({ sheet, boosts }: Props & { boosts: boolean }) {
  const [when, setWhen] = useState("");
  const [by, setBy] = useState(1);
  const [ability, setAbility] = useState("");
  const add = () =>
    send(
      {
        do: "add_modifier",
        who: sheet.name,
        when: when.trim() || null,
        by,
        abilities: ability ? [ability] : [],
      },
      () => setWhen(""),
    );
  return (
    <details>
      <summary>Add a situational modifier{boosts && " or a boost"}</summary>
      <Form submit="Put it with the cards" onSubmit={add}>
        <Field
          label={boosts ? "When it applies; blank for a boost, which always does" : "When it applies"}
          placeholder="flying"
          value={when}
          onInput={setWhen}
          required={!boosts || !ability}
        />
        <Choices
          legend="By"
          look="numbers"
          options={[-2, -1, 1, 2, 3]}
          show={signed}
          chosen={by}
          onPick={setBy}
        />
        <Select
          label="To"
          value={ability}
          none="Every test"
          options={sheet.abilities.map(({ name }) => name)}
          onPick={setAbility}
        />
      </Form>
    </details>
  );
}
