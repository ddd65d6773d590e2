// The map beside the editor. A tap goes to a scene, and an arrow drawn from one scene to another writes the link.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Layout } from "../../generated/types";
import { Arrowhead } from "../map/Arrowhead";

interface Props {
  map: Layout;
  here: string | undefined;
  onGo: (id: string) => void;
  onLink: (source: string, target: string) => void;
}

interface Arrow {
  source: string;
  from: [number, number];
  to: [number, number];
  target: string | undefined;
}

/** The full map is squeezed to the column's width as far as titles stay legible, and to half its height. */
const [COLUMN, LEAST, MOST, DOWN] = [300, 0.56, 0.85, 0.52];

export function SmallMap({ map, here, onGo, onLink }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [arrow, setArrow] = useState<Arrow | null>(null);
  const drawn = useRef(false);
  const across = Math.min(MOST, Math.max(LEAST, COLUMN / map.width));
  const [width, height] = [map.width * across, map.height * DOWN];
  // It scrolls by itself, and not the column around it, to keep her scene in sight.
  const current = map.nodes.find(({ id }) => id === here);
  useEffect(() => {
    const frame = box.current?.parentElement;
    if (frame && current)
      frame.scrollTo(
        (current.x + current.width / 2) * across - frame.clientWidth / 2,
        (current.y + current.height / 2) * DOWN - frame.clientHeight / 2,
      );
  }, [here, current?.x, current?.y]);
  const point = ({ clientX, clientY }: PointerEvent): [number, number] => {
    const { left = 0, top = 0 } = box.current?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  };
  const sceneUnder = ({ clientX, clientY }: PointerEvent) =>
    document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-scene]")?.dataset.scene;
  const start = (event: PointerEvent, source: string) => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drawn.current = false;
    setArrow({ source, from: point(event), to: point(event), target: source });
  };
  const finish = (event: PointerEvent, source: string) => {
    const target = sceneUnder(event);
    drawn.current = target !== source;
    if (arrow && target && drawn.current) onLink(source, target);
    setArrow(null);
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="small-map" aria-label="Map" tabIndex={0}>
      <div ref={box} class="map" style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <Arrowhead id="small-arrow" size={11} />
          {map.edges.map(({ source, target, path }) => (
            <path
              key={source + target}
              d={path}
              class={source === here ? "near" : ""}
              transform={`scale(${across} ${DOWN})`}
              vector-effect="non-scaling-stroke"
              marker-end="url(#small-arrow)"
            />
          ))}
          {arrow && arrow.target !== arrow.source && (
            <path class="near drawing" d={`M${arrow.from}L${arrow.to}`} marker-end="url(#small-arrow)" />
          )}
        </svg>
        {map.nodes.map(({ id, title, x, y, width: wide, height: high }) => (
          <button
            type="button"
            key={id}
            data-scene={id}
            class={id === here || id === arrow?.target ? "current" : ""}
            title={title}
            style={{
              left: `${x * across}px`,
              top: `${y * DOWN}px`,
              width: `${wide * across}px`,
              height: `${high * DOWN}px`,
            }}
            onPointerDown={(event) => start(event, id)}
            onPointerMove={(event) =>
              arrow && setArrow({ ...arrow, to: point(event), target: sceneUnder(event) })
            }
            onPointerUp={(event) => finish(event, id)}
            onPointerCancel={() => setArrow(null)}
            onClick={({ detail }) => (detail && drawn.current) || onGo(id)}
          >
            <span>{title}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
