import { CaseBoard } from "../features/board/CaseBoard";
import { Matrix } from "../features/cast/Matrix";
import { Checker } from "../features/checker/Checker";
import { HowIReadIt } from "../features/checker/HowIReadIt";
import { SceneMap } from "../features/map/SceneMap";
import { Background, Opening } from "../features/scene/Background";
import { ScenePage } from "../features/scene/ScenePage";
import { Search } from "../features/search/Search";
import { Choices } from "../shared/controls";
import { page } from "../shared/gmPage";
import { scenes, view } from "../shared/gmView";

const PAGES = {
  background: Background,
  map: SceneMap,
  board: CaseBoard,
  matrix: Matrix,
  check: Checker,
  search: Search,
};

export function CurrentPage() {
  const now = page.value;
  if (now.at === "source")
    return <HowIReadIt key={`${now.file}:${now.line}`} file={now.file} line={now.line} />;
  if (now.at !== "here" && now.at !== "scene") {
    const Shown = PAGES[now.at];
    return <Shown />;
  }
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
