// Choosing a portrait or an entry's picture, and moving it in its frame.
import "./pictures.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../../generated/types";
import { Button } from "../../shared/controls";
import { usePicture } from "../../shared/Picture";
import { Portrait } from "../../shared/Portrait";
import { type PicturePath, uploadPicture } from "./upload";

interface Props {
  name: string;
  picture: Picture | null | undefined;
  square?: boolean;
  path: PicturePath;
  onFrame: (frame: [number, number]) => void;
  onRemove: () => void;
}

export function FileButton(props: { label: string; camera?: boolean; onPick: (file: File) => void }) {
  return (
    <label class={`file-button ${props.camera ? "camera" : ""}`}>
      {props.label}
      <input
        type="file"
        accept="image/*"
        capture={props.camera ? "user" : undefined}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) props.onPick(file);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** The picture's width over its height, or 1 until it has loaded. */
function useShape(digest: string | undefined): number {
  const url = usePicture(digest);
  const [shape, setShape] = useState(1);
  useEffect(() => {
    const image = new Image();
    image.onload = () => setShape(image.width / image.height);
    if (url) image.src = url;
    else setShape(1);
  }, [url]);
  return shape;
}

export function PicturePicker({ name, picture, square = false, path, onFrame, onRemove }: Props) {
  const [sending, setSending] = useState(false);
  // Where she has moved it to, until the table has it.
  const [moved, setMoved] = useState<number | null>(null);
  const grabbed = useRef<{ at: number; from: number } | null>(null);
  const shape = useShape(picture?.digest);
  const wide = shape > 1;
  const kept = wide ? (picture?.x ?? 50) : (picture?.y ?? 20);
  useEffect(() => setMoved(null), [kept, picture?.digest]);
  const at = moved ?? kept;
  const keep = (to: number) => to !== kept && onFrame(wide ? [to, 50] : [50, to]);
  const pick = async (file: File) => {
    setSending(true);
    await uploadPicture(path, file);
    setSending(false);
  };
  const along = (event: PointerEvent) => (wide ? event.clientX : event.clientY);
  const drag = (event: PointerEvent) => {
    if (!grabbed.current) return;
    const hidden = (event.currentTarget as HTMLElement).clientWidth * (Math.max(shape, 1 / shape) - 1);
    const to = grabbed.current.from - (100 * (along(event) - grabbed.current.at)) / hidden;
    setMoved(Math.round(Math.min(Math.max(to, 0), 100)));
  };
  const dropped = (event: DragEvent) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) pick(file);
  };
  return (
    <fieldset class="picture-picker" aria-label="Picture" onDrop={dropped}>
      <div
        class={shape === 1 ? "" : "movable"}
        onPointerDown={(event) => {
          if (shape === 1) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          grabbed.current = { at: along(event), from: at };
        }}
        onPointerMove={drag}
        onLostPointerCapture={() => {
          grabbed.current = null;
          keep(at);
        }}
      >
        <Portrait
          name={name}
          picture={picture && { ...picture, [wide ? "x" : "y"]: at }}
          square={square}
          size="7rem"
        />
      </div>
      <div class="stack tight">
        <div class="row">
          <FileButton label="Take a photo" camera onPick={pick} />
          <FileButton label="Choose a picture" onPick={pick} />
          {picture && (
            <Button look="quiet" label="Remove the picture" onClick={onRemove}>
              Remove
            </Button>
          )}
        </div>
        {shape !== 1 && (
          <label class="field">
            <span class="small">Move it in its frame</span>
            <input
              type="range"
              value={at}
              onInput={({ currentTarget }) => setMoved(currentTarget.valueAsNumber)}
              onChange={({ currentTarget }) => keep(currentTarget.valueAsNumber)}
            />
          </label>
        )}
        <p class="muted small" role="status">
          {sending && "Sending the picture…"}
        </p>
      </div>
    </fieldset>
  );
}
