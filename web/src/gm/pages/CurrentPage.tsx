import { Choices } from "../../shared/controls";
import { page, scenes, view } from "../screen";
import { Background, Opening } from "./Background";
import { CaseBoard } from "./CaseBoard";
import { Checker } from "./Checker";
import { HowIReadIt } from "./HowIReadIt";
import { Matrix } from "./Matrix";
import { SceneMap } from "./SceneMap";
import { ScenePage } from "./ScenePage";
import { Search } from "./Search";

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
