import { Opening } from "../features/scene/Background";
import { ScenePage } from "../features/scene/ScenePage";
import { Choices } from "../shared/controls";
import { page } from "../shared/gmPage";
import { scenes, view } from "../shared/gmView";

/** The scene that she is looking at, or those that the investigators are in. */
export function Scenes() {
  const now = page.value;
  const ids = now.at === "scene" && scenes.value.has(now.id) ? [now.id] : view().case.here;
  const shown = ids.flatMap((id) => scenes.value.get(id) ?? []);
  if (!shown.length) return <Opening />;
  return (
    <>
      {shown.length > 1 && (
        <Choices
          legend="The party is split. Cut to"
          look="slim cut"
          options={shown.map(({ id }) => id)}
          show={(id) => scenes.value.get(id)?.title}
          onPick={(id) => document.getElementById(`open-${id}`)?.scrollIntoView()}
        />
      )}
      {shown.map((scene) => (
        <ScenePage key={scene.id} scene={scene} />
      ))}
    </>
  );
}
