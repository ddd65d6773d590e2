import { useState } from "preact/hooks";
import type { Attack, SheetView } from "../../generated/types";
import { send } from "../../shared/api";
import { Button, Check, Choices, Field, Select } from "../../shared/controls";
import { close } from "../../shared/Dialog";
import { capital, counted, range, signed } from "../../shared/words";
import { poolsFor, useDraw } from "../items/Dedicated";
import { Roller } from "../tests/Roller";

interface Props {
  sheet: SheetView;
  targets: string[];
  /** For a foe: tapping the spend rolls. */
  brisk?: boolean;
  /** Only the GM has these: foes who could attack with this one, its Attack Pattern, and the combat abilities. */
  gm?: { fellows: string[]; patterned: boolean; abilities: string[] };
}

const lastWeapon = new Map<string, string>();

export function AttackPanel({ sheet, targets, brisk = false, gm }: Props) {
  const [picked, setTarget] = useState<string | null>(null);
  const [name, setName] = useState(lastWeapon.get(sheet.name));
  const [pointBlank, setPointBlank] = useState(false);
  const [cover, setCover] = useState<"exposed" | "partial" | "full">("partial");
  const [realDice, setRealDice] = useState(false);
  const [twists, setTwists] = useState<Pick<Attack, "called" | "finish" | "drop" | "metres">>({});
  const [together, setTogether] = useState(false);
  const weapon = sheet.weapons.find((each) => each.name === name) ?? sheet.weapons[0];
  const target = picked && targets.includes(picked) ? picked : targets.length === 1 ? targets[0] : null;
  const [draw, dedicated] = useDraw(together || !weapon ? [] : poolsFor(sheet, weapon.ability));
  if (!weapon || !targets.length) return <p class="muted">There is nobody to attack.</p>;

  const attack = (spend: number | null, dice: number[]) => {
    lastWeapon.set(sheet.name, weapon.name);
    const blow = {
      weapon: weapon.name,
      ability: weapon.ability,
      spend,
      dice,
      point_blank: pointBlank,
      draw,
      cover,
    };
    const who = together ? [sheet.name, ...(gm?.fellows ?? [])] : sheet.name;
    if (target)
      send(
        { do: "attack", who, target, ...blow, ...twists, drop: (weapon.ranged && twists.drop) || null },
        close,
      );
  };
  const folded = !!target && !gm && targets.length > 1;
  const spots = sheet.moves.called_shots ?? [];
  const question = `${counted(weapon.pool, "point")} of ${weapon.ability} left. How many to spend?`;
  const aim = weapon.ranged && (
    <div class="row end">
      <Choices
        legend="Their cover"
        options={["exposed", "partial", "full"] as const}
        chosen={cover}
        onPick={setCover}
        show={capital}
      />
      <Check label="Point blank" on={pointBlank} set={setPointBlank} />
    </div>
  );
  // A phone folds the aim away, and says in one line how it stands.
  const aimed =
    !gm &&
    weapon.ranged &&
    [
      cover === "exposed" ? "No cover" : `${capital(cover)} cover`,
      ...(pointBlank ? ["point blank"] : []),
      ...(sheet.moves.shots_left ? [`${counted(sheet.moves.shots_left, "shot")} left`] : []),
      ...(spots.length ? ["Called shot"] : []),
    ].join(" · ");
  return (
    <div class="stack attack">
      {/* Once a target is picked, the rest make room for the roll. */}
      <Choices
        legend={folded ? "Target: tap to change" : "Target"}
        options={folded ? [target] : targets}
        chosen={target ?? null}
        onPick={(name) => setTarget(folded ? null : name)}
      />
      <Select
        label="Weapon"
        value={weapon.name}
        onPick={setName}
        options={sheet.weapons.map((each) => [
          each.name,
          `${capital(each.name)} ${signed(each.damage)} · ${each.ability}`,
        ])}
      />
      {gm && weapon.unclear && (
        <Choices
          legend={`Its name does not say. Which ability is the ${weapon.name} used with?`}
          options={gm.abilities}
          onPick={(ability) =>
            send({
              do: "edit_character",
              who: sheet.name,
              weapon_abilities: { ...sheet.weapon_abilities, [weapon.name]: ability },
            })
          }
        />
      )}
      {gm && aim}
      {dedicated}
      {weapon.ranged && (gm || sheet.moves.shots_left === 0) && (
        <Reach sheet={sheet} metres={weapon.metres} />
      )}
      {(spots.length > 0 || weapon.ranged) && (
        <details>
          <summary>{aimed || (spots.length ? "Called shot" : "Range, and having the drop")}</summary>
          <div class="stack tight">
            {!gm && aim}
            {aimed && sheet.moves.shots_left !== 0 && <Reach sheet={sheet} metres={weapon.metres} />}
            {spots.length > 0 && (
              <Select
                label="Aim for"
                value={twists.called ?? ""}
                none="Anywhere"
                options={spots.map((spot) => [spot, capital(spot)])}
                onPick={(called) => setTwists({ ...twists, called: called || null, finish: false })}
              />
            )}
            {twists.called && (
              <Check
                label="Spend 6 more on a hit to finish them"
                on={twists.finish === true}
                set={(finish) => setTwists({ ...twists, finish })}
              />
            )}
            {gm && weapon.metres > 0 && (
              <Field
                label="Metres to the target"
                type="number"
                value={String(twists.metres ?? "")}
                onInput={(metres) => setTwists({ ...twists, metres: Number(metres) || null })}
              />
            )}
            {gm && weapon.ranged && (
              <Select
                label="Has the drop"
                value={twists.drop ?? ""}
                none="No"
                options={[
                  ["charge", "On someone charging the gun"],
                  ["gunpoint", "On someone held at gunpoint"],
                ]}
                onPick={(drop) =>
                  setTwists({ ...twists, drop: (drop || null) as "charge" | "gunpoint" | null })
                }
              />
            )}
          </div>
        </details>
      )}
      {!!gm?.fellows.length && (
        <Check
          label={`${gm.fellows.length > 1 ? `All ${gm.fellows.length + 1}` : "Both"} of them attack`}
          on={together}
          set={setTogether}
        />
      )}
      {target && gm?.patterned && (
        <Button look="primary" onClick={() => attack(null, [])}>
          Spend by its Attack Pattern, and roll
        </Button>
      )}
      {target &&
        (brisk && !realDice ? (
          <>
            <Choices
              legend={`${question} A tap rolls.`}
              look="numbers"
              options={range(0, weapon.pool)}
              onPick={(spend) => attack(spend, [])}
            />
            <Button look="quiet" onClick={() => setRealDice(true)}>
              Use real dice
            </Button>
          </>
        ) : (
          <Roller
            question={question}
            most={weapon.pool}
            dice={["Roll", "Damage"]}
            draw={draw}
            roll={attack}
          />
        ))}
    </div>
  );
}

/** A gun's range and, if they are being counted, the shots left in it. */
function Reach({ sheet, metres }: { sheet: SheetView; metres: number }) {
  const left = sheet.moves.shots_left;
  const facts = [metres > 0 && `Reaches ${metres} m`, left != null && `${counted(left, "shot")} left`];
  return (
    <div class="row">
      <span class="muted small">{facts.filter(Boolean).join(" · ")}</span>
      {left === 0 && <Button onClick={() => send({ do: "reload", who: sheet.name }, close)}>Reload</Button>}
    </div>
  );
}
