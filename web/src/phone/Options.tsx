import { ChangeBuild } from "../features/builder/OwnBuild";
import { SaveDossier } from "../features/private/SaveDossier";
import { AllTips } from "../features/tips/Tips";
import type { PlayerView } from "../generated/types";
import { Button } from "../shared/controls";
import { switchTheme } from "../shared/stored";

export function Options({ view, stand }: { view: PlayerView; stand: () => void }) {
  return (
    <>
      <SaveDossier />
      <AllTips guide={view.guide} />
      <ChangeBuild view={view} />
      <Button onClick={switchTheme}>Switch between dark and light</Button>
      {!view.gone && <Button onClick={stand}>Play someone else</Button>}
    </>
  );
}
