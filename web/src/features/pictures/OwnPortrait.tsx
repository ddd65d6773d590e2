import type { Picture } from "../../generated/types";
import { send } from "../../shared/api";
import { PicturePicker } from "./PicturePicker";

/** An investigator's portrait, for their player or the GM to change. */
export function OwnPortrait({ who, portraits }: { who: string; portraits: Record<string, Picture> }) {
  return (
    <PicturePicker
      name={who}
      picture={portraits[who]}
      path={`/screen/pictures/portrait?who=${encodeURIComponent(who)}`}
      onFrame={(frame) => send({ do: "edit_portrait", who, frame })}
      onRemove={() => send({ do: "edit_portrait", who, remove: true })}
    />
  );
}
