// Choosing a spend and rolling: two taps, or three with a real die.
import "./tests.css";
import { useState } from "preact/hooks";
import { Button, Choices } from "../../shared/controls";
import { unanswered } from "../../shared/pending";
import { range } from "../../shared/words";

interface Props {
  question: string;
  least?: number | undefined;
  most: number;
  /** What each real die would be for. */
  dice: string[];
  verb?: string;
  /** By spend, what is fatal or lasting about it. */
  stakes?: Record<string, string> | undefined;
  /** By spend, what it does for their chances. */
  buys?: Record<string, string> | undefined;
  /** Points that are being added from dedicated pools. */
  draw?: Record<string, number>;
  roll: (spend: number, faces: number[]) => void;
}

/** `after` is the die's place counting from the test's own. Those before it are rolled for cards. */
function dieLegend(purpose: string, after: number): string {
  if (after < 0) return `First, the die for ${purpose}`;
  return after ? `${purpose} die, should it be needed` : "What did the die show?";
}

export function Roller(props: Props) {
  const { question, least = 0, most, dice, verb = "Spend", stakes = {}, draw = {}, buys = {}, roll } = props;
  const [picked, setPicked] = useState(0);
  const [faces, setFaces] = useState<number[] | null>(null);
  const spend = Math.min(Math.max(picked, least), most);
  const drawn = Object.values(draw).reduce((sum, points) => sum + points, 0);
  const own = Math.max(dice.indexOf("Roll"), 0);
  const show = (place: number, face: number) => {
    const rolled = [...(faces ?? [])];
    rolled[place] = face;
    if (rolled.length < dice.length) setFaces(rolled);
    else roll(spend, rolled);
  };
  return (
    <div class="stack">
      {question && (
        <Choices
          legend={question}
          look="numbers"
          options={range(least, most)}
          chosen={spend}
          onPick={setPicked}
        />
      )}
      {buys[spend] && (
        <p class="muted small" aria-live="polite">
          {buys[spend]}
        </p>
      )}
      {Object.keys(stakes).length > 0 && (
        // All are laid out in one place, so that choosing a spend moves no button.
        <div class="stakes" role="status">
          {Object.entries(stakes).map(([points, warning]) => (
            <p key={points} class={Number(points) === spend ? "peril" : "peril unchosen"}>
              {warning}
            </p>
          ))}
        </div>
      )}
      {faces ? (
        <>
          {/* A row for each die, so that a double tap cannot fill in two. */}
          {dice.map((purpose, place) => (
            <Choices
              key={place}
              legend={dieLegend(purpose, place - own)}
              look="numbers dice"
              options={range(1, 6)}
              chosen={faces[place] ?? null}
              spent={() => place > faces.length}
              onPick={(face) => show(place, face)}
            />
          ))}
          {dice.length > 1 && (
            <Button disabled={faces.length <= own} onClick={() => roll(spend, faces)}>
              {dice.length > 2 ? "Roll the rest for me" : "Roll that one for me"}
            </Button>
          )}
          <Button look="quiet" onClick={() => setFaces(null)}>
            Back
          </Button>
        </>
      ) : (
        <>
          <Button look="primary big roll" disabled={unanswered.value > 0} onClick={() => roll(spend, [])}>
            {spend || drawn ? `${verb} ${[spend, drawn].filter(Boolean).join(" + ")} and roll` : "Just roll"}
          </Button>
          <Button look="quiet" onClick={() => setFaces([])}>
            I rolled a real die
          </Button>
        </>
      )}
    </div>
  );
}
