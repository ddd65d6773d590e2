// The scenes and their links. The server lays it out; here it is coloured by how far they have got.
import "./map.css";
import { useState } from "preact/hooks";
import { Button } from "../../shared/controls";
import { go } from "../../shared/gmPage";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { Arrowhead } from "./Arrowhead";

/** The map shrinks to the page, but never so far that titles cannot be read. */
const fit = (width: number) =>
  Math.min(1, Math.max(0.9, (innerWidth - (innerWidth > 1100 ? 300 : 50)) / width));

export function SceneMap() {
  const { room, case: progress } = view();
  const { answer: map, problem } = useFetched(
    "/screen/map",
    JSON.stringify([room.notes_version, progress.improvised, progress.follows]),
  );
  const [near, setNear] = useState("");
  const standing = (id: string) =>
    progress.here.includes(id)
      ? "here"
      : progress.entered.includes(id)
        ? "played"
        : progress.outlook.leads.includes(id)
          ? "open"
          : "unreached";
  return (
    <>
      <div class="row">
        <h2 class="title grow">Map</h2>
        {["here", "played", "open", "unreached"].map((state) => (
          <span key={state} class={`place key ${state}`}>
            {state}
          </span>
        ))}
        <Button look="quiet" onClick={() => go({ at: "here" })}>
          Back to the scene
        </Button>
      </div>
      {problem && <p role="alert">{problem}</p>}
      {map && (
        <div class="map" style={{ width: `${map.width}px`, height: `${map.height}px`, zoom: fit(map.width) }}>
          <svg width={map.width} height={map.height} aria-hidden="true">
            <Arrowhead id="arrow" size={8} />
            {map.edges.map(({ source, target, path }) => (
              <path
                key={source + target}
                d={path}
                class={[source, target].includes(near) ? "near" : ""}
                marker-end="url(#arrow)"
              />
            ))}
          </svg>
          {map.nodes.map(({ id, title, lines, types, x, y, width, height }) => (
            <button
              type="button"
              key={id}
              class={`place ${standing(id)}`}
              title={title}
              style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
              onPointerEnter={() => setNear(id)}
              onFocus={() => setNear(id)}
              onClick={() => go({ at: "scene", id })}
            >
              {lines.join("\n")}
              <small>{types.join(", ")}</small> <span class="unseen">{standing(id)}</span>
            </button>
          ))}
        </div>
      )}
    </>
  );
}
