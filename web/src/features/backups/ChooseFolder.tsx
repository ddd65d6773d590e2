// Picking a folder of her computer by tapping.
import "./backups.css";
import { useEffect, useState } from "preact/hooks";
import type { FolderView } from "../../generated/types";
import { attempt, explain, get } from "../../shared/api";
import { Button, Choices, Field } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { notify } from "../../shared/notice";

interface Props {
  title: string;
  advice: string;
  /** She has chosen one before, so she can go back to her data folder. */
  chosen: boolean;
  done: () => void;
}

export function ChooseFolder({ title, advice, chosen, done }: Props) {
  const [here, setHere] = useState<FolderView>();
  const enter = async (path: string) => {
    try {
      setHere(
        await get<"/screen/backups/folders">(`/screen/backups/folders?path=${encodeURIComponent(path)}`),
      );
      notify("");
    } catch (error) {
      notify(explain(error));
    }
  };
  useEffect(() => void enter(""), []);
  const choose = async (path: string) => {
    if (!(await attempt("/screen/backups/folder", { path }))) return;
    close();
    done();
  };
  const parent = here?.parent;
  return (
    <Dialog title={title}>
      <p>{advice}</p>
      {here && (
        <>
          <Choices
            legend="Places"
            options={here.places}
            show={({ name }) => name}
            onPick={({ path }) => enter(path)}
          />
          <div class="row">
            <Button label="Up one folder" disabled={!parent} onClick={() => parent && enter(parent)}>
              ↑ Up
            </Button>
            <b class="grow" role="status">
              {here.path}
            </b>
          </div>
          <ul class="folder-list" aria-label="Folders inside" key={here.path}>
            {here.inside.map(({ name, path }) => (
              <li key={path}>
                <Button look="quiet" onClick={() => enter(path)}>
                  {name} ›
                </Button>
              </li>
            ))}
            {!here.inside.length && (
              <li>
                <p class="muted">It has no folders inside.</p>
              </li>
            )}
          </ul>
        </>
      )}
      <details>
        <summary>Other ways</summary>
        <div class="stack tight">
          <Field label="Go to a path, such as a network drive’s" value="" onDone={enter} />
          {chosen && <Button onClick={() => choose("")}>Use Coreclue’s data folder again</Button>}
        </div>
      </details>
      <Button look="primary big" disabled={!here} onClick={() => here && choose(here.path)}>
        Use this folder
      </Button>
    </Dialog>
  );
}
